// Every query against brute force, on grids where touching is common.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "geometry/predicates.hpp"
#include "query/brute_force.hpp"
#include "query/cases.hpp"

namespace karst::test {
namespace {

constexpr int tries = 20;

/// A shape as the target of the queries.
struct ShapeCase {
  Shape solid;
  std::int32_t reach;

  explicit ShapeCase(Dice& dice) : reach(dice.roll(2, 6)) {
    solid = dice.shape(reach);
    // Enough corners for an edge tree.
    if (dice.roll(0, 7) == 0)
      for (reach = 16; solid.points().size() < 80;) solid = *boolean(BooleanOp::exclusive_or, solid, dice.shape(reach));
  }
  template <class Query, class... Args>
  auto ask(Query query, const Args&... args) const {
    return query(solid, args...);
  }
  [[nodiscard]] bool has(MaterialId material, Point) const { return material == default_material; }
};

/// All or one of a terrain's materials as the target, with their outline for the brute force.
struct TerrainCase {
  std::int32_t reach = 12;
  Terrain terrain;
  MaterialSet only = MaterialSet::all();
  Shape solid;

  explicit TerrainCase(Dice& dice) : terrain(dice.terrain(dice.roll(0, 2) == 0 ? 14 : 3, reach)) {
    const auto material = static_cast<MaterialId>(dice.roll(-2, 3) & 3);
    if (material != no_material) only = {material};
    solid = material != no_material ? *terrain.outline(material) : *terrain.outline();
  }
  template <class Query, class... Args>
  auto ask(Query query, const Args&... args) const {
    return query(terrain, args..., only);
  }
  /// Whether the material lies within rounding of a point.
  [[nodiscard]] bool has(MaterialId material, Point point) const {
    return only.contains(material) && brute::squared_distance(*terrain.outline(material), point) <= Fraction{1, 2};
  }
};

constexpr auto relate_query = [](const auto&... args) { return relate(args...); };
constexpr auto ray_query = [](const auto&... args) { return *cast_ray(args...); };
constexpr auto sight_query = [](const auto&... args) { return line_of_sight(args...); };
constexpr auto cast_query = [](const auto&... args) { return *cast_shape(args...); };
constexpr auto nearest_query = [](const auto&... args) { return *nearest(args...); };

std::optional<Fraction> time_of(const Hit& hit) { return hit.found ? std::optional(hit.time) : std::nullopt; }
double value(Fraction f) { return static_cast<double>(f.numerator) / static_cast<double>(f.denominator); }

template <class Case>
void check_relations() {
  Dice dice;
  const Case target(dice);
  for (int i = 0; i < tries; ++i) {
    const Shape shape = i == 0   ? target.solid
                        : i == 1 ? without(block(-9, -9, 9, 9), target.solid)
                                 : dice.shape(dice.roll(1, 4));
    const Point offset = i < 2 ? Point{} : dice.point(target.reach + 1);
    RC_LOG() << target.solid << " with " << shape << " at " << offset << '\n';
    RC_ASSERT(target.ask(relate_query, shape, offset) == brute::relate(target.solid, shape, offset));
  }
}

template <class Case>
void check_rays() {
  Dice dice;
  const Case target(dice);
  for (int i = 0; i < 3 * tries; ++i) {
    const Point from = dice.point(target.reach + 1);
    const Point to = from + dice.way(2 * target.reach);
    const Boundary boundary = i % 3 == 0 ? Boundary::included : Boundary::excluded;
    RC_LOG() << target.solid << " from " << from << " to " << to << '\n';
    const Hit hit = target.ask(ray_query, from, to, boundary);
    RC_ASSERT(time_of(hit) == brute::ray_time(target.solid, from, to, boundary));

    const bool clear = !hit.found || (boundary == Boundary::excluded && hit.time == Fraction{1, 1});
    RC_ASSERT(target.ask(sight_query, from, to, boundary) == clear);
    RC_ASSERT(target.ask(sight_query, to, from, boundary) == clear);
    if (!hit.found) continue;

    RC_ASSERT(std::abs(from.x + (to.x - from.x) * value(hit.time) - hit.point.x) < 0.5001);
    RC_ASSERT(std::abs(from.y + (to.y - from.y) * value(hit.time) - hit.point.y) < 0.5001);
    const Where start = brute::locate(target.solid, from.x, from.y);
    if (start == Where::inside || (start == Where::boundary && boundary == Boundary::included)) {
      RC_ASSERT(hit.normal == Normal{});
    } else {
      RC_ASSERT(detail::dot(hit.normal.exact, to - from) < 0);
      RC_ASSERT(brute::has_face(target.solid, hit.normal.exact, from, to, hit.time));
      RC_ASSERT(target.has(hit.material, hit.point));
    }
  }
}

template <class Case>
void check_casts() {
  Dice dice;
  const Case target(dice);
  const Shape shape = dice.shape(dice.roll(1, 3));
  for (int i = 0; i < tries; ++i) {
    const Point from = dice.point(target.reach + 3);
    const Point to = i % 2 == 0 ? from + dice.way(2 * target.reach) : dice.point(target.reach);
    RC_LOG() << target.solid << " with " << shape << " from " << from << " to " << to << '\n';
    const ShapeHit hit = target.ask(cast_query, shape, from, to);
    RC_ASSERT(time_of(hit) == brute::shape_time(target.solid, shape, from, to));
    if (!hit.found) {
      RC_ASSERT(hit.stop == to);
    } else if (brute::relate(target.solid, shape, from) == Relation::overlapping) {
      RC_ASSERT(hit.normal == Normal{} && hit.point == from && hit.stop == from && hit.material != no_material);
    } else {
      RC_ASSERT(detail::dot(hit.normal.exact, to - from) < 0);
      RC_ASSERT(brute::squared_distance(target.solid, hit.point) <= (Fraction{1, 2}));
      RC_ASSERT(target.has(hit.material, hit.point));
      RC_ASSERT(brute::shape_time(target.solid, shape, from, hit.stop).value_or(Fraction{1, 1}) == (Fraction{1, 1}));
    }
  }
}

template <class Case>
void check_nearest() {
  Dice dice;
  const Case target(dice);
  for (int i = 0; i < tries; ++i) {
    const Point point = dice.point(2 * target.reach);
    const std::int64_t reach = i % 2 == 0 ? any_distance.units() : dice.roll(0, 5);
    RC_LOG() << target.solid << " from " << point << " within " << reach << '\n';
    const Nearest near = target.ask(nearest_query, point, units(reach));
    const Fraction squared = brute::squared_distance(target.solid, point);
    RC_ASSERT(near.inside == (brute::locate(target.solid, point.x, point.y) == Where::inside));
    RC_ASSERT(near.found == (!target.solid.empty() && squared <= Fraction{reach * reach, 1}));
    if (!near.found) continue;

    const double distance = std::sqrt(value(squared));
    const double back = (near.inside ? distance : -distance) / trig_one;
    RC_ASSERT(near.distance == units(std::lround(distance)));
    RC_ASSERT(std::abs(point.x + back * near.normal.unit.x - near.point.x) < 0.5001);
    RC_ASSERT(std::abs(point.y + back * near.normal.unit.y - near.point.y) < 0.5001);
    RC_ASSERT(target.has(near.material, near.point));
  }
}

RC_GTEST_PROP(ShapesAgreeWithBruteForce, OnPoints, ()) {
  Dice dice;
  const ShapeCase target(dice);
  RC_LOG() << target.solid;
  for (std::int32_t y = -target.reach - 1; y <= target.reach + 1; ++y)
    for (std::int32_t x = -target.reach - 1; x <= target.reach + 1; ++x)
      RC_ASSERT(locate(target.solid, at(x, y)) == brute::locate(target.solid, x, y));
}
RC_GTEST_PROP(ShapesAgreeWithBruteForce, OnRelations, ()) { check_relations<ShapeCase>(); }
RC_GTEST_PROP(ShapesAgreeWithBruteForce, OnRays, ()) { check_rays<ShapeCase>(); }
RC_GTEST_PROP(ShapesAgreeWithBruteForce, OnShapeCasts, ()) { check_casts<ShapeCase>(); }
RC_GTEST_PROP(ShapesAgreeWithBruteForce, OnNearestPoints, ()) { check_nearest<ShapeCase>(); }

RC_GTEST_PROP(TerrainsAgreeWithBruteForce, OnPoints, ()) {
  Dice dice;
  const TerrainCase target(dice);
  const std::array outlines{*target.terrain.outline(1), *target.terrain.outline(2), *target.terrain.outline(3)};
  std::vector<Point> points;
  std::vector<Location> expected;
  for (std::int32_t y = -target.reach - 1; y <= target.reach + 1; ++y) {
    for (std::int32_t x = -target.reach - 1; x <= target.reach + 1; ++x) {
      Location location{brute::locate(target.solid, x, y)};
      for (MaterialId id = 3; id > 0; --id)
        if (target.only.contains(id) && brute::locate(outlines[id - 1U], x, y) != Where::outside)
          location.material = id;
      points.emplace_back(x, y);
      expected.push_back(location);
      RC_ASSERT(locate(target.terrain, points.back(), target.only) == location);
    }
  }
  std::vector<Location> answers(points.size());
  RC_ASSERT(locate(target.terrain, points, answers, target.only).ok());
  RC_ASSERT(answers == expected);
}
RC_GTEST_PROP(TerrainsAgreeWithBruteForce, OnRelations, ()) { check_relations<TerrainCase>(); }
RC_GTEST_PROP(TerrainsAgreeWithBruteForce, OnRays, ()) { check_rays<TerrainCase>(); }
RC_GTEST_PROP(TerrainsAgreeWithBruteForce, OnShapeCasts, ()) { check_casts<TerrainCase>(); }
RC_GTEST_PROP(TerrainsAgreeWithBruteForce, OnNearestPoints, ()) { check_nearest<TerrainCase>(); }

RC_GTEST_PROP(ConvexPairs, ThePushSeparatesAndNoMoveShorterThanTheDepthDoes, ()) {
  Dice dice;
  const Shape target = dice.convex(6);
  const Shape shape = dice.convex(4);
  const Point offset = dice.point(4);
  RC_LOG() << target << " with " << shape << " at " << offset;
  const Penetration found = *penetration(target, shape, offset);
  RC_ASSERT((found.depth > Length()) == (brute::relate(target, shape, offset) == Relation::overlapping));
  RC_ASSERT(brute::relate(target, shape, offset + found.push) != Relation::overlapping);
  const std::int32_t depth = found.depth.units();
  RC_ASSERT(std::hypot(found.push.x, found.push.y) < depth + 1.42);
  for (std::int32_t y = 1 - depth; y < depth; ++y)
    for (std::int32_t x = 1 - depth; x < depth; ++x)
      if (std::hypot(x, y) <= depth - 1) RC_ASSERT(relate(target, shape, offset + at(x, y)) == Relation::overlapping);
}

RC_GTEST_PROP(ConvexPairs, TheNormalOfACastIsASeparatingAxis, ()) {
  Dice dice;
  const Shape target = dice.convex(3);
  const Shape shape = dice.convex(2);
  for (int i = 0; i < 5 * tries; ++i) {
    const Point from = dice.point(5);
    const Point way = dice.way(8);
    const ShapeHit hit = *cast_shape(target, shape, from, from + way);
    for (const Point mine : shape.points())
      for (const Point theirs : target.points())
        RC_ASSERT(detail::dot(mine + from - theirs, hit.normal.exact) * hit.time.denominator +
                      detail::dot(way, hit.normal.exact) * hit.time.numerator >=
                  0);
  }
}

RC_GTEST_PROP(HugeShapes, GiveTheAnswersOfTheirSmallCopies, ()) {
  Dice dice;
  const std::int32_t factor = dice.roll(0, 1) == 0 ? farthest / 8 : dice.roll(1, 1 << dice.roll(1, 24));
  const auto grow = [factor](Point p) { return Point{p.x * factor, p.y * factor}; };
  const Shape target = dice.shape(8);
  const Shape shape = dice.shape(3);
  const Shape big_target = *scale(target, {factor}, {factor});
  const Shape big_shape = *scale(shape, {factor}, {factor});
  const auto same = [](const Hit& a, const Hit& b) { return time_of(a) == time_of(b) && a.normal == b.normal; };
  for (int i = 0; i < tries; ++i) {
    const Point p = dice.point(8), q = dice.point(8), from = dice.point(5), to = dice.point(5), far = dice.point(12);
    RC_ASSERT(locate(big_target, grow(p)) == locate(target, p));
    RC_ASSERT(relate(big_target, big_shape, grow(far)) == relate(target, shape, far));
    RC_ASSERT(same(*cast_ray(big_target, grow(p), grow(q)), *cast_ray(target, p, q)));
    RC_ASSERT(same(*cast_shape(big_target, big_shape, grow(from), grow(to)), *cast_shape(target, shape, from, to)));
    const Nearest near = *nearest(big_target, grow(p));
    RC_ASSERT(near.normal == nearest(target, p)->normal);
    RC_ASSERT(std::abs(near.distance.units() - factor * std::sqrt(value(brute::squared_distance(target, p)))) < 0.5001);
  }
}

}  // namespace
}  // namespace karst::test
