// `strike` for the usual hull, a box. The obstacle is then the edge's own box, grown by the hull, with two corners cut
// off along the edge.
#pragma once

#include "mover/space/face.hpp"
#include "mover/space/surroundings.hpp"

namespace karst::detail {

/// The corner of a box that lies furthest against a normal.
constexpr Point deepest(const Box& box, Point normal) {
  return Point{normal.x > 0 ? box.min.x : box.max.x, normal.y > 0 ? box.min.y : box.max.y};
}

/// The face where the side of a box that runs along `side` slides along an end of the edge.
constexpr Face corner_face(const NearEdge& edge, const Box& hull, Point side) {
  const Point end = cross(side, edge.to - edge.from) > 0 ? edge.to : edge.from;
  const Point out = outward(side);
  return {end - deepest(hull, side - out), end - deepest(hull, -side - out), edge.collider, edge.material, true};
}

/// The face where a box slides along the edge itself. A side of the box that is parallel makes it longer.
constexpr Face edge_face(const NearEdge& edge, const Box& hull) {
  const Point along = edge.to - edge.from;
  const Point normal = outward(along);
  const Point stretch{normal.x == 0 ? along.x : 0, normal.y == 0 ? along.y : 0};
  return {edge.from - deepest(hull, normal - stretch), edge.to - deepest(hull, normal + stretch), edge.collider,
          edge.material, false};
}

/// A box on a short way, which takes edges one at a time.
class BoxStrike {
 public:
  BoxStrike(const Box& hull, Point from, Point way) : hull_(hull), start_(moved(hull, from)), way_(way) {}

  /// Whether the way and an edge are under 2^19. All distances are then under 2^22, and products of three under 2^63.
  [[nodiscard]] bool suits(const NearEdge& edge) const {
    const Point size = edge.bounds.max - edge.bounds.min;
    return (size.x | size.y | std::abs(way_.x) | std::abs(way_.y)) >> 19 == 0;
  }

  /// The blow that `strike` gives, for an edge that suits and whose bounds reach into the box around the whole way.
  /// Says whether there is one.
  bool find(const NearEdge& edge, Blow& blow) const {
    const Point normal = outward(edge.to - edge.from);
    const std::int64_t rate = -dot(normal, way_);
    if (rate <= 0) return false;
    const std::int64_t height = dot(normal, deepest(start_, normal) - edge.from);
    return height < rate && find_entry(edge, normal, height, rate, blow);
  }

 private:
  /// The rest of `find`, for the few edges whose line the way gets behind. The box starts at a `height` above that
  /// line, and closes on it at a `rate`.
  bool find_entry(const NearEdge& edge, Point normal, std::int64_t height, std::int64_t rate, Blow& blow) const {
    // Ties go to the edge's own face, and then to the hull's left or right side.
    Fraction time = height >= 0 ? Fraction{height, rate} : Fraction{-1, 1};
    Point side;
    const auto later = [&time](std::int64_t gap, std::int64_t speed) {
      return gap * time.denominator > time.numerator * speed;
    };
    const auto enter = [&](std::int32_t gap, std::int32_t speed, Point its_side) {
      if (speed <= 0 || gap < 0 || !later(gap, speed)) return;
      time = {gap, speed};
      side = its_side;
    };
    const Box& box = edge.bounds;
    enter(start_.min.x - box.max.x, -way_.x, Point{0, -1});
    enter(box.min.x - start_.max.x, way_.x, Point{0, 1});
    enter(start_.min.y - box.max.y, -way_.y, Point{1, 0});
    enter(box.min.y - start_.max.y, way_.y, Point{-1, 0});
    if (time.numerator < 0) return false;
    // On a slanted way, it may have passed the edge along one axis before it gets there along the other.
    if (way_.x != 0 && !later(way_.x > 0 ? box.max.x - start_.min.x : start_.max.x - box.min.x, std::abs(way_.x)))
      return false;
    if (way_.y != 0 && !later(way_.y > 0 ? box.max.y - start_.min.y : start_.max.y - box.min.y, std::abs(way_.y)))
      return false;
    if (side != Point{} && !later(dot(normal, deepest(start_, -normal) - edge.from), rate)) return false;
    blow = {time, side != Point{} ? corner_face(edge, hull_, side) : edge_face(edge, hull_)};
    return true;
  }

  const Box& hull_;
  Box start_;
  Point way_;
};

}  // namespace karst::detail
