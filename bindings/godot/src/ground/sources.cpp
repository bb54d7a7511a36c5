#include "ground/sources.hpp"

#include "ground/picture.hpp"
#include "ground/units.hpp"
#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/drawing.hpp"

namespace karst::godot {
namespace {

bool is_set(const NodePath& path) { return !path.call("is_empty"_name).truth(); }

Variant node_at(const Variant& node, const NodePath& path) {
  return is_set(path) ? node.call("get_node_or_null"_name, path) : Variant();
}

/// From a node's frame to that of `ancestor`, or to the world's if it is none. It works outside the tree too.
Transform2D transform_within(Variant node, const Variant& ancestor) {
  Transform2D transform;
  for (; node.is_a("CanvasItem") && node.id() != ancestor.id(); node = node.call("get_parent"_name))
    transform = node.call("get_transform"_name).as<Transform2D>() * transform;
  return transform;
}

/// Only the nodes between the two count, so where their scene is put changes no bit of the ground.
Transform2D transform_between(const Variant& from, const Variant& to) {
  Variant shared = to;
  while (shared.object() && shared.id() != from.id() && !shared.call("is_ancestor_of"_name, from).truth())
    shared = shared.call("get_parent"_name);
  return transform_within(to, shared).inverse() * transform_within(from, shared);
}

/// The Polygon2D and CollisionPolygon2D nodes at and below a node, in the order of the tree.
void find_polygons(const Variant& node, std::vector<Variant>& polygons) {
  if (!node.object()) return;
  if (node.is_a("Polygon2D") || node.is_a("CollisionPolygon2D")) polygons.push_back(node);
  for (const Variant& child : node.call("get_children"_name).items()) find_polygons(child, polygons);
}

Status add_polygon(std::vector<Edit>& edits, std::span<const Vector2> corners, const Transform2D& transform,
                   const Variant& material_index) {
  const auto material = material_at(material_index);
  if (!material) return material.error();
  std::vector<Point> ring;
  for (const Vector2 corner : corners) ring.push_back(*to_point(transform * corner));  // `polygon` refuses a failure.
  const auto shape = polygon(ring);
  edits.push_back({EditKind::place, *shape, *material});
  return shape.error();
}

Status place_polygons(Terrain& terrain, const Variant& node, const NodePath& path) {
  std::vector<Variant> polygons;
  find_polygons(node_at(node, path), polygons);
  if (polygons.empty()) return invalid("there is no Polygon2D or CollisionPolygon2D at or below that path");
  std::vector<Edit> edits;
  for (const Variant& source : polygons) {
    const Variant corners = source["polygon"_name];
    std::span<const Vector2> outline = corners.view<Vector2>();
    Transform2D transform = transform_between(source, node);
    if (source.is_a("Polygon2D")) {
      const auto inner = static_cast<std::size_t>(source["internal_vertex_count"_name].integer());
      outline = outline.first(outline.size() - (std::min)(inner, outline.size()));
      transform = transform * Transform2D{.origin = source["offset"_name].as<Vector2>()};
    }
    const Status added = add_polygon(edits, outline, transform, source.call("get_meta"_name, material_key, 0));
    if (!added) return added;
  }
  return apply_unsnapped(terrain, edits).error();
}

Status place_tiles(Terrain& terrain, const Variant& node, const NodePath& path) {
  const Variant layer = node_at(node, path);
  if (!layer.is_a("TileMapLayer")) return invalid("there is no TileMapLayer at that path");
  std::vector<Edit> edits;
  const Status read = for_each_tile_polygon(layer, transform_between(layer, node),
                                            [&edits](const auto&... tile) { return add_polygon(edits, tile...); });
  return read ? apply_unsnapped(terrain, edits).error() : read;
}

/// A stroke names the save that it was drawn over, or none. Any other save is a later state of the level, with the
/// stroke already in it.
bool is_in_save(const Variant& stroke, const std::string& save) {
  const Variant drawn_over = stroke["save"];
  return !save.empty() && drawn_over.type() == Type::string && drawn_over.text() != save;
}

Status apply_strokes(Terrain& terrain, const Sources& sources) {
  std::vector<Variant> strokes = sources.brush_strokes.items();
  std::erase_if(strokes, [&sources](const Variant& stroke) { return is_in_save(stroke, sources.source_save); });
  for (const Variant& stroke : strokes) {
    const Variant points = stroke["points"];
    const double radius = stroke["radius"].as<double>();
    const std::int64_t index = stroke["material"].integer();
    const std::span<const Vector2> path = points.view<Vector2>();
    if (path.empty() || !all_finite(radius) || index < -1 || index >= max_materials)
      return invalid("a stroke is damaged");
    for (std::size_t i = 0; i < path.size(); ++i) {
      const auto brush = capsule(*to_point(path[i > 0 ? i - 1 : 0]), *to_point(path[i]), to_length(radius));
      const auto done = index < 0 ? terrain.erase(brush) : terrain.place(brush, static_cast<MaterialId>(index + 1));
      if (!done) return done.error();
    }
  }
  return strokes.empty() ? Status() : make_original(terrain);
}

Status load_file(Level& level, const std::string& path) {
  const Variant bytes = singleton("ClassDB"_name)
                            .call("class_call_static"_name, "FileAccess", "get_file_as_bytes", std::string_view(path));
  if (bytes.view<std::uint8_t>().empty()) return invalid("the file is missing, empty or unreadable");
  const auto saved = read_save(bytes.view<std::uint8_t>());
  if (!saved) return saved.error();
  level.terrain = *Terrain::create(saved->ground);
  level.pieces = saved->pieces;
  return level.terrain.status();
}

}  // namespace

std::optional<Level> build_level(const Variant& node, const Sources& sources,
                                 const std::function<Status(Terrain&)>& set_materials) {
  const auto failed = [&node](const char* property, const Status& status) {
    if (!status) {
      report_error(std::string("KarstTerrain2D.") + property + " of \"" + node["name"_name].text() +
                   "\": " + describe(status.error()));
    }
    return !status;
  };
  Level level;
  Terrain& terrain = level.terrain;
  const bool from_save = !sources.source_save.empty();
  if (from_save && failed("source_save", load_file(level, sources.source_save))) return {};
  if (failed("materials", set_materials(terrain))) return {};
  if (sources.source_texture.object()) {
    const auto art = place_picture(from_save ? nullptr : &terrain, sources.source_texture,
                                   to_length(sources.source_pixel_size), sources.source_air_color);
    if (failed("source_texture", art.error())) return {};
    level.art = *art;
  }
  if (!from_save && is_set(sources.source_tile_map) &&
      failed("source_tile_map", place_tiles(terrain, node, sources.source_tile_map)))
    return {};
  if (!from_save && is_set(sources.source_polygons) &&
      failed("source_polygons", place_polygons(terrain, node, sources.source_polygons)))
    return {};
  if (failed("brush_strokes", apply_strokes(terrain, sources))) return {};
  return level;
}

std::shared_ptr<const TileArt> take_over_tiles(const Variant& node, const Sources& sources) {
  const Variant layer = node_at(node, sources.source_tile_map);
  if (!layer.is_a("TileMapLayer")) return nullptr;
  auto art = read_tile_art(layer, transform_between(layer, node));
  if (!in_editor()) keep_decoration(layer);
  return art;
}

void retire_source_nodes(const Variant& node, const Sources& sources) {
  if (const Variant layer = node_at(node, sources.source_tile_map); layer.is_a("TileMapLayer"))
    layer.set("enabled"_name, false);
  std::vector<Variant> polygons;
  find_polygons(node_at(node, sources.source_polygons), polygons);
  for (const Variant& source : polygons) {
    source.set("visible"_name, false);
    if (source.is_a("CollisionPolygon2D")) source.call("set_deferred"_name, "disabled"_name, true);
  }
}

std::int64_t hash_source_nodes(const Variant& node, const Sources& sources) {
  const List state;
  const auto add = [&state](const auto&... values) { (state.call("append"_name, values), ...); };
  if (const Variant layer = node_at(node, sources.source_tile_map); layer.is_a("TileMapLayer"))
    add(transform_between(layer, node), layer["tile_map_data"_name], layer["tile_set"_name]);
  std::vector<Variant> polygons;
  find_polygons(node_at(node, sources.source_polygons), polygons);
  for (const Variant& source : polygons) {
    add(transform_between(source, node), source["polygon"_name], source["offset"_name],
        source.call("get_meta"_name, material_key, 0));
  }
  return state.hash();
}

}  // namespace karst::godot
