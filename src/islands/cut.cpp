// Slicing and shattering. Neither snaps nor simplifies, and the terrain changes last.
#include <algorithm>

#include "core/errors.hpp"
#include "core/hash.hpp"
#include "islands/detach.hpp"
#include "islands/partition.hpp"
#include "islands/voronoi.hpp"
#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "terrain/boundary.hpp"
#include "terrain/history/draft.hpp"

namespace karst {
namespace detail {
namespace {

/// A draft that holds the destructible ground within a shape.
Result<Terrain> ground_within(const TerrainView& terrain, const Shape& shape) {
  const State& state = TerrainAccess::state(terrain);
  // The caller's limit is on the shape, not on the ground around it that is dug away here.
  TerrainOptions unlimited = draft_options(state.options);
  unlimited.max_edit_chunks = INT32_MAX;
  Result<Terrain> piece = create_like(state, unlimited);
  if (!piece || shape.empty()) return piece;
  const Result<Array<ChunkId>> chunks = terrain.chunks(shape.bounds());
  KARST_TRY(chunks);
  RewriteList list(state.chunk_size(), state.allocator);
  Array<Edge> closed(state.allocator);
  for (const ChunkId id : *chunks) {
    if (!closed_edges(state.tree.find(id), state.chunk_size(), Point(), closed)) return out_of_memory;
    for (Edge& edge : closed) {
      if (state.indestructible.contains(edge.tag.left)) edge.tag.left = no_material;
      if (state.indestructible.contains(edge.tag.right)) edge.tag.right = no_material;
    }
    if (!list.add(id, closed)) return out_of_memory;
  }
  KARST_TRY(list.write_to(*piece));

  Box frame = piece->bounds();
  frame.include(shape.bounds().min);
  frame.include(shape.bounds().max);
  const Result<Shape> whole = rect(frame.min, frame.max - frame.min, state.allocator);
  KARST_TRY(edit_verbatim(*piece, EditKind::dig, boolean(BooleanOp::subtract, whole, shape, state.allocator)));
  return piece;
}

/// Detaches each island of the ground that a region has in each of the cells, which tile its bounds.
Result<Detached> break_off(Terrain& terrain, const Shape& region, std::span<const Shape> cells) {
  const State& state = TerrainAccess::state(terrain);
  Partition parts{Array<RewriteList>(state.allocator), {state.chunk_size(), state.allocator}};
  KARST_TRY(partition(terrain, region, cells, parts));
  Array<Fragment> fragments(state.allocator);
  for (const RewriteList& share : parts.shares) {
    Result<Terrain> piece = create_like(state, draft_options(state.options));
    KARST_TRY(piece);
    KARST_TRY(share.write_to(*piece));
    const Result<Array<Island>> islands = find_islands(*piece);
    KARST_TRY(islands);
    KARST_TRY(copy_islands(TerrainAccess::state(*piece), *islands, state, fragments));
  }
  if (fragments.empty()) return Detached{std::move(fragments), {}};
  const Result<EditReport> report =
      parts.rest.write_to(terrain, EditScope::of(EditKind::dig, region), Rewriting::soft_layer);
  KARST_TRY(report);
  return Detached{std::move(fragments), *report};
}

/// Distinct points on the ground, by rejection. Ground that fills very little of its box may get fewer.
bool scatter_sites(const State& state, const Box& box, const ShatterOptions& options, Array<Point>& sites) {
  constexpr std::uint64_t tries_per_site = 1024;
  const auto count = static_cast<std::size_t>(options.cells);
  if (!sites.reserve(count)) return false;
  const Point size = box.max - box.min;
  const auto below = [](std::uint64_t bits, std::int32_t end) {
    return static_cast<std::int32_t>((bits & UINT32_MAX) * static_cast<std::uint64_t>(end) >> 32U);
  };
  for (std::uint64_t i = 0; i < tries_per_site * count && sites.size() < count; ++i) {
    const std::uint64_t bits = hash_next(mix(options.seed), i);
    const Point site = box.min + Point{below(bits, size.x), below(bits >> 32U, size.y)};
    if (material_at(state, site) != no_material && std::find(sites.begin(), sites.end(), site) == sites.end())
      sites.push_reserved(site);
  }
  if (sites.empty()) sites.push_reserved(box.min);
  return true;
}

}  // namespace
}  // namespace detail

Result<Detached> slice(Terrain& terrain, Point from, Point to) {
  KARST_TRY(terrain.status());
  if (!in_range(from) || !in_range(to))
    return detail::first_cause_or({ErrorCode::out_of_range, "a point of the line is out of range"}, from, to);
  if (from == to) return Error{ErrorCode::invalid_argument, "the two points of the line are equal"};
  if (terrain.twice_area() == 0) return Detached();
  const detail::State& state = detail::TerrainAccess::state(terrain);
  const Result<Shape> side = detail::half_plane(from, to, terrain.bounds(), state.allocator);
  KARST_TRY(side);
  KARST_TRY(detail::check_edit_size(state, *side));
  if (side->empty()) return Detached();
  const Box box = side->bounds();
  const Result<Shape> cell = rect(box.min, box.max - box.min, state.allocator);
  KARST_TRY(cell);
  return detail::break_off(terrain, *side, {&*cell, 1});
}

Result<Detached> shatter(Terrain& terrain, ShapeArg region, const ShatterOptions& options) {
  KARST_TRY(terrain.status());
  KARST_TRY(region.status());
  if (options.cells < 1 || options.cells > max_shatter_cells)
    return Error{ErrorCode::invalid_argument, "options.cells must be from 1 to 1024"};
  const detail::State& state = detail::TerrainAccess::state(terrain);
  KARST_TRY(detail::check_edit_size(state, *region));
  const Result<Terrain> ground = detail::ground_within(terrain, *region);
  KARST_TRY(ground);
  if (ground->twice_area() == 0) return Detached();

  const Box box = ground->bounds();
  Array<Point> sites(state.allocator);
  if (!detail::scatter_sites(detail::TerrainAccess::state(*ground), box, options, sites)) return detail::out_of_memory;
  Array<Shape> cells(state.allocator);
  for (const Point site : sites) {
    Result<Shape> cell = detail::voronoi_cell(sites, site, region->bounds(), state.allocator);
    KARST_TRY(cell);
    if (!cells.push_back(*std::move(cell))) return detail::out_of_memory;
  }
  return detail::break_off(terrain, *region, cells);
}

}  // namespace karst
