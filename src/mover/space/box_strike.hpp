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

/// Whether the line of an edge has some of a box on each side. If their bounds overlap too, the edge cuts the box.
constexpr bool parts(const NearEdge& edge, const Box& box) {
  const Point normal = outward(edge.to - edge.from);
  return dot(normal, deepest(box, normal) - edge.from) < 0 && dot(normal, deepest(box, -normal) - edge.from) > 0;
}

/// The face where the side of a box that runs along `side` slides along an end of the edge.
constexpr Face corner_face(const NearEdge& edge, const Box& hull, Point side) {
  const Point end = cross(side, edge.to - edge.from) > 0 ? edge.to : edge.from;
  const Point out = outward(side);
  return {end - deepest(hull, side - out), end - deepest(hull, -side - out), edge.material, true, edge.collider};
}

/// The face where a box slides along the edge itself. A side of the box that is parallel makes it longer.
constexpr Face edge_face(const NearEdge& edge, const Box& hull) {
  const Point along = edge.to - edge.from;
  const Point normal = outward(along);
  if (normal.x != 0 && normal.y != 0) {
    const Point corner = deepest(hull, normal);
    return {edge.from - corner, edge.to - corner, edge.material, false, edge.collider};
  }
  const Point stretch{normal.x == 0 ? along.x : 0, normal.y == 0 ? along.y : 0};
  return {edge.from - deepest(hull, normal - stretch), edge.to - deepest(hull, normal + stretch), edge.material, false,
          edge.collider};
}

/// Where a box on its way meets an edge. That is most of a `Blow`, without the cost of making its face.
struct BoxEntry {
  Fraction time;
  /// Along the side of the box that meets an end of the edge. (0, 0) if it meets the edge itself.
  Point side;

  [[nodiscard]] constexpr Face face(const NearEdge& edge, const Box& hull) const {
    return side != Point{} ? corner_face(edge, hull, side) : edge_face(edge, hull);
  }
};

/// Whether the bounds of an edge or a way are under 2^19. If both are, all distances are under 2^22, and products of
/// three under 2^63.
constexpr bool is_short(const Box& bounds) {
  return ((bounds.max.x - bounds.min.x) | (bounds.max.y - bounds.min.y)) >> 19 == 0;
}

/// `strike` for a box that starts at `start`, with an edge and a way that are short. The edge's bounds must reach into
/// the box around the whole way. Says whether there is an entry.
inline bool find_entry(const NearEdge& edge, const Box& start, Point way, BoxEntry& entry) {
  // The box starts at a `height` above the edge's line, and closes on it at a `rate`.
  const std::int64_t run = edge.to.x - edge.from.x;
  const std::int64_t rise = edge.to.y - edge.from.y;
  const std::int64_t rate = run * way.y - rise * way.x;
  if (rate <= 0) return false;
  const std::int64_t height = rise * ((rise > 0 ? start.min.x : start.max.x) - edge.from.x) -
                              run * ((run < 0 ? start.min.y : start.max.y) - edge.from.y);
  if (height >= rate) return false;

  // It enters at the latest of three times: on reaching that line, and the edge's bounds along each axis. Ties go to
  // the edge's own face, and then to the hull's left or right side.
  Fraction time = height >= 0 ? Fraction{height, rate} : Fraction{-1, 1};
  Point side;
  const auto is_later = [&time](std::int64_t gap, std::int64_t speed) {
    return gap * time.denominator > time.numerator * std::abs(speed);
  };
  const Box& box = edge.bounds;
  const std::int32_t gap_x = std::max(box.min.x - start.max.x, start.min.x - box.max.x);
  const std::int32_t gap_y = std::max(box.min.y - start.max.y, start.min.y - box.max.y);
  if (gap_x >= 0 && is_later(gap_x, way.x)) {
    time = {gap_x, std::abs(way.x)};
    side = Point{0, sign(way.x)};
  }
  if (gap_y >= 0 && is_later(gap_y, way.y)) {
    time = {gap_y, std::abs(way.y)};
    side = Point{-sign(way.y), 0};
  }
  if (time.numerator < 0) return false;

  // On a slanted way, it may have left the edge behind by then, along an axis or across the line.
  if (way.x != 0 && way.y != 0) {
    if (!is_later(way.x > 0 ? box.max.x - start.min.x : start.max.x - box.min.x, way.x)) return false;
    if (!is_later(way.y > 0 ? box.max.y - start.min.y : start.max.y - box.min.y, way.y)) return false;
    const Point normal = outward(edge.to - edge.from);
    if (side != Point{} && !is_later(dot(normal, deepest(start, -normal) - edge.from), rate)) return false;
  }
  entry = {time, side};
  return true;
}

}  // namespace karst::detail
