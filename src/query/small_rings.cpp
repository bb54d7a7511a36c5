// Both rings are scaled down to 14 bits, where one instruction gives four cross products. That only picks the pairs of
// edges that may meet, with a margin for the scaling. The exact test on the true coordinates decides each of them.
#include "query/small_rings.hpp"

#include <array>
#include <bit>

#include "core/lanes.hpp"

namespace karst::detail {
namespace {

constexpr int coarse_bits = 14;
constexpr std::size_t most_points = 32;

/// For each size of ring, every index as it is, or 0 from the size on. A test would be a branch that nothing predicts.
constexpr auto wrapped = [] {
  std::array<std::array<std::uint8_t, most_points + 1>, most_points + 1> table{};
  for (std::size_t size = 0; size <= most_points; ++size)
    for (std::size_t i = 0; i < size; ++i) table[size][i] = static_cast<std::uint8_t>(i);
  return table;
}();

/// Maps a box onto [0, 2^14)², with x in the low half of a lane and y in the high half.
struct CoarseGrid {
  Point origin;
  int shift;

  explicit CoarseGrid(const Box& box) : origin(box.min) {
    const auto extent = static_cast<std::uint32_t>((box.max.x - box.min.x) | (box.max.y - box.min.y));
    shift = std::max(static_cast<int>(std::bit_width(extent)) - coarse_bits, 0);
  }
  [[nodiscard]] Lanes spread(Point p) const {
    return splat(static_cast<std::uint32_t>((p.x - origin.x) >> shift | (p.y - origin.y) >> shift << 16));
  }
  /// Scaling moves each coordinate of a difference by under 1, so a cross product by under 4 * 2^14 + 2.
  /// One more covers negating by complement.
  [[nodiscard]] std::uint32_t margin() const { return shift == 0 ? 1 : (4U << coarse_bits) + 3; }
};

/// Each (x, y) as (y, -x).
Lanes turned(Lanes v) {
  const Lanes high = splat(0xffff0000U);
  return sub16(swap16(v) ^ high, high);
}

/// A ring's edges, four to a group. Lanes past the last edge hold its first point.
template <std::size_t groups>
struct CoarseRing {
  std::array<Lanes, groups> from;
  std::array<Lanes, groups> to;
  std::uint32_t edges;  ///< A bit for each.

  CoarseRing(std::span<const Point> ring, Point offset, const CoarseGrid& grid)
      : edges(~std::uint32_t{0} >> (32 - ring.size())) {
    const Point origin = grid.origin - offset;
    const Lanes origins = load_pairs(&origin, &origin);
    const auto point = [ring](std::size_t i) { return &ring[wrapped[ring.size()][i]]; };
    const auto two = [&](std::size_t i) {
      return shift_right32(sub32(load_pairs(point(i), point(i + 1)), origins), grid.shift);
    };
    for (std::size_t g = 0; g < groups; ++g) from[g] = narrow(two(lane_count * g), two(lane_count * g + 2));
    for (std::size_t g = 0; g < groups; ++g) to[g] = next_lanes(from[g], from[(g + 1) % groups]);
  }

  /// The edges whose boxes meet the box from `low` to `high`.
  [[nodiscard]] std::uint32_t near(Lanes low, Lanes high) const {
    std::uint32_t bits = 0;
    for (std::size_t g = 0; g < groups; ++g) {
      const Lanes beyond = greater16(min16(from[g], to[g]), high) | greater16(low, max16(from[g], to[g]));
      bits |= sign_bits(equal32(beyond, splat(0))) << (lane_count * g);
    }
    return bits & edges;
  }

  /// The edges that may meet the one from `start` along `way`. Their lines cross at u / turn and v / turn of their
  /// lengths, and both must lie from 0 to 1.
  [[nodiscard]] std::uint32_t may_meet(Lanes start, Lanes way, Lanes margin) const {
    const Lanes across = turned(way);
    std::uint32_t misses = 0;
    for (std::size_t g = 0; g < groups; ++g) {
      const Lanes gap = sub16(from[g], start);
      const Lanes my_across = turned(sub16(to[g], from[g]));
      const Lanes turn = dot16(way, my_across);
      // Where `turn` is negative, all three are complemented, which negates them to within 1. Then a pair misses if any
      // of the four differences below is negative, which is the sign bit of their bitwise or.
      const Lanes flip = greater32(splat(0), turn);
      const Lanes u = dot16(gap, my_across) ^ flip;
      const Lanes v = dot16(gap, across) ^ flip;
      const Lanes limit = add32(turn ^ flip, margin);
      misses |= sign_bits(add32(u, margin) | add32(v, margin) | sub32(limit, u) | sub32(limit, v)) << (lane_count * g);
    }
    return edges & ~misses;
  }
};

template <std::size_t groups>
std::array<std::uint32_t, groups * lane_count> unpacked(const std::array<Lanes, groups>& lanes) {
  std::array<std::uint32_t, groups * lane_count> words;
  for (std::size_t g = 0; g < groups; ++g) store(&words[lane_count * g], lanes[g]);
  return words;
}

/// Whether the edges cross, have no point in common, or may meet at an end.
Relation relate_edges(const SurfaceEdge& e, const SurfaceEdge& f) {
  const int f_ends = sign(orient(e.from, e.to, f.from)) * sign(orient(e.from, e.to, f.to));
  const int e_ends = sign(orient(f.from, f.to, e.from)) * sign(orient(f.from, f.to, e.to));
  if (std::max(e_ends, f_ends) < 0) return Relation::overlapping;
  return std::max(e_ends, f_ends) > 0 || !e.bounds().meets(f.bounds()) ? Relation::apart : Relation::touching;
}

SurfaceEdge edge_of(const ShapeSolid& solid, int index) {
  const std::span<const Point> ring = solid.points();
  const auto i = static_cast<std::size_t>(index);
  return {ring[i] + solid.offset(), ring[wrapped[ring.size()][i + 1]] + solid.offset()};
}

/// For rings that do not meet.
bool encloses(const ShapeSolid& outer, const ShapeSolid& inner) {
  const Point low = inner.bounds().min - outer.bounds().min;
  const Point high = outer.bounds().max - inner.bounds().max;
  // A bitwise or is negative if any of its parts is.
  return (low.x | low.y | high.x | high.y) >= 0 && outer.locate(edge_of(inner, 0).from).where == Where::inside;
}

template <std::size_t groups>
std::optional<Relation> relate_rings(const ShapeSolid& target, const ShapeSolid& shape) {
  Box both = target.bounds();
  both.include(shape.bounds().min);
  both.include(shape.bounds().max);
  const CoarseGrid grid(both);
  const CoarseRing<groups> mine(shape.points(), shape.offset(), grid);
  const CoarseRing<groups> theirs(target.points(), target.offset(), grid);
  const auto from = unpacked(mine.from);
  const auto to = unpacked(mine.to);

  std::uint32_t rows = mine.near(grid.spread(target.bounds().min), grid.spread(target.bounds().max));
  for (; rows != 0; rows &= rows - 1) {
    const int i = std::countr_zero(rows);
    const Lanes start = splat(from[i]);
    std::uint32_t columns = theirs.may_meet(start, sub16(splat(to[i]), start), splat(grid.margin()));
    for (; columns != 0; columns &= columns - 1) {
      const Relation relation = relate_edges(edge_of(shape, i), edge_of(target, std::countr_zero(columns)));
      if (relation == Relation::overlapping) return relation;
      if (relation == Relation::touching) return std::nullopt;
    }
  }
  return encloses(target, shape) || encloses(shape, target) ? Relation::overlapping : Relation::apart;
}

}  // namespace

std::optional<Relation> relate_small_rings(const ShapeSolid& target, const ShapeSolid& shape) {
  const std::size_t longer = std::max(target.points().size(), shape.points().size());
  if (target.ring_count() != 1 || shape.ring_count() != 1 || longer > most_points) return std::nullopt;
  return longer <= 16 ? relate_rings<4>(target, shape) : relate_rings<8>(target, shape);
}

}  // namespace karst::detail
