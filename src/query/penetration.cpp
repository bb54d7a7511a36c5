// The least move that parts two convex shapes, by separating axes and rotating calipers (Toussaint, 1983).
#include <optional>

#include "core/errors.hpp"
#include "query/fraction.hpp"
#include "query/spatial/region.hpp"

namespace karst {
namespace detail {
namespace {

/// The move along `normal` whose dot product with it is `depth.product`.
struct Exit {
  Distance depth;
  Point normal;
};

/// The shallowest way for `other`, at an offset, out through a side of `ring`. None if a side has it all outside.
std::optional<Exit> shallowest_exit(std::span<const Point> ring, std::span<const Point> other, Point offset) {
  std::optional<Exit> best;
  std::size_t deepest = 0;
  Point from = ring.back();
  for (const Point to : ring) {
    const SurfaceEdge side{std::exchange(from, to), to};
    const auto depth = [&](std::size_t i) { return orient(side.from, side.to, other[i] + offset); };
    const auto next = [&](std::size_t i) { return i + 1 == other.size() ? 0 : i + 1; };
    // The first side searches all corners. After that the deepest one only moves on round the ring, as the sides do.
    for (std::size_t i = 1; !best && i < other.size(); ++i)
      if (depth(i) > depth(deepest)) deepest = i;
    while (depth(next(deepest)) > depth(deepest)) deepest = next(deepest);
    if (depth(deepest) <= 0) return std::nullopt;

    const Exit exit{{depth(deepest), dot(side.direction(), side.direction())}, side.outward()};
    if (!best || compare_distances(exit.depth, best->depth) < 0) best = exit;
  }
  return best;
}

/// The shortest of the grid points around the exact move that go at least as far along the normal.
Point whole_push(const Exit& exit) {
  const auto bounds = [&exit](std::int32_t v) {
    const Int128 scaled = wide_product(v, exit.depth.product);
    const Int128 square = exit.depth.square;
    return std::array{static_cast<std::int32_t>(static_cast<std::int64_t>(floor_div(scaled, square))),
                      static_cast<std::int32_t>(static_cast<std::int64_t>(ceil_div(scaled, square)))};
  };
  const std::array<std::int32_t, 2> ys = bounds(exit.normal.y);
  Point best;
  for (const std::int32_t x : bounds(exit.normal.x)) {
    for (const std::int32_t y : ys) {
      const Point push{x, y};
      if (dot(push, exit.normal) >= exit.depth.product && (best == Point{} || dot(push, push) < dot(best, best)))
        best = push;
    }
  }
  assert(best != Point{});
  return best;
}

}  // namespace
}  // namespace detail

Result<Penetration> penetration(ShapeArg target, ShapeArg shape, Point offset) {
  KARST_TRY(target.status());
  KARST_TRY(shape.status());
  if (!target->empty() && !target->is_convex()) return Error{ErrorCode::invalid_argument, "target: it is not convex"};
  if (!shape->empty() && !shape->is_convex()) return Error{ErrorCode::invalid_argument, "shape: it is not convex"};
  if (target->empty() || shape->empty() || !detail::meets_when_moved(shape->bounds(), offset, target->bounds()))
    return Penetration{};

  std::optional<detail::Exit> exit = detail::shallowest_exit(target->points(), shape->points(), offset);
  if (!exit) return Penetration{};
  const std::optional<detail::Exit> reverse = detail::shallowest_exit(shape->points(), target->points(), -offset);
  if (!reverse) return Penetration{};
  if (detail::compare_distances(reverse->depth, exit->depth) < 0) exit = {reverse->depth, -reverse->normal};
  return Penetration{exit->depth.rounded_up(), detail::make_normal(exit->normal), detail::whole_push(*exit)};
}

}  // namespace karst
