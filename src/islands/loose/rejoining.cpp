#include "islands/loose/rejoining.hpp"

#include <algorithm>

namespace karst::detail {

Rejoining::Rejoining(const Change& change, Allocator* allocator)
    : change_(change),
      earlier_(allocator),
      later_(allocator),
      match_(allocator),
      source_(*change.pieces.source_ground, {change.anchors, change.holding, PartDetail::links}, allocator),
      reached_(allocator),
      linked_(allocator) {}

Result<bool> Rejoining::holds_other_ground(PartPlace part) {
  const LoosePieces& pieces = change_.pieces;
  const Chunk& earlier = pieces.ground->tree.find(part.chunk);
  const Chunk& later = change_.record().after.tree.find(part.chunk);
  if (earlier.hash == later.hash) return !std::binary_search(pieces.parts.begin(), pieces.parts.end(), part);
  // The pieces had no ground here, or this would be one of the change's chunks.
  if (matched_ != part.chunk) {
    const std::int32_t size = change_.record().after.chunk_size();
    if (!earlier_.label(earlier, size) || !later_.label(later, size) ||
        !match_.start(earlier_, later_, size, Box(), true))
      return out_of_memory;
    matched_ = part.chunk;
    labelling_steps_ += earlier_.steps() + later_.steps();
  }
  if (!match_.pair_new_part(part.number)) return out_of_memory;
  return bool{match_.after_fates[part.number].paired};
}

Result<bool> Rejoining::look_for_anchor() {
  if (reached_.empty()) {
    const PartPlace first = *change_.pieces.source;
    const Result<PartGraph::Cell> cell = source_.cell(first.chunk);
    KARST_TRY(cell);
    // Bytes that were loaded can name any part.
    if (first.number >= cell->end_part - cell->first_part) return false;
    if (!reached_.push_back(cell->first_part + first.number)) return out_of_memory;
    source_[reached_[0]].owner = 0;
  }
  const std::uint32_t part = reached_[visited_];
  had_anchor_ = source_[part].anchored;
  if (had_anchor_) return false;
  const Result<bool> listed = source_.try_neighbours(part, linked_);
  KARST_TRY(listed);
  if (!*listed) return true;
  ++visited_;
  for (const std::uint32_t other : linked_) {
    if (std::exchange(source_[other].owner, 0) == no_index && !reached_.push_back(other)) return out_of_memory;
  }
  return visited_ < reached_.size();
}

}  // namespace karst::detail
