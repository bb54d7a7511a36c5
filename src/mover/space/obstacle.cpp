#include "mover/space/obstacle.hpp"

#include "mover/space/box_strike.hpp"

namespace karst::detail {
namespace {

/// The open interval of time in which a way is inside all of some half-planes.
class Passage {
 public:
  Passage(Point from, Point way) : from_(from), way_(way) {}

  /// Keeps the times with normal · (position - anchor) < slack. Gives 1 if that made the entry later, 0 if it is
  /// entered at that very time, and otherwise -1.
  int clip(Point normal, Point anchor, std::int64_t slack = 0) {
    const std::int64_t height = dot(normal, from_ - anchor) - slack;
    const std::int64_t rate = dot(normal, way_);
    if (rate < 0) {
      const Fraction time{height, -rate};
      const int order = height < 0 ? -1 : compare(time, enter_);
      if (order > 0) enter_ = time;
      return order;
    }
    if (height >= 0) {
      missed_ = true;
    } else if (const Fraction time{-height, rate}; rate > 0 && compare(time, leave_) < 0) {
      leave_ = time;
    }
    return -1;
  }

  /// Whether the way is inside at some time from 0 to 1.
  [[nodiscard]] bool met() const {
    return !missed_ && enter_.numerator < enter_.denominator && compare(enter_, leave_) < 0;
  }
  [[nodiscard]] bool missed() const { return missed_; }
  /// Negative for a start inside.
  [[nodiscard]] Fraction enter() const { return enter_; }
  /// The denominator is 0 for never.
  [[nodiscard]] Fraction leave() const { return leave_; }

 private:
  Point from_;
  Point way_;
  Fraction enter_{-1, 1};
  Fraction leave_{1, 0};
  bool missed_ = false;
};

/// The corner of a hull that lies furthest against a normal.
Point deepest(const Hull& hull, Point normal) {
  const std::span<const Point> corners = hull.corners();
  if (hull.is_box()) return detail::deepest(hull.bounds(), normal);
  Point best = corners[0];
  for (const Point corner : corners.subspan(1))
    if (dot(corner - best, normal) < 0) best = corner;
  return best;
}

/// The face where the hull slides along the edge itself. A side of the hull that is parallel makes it longer.
Face edge_face(const NearEdge& edge, const Hull& hull) {
  const Point along = edge.to - edge.from;
  Point leading = deepest(hull, outward(along));
  Point trailing = leading;
  for (const Point corner : hull.corners()) {
    if (cross(along, corner - leading) != 0) continue;
    if (dot(corner - leading, along) > 0) leading = corner;
    if (dot(corner - trailing, along) < 0) trailing = corner;
  }
  return {edge.from - leading, edge.to - trailing, edge.material, false, edge.collider};
}

/// Calls visit(from, to) for each face where a side of the hull slides along an end of the edge, until it returns
/// false.
template <class Visit>
void for_each_corner_face(const NearEdge& edge, const Hull& hull, Visit&& visit) {
  if (hull.is_point()) return;
  const Point along = edge.to - edge.from;
  Point previous = hull.corners().back();
  for (const Point corner : hull.corners()) {
    const Point end = cross(corner - previous, along) > 0 ? edge.to : edge.from;
    if (!visit(end - previous, end - corner)) return;
    previous = corner;
  }
}

/// Decides between two sides of a hull that strike the end of an edge at once, in the same way for a mirror image.
/// The one that runs more along y goes first, and of two that slant alike, the one that runs more along the edge.
bool side_goes_first(Point a, Point b, const NearEdge& edge) {
  const std::int64_t order = cross(Point{std::abs(a.x), std::abs(a.y)}, Point{std::abs(b.x), std::abs(b.y)});
  if (order != 0) return order < 0;
  return dot(Point{sign(a.x) - sign(b.x), sign(a.y) - sign(b.y)}, edge.to - edge.from) > 0;
}

/// The passage through the obstacle, grown by just under `growth` units in x and in y.
Passage pass(const NearEdge& edge, const Hull& hull, Point from, Point way, std::int64_t growth) {
  Passage passage(from, way);
  const auto clip = [&](Point normal, Point anchor) {
    passage.clip(normal, anchor, growth * (std::int64_t{std::abs(normal.x)} + std::abs(normal.y)));
    return !passage.missed();
  };
  const Point normal = outward(edge.to - edge.from);
  if (!clip(normal, edge.from - deepest(hull, normal)) || !clip(-normal, edge.from - deepest(hull, -normal)))
    return passage;
  for_each_corner_face(edge, hull, [&](Point a, Point b) { return clip(outward(b - a), a); });
  if (growth > 0) {
    for (const Point axis : {Point{1, 0}, Point{0, 1}}) {
      clip(axis, edge.bounds.max - hull.bounds().min);
      clip(-axis, edge.bounds.min - hull.bounds().max);
    }
  }
  return passage;
}

}  // namespace

std::optional<Blow> strike(const NearEdge& edge, const Hull& hull, Point from, Point way) {
  const Point normal = outward(edge.to - edge.from);
  const std::int64_t rate = dot(normal, way);
  if (rate >= 0) return {};
  const Point anchor = edge.from - deepest(hull, normal);
  if (dot(normal, from - anchor) + rate >= 0) return {};

  // The edge's own face comes first and so wins ties, which keeps the joints between edges from being felt.
  Passage passage(from, way);
  passage.clip(normal, anchor);
  Face face{{}, {}, edge.material, false, edge.collider};
  for_each_corner_face(edge, hull, [&](Point a, Point b) {
    const int order = passage.clip(outward(b - a), a);
    if (order > 0 || (order == 0 && face.at_corner && side_goes_first(b - a, face.to - face.from, edge)))
      face = {a, b, edge.material, true, edge.collider};
    return !passage.missed();
  });
  if (passage.missed() || passage.enter().numerator < 0) return {};
  if (face.at_corner) passage.clip(-normal, edge.from - deepest(hull, -normal));
  if (!passage.met()) return {};
  return Blow{passage.enter(), face.at_corner ? face : edge_face(edge, hull)};
}

bool cuts(const NearEdge& edge, const Hull& hull, Point position) { return pass(edge, hull, position, {}, 0).met(); }

bool grazes(const NearEdge& edge, const Hull& hull, Point from, Point way) {
  return pass(edge, hull, from, way, 1).met();
}

std::int64_t strides_past(const NearEdge& edge, const Hull& hull, Point from, Point stride) {
  const Passage passage = pass(edge, hull, from, stride, 0);
  const Fraction leave = passage.leave();
  return passage.missed() || leave.denominator == 0 ? 0 : ceil_div(leave.numerator, leave.denominator);
}

}  // namespace karst::detail
