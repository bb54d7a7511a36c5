#include "mover/body_shapes.hpp"

#include "ground/units.hpp"
#include "karst/boolean.hpp"

namespace karst::godot {
namespace {

constexpr int most_shapes_found = 1024;
constexpr float segment_thickness = 1.0F / 16;
/// A WorldBoundaryShape2D has no end. It is taken to reach this far from its origin.
constexpr float boundary_reach = 65536;
constexpr int corners_of_half_circle = 16;

using Ring2D = std::vector<Vector2>;

Vector2 normal_of(Vector2 from, Vector2 to) {
  const Vector2 along = to - from;
  return Vector2{along.y, -along.x} * (1 / std::hypot(along.x, along.y));
}

/// It is upright, and its height includes both caps.
Ring2D capsule_ring(float radius, float height) {
  Ring2D ring;
  for (const float side : {1.0F, -1.0F}) {
    for (int i = 0; i <= corners_of_half_circle; ++i) {
      const auto angle = static_cast<float>(pi * i / corners_of_half_circle);
      ring.push_back(Vector2{radius * std::cos(angle), radius * std::sin(angle) + height / 2 - radius} * side);
    }
  }
  return ring;
}

std::vector<Ring2D> segment_rings(std::span<const Vector2> ends) {
  std::vector<Ring2D> rings;
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
    if (ends[i] == ends[i + 1]) continue;
    const Vector2 half = normal_of(ends[i], ends[i + 1]) * (segment_thickness / 2);
    rings.push_back({ends[i] + half, ends[i + 1] + half, ends[i + 1] - half, ends[i] - half});
  }
  return rings;
}

Ring2D boundary_ring(Vector2 normal, float distance) {
  const Vector2 middle = normal * distance;
  const Vector2 along = Vector2{-normal.y, normal.x} * boundary_reach;
  const Vector2 inwards = normal * -boundary_reach;
  return {middle - along, middle + along, middle + along + inwards, middle - along + inwards};
}

std::vector<Ring2D> shape_rings(std::int64_t type, const Variant& data) {
  switch (type) {
    case shape_type::world_boundary:
      return {boundary_ring(data[0].as<Vector2>(), data[1].real())};
    case shape_type::segment: {
      const auto [from, to] = data.as<Rect2>();
      return segment_rings(std::array{from, to});
    }
    case shape_type::circle:
      return {capsule_ring(data.real(), 2 * data.real())};
    case shape_type::rectangle: {
      const auto [x, y] = data.as<Vector2>();
      return {{{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
    }
    case shape_type::capsule: {
      const auto [height, radius] = data.as<Vector2>();
      return {capsule_ring((std::min)(height, radius), (std::max)(height, radius))};
    }
    case shape_type::convex_polygon: {
      const std::span<const Vector2> points = data.view<Vector2>();
      return {Ring2D(points.begin(), points.end())};
    }
    case shape_type::concave_polygon:
      return segment_rings(data.view<Vector2>());
    default:
      return {};
  }
}

/// A layer does not say which of its shapes are one-way, so this asks the tile that lies at a point of one.
bool is_one_way_tile(const Variant& layer, Vector2 global) {
  const Variant cell = layer.call("local_to_map"_name, layer.call("to_local"_name, global));
  const Variant tile = layer.call("get_cell_tile_data"_name, cell);
  const std::int64_t layers =
      tile.object() ? layer["tile_set"_name].call("get_physics_layers_count"_name).integer() : 0;
  for (std::int64_t i = 0; i < layers; ++i) {
    if (tile.call("get_collision_polygons_count"_name, i).integer() > 0)
      return tile.call("is_collision_polygon_one_way"_name, i, 0).truth();
  }
  return false;
}

}  // namespace

Result<Shape> BodyShape::region(const Transform2D& stretch) const {
  std::vector<std::vector<Point>> rings;
  for (const Ring2D& ring : shape_rings(type, data)) {
    std::vector<Point>& points = rings.emplace_back();
    for (const Vector2 corner : ring) points.push_back(*to_point(stretch * corner));  // `polygons` refuses a failure.
  }
  return polygons(std::vector<Path>(rings.begin(), rings.end()), FillRule::non_zero);
}

bool BodyShape::is_one_way() const {
  if (node.is_a("CollisionObject2D"))
    return node.call("is_shape_owner_one_way_collision_enabled"_name, node.call("shape_find_owner"_name, index))
        .truth();
  return node.is_a("TileMapLayer") && is_one_way_tile(node, transform * mean_of(data.view<Vector2>()));
}

std::vector<BodyShape> BodyFinder::find(const Variant& character, const Rect2& area, const Transform2D& frame,
                                        std::int64_t mask) {
  const Variant space = character.call("get_world_2d"_name)["direct_space_state"_name];
  if (!space.object()) return {};
  if (!query_.object()) {
    square_ = instantiate("RectangleShape2D");
    square_.set("size"_name, Vector2{1, 1});
    query_ = instantiate("PhysicsShapeQueryParameters2D");
    query_.set("shape"_name, square_);
  }
  query_.set("transform"_name,
             frame * Transform2D{{area.size.x, 0}, {0, area.size.y}, area.position + area.size * 0.5F});
  query_.set("collision_mask"_name, mask);

  std::vector<BodyShape> found;
  for (const Variant& hit : space.call("intersect_shape"_name, query_, most_shapes_found).items()) {
    const Variant node = hit["collider"];
    if (node.is_a("KarstTerrain2D") || (node.is_a("Node") && character.call("is_ancestor_of"_name, node).truth()))
      continue;
    const Variant body = hit["rid"];
    if (physics().call("body_get_mode"_name, body).integer() > body_mode::kinematic) continue;
    const Variant index = hit["shape"];
    const Variant shape = physics().call("body_get_shape"_name, body, index);
    // A node is drawn where its own transform says, which the server may not have caught up with.
    const Variant place = node.is_a("CollisionObject2D")
                              ? node["global_transform"_name]
                              : physics().call("body_get_state"_name, body, body_state::transform);
    found.push_back(
        {body.as<Rid>(), index.integer(), node, physics().call("shape_get_type"_name, shape).integer(),
         physics().call("shape_get_data"_name, shape),
         place.as<Transform2D>() * physics().call("body_get_shape_transform"_name, body, index).as<Transform2D>()});
  }
  return found;
}

}  // namespace karst::godot
