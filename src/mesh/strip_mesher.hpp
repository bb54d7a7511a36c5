// Bands of quads along the outline of a chunk.
#pragma once

#include "mesh/drawn_outline.hpp"
#include "mesh/triangle_list.hpp"

namespace karst::detail {

class StripMesher {
 public:
  explicit StripMesher(Allocator* allocator) : by_start_(allocator), by_end_(allocator), list_(allocator) {}

  /// Valid until the next call. The options have been checked.
  Result<TexturedMesh> build(const State& state, ChunkId id, const DrawnOutline& outline, const StripOptions& options);

 private:
  bool list_joinable(const State& state, ChunkId id, const DrawnOutline& outline, const StripOptions& options);
  /// The way out of the ground at the end of a border, or at its start: where the strip's side lies at a reach of 1.
  [[nodiscard]] Point mitre(const BorderEdge& border, bool at_end, const StripOptions& options) const;

  /// The borders in and around the chunk that the strip may be mitred to.
  Array<BorderEdge> by_start_;
  Array<BorderEdge> by_end_;
  TriangleList list_;
};

}  // namespace karst::detail
