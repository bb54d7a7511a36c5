// Finds where a terrain has changed since it was last looked at.
//
// Chunks are immutable, and the watch holds a snapshot that keeps the old ones alive. So the same pointer means the
// same ground, and comparing two chunk trees costs only the nodes that they do not share.
#pragma once

#include <span>

#include "core/errors.hpp"
#include "physics/outline/key_map.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

struct ChunkChange {
  ChunkId id;
  const Chunk* old = nullptr;
  const Chunk* now = nullptr;
};

/// A tracker's update is `follow`, then the tracker's own work, then `finish`. If it fails on the way, the places that
/// changed are kept, and the next update gives them with its own.
class GroundWatch {
 public:
  /// A *block* is a leaf of the chunk tree that is filled with one material, or empty, both before and after. With
  /// `skips_blocks`, the chunks of a block are reported only along a side where different ground may lie beyond.
  GroundWatch(bool skips_blocks, Allocator* allocator);

  /// Calls take(old state, new state, span of ChunkChange) if the ground changed. That returns false, and has changed
  /// nothing, if memory ran out. `Ground` is a `Terrain` or a `Snapshot`.
  template <class Ground, class Take>
  Status follow(const Ground& ground, Take&& take) {
    const State& now = TerrainAccess::state(ground);
    KARST_TRY(compare(now));
    if (!differs_) return {};
    Result<Snapshot> snapshot = snapshot_of(ground);
    KARST_TRY(snapshot);
    if (!take(state(), now, std::span<const ChunkChange>(changes_))) return out_of_memory;
    seen_ = std::move(*snapshot);
    return {};
  }
  /// Ends the update, and builds the `wake` boxes in room that `follow` has made.
  void finish();
  void reset();

  /// The ground that `follow` last saw.
  [[nodiscard]] const Snapshot& seen() const { return seen_; }
  [[nodiscard]] const State& state() const { return TerrainAccess::state(seen_); }
  /// The ground before the last update.
  [[nodiscard]] const Snapshot& earlier() const { return earlier_; }

  /// In order, the chunks that changed, but for those of skipped blocks.
  [[nodiscard]] std::span<const ChunkId> edited_chunks() const { return chunks_; }
  /// In order, the first chunk of each skipped block that changed.
  [[nodiscard]] std::span<const ChunkId> edited_blocks() const { return blocks_; }
  /// Boxes that cover those chunks and blocks, in which an engine should wake its bodies. There are none unless the
  /// last update finished.
  [[nodiscard]] std::span<const Box> wake() const { return wake_; }
  [[nodiscard]] bool finished() const { return finished_; }

  static constexpr std::int32_t block_side = ChunkTree::LeafPair::side;

 private:
  static Result<Snapshot> snapshot_of(const Terrain& terrain) { return terrain.snapshot(); }
  static Result<Snapshot> snapshot_of(const Snapshot& snapshot) { return snapshot; }

  Status compare(const State& now);
  bool compare_leaves(const ChunkTree::LeafPair& leaves);
  bool add_rims();
  bool remember_places();
  void add_wake_boxes(std::span<const ChunkId> corners, std::int32_t side);

  bool skips_blocks_;
  Snapshot seen_;
  Snapshot earlier_;
  bool finished_ = true;

  // What the last comparison found.
  bool differs_ = false;
  Array<ChunkChange> changes_;
  Array<ChunkChange> block_changes_;
  /// Each block's place in `block_changes_`.
  KeyMap<std::size_t> block_index_;

  // The places that changed since the last update that finished.
  Array<ChunkId> chunks_;
  Array<ChunkId> blocks_;
  Array<Box> wake_;
};

}  // namespace karst::detail
