// The edits of a KarstTerrain2D, and what follows from them: signals, and ground that comes loose.
#include "classes/terrain.hpp"
#include "karst/blast.hpp"

namespace karst::godot {
namespace {

/// Twice the area that each material has gained.
using Gains = std::map<MaterialId, std::int64_t>;

Gains gains_of(const EditReport& report) {
  Gains gains;
  for (const AreaChange& change : report.areas) gains[change.material] = change.twice_area;
  return gains;
}

void add_piece_areas(const FallingIslands& islands, std::int64_t sign, Gains& gains) {
  for (const IslandId id : islands.ids()) {
    const Terrain& piece = *islands.terrain(id);
    for (int i = 1; i <= piece.material_count(); ++i)
      gains[static_cast<MaterialId>(i)] += sign * piece.twice_area(static_cast<MaterialId>(i));
  }
}

void dig_pieces(TerrainNode& node, const Shape& shape, const MaterialSet& only, Gains& gains) {
  if (node.pieces().empty()) return;
  FallingIslands& islands = node.pieces().change();
  add_piece_areas(islands, -1, gains);
  report_if_failed(islands.dig(shape, only).error());
  add_piece_areas(islands, 1, gains);
}

void signal_gains(TerrainNode& node, const Gains& gains) {
  for (const auto& [material, gain] : gains) {
    if (gain != 0)
      node.queue_signal(gain < 0 ? "dug"_name : "filled"_name, index_of(material), square_pixels(std::abs(gain)));
  }
}

/// Deals with the ground that edits have left hanging on nothing.
Status run_search(TerrainNode& node, Terrain& terrain, const LooseOptions& options) {
  const auto loose = node.search.run(terrain, node.anchors, options);
  if (loose->islands.empty()) return loose.error();
  if (node.loose_ground == loose_falls) return node.pieces().change().drop(terrain, loose->islands).error();
  for (const Island& island : loose->islands)
    node.queue_signal("came_loose"_name, square_pixels(island.twice_area), to_rect(island.bounds), Variant());
  return node.loose_ground == loose_vanishes ? detach(terrain, loose->islands).error() : Error();
}

/// Ends an edit that may have cut ground loose.
void finish_cut(TerrainNode& node, const EditReport& report, bool only_dug) {
  if (!in_editor() && (node.loose_ground != loose_stays || node.is_connected("came_loose"_name)))
    report_if_failed(node.search.add(report).error());
  const bool has_lost_more = node.loosen({});
  only_dug && !has_lost_more ? node.on_dug(report) : node.on_edited();
}

Status apply_edit(TerrainNode& node, const Edit& edit) {
  Terrain& terrain = node.ground();
  const bool removes = edit.kind == EditKind::dig || edit.kind == EditKind::erase;
  if (!removes && (edit.material == no_material || edit.material > terrain.material_count()))
    return invalid("material: is not an index into `materials`");
  const auto report = terrain.apply(edit);
  if (!report) return report.error();
  Gains gains = edit.kind == EditKind::paint ? Gains() : gains_of(*report);
  if (removes) dig_pieces(node, edit.shape, edit.only, gains);
  signal_gains(node, gains);
  removes ? finish_cut(node, *report, true) : node.on_edited();
  return {};
}

Status blast_ground(TerrainNode& node, Point center, Length radius, MaterialIndex scorch, Length rim) {
  Terrain& terrain = node.ground();
  if (scorch.id > terrain.material_count()) return invalid("scorch: is not an index into `materials`");
  const Shape reach = node.pieces().empty() ? Shape() : *blast_shape(terrain, center, radius);
  // The report counts scorched ground as lost. The same blast without a rim, on a copy, tells what is really dug.
  std::optional<Gains> unscorched;
  if (scorch.id != no_material && node.is_connected("dug"_name)) {
    Terrain copy = *Terrain::create(*terrain.snapshot());
    unscorched = gains_of(*blast(copy, center, radius));
  }
  BlastOptions options{.rim = rim};
  if (scorch.id != no_material) options.scorch = scorch.id;
  const auto report = blast(terrain, center, radius, options);
  if (!report) return report.error();
  Gains gains = scorch.id == no_material ? gains_of(*report) : unscorched.value_or(Gains());
  dig_pieces(node, reach, MaterialSet::all(), gains);
  signal_gains(node, gains);
  finish_cut(node, *report, scorch.id == no_material);
  return {};
}

/// Lets the fragments of a cut fall. Those that are too small for a body vanish.
Status drop_fragments(TerrainNode& node, Result<Detached> cut) {
  if (!cut) return cut.error();
  for (Fragment& fragment : cut->fragments)
    static_cast<void>(node.pieces().change().add(std::move(fragment.terrain), Pose{fragment.origin}));
  finish_cut(node, cut->report, false);
  return {};
}

Status shatter_ground(TerrainNode& node, const Shape& region, std::int64_t cells, std::int64_t seed) {
  const ShatterOptions options{static_cast<int>(std::clamp<std::int64_t>(cells, 0, max_shatter_cells + 1)),
                               static_cast<std::uint64_t>(seed)};
  return drop_fragments(node, shatter(node.ground(), region, options));
}

Status remove_small_ground(TerrainNode& node, const Rect2& region, double min_area, Length min_thickness) {
  const auto shape = rect_shape(region);
  if (!shape) return shape.error();
  Terrain& terrain = node.ground();
  const std::int64_t twice_area = std::llround(std::clamp(min_area, -1.0, 1e12) / square_pixels(1));
  const auto report =
      remove_crumbs(terrain, *terrain.chunks(shape->bounds()), {twice_area, min_thickness}, node.anchors);
  if (!report) return report.error();
  signal_gains(node, gains_of(*report));
  finish_cut(node, *report, false);
  return {};
}

Status make_edges_original(TerrainNode& node) {
  const Status made = make_original(node.ground());
  if (made) node.on_edited();
  return made;
}

template <EditKind kind>
Status take_ground(TerrainNode& node, const Shape& shape, const MaterialSet& only) {
  return apply_edit(node, {kind, shape, default_material, only});
}

template <EditKind kind>
Status lay_ground(TerrainNode& node, const Shape& shape, MaterialIndex material, const MaterialSet& only) {
  return apply_edit(node, {kind, shape, material.id, only});
}

Status fill_ground(TerrainNode& node, const Shape& shape, MaterialIndex material) {
  return apply_edit(node, {EditKind::fill, shape, material.id});
}

}  // namespace

bool TerrainNode::loosen(const LooseOptions& options) {
  if (search.finished()) return false;
  const std::int64_t area = terrain_->twice_area();
  // Outside the tree no tick would go on with it.
  report_if_failed(run_search(*this, *terrain_, placement_ ? options : to_the_end).error());
  return terrain_->twice_area() != area;
}

void bind_edits(Binding<TerrainNode>& b) {
  b.method("dig", take_ground<EditKind::dig>, {"shape", only_parameter()},
           "Empties the shape, except for indestructible ground. Falling pieces are dug too.");
  b.method("erase", take_ground<EditKind::erase>, {"shape", only_parameter()},
           "As [method dig], but it also takes indestructible ground that is not falling.");
  b.method("fill", fill_ground, {"shape", {"material", 0}}, "Adds ground where the shape is empty.");
  b.method("place", lay_ground<EditKind::place>, {"shape", {"material", 0}, only_parameter()},
           "Makes the whole shape one material, whatever was there.");
  b.method("paint", lay_ground<EditKind::paint>, {"shape", "material", only_parameter()},
           "Changes the material of the ground in the shape, except for indestructible ground.");
  b.method(
      "blast", blast_ground, {"center", "radius", {"scorch", -1}, {"rim", 4.0}},
      "Digs a crater that is smaller in ground of greater [member KarstMaterial.hardness], and that indestructible "
      "ground stops. If [param scorch] is a material, a rim is painted with it.");
  b.method("shatter", shatter_ground, {"shape", {"cells", 8}, {"seed", 0}},
           "Breaks the ground in a shape into 1 to 1,024 cells, which fall as pieces.");
  b.method(
      "slice",
      +[](TerrainNode& node, Point from, Point to) { return drop_fragments(node, slice(node.ground(), from, to)); },
      {"from", "to"},
      "Cuts along the whole line through two points. What lies to its right, looking from [param from] to [param to], "
      "falls as pieces.");
  b.method("remove_crumbs", remove_small_ground, {"region", {"min_area", 4.0}, {"min_thickness", 0.0}},
           "Removes the islands of less than [param min_area], and the ground that is thinner than "
           "[param min_thickness], from each square of 64 px that the region meets.");
  b.method("make_original", make_edges_original, {},
           "Gives every edge its material's strip and not its rim. Call it after carving a level with [method dig].");

  const TypeInfo area{Type::real};
  b.signal({"changed", {}, "The ground has been built, edited, restored or loaded."});
  b.signal(
      {"dug",
       {{"material", {Type::integer}}, {"area", area}},
       "An edit took so many square pixels of a material. It comes once for each material, before the edit returns."});
  b.signal({"filled",
            {{"material", {Type::integer}}, {"area", area}},
            "An edit added so many square pixels of a material."});
  b.signal({"came_loose",
            {{"area", area}, {"bounds", {Type::rect2}}, {"piece", {Type::object, "RigidBody2D"}}},
            "Ground has lost its hold. If it falls, [param piece] is its body, and the signal comes at the end of the "
            "frame, also for a piece that a restore brings back. Otherwise [param piece] is null."});
  b.signal({"settled", {{"area", area}}, "A piece has come to rest, and is part of the ground again."});
}

}  // namespace karst::godot
