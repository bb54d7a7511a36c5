// The calls of Box2D 3.1 that the adapter makes.
#include <algorithm>
#include <optional>
#include <vector>

#include "common/adapter.hpp"
#include "karst/box2d3.hpp"

namespace karst {

template <>
class detail::Engine<box2d3::Version> {
 public:
  /// Box2D makes one-sided edges only as chains, and replaces only whole ones. An open chain of four points is one
  /// edge.
  using Edge = b2ChainId;
  using Polygon = b2ShapeId;
  static constexpr int most_metres = box2d3::max_world_metres;

  explicit Engine(b2WorldId world) : world_(world) {}

  // The world.

  static Status check(b2WorldId world, const box2d3::Options& options) {
    if (!b2World_IsValid(world)) return world_is_gone;
    return within(options.substeps, 1, 1000) ? Status() : refusal("substeps: not 1 to 1000");
  }

  /// Box2D asserts in every call that would tell whether it is in a step. Its profile does not: a step clears that,
  /// then times its search for pairs, and times itself last.
  Status check() const {
    if (!b2World_IsValid(world_)) return world_is_gone;
    const b2Profile profile = b2World_GetProfile(world_);
    return profile.pairs > 0 && profile.step == 0 ? refusal("world: called from one of its callbacks") : Status();
  }

  static float units_per_metre() { return b2GetLengthUnitsPerMeter(); }
  [[nodiscard]] Metres gravity() const { return metres(b2World_GetGravity(world_)); }
  [[nodiscard]] std::size_t body_count() const {
    return static_cast<std::size_t>(b2World_GetCounters(world_).bodyCount);
  }

  void step(const box2d3::Options& options, int count) {
    for (int i = 0; i < count; ++i) {
      b2World_Step(world_, options.step, options.substeps);
      if (options.after_step) options.after_step();
    }
  }

  void wake(const MetreBox& box) {
    const auto note = [](b2ShapeId shape, void* woken) {
      const b2BodyId body = b2Shape_GetBody(shape);
      if (b2Body_GetType(body) == b2_dynamicBody) static_cast<std::vector<b2BodyId>*>(woken)->push_back(body);
      return true;
    };
    const std::size_t first = woken_.size();
    b2World_OverlapAABB(world_, {vec(box.first), vec(box.second)}, {UINT64_MAX, UINT64_MAX}, note, &woken_);
    for (std::size_t i = first; i < woken_.size(); ++i) b2Body_SetAwake(woken_[i], true);
  }

  /// The dynamic bodies that the last step moved, or that `wake` has found since. Box2D has no list of all.
  void list_awake(std::size_t /*ground_bodies*/, std::vector<b2BodyId>& out) {
    out.swap(woken_);
    woken_.clear();
    const b2BodyEvents events = b2World_GetBodyEvents(world_);
    for (const b2BodyMoveEvent& event : std::span(events.moveEvents, static_cast<std::size_t>(events.moveCount)))
      out.push_back(event.bodyId);
    std::erase_if(out, [](b2BodyId body) {
      return !b2Body_IsValid(body) || !b2Body_IsAwake(body) || b2Body_GetType(body) != b2_dynamicBody;
    });
    std::sort(out.begin(), out.end(), [](b2BodyId a, b2BodyId b) { return a.index1 < b.index1; });
    out.erase(std::unique(out.begin(), out.end(), [](b2BodyId a, b2BodyId b) { return is(a, b); }), out.end());
  }

  /// For a body that may have been destroyed.
  static bool is_disabled_at(b2BodyId body, Metres at) {
    return b2Body_IsValid(body) && !b2Body_IsEnabled(body) && b2Body_GetPosition(body) == vec(at);
  }

  // Whether the game has destroyed a body. An id tells, so the count only saves asking of all the ground's each frame.

  [[nodiscard]] bool bodies_changed() const { return body_count() != noted_count_; }
  void note_bodies() { noted_count_ = body_count(); }
  static bool has(b2BodyId body) { return b2Body_IsValid(body); }
  static bool is_fixed_at(b2BodyId /*body*/, Metres /*at*/) { return true; }
  static bool carries(b2BodyId /*body*/, Polygon polygon) { return b2Shape_IsValid(polygon); }

  // Bodies.

  b2BodyId create_fixed(Metres at) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.position = vec(at);
    return create(definition);
  }

  b2BodyId create_dynamic(Metres at, Angle angle, const b2BodyId* parent) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = b2_dynamicBody;
    definition.position = vec(at);
    definition.rotation = rotation(angle);
    if (parent) {
      definition.gravityScale = b2Body_GetGravityScale(*parent);
      definition.isBullet = b2Body_IsBullet(*parent);
      definition.enableSleep = b2Body_IsSleepEnabled(*parent);
      definition.linearDamping = b2Body_GetLinearDamping(*parent);
      definition.angularDamping = b2Body_GetAngularDamping(*parent);
    }
    return create(definition);
  }

  void destroy(b2BodyId body) {
    b2DestroyBody(body);
    --noted_count_;
  }

  static bool is(b2BodyId a, b2BodyId b) { return B2_ID_EQUALS(a, b); }
  static Metres position(b2BodyId body) { return metres(b2Body_GetPosition(body)); }
  /// By the core's trigonometry, which is more exact than Box2D's, and as much the same everywhere.
  static std::optional<Angle> angle(b2BodyId body) {
    const b2Rot turn = b2Body_GetRotation(body);
    const Point direction = from_direction({}, {turn.c, turn.s});
    return direction == Point{} ? std::nullopt : std::optional(angle_of(direction));
  }
  static Motion motion(b2BodyId body) {
    return {metres(b2Body_GetWorldCenterOfMass(body)), metres(b2Body_GetLinearVelocity(body)),
            b2Body_GetAngularVelocity(body)};
  }
  static bool is_asleep(b2BodyId body) { return b2Body_IsEnabled(body) && !b2Body_IsAwake(body); }
  static bool is_simulated(b2BodyId body) { return b2Body_IsEnabled(body) && b2Body_GetType(body) == b2_dynamicBody; }
  /// A joint's anchors depend on the origin, and a frozen body is known by its position.
  static bool is_pinned(b2BodyId body) { return b2Body_GetJointCount(body) > 0 || !b2Body_IsEnabled(body); }

  static void place(b2BodyId body, Metres at, Angle angle) { b2Body_SetTransform(body, vec(at), rotation(angle)); }
  static void shift(b2BodyId body, Metres move) {
    b2Body_SetTransform(body, b2Body_GetPosition(body) + vec(move), b2Body_GetRotation(body));
  }
  static void set_velocity(b2BodyId body, Metres velocity, float spin) {
    b2Body_SetLinearVelocity(body, vec(velocity));
    b2Body_SetAngularVelocity(body, spin);
  }
  static void set_awake(b2BodyId body, bool awake) { b2Body_SetAwake(body, awake); }
  static void set_static(b2BodyId body, bool is_static) {
    b2Body_SetType(body, is_static ? b2_staticBody : b2_dynamicBody);
  }
  static void set_enabled(b2BodyId body, bool enabled) { enabled ? b2Body_Enable(body) : b2Body_Disable(body); }

  static void set_mass(b2BodyId body, const Kilograms& mass) {
    // Only this measures the body's extents, without which it would neither be swept nor fall asleep as it should.
    b2Body_ApplyMassFromShapes(body);
    b2Body_SetMassData(body, {mass.mass, vec(mass.centre), b2Body_IsFixedRotation(body) ? 0 : mass.inertia});
  }

  /// Calls visit(centre, area, filter) for each shape that has an area and collides.
  template <class Visit>
  void for_each_solid(b2BodyId body, Visit&& visit) {
    const b2Transform place = b2Body_GetTransform(body);
    for (const b2ShapeId shape : solids_of(body)) {
      const auto [centre, area] = centre_and_area(shape);
      visit(metres(b2TransformPoint(place, centre)), area, b2Shape_GetFilter(shape));
    }
  }

  template <class Visit>
  void for_each_solid_bounds(b2BodyId body, Visit&& visit) {
    for (const b2ShapeId shape : solids_of(body)) {
      const b2AABB box = b2Shape_GetAABB(shape);
      visit(MetreBox{metres(box.lowerBound), metres(box.upperBound)});
    }
  }

  // Shapes.

  /// The first and last of the points are the ghosts.
  static Edge create_edge(b2BodyId body, const std::array<Metres, 4>& points, const box2d3::Surface& surface,
                          MaterialId material) {
    const std::array vertices{vec(points[0]), vec(points[1]), vec(points[2]), vec(points[3])};
    const b2SurfaceMaterial look = surface_material(surface, material);
    b2ChainDef definition = b2DefaultChainDef();
    definition.points = vertices.data();
    definition.count = 4;
    definition.materials = &look;
    definition.filter = surface.filter;
    return b2CreateChain(body, &definition);
  }

  static bool set_ghosts(Edge /*edge*/, Metres /*before*/, Metres /*after*/) { return false; }

  /// It has no density yet.
  static std::optional<Polygon> create_polygon(b2BodyId body, std::span<const Metres> corners,
                                               const box2d3::Surface& surface, MaterialId material) {
    std::array<b2Vec2, max_convex_corners> vertices{};
    std::transform(corners.begin(), corners.end(), vertices.begin(), vec);
    const b2Hull hull = b2ComputeHull(vertices.data(), static_cast<int>(corners.size()));
    if (!b2ValidateHull(&hull)) return std::nullopt;
    const b2Polygon polygon = b2MakePolygon(&hull, 0);
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.material = surface_material(surface, material);
    definition.filter = surface.filter;
    definition.density = 0;
    definition.updateBodyMass = false;
    definition.enableSensorEvents = true;
    return b2CreatePolygonShape(body, &definition, &polygon);
  }

  static void destroy(b2BodyId /*body*/, Edge edge) { b2DestroyChain(edge); }
  static void destroy(b2BodyId /*body*/, Polygon polygon) { b2DestroyShape(polygon, false); }
  static void set_density(Polygon polygon, float density) { b2Shape_SetDensity(polygon, density, false); }

  static void resurface(Edge edge, const box2d3::Surface& surface) {
    b2Chain_SetFriction(edge, surface.friction);
    b2Chain_SetRestitution(edge, surface.restitution);
  }
  static void resurface(Polygon polygon, const box2d3::Surface& surface) {
    b2Shape_SetFriction(polygon, surface.friction);
    b2Shape_SetRestitution(polygon, surface.restitution);
    b2Shape_SetFilter(polygon, surface.filter);
  }

  /// A contact takes on new surfaces by itself, once it is awake.
  static void refresh_contacts(b2BodyId body) {
    if (!b2Body_IsValid(body)) return;
    b2Body_SetAwake(body, true);
    std::vector<b2ContactData> contacts(static_cast<std::size_t>(b2Body_GetContactCapacity(body)));
    contacts.resize(
        static_cast<std::size_t>(b2Body_GetContactData(body, contacts.data(), static_cast<int>(contacts.size()))));
    for (const b2ContactData& contact : contacts)
      for (const b2ShapeId shape : {contact.shapeIdA, contact.shapeIdB}) b2Body_SetAwake(b2Shape_GetBody(shape), true);
  }

  static bool is_valid(b2ShapeId shape) { return b2Shape_IsValid(shape); }
  static b2BodyId body_of(b2ShapeId shape) { return b2Shape_GetBody(shape); }
  static bool is(Polygon polygon, b2ShapeId shape) { return B2_ID_EQUALS(polygon, shape); }
  static bool is(Edge edge, b2ShapeId shape) {
    const b2ChainId chain = b2Shape_GetParentChain(shape);
    return B2_ID_EQUALS(edge, chain);
  }

 private:
  static constexpr Error world_is_gone{ErrorCode::stale_handle, "world: it was destroyed, or never was"};

  static b2Vec2 vec(Metres m) { return {m.x, m.y}; }
  static Metres metres(b2Vec2 v) { return {v.x, v.y}; }
  static b2Rot rotation(Angle angle) {
    constexpr float one = trig_one;
    return {static_cast<float>(cosine(angle)) / one, static_cast<float>(sine(angle)) / one};
  }

  static b2SurfaceMaterial surface_material(const box2d3::Surface& surface, MaterialId material) {
    b2SurfaceMaterial look = b2DefaultSurfaceMaterial();
    look.friction = surface.friction;
    look.restitution = surface.restitution;
    look.userMaterialId = material;
    return look;
  }

  /// In the body's frame, for a circle, a capsule or a polygon.
  static std::pair<b2Vec2, float> centre_and_area(b2ShapeId shape) {
    if (b2Shape_GetType(shape) == b2_circleShape) {
      const b2Circle circle = b2Shape_GetCircle(shape);
      return {circle.center, B2_PI * circle.radius * circle.radius};
    }
    if (b2Shape_GetType(shape) == b2_capsuleShape) {
      const b2Capsule capsule = b2Shape_GetCapsule(shape);
      const float length = b2Distance(capsule.center1, capsule.center2);
      return {b2Lerp(capsule.center1, capsule.center2, 0.5F), capsule.radius * (B2_PI * capsule.radius + 2 * length)};
    }
    const b2Polygon polygon = b2Shape_GetPolygon(shape);
    return {polygon.centroid, polygon_area(polygon.vertices, polygon.count)};
  }

  std::span<const b2ShapeId> solids_of(b2BodyId body) {
    solids_.resize(static_cast<std::size_t>(b2Body_GetShapeCount(body)));
    b2Body_GetShapes(body, solids_.data(), static_cast<int>(solids_.size()));
    std::erase_if(solids_, [](b2ShapeId shape) {
      const b2ShapeType type = b2Shape_GetType(shape);
      return b2Shape_IsSensor(shape) || type == b2_segmentShape || type == b2_chainSegmentShape;
    });
    return solids_;
  }

  b2BodyId create(const b2BodyDef& definition) {
    ++noted_count_;
    return b2CreateBody(world_, &definition);
  }

  b2WorldId world_;
  std::size_t noted_count_ = 0;
  std::vector<b2BodyId> woken_;
  std::vector<b2ShapeId> solids_;
};

template class Box2dAdapter<box2d3::Version>;

}  // namespace karst
