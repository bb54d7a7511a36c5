// The few calls of Box2D that the suite makes itself, for version 3. version_2.hpp has the same for version 2.4.
#pragma once

#include <functional>

#include "karst/box2d3.hpp"

namespace karst::test {

namespace b2 = box2d3;
inline constexpr bool is_version_3 = true;
using Fixture = b2ShapeId;

inline b2Filter filter_of(std::uint16_t category, std::uint16_t mask) { return {category, mask, 0}; }

struct Body {
  b2BodyId handle{};

  [[nodiscard]] bool exists() const { return B2_IS_NON_NULL(handle); }
  [[nodiscard]] bool is(b2BodyId other) const { return B2_ID_EQUALS(handle, other); }
  [[nodiscard]] bool awake() const { return b2Body_IsAwake(handle); }
  [[nodiscard]] bool enabled() const { return b2Body_IsEnabled(handle); }
  [[nodiscard]] b2Vec2 centre() const { return b2Body_GetWorldCenterOfMass(handle); }
  [[nodiscard]] b2Vec2 velocity() const { return b2Body_GetLinearVelocity(handle); }
  [[nodiscard]] float spin() const { return b2Body_GetAngularVelocity(handle); }
  [[nodiscard]] float damping() const { return b2Body_GetLinearDamping(handle); }
  [[nodiscard]] float mass() const { return b2Body_GetMass(handle); }
  /// About the centre.
  [[nodiscard]] float inertia() const { return b2Body_GetRotationalInertia(handle); }
  [[nodiscard]] Fixture newest_fixture() const {
    b2ShapeId shape{};
    b2Body_GetShapes(handle, &shape, 1);
    return shape;
  }
  /// The other shape of one of its contacts.
  [[nodiscard]] Fixture touched() const {
    b2ContactData contact{};
    b2Body_GetContactData(handle, &contact, 1);
    return contact.shapeIdA;
  }

  void set_velocity(b2Vec2 velocity) const { b2Body_SetLinearVelocity(handle, velocity); }
  void set_spin(float spin) const { b2Body_SetAngularVelocity(handle, spin); }
  void set_damping(float damping) const { b2Body_SetLinearDamping(handle, damping); }
  void set_angle(float angle) const {
    b2Body_SetTransform(handle, b2Body_GetPosition(handle), {std::cos(angle), std::sin(angle)});
  }
  void fix_rotation() const { b2Body_SetFixedRotation(handle, true); }
  void disable() const { b2Body_Disable(handle); }
  void destroy() const { b2DestroyBody(handle); }

  void add_circle(b2Vec2 at, float radius, const b2Filter& filter, bool sensor) const {
    b2ShapeDef definition = shape(0.3F);
    definition.filter = filter;
    definition.isSensor = sensor;
    const b2Circle circle{at, radius};
    b2CreateCircleShape(handle, &definition, &circle);
  }
  void add_square(float half_side, float friction) const {
    const b2ShapeDef definition = shape(friction);
    const b2Polygon square = b2MakeSquare(half_side);
    b2CreatePolygonShape(handle, &definition, &square);
  }

 private:
  static b2ShapeDef shape(float friction) {
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.material.friction = friction;
    definition.enablePreSolveEvents = true;
    return definition;
  }
};

class EngineWorld {
 public:
  explicit EngineWorld(b2Vec2 gravity) {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = gravity;
    handle = b2CreateWorld(&definition);
    const auto pre_solve = [](b2ShapeId ground, b2ShapeId /*other*/, b2Manifold* /*manifold*/, void* self) {
      if (const auto& call = static_cast<EngineWorld*>(self)->on_contact) call(ground);
      return true;
    };
    b2World_SetPreSolveCallback(handle, pre_solve, this);
  }
  EngineWorld(const EngineWorld&) = delete;
  EngineWorld& operator=(const EngineWorld&) = delete;
  ~EngineWorld() {
    if (b2World_IsValid(handle)) b2DestroyWorld(handle);
  }

  [[nodiscard]] Body create_body(b2Vec2 position) const {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = b2_dynamicBody;
    definition.position = position;
    return {b2CreateBody(handle, &definition)};
  }
  void hinge(Body a, Body b, b2Vec2 at) const {
    b2RevoluteJointDef joint = b2DefaultRevoluteJointDef();
    joint.bodyIdA = a.handle;
    joint.bodyIdB = b.handle;
    joint.localAnchorA = b2Body_GetLocalPoint(a.handle, at);
    joint.localAnchorB = b2Body_GetLocalPoint(b.handle, at);
    b2CreateRevoluteJoint(handle, &joint);
  }
  void step() const { b2World_Step(handle, 1.0F / 60, 4); }
  void set_gravity(b2Vec2 gravity) const { b2World_SetGravity(handle, gravity); }
  void set_continuous(bool on) const { b2World_EnableContinuous(handle, on); }
  [[nodiscard]] b2Vec2 gravity() const { return b2World_GetGravity(handle); }
  [[nodiscard]] int body_count() const { return b2World_GetCounters(handle).bodyCount; }
  [[nodiscard]] int fixture_count() const { return b2World_GetCounters(handle).shapeCount; }
  static Body body_of(Fixture shape) { return {b2Shape_GetBody(shape)}; }

  /// Called from within Box2D with the ground's shape of a contact.
  std::function<void(Fixture)> on_contact;
  b2WorldId handle{};
};

/// Does what Box2D asserts against.
inline void break_a_rule() {
  const b2Hull empty{};
  b2MakePolygon(&empty, 0);
}

}  // namespace karst::test
