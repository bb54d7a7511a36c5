// The mover works in configuration space (Lozano-Pérez, 1983): the hull is shrunk to its origin, and each edge of a
// solid grows into the convex *obstacle* of all positions where it would cut the hull. A side of an obstacle is a
// *face*. Obstacles have their corners on the grid. A *way* is a straight displacement, and a *blow* is where one first
// enters an obstacle.
//
// Positions and ways stay below 2^30 and normals below 2^29, so a dot product of a normal with a difference fits int64.
#pragma once

#include <compare>
#include <cstdint>
#include <cstdlib>
#include <tuple>

#include "geometry/predicates.hpp"
#include "karst/character.hpp"
#include "karst/transform.hpp"
#include "query/fraction.hpp"

namespace karst::detail {

struct Collider;

/// How far rounding can move an outline, with a unit for the mover's own.
inline constexpr std::int32_t roughness = 3;

constexpr Point scaled(Point direction, std::int64_t factor) {
  return Point{static_cast<std::int32_t>(direction.x * factor), static_cast<std::int32_t>(direction.y * factor)};
}

/// value * numerator / denominator, with halves rounded away from zero, so that a mirrored level gives a mirrored
/// result. The denominator is positive.
constexpr std::int64_t portion(std::int64_t value, std::int64_t numerator, std::int64_t denominator) {
  const std::int64_t size = mul_div(value < 0 ? -value : value, numerator < 0 ? -numerator : numerator, denominator);
  return (value < 0) != (numerator < 0) ? -size : size;
}
constexpr Point portion(Point way, Fraction part) {
  return Point{static_cast<std::int32_t>(portion(way.x, part.numerator, part.denominator)),
               static_cast<std::int32_t>(portion(way.y, part.numerator, part.denominator))};
}

/// Whether two places are within a reach of each other, in x and in y.
inline bool are_near(Point a, Point b, std::int32_t reach) {
  return std::abs(a.x - b.x) <= reach && std::abs(a.y - b.y) <= reach;
}

/// A direction at the length `trig_one`.
inline Point unit(Point direction) { return make_normal(direction).unit; }

/// Points to the right of a direction, which is out of a solid on its left.
constexpr Point outward(Point direction) { return Point{direction.y, -direction.x}; }

/// Whether `rise / run` is at most a `limit`, for a run that is not negative.
///
/// Levels are full of slopes such as 1/3 and 1/4, and a crater's rim moves an edge's end by a unit. So a limit that
/// changes a path must be far from every simple fraction, or that unit would decide it.
constexpr bool is_within(std::int64_t rise, std::int64_t run, Fraction limit) {
  return compare({rise < 0 ? -rise : rise, run}, limit) <= 0;
}
inline constexpr Fraction tan_of_15_degrees{21, 76};
inline constexpr Fraction tan_of_20_degrees{18, 49};
inline constexpr Fraction tan_of_65_degrees{76, 35};

/// Along y where both are as near.
inline Point nearest_axis(Point direction) {
  return std::abs(direction.x) > std::abs(direction.y) ? Point{sign(direction.x), 0} : Point{0, sign(direction.y)};
}

/// A side of an obstacle, which is on its left. The hull touches the collider while its origin is on it.
struct Face {
  Point from;
  Point to;
  /// `no_material` along a whole edge that has several; see `material_touched`.
  MaterialId material = no_material;
  /// Whether a corner of the solid meets a side of the hull, and not the other way round.
  bool at_corner = false;
  /// Faces are copied often. With no padding at their end, that takes two loads which do not overlap, and so stall
  /// less.
  const Collider* collider = nullptr;

  [[nodiscard]] constexpr Point normal() const { return outward(to - from); }
  /// Whether it is so short that rounding says more about its direction than the ground does.
  [[nodiscard]] bool is_tiny() const { return std::abs(to.x - from.x) < 32 && std::abs(to.y - from.y) < 32; }
  /// How far it goes in an axis direction.
  [[nodiscard]] constexpr std::int64_t extent(Point axis) const { return std::max(dot(from, axis), dot(to, axis)); }
  /// The least move in an axis direction that takes a position to the free side of the face's line; negative if it is
  /// clear already. The axis must lead out of the face.
  [[nodiscard]] constexpr std::int64_t lift(Point position, Point axis) const {
    return ceil_div(dot(from - position, normal()), dot(axis, normal()));
  }
};

/// Where a way goes on into an obstacle.
struct Blow {
  Fraction time;
  Face face;
  /// Whether the way must end before that time. A point may not rest where two solids touch.
  bool excluded = false;
};

/// Which way is up, and what can be walked on.
struct Stance {
  Point up{0, -1};
  Point right{1, 0};
  /// Of the steepest walkable slope.
  std::int64_t sin = 0;
  std::int64_t cos = trig_one;
  std::int32_t climb = 0;
  /// -1 or 1 if, of the two sides of an even notch, the one that faces left or right comes first. Otherwise 0.
  int favoured_side = 0;

  Stance() = default;
  Stance(Point up_axis, Angle max_slope, Length climb_height)
      : up(up_axis),
        right(up_axis.x == 0 ? Point{1, 0} : Point{0, 1}),
        sin(sine(max_slope)),
        cos(cosine(max_slope)),
        climb(climb_height.units()) {}

  /// Whether a face with this normal, which is as long as the face, is within the slope limit. Its end may lie two
  /// units above that, since rounding tilts short edges.
  [[nodiscard]] bool walkable(Point normal) const {
    return dot(normal, up) > 0 && excess(normal) <= std::int64_t{2} * trig_one;
  }
  [[nodiscard]] bool walkable(const Face& face) const { return walkable(face.normal()); }
  /// How far the end of such a face lies above the limit, in units times `trig_one`.
  [[nodiscard]] std::int64_t excess(Point normal) const {
    return std::abs(dot(normal, right)) * cos - dot(normal, up) * sin;
  }

  /// How far the steepest walkable slope rises over a distance across, but at most `max_hull_reach`.
  [[nodiscard]] std::int64_t slope_rise(std::int64_t run) const {
    return std::min<std::int64_t>(run * sin / std::max<std::int64_t>(cos, 1), max_hull_reach.units());
  }

  /// Whether a height is no more than that.
  [[nodiscard]] bool can_rise(std::int64_t height, std::int64_t run) const {
    return height <= max_hull_reach.units() && height * std::max<std::int64_t>(cos, 1) <= run * sin;
  }

  /// Orders faces that a hull strikes at once, from a place: the flatter first, then the lower, and of two corners the
  /// one nearer to its middle. Nothing in it depends on the order in which colliders were added. The last resort
  /// goes by coordinates, each times that of a `bias`, whose signs a mirror image turns round.
  [[nodiscard]] bool precedes(const Face& a, const Face& b, Point place, Point bias) const {
    if (flatter(a.normal(), b.normal())) return true;
    if (flatter(b.normal(), a.normal())) return false;
    const auto rank = [&](const Face& face) {
      const std::int64_t off_middle = face.at_corner ? std::abs(dot(face.from - place + (face.to - place), right)) : 0;
      const int disfavour = -favoured_side * sign(dot(face.normal(), right));
      return std::tuple(disfavour, face.extent(up), -face.extent(-up), off_middle, face.material);
    };
    const auto last_resort = [bias](const Face& face) {
      const auto biased = [bias](Point p) { return Point{p.x * bias.x, p.y * bias.y}; };
      // A mirror also swaps the ends of a face, which their sum does not show.
      return std::pair(biased(face.normal()), biased(face.from + face.to));
    };
    const auto order = rank(a) <=> rank(b);
    return std::is_neq(order) ? std::is_lt(order) : last_resort(a) < last_resort(b);
  }

  /// Whether one normal is nearer to up than another.
  [[nodiscard]] bool flatter(Point a, Point b) const {
    const auto fold = [this](Point n) {
      return Point{static_cast<std::int32_t>(dot(n, up)), static_cast<std::int32_t>(std::abs(dot(n, right)))};
    };
    return cross(fold(a), fold(b)) > 0;
  }
};

}  // namespace karst::detail
