#include "query/shape_cast.hpp"

#include "core/errors.hpp"
#include "query/ray_cast.hpp"
#include "query/spokes.hpp"

namespace karst {
namespace detail {
namespace {

/// The times between which `start + rate * time` lies from `low` to `high`.
struct Window {
  Fraction opens;
  Fraction closes;
};

/// A rate of zero gives a window around the whole way.
Window window(std::int64_t start, std::int64_t rate, std::int64_t low, std::int64_t high) {
  if (rate == 0) return {{-1, 1}, {2, 1}};
  if (rate > 0) return {{low - start, rate}, {high - start, rate}};
  return {{start - high, -rate}, {start - low, -rate}};
}

}  // namespace

/// Only the shape's edges that this one would meet by moving backwards along the way can hit it.
void ShapeSweep::add(const SurfaceEdge& theirs) {
  Region behind(theirs.bounds(), -way_);
  behind.box = swept(theirs.bounds(), -reach_);
  const bool faces_way = cross(theirs.direction(), way_) > 0;
  shape_->for_each_edge(behind, [&](const SurfaceEdge& mine) {
    if (!faces_way && cross(mine.direction(), way_) >= 0) return true;
    if (cross(mine.direction(), theirs.direction()) != 0) {
      meet_across(theirs, mine);
    } else if (dot(mine.direction(), theirs.direction()) < 0) {
      meet_face_to_face(theirs, mine);
    }
    return true;
  });
}

/// For parallel edges that face each other. They hit if they overlap in length when their lines meet.
void ShapeSweep::meet_face_to_face(const SurfaceEdge& theirs, const SurfaceEdge& mine) {
  const Point along = theirs.direction();
  const Fraction time{cross(along, theirs.from - mine.from), cross(along, way_)};
  if (!in_time(time)) return;

  // Positive if a point of the shape is by then farther along the edge than a point of the target.
  const auto past = [&](Point moving, Point still) {
    return wide_product(dot(moving - still, along), time.denominator) + wide_product(dot(way_, along), time.numerator);
  };
  if (past(mine.from, theirs.from) <= 0 || past(mine.to, theirs.to) >= 0) return;
  const Point point = past(mine.from, theirs.to) > 0 ? theirs.to : point_at(mine.from, way_, time);
  offer({time, theirs.outward(), point, theirs}, Doubt::none);
}

/// For edges that are not parallel. They cross while the crossing of their lines lies on both. Whichever of those two
/// windows of time opens last says whose corner meets whose side.
void ShapeSweep::meet_across(const SurfaceEdge& theirs, const SurfaceEdge& mine) {
  // The lines cross at u / turn of the way along the shape's edge and v / turn along the target's.
  const Point gap = theirs.from - mine.from;
  const std::int64_t turn = cross(mine.direction(), theirs.direction());
  const std::int64_t low = std::min<std::int64_t>(turn, 0);
  const std::int64_t high = std::max<std::int64_t>(turn, 0);
  const std::int64_t u = cross(gap, theirs.direction());
  const std::int64_t v = cross(gap, mine.direction());
  const std::int64_t u_rate = cross(theirs.direction(), way_);
  const std::int64_t v_rate = cross(mine.direction(), way_);
  // An end that slides along the other's line counts only if its edge points to the solid side.
  if ((u_rate == 0 && (u <= low || u > high)) || (v_rate == 0 && (v < low || v >= high))) return;

  const Window on_mine = window(u, u_rate, low, high);
  const Window on_theirs = window(v, v_rate, low, high);
  const int order = compare(on_mine.opens, on_theirs.opens);
  const Fraction time = order > 0 ? on_mine.opens : on_theirs.opens;
  if (!in_time(time) || compare(time, on_mine.closes) >= 0 || compare(time, on_theirs.closes) >= 0) return;

  const bool corners = order == 0 || (u_rate == 0 && u == high) || (v_rate == 0 && v == low);
  if (order >= 0 && u_rate > 0) {
    const Point corner = turn > 0 ? mine.from : mine.to;
    offer({time, theirs.outward(), point_at(corner, way_, time), theirs},
          corners ? doubt_at_corner(theirs, corner) : Doubt::none);
  }
  if (order <= 0 && v_rate < 0)
    offer({time, -mine.outward(), turn < 0 ? theirs.from : theirs.to, theirs},
          corners ? Doubt::side_of_shape : Doubt::none);
}

bool ShapeSweep::in_time(Fraction time) const {
  return time.numerator >= 0 && compare(time, first_ ? first_->time : at_end) <= 0;
}

/// Whether the line of the target's edge keeps clear of both of the shape's edges at a corner.
ShapeSweep::Doubt ShapeSweep::doubt_at_corner(const SurfaceEdge& theirs, Point corner) const {
  const bool clear =
      for_each_spoke(*shape_, corner, [&](Point spoke, bool) { return cross(theirs.direction(), spoke) <= 0; });
  return clear ? Doubt::none : Doubt::cuts_shape;
}

void ShapeSweep::offer(const Impact& impact, Doubt doubt) {
  if (first_ && compare(impact.time, first_->time) == 0) {
    if (doubt != doubt_ ? doubt > doubt_ : !precedes(impact, *first_, way_)) return;
  } else {
    reach_ = point_at(Point{}, way_, impact.time);
    region_.box = swept(shape_->bounds(), reach_);
  }
  first_ = impact;
  doubt_ = doubt;
}

std::optional<Impact> sweep_clear(const ShapeSolid& target, const ShapeSolid& shape, Point way) {
  return find_sweep_impact(target, shape, way);
}

std::optional<Impact> sweep_clear(const TerrainSolid& target, const ShapeSolid& shape, Point way) {
  return find_sweep_impact(target, shape, way);
}

std::optional<Impact> sweep_clear(const SurfaceEdge& edge, const ShapeSolid& shape, Point way) {
  if (shape.empty()) return std::nullopt;
  ShapeSweep sweep(shape, way);
  sweep.add(edge);
  return sweep.first();
}

namespace {

template <class Target>
std::optional<Impact> first_impact(const Target& target, const ShapeSolid& shape, Point way) {
  const Overlap start = overlap(target, shape);
  if (start.relation == Relation::overlapping) return start_inside(shape.offset(), start.material);
  return sweep_clear(target, shape, way);
}

bool in_range_at(const Shape& shape, Point offset) {
  const Box box = shape.bounds();
  const auto fits = [](std::int64_t low, std::int64_t high, std::int64_t by) {
    return low + by > -coordinate_limit && high + by < coordinate_limit;
  };
  return fits(box.min.x, box.max.x, offset.x) && fits(box.min.y, box.max.y, offset.y);
}

template <class Target>
Result<ShapeHit> checked_cast(const Target& target, ShapeArg shape, Point from, Point to) {
  KARST_TRY(shape.status());
  if (shape->empty()) return ShapeHit{{}, to};
  if (!in_range_at(*shape, from))
    return detail::out_of_range(from, "from: the shape starts beyond the coordinate limit");
  if (!in_range_at(*shape, to)) return detail::out_of_range(to, "to: the shape ends beyond the coordinate limit");

  const ShapeSolid moving(*shape, from);
  const std::optional<Impact> impact = cast(target, moving, to - from);
  if (!impact) return ShapeHit{{}, to};
  const Point free = free_part(to - from, impact->time, [&](Point part) {
    if (cross(part, to - from) == 0) return true;
    const std::optional<Impact> blocked = sweep_clear(target, moving, part);
    return !blocked || compare(blocked->time, at_end) == 0;
  });
  assert(box_of(from, to).contains(from + free));
  return ShapeHit{to_hit(impact), from + free};
}

}  // namespace

std::optional<Impact> cast(const ShapeSolid& target, const ShapeSolid& shape, Point way) {
  return first_impact(target, shape, way);
}

std::optional<Impact> cast(const TerrainSolid& target, const ShapeSolid& shape, Point way) {
  return first_impact(target, shape, way);
}

}  // namespace detail

Result<ShapeHit> cast_shape(const Shape& target, ShapeArg shape, Point from, Point to) {
  KARST_TRY(target.status());
  return detail::checked_cast(detail::ShapeSolid(target), shape, from, to);
}

Result<ShapeHit> cast_shape(const TerrainView& target, ShapeArg shape, Point from, Point to, const MaterialSet& only) {
  KARST_TRY(detail::check_view(target, only));
  return detail::checked_cast(detail::TerrainSolid(target, only), shape, from, to);
}

}  // namespace karst
