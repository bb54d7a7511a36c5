// A quick look, during a cut, for anything that would set `SliverCloser` to work. It may suspect a chunk for nothing.
#pragma once

#include <cstdlib>

#include "chunk/overlay/slivers.hpp"
#include "chunk/simplify/simplify.hpp"

namespace karst::detail {

/// How far the ends of an edge of the ground (`a`, `b`) lie on the left of a piece of the brush, which is its inside,
/// and how far the piece's ends (`from`, `to`) lie on the left of the edge. Each is as `Arrow::side` measures it: a
/// distance times a length.
struct PairSides {
  std::int64_t a;
  std::int64_t b;
  std::int64_t from;
  std::int64_t to;
};

class SliverWatch {
 public:
  explicit SliverWatch(const ChunkBrush& brush) : brush_(brush), limits_(brush.sliver_width) {}

  /// An edge whose box is farther than this from the brush's bounds needs no `note`.
  static std::int32_t window_margin(const ChunkBrush& brush) { return SliverLimits(brush.sliver_width).window; }
  /// An edge and a piece that are farther apart than this need no `look`. It is never 0.
  [[nodiscard]] std::uint32_t margin() const { return static_cast<std::uint32_t>(limits_.drift + 1); }

  /// Takes an edge within the window. One whose error is under `least_doubt` may be left out.
  void note(EdgeTag tag) { suspects_ |= doubts(tag, brush_.map); }

  /// Looks at an edge of the ground near a piece of the brush. The lengths may be too great, by up to half.
  void look(const ChunkEdge& edge, std::int64_t edge_length, const Arrow& piece, std::int64_t piece_length,
            const PairSides& sides) {
    const std::int64_t distance = edge_length >= SliverLimits::long_stretch ? limits_.drift : limits_.hair;
    if ((std::max(std::abs(sides.a), std::abs(sides.b)) > distance * piece_length) &&
        (std::max(std::abs(sides.from), std::abs(sides.to)) > distance * edge_length))
      return;
    const bool brush_on_left = dot(to_point(edge.b) - to_point(edge.a), piece.run()) > 0;
    suspects_ |= brush_.changes(brush_on_left ? edge.tag.left : edge.tag.right);
  }

  /// Takes a stretch of a piece that ends at a crossing, and the material that it runs through.
  void pass(const Arrow& piece, Local from, Local to, MaterialId material) {
    if (is_tiny(from, to)) [[unlikely]]
      suspects_ |= brush_.changes(material) && is_between_corners(piece, from, to, brush_.size);
  }

  [[nodiscard]] bool suspects() const { return suspects_; }

 private:
  const ChunkBrush& brush_;
  SliverLimits limits_;
  bool suspects_ = false;
};

}  // namespace karst::detail
