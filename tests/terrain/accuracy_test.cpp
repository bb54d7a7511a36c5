// How true outlines stay under many cuts.
#include <gtest/gtest.h>

#include <cmath>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/transform.hpp"
#include "support/exact.hpp"
#include "support/random_edits.hpp"
#include "terrain/boundary.hpp"

namespace karst::test {
namespace {

constexpr double quarter_px = units_per_pixel / 4.0;

/// Ground below the line from the origin to `end`.
Shape ramp(Point end) { return *polygon(std::array{Point{}, end, Point{end.x, 40000}, Point{0, 40000}}); }

/// Steps of a unit or two on a shallow slope round the same way at every cut, which is the worst case for drift.
TEST(Accuracy, AnEdgeCut2000TimesStaysWithinHalfAPixel) {
  for (const std::int32_t step : {1, 2, 4, 7}) {
    for (const std::int32_t rise : {700, 1901, 3333, 7001, 15000}) {
      const Point end{16000, rise};
      Terrain terrain;
      ASSERT_TRUE(terrain.fill(ramp(end)).ok());
      double worst = 0;
      for (std::int32_t cut = 1; cut <= 2000; ++cut) {
        ASSERT_TRUE(terrain.dig(rect(Point{0, -100}, Point{cut * step, 16384})).ok());
        if (cut % 20 != 0) continue;
        const Shape outline = *terrain.outline();
        for (const Point p : outline.points()) {
          if (p.y < 16000) worst = std::max(worst, distance({{Point{}, end}}, p.x, p.y));
        }
      }
      EXPECT_LT(worst, 2 * quarter_px) << "step " << step << ", rise " << rise;
    }
  }
}

/// Replays convex digs and fills at points a quarter pixel clear of every brush, and beside the final outline.
void expect_within_a_quarter_pixel(const std::vector<Edit>& edits) {
  Terrain terrain;
  std::vector<Rings> rings;
  for (const Edit& edit : edits) {
    ASSERT_TRUE(terrain.apply(edit).ok());
    rings.push_back(rings_of(edit.shape));
  }
  ASSERT_EQ(terrain_fault(terrain), "");
  const auto exact = [&](Point p) {
    for (std::size_t i = edits.size(); i-- > 0;) {
      if (edits[i].shape.bounds().contains(p) && winding(rings[i], 2 * p.x + 1, 2 * p.y + 1, 2) != 0)
        return edits[i].kind == EditKind::fill;
    }
    return false;
  };
  const Rings outline = rings_of(*terrain.outline());
  const std::vector<Link> links = links_of(outline);
  Random random(1);
  for (int i = 0; i < 1500; ++i) {
    const Link link = links[random.between(0, static_cast<int>(links.size()) - 1)];
    const Point p = Point{(link.first.x + link.second.x) / 2, (link.first.y + link.second.y) / 2} +
                    random.point(i % 3 == 0 ? 2000 : 120);
    if (distance(outline, p.x, p.y) < quarter_px || (winding(outline, p.x, p.y) != 0) == exact(p)) continue;
    // Only a sliver may have collapsed: the other side is then within reach on one of the axes.
    const std::array<Point, 4> around{Point{64, 0}, Point{-64, 0}, Point{0, 64}, Point{0, -64}};
    ASSERT_TRUE(std::any_of(around.begin(), around.end(), [&](Point d) { return exact(p + d) != exact(p); })) << p;
  }
}

TEST(Accuracy, ChurnStaysWithinAQuarterPixel) {
  Random random(3);
  std::vector<Edit> edits(3000);
  for (std::size_t i = 0; i < edits.size(); ++i) {
    const Point centre = random.point(50000);
    edits[i] = {i % 2 == 0 ? EditKind::fill : EditKind::dig, *circle(centre, units(random.between(2048, 10240)), 16)};
  }
  expect_within_a_quarter_pixel(edits);
}

/// A small brush creeps along a slope, and leaves a scallop at each step.
std::vector<Edit> nibbles() {
  std::vector<Edit> edits{{EditKind::fill, ramp(Point{16000, 5000})}};
  for (std::int32_t i = 0; i < 1200; ++i)
    edits.push_back({EditKind::dig, *circle(Point{13 * i, 13 * i * 5 / 16}, 3_px, 12)});
  return edits;
}

TEST(Accuracy, SimplificationKeepsANibbledChunkSmallAndTrue) {
  const auto vertices = [](Length tolerance) {
    Terrain terrain = *Terrain::create({.tolerance = tolerance});
    EXPECT_TRUE(terrain.apply(nibbles()).ok());
    EXPECT_EQ(terrain_fault(terrain), "");
    return terrain.outline()->points().size();
  };
  EXPECT_GT(vertices(0_px), 600U);
  EXPECT_LT(vertices(TerrainOptions().tolerance), 250U);
  expect_within_a_quarter_pixel(nibbles());
}

TEST(Accuracy, SimplificationKeepsTheTopologyOfCrowdedGround) {
  for (const int shift : {7, 9}) {
    Random random(shift);
    Terrain terrain = three_material_terrain(shift, {.tolerance = units(12)});
    for (int i = 0; i < 1500; ++i)
      ASSERT_TRUE(terrain.apply(random_edit(random, 1 << (shift - 1), 1 << (shift - 4))).ok());
    EXPECT_EQ(terrain_fault(terrain), "");
  }
}

TEST(Accuracy, PlacedPiecesMeetExactlyInACrowdedChunk) {
  constexpr std::int32_t strips = 6;
  constexpr std::int32_t steps = 150;
  Random random(6);
  std::vector<std::vector<Point>> borders(strips + 1);
  for (std::int32_t row = 0; row <= strips; ++row) {
    for (std::int32_t k = 0; k <= steps; ++k)
      borders[row].emplace_back(100 + 100 * k, 1000 + 2000 * row + random.between(-20, 20));
  }
  Terrain terrain = three_material_terrain(14);
  std::int64_t twice_area = 0;
  for (std::int32_t row = 0; row < strips; ++row) {
    std::vector<Point> ring = borders[row];
    ring.insert(ring.end(), borders[row + 1].rbegin(), borders[row + 1].rend());
    const Shape strip = *polygon(ring);
    twice_area += strip.twice_area();
    ASSERT_TRUE(terrain.place(strip, row % 2 == 0 ? soil : sand).ok());
  }
  EXPECT_EQ(terrain.outline()->rings().size(), 1U);
  EXPECT_EQ(terrain.twice_area(), twice_area);
}

TEST(Accuracy, AWholeRoundOfDigsChangesNothingTheSecondTime) {
  Random random(4);
  std::vector<Edit> digs(400);
  for (Edit& dig : digs) {
    const Point centre = random.point(60000);
    dig.shape = *circle(centre, units(random.between(2000, 6000)), 24);
  }
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(circle({}, 250_px)).ok());
  ASSERT_TRUE(terrain.apply(digs).ok());
  EXPECT_TRUE((*terrain.apply(digs)).changed.empty());
}

Shape slanted_slab() { return *transform(rect({-90_px, -11_px}, {180_px, 22_px}), {{}, 17_deg}); }

void shell(Terrain& terrain, int craters) {
  Random random(5);
  for (int i = 0; i < craters; ++i) {
    const Point centre = random.point(25000);
    ASSERT_TRUE((i % 3 == 0 ? terrain.fill(circle(centre, 7_px, 9)) : terrain.dig(circle(centre, 9_px, 11))).ok());
  }
}

TEST(Indestructible, NeverWears) {
  Terrain terrain = three_material_terrain(14);
  ASSERT_TRUE(terrain.place(slanted_slab(), bedrock).ok());
  const Snapshot pristine = *terrain.snapshot();
  shell(terrain, 3000);
  const Rings before = rings_of(*pristine.outline(bedrock));
  const Shape now = *terrain.outline(bedrock);
  for (const Point p : now.points()) EXPECT_LT(distance(before, p.x, p.y), 0.71);
  ASSERT_TRUE(terrain.dig(circle({}, 300_px)).ok());
  EXPECT_EQ(terrain.checksum(), pristine.checksum());
}

TEST(Indestructible, DoesNotWearWhenMoreOfItIsAddedNearby) {
  const Shape slab = *polygon(std::array{Point{900, 700}, Point{15000, 4001}, Point{14000, 7000}, Point{500, 3003}});
  Terrain terrain = three_material_terrain(14);
  ASSERT_TRUE(terrain.place(slab, bedrock).ok());
  Random random(7);
  for (std::int32_t i = 0; i < 200; ++i) {
    ASSERT_TRUE(terrain.fill(circle(Point{8000, 4000} + random.point(5000), 7_px, 9)).ok());
    ASSERT_TRUE(terrain.dig(circle(Point{8000, 4000} + random.point(5000), 9_px, 11)).ok());
    const Shape pebble = *rect(Point{100 + 80 * i, 14000}, Point{40, 40});
    ASSERT_TRUE(terrain.fill(pebble, i % 2 == 0 ? bedrock : soil).ok());
    ASSERT_TRUE(terrain.paint(pebble, bedrock).ok());
  }
  EXPECT_EQ(terrain_fault(terrain), "");
  ASSERT_TRUE(terrain.dig(circle({}, 300_px)).ok());
  EXPECT_EQ(terrain.outline()->rings().size(), 201U);
  EXPECT_EQ(*boolean(BooleanOp::intersect, terrain.outline(), rect({}, Point{16000, 10000})), slab);
}

TEST(Indestructible, FillsEveryGapInCrowdedGroundAtTheFirstTry) {
  Random random(8);
  for (int round = 0; round < 300; ++round) {
    Terrain terrain = three_material_terrain(8);
    for (int i = 0; i < 20; ++i) ASSERT_TRUE(terrain.apply(random_edit(random, 100, 100)).ok());
    const Shape all = *rect(Point{-300, -300}, Point{600, 600});
    ASSERT_TRUE(terrain.fill(all, bedrock).ok());
    ASSERT_EQ(*terrain.outline(), all) << "round " << round;
  }
}

/// The gap between the bedrock and the seam is a quarter of a unit wide, so the first fill leaves it open.
TEST(Indestructible, AGapBesideItThatCannotBeFilledMakesNoRepeatCount) {
  const Shape rock = *polygon(std::array{Point{-38, -1}, Point{-25, -11}, Point{0, -11}, Point{0, 0}, Point{-21, 0}});
  const Shape brush = *polygon(std::array{Point{-25, -6}, Point{-7, 4}, Point{-25, 14}});
  for (int seed = 0; seed < 100; ++seed) {
    Terrain terrain = three_material_terrain(14);
    ASSERT_TRUE(terrain.place(rock, bedrock).ok());
    ASSERT_TRUE(terrain.fill(polygon(Random(seed).points(3, 12, Point{-20, 14}))).ok());
    ASSERT_TRUE(terrain.fill(brush, sand).ok());
    EXPECT_TRUE((*terrain.fill(brush, sand)).changed.empty()) << "seed " << seed;
  }
}

TEST(Indestructible, IgnoresADigWhollyInsideIt) {
  Terrain terrain = three_material_terrain(14);
  ASSERT_TRUE(terrain.fill(circle({}, 120_px)).ok());
  ASSERT_TRUE(terrain.place(slanted_slab(), bedrock).ok());
  EXPECT_TRUE((*terrain.dig(circle({20_px, 6_px}, 5_px))).changed.empty());
}

TEST(Indestructible, StaysInContactWithSoilThatIsCutBesideIt) {
  Terrain terrain = three_material_terrain(14);
  ASSERT_TRUE(terrain.fill(circle({}, 120_px)).ok());
  ASSERT_TRUE(terrain.place(slanted_slab(), bedrock).ok());
  std::size_t holes = 0;
  for (int along = -80; along <= 80; along += 7, ++holes) {
    ASSERT_TRUE(terrain.dig(circle(to_world({{}, 17_deg}, {px(along), 11_px}), 2_px, 7)).ok());
  }
  // A hairline gap would be a further hole, or would join two.
  EXPECT_EQ(terrain.outline()->rings().size(), 1 + holes);
  const Shape all = *terrain.outline();
  for (const Ring& ring : all.rings().subspan(1)) EXPECT_LT(ring.count, 9U);
}

}  // namespace
}  // namespace karst::test
