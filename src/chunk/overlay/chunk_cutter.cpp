#include "chunk/overlay/chunk_cutter.hpp"

#include <cstdlib>

#include "chunk/overlay/brush_cut.hpp"
#include "core/errors.hpp"

namespace karst::detail {

ChunkRef ChunkCutter::made(const Result<Layer>& layer, std::int32_t size) {
  return {pool_, layer ? pool_.make(*layer, size) : nullptr};
}

ChunkRef ChunkCutter::close_slivers(const Chunk& before, ChunkRef after, const ChunkBrush& brush,
                                    SideEffects& effects) {
  if (!after) return after;
  Closed closed = slivers_.run(before, std::move(after), brush);
  effects.took_back |= closed.took_back;
  effects.unbounded |= closed.pieces != 0;
  effects.sliver_pieces += closed.pieces;
  return std::move(closed.chunk);
}

ChunkRef ChunkCutter::cut(const Chunk& ground, const ChunkBrush& brush, SideEffects& effects) {
  if (!edges_.resize_for_overwrite(cut_room(ground.edge_count))) return {pool_, nullptr};
  const CutResult result = cut_with_brush(ground, brush, edges_);
  if (result.outcome == CutResult::declined) {
    effects.include_all_of(ground, brush.size);
    ChunkRef after = made(overlay_.run(ground.layer(), brush.outline, {&brush.map}, brush.size), brush.size);
    return ground.uniform() ? std::move(after) : close_slivers(ground, std::move(after), brush, effects);
  }
  effects.twice_area += 2 * result.crossed_length;
  effects.most_error = std::max(effects.most_error, result.most_error);

  // Even where no edge changes the base may, as when the brush covers all of a uniform chunk.
  const MaterialId base = Rule{&brush.map}(ground.base, brush.outline.base);
  const auto make = [&]() -> const Chunk* {
    if (result.outcome == CutResult::unchanged)
      return base == ground.base && !ground.soft ? retain(&ground) : pool_.make({base, ground.edges()}, brush.size);
    if (result.difference) return pool_.make_from(ground, *result.difference, {base, edges_}, brush.size);
    return pool_.make_like(ground, {base, edges_}, brush.size);
  };
  ChunkRef after(pool_, make());
  return result.suspects_slivers ? close_slivers(ground, std::move(after), brush, effects) : std::move(after);
}

/// Whether an edit has changed less than a quarter of the area that its brush has in the chunk.
Result<bool> ChunkCutter::is_nibble(const Chunk& before, const Chunk& after, const ChunkBrush& brush) {
  constexpr MaterialMap fill{default_material};
  const ChunkRef stencil = made(overlay_.run({}, brush.outline, {&fill}, brush.size), brush.size);
  if (!stencil) return out_of_memory;
  std::array<std::int64_t, 256> areas{};
  add_areas(*stencil, brush.size, 1, areas);
  const std::int64_t under_brush = std::exchange(areas[default_material], 0);
  add_areas(before, brush.size, -1, areas);
  add_areas(after, brush.size, 1, areas);
  std::int64_t gained = 0;
  std::int64_t lost = 0;
  for (const std::int64_t change : std::span(areas).subspan(1)) (change > 0 ? gained : lost) += std::abs(change);
  return 4 * std::max(gained, lost) < under_brush;
}

Result<Simplify> ChunkCutter::how_to_simplify(const Chunk& before, const Chunk& after, const ChunkBrush& brush,
                                              Simplifying when) {
  if (brush.tolerance == 0) return Simplify::no;
  if (when == Simplifying::always || is_mostly_tiny(after, brush.tolerance)) return Simplify::yes;
  const Result<bool> nibbles = is_nibble(before, after, brush);
  KARST_TRY(nibbles);
  return *nibbles ? Simplify::yes : Simplify::if_it_has_a_grating;
}

ChunkRef ChunkCutter::cut_and_simplify(const Chunk& ground, const ChunkBrush& brush, Simplifying when,
                                       SideEffects& effects) {
  const std::size_t earlier_pieces = effects.sliver_pieces;
  ChunkRef after = cut(ground, brush, effects);
  if (!after) return after;
  const bool crowds = is_crowded(ground, *after, effects.sliver_pieces - earlier_pieces);
  if (!crowds && !after->has_worn_edge) return after;

  // The brush comes last, so that simplifying cannot push ground back into it. If it has cleared many edges, it comes
  // first too, since they would keep their ends from being removed.
  effects.unbounded = true;
  const Chunk& source = after->edge_count < ground.edge_count && !after->has_worn_edge ? *after : ground;
  const Result<Simplify> how = crowds ? how_to_simplify(ground, *after, brush, when) : Simplify::no;
  if (!how) return {pool_, nullptr};
  const ChunkRef simpler = made(simplify_and_split(source, brush, *how, edges_), brush.size);
  if (!simpler) return {pool_, nullptr};
  if (same_ground(*simpler, source)) return after;
  effects.simplified |= simpler->edge_count < source.edge_count;
  return cut(*simpler, brush, effects);
}

}  // namespace karst::detail
