// The nearest surface point of any solid with the members of `ShapeSolid`.
#pragma once

#include <optional>

#include "query/fraction.hpp"
#include "query/spatial/region.hpp"

namespace karst::detail {

/// The nearest point on the edges that it is given, in any order.
class NearestSearch {
 public:
  /// The point is within the coordinate limit, and the reach is not negative.
  NearestSearch(Point point, Length reach);

  /// Where an edge can still matter. It shrinks as nearer ones are found.
  [[nodiscard]] const Region& region() const { return region_; }
  /// Says whether the edge is the nearest so far.
  bool add(const SurfaceEdge& edge);
  /// `inside` says whether the point lies inside the solid of the nearest edge.
  [[nodiscard]] Nearest result(bool inside) const;

  template <class Target>
  void add_all(const Target& target) {
    target.for_each_edge(region_, [this](const SurfaceEdge& edge) {
      add(edge);
      return true;
    });
  }

 private:
  void shrink();

  Point point_;
  Region region_;
  std::optional<SurfaceEdge> edge_;
  Distance distance_;  ///< To `edge_`, or the reach while there is none.
};

}  // namespace karst::detail
