#include "framework/physics.hpp"

#include "framework/game.hpp"
#include "framework/panel.hpp"

namespace karst::sandbox {
namespace {

constexpr float metre = pixels(PhysicsScale{}.metre);
constexpr std::size_t max_balls = 300;

Vec in_pixels(b2Vec2 v) { return {v.x * metre, v.y * metre}; }
float radius_of(const b2Body& ball) { return ball.GetFixtureList()->GetShape()->m_radius * metre; }
Physics::Motion motion_of(const b2Body& body) { return {body.GetLinearVelocity(), body.GetAngularVelocity()}; }

void set_motion(b2Body& body, const Physics::Motion& motion) {
  body.SetLinearVelocity(motion.velocity);
  body.SetAngularVelocity(motion.spin);
}

void draw_fixtures(Canvas& canvas, const b2Body& body) {
  for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
    if (fixture->GetType() != b2Shape::e_polygon) continue;
    const auto& piece = static_cast<const b2PolygonShape&>(*fixture->GetShape());
    std::vector<Vec> corners(piece.m_count);
    for (int i = 0; i < piece.m_count; ++i) corners[i] = in_pixels(body.GetWorldPoint(piece.m_vertices[i]));
    canvas.polyline(corners, collider_color, 1, true);
  }
}

}  // namespace

Physics::Physics()
    : world_({0, 0}),
      adapter_(
          must(box2d::Adapter::create(world_, {.min_area = std::int64_t{16} * units_per_pixel * units_per_pixel}))) {}

void Physics::tick(const Terrain& ground) {
  follow_islands();
  if (balls_.empty() && islands_.empty()) return;
  world_.SetGravity({0, gravity_});
  must(adapter_.advance(ground, adapter_.options().step));
  follow_islands();
}

void Physics::follow_islands() {
  std::erase_if(islands_, [&](const auto& island) { return adapter_.body(island.first) == nullptr; });
  for (const box2d::IslandId id : adapter_.islands()) islands_.try_emplace(id);
}

void Physics::draw(Canvas& canvas, Skins& skins) {
  follow_islands();
  for (auto& [id, renderer] : islands_) {
    renderer.draw(canvas, skins, *adapter_.terrain(id), *adapter_.pose(id));
    if (canvas.overlays.colliders) draw_fixtures(canvas, *adapter_.body(id));
  }
  for (const Ball& ball : balls_) {
    const Vec centre = in_pixels(ball.body->GetPosition());
    const float radius = radius_of(*ball.body);
    canvas.circle(centre, radius + 0.4F, shade(ball.color, -0.45F));
    canvas.circle(centre - Vec{0.03F, 0.08F} * radius, radius * 0.86F, ball.color);
    canvas.circle(centre - Vec{0.3F, 0.36F} * radius, radius * 0.27F, shade(ball.color, 0.8F));
    if (!canvas.overlays.colliders) continue;
    canvas.ring(centre, radius, collider_color);
    canvas.line(centre, centre + direction(ball.body->GetAngle()) * radius, collider_color);
  }
}

void Physics::tune_gravity() { panel::slider("Body gravity", gravity_, 1, 50, "%.0f m/s\xc2\xb2"); }

void Physics::tune_balls() {
  panel::slider("Ball radius", ball_radius_, 3, 16, "%.0f px");
  if (!panel::slider("Bounce", bounce_, 0, 0.95F)) return;
  for (const Ball& ball : balls_) ball.body->GetFixtureList()->SetRestitution(bounce_);
}

Color Physics::ball_color(int serial) {
  constexpr std::array<Color, 5> colors{0xff6b6bff, 0xffd24dff, 0x4fdcc8ff, 0x6cb2ffff, 0xf59be0ff};
  return colors[static_cast<std::size_t>(serial) % colors.size()];
}

bool Physics::pour(Vec at, int serial) {
  for (const Ball& ball : balls_)
    if (length(in_pixels(ball.body->GetPosition()) - at) < radius_of(*ball.body) + ball_radius_) return false;
  if (balls_.size() == max_balls) {
    world_.DestroyBody(balls_.front().body);
    balls_.erase(balls_.begin());
  }
  add_ball({{at.x / metre, at.y / metre}, 0, ball_radius_, ball_color(serial), {{3 * chance(serial) - 1.5F, 8}}});
  return true;
}

void Physics::add_ball(const SavedBall& ball) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = ball.position;
  definition.angle = ball.angle;
  b2CircleShape circle;
  circle.m_radius = ball.radius / metre;
  b2Body* body = world_.CreateBody(&definition);
  body->CreateFixture(&circle, 1)->SetRestitution(bounce_);
  set_motion(*body, ball.motion);
  balls_.push_back({body, ball.color});
}

int Physics::remove_balls(const std::function<bool(Vec)>& where) {
  return static_cast<int>(std::erase_if(balls_, [&](const Ball& ball) {
    const bool goes = where(in_pixels(ball.body->GetPosition()));
    if (goes) world_.DestroyBody(ball.body);
    return goes;
  }));
}

Physics::Saved Physics::save() const {
  Saved saved;
  for (const auto& [body, color] : balls_)
    saved.balls.push_back({body->GetPosition(), body->GetAngle(), radius_of(*body), color, motion_of(*body)});
  for (const box2d::IslandId id : adapter_.islands()) {
    saved.islands.push_back(
        {must(adapter_.terrain(id)->snapshot()), must(adapter_.pose(id)), motion_of(*adapter_.body(id))});
  }
  return saved;
}

void Physics::restore(const Saved& saved) {
  remove_balls([](Vec) { return true; });
  while (!adapter_.islands().empty()) must(adapter_.remove(adapter_.islands().back()));
  islands_.clear();

  for (const SavedBall& ball : saved.balls) add_ball(ball);
  for (const SavedIsland& island : saved.islands) {
    const Result<box2d::IslandId> id = adapter_.add_island(must(Terrain::create(island.ground)), island.pose);
    if (!id) continue;  // It had been dug down to a crumb, and was about to vanish.
    set_motion(*adapter_.body(*id), island.motion);
  }
}

}  // namespace karst::sandbox
