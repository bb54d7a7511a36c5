#include "chunk/overlay/chunk_cutter.hpp"

#include "chunk/overlay/brush_cut.hpp"
#include "chunk/overlay/simplify_and_split.hpp"

namespace karst::detail {

ChunkRef ChunkCutter::made(const Result<Layer>& layer, std::int32_t size) {
  return {pool_, layer ? pool_.make(*layer, size) : nullptr};
}

ChunkRef ChunkCutter::close_slivers(ChunkRef chunk, const ChunkBrush& brush, const Suspects& suspects,
                                    SideEffects& effects) {
  if (!chunk) return chunk;
  const Result<Layer> closed = slivers_.run(*chunk, brush, suspects);
  // The closer hands back the chunk's own edges if it found nothing to close.
  if (closed && closed->edges.data() == chunk->edges().data()) return chunk;
  effects.unbounded = true;
  return made(closed, brush.size);
}

ChunkRef ChunkCutter::cut(const Chunk& ground, const ChunkBrush& brush, SideEffects& effects) {
  if (!edges_.resize_for_overwrite(cut_room(ground.edge_count))) return {pool_, nullptr};
  const CutResult result = cut_with_brush(ground, brush, edges_);
  if (result.outcome == CutResult::declined) {
    effects.include_all_of(ground, brush.size);
    ChunkRef after = made(overlay_.run(ground.layer(), brush.outline, {&brush.map}, brush.size), brush.size);
    const Suspects everywhere{{Point{}, Point{brush.size, brush.size}}, true};
    return ground.uniform() ? std::move(after) : close_slivers(std::move(after), brush, everywhere, effects);
  }
  effects.twice_area += 2 * result.crossed_length;
  effects.most_error = std::max(effects.most_error, result.most_error);

  // Even where no edge changes the base may, as when the brush covers all of a uniform chunk.
  const MaterialId base = Rule{&brush.map}(ground.base, brush.outline.base);
  const auto make = [&]() -> const Chunk* {
    if (result.outcome == CutResult::unchanged)
      return base == ground.base && !ground.soft ? retain(&ground) : pool_.make({base, ground.edges()}, brush.size);
    if (result.outcome == CutResult::needs_joining && !overlay_.join(edges_)) return nullptr;
    if (result.difference) return pool_.make_from(ground, *result.difference, {base, edges_}, brush.size);
    return pool_.make({base, edges_}, brush.size);
  };
  ChunkRef after(pool_, make());
  return result.suspects.box.empty() ? std::move(after)
                                     : close_slivers(std::move(after), brush, result.suspects, effects);
}

ChunkRef ChunkCutter::cut_and_simplify(const Chunk& ground, const ChunkBrush& brush, std::int32_t tolerance,
                                       SideEffects& effects) {
  ChunkRef after = cut(ground, brush, effects);
  if (!after || !needs_simplify_and_split(ground, *after)) return after;

  // The brush comes last, so that simplifying cannot push ground back into it. If it has cleared many edges, it comes
  // first too, since they would keep their ends from being removed.
  effects.unbounded = true;
  const Chunk& source = after->edge_count < ground.edge_count && !after->has_worn_edge ? *after : ground;
  const ChunkRef simpler =
      made(simplify_and_split(source.layer(), brush.map, tolerance, brush.size, edges_), brush.size);
  if (!simpler) return {pool_, nullptr};
  if (same_ground(*simpler, source)) return after;
  return cut(*simpler, brush, effects);
}

}  // namespace karst::detail
