// `runners`, in Box2D 3.
#include "runners.hpp"

#include <array>

#include "owned_world.hpp"

namespace karst::bench::runners {
namespace {

/// With its customary four substeps, on one thread. Continuous collision is off, in its favour.
class Box2d3 : OwnedWorld {
 public:
  using Vector = b2Vec2;
  using Body = b2BodyId;

  explicit Box2d3(float gravity) : OwnedWorld(gravity), ground_(create_fixed()) {
    b2World_EnableContinuous(world, false);
  }

  void add_loop(const std::vector<b2Vec2>& points) {
    if (points.size() >= 3) create_loop(ground_, points.data(), static_cast<int>(points.size()));
  }

  b2BodyId add_runner(b2Vec2 middle) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.position = middle;
    const b2Vec2 half = 0.5F * in_metres<b2Vec2>({runner_width, runner_height});
    const b2Polygon box = b2MakeBox(half.x, half.y);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = 0;
    shape.filter.groupIndex = -1;
    const b2BodyId body = b2CreateBody(world, &definition);
    b2CreatePolygonShape(body, &shape, &box);
    return body;
  }

  void step(float seconds) { b2World_Step(world, seconds, 4); }
  static b2Vec2 position(b2BodyId body) { return b2Body_GetPosition(body); }
  static b2Vec2 velocity(b2BodyId body) { return b2Body_GetLinearVelocity(body); }
  static void set_velocity(b2BodyId body, b2Vec2 velocity) { b2Body_SetLinearVelocity(body, velocity); }

  /// The chain is always a contact's first shape, so the normal points out of the ground.
  static bool stands(b2BodyId body) {
    std::array<b2ContactData, 8> contacts;
    const int count = b2Body_GetContactData(body, contacts.data(), contacts.size());
    return std::any_of(contacts.begin(), contacts.begin() + count,
                       [](const b2ContactData& contact) { return -contact.manifold.normal.y >= cos_of_max_slope; });
  }

 private:
  b2BodyId ground_;
};

const bool added = add_row("runners/box2d3", time_bodies<Box2d3>);

}  // namespace
}  // namespace karst::bench::runners
