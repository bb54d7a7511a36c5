#include "mover/surroundings.hpp"

#include "ground/units.hpp"
#include "karst/boolean.hpp"

namespace karst::godot {
namespace {

/// What a few products of floats can lose.
constexpr float float_noise = 2e-6F;

bool same_stretch(const Transform2D& a, const Transform2D& b) {
  const Vector2 x = a.x - b.x;
  const Vector2 y = a.y - b.y;
  return std::hypot(x.x, x.y) <= float_noise * std::hypot(a.x.x, a.x.y) &&
         std::hypot(y.x, y.y) <= float_noise * std::hypot(a.y.x, a.y.y);
}

/// A quarter turn is made exact, since the world then rounds nothing.
Angle pose_angle(float radians) {
  const double quarters = std::round(radians / (pi / 2));
  return to_angle(std::abs(radians - quarters * pi / 2) <= float_noise ? quarters * pi / 2 : radians);
}

bool is_solid_throughout(const NearGround& ground) {
  for (int i = 1; i <= ground.terrain->material_count(); ++i) {
    const auto id = static_cast<MaterialId>(i);
    if (!ground.solid.contains(id) && ground.terrain->twice_area(id) > 0) return false;
  }
  return true;
}

/// What the world refuses, as for lying beyond the coordinate limit, is not met.
void keep(const Result<ColliderId>& added, std::vector<ColliderId>& colliders) {
  if (added) colliders.push_back(*added);
}

}  // namespace

void Surroundings::add(const NearGround& ground, const Rect2& area) {
  if (is_solid_throughout(ground) && same_stretch(ground.transform.stretch(), {})) {
    place({Key::terrain, ground.node}, 0, {}, ground.transform, [&](Solid& solid) {
      keep(world_.add(ground.terrain, solid.pose, {.user_data = of_ground}), solid.colliders);
    });
    return;
  }
  for (const ChunkId chunk : *ground.terrain->chunks(to_box(area, ground.transform.inverse()))) {
    place({Key::chunk, ground.node, Point{chunk.x, chunk.y}}, ground.terrain->revision(chunk), ground.solid,
          ground.transform, [&](Solid& solid) { make_chunk(ground, chunk, solid); });
  }
}

void Surroundings::add(const BodyShape& shape, const Transform2D& to_frame) {
  const bool one_way = shape.is_one_way();
  const std::uint64_t version = 2 * static_cast<std::uint64_t>(shape.data.hash()) + (one_way ? 1 : 0);
  const Key key{Key::body_shape, shape.body.id, Point{static_cast<std::int32_t>(shape.index), 0}};
  place(key, version, {}, to_frame * shape.transform, [&](Solid& solid) {
    const ColliderOptions options{.kind = one_way ? ColliderKind::one_way : ColliderKind::solid,
                                  .facing = Point{0, solid.stretch.y.y < 0 ? 1 : -1}};
    keep(world_.add(shape.region(solid.stretch), solid.pose, options), solid.colliders);
  });
}

void Surroundings::place(const Key& key, std::uint64_t version, const MaterialSet& materials,
                         const Transform2D& transform, const Make& make) {
  const auto position = to_point(transform.origin);
  const Transform2D stretch = transform.stretch();
  if (!position || !std::isfinite(stretch.determinant())) return;
  const Pose pose{*position, pose_angle(transform.rotation())};

  const auto [entry, is_new] = solids_.try_emplace(key);
  Solid& solid = entry->second;
  if (!is_new && solid.pose != pose) moved_.insert(key.owner);
  if (is_new || solid.version != version || solid.materials != materials || !same_stretch(solid.stretch, stretch)) {
    remove_colliders(solid);
    // It is made where it was, and then moved, so that it still pushes.
    solid = {{}, version, stretch, materials, is_new ? pose : solid.pose};
    make(solid);
  }
  solid.named = true;
  if (std::exchange(solid.pose, pose) == pose) return;
  for (const ColliderId id : solid.colliders) solid.named = world_.set_pose(id, pose).ok() && solid.named;
}

void Surroundings::make_chunk(const NearGround& ground, ChunkId chunk, Solid& solid) {
  const auto mesh = meshes_.build(*ground.terrain, chunk);
  for (const MeshPart& part : mesh->parts) {
    std::vector<Point> corners;
    for (const std::uint32_t index : mesh->indices.subspan(part.first, part.count))
      corners.push_back(*to_point(solid.stretch * to_vector(mesh->vertices[index])));
    std::vector<Path> triangles;
    for (std::size_t i = 0; i < corners.size(); i += 3) triangles.emplace_back(&corners[i], 3);
    const auto region = polygons(triangles, FillRule::non_zero);

    const auto add_as = [&](ColliderKind kind) {
      keep(world_.add(region, solid.pose, {.kind = kind, .material = part.material, .user_data = of_ground}),
           solid.colliders);
    };
    if (ground.solid.contains(part.material)) add_as(ColliderKind::solid);
    if (ground.terrain->material(part.material).hazard) add_as(ColliderKind::hazard);
  }
}

void Surroundings::remove_colliders(const Solid& solid) {
  for (const ColliderId id : solid.colliders) static_cast<void>(world_.remove(id));  // The id is live.
}

void Surroundings::drop_the_rest() {
  for (auto entry = solids_.begin(); entry != solids_.end();) {
    const bool stays = std::exchange(entry->second.named, false);
    if (!stays) remove_colliders(entry->second);
    entry = stays ? std::next(entry) : solids_.erase(entry);
  }
}

Status Surroundings::end_step() {
  moved_.clear();
  return world_.step().error();
}

}  // namespace karst::godot
