// Turns an exact convex piece into pieces within an engine's limits, without opening a gap.
//
// Dropping a sliver would leave a crack in the ground, or lose a thin wall. So corners that are too flat or too close
// are cut off as *ears*: triangles of three corners in a row. Each ear is then covered by a parallelogram that is just
// thick enough, and so is what remains of the piece if that is too thin. A polygon that meets all the limits is
// *sound*.
#pragma once

#include <span>
#include <utility>

#include "physics/colliders/collider_list.hpp"

namespace karst::detail {

/// An edge with ground on its left and empty space on its right.
using OpenEdge = std::pair<Point, Point>;

class PieceFitter {
 public:
  /// `open_edges` are in order.
  PieceFitter(const GroundColliderOptions& options, std::span<const OpenEdge> open_edges, ColliderList& out)
      : options_(options), open_edges_(open_edges), out_(out) {}

  [[nodiscard]] bool add(std::span<const Point> piece, MaterialId material);

 private:
  [[nodiscard]] bool is_open(Point from, Point to) const;
  [[nodiscard]] bool has_sound_corners(std::span<const Point> piece) const;
  [[nodiscard]] bool is_sound(std::span<const Point> piece) const;
  [[nodiscard]] bool is_flat_bulge(Point a, Point b, Point c) const;
  bool cover(std::span<const Point> sliver, MaterialId material);

  const GroundColliderOptions& options_;
  std::span<const OpenEdge> open_edges_;
  ColliderList& out_;
};

}  // namespace karst::detail
