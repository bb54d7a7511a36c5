// `physics`, with Box2D 2.4.
#ifdef KARST_BENCH_BOX2D

#include "physics.hpp"

#include "karst/box2d.hpp"

namespace karst::bench {
namespace {

struct Box2d {
  using Adapter = box2d::Adapter;
  using Vector = b2Vec2;
  using Loops = b2Body*;

  void step() { world.Step(0, 1, 1); }

  static void clear(b2Body* body) {
    while (body && body->GetFixtureList()) body->DestroyFixture(body->GetFixtureList());
  }
  void add(b2Body*& body, const std::vector<b2Vec2>& points) {
    const b2BodyDef fixed;
    if (!body) body = world.CreateBody(&fixed);
    b2ChainShape loop;
    loop.CreateLoop(points.data(), static_cast<int32>(points.size()));
    body->CreateFixture(&loop, 0);
  }

  b2World world{{0, 10}};
};

const bool registered = add_physics_rows<Box2d>("physics");

}  // namespace
}  // namespace karst::bench

#endif
