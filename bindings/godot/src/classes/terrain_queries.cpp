// The questions that a KarstTerrain2D answers.
#include "classes/terrain.hpp"
#include "karst/blast.hpp"
#include "karst/query.hpp"
#include "karst/sight.hpp"

namespace karst::godot {
namespace {

Dictionary describe_hit(const Hit& hit) {
  if (!hit.found) return {};
  return Variant::dictionary(
      {{"position", to_vector(hit.point)},
       {"normal", unit_vector(hit.normal.exact)},
       {"material", index_of(hit.material)},
       {"fraction", static_cast<double>(hit.time.numerator) / static_cast<double>(hit.time.denominator)}});
}

Result<Dictionary> intersect_ray(TerrainNode& node, Point from, Point to, const MaterialSet& only) {
  const auto hit = cast_ray(node.ground(), from, to, Boundary::excluded, only);
  if (!hit) return hit.error();
  return describe_hit(*hit);
}

Result<Dictionary> sweep_shape(TerrainNode& node, const Shape& shape, Point from, Point to, const MaterialSet& only) {
  const auto hit = cast_shape(node.ground(), shape, from, to, only);
  if (!hit) return hit.error();
  const Dictionary answer = describe_hit(*hit);
  if (hit->found) answer.set("stop", to_vector(hit->stop));
  return answer;
}

Result<Dictionary> nearest_surface(TerrainNode& node, Point point, Length reach, const MaterialSet& only) {
  const auto surface = nearest(node.ground(), point, (std::min)(reach, any_distance), only);
  if (!surface) return surface.error();
  if (!surface->found) return Dictionary();
  return Dictionary(Variant::dictionary({{"position", to_vector(surface->point)},
                                         {"normal", unit_vector(surface->normal.exact)},
                                         {"material", index_of(surface->material)},
                                         {"distance", to_pixels(surface->distance)},
                                         {"inside", surface->inside}}));
}

Result<Shape> seen_from(TerrainNode& node, Point eye, Length radius, double direction, double half_angle,
                        const MaterialSet& only) {
  return sight(node.ground(), eye, radius, {to_angle(direction), to_angle(std::clamp(half_angle, 0.0, pi)), only});
}

Result<List> list_islands(TerrainNode& node) {
  const auto islands = find_islands(node.ground(), node.anchors);
  if (!islands) return islands.error();
  const List list = Variant::typed_array(Type::dictionary);
  for (const Island& island : *islands) {
    list.call("append"_name, Variant::dictionary({{"area", square_pixels(island.twice_area)},
                                                  {"bounds", to_rect(island.bounds)},
                                                  {"anchored", island.anchored}}));
  }
  return list;
}

List list_pieces(TerrainNode& node) {
  const List list = Variant::typed_array(Type::object, "RigidBody2D");
  for (const Variant& body : node.pieces().nodes()) list.call("append"_name, body);
  return list;
}

std::int64_t find_named_material(TerrainNode& node, const std::string& name) {
  for (std::int64_t index = 0; const Variant& material : node.materials().items()) {
    if (material.object() && material["resource_name"_name].text() == name) return index;
    ++index;
  }
  return node.ground().find_material(name) - 1;
}

double ground_area(TerrainNode& node, MaterialIndex material) {
  return square_pixels(material.id == no_material ? node.ground().twice_area() : node.ground().twice_area(material.id));
}

Result<Shape> ground_outline(TerrainNode& node, MaterialIndex material) {
  return material.id == no_material ? node.ground().outline() : node.ground().outline(material.id);
}

}  // namespace

void bind_queries(Binding<TerrainNode>& b) {
  using Node = TerrainNode;
  b.method(
      "has_point",
      +[](Node& node, Point point, const MaterialSet& only) {
        return contains(node.ground(), point, Boundary::included, only);
      },
      {"point", only_parameter()}, "Whether a point is in the ground or on its surface.");
  b.method(
      "get_material_at", +[](Node& node, Point point) { return MaterialIndex{locate(node.ground(), point).material}; },
      {"point"}, "The material at a point, or -1 in the air.");
  b.method(
      "overlaps",
      +[](Node& node, const Shape& shape, const MaterialSet& only) {
        return relate(node.ground(), shape, {}, only) == Relation::overlapping;
      },
      {"shape", only_parameter()}, "Whether a shape and the ground have some area in common.");
  b.method(
      "intersect_ray", intersect_ray, {"from", "to", only_parameter()},
      "Where a segment first enters the ground: [code]position[/code], [code]normal[/code], [code]material[/code] "
      "and the [code]fraction[/code] of the way. It is empty for a miss. A ray that starts inside hits there, with "
      "a zero normal.");
  b.method("cast_shape", sweep_shape, {"shape", "from", "to", only_parameter()},
           "As [method intersect_ray], for a shape that is moved from one offset to another. [code]stop[/code] is the "
           "last offset at which it is free.");
  b.method("get_nearest", nearest_surface, {"point", {"reach", 4194304.0}, only_parameter()},
           "The nearest point of the surface: [code]position[/code], [code]normal[/code], [code]material[/code], "
           "[code]distance[/code], and whether [param point] is [code]inside[/code]. It is empty if none is in reach.");
  b.method(
      "has_line_of_sight",
      +[](Node& node, Point from, Point to, const MaterialSet& only) {
        return line_of_sight(node.ground(), from, to, Boundary::excluded, only);
      },
      {"from", "to", only_parameter()}, "Whether no ground lies between two points.");
  b.method("get_sight", seen_from, {"eye", "radius", {"direction", 0.0}, {"half_angle", pi}, only_parameter()},
           "All that is seen from a point, within a radius and a cone. The angles are in radians. Its first ring suits "
           "a [Polygon2D].");
  b.method(
      "get_blast_strength",
      +[](Node& node, Point center, Length radius, Point point) {
        return blast_strength(node.ground(), center, radius, point);
      },
      {"center", "radius", "point"},
      "How much of a blast is left at a point: [param radius] at its centre, and 0 where it does not reach. For "
      "damage, "
      "ask before [method blast] removes the cover.");
  b.method("get_area", ground_area, {{"material", -1}}, "The square pixels of one material, or with -1 of all ground.");
  b.method(
      "get_bounds", +[](Node& node) { return to_rect(node.ground().bounds()); }, {},
      "The least rectangle around all ground.");
  b.method("get_outline", ground_outline, {{"material", -1}}, "The shape of one material, or with -1 of all ground.");
  b.method("get_islands", list_islands, {},
           "A dictionary for each connected part of the ground, largest first: its [code]area[/code], its "
           "[code]bounds[/code], and whether it is [code]anchored[/code].");
  b.method(
      "get_pieces", list_pieces, {},
      "The [RigidBody2D] of each falling piece, oldest first. Push them as you like. To free one removes its ground.");
  b.method("find_material", find_named_material, {"name"},
           "The first material with that [member Resource.resource_name], or -1.");
}

}  // namespace karst::godot
