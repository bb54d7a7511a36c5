// Builds the chunks that edits lead to, without touching the terrain. Each thread needs a stager of its own.
#pragma once

#include <array>

#include "chunk/overlay/chunk_cutter.hpp"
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
  /// Takes the shape as it is: a hairline is not grown, a graze is not taken for a repeat, and no sliver is closed.
  bool verbatim = false;
};

/// A chunk that waits to take another's place. It owns a reference to `after`.
struct Replacement {
  ChunkId id;
  const Chunk* before;
  const Chunk* after;
  /// A bit for each `Side` whose runs differ between the two.
  unsigned changed_sides;
  /// Set if the edit may have moved edges by more than rounding does: it has simplified, or closed a sliver.
  bool reshaped = false;
};

/// What an edit does, as far as that is the same in all its chunks.
struct EditPlan {
  const State& state;
  const MaterialMap& map;
  Box bounds;  ///< Of the brush.
  /// Whether the edit is a place or an erase, which change indestructible ground too.
  bool overrides = false;
  MaterialId laid = no_material;
  bool removes_hard = false;
  bool adds_hard = false;
  std::int32_t sliver_width = 0;

  [[nodiscard]] ChunkBrush brush_in(ChunkId id, Layer outline) const;
  /// For soft ground.
  [[nodiscard]] Simplifying simplifying() const { return overrides ? Simplifying::if_worn : Simplifying::always; }
};

class EditStager {
 public:
  explicit EditStager(Allocator* allocator)
      : pool(allocator), staged(allocator), beside(allocator), splitter_(allocator), cutter_(pool) {}
  ~EditStager() { discard(); }

  /// Stages what an edit changes, in chunks that have nothing staged yet. On failure it stages nothing.
  Status stage(const State& state, const CheckedEdit& work);
  /// Stages one chunk, if it differs from what is there. It fails if `after` is false.
  [[nodiscard]] bool stage(const State& state, ChunkId id, ChunkRef after);
  /// A chunk with another soft layer under its indestructible ground. Null when memory runs out.
  ChunkRef under_hard(const State& state, const Chunk& before, const Chunk& soft);
  /// Extends `beside` for what was staged since the last call, which must be in the order of its ids.
  [[nodiscard]] bool list_beside(const State& state);
  /// Of the chunks that are staged, and those beside them.
  [[nodiscard]] std::size_t listed_count() const { return staged.size() + beside.size(); }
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
  /// The plan's map lies in `map_`.
  EditPlan make_plan(const State& state, const CheckedEdit& work);
  Status stage_spans(const EditPlan& plan, std::span<const BrushSpan> spans, SideEffects& effects);
  [[nodiscard]] bool replace(const State& state, ChunkId id, const Chunk& before, ChunkRef after, bool reshaped);
  /// A chunk after an edit that leaves its indestructible ground as it is.
  ChunkRef edit_soft(const EditPlan& plan, const Chunk& before, const ChunkBrush& brush, SideEffects& effects);
  /// A chunk after an edit that adds or removes indestructible ground.
  ChunkRef edit_hard(const EditPlan& plan, const Chunk& before, const ChunkBrush& brush, SideEffects& effects);
  /// A layered chunk after a fill or a paint with an indestructible material, given what it is to show.
  ChunkRef harden(const State& state, const Chunk& before, const ChunkBrush& brush, Layer shown);

  BrushSplitter splitter_;
  ChunkCutter cutter_;
  std::size_t listed_ = 0;
  MaterialMap map_{};
};

}  // namespace karst::detail
