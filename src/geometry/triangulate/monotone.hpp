// Triangulation of a subdivision in one sweep. Each face is cut into monotone pieces as the sweep meets its vertices,
// and each piece is triangulated as it grows (de Berg and others, "Computational Geometry", chapter 3).
#pragma once

#include <span>

#include "geometry/edge.hpp"
#include "geometry/sweep.hpp"

namespace karst::detail {

/// Keeps its memory from one run to the next.
class Triangulator {
 public:
  explicit Triangulator(Allocator* allocator)
      : vertices(allocator),
        indices(allocator),
        labels(allocator),
        sweep_(allocator),
        corners_(allocator),
        faces_(allocator) {}

  /// Triangulates every face whose label is not 0. The edges are in sweep order. Every vertex is used, so there are no
  /// T-junctions, and every triangle has positive area.
  [[nodiscard]] bool run(std::span<const Edge> edges);

  Array<Point> vertices;
  Array<std::uint32_t> indices;
  Array<std::uint8_t> labels;  ///< One for each triangle.

 private:
  class Pass;

  /// An entry in a stack of vertices that still lack triangles.
  struct Corner {
    Point at;
    std::uint32_t vertex;
    Corner* under;
  };
  /// A monotone piece: a stack of reflex corners along its lower or its upper boundary.
  struct Piece {
    Corner* top;
    bool upper;
  };
  /// The part of a face that the sweep line crosses. After two parts merge it has two pieces, which wait for the next
  /// vertex; otherwise `high.top` is null.
  struct Face {
    Piece low;
    Piece high;
  };

  Sweep sweep_;
  Array<Corner> corners_;
  Array<Face> faces_;  ///< For each edge, the face above it.
};

}  // namespace karst::detail
