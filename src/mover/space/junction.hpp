// A point has no inside for an edge to cut. Where it meets an outline, the edges through that place divide the
// directions into sectors, and it may go on only within the free sector that it is in.
#pragma once

#include <optional>
#include <span>

#include "mover/space/face.hpp"
#include "mover/space/surroundings.hpp"

namespace karst::detail {

/// Where a way meets an edge that is not parallel to it, the ends of both included.
std::optional<Fraction> crossing(const NearEdge& edge, Point from, Point way);

constexpr Face face_of(const NearEdge& edge) { return {edge.from, edge.to, edge.material, false, edge.collider}; }

/// The directions from `first`, turning left, to `last`, and the edges along those two.
struct Sector {
  Point first;
  Point last;
  const NearEdge* first_edge = nullptr;
  const NearEdge* last_edge = nullptr;

  [[nodiscard]] bool contains(Point direction) const;
};

/// The edges of solids, as seen from one place.
class Junction {
 public:
  Junction(std::span<const NearEdge> edges, Point place) : edges_(edges), place_(place) {}

  /// Whether a collider is solid just to the left of a direction. Nothing if none of its edges comes here.
  [[nodiscard]] std::optional<bool> solid_beside(const Collider* collider, Point direction) const;
  /// The sector around a direction that is known to be free. Nothing if no edge comes here.
  [[nodiscard]] std::optional<Sector> sector_around(Point direction) const;

  struct Openings {
    /// One where no edge comes here, none in a seam, and more where solids touch.
    int count = 1;
    /// One of them, if edges bound it.
    std::optional<Sector> sector;
  };
  /// The free sectors, going by the edges alone.
  [[nodiscard]] Openings openings() const;

 private:
  template <class Visit>
  void for_each_ray(Visit&& visit) const;
  [[nodiscard]] bool free_beside(Point direction) const;

  std::span<const NearEdge> edges_;
  Point place_;
};

}  // namespace karst::detail
