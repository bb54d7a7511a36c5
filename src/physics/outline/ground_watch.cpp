#include "physics/outline/ground_watch.hpp"

#include <algorithm>

namespace karst::detail {
namespace {

const Chunk* chunk_in(const Slot& slot) { return slot.chunk ? slot.chunk : &uniform_chunk(no_material); }

/// Uniform chunks are static, so all of one material have the same address.
bool is_uniform_leaf(const Slot* slots) {
  const Chunk* first = slots[0].chunk;
  return (!first || first->uniform()) && std::all_of(slots, slots + GroundWatch::block_side * GroundWatch::block_side,
                                                     [first](const Slot& slot) { return slot.chunk == first; });
}

/// The sides of a block that a chunk in it lies along, as a bit for each `Side`.
unsigned sides_along(std::int32_t x, std::int32_t y) {
  constexpr std::int32_t last = GroundWatch::block_side - 1;
  return (x == 0 ? 1U << low_x : 0) | (x == last ? 1U << high_x : 0) | (y == 0 ? 1U << low_y : 0) |
         (y == last ? 1U << high_y : 0);
}

}  // namespace

GroundWatch::GroundWatch(bool skips_blocks, Allocator* allocator)
    : skips_blocks_(skips_blocks),
      changes_(allocator),
      block_changes_(allocator),
      block_index_(allocator),
      chunks_(allocator),
      blocks_(allocator),
      wake_(allocator) {}

Status GroundWatch::compare(const State& now) {
  if (std::exchange(finished_, false)) {
    earlier_ = seen_;
    chunks_.clear();
    blocks_.clear();
    wake_.clear();
  }
  if (now.shift != state().shift && seen_.twice_area() != 0)
    return Error{ErrorCode::invalid_argument, "terrain: its chunks have another size than those last seen"};
  differs_ = false;
  changes_.clear();
  block_changes_.clear();
  const auto compare_next = [this](const ChunkTree::LeafPair& leaves) { return compare_leaves(leaves); };
  return now.tree.for_each_unshared_leaf(state().tree, compare_next) && remember_places() && add_rims() ? Status()
                                                                                                        : out_of_memory;
}

bool GroundWatch::compare_leaves(const ChunkTree::LeafPair& leaves) {
  differs_ = true;
  if (skips_blocks_ && is_uniform_leaf(leaves.mine) && is_uniform_leaf(leaves.theirs)) {
    const ChunkChange block{leaves.corner, chunk_in(*leaves.theirs), chunk_in(*leaves.mine)};
    return block.old == block.now || block_changes_.push_back(block);
  }
  return leaves.for_each_difference([this](ChunkId id, const Slot& now, const Slot& old) {
    return now.chunk == old.chunk || changes_.push_back({id, chunk_in(old), chunk_in(now)});
  });
}

bool GroundWatch::remember_places() {
  if (!chunks_.reserve(chunks_.size() + changes_.size()) || !blocks_.reserve(blocks_.size() + block_changes_.size()))
    return false;
  for (const ChunkChange& change : changes_) chunks_.push_reserved(change.id);
  for (const ChunkChange& block : block_changes_) blocks_.push_reserved(block.id);
  sort_unique(chunks_);
  sort_unique(blocks_);
  return wake_.reserve(chunks_.size() + blocks_.size());
}

/// Adds to `changes_` the *rim* of each changed block: its chunks along the sides where the outline may have changed.
/// That is every side but those it shares with a block that changed alike, since no outline runs between those two.
bool GroundWatch::add_rims() {
  if (block_changes_.empty()) return true;
  block_index_.clear();
  if (!block_index_.reserve(block_changes_.size())) return false;
  for (std::size_t i = 0; i < block_changes_.size(); ++i)
    block_index_.put_reserved(pack(block_changes_[i].id.x, block_changes_[i].id.y), i);

  for (const ChunkChange& block : block_changes_) {
    unsigned exposed = 0;
    for (const Side side : all_sides) {
      const ChunkId step = neighbour({}, side);
      const std::size_t* beyond =
          block_index_.find(pack(block.id.x + block_side * step.x, block.id.y + block_side * step.y));
      if (!beyond || block_changes_[*beyond].old != block.old || block_changes_[*beyond].now != block.now)
        exposed |= 1U << side;
    }
    for (std::int32_t y = 0; exposed != 0 && y < block_side; ++y) {
      for (std::int32_t x = 0; x < block_side; ++x) {
        if ((sides_along(x, y) & exposed) == 0) continue;
        if (!changes_.push_back({{block.id.x + x, block.id.y + y}, block.old, block.now})) return false;
      }
    }
  }
  return true;
}

void GroundWatch::finish() {
  add_wake_boxes(chunks_, 1);
  add_wake_boxes(blocks_, block_side);
  finished_ = true;
}

/// One box for each run of squares in a row.
void GroundWatch::add_wake_boxes(std::span<const ChunkId> corners, std::int32_t side) {
  for (const ChunkId corner : corners) {
    const Box square{state().origin(corner), state().origin({corner.x + side, corner.y + side})};
    const bool goes_on =
        !wake_.empty() && wake_.back().min.y == square.min.y && wake_.back().max == Point{square.min.x, square.max.y};
    if (goes_on) {
      wake_.back().max = square.max;
    } else {
      wake_.push_reserved(square);
    }
  }
}

void GroundWatch::reset() {
  seen_ = {};
  earlier_ = {};
  chunks_.clear();
  blocks_.clear();
  wake_.clear();
  finished_ = true;
}

}  // namespace karst::detail
