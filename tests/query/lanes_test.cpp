// The paths in vector lanes against the plain ones, at the sizes where they begin and end.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "karst/brush.hpp"
#include "karst/transform.hpp"
#include "query/cases.hpp"
#include "query/chunk_reading.hpp"
#include "query/locate.hpp"
#include "query/overlap.hpp"
#include "query/small_rings.hpp"

namespace karst::test {
namespace {

void check_reading(const detail::Chunk& chunk, Point point, detail::ChunkReading reading) {
  const bool on_edge = std::ranges::any_of(chunk.edges(), [point](const detail::ChunkEdge& edge) {
    return detail::on_segment(detail::to_point(edge.a), detail::to_point(edge.b), point);
  });
  RC_ASSERT((on_edge ? reading.near_edge : reading.material == detail::material_at(chunk, point)));
}

RC_GTEST_PROP(Lanes, ReadTheMaterialThatAChunkHolds, ()) {
  Dice dice;
  const int shift = std::array{3, 5, 14}[dice.roll(0, 2)];
  const std::int32_t size = 1 << shift;
  const Terrain terrain = dice.terrain(shift, size);
  for (int i = 0; i < 400; ++i) {
    const detail::Chunk& chunk = detail::TerrainAccess::state(terrain).tree.find({dice.roll(-1, 0), dice.roll(-1, 0)});
    const Point point{dice.roll(1, size - 1), dice.roll(1, size - 1)};
    check_reading(chunk, point, detail::read_chunk(chunk, detail::to_local(point)));
#if defined(KARST_AVX2)
    if (detail::has_avx2()) check_reading(chunk, point, detail::wide::read_chunk(chunk, detail::to_local(point)));
#endif
  }
}

RC_GTEST_PROP(Lanes, ReadTheMaterialOfABoxThatNoEdgeIsNear, ()) {
  Dice dice;
  const int shift = std::array{3, 5, 14}[dice.roll(0, 2)];
  const std::int32_t size = 1 << shift;
  const Terrain terrain = dice.terrain(shift, size);
  const detail::State& state = detail::TerrainAccess::state(terrain);
  for (int i = 0; i < 100; ++i) {
    const detail::Chunk& chunk = state.tree.find({dice.roll(-1, 0), dice.roll(-1, 0)});
    const Point point{dice.roll(1, size - 1), dice.roll(1, size - 1)};
    const Box box = detail::box_of(point, Point{dice.roll(0, size), dice.roll(0, size)});
    const bool near = std::ranges::any_of(chunk.edges(), [&](const detail::ChunkEdge& edge) {
      return box.meets(detail::box_of(detail::to_point(edge.a), detail::to_point(edge.b)));
    });
    const auto check = [&](detail::ChunkReading reading) {
      RC_ASSERT(reading.near_edge == near);
      RC_ASSERT(near || reading.material == detail::material_at(chunk, point));
    };
    const detail::LocalBox around{detail::to_local(box.min), detail::to_local(box.max)};
    check(detail::read_chunk(chunk, detail::to_local(point), around));
#if defined(KARST_AVX2)
    if (detail::has_avx2()) check(detail::wide::read_chunk(chunk, detail::to_local(point), around));
#endif

    const Point corner = dice.point(size);
    const Point extent{dice.roll(1, size / 2), dice.roll(1, size / 2)};
    const bool is_open = detail::is_plainly_open(state, {1, 3}, {corner, corner + extent});
    if (is_open) RC_ASSERT(relate(terrain, *rect(corner, extent), {}, {1, 3}) == Relation::apart);
    const std::vector<Box> boxes(3, {corner, corner + extent});
    RC_ASSERT(detail::plainly_open(state, {1, 3}, boxes) == (is_open ? 7U : 0U));
  }
}

RC_GTEST_PROP(Lanes, MarkTheEdgesWhoseBoxesMeetABox, ()) {
  Dice dice;
  const std::int32_t size = dice.roll(0, 1) == 0 ? 8 : 1 << detail::max_chunk_shift;
  const auto corner = [&] { return Point{dice.roll(0, size), dice.roll(0, size)}; };
  std::vector<detail::ChunkEdge> edges(dice.roll(1, 70));
  for (detail::ChunkEdge& edge : edges) edge = {detail::to_local(corner()), detail::to_local(corner())};
  const Box box = detail::box_of(corner(), corner());
  std::uint64_t expected = 0;
  for (std::size_t i = 0; i < std::min(edges.size(), detail::edges_per_mask); ++i)
    if (box.meets(detail::box_of(detail::to_point(edges[i].a), detail::to_point(edges[i].b))))
      expected |= std::uint64_t{1} << i;
  RC_ASSERT(edges_meeting(edges, detail::to_local(box.min), detail::to_local(box.max)) == expected);
}

RC_GTEST_PROP(Lanes, LocateABatchAsEachPointAlone, ()) {
  Dice dice;
  const Terrain terrain = dice.terrain(3, 12);
  const MaterialSet only = dice.roll(0, 1) == 0 ? MaterialSet::all() : MaterialSet{1, 3};
  std::vector<Point> points(dice.roll(0, 400));
  for (Point& point : points) point = dice.point(20);
  std::vector<Location> out(points.size(), {Where::boundary, 9});
  RC_ASSERT(locate(terrain, points, out, only).ok());
  for (std::size_t i = 0; i < points.size(); ++i) RC_ASSERT(out[i] == locate(terrain, points[i], only));
}

/// One ring of up to 18 corners within `reach` of the origin.
Shape spiky_ring(Dice& dice, std::int32_t reach) {
  for (;;) {
    std::vector<Point> corners(dice.roll(3, 18));
    const auto count = static_cast<std::int32_t>(corners.size());
    for (std::int32_t k = 0; k < count; ++k)
      corners[k] = to_world({{}, turns(k, count)}, Point{dice.roll(1 + reach / 3, reach), 0});
    if (Shape shape = *polygon(corners); shape.rings().size() == 1) return shape;
  }
}

RC_GTEST_PROP(Lanes, RelateShortRingsAsTheGeneralSearchDoes, ()) {
  Dice dice;
  const std::int32_t reach = std::array{4, 40, 9'000, 17'000, 1 << 24}[dice.roll(0, 4)];
  for (int i = 0; i < 40; ++i) {
    const Point place = dice.point(i % 2 * coordinate_limit / 2);
    const Shape target = *transform(spiky_ring(dice, reach), {place});
    const Shape shape = spiky_ring(dice, std::max(2, reach >> dice.roll(0, 3)));
    // One in four has a corner on a corner, or a unit beside it.
    const Point offset =
        i % 4 == 0 ? target.points().back() - shape.points()[1] + dice.point(1) : place + dice.point(reach);
    const detail::ShapeSolid still(target);
    const detail::ShapeSolid placed(shape, offset);
    RC_LOG() << target << " with " << shape << " at " << offset << '\n';
    const Relation expected = detail::find_overlap(still, placed).relation;
    RC_ASSERT(relate(target, shape, offset) == expected);
    RC_ASSERT(detail::overlap(placed, still).relation == expected);
    if (still.bounds().meets(placed.bounds()))
      RC_ASSERT(relate_small_rings(still, placed).value_or(expected) == expected);
  }
}

}  // namespace
}  // namespace karst::test
