// A shape moving into any solid with the members of `ShapeSolid`.
//
// Two solids that share no area begin to when, for one edge of each, the edges begin to cross, or an end of one
// slides onto the other while it points into the solid, or they lie face to face and press on. So pairs of edges
// decide it, and the edges may come in any order and in any number of pieces.
#pragma once

#include "query/exact.hpp"

namespace karst::detail {

/// The first impact of a shape on the edges that it is given. It starts clear of them.
class ShapeSweep {
 public:
  /// The shape is not empty, and outlives the sweep.
  ShapeSweep(const ShapeSolid& shape, Point way)
      : shape_(&shape), way_(way), reach_(way), region_(shape.bounds(), way) {}

  /// Where an edge can still matter. It shrinks as impacts are found.
  [[nodiscard]] const Region& region() const { return region_; }
  void add(const SurfaceEdge& theirs);
  [[nodiscard]] const std::optional<Impact>& first() const { return first_; }

 private:
  /// Where two corners meet, an edge's line need not keep the solids apart. Lower is better.
  enum class Doubt : std::uint8_t { none, side_of_shape, cuts_shape };

  void meet_face_to_face(const SurfaceEdge& theirs, const SurfaceEdge& mine);
  void meet_across(const SurfaceEdge& theirs, const SurfaceEdge& mine);
  [[nodiscard]] bool in_time(Fraction time) const;
  [[nodiscard]] Doubt doubt_at_corner(const SurfaceEdge& theirs, Point corner) const;
  void offer(const Impact& impact, Doubt doubt);

  const ShapeSolid* shape_;
  Point way_;
  Point reach_;  ///< The way as far as the first impact.
  Region region_;
  std::optional<Impact> first_;
  Doubt doubt_ = Doubt::none;
};

template <class Target>
std::optional<Impact> find_sweep_impact(const Target& target, const ShapeSolid& shape, Point way) {
  if (shape.empty() || way == Point{}) return std::nullopt;
  ShapeSweep sweep(shape, way);
  target.for_each_edge(sweep.region(), [&sweep](const SurfaceEdge& edge) {
    sweep.add(edge);
    return true;
  });
  return sweep.first();
}

/// A displacement of whole units, near `way * time` and no farther along the longer axis, for which
/// is_free(displacement) holds; (0, 0) if there is none. It backs off in steps that double.
template <class IsFree>
Point free_part(Point way, Fraction time, IsFree&& is_free) {
  const bool wide = std::abs(way.x) >= std::abs(way.y);
  const std::int64_t major = std::abs(wide ? way.x : way.y);
  const std::int64_t minor = std::abs(wide ? way.y : way.x);
  const auto part = [&](std::int64_t along, std::int64_t across) {
    return Point{sign(way.x) * static_cast<std::int32_t>(wide ? along : across),
                 sign(way.y) * static_cast<std::int32_t>(wide ? across : along)};
  };
  const auto most = static_cast<std::int64_t>(wide_product(major, time.numerator) / time.denominator);
  for (std::int64_t back = 0; back < most; back = 2 * back + 1) {
    const std::int64_t along = most - back;
    for (std::int64_t across = ceil_div(minor * along, major); across >= minor * along / major; --across)
      if (is_free(part(along, across))) return part(along, across);
  }
  return Point{};
}

}  // namespace karst::detail
