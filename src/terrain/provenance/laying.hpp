// Keeps a terrain's provenance in step with the edits that lay ground down.
#pragma once

#include "terrain/edit/edit_stager.hpp"
#include "terrain/provenance/provenance.hpp"

namespace karst::detail {

constexpr bool lays_ground(EditKind kind) { return kind == EditKind::fill || kind == EditKind::place; }

/// A fill or a place, and the chunks that it has staged, whose ids ascend.
struct Laying {
  CheckedEdit work;
  std::span<const Replacement> staged;
};

/// Works in two steps around the commit of the ground, so that both change or neither does.
class LayingRecorder {
 public:
  explicit LayingRecorder(ChunkPool& pool)
      : pool_(pool),
        finder_(pool.allocator()),
        splitter_(pool.allocator()),
        cutter_(pool),
        edges_(pool.allocator()),
        old_marks_(pool.allocator()),
        old_walls_(pool.allocator()),
        spare_(pool.allocator()) {}
  LayingRecorder(const LayingRecorder&) = delete;
  LayingRecorder& operator=(const LayingRecorder&) = delete;
  ~LayingRecorder();

  /// Records edits that share no chunk. `alone` says that nothing else is committed with them.
  /// Call `finish` whether or not it succeeds.
  Status prepare(State& state, std::span<const Laying> layings, bool alone);
  /// Unless the ground was committed, it undoes what `prepare` did.
  void finish(State& state, bool committed);

 private:
  template <class T>
  struct Replaced {
    ChunkId id;
    const T* old;
  };

  Status mark_chunk(const State& state, const Laying& laying, const Replacement& chunk);
  Result<bool> amend_marks(const State& state, const Laying& laying, const Replacement& chunk);
  Status rebuild_marks(const State& state, const Laying& laying, ChunkId id, bool reshaped);
  Result<bool> is_needless(const State& state, const ChunkMarks& marks, const Chunk& ground);
  Status extend_wall(const State& state, const Laying& laying);
  Status drop_implied_marks(const State& state, const Laying& laying);
  ChunkMarks* fresh_marks(ChunkId id);
  bool replace_marks(ChunkId id, const ChunkMarks* marks);
  void recycle(const ChunkMarks* marks);

  ChunkPool& pool_;
  /// The state's, between the two steps.
  Provenance* provenance_ = nullptr;
  /// Nothing has been dug or painted yet, so the wall will simply be the ground.
  bool wall_follows_ground_ = false;
  DugEdgeFinder finder_;
  BrushSplitter splitter_;
  ChunkCutter cutter_;
  Array<OpenEdge> edges_;
  Array<Replaced<ChunkMarks>> old_marks_;
  Array<Replaced<Chunk>> old_walls_;
  /// Marks without patches that nothing refers to, kept for their memory.
  Array<ChunkMarks*> spare_;
};

}  // namespace karst::detail
