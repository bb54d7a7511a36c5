// A quick look, during a cut, for anything that `SliverCloser` might take. It may suspect a place for nothing.
#pragma once

#include <array>
#include <cstdlib>

#include "chunk/overlay/slivers.hpp"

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
  explicit SliverWatch(const ChunkBrush& brush)
      : brush_(brush), limits_(brush.sliver_width), close_distance_(limits_.width) {}

  /// Edges with an error can bound thicker leftovers.
  void expect_errors() { close_distance_ = 2 * limits_.width; }

  /// An edge and a piece that are farther apart than this need no look. It is never 0.
  static std::uint32_t margin_for(const ChunkBrush& brush) {
    return static_cast<std::uint32_t>(2 * brush.sliver_width + 1);
  }
  [[nodiscard]] std::uint32_t margin() const { return margin_for(brush_); }
  [[nodiscard]] const Suspects& suspects() const { return suspects_; }

  void suspect_sliver(Point p, Point q) {
    suspects_.box.include(p);
    suspects_.box.include(q);
  }
  void suspect_speck(Point p, Point q) {
    suspect_sliver(p, q);
    suspects_.specks = true;
  }

  /// Looks at an edge of the ground near a piece of the brush. The lengths may be too great, by up to half.
  void look(const ChunkEdge& edge, std::int64_t edge_length, const Arrow& piece, std::int64_t piece_length,
            const PairSides& sides) {
    const std::int64_t outside = -std::min(sides.a, sides.b);
    const std::int64_t to_nearer_corner = std::min(std::abs(sides.from), std::abs(sides.to));
    const bool stays_close = outside <= close_distance_ * piece_length;
    const bool passes_corner = (to_nearer_corner != 0) & (to_nearer_corner <= limits_.hair * edge_length);
    if (!((outside > 0) & (stays_close | passes_corner))) return;

    const std::int64_t along = dot(to_point(edge.b) - to_point(edge.a), piece.run());
    const bool is_back_edge = brush_.changes(along > 0 ? edge.tag.left : edge.tag.right);
    if (is_back_edge &&
        (outside <= limits_.hair * piece_length || SliverLimits::is_shallow(sides.b - sides.a, std::abs(along)))) {
      suspect_sliver(to_point(edge.a), to_point(edge.b));
    }
    if (stays_close && sides.a < 0) note_close_vertex(edge.a, edge);
    if (stays_close && sides.b < 0) note_close_vertex(edge.b, edge);
  }

  /// Looks at an edge of which a part runs outside the brush from its outline to its outline. That spans a notch of
  /// the brush, and may cut off a speck.
  void look_at_span(const ChunkEdge& edge) { suspect_speck(to_point(edge.a), to_point(edge.b)); }

  /// Looks at a stretch of the outline from one crossing to the next. A short one may close off the end of a speck.
  void look_between_crossings(Point from, Point to, MaterialId material) {
    const std::int32_t longest = 5 * close_distance_ / 2;
    if (std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) <= longest && brush_.changes(material))
      suspect_speck(from, to);
  }

 private:
  /// A speck has a corner where two edges meet that both stay close to the brush, or where one meets the chunk's side.
  void note_close_vertex(Local vertex, const ChunkEdge& edge) {
    bool is_corner = on_side(vertex, brush_.size) || count_ == close_.size();
    for (std::size_t i = 0; i < count_; ++i) is_corner |= close_[i].vertex == vertex && close_[i].edge != &edge;
    if (is_corner) return suspect_speck(to_point(edge.a), to_point(edge.b));
    close_[count_++] = {vertex, &edge};
  }

  struct CloseVertex {
    Local vertex;
    const ChunkEdge* edge;
  };

  const ChunkBrush& brush_;
  SliverLimits limits_;
  std::int32_t close_distance_;
  Suspects suspects_;
  std::size_t count_ = 0;
  std::array<CloseVertex, 16> close_;
};

}  // namespace karst::detail
