// While the end moves, the last stretch of the line turns about the last corner, the pivot, and sweeps a triangle. It
// wraps the first corner of the solid that it meets there, which becomes the pivot. Or it first comes into line with
// the stretch before, and the pivot is unwrapped.
#include "effects/rope/taut_line.hpp"

#include <optional>

#include "core/errors.hpp"
#include "karst/rope.hpp"
#include "query/shape_cast.hpp"

namespace karst::detail {
namespace {

/// The triangle that the last stretch sweeps: about `pivot` from the direction `heading` to `limit`, as far out as the
/// line of the end's way.
struct RopeSweep {
  Point pivot;
  Point heading;
  Point limit;
  Point from;
  Point to;
  int turn;  ///< 1 if it turns left, or -1.

  /// Whether the solid beside an edge reaches into the triangle at one of the edge's ends.
  [[nodiscard]] bool is_held_at(Point corner, Point other_end, const SurfaceEdge& edge) const {
    if (cross(corner - pivot, limit) * turn <= 0) return false;
    // Says whether it lies within one side of the triangle. A corner on that side must have its edge lead inwards, or
    // along the side with the solid inwards.
    const auto within = [&](Point on_side, Point along) {
      if (const std::int64_t depth = cross(along, corner - on_side); depth != 0) return depth * turn > 0;
      if (const std::int64_t lead = cross(along, other_end - corner); lead != 0) return lead * turn > 0;
      return dot(along, edge.direction()) * turn > 0;
    };
    return within(pivot, heading) && within(from, to - from);
  }

  /// The first corner that the stretch meets. Of several at once it is the farthest, since the line is straight at the
  /// others.
  [[nodiscard]] std::optional<Point> first_corner(const TerrainSolid& solid) const {
    std::optional<Point> first;
    const auto consider = [&](Point corner, Point other_end, const SurfaceEdge& edge) {
      if (!is_held_at(corner, other_end, edge)) return;
      const std::int64_t lead = first ? cross(corner - pivot, *first - pivot) * turn : 1;
      if (lead > 0 || (lead == 0 && dot(corner - *first, corner - pivot) > 0)) first = corner;
    };
    solid.for_each_edge(Region(box_of(from, to), pivot - from), [&](const SurfaceEdge& edge) {
      consider(edge.from, edge.to, edge);
      consider(edge.to, edge.from, edge);
      return true;
    });
    return first;
  }
};

}  // namespace

bool is_clear(const TerrainSolid& solid, Point from, Point to) {
  const std::optional<Impact> impact = cast(solid, from, to - from);
  return !impact || compare(impact->time, at_end) == 0;
}

Point clear_stop(const TerrainSolid& solid, Point from, Point to) {
  const std::optional<Impact> impact = cast(solid, from, to - from);
  if (!impact) return to;
  return from + free_part(to - from, impact->time, [&](Point part) { return is_clear(solid, from, from + part); });
}

Status drag_end(const TerrainSolid& solid, Array<Point>& line, Point to) {
  assert(line.size() >= 2);
  Point from = line.back();
  line.pop_back();
  Point heading = from - line.back();
  const auto unwrap = [&] {
    const Point pivot = line.back();
    line.pop_back();
    heading = pivot - line.back();
  };
  while (from != to) {
    const Point pivot = line.back();
    const int turn = sign(orient(pivot, from, to));
    if (turn == 0) {
      // The stretch only changes its length, unless the end comes back over the pivot.
      if (line.size() == 1 || pivot == from || !on_segment(from, to, pivot)) break;
      from = pivot;
      unwrap();
      continue;
    }
    const Point before = line.size() > 1 ? pivot - line[line.size() - 2] : Point{};
    const bool straightens = cross(before, heading) * turn < 0 && cross(before, to - pivot) * turn >= 0;
    const RopeSweep sweep{pivot, heading, straightens ? before : to - pivot, from, to, turn};
    if (const std::optional<Point> corner = sweep.first_corner(solid)) {
      if (line.size() + 1 >= max_rope_points)
        return Error{ErrorCode::too_large, "the rope would have more than 65,536 points"};
      if (!line.push_back(*corner)) return out_of_memory;
      heading = *corner - pivot;
      if (orient(from, to, *corner) == 0) from = *corner;
    } else if (straightens) {
      unwrap();
    } else {
      break;
    }
  }
  return line.push_back(to) ? Status() : out_of_memory;
}

}  // namespace karst::detail
