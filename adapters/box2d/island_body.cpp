#include "island_body.hpp"

#include <cmath>

#include "mass.hpp"

namespace karst::box2d {
namespace {

/// The game may have added fixtures of its own, such as sensors.
template <class Visit>
void for_each_own_fixture(const Context& context, b2Body& body, Visit&& visit) {
  for (b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext())
    if (const auto own = context.materials.find(fixture); own != context.materials.end())
      visit(*fixture, context.surfaces[own->second]);
}

/// Box2D shifts the velocity each time that it moves the centre of mass, which it does for every fixture that goes.
/// Restoring it once avoids the sum of those roundings.
class Motion {
 public:
  explicit Motion(const b2Body& body)
      : centre_(body.GetWorldCenter()), velocity_(body.GetLinearVelocity()), spin_(body.GetAngularVelocity()) {}

  void restore(b2Body& body) const {
    body.SetLinearVelocity(velocity_ + b2Cross(spin_, body.GetWorldCenter() - centre_));
    body.SetAwake(true);
  }

 private:
  b2Vec2 centre_;
  b2Vec2 velocity_;
  float spin_;
};

}  // namespace

IslandBody::IslandBody(Context& context, Terrain&& terrain, const Pose& pose, const IslandBody* parent)
    : terrain_(std::move(terrain)), centre_(moments(terrain_).centroid) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = context.metres(to_world(pose, centre_) - (parent ? parent->centre_ : Point{}));
  definition.angle = to_radians(context.options.scale, pose.angle);
  if (!parent) {
    body_ = context.world.CreateBody(&definition);
    return;
  }
  const b2Body& from = *parent->body_;
  definition.position = from.GetWorldPoint(definition.position);
  definition.angle += from.GetAngle();
  definition.gravityScale = from.GetGravityScale();
  definition.bullet = from.IsBullet();
  definition.allowSleep = from.IsSleepingAllowed();
  body_ = context.world.CreateBody(&definition);
  // The setters take values that a definition would assert on.
  body_->SetLinearVelocity(from.GetLinearVelocityFromWorldPoint(definition.position));
  body_->SetAngularVelocity(from.GetAngularVelocity());
  body_->SetLinearDamping(from.GetLinearDamping());
  body_->SetAngularDamping(from.GetAngularDamping());
}

Result<Pose> IslandBody::pose(const Context& context) const {
  const Result<Point> centre = from_box2d(context.options.scale, body_->GetPosition());
  if (!centre || !b2IsValid(body_->GetAngle()) || !body_->GetLinearVelocity().IsValid() ||
      !b2IsValid(body_->GetAngularVelocity()))
    return Error{ErrorCode::out_of_range, "island: its body is beyond the coordinate limit, or its motion no number"};
  const Angle angle = from_radians(context.options.scale, body_->GetAngle());
  return Pose{*centre - to_world({{}, angle}, centre_), angle};
}

Status IslandBody::dig(const Context& context, const Shape& shape, const MaterialSet& only) {
  const Result<Pose> at = pose(context);
  const Box own = terrain_.bounds();
  if (!at || own.empty()) return {};
  Box reach;
  for (const Point corner : {own.min, own.max, Point{own.min.x, own.max.y}, Point{own.max.x, own.min.y}})
    reach.include(to_world(*at, corner));
  if (!reach.meets(shape.bounds())) return {};

  const Pose inverse{to_local(*at, {}), -at->angle};
  return terrain_.dig(transform(shape, inverse), only).error();
}

Status IslandBody::refit(Context& context) {
  if (!fitted_) {
    Result<ColliderTracker> made = ColliderTracker::create(context.collider_options(GroundColliderKind::pieces));
    if (!made) return made.error();
    tracker_ = std::move(*made);
  }
  const Motion motion(*body_);
  clear_densities(context);
  recentre(context);
  const Result<std::span<const ChunkColliders>> changes = tracker_.update(terrain_);
  for (const ChunkColliders& change : *changes) {
    fixtures_[change.chunk].replace(context, *body_, centre_, GroundColliderKind::pieces, change.colliders);
    if (change.colliders.empty()) fixtures_.erase(change.chunk);
  }
  weigh(context);
  motion.restore(*body_);
  if (changes) fitted_ = terrain_.checksum();
  return changes.error();
}

void IslandBody::resurface(Context& context) {
  for_each_own_fixture(context, *body_, [](b2Fixture& fixture, const Surface& surface) {
    if (!same_filter(surface.filter, fixture.GetFilterData())) fixture.SetFilterData(surface.filter);
  });
  const Motion motion(*body_);
  weigh(context);
  motion.restore(*body_);
}

void IslandBody::destroy(Context& context) {
  std::vector<const b2Fixture*> gone;
  for_each_own_fixture(context, *body_, [&](b2Fixture& fixture, const Surface&) { gone.push_back(&fixture); });
  context.world.DestroyBody(body_);
  for (const b2Fixture* fixture : gone) context.materials.erase(fixture);
  context.frame.fixtures_destroyed += static_cast<int>(gone.size());
}

/// Moves the origin to the centroid once digging has left it far away. A joint's anchors pin it where it is, and
/// a frozen body is known by its position.
void IslandBody::recentre(Context& context) {
  if (!fitted_ || body_->GetJointList() || !body_->IsEnabled()) return;
  constexpr double most_radii = 16;
  const Moments all = moments(terrain_);
  const Point drift = all.centroid - centre_;
  const double radius = std::sqrt(all.twelve_inertia.as<double>() / (6 * static_cast<double>(all.twice_area)));
  if (std::hypot(drift.x, drift.y) <= most_radii * radius) return;

  for (auto& [chunk, fixtures] : fixtures_) fixtures.clear(context);
  fixtures_.clear();
  tracker_.reset();
  body_->SetTransform(body_->GetWorldPoint(context.metres(drift)), body_->GetAngle());
  centre_ = all.centroid;
}

void IslandBody::weigh(const Context& context) {
  const b2MassData mass = mass_of(context, terrain_, centre_);
  body_->SetMassData(&mass);
  // Unused, unless the game makes Box2D compute the mass itself, as `SetFixedRotation` does.
  for_each_own_fixture(context, *body_,
                       [](b2Fixture& fixture, const Surface& surface) { fixture.SetDensity(surface.density); });
}

/// Box2D sums the mass anew for each fixture that goes, and asserts if what is left is a speck far from the origin.
void IslandBody::clear_densities(const Context& context) {
  for_each_own_fixture(context, *body_, [](b2Fixture& fixture, const Surface&) { fixture.SetDensity(0); });
}

}  // namespace karst::box2d
