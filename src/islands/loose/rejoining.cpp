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

Result<Rejoining::Answer> Rejoining::holds_other_ground(PartPlace part) {
  const auto answer = [](bool holds) { return holds ? Answer::yes : Answer::no; };
  const LoosePieces& pieces = change_.pieces;
  const Chunk& earlier = pieces.ground->tree.find(part.chunk);
  const Chunk& later = change_.record().after.tree.find(part.chunk);
  if (earlier.hash == later.hash) return answer(!std::binary_search(pieces.parts.begin(), pieces.parts.end(), part));
  // The pieces had no ground here, or this would be one of the change's chunks.
  const std::int32_t size = change_.record().after.chunk_size();
  if (chunk_ != part.chunk) {
    chunk_ = part.chunk;
    is_matched_ = false;
    if (!earlier_.start(earlier, size) || !later_.start(later, size)) return out_of_memory;
  }
  if (ChunkParts& labels = earlier_.finished() ? later_ : earlier_; !labels.finished()) {
    if (!labels.advance()) return out_of_memory;
    return Answer::ask_again;
  }
  if (!std::exchange(is_matched_, true) && !match_.start(earlier_, later_, size, Box(), true)) return out_of_memory;
  if (!match_.pair_new_part(part.number)) return out_of_memory;
  return match_.is_pairing() ? Answer::ask_again : answer(match_.after_fates[part.number].paired);
}

Result<bool> Rejoining::look_for_anchor() {
  if (reached_.empty()) {
    const PartPlace first = *change_.pieces.source;
    const Result<bool> added = source_.try_add_cell(first.chunk, change_.pieces.source_ground->tree.find(first.chunk));
    KARST_TRY(added);
    if (!*added) return true;
    const PartGraph::Cell* const cell = source_.labelled_cell(first.chunk);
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
