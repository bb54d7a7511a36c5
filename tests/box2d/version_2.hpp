// The few calls of Box2D that the suite makes itself, for version 2.4. version_3.hpp has the same for version 3.
#pragma once

#include <functional>
#include <vector>

#include "karst/box2d.hpp"

namespace karst::test {

namespace b2 = box2d;
inline constexpr bool is_version_3 = false;
using Fixture = const b2Fixture*;

inline b2Filter filter_of(std::uint16_t category, std::uint16_t mask) {
  b2Filter filter;
  filter.categoryBits = category;
  filter.maskBits = mask;
  return filter;
}

struct Body {
  b2Body* handle = nullptr;

  [[nodiscard]] bool exists() const { return handle != nullptr; }
  [[nodiscard]] bool is(const b2Body* other) const { return handle == other; }
  [[nodiscard]] bool awake() const { return handle->IsAwake(); }
  [[nodiscard]] bool enabled() const { return handle->IsEnabled(); }
  [[nodiscard]] b2Vec2 centre() const { return handle->GetWorldCenter(); }
  [[nodiscard]] b2Vec2 velocity() const { return handle->GetLinearVelocity(); }
  [[nodiscard]] float spin() const { return handle->GetAngularVelocity(); }
  [[nodiscard]] float damping() const { return handle->GetLinearDamping(); }
  [[nodiscard]] float mass() const { return handle->GetMass(); }
  /// About the centre.
  [[nodiscard]] float inertia() const {
    return handle->GetInertia() - mass() * handle->GetLocalCenter().LengthSquared();
  }
  [[nodiscard]] Fixture newest_fixture() const { return handle->GetFixtureList(); }
  /// The other fixture of one of its contacts.
  [[nodiscard]] Fixture touched() const { return handle->GetContactList()->contact->GetFixtureA(); }

  void set_velocity(b2Vec2 velocity) const { handle->SetLinearVelocity(velocity); }
  void set_spin(float spin) const { handle->SetAngularVelocity(spin); }
  void set_damping(float damping) const { handle->SetLinearDamping(damping); }
  void set_angle(float angle) const { handle->SetTransform(handle->GetPosition(), angle); }
  void fix_rotation() const { handle->SetFixedRotation(true); }
  void disable() const { handle->SetEnabled(false); }
  void destroy() const { handle->GetWorld()->DestroyBody(handle); }

  void add_circle(b2Vec2 at, float radius, const b2Filter& filter, bool sensor) const {
    b2CircleShape circle;
    circle.m_p = at;
    circle.m_radius = radius;
    add(circle, 0.3F, filter, sensor);
  }
  void add_square(float half_side, float friction) const {
    b2PolygonShape square;
    square.SetAsBox(half_side, half_side);
    add(square, friction, {}, false);
  }

 private:
  void add(const b2Shape& shape, float friction, const b2Filter& filter, bool sensor) const {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = friction;
    fixture.filter = filter;
    fixture.isSensor = sensor;
    handle->CreateFixture(&fixture);
  }
};

class EngineWorld : private b2ContactListener {
 public:
  explicit EngineWorld(b2Vec2 gravity) : handle(gravity) { handle.SetContactListener(this); }

  Body create_body(b2Vec2 position) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = position;
    return {handle.CreateBody(&definition)};
  }
  void hinge(Body a, Body b, b2Vec2 at) {
    b2RevoluteJointDef joint;
    joint.Initialize(a.handle, b.handle, at);
    handle.CreateJoint(&joint);
  }
  void step() { handle.Step(1.0F / 60, 8, 3); }
  void set_gravity(b2Vec2 gravity) { handle.SetGravity(gravity); }
  void set_continuous(bool on) { handle.SetContinuousPhysics(on); }
  [[nodiscard]] b2Vec2 gravity() const { return handle.GetGravity(); }
  [[nodiscard]] int body_count() const { return handle.GetBodyCount(); }
  [[nodiscard]] int fixture_count() const { return handle.GetProxyCount(); }
  static Body body_of(Fixture fixture) { return {const_cast<b2Fixture*>(fixture)->GetBody()}; }

  /// Called from within Box2D with the ground's fixture of a contact.
  std::function<void(Fixture)> on_contact;
  b2World handle;

 private:
  void BeginContact(b2Contact* contact) override { EndContact(contact); }
  void EndContact(b2Contact* contact) override {
    if (on_contact) on_contact(contact->GetFixtureA());
  }
};

/// Does what Box2D asserts against.
inline void break_a_rule() {
  const b2Vec2 close[] = {{0, 0}, {0.004F, 0}};
  b2ChainShape().CreateChain(close, 2, {-1, 0}, {1, 0});
}

}  // namespace karst::test
