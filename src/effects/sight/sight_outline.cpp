#include "effects/sight/sight_outline.hpp"

#include <algorithm>
#include <optional>

#include "core/errors.hpp"
#include "effects/roots.hpp"
#include "effects/star.hpp"
#include "karst/brush.hpp"

namespace karst::detail {
namespace {

constexpr std::int64_t whole_wall = std::int64_t{1} << FinePoint::bits;

/// A corner of the outline, relative to the eye.
struct SightCorner {
  Point point;
  bool exact;  ///< It is the eye or a corner of the ground, and so was not rounded.
};

/// One end of the part of a wall that is seen within the radius.
struct StretchEnd {
  SightCorner corner;
  Bearing bearing;
  bool on_rim;
};

struct WallStretch {
  StretchEnd from;
  StretchEnd to;
};

/// The place at a part of `whole_wall` along a wall.
FinePoint place_on(const Wall& wall, std::int64_t part) {
  return {wall.a.x * whole_wall + (wall.b.x - wall.a.x) * part, wall.a.y * whole_wall + (wall.b.y - wall.a.y) * part};
}

/// How far along a wall a ray meets it.
std::int64_t part_at(const Wall& wall, Point direction) {
  if (direction == wall.a) return 0;
  if (cross(direction, wall.b) == 0) return whole_wall;
  return mul_div(cross(wall.a, direction), whole_wall, cross(direction, wall.b - wall.a));
}

/// The corners of a ring, in the order of their angles even where rounding has swapped two.
class OrderedCorners {
 public:
  explicit OrderedCorners(Allocator* allocator) : corners_(allocator) {}

  /// Each corner may bring the eye with it.
  [[nodiscard]] bool reserve(std::size_t count) { return corners_.reserve(2 * count + 1); }

  void add(SightCorner corner) {
    if (make_way_for(corner)) corners_.push_reserved(corner);
  }

  /// Closes the ring.
  Result<Shape> shape(Point eye) {
    std::size_t first = 0;
    while (first + 2 < corners_.size() && !make_way_for(corners_[first], first + 1)) ++first;
    Array<Point> ring(corners_.allocator());
    if (!ring.reserve(corners_.size())) return out_of_memory;
    for (std::size_t i = first; i < corners_.size(); ++i) ring.push_reserved(corners_[i].point);
    return star_shape(ring, eye);
  }

 private:
  /// Makes the last corner one that `corner` can follow, or says that `corner` must go. It keeps `floor` corners.
  /// Two corners that have swapped are within a unit of one ray, so dropping one loses a sliver of that width.
  bool make_way_for(SightCorner corner, std::size_t floor = 0) {
    while (corners_.size() > floor) {
      const SightCorner last = corners_.back();
      const std::int64_t turn = cross(last.point, corner.point);
      const bool opposite = dot(last.point, corner.point) < 0;
      if (turn > 0 || (turn == 0 && !opposite)) break;
      if (opposite) {  // Rounding has carried a wall over the eye, which was less than a unit from it.
        corners_.push_reserved({Point{}, true});
        break;
      }
      const bool nearer = dot(last.point, last.point) < dot(corner.point, corner.point);
      if (last.exact || !(corner.exact || nearer)) return false;
      corners_.pop_back();
    }
    return true;
  }

  Array<SightCorner> corners_;
};

class SightOutline {
 public:
  SightOutline(const Outlook& outlook, Allocator* allocator)
      : outlook_(outlook),
        radius_squared_(std::int64_t{outlook.radius} * outlook.radius),
        order_(allocator),
        rim_(allocator),
        corners_(allocator) {}

  Result<Shape> build(std::span<const SeenWall> seen) {
    if (!sort_walls(seen) || !make_rim() ||
        !corners_.reserve(4 * seen.size() + rim_.size() + 3 * outlook_.wedges.size()))
      return out_of_memory;
    const Ranked* next = order_.begin();
    for (const BearingRange& wedge : outlook_.wedges) {
      const Ranked* end = next;
      while (end != order_.end() && end->key < wedge.to.key) ++end;
      add_wedge(wedge, {next, end});
      next = end;
    }
    return corners_.shape(outlook_.eye);
  }

 private:
  struct Ranked {
    std::int64_t key;
    const SeenWall* seen;
  };

  bool sort_walls(std::span<const SeenWall> seen) {
    if (!order_.reserve(seen.size())) return false;
    for (const SeenWall& wall : seen) order_.push_reserved({wall.range.from.key, &wall});
    std::sort(order_.begin(), order_.end(), [](const Ranked& p, const Ranked& q) { return p.key < q.key; });
    return true;
  }

  /// Arcs use the corners of `circle`, so that they stand still while shadows move.
  bool make_rim() {
    const Result<Shape> disc = circle(Point{}, units(outlook_.radius), smooth, rim_.allocator());
    if (!disc || !rim_.reserve(disc->points().size())) return false;
    for (const Point p : disc->points()) rim_.push_reserved(outlook_.compass.bearing(p));
    const auto by_key = [](const Bearing& p, const Bearing& q) { return p.key < q.key; };
    std::rotate(rim_.begin(), std::min_element(rim_.begin(), rim_.end(), by_key), rim_.end());
    return true;
  }

  void add_wedge(const BearingRange& wedge, std::span<const Ranked> walls) {
    const bool all_round = wedge.to.key - wedge.from.key == outlook_.compass.full_turn();
    if (!all_round) corners_.add({Point{}, true});
    // A wall that lies across the start of a full turn comes in two parts, which need no corner between them.
    const bool joined = all_round && walls.size() > 1 && walls.front().seen->wall == walls.back().seen->wall &&
                        walls.front().key == wedge.from.key && walls.back().seen->range.to.key == wedge.to.key;

    StretchEnd at{{}, wedge.from, false};
    for (const Ranked& wall : walls) {
      const std::optional<WallStretch> stretch = clip(*wall.seen);
      if (!stretch) continue;
      add_arc(at, stretch->from);
      const auto is_joint = [&](const StretchEnd& end, Bearing side) {
        return joined && !end.on_rim && end.bearing.key == side.key;
      };
      if (!is_joint(stretch->from, wedge.from)) corners_.add(stretch->from.corner);
      if (!is_joint(stretch->to, wedge.to)) corners_.add(stretch->to.corner);
      at = stretch->to;
    }
    add_arc(at, {{}, wedge.to, false});
  }

  /// The part that lies within the radius.
  [[nodiscard]] std::optional<WallStretch> clip(const SeenWall& seen) const {
    const Wall& wall = seen.wall;
    const std::int64_t from = part_at(wall, seen.range.from.direction);
    const std::int64_t to = part_at(wall, seen.range.to.direction);
    std::int64_t enters = 0;
    std::int64_t leaves = whole_wall;
    if (dot(wall.a, wall.a) > radius_squared_ || dot(wall.b, wall.b) > radius_squared_) {
      const Point along = wall.b - wall.a;
      const std::int64_t square = dot(along, along);
      const std::int64_t turn = cross(wall.a, wall.b);
      const Int128 discriminant = wide_product(radius_squared_, square) - wide_product(turn, turn);
      if (discriminant <= 0) return std::nullopt;
      const std::int64_t root = wide_root(discriminant);
      const auto part = [&](std::int64_t offset) {
        return std::clamp<std::int64_t>(offset - dot(wall.a, along), 0, square) * whole_wall / square;
      };
      enters = part(-root);
      leaves = part(root);
      if (enters >= std::min(to, leaves) || leaves <= from) return std::nullopt;
    }
    return WallStretch{
        enters > from ? rim_end(seen, enters, RaySide::behind)
                      : shadow_end(wall, from, seen.range.from, RaySide::ahead),
        leaves < to ? rim_end(seen, leaves, RaySide::ahead) : shadow_end(wall, to, seen.range.to, RaySide::behind)};
  }

  /// The wall's own end, or the place where a shadow or the cone meets it.
  static StretchEnd shadow_end(const Wall& wall, std::int64_t part, Bearing bearing, RaySide inwards) {
    const Point own = inwards == RaySide::ahead ? wall.a : wall.b;
    if (cross(own, bearing.direction) == 0) return {{own, true}, bearing, false};
    return {{round_beside(place_on(wall, part), bearing.direction, inwards), false}, bearing, false};
  }

  /// Where a wall crosses the rim. It is rounded so as not to pass the wall's other end.
  [[nodiscard]] StretchEnd rim_end(const SeenWall& seen, std::int64_t part, RaySide outwards) const {
    const BearingRange& range = seen.range;
    const bool leaving = outwards == RaySide::ahead;
    const Point point = round_beside(place_on(seen.wall, part), (leaving ? range.from : range.to).direction, outwards);
    const std::int64_t key = point == Point{} ? -1 : outlook_.compass.key(point);
    const bool within = key >= range.from.key && key <= range.to.key;
    return {{point, false}, within ? Bearing{key, point} : (leaving ? range.to : range.from), true};
  }

  void add_arc(const StretchEnd& from, const StretchEnd& to) {
    if (from.bearing.key >= to.bearing.key) return;
    if (!from.on_rim) add_rim_point(from.bearing.direction, RaySide::ahead);
    for (; next_rim_ < rim_.size() && rim_[next_rim_].key < to.bearing.key; ++next_rim_)
      if (rim_[next_rim_].key > from.bearing.key) corners_.add({rim_[next_rim_].direction, false});
    if (!to.on_rim) add_rim_point(to.bearing.direction, RaySide::behind);
  }

  void add_rim_point(Point direction, RaySide inwards) {
    static_assert(trig_one == whole_wall);
    const Point unit = unit_vector(direction);
    const std::int64_t radius = outlook_.radius;
    corners_.add({round_beside({unit.x * radius, unit.y * radius}, direction, inwards), false});
  }

  const Outlook& outlook_;
  std::int64_t radius_squared_;
  Array<Ranked> order_;
  Array<Bearing> rim_;  ///< By key.
  std::size_t next_rim_ = 0;
  OrderedCorners corners_;
};

}  // namespace

Result<Shape> outline_sight(const Outlook& outlook, std::span<const SeenWall> seen, Allocator* allocator) {
  return SightOutline(outlook, allocator).build(seen);
}

}  // namespace karst::detail
