// All of a chunk's square, empty space too, as triangles that know their neighbours.
#pragma once

#include <array>

#include "chunk/overlay/chunk_brush.hpp"

namespace karst::detail {

/// The triangles have the chunk's own vertices, and are nearly Delaunay. So those in a thin stripe reach across it, and
/// not along it.
class ChunkTriangles {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;
  static constexpr std::size_t most_edges = std::size_t{1} << 17U;

  /// One side of a triangle, which lies on its left. Triangle `t` has the halves from `3 * t` on.
  struct Half {
    Point from;
    /// Left and right are as seen from `from`. They are equal on a *diagonal*, which is no edge of the chunk.
    EdgeTag tag;
    /// The half of the triangle across it; `none` on a side of the chunk.
    std::uint32_t twin = none;
    /// The halves by which the outline of this triangle's patch arrives at `from`, and leaves it.
    std::uint32_t arriving = none;
    std::uint32_t leaving = none;
  };

  explicit ChunkTriangles(Allocator* allocator) : halves_(allocator) {}

  /// False when memory runs out.
  [[nodiscard]] bool build(const Chunk& chunk, std::int32_t size);

  [[nodiscard]] std::uint32_t half_count() const { return static_cast<std::uint32_t>(halves_.size()); }
  [[nodiscard]] const Half& operator[](std::uint32_t half) const { return halves_[half]; }
  [[nodiscard]] Arrow arrow(std::uint32_t half) const { return {halves_[half].from, halves_[next(half)].from}; }
  [[nodiscard]] bool is_diagonal(std::uint32_t half) const {
    return halves_[half].twin != none && halves_[half].tag.left == halves_[half].tag.right;
  }

  static constexpr std::uint32_t next(std::uint32_t half) { return half % 3 == 2 ? half - 2 : half + 1; }
  static constexpr std::uint32_t previous(std::uint32_t half) { return half % 3 == 0 ? half + 2 : half - 1; }
  static constexpr std::array<std::uint32_t, 3> halves_of(std::uint32_t triangle) {
    return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
  }

 private:
  bool link(std::span<const std::uint32_t> vertices, std::span<const Edge> edges);
  bool flip(std::uint32_t half);
  void note_outlines();

  Array<Half> halves_;
};

}  // namespace karst::detail
