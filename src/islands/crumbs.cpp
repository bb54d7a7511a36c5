// Clearing away slivers, and then the islands that are too small to matter.
#include "geometry/shapes/box_margin.hpp"
#include "islands/detach.hpp"
#include "islands/inline_allocator.hpp"
#include "islands/part_graph.hpp"
#include "islands/slivers.hpp"
#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "terrain/history/draft.hpp"
#include "terrain/history/recall.hpp"

namespace karst {
namespace detail {
namespace {

constexpr Length max_sliver_thickness = 16_px;
/// Crumbs count as within an edit's reach up to this far beyond its brush, which rounding can have moved.
constexpr std::int32_t crumb_reach_margin = 8;

Box within_limits(const Box& box) {
  const auto limited = [](Point p) {
    return Point{std::clamp(p.x, 1 - coordinate_limit, coordinate_limit - 1),
                 std::clamp(p.y, 1 - coordinate_limit, coordinate_limit - 1)};
  };
  return {limited(box.min), limited(box.max)};
}

Result<Shape> box_shape(const Box& box, Allocator* allocator) { return rect(box.min, box.max - box.min, allocator); }

class CrumbRemoval {
 public:
  CrumbRemoval(const State& state, const Box& reach, std::span<const Shape> anchors, const CrumbOptions& options)
      : allocator_(state.allocator),
        reach_(within_limits(reach)),
        anchors_(anchors),
        options_(options),
        ids_(allocator_) {}

  Result<EditReport> run(Terrain& terrain, std::span<const ChunkId> chunks) {
    const State& state = TerrainAccess::state(terrain);
    if (!chunks_in_world(state, chunks, ids_)) return out_of_memory;
    Array<Shape> brushes(allocator_);
    if (options_.min_thickness > Length())
      KARST_TRY(find_slivers(state, ids_, reach_, options_.min_thickness, brushes));
    if (brushes.empty()) return remove_small_islands(terrain);

    Result<Terrain> draft = create_draft(terrain);
    KARST_TRY(draft);
    KARST_TRY(dig_slivers(*draft, brushes));
    KARST_TRY(remove_small_islands(*draft));
    return commit_draft(terrain, *draft, scope_);
  }

 private:
  /// Also adds the chunks that it changes to those in which to look for crumbs.
  Status dig_slivers(Terrain& draft, std::span<const Shape> brushes) {
    Array<ChunkId> all_ids(allocator_);
    if (!all_ids.assign(ids_)) return out_of_memory;
    for (const Shape& whole : brushes) {
      const Result<Shape> brush = confine(whole);
      const Result<EditReport> dug = edit_verbatim(draft, EditKind::dig, brush);
      KARST_TRY(dug);
      if (!all_ids.append(dug->changed)) return out_of_memory;
      if (!dug->changed.empty()) scope_.include(EditScope::of(EditKind::dig, *brush));
    }
    return chunks_in_world(TerrainAccess::state(draft), all_ids, ids_) ? Status() : out_of_memory;
  }

  /// What lies of a brush within reach, and further than the thickness from every anchor.
  Result<Shape> confine(const Shape& whole) const {
    if (whole.empty()) return whole;
    Result<Shape> brush = whole;
    if (!reach_.contains(whole.bounds().min) || !reach_.contains(whole.bounds().max))
      brush = boolean(BooleanOp::intersect, whole, box_shape(reach_, allocator_), allocator_);
    const Length thickness = options_.min_thickness;
    const Box around = within_limits(grown(whole.bounds(), 2 * thickness.units()));
    for (const Shape& anchor : anchors_) {
      if (!anchor.bounds().meets(around)) continue;
      const Result<Shape> close = boolean(BooleanOp::intersect, anchor, box_shape(around, allocator_), allocator_);
      const Result<Shape> spared = offset(close, thickness, Join::miter, allocator_);
      // Right at the coordinate limit an anchor has no room to grow.
      brush = boolean(BooleanOp::subtract, brush, spared.error().code == ErrorCode::out_of_range ? close : spared,
                      allocator_);
    }
    return brush;
  }

  Result<EditReport> remove_small_islands(Terrain& terrain) {
    // An island with less area than a disc of the least thickness is thin all over. Twice pi / 4 is about 11 / 7.
    const std::int64_t thickness = options_.min_thickness.units();
    const std::int64_t least = std::max(options_.min_twice_area, thickness * thickness * 11 / 7);
    const auto still_a_crumb = [least](const Island& island) { return island.twice_area < least && !island.anchored; };

    const State& state = TerrainAccess::state(terrain);
    InlineAllocator scratch(allocator_);
    PartGraph graph(state, {anchors_, state.indestructible, PartDetail::measures}, scratch.get());
    Array<std::uint32_t> members(scratch.get());
    Array<PartPlace> crumbs(scratch.get());
    for (const ChunkId id : ids_) {
      const Result<PartGraph::Cell> cell = graph.cell(id);
      KARST_TRY(cell);
      for (std::uint32_t part = cell->first_part; part < cell->end_part; ++part) {
        if (graph[part].owner != no_index || !graph[part].bounds.meets(reach_)) continue;
        // A flood can only meet an earlier one that gave up, and then it is part of that larger island.
        const Result<PartGraph::Flood> flood = graph.flood(part, part, members, still_a_crumb);
        KARST_TRY(flood);
        if (!flood->whole) continue;
        if (!graph.append_places(members, crumbs)) return out_of_memory;
        scope_.include({flood->island.bounds, false, false});
      }
    }
    return crumbs.empty() ? EditReport{} : remove_parts(terrain, crumbs, scope_);
  }

  Allocator* allocator_;
  Box reach_;
  std::span<const Shape> anchors_;
  CrumbOptions options_;
  Array<ChunkId> ids_;
  /// Of what it has removed. A whole island holds nothing up, so only a sliver sets `removes`.
  EditScope scope_ = EditScope::none();
};

Result<EditReport> remove_crumbs_within(Terrain& terrain, ListView<ChunkId> chunks, const Box& reach,
                                        std::span<const Shape> anchors, const CrumbOptions& options) {
  KARST_TRY(terrain.status());
  KARST_TRY(chunks.status());
  KARST_TRY(status_of_each(anchors));
  if (options.min_twice_area < 0) return Error{ErrorCode::invalid_argument, "options.min_twice_area is negative"};
  if (options.min_thickness < Length() || options.min_thickness > max_sliver_thickness)
    return Error{ErrorCode::invalid_argument, "options.min_thickness must be from 0 to 16 px"};
  const Box room = grown(reach, options.min_thickness.units() + crumb_reach_margin);
  return CrumbRemoval(TerrainAccess::state(terrain), room, anchors, options).run(terrain, chunks);
}

}  // namespace
}  // namespace detail

Result<EditReport> remove_crumbs(Terrain& terrain, ListView<ChunkId> chunks, const CrumbOptions& options,
                                 std::span<const Shape> anchors) {
  return detail::remove_crumbs_within(terrain, chunks, detail::EditScope().reach, anchors, options);
}

Result<EditReport> remove_crumbs_near(Terrain& terrain, const EditReport& report, const CrumbOptions& options,
                                      std::span<const Shape> anchors) {
  KARST_TRY(terrain.status());
  const Result<EditReport> original = detail::resolve_report(terrain, report);
  KARST_TRY(original);
  const detail::EditRecord* const record = detail::full_record(*original);
  const Box reach = record && !record->scope.reach.empty() ? record->scope.reach : detail::EditScope().reach;
  return detail::remove_crumbs_within(terrain, original->changed, reach, anchors, options);
}

}  // namespace karst
