// Builds the chunks that edits lead to, without touching the terrain. Each thread needs a stager of its own.
#pragma once

#include <array>

#include "chunk/overlay/chunk_overlay.hpp"
#include "chunk/storage/chunk_pool.hpp"
#include "terrain/edit/brush_split.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

/// An edit whose material and shape have been checked.
struct CheckedEdit {
  EditKind kind;
  const Shape& shape;
  MaterialId material;
  const MaterialSet& only;
  /// Takes even a convex shape as it is: a hairline is not grown, and a graze is not taken for a repeat.
  bool verbatim = false;
};

/// A chunk that waits to take another's place. It owns a reference to `after`.
struct Replacement {
  ChunkId id;
  const Chunk* before;
  const Chunk* after;
};

class EditStager {
 public:
  explicit EditStager(Allocator* allocator)
      : pool(allocator),
        staged(allocator),
        beside(allocator),
        splitter_(allocator),
        overlay_(allocator),
        simplified_(allocator) {}
  ~EditStager() { discard(); }

  /// Stages what an edit changes, in chunks that have nothing staged yet. On failure it stages nothing.
  Status stage(const State& state, const CheckedEdit& work);
  /// Stages one chunk, if it differs from what is there. It fails if `after` is false.
  [[nodiscard]] bool stage(const State& state, ChunkId id, ChunkRef after);
  /// Extends `beside` for what was staged since the last call, which must be in the order of its ids.
  [[nodiscard]] bool list_beside(const State& state);
  /// Takes over what another stager has staged. Both have called `list_beside`.
  [[nodiscard]] bool absorb(EditStager& other);
  void sort_staged();
  /// Empties the lists, once the staged chunks have another owner.
  void forget();
  void discard();

  ChunkPool pool;
  Array<Replacement> staged;
  /// The solid chunks that face a side which a staged one changes.
  Array<ChunkId> beside;
  /// What the staged chunks add to twice the area of each material.
  std::array<std::int64_t, 256> areas{};

 private:
  void plan(const State& state, const CheckedEdit& work);
  Status stage_spans(const State& state, std::span<const BrushSpan> spans);
  [[nodiscard]] bool replace(const State& state, ChunkId id, const Chunk& before, ChunkRef after);
  ChunkRef edit(const State& state, const Chunk& before, Layer brush);
  ChunkRef edit_soft(const State& state, const Chunk& before, Layer brush);
  /// A layered chunk after a fill or a paint with an indestructible material, given what it is to show.
  ChunkRef harden(const State& state, const Chunk& before, Layer brush, const ChunkRef& shown);
  ChunkRef made(const Result<Layer>& layer, std::int32_t size);
  [[nodiscard]] bool beyond_rounding(const State& state, const Shape& brush, std::size_t first,
                                     std::span<const std::int64_t> areas_before) const;

  BrushSplitter splitter_;
  ChunkOverlay overlay_;
  Array<ChunkEdge> simplified_;
  std::size_t listed_ = 0;
  MaterialMap map_{};
  bool convex_ = false;
  bool overrides_ = false;
  bool removes_hard_ = false;
  bool adds_hard_ = false;
  bool did_simplify_ = false;
};

}  // namespace karst::detail
