// The exact building blocks, at sizes that the brute force cannot reach.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "query/cases.hpp"
#include "query/overlap.hpp"
#include "query/small_rings.hpp"

namespace karst::test {
namespace {

/// A star around the origin with its corners on a coarse grid, or a unit off it.
Shape star(Dice& dice, std::int32_t cell) {
  std::vector<Point> corners(static_cast<std::size_t>(dice.roll(3, 34)));
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const Pose turn{Point{}, turns(static_cast<std::int64_t>(k), static_cast<std::int32_t>(corners.size()))};
    const Point coarse = to_world(turn, at(dice.roll(6, 12), 0));
    corners[k] = at(coarse.x * cell, coarse.y * cell) + dice.point(1);
  }
  return *polygon(corners);
}

RC_GTEST_PROP(SmallRings, AgreeWithTheGeneralMethodWhereCornersMissByAUnit, ()) {
  Dice dice;
  const std::int32_t cell = dice.roll(4, 4 << dice.roll(0, 22));
  const Shape target = star(dice, cell);
  const Shape shape = star(dice, cell);
  const detail::ShapeSolid still(target);
  for (int i = 0; i < 200; ++i) {
    const Point coarse = dice.point(20);
    const detail::ShapeSolid moving(shape, at(coarse.x * cell, coarse.y * cell));
    if (!still.bounds().meets(moving.bounds())) continue;
    const Relation expected = detail::find_overlap(still, moving).relation;
    RC_ASSERT(detail::relate_small_rings(still, moving).value_or(expected) == expected);
  }
}

RC_GTEST_PROP(Normals, HaveUnitLengthToWithinTwoParts, ()) {
  Dice dice;
  const Point direction = dice.point(1 << dice.roll(1, 29));
  RC_PRE(direction != Point{});
  const Normal normal = detail::make_normal(direction);
  const double scale = trig_one / std::hypot(direction.x, direction.y);
  RC_ASSERT(detail::cross(normal.exact, direction) == 0 && detail::dot(normal.exact, direction) > 0);
  RC_ASSERT(std::abs(normal.unit.x - direction.x * scale) <= 2 && std::abs(normal.unit.y - direction.y * scale) <= 2);
}

TEST(Distances, CompareExactlyBeyond128Bits) {
  constexpr std::int64_t big = farthest;
  const detail::Distance whole{big * big, big * big};
  EXPECT_EQ(detail::compare_distances(whole, {2 * big * big, 4 * big * big}), 0);
  EXPECT_EQ(detail::compare_distances(whole, {2 * big * big, 4 * big * big + 1}), 1);
  EXPECT_EQ(detail::compare_distances({2 * big * big, 4 * big * big - 2}, {2 * big * big, 4 * big * big - 1}), 1);
  EXPECT_EQ(detail::compare_distances({2 * big * big, 4 * big * big + 5}, {big * big, big * big + 1}), -1);
  EXPECT_EQ(whole.rounded_up(), units(big));
  EXPECT_EQ((detail::Distance{big * big, big * big - 1}).rounded_up(), units(big + 1));
}

TEST(Fractions, CompareByValue) {
  EXPECT_EQ((Fraction{1, 2}), (Fraction{INT64_MAX / 2, INT64_MAX - 1}));
  EXPECT_LT((Fraction{INT64_MAX - 2, INT64_MAX - 1}), (Fraction{INT64_MAX - 1, INT64_MAX}));
}

TEST(ShapeSolid, ReadsABareRingAsItDoesAShape) {
  const std::array ring{at(4, 0), at(4, 4), at(0, 4), at(0, 0)};
  const Shape wall = block(10, -9, 11, 9);
  EXPECT_EQ(detail::ShapeSolid(ring, at(5, 5)).locate(at(6, 6)).where, Where::inside);
  EXPECT_EQ(detail::overlap(detail::ShapeSolid(wall), detail::ShapeSolid(ring, at(6, 0))).relation, Relation::touching);
  const auto impact = detail::cast(detail::ShapeSolid(wall), detail::ShapeSolid(ring), at(12, 0));
  EXPECT_EQ(detail::to_hit(impact).time, (Fraction{1, 2}));
}

}  // namespace
}  // namespace karst::test
