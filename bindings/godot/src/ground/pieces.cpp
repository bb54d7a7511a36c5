#include "ground/pieces.hpp"

#include "ground/units.hpp"

namespace karst::godot {
namespace {

/// A piece that gets this many pixels from where it came loose has fallen out of the level.
constexpr float farthest_fall = 16384;
/// A density of 1 makes a square of 32 px weigh 1 kg, as a new RigidBody2D does.
constexpr PhysicsScale mass_scale{.metre = px(32)};
constexpr int custom_center_of_mass = 1;

/// A rigid body cannot be scaled or mirrored. So the ground's transform is split into a rotation, which bodies take,
/// and the stretch that is left, which their shapes and drawings take.
struct Frame {
  explicit Frame(const Transform2D& transform)
      : ground(transform),
        inverse(transform.inverse()),
        rotation(transform.rotation()),
        handedness(transform.determinant() < 0 ? -1.0F : 1.0F),
        stretch(transform.stretch()) {}

  Transform2D ground;
  Transform2D inverse;
  float rotation;
  float handedness;
  Transform2D stretch;
};

void set_mass(const Variant& body, const Mass& mass, const Frame& frame) {
  const Kilograms kilograms = to_kilograms(mass_scale, mass);
  const float metre = to_pixels(mass_scale.metre);
  const float area_scale = std::abs(frame.stretch.determinant());
  body.set("mass"_name, kilograms.mass * area_scale);
  body.set("inertia"_name, kilograms.inertia * metre * metre * area_scale * area_scale);
  body.set("center_of_mass_mode"_name, custom_center_of_mass);
  body.set("center_of_mass"_name, frame.stretch.along(Vector2{kilograms.centre.x, kilograms.centre.y} * metre));
}

/// A piece is on the layers of all its materials, and rubs and bounces as the one that it has most of.
void set_contact(const Variant& body, const Terrain& terrain, const Palette& palette, std::int64_t collision_mask) {
  std::int64_t layers = 0;
  MaterialId most = default_material;
  for (int i = 1; i <= terrain.material_count(); ++i) {
    const auto id = static_cast<MaterialId>(i);
    if (terrain.twice_area(id) > 0) layers |= palette[id].contact.layer;
    if (terrain.twice_area(id) > terrain.twice_area(most)) most = id;
  }
  const Variant material = instantiate("PhysicsMaterial");
  material.set("friction"_name, palette[most].contact.friction);
  material.set("bounce"_name, palette[most].contact.bounce);
  body.set("physics_material_override"_name, material);
  body.set("collision_layer"_name, layers);
  body.set("collision_mask"_name, layers | collision_mask);
}

void set_motion(const Variant& body, const IslandChange& change, const Frame& frame) {
  const IslandBody& state = change.island.body;
  if (change.moved) {
    const Transform2D global =
        Transform2D::rigid(frame.rotation + frame.handedness * to_radians(pixel_scale, state.angle),
                           frame.ground * to_vector(state.position));
    body.set("transform"_name, frame.inverse * global);
    physics().call("body_set_state"_name, body.call("get_rid"_name), body_state::transform, global);
    body.call("reset_physics_interpolation"_name);
  }
  body.set("linear_velocity"_name, frame.ground.along(to_vector(state.velocity)));
  body.set("angular_velocity"_name, frame.handedness * to_radians_per_second(pixel_scale, state.spin));
  body.set("sleeping"_name, state.asleep);
}

/// The materials that a piece is to be kept out of. A frozen one goes where the game puts it. Under an uneven stretch,
/// one that has turned has another shape in the engine than in the ground, so its depth cannot be told.
MaterialSet barriers_to(const Variant& body, const Frame& frame, const Palette& palette) {
  const auto scale_along = [&frame](Vector2 axis) {
    const Vector2 stretched = frame.stretch.along(axis);
    return std::hypot(stretched.x, stretched.y);
  };
  const bool is_even = std::abs(scale_along({1, 0}) / scale_along({0, 1}) - 1) < 0.001F;
  if (!is_even || body["freeze"_name].truth()) return {};
  return palette.on_layers(body["collision_mask"_name].integer());
}

/// A node cannot be freed in the middle of a physics callback. Until it is, it must neither show nor collide.
void retire(const Variant& body) {
  body.set("collision_layer"_name, 0);
  body.set("collision_mask"_name, 0);
  body.call("queue_free"_name);
}

}  // namespace

Pieces::Pieces() {
  FallingOptions options;
  options.colliders.min_edge = 0.25_px;
  options.colliders.min_width = 0.25_px;
  options.min_area = 4 * units_per_pixel * units_per_pixel;
  options.rest_gap = 1_px;
  islands_ = *FallingIslands::create(options);  // A failure shows in every call.
}

void Pieces::read_bodies(const Transform2D& ground, const Terrain& terrain, const Palette& palette) {
  if (nodes_.empty() || ahead_) return;
  const Frame frame(ground);
  for (const auto& [id, piece] : nodes_) {
    const Variant body = Variant::of_id(piece.node);
    if (!body.object()) {
      static_cast<void>(islands_.remove(id));  // It may be gone already.
      continue;
    }
    if (!body.call("is_inside_tree"_name).truth()) continue;
    const Variant rid = body.call("get_rid"_name);
    const auto state = [&rid](int part) { return physics().call("body_get_state"_name, rid, part); };
    const auto global = state(body_state::transform).as<Transform2D>();
    const Vector2 position = frame.inverse * global.origin;
    const Vector2 velocity = frame.inverse.along(state(body_state::linear_velocity).as<Vector2>());
    const Vector2 fall = position - piece.birthplace;
    const IslandBody now{
        .position = *to_point(position),
        .angle = from_radians(pixel_scale, frame.handedness * (global.rotation() - frame.rotation)),
        .velocity = from_metres_per_second(pixel_scale, {velocity.x, velocity.y}),
        .spin = from_radians_per_second(pixel_scale, frame.handedness * state(body_state::angular_velocity).real()),
        .asleep = state(body_state::sleeping).truth()};
    if (std::hypot(fall.x, fall.y) > farthest_fall ||
        !islands_.move_against(terrain, id, now, barriers_to(body, frame, palette)))
      static_cast<void>(islands_.remove(id));
  }
}

Result<std::vector<Pieces::Added>> Pieces::update(const Transform2D& ground, const Palette& palette,
                                                  std::int64_t collision_mask) {
  const auto changes = islands_.update();
  if (!changes) return changes.error();
  ahead_ = false;
  for (const IslandId id : changes->removed) {
    if (const Variant body = Variant::of_id(nodes_[id].node); body.object()) retire(body);
    nodes_.erase(id);
  }

  const Frame frame(ground);
  std::vector<Added> added;
  for (const IslandChange& change : changes->changed) {
    const FallingIsland& island = change.island;
    const Terrain& terrain = *islands_.terrain(island.id);
    Piece& piece = nodes_[island.id];
    if (change.added) {
      const Variant node = instantiate("RigidBody2D");
      node.set("use_parent_material"_name, true);
      piece.node = node.id();
      piece.birthplace = to_vector(island.body.position);
      const Box own = terrain.bounds();
      Box bounds;
      for (const Point corner : {own.min, Point{own.min.x, own.max.y}, Point{own.max.x, own.min.y}, own.max})
        bounds.include(to_world(island.pose, corner));
      added.push_back({node, square_pixels(change.mass.twice_area), to_rect(bounds)});
    }
    const Variant body = Variant::of_id(piece.node);
    if (!body.object()) continue;
    piece.to_body = frame.stretch * Transform2D{.origin = to_vector(-island.pivot)};
    piece.needs_drawing = true;
    set_colliders(piece, body, change);
    set_contact(body, terrain, palette, collision_mask);
    set_mass(body, change.mass, frame);
    set_motion(body, change, frame);
  }

  for (auto& [id, piece] : nodes_) {
    const Variant body = piece.needs_drawing ? Variant::of_id(piece.node) : Variant();
    if (!body.object()) continue;
    if (!piece.drawing) piece.drawing = std::make_unique<Drawing>(body.call("get_canvas_item"_name).as<Rid>(), false);
    piece.drawing->set_transform(piece.to_body);
    piece.needs_drawing = !piece.drawing->update(*islands_.terrain(id)->snapshot(), palette);
  }
  return added;
}

void Pieces::set_colliders(Piece& piece, const Variant& body, const IslandChange& change) {
  if (change.replaces_all) {
    for (const auto& [chunk, owner] : std::exchange(piece.owners, {})) body.call("remove_shape_owner"_name, owner);
  }
  for (const ChunkColliders& chunk : change.colliders) {
    if (const auto old = piece.owners.extract(chunk.chunk)) body.call("remove_shape_owner"_name, old.mapped());
    if (chunk.colliders.empty()) continue;
    const std::int64_t owner = piece.owners[chunk.chunk] = body.call("create_shape_owner"_name, body).integer();
    for (const GroundCollider& collider : chunk.colliders) {
      const Variant shape = instantiate("ConvexPolygonShape2D");
      shape.set("points"_name, Variant::pack<Vector2>(collider.points, [&piece](Point point) {
                  return piece.to_body * to_vector(point);
                }));
      body.call("shape_owner_add_shape"_name, owner, shape);
    }
  }
}

void Pieces::forget_drawings() {
  for (auto& [id, piece] : nodes_) {
    piece.drawing.reset();
    piece.needs_drawing = true;
  }
}

std::vector<Variant> Pieces::nodes() const {
  std::vector<Variant> alive;
  for (const auto& [id, piece] : nodes_) {
    if (Variant body = Variant::of_id(piece.node); body.object()) alive.push_back(std::move(body));
  }
  return alive;
}

}  // namespace karst::godot
