// `runners`, in karst and in Box2D 2.4.
#include "runners.hpp"

#include <box2d/box2d.h>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/query.hpp"

namespace karst::bench::runners {
namespace {

/// Hills between two walls, hit from above by 1,000 shells like those of `artillery`.
Course make_course() {
  Course course;
  Random random(7);
  std::vector<Point> hills{{px(map_width), px(1024)}, {px(0), px(1024)}, {px(0), px(0)}, {px(16), px(0)}};
  for (int x = 16; x < map_width; x += 96) hills.emplace_back(px(x), px(random.between(480, 540)));
  hills.insert(hills.end(), {{px(map_width - 16), px(0)}, {px(map_width), px(0)}});
  must(course.ground->fill(polygon(hills)));

  const auto surface = [&](std::int32_t x) {
    return must(cast_ray(*course.ground, Point{x, 0}, {units(x), px(1024)})).point;
  };
  const auto anywhere = [&] { return random.between(px(64).units(), px(map_width - 128).units()); };
  for (int i = 0; i < 1000; ++i) must(course.ground->dig(circle(surface(anywhere()), px(random.between(8, 40)), 32)));
  for (int i = 0; i < runner_count; ++i) {
    const std::int32_t x = anywhere();
    std::int32_t top = INT32_MAX;
    for (int side = -8; side <= 8; ++side) top = std::min(top, surface(x + px(side).units()).y);
    course.scripts.push_back({Point{x, top - px(8).units()}, random.between(60, 240), random.between(40, 160)});
  }
  return course;
}

}  // namespace

const Course& course() {
  static const Course made = make_course();
  return made;
}

void report(benchmark::State& state, const std::vector<Point>& middles, double distance) {
  const Box map{{}, {px(map_width), px(1024)}};
  double above_ground = 0;
  for (const Point middle : middles)
    above_ground += map.contains(middle) && locate(*course().ground, middle).where == Where::outside ? 1 : 0;
  state.counters["px_per_tick"] = distance / (runner_count * ticks);
  count_items(state, runner_count * ticks);
  compare_outcome(state, "runners", above_ground, 0.02);
}

namespace {

void time_karst(benchmark::State& state) {
  World world;
  must(world.add(course().ground));
  Mover mover;
  std::vector<Character> runners;
  std::int64_t distance = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    runners.clear();
    distance = 0;
    for (const Script& script : course().scripts)
      runners.push_back({must(Hull::upright(runner_width, runner_height)), script.start});
    state.ResumeTiming();
    for (int tick = 0; tick < ticks; ++tick) {
      for (int i = 0; i < runner_count; ++i) {
        const std::int32_t before = runners[i].position.x;
        must(mover.step(world, runners[i], course().scripts[i].at(tick)));
        distance += std::abs(runners[i].position.x - before);
      }
      must(world.step());
    }
  }
  std::vector<Point> middles;
  middles.reserve(runners.size());
  for (const Character& runner : runners) middles.push_back(runner.position - Point{0, runner_height.units() / 2});
  report(state, middles, static_cast<double>(distance) / units_per_pixel);
}

/// With Box2D's customary iterations. Continuous collision is off, in its favour: that scans every contact for each
/// impact, which is quadratic in the runners. So a few may fall through the ground.
class Box2d {
 public:
  using Vector = b2Vec2;
  using Body = b2Body*;

  explicit Box2d(float gravity) : world_({0, gravity}) {
    const b2BodyDef fixed;
    ground_ = world_.CreateBody(&fixed);
    world_.SetContinuousPhysics(false);
  }

  void add_loop(const std::vector<b2Vec2>& points) {
    if (points.size() < 3) return;
    b2ChainShape chain;
    chain.CreateLoop(points.data(), static_cast<int32>(points.size()));
    ground_->CreateFixture(&chain, 0);
  }

  b2Body* add_runner(b2Vec2 middle) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.position = middle;
    const b2Vec2 half = 0.5F * in_metres<b2Vec2>({runner_width, runner_height});
    b2PolygonShape box;
    box.SetAsBox(half.x, half.y);
    b2FixtureDef fixture;
    fixture.shape = &box;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.filter.groupIndex = -1;
    b2Body* body = world_.CreateBody(&definition);
    body->CreateFixture(&fixture);
    return body;
  }

  void step(float seconds) { world_.Step(seconds, 8, 3); }
  static b2Vec2 position(b2Body* body) { return body->GetPosition(); }
  static b2Vec2 velocity(b2Body* body) { return body->GetLinearVelocity(); }
  static void set_velocity(b2Body* body, b2Vec2 velocity) { body->SetLinearVelocity(velocity); }

  /// The chain is always a contact's first shape, so the normal points out of the ground.
  static bool stands(b2Body* body) {
    for (const b2ContactEdge* edge = body->GetContactList(); edge; edge = edge->next) {
      if (!edge->contact->IsTouching()) continue;
      b2WorldManifold manifold;
      edge->contact->GetWorldManifold(&manifold);
      if (-manifold.normal.y >= cos_of_max_slope) return true;
    }
    return false;
  }

 private:
  b2World world_;
  b2Body* ground_ = nullptr;
};

const bool added = add_row("runners/karst", time_karst) && add_row("runners/box2d", time_bodies<Box2d>);

}  // namespace
}  // namespace karst::bench::runners
