// Triangles and convex pieces that cover a shape exactly.
#pragma once

#include <cstdint>
#include <span>

#include "karst/shape.hpp"

namespace karst {

struct Triangles {
  Array<Point> vertices;
  Array<std::uint32_t> indices;  ///< Three for each triangle.

  friend void mark_failed(Triangles& triangles, const Error& cause) {
    mark_failed(triangles.vertices, cause);
    mark_failed(triangles.indices, cause);
  }
};

/// Triangles of positive area on the shape's own vertices, with no T-junctions.
/// Fails only with `out_of_memory`. Costs about n log n. Any thread may call it.
Result<Triangles> triangulate(ShapeArg shape, Allocator* allocator = nullptr);

inline constexpr int max_convex_corners = 8;

/// Convex polygons of positive area, in flat arrays.
struct ConvexPieces {
  Array<Point> points;
  Array<std::uint32_t> ends;  ///< For each piece, the index after its last point.

  [[nodiscard]] std::size_t size() const { return ends.size(); }
  std::span<const Point> operator[](std::size_t i) const& {
    return {points.data() + (i == 0 ? 0 : ends[i - 1]), points.data() + ends[i]};
  }
  void operator[](std::size_t i) const&& = delete;  // Name the pieces first: the span would outlive them.

  friend void mark_failed(ConvexPieces& pieces, const Error& cause) {
    mark_failed(pieces.points, cause);
    mark_failed(pieces.ends, cause);
  }
};

/// Convex pieces of at most `corners` corners (3 to 8), none of them straight.
/// Fails with `invalid_argument` or `out_of_memory`. Costs about n log n. Any thread may call it.
Result<ConvexPieces> convex_pieces(ShapeArg shape, int corners = max_convex_corners, Allocator* allocator = nullptr);

/// The same from triangles that `triangulate` gave, or from one part of a chunk's mesh. Also fails with
/// `invalid_argument` or `out_of_range`, and the place in `indices`, for a bad index, vertex or triangle.
Result<ConvexPieces> convex_pieces(ListView<Point> vertices, std::span<const std::uint32_t> indices,
                                   int corners = max_convex_corners, Allocator* allocator = nullptr);

}  // namespace karst
