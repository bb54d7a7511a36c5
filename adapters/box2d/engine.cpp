// The calls of Box2D 2.4 that the adapter makes.
#include <algorithm>
#include <optional>
#include <vector>

#include "common/adapter.hpp"
#include "karst/box2d.hpp"

namespace karst {

template <>
class detail::Engine<box2d::Version> {
 public:
  using Edge = b2Fixture*;
  struct Polygon {
    b2Fixture* fixture = nullptr;
    /// Tells it from a later fixture at the same address.
    b2Vec2 centroid{0, 0};
  };
  /// It has no limit of its own.
  static constexpr int most_metres = INT32_MAX;

  explicit Engine(b2World& world) : world_(world) {}

  // The world.

  static Status check(const b2World& /*world*/, const box2d::Options& options) {
    if (!within(options.velocity_iterations, 1, 1000)) return refusal("velocity_iterations: not 1 to 1000");
    if (!within(options.position_iterations, 1, 1000)) return refusal("position_iterations: not 1 to 1000");
    return {};
  }
  Status check() const { return world_.IsLocked() ? refusal("world: called from one of its callbacks") : Status(); }
  static float units_per_metre() { return b2_lengthUnitsPerMeter; }
  [[nodiscard]] Metres gravity() const { return metres(world_.GetGravity()); }
  [[nodiscard]] std::size_t body_count() const { return static_cast<std::size_t>(world_.GetBodyCount()); }

  void step(const box2d::Options& options, int count) {
    const bool clears_forces = world_.GetAutoClearForces();
    world_.SetAutoClearForces(false);
    for (int i = 0; i < count; ++i) world_.Step(options.step, options.velocity_iterations, options.position_iterations);
    world_.SetAutoClearForces(clears_forces);
    if (clears_forces) world_.ClearForces();
  }

  void wake(const MetreBox& box) {
    struct Waker final : b2QueryCallback {
      bool ReportFixture(b2Fixture* fixture) override {
        if (fixture->GetBody()->GetType() == b2_dynamicBody) fixture->GetBody()->SetAwake(true);
        return true;
      }
    } waker;
    world_.QueryAABB(&waker, {vec(box.first), vec(box.second)});
  }

  /// The dynamic bodies that are awake. The walk ends when only the ground's bodies can be left.
  void list_awake(std::size_t ground_bodies, std::vector<b2Body*>& out) {
    out.clear();
    disabled_.clear();
    std::size_t left = body_count() - ground_bodies;
    for (b2Body* body = world_.GetBodyList(); body && left > 0; body = body->GetNext()) {
      if (body->GetType() != b2_staticBody) --left;
      if (body->GetType() != b2_dynamicBody) continue;
      if (!body->IsEnabled()) disabled_.push_back(body);
      if (body->IsEnabled() && body->IsAwake()) out.push_back(body);
    }
    std::sort(disabled_.begin(), disabled_.end(), std::less<>());
  }

  /// For a body that may have been destroyed. It must follow `list_awake`.
  [[nodiscard]] bool is_disabled_at(b2Body* body, Metres at) const {
    return std::binary_search(disabled_.begin(), disabled_.end(), body, std::less<>()) &&
           body->GetPosition() == vec(at);
  }

  // Whether the game has destroyed a body. A pointer does not tell, so the world's list must be searched. That is done
  // only once its length or its head, which is the newest body, has changed behind the adapter's back.

  [[nodiscard]] bool bodies_changed() const { return list_state() != noted_; }
  void note_bodies() {
    noted_ = list_state();
    census_of_.reset();
  }
  bool has(b2Body* body) { return !bodies_changed() || is_listed(body); }
  static bool is_fixed_at(const b2Body* body, Metres at) {
    return body->GetType() == b2_staticBody && body->GetPosition() == vec(at);
  }
  static bool carries(const b2Body* body, const Polygon& polygon) {
    const b2Fixture* fixture = body->GetFixtureList();
    while (fixture && fixture != polygon.fixture) fixture = fixture->GetNext();
    return fixture && fixture->GetType() == b2Shape::e_polygon && as_polygon(*fixture).m_centroid == polygon.centroid;
  }

  // Bodies.

  b2Body* create_fixed(Metres at) {
    b2BodyDef definition;
    definition.position = vec(at);
    return create(definition);
  }

  b2Body* create_dynamic(Metres at, Angle angle, b2Body* const* parent) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = vec(at);
    definition.angle = to_radians({}, angle);
    b2Body* body = create(definition);
    if (!parent) return body;
    // The setters take values that a definition would assert on.
    body->SetGravityScale((*parent)->GetGravityScale());
    body->SetBullet((*parent)->IsBullet());
    body->SetSleepingAllowed((*parent)->IsSleepingAllowed());
    body->SetLinearDamping((*parent)->GetLinearDamping());
    body->SetAngularDamping((*parent)->GetAngularDamping());
    return body;
  }

  void destroy(b2Body* body) {
    world_.DestroyBody(body);
    note_bodies();
  }

  static bool is(const b2Body* a, const b2Body* b) { return a == b; }
  static Metres position(const b2Body* body) { return metres(body->GetPosition()); }
  static std::optional<Angle> angle(const b2Body* body) {
    return b2IsValid(body->GetAngle()) ? std::optional(from_radians({}, body->GetAngle())) : std::nullopt;
  }
  static Motion motion(const b2Body* body) {
    return {metres(body->GetWorldCenter()), metres(body->GetLinearVelocity()), body->GetAngularVelocity()};
  }
  static bool is_asleep(const b2Body* body) { return body->IsEnabled() && !body->IsAwake(); }
  static bool is_simulated(const b2Body* body) { return body->IsEnabled() && body->GetType() == b2_dynamicBody; }
  /// A joint's anchors depend on the origin, and a frozen body is known by its position.
  static bool is_pinned(const b2Body* body) { return body->GetJointList() || !body->IsEnabled(); }

  static void place(b2Body* body, Metres at, Angle angle) { body->SetTransform(vec(at), to_radians({}, angle)); }
  static void shift(b2Body* body, Metres move) {
    body->SetTransform(body->GetPosition() + vec(move), body->GetAngle());
  }
  static void set_velocity(b2Body* body, Metres velocity, float spin) {
    body->SetLinearVelocity(vec(velocity));
    body->SetAngularVelocity(spin);
  }
  static void set_awake(b2Body* body, bool awake) { body->SetAwake(awake); }
  static void set_static(b2Body* body, bool is_static) { body->SetType(is_static ? b2_staticBody : b2_dynamicBody); }
  static void set_enabled(b2Body* body, bool enabled) {
    body->SetEnabled(enabled);
    if (enabled) body->SetAwake(true);
  }

  /// Box2D takes the inertia about the origin, subtracts mass · |centre|², and asserts that some is left. So it gets
  /// at least the share of that which survives in floats.
  static void set_mass(b2Body* body, const Kilograms& mass) {
    constexpr double least_share = 1e-5;
    const double shifted = double{mass.mass} * b2Dot(vec(mass.centre), vec(mass.centre));
    const b2MassData data{mass.mass, vec(mass.centre),
                          static_cast<float>(shifted + std::max<double>(mass.inertia, least_share * shifted))};
    body->SetMassData(&data);
  }

  /// Calls visit(centre, area, filter) for each fixture that collides with the ground's edges.
  template <class Visit>
  static void for_each_solid(const b2Body* body, Visit&& visit) {
    for (const b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
      if (!is_solid(*fixture)) continue;
      // `b2Shape::ComputeMass` would assert on a polygon with next to no area, which a game is free to have.
      if (fixture->GetType() == b2Shape::e_circle) {
        const auto& circle = static_cast<const b2CircleShape&>(*fixture->GetShape());
        visit(metres(body->GetWorldPoint(circle.m_p)), b2_pi * circle.m_radius * circle.m_radius,
              fixture->GetFilterData());
      } else {
        const b2PolygonShape& polygon = as_polygon(*fixture);
        visit(metres(body->GetWorldPoint(polygon.m_centroid)), polygon_area(polygon.m_vertices, polygon.m_count),
              fixture->GetFilterData());
      }
    }
  }

  template <class Visit>
  static void for_each_solid_bounds(const b2Body* body, Visit&& visit) {
    for (const b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
      if (!is_solid(*fixture)) continue;
      b2AABB box;
      fixture->GetShape()->ComputeAABB(&box, body->GetTransform(), 0);
      visit(MetreBox{metres(box.lowerBound), metres(box.upperBound)});
    }
  }

  // Fixtures.

  /// The first and last of the points are the ghosts.
  static Edge create_edge(b2Body* body, const std::array<Metres, 4>& points, const box2d::Surface& surface,
                          MaterialId /*material*/) {
    b2EdgeShape edge;
    edge.SetOneSided(vec(points[0]), vec(points[1]), vec(points[2]), vec(points[3]));
    return attach(body, edge, surface);
  }

  /// Ghosts are no part of an edge's bounds, so they can change in place.
  static bool set_ghosts(Edge edge, Metres before, Metres after) {
    auto& shape = static_cast<b2EdgeShape&>(*edge->GetShape());
    shape.m_vertex0 = vec(before);
    shape.m_vertex3 = vec(after);
    return true;
  }

  /// It has no density yet.
  static std::optional<Polygon> create_polygon(b2Body* body, std::span<const Metres> corners,
                                               const box2d::Surface& surface, MaterialId /*material*/) {
    std::array<b2Vec2, max_convex_corners> vertices;
    std::transform(corners.begin(), corners.end(), vertices.begin(), vec);
    b2PolygonShape polygon;
    polygon.Set(vertices.data(), static_cast<int32>(corners.size()));
    if (polygon.m_count < 3) return std::nullopt;
    return Polygon{attach(body, polygon, surface), polygon.m_centroid};
  }

  static void destroy(b2Body* body, Edge edge) { body->DestroyFixture(edge); }
  static void destroy(b2Body* body, const Polygon& polygon) { body->DestroyFixture(polygon.fixture); }
  static void set_density(const Polygon& polygon, float density) { polygon.fixture->SetDensity(density); }

  static void resurface(b2Fixture* fixture, const box2d::Surface& surface) {
    fixture->SetFriction(surface.friction);
    fixture->SetRestitution(surface.restitution);
    if (!same_filter(surface.filter, fixture->GetFilterData())) fixture->SetFilterData(surface.filter);
  }
  static void resurface(const Polygon& polygon, const box2d::Surface& surface) { resurface(polygon.fixture, surface); }

  /// A contact keeps the friction and restitution that it began with.
  static void refresh_contacts(b2Body* body) {
    body->SetAwake(true);
    for (b2ContactEdge* edge = body->GetContactList(); edge; edge = edge->next) {
      edge->contact->ResetFriction();
      edge->contact->ResetRestitution();
      edge->other->SetAwake(true);
    }
  }

  static bool is_valid(const b2Fixture* fixture) { return fixture != nullptr; }
  static const b2Body* body_of(const b2Fixture* fixture) { return fixture->GetBody(); }
  static bool is(const b2Fixture* edge, const b2Fixture* fixture) { return edge == fixture; }
  static bool is(const Polygon& polygon, const b2Fixture* fixture) { return polygon.fixture == fixture; }

 private:
  using ListState = std::pair<int32, const b2Body*>;

  static b2Vec2 vec(Metres m) { return {m.x, m.y}; }
  static Metres metres(b2Vec2 v) { return {v.x, v.y}; }
  static const b2PolygonShape& as_polygon(const b2Fixture& fixture) {
    return static_cast<const b2PolygonShape&>(*fixture.GetShape());
  }
  static bool is_solid(const b2Fixture& fixture) {
    return !fixture.IsSensor() && (fixture.GetType() == b2Shape::e_circle || fixture.GetType() == b2Shape::e_polygon);
  }

  static b2Fixture* attach(b2Body* body, const b2Shape& shape, const box2d::Surface& surface) {
    b2FixtureDef definition;
    definition.shape = &shape;
    definition.friction = surface.friction;
    definition.restitution = surface.restitution;
    definition.filter = surface.filter;
    return body->CreateFixture(&definition);
  }

  b2Body* create(const b2BodyDef& definition) {
    b2Body* body = world_.CreateBody(&definition);
    note_bodies();
    return body;
  }

  [[nodiscard]] ListState list_state() const { return {world_.GetBodyCount(), world_.GetBodyList()}; }

  bool is_listed(b2Body* body) {
    if (std::exchange(census_of_, list_state()) != list_state()) {
      census_.clear();
      for (b2Body* listed = world_.GetBodyList(); listed; listed = listed->GetNext()) census_.push_back(listed);
      std::sort(census_.begin(), census_.end(), std::less<>());
    }
    return std::binary_search(census_.begin(), census_.end(), body, std::less<>());
  }

  b2World& world_;
  ListState noted_;
  /// All of the world's bodies, and the state of its list when they were taken.
  std::vector<b2Body*> census_;
  std::optional<ListState> census_of_;
  std::vector<b2Body*> disabled_;
};

template class Box2dAdapter<box2d::Version>;

}  // namespace karst
