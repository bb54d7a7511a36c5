// Chains and loops.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <set>

#include "karst/karst.hpp"
#include "karst/query.hpp"
#include "mirror.hpp"

namespace karst::test {
namespace {

/// Each corner as the edge before it sees it, less each corner as the edge after it does.
bool ghosts_agree(const std::vector<OwnedCollider>& chains) {
  std::multiset<std::array<Point, 3>> arriving;
  std::multiset<std::array<Point, 3>> leaving;
  for (const OwnedCollider& chain : chains) {
    for (std::ptrdiff_t i = 0; i < chain.edge_count(); ++i) {
      leaving.insert({chain.at(i - 1), chain.at(i), chain.at(i + 1)});
      arriving.insert({chain.at(i), chain.at(i + 1), chain.at(i + 2)});
    }
  }
  return arriving == leaving;
}

std::int64_t total_area(const std::vector<OwnedCollider>& colliders, MaterialId material = no_material) {
  std::int64_t sum = 0;
  for (const OwnedCollider& collider : colliders)
    if (material == no_material || collider.material == material) sum += twice_area_of(collider);
  return sum;
}

RC_GTEST_PROP(Chains, AreClosedAndTheirGhostsArePointsOfTheirNeighbours, ()) {
  RandomGround ground = any_ground();
  RC_ASSERT(ghosts_agree(Mirror(ground.options(GroundColliderKind::chains), ground.terrain).all()));
}

RC_GTEST_PROP(Outlines, KeepTheirLimits, (bool loops)) {
  RandomGround ground = any_ground();
  const GroundColliderOptions options = ground.options(loops ? GroundColliderKind::loops : GroundColliderKind::chains);
  for (const OwnedCollider& collider : Mirror(options, ground.terrain).all()) {
    RC_ASSERT(collider.closed || !loops);
    RC_ASSERT(std::ssize(collider.points) >= (collider.closed ? options.min_loop_points : 2));
    for (std::ptrdiff_t i = -1; i <= collider.edge_count(); ++i)
      RC_ASSERT(length(collider.at(i + 1) - collider.at(i)) >= std::max(options.min_edge.units(), 1));
  }
}

RC_GTEST_PROP(Outlines, EncloseTheExactAreaWithoutLimits, ()) {
  const RandomGround ground = any_ground();
  RC_ASSERT(total_area(Mirror({}, ground.terrain).all()) == ground.terrain.twice_area());
  const std::vector<OwnedCollider> loops = Mirror({.kind = GroundColliderKind::loops}, ground.terrain).all();
  for (MaterialId id = 1; id <= 3; ++id) {
    RC_ASSERT(total_area(loops, id) == ground.terrain.twice_area(id));
    RC_ASSERT(total_area(Mirror({.only = {id}}, ground.terrain).all()) == ground.terrain.twice_area(id));
  }
}

RC_GTEST_PROP(Outlines, LeaveNoGapAndStrayLessThanTheShortestEdge, (bool loops)) {
  RandomGround ground = any_ground();
  const GroundColliderOptions options{.kind = loops ? GroundColliderKind::loops : GroundColliderKind::chains,
                                      .min_edge = ground.options(GroundColliderKind::chains).min_edge};
  const std::vector<OwnedCollider> colliders = Mirror(options, ground.terrain).all();
  const Shape outline = *ground.terrain.outline();
  for (int i = 0; i < 100; ++i) {
    Point p = ground.point();
    if (i % 2 == 0) p.x = ground.terrain.chunk_bounds(ground.terrain.chunk_at(p)).min.x;
    if (distance_to_outline(outline, p) <= options.min_edge.units()) continue;
    RC_ASSERT(winding(colliders, p) == (locate(outline, p) == Where::inside ? 1 : 0));
  }
}

RC_GTEST_PROP(Chains, LieOnTheOutlineOfTheirMaterial, ()) {
  const RandomGround ground = any_ground();
  const std::array<Shape, 4> outlines{*ground.terrain.outline(), *ground.terrain.outline(1), *ground.terrain.outline(2),
                                      *ground.terrain.outline(3)};
  for (const OwnedCollider& chain : Mirror({}, ground.terrain).all()) {
    for (const Point p : chain.points) {
      RC_ASSERT(locate(outlines[0], p) == Where::boundary);
      RC_ASSERT(locate(outlines[chain.material], p) == Where::boundary);
    }
  }
}

TEST(Chains, WeldAStepOfOneUnitAtASeam) {
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(rect({10_px, 10_px}, {54_px, 20_px})));
  ASSERT_TRUE(terrain.fill(rect({64_px, 10_px}, {54_px, 20_px + units(1)})));
  const std::vector<OwnedCollider> chains = Mirror(box2d_v2_options(GroundColliderKind::chains), terrain).all();
  ASSERT_EQ(chains.size(), 2U);
  EXPECT_EQ(chains[0].edge_count() + chains[1].edge_count(), 6);
  EXPECT_TRUE(ghosts_agree(chains));
}

TEST(Chains, RunStraightOverACaveThatTouchesTheSurface) {
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(rect({10_px, 10_px}, {40_px, 40_px})));
  ASSERT_TRUE(terrain.dig(polygon(std::vector<Point>{{30_px, 50_px}, {25_px, 40_px}, {35_px, 40_px}})));
  const std::vector<OwnedCollider> chains = Mirror({}, terrain).all();
  ASSERT_EQ(chains.size(), 2U);
  EXPECT_EQ(twice_area_of(chains[0]), 2 * 1600 * 65536);
}

TEST(Chains, GiveATriangleOpenToAnEngineThatWantsFourPoints) {
  Terrain terrain;
  const std::vector<Point> corners{{10_px, 10_px}, {30_px, 10_px}, {10_px, 30_px}};
  ASSERT_TRUE(terrain.fill(polygon(corners)));
  const OwnedCollider open{{corners[0], corners[1], corners[2], corners[0]}, corners[2], corners[1], 1, false};
  EXPECT_EQ(Mirror({.min_loop_points = 4}, terrain).all(), std::vector{open});
  EXPECT_EQ(Mirror({}, terrain).all(), (std::vector{OwnedCollider{corners, corners[2], corners[0], 1, true}}));
}

TEST(Outlines, LeaveOutSpecksAndPinholesButNotThinWalls) {
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(rect({2_px, 2_px}, {20_px, 20_px})));
  ASSERT_TRUE(terrain.dig(rect({10_px, 10_px}, {1_px, 1_px})));
  ASSERT_TRUE(terrain.fill(rect({30_px, 30_px}, {1_px, 1_px})));
  ASSERT_TRUE(terrain.fill(rect({40_px, 2_px}, {units(1), 50_px})));
  for (const GroundColliderKind kind : {GroundColliderKind::chains, GroundColliderKind::loops}) {
    GroundColliderOptions options = box2d_v2_options(kind);
    EXPECT_EQ(Mirror(options, terrain).all().size(), 4U);
    options.min_area = 4 * 65536;
    const std::vector<OwnedCollider> left = Mirror(options, terrain).all();
    ASSERT_EQ(left.size(), 2U);
    EXPECT_EQ(twice_area_of(left[0]), 2 * 400 * 65536);
    EXPECT_EQ(left[1].points[0], Point(40_px, 2_px));
  }
}

TEST(Loops, OpenNoCrackWhereAnEdgeIsDividedOffTheGrid) {
  // A hair that welds to two points, and a triangle for an engine that wants four. Each has a long edge of odd width.
  for (const Point third : {Point{2563, 7681}, Point{2000, 5000}, Point{3000, 5000}}) {
    Terrain terrain;
    ASSERT_TRUE(terrain.fill(rect({1_px, 1_px}, {40_px, 40_px})));
    const MaterialId rock = *terrain.add_material({.name = "rock"});
    ASSERT_TRUE(terrain.place(polygon(std::vector{Point{2560, 2560}, Point{2561, 7680}, third}), rock));
    const bool hair = third.y > 7680;
    const std::vector<OwnedCollider> loops =
        Mirror({.kind = GroundColliderKind::loops, .min_edge = units(8), .min_loop_points = hair ? 3 : 4}, terrain)
            .all();
    for (int x = 2558; x <= 2563; ++x) {
      for (const int y : {3000, 5120, 7000}) {
        EXPECT_GE(winding(loops, Point{x, y}), 1) << x << ' ' << y;
        EXPECT_LE(winding(loops, Point{x, y}), hair ? 1 : 3) << x << ' ' << y;
      }
    }
  }
}

TEST(Chains, LeaveOutASpeckOnACornerOfFourChunks) {
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(circle({64_px, 64_px}, 1_px, 8)));
  EXPECT_EQ(Mirror({}, terrain).chunks.size(), 4U);
  EXPECT_TRUE(Mirror({.min_area = 4 * 65536}, terrain).chunks.empty());
}

}  // namespace
}  // namespace karst::test
