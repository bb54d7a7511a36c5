// What cannot be seen blocks nothing: shapes that are taken back leave no hairs and no cracks.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cstdlib>
#include <numeric>
#include <string>

#include "chunk/overlay/chunk_overlay.hpp"
#include "chunk/overlay/plain_overlay.hpp"
#include "edit_cases.hpp"
#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/islands.hpp"
#include "karst/query.hpp"
#include "karst/transform.hpp"
#include "support/must.hpp"
#include "support/printers.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

Shape quad(Point a, Point b, Point c, Point d) { return *polygon(std::array{a, b, c, d}); }
Shape floor_at(Point offset) { return *rect(offset + Point{-100_px, 100_px}, {500_px, 50_px}); }

TEST(Slivers, TwoCrossedGirdersAreDugAwayWhole) {
  const std::array girders{quad({96_px, 100_px}, {104_px, 100_px}, {128_px, 10_px}, {120_px, 10_px}),
                           quad({130_px, 100_px}, {138_px, 100_px}, {59_px, 10_px}, {51_px, 10_px})};
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(floor_at({})));
  for (const Shape& girder : girders) ASSERT_TRUE(terrain.fill(girder));
  for (const Shape& girder : girders) ASSERT_TRUE(terrain.dig(girder));
  EXPECT_EQ(*terrain.outline(), floor_at({}));
  EXPECT_FALSE((*cast_ray(terrain, {20_px, 85_px}, {280_px, 85_px})).found);
}

TEST(Slivers, AGirderWithABulletHoleIsDugAwayWhole) {
  const Shape girder = quad({93_px, 100_px}, {101_px, 100_px}, {130_px, 10_px}, {122_px, 10_px});
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(floor_at({})));
  ASSERT_TRUE(terrain.fill(girder));
  ASSERT_TRUE(terrain.dig(circle({110_px, 66_px}, 3_px)));
  ASSERT_TRUE(terrain.dig(girder));
  EXPECT_EQ(*terrain.outline(), floor_at({}));
}

/// A girder, a disc or a star, near the offset and above the floor. Some girders stand on it.
Shape random_piece(Random& random, Point offset) {
  const Point centre = offset + Point{100_px, 10_px} + random.point(8000);
  const Pose pose{centre, Angle{static_cast<std::uint32_t>(random.between(0, 1 << 30)) * 4U}};
  switch (random.between(0, 6)) {
    case 0:
      return *circle(centre, units(random.between(1000, 9000)));
    case 1: {
      std::vector<Point> corners(10);
      for (int k = 0; k < 10; ++k)
        corners[k] = to_world({centre, pose.angle + turns(k, 10)}, Point{random.between(2000, 10000), 0});
      return *polygon(corners);
    }
    case 2: {
      const Point foot = offset + Point{random.between(10000, 40000), px(100).units()};
      return quad(foot, foot + Point{8_px, 0_px}, centre + Point{8_px, 0_px}, centre);
    }
    case 3:
      return *rect(centre, Point{random.between(500, 12000), random.between(500, 3000)});
    default:
      return *transform(rect({-45_px, -4_px}, {90_px, 8_px}), pose);
  }
}

/// A small brush on the outline of a piece.
Shape random_nick(Random& random, const Shape& piece) {
  const std::span<const Point> corners = piece.points();
  const auto k = static_cast<std::size_t>(random.between(0, static_cast<int>(corners.size()) - 1));
  const Point run = corners[(k + 1) % corners.size()] - corners[k];
  const std::int32_t part = random.between(0, 999);
  const Point at = corners[k] + Point{run.x * part / 1000, run.y * part / 1000} + random.point(400);
  const std::int32_t size = random.between(200, 900);
  const std::int32_t kind = random.between(0, 5);
  if (kind == 0) return *rect(at, Point{size, size});
  return *(kind == 1 ? polygon(random.points(5, size, at)) : circle(at, units(size)));
}

/// Puts down some pieces, nicks them with the opposite edit, and takes them back in another order.
struct TakeBack {
  EditKind put;
  EditKind take;
  MaterialId material = soil;
  MaterialId old_material = soil;

  void play(Terrain& terrain, std::uint64_t seed, Point offset, int nicks) const {
    Random random(seed);
    std::vector<Shape> pieces(random.between(1, 5));
    const auto any_piece = [&]() -> Shape& { return pieces[random.between(0, static_cast<int>(pieces.size()) - 1)]; };
    for (Shape& piece : pieces) {
      piece = random_piece(random, offset);
      RC_ASSERT(terrain.apply({put, piece, material}).ok());
    }
    for (int i = 0; i < nicks; ++i) {
      const Shape nick = random_nick(random, any_piece());
      if (nick.bounds().max.y < offset.y + px(100).units()) RC_ASSERT(terrain.apply({take, nick, old_material}).ok());
    }
    for (Shape& piece : pieces) std::swap(piece, any_piece());
    for (const Shape& piece : pieces) RC_ASSERT(terrain.apply({take, piece, old_material}).ok());
  }
};

int any_nicks() { return *rc::gen::element(0, 1, 5, 20, 60, 250); }
Point any_offset() { return Random(any_seed()).point(1 << 20); }

RC_GTEST_PROP(Slivers, NoneStayAfterFillingAndDiggingBack, ()) {
  const Point offset = any_offset();
  Terrain terrain = three_material_terrain(14);
  RC_ASSERT(terrain.fill(floor_at(offset)).ok());
  TakeBack{EditKind::fill, EditKind::dig, *rc::gen::element(soil, sand)}.play(terrain, any_seed(), offset, any_nicks());
  RC_ASSERT(*terrain.outline() == floor_at(offset));
}

RC_GTEST_PROP(Slivers, NoneStayAfterPlacingAndErasingIndestructibleGround, ()) {
  const Point offset = any_offset();
  Terrain terrain = three_material_terrain(14);
  RC_ASSERT(terrain.fill(floor_at(offset)).ok());
  TakeBack{EditKind::place, EditKind::erase, bedrock}.play(terrain, any_seed(), offset, any_count(20));
  RC_ASSERT(*terrain.outline() == floor_at(offset));
}

Shape block_at(Point offset) { return *rect(offset + Point{-100_px, -100_px}, {400_px, 300_px}); }

RC_GTEST_PROP(Slivers, NoCrackStaysAfterDiggingAndFillingBack, ()) {
  const Point offset = any_offset();
  Terrain terrain = three_material_terrain(14);
  RC_ASSERT(terrain.fill(block_at(offset)).ok());
  TakeBack{EditKind::dig, EditKind::fill, soil, *rc::gen::element(soil, sand)}.play(terrain, any_seed(), offset,
                                                                                    any_nicks());
  RC_ASSERT(*terrain.outline() == block_at(offset));
}

RC_GTEST_PROP(Slivers, NoneStayAfterPaintingAndPaintingBack, ()) {
  const Point offset = any_offset();
  Terrain terrain = three_material_terrain(14);
  RC_ASSERT(terrain.fill(block_at(offset)).ok());
  TakeBack{EditKind::paint, EditKind::paint, sand, soil}.play(terrain, any_seed(), offset, any_count(30));
  RC_ASSERT(terrain.twice_area(sand) == 0);
}

/// Puts shapes down over a floor and takes them back, in their order, against it, or in none. Half the time they are
/// filled and dug. Otherwise ground and air change places. The nicks are made in between, with the opposite edit.
/// Gives what is left of the shapes farther than `slack` from the floor.
Shape left_after_taking_back(std::vector<Shape> shapes, Random& random, const Shape& floor, Length slack,
                             std::span<const Shape> nicks = {}) {
  const bool in_air = random.one_in(2);
  const Shape block = *rect(shapes[0].bounds().min - Point{400_px, 400_px}, {800_px, 800_px});
  Terrain terrain;
  must(terrain.fill(in_air ? floor : *boolean(BooleanOp::subtract, block, floor)));
  for (const Shape& shape : shapes) must(in_air ? terrain.fill(shape) : terrain.dig(shape));
  for (const Shape& nick : nicks) must(in_air ? terrain.dig(nick) : terrain.fill(nick));
  if (random.one_in(3)) std::reverse(shapes.begin(), shapes.end());
  if (random.one_in(3)) {
    for (Shape& shape : shapes) std::swap(shape, shapes[random.between(0, static_cast<int>(shapes.size()) - 1)]);
  }
  for (const Shape& shape : shapes) must(in_air ? terrain.dig(shape) : terrain.fill(shape));
  const Shape left = in_air ? must(terrain.outline()) : must(boolean(BooleanOp::subtract, block, terrain.outline()));
  return must(boolean(BooleanOp::subtract, left, offset(floor, slack)));
}

/// How far simplifying may leave a floor from where it was. A hair stands higher.
constexpr Length worn_floor = units(40);

Shape sloping_floor(Random& random, Point at) {
  const Point rise{0, random.between(-30000, 30000)};
  const Point half{250_px, 0_px};
  const Point down{0_px, 250_px};
  return quad(at - half - rise, at + half + rise, at + half + down, at - half + down);
}

/// KARST_TAKE_BACK_SCALE multiplies the number of seeds.
int seeds(int usual) {
  const char* scale = std::getenv("KARST_TAKE_BACK_SCALE");
  return usual * (scale ? std::stoi(scale) : 1);
}

TEST(Slivers, GirdersSunkInASlopingFloorLeaveNoSpike) {
  for (int seed = 0; seed < seeds(1000); ++seed) {
    Random random(seed);
    const Point at = random.point(1 << 20);
    std::vector<Shape> girders(random.between(2, 6));
    for (Shape& girder : girders) {
      const Pose pose{at + random.point(5000), turns(random.between(0, 99999), 100000)};
      girder = *transform(rect({-45_px, -4_px}, {90_px, 8_px}), pose);
    }
    const Shape floor = sloping_floor(random, at);
    ASSERT_EQ(left_after_taking_back(girders, random, floor, units(16)), Shape()) << "seed " << seed;
  }
}

TEST(Slivers, OverlappingBulletHolesLeaveNoPinholeAndBlobsNoSpeck) {
  for (int seed = 0; seed < seeds(60); ++seed) {
    Random random(seed);
    const Point at = random.point(1 << 20);
    const std::int32_t spread = random.between(2000, 7000);
    std::vector<Shape> holes(random.between(20, 200));
    for (Shape& hole : holes) {
      const Point centre = at + random.point(spread);
      hole = *circle(centre, units(random.between(384, 768)));
    }
    ASSERT_EQ(left_after_taking_back(holes, random, Shape(), 0_px), Shape()) << "seed " << seed;
  }
}

TEST(Slivers, JaggedCratersAndStrokesLeaveNothing) {
  for (int seed = 0; seed < seeds(60); ++seed) {
    Random random(seed);
    Point at = random.point(1 << 20);
    const Shape floor = sloping_floor(random, at);
    std::vector<Shape> shapes(random.between(10, 60));
    for (Shape& shape : shapes) {
      const Point from = std::exchange(at, at + random.point(1500));
      std::array<Point, 24> corners;
      for (int k = 0; k < 24; ++k) corners[k] = to_world({at, turns(k, 24)}, Point{random.between(1400, 2000), 0});
      shape = *(seed % 2 == 0 ? polygon(corners) : capsule(from, at, 4_px));
    }
    ASSERT_EQ(left_after_taking_back(shapes, random, floor, worn_floor), Shape()) << "seed " << seed;
  }
}

/// Its chunks are simplified on the way in, and again on the way out.
TEST(Slivers, ASlowDrillThatIsTakenBackLeavesNothing) {
  std::vector<int> all(seeds(16));
  std::iota(all.begin(), all.end(), 0);
  all.insert(all.end(), {153, 253, 385});  // In these, a speck comes to light far from any chord.
  for (const int seed : all) {
    Random random(seed);
    Point at = random.point(1 << 20);
    const Point step = random.point(seed % 2 == 0 ? 40 : 120);
    std::vector<Shape> bits(random.between(150, 400));
    for (Shape& bit : bits) {
      at = at + step;
      bit = *(seed % 2 == 0 ? rect(at, {10_px, 10_px}) : circle(at, 10_px));
    }
    ASSERT_EQ(left_after_taking_back(bits, random, Shape(), 0_px), Shape()) << "seed " << seed;
  }
}

/// Many of its steps are so small that they count as repeats.
TEST(Slivers, ADrillThatWandersThroughAFloorLeavesNoHairOnIt) {
  for (int seed = 0; seed < seeds(18); ++seed) {
    Random random(seed);
    Point at = random.point(1 << 20);
    const Shape floor = sloping_floor(random, at + random.point(2000));
    const Length radius = units(random.between(700, 2600));
    Point step = random.point(25);
    std::vector<Shape> bits(random.between(150, 300));
    for (Shape& bit : bits) {
      step = step + random.point(seed % 2);
      at = at + step;
      bit = *(seed % 3 == 0 ? rect(at, {radius, radius}) : seed % 3 == 1 ? circle(at, radius) : circle(at, radius, 12));
    }
    ASSERT_EQ(left_after_taking_back(bits, random, floor, worn_floor), Shape()) << "seed " << seed;
  }
}

/// A five-pointed star, turned by one more step each time.
std::vector<Shape> spinning_star(Point centre, std::int32_t outer, std::int32_t inner, Angle step, int count) {
  std::vector<Shape> stars(count);
  Angle angle;
  for (Shape& star : stars) {
    std::array<Point, 10> corners;
    for (int k = 0; k < 10; ++k)
      corners[k] = to_world({centre, angle + turns(k, 10)}, Point{k % 2 == 0 ? outer : inner, 0});
    star = *polygon(corners);
    angle = angle + step;
  }
  return stars;
}

TEST(Slivers, ASpinningStarLeavesNoDotWhereItsTipsJustReachTheNextChunk) {
  for (int seed = 0; seed < seeds(8); ++seed) {
    Random random(seed);
    const Point centre{px(52).units() + random.between(0, 150), px(12).units() - random.between(0, 150)};
    const std::vector<Shape> stars = spinning_star(centre, 3072, 1280, turns(731, 36000), random.between(120, 200));
    ASSERT_EQ(left_after_taking_back(stars, random, Shape(), 0_px), Shape()) << "seed " << seed;
  }
}

/// Between a chord and the tips that it has replaced lies a saw, whose teeth are steep to its back. One that is rooted
/// in a floor is no speck, so twelve floors lean into the star's rim.
TEST(Slivers, ASpinningStarLeavesNoSawOnAFloor) {
  // A gap of 3/16 px beside a floor may be closed, after simplifying has raised that by the tolerance.
  constexpr Length closed_gap = units(48 + 32);
  std::vector<int> all(seeds(4));
  std::iota(all.begin(), all.end(), 0);
  all.insert(all.end(), {8, 135, 145});  // In these, the chord is long and clear of the tips.
  for (const int seed : all) {
    Random random(seed);
    const Point centre = random.point(1 << 20);
    const std::int32_t outer = random.between(1500, 2500);
    const std::int32_t inner = outer * random.between(30, 60) / 100;
    const Angle step = turns(random.between(1000, 20000), 360000);
    const std::vector<Shape> stars = spinning_star(centre, outer, inner, step, random.between(150, 300));
    const Angle lean = degrees(random.between(20, 75));
    Shape floors;
    for (int k = 0; k < 12; ++k) {
      const Pose pose{to_world({centre, turns(k, 12)}, Point{outer * 9 / 10, 0}), turns(k, 12) + lean};
      floors = *boolean(BooleanOp::unite, floors, transform(rect({}, Point{outer / 2, 200}), pose));
    }
    EXPECT_EQ(left_after_taking_back(stars, random, floors, closed_gap), Shape()) << "seed " << seed;
  }
}

/// A needle's tip is all rim, so the edit that takes it back looks like a repeat.
TEST(Slivers, NeedlesLeaveNoTip) {
  for (int seed = 0; seed < seeds(1000); ++seed) {
    Random random(seed);
    const Point at = random.point(1 << 20);
    const Shape floor = sloping_floor(random, at);
    std::vector<Shape> needles;
    std::vector<Shape> nicks;
    for (int count = random.between(2, 8); std::ssize(needles) < count;) {
      const Point eye = at + random.point(4000);
      const Shape needle = *polygon(std::array{eye, eye + random.point(500), at + random.point(14000)});
      if (needle.empty()) continue;
      needles.push_back(needle);
      for (int i = seed % 4; i > 0; --i) nicks.push_back(random_nick(random, needle));
    }
    ASSERT_EQ(left_after_taking_back(needles, random, floor, worn_floor, nicks), Shape()) << "seed " << seed;
  }
}

/// A fill's chords would otherwise give much of the other material back to the air, and later fills close real gaps.
TEST(Slivers, BlobsOfTwoMaterialsLeaveNoSpeck) {
  for (int seed = 0; seed < seeds(20); ++seed) {
    Random random(seed);
    const Point at = random.point(1 << 20);
    Terrain terrain = three_material_terrain(14);
    std::vector<Shape> blobs(random.between(150, 250));
    for (Shape& blob : blobs) {
      const Point centre = at + random.point(5000);
      blob = *circle(centre, units(random.between(384, 768)));
      must(terrain.fill(blob, random.one_in(2) ? soil : sand));
    }
    for (const Shape& blob : blobs) must(terrain.dig(blob));
    ASSERT_EQ(*terrain.outline(), Shape()) << "seed " << seed;
  }
}

/// Each paint bends the girder's edges where it crosses them, and many crowd its chunks.
TEST(Slivers, ARepaintedGirderIsDugAwayWhole) {
  for (int seed = 0; seed < seeds(60); ++seed) {
    Random random(seed);
    const Pose pose{random.point(1 << 20), turns(random.between(0, 99999), 100000)};
    const Shape girder = *transform(rect({-45_px, -4_px}, {90_px, 8_px}), pose);
    Terrain terrain = three_material_terrain(14);
    must(terrain.fill(girder));
    for (int i = random.between(15, 400); i > 0; --i) {
      const Point centre = to_world(pose, Point{random.between(-12000, 12000), random.between(-1800, 1800)});
      const Shape splash = *circle(centre, units(random.between(1000, 3600)));
      must(terrain.paint(splash, random.one_in(2) ? soil : sand));
    }
    must(terrain.dig(girder));
    ASSERT_EQ(*terrain.outline(), Shape()) << "seed " << seed;
  }
}

TEST(Slivers, AnErasedSteelGirderLeavesNoHairInTheSoilThatCrossedIt) {
  const Shape steel = quad({120_px, 100_px}, {128_px, 100_px}, {156_px, 10_px}, {148_px, 10_px});
  const Shape beam = quad({110_px, 74_px}, {110_px, 82_px}, {210_px, 90_px}, {210_px, 82_px});
  Terrain terrain = three_material_terrain(14);
  must(terrain.fill(floor_at({})));
  must(terrain.place(steel, bedrock));
  must(terrain.fill(beam));
  must(terrain.erase(steel));
  must(terrain.dig(beam));
  EXPECT_EQ(*terrain.outline(), floor_at({}));
}

/// Pieces of one material lie in soil, or cross it, and are nicked. Then their own shapes take them back, with an edit
/// that changes the soil too. A hair of them would show once the soil is gone.
TEST(Slivers, NoLiningStaysOnTheGroundBesideAShapeThatIsTakenBack) {
  std::vector<int> all(seeds(1000));
  std::iota(all.begin(), all.end(), 0);
  all.insert(all.end(), {1320, 1481, 16381});  // In these, the lining is a speck at a seam.
  for (const int seed : all) {
    Random random(seed);
    const Point offset = random.point(1 << 20);
    Terrain terrain = three_material_terrain(14);
    const MaterialId inner = must(terrain.add_material({.name = "rock", .indestructible = seed % 2 == 0}));
    const Shape ground = random.one_in(2) ? block_at(offset) : random_piece(random, offset);
    const bool ground_first = random.one_in(2);
    if (ground_first) must(terrain.fill(ground));
    std::vector<Shape> pieces(random.between(1, 3));
    for (Shape& piece : pieces) {
      piece = random_piece(random, offset);
      must(terrain.apply({ground_first && random.one_in(3) ? EditKind::paint : EditKind::place, piece, inner}));
    }
    if (!ground_first) must(terrain.fill(ground));
    for (int i = seed % 20 == 1 ? 200 : random.between(0, 8); i > 0; --i) {
      const EditKind kind = std::array{EditKind::dig, EditKind::fill, EditKind::place}[random.between(0, 2)];
      const Shape nick = random_nick(random, pieces[i % pieces.size()]);
      must(terrain.apply({kind, nick, soil, random.one_in(2) ? MaterialSet{soil} : MaterialSet::all()}));
    }
    const std::array takes{EditKind::erase, EditKind::place, EditKind::dig, EditKind::paint};
    const EditKind take = takes[random.between(0, seed % 2 == 0 ? 1 : 3)];
    for (const Shape& piece : pieces) must(terrain.apply({take, piece, sand}));
    must(terrain.dig(block_at(offset), {soil, sand}));
    ASSERT_EQ(*terrain.outline(), Shape()) << "seed " << seed;
  }
}

/// Where the two outlines cross near a seam, the girder has only a short edge in one of the chunks. Where they cross at
/// a shallow angle, the border between the two does not run along the brush.
TEST(Slivers, NoLiningStaysOfAGirderThatWasFilledAcrossASlope) {
  for (int seed = 0; seed < seeds(3000); ++seed) {
    Random random(seed);
    const Point crossing{random.between(1000, 15000), seed % 4 == 0 ? 8000 : random.between(-25, 25)};
    const Angle slope = turns(random.between(0, 9999), 10000);
    const Angle across = seed % 2 == 0 ? turns(random.between(-500, 500), 10000) : degrees(random.between(0, 359));
    const Shape girder = *transform(rect({-40_px, -8_px}, {80_px, 8_px}), {crossing, slope + across});
    Terrain terrain = three_material_terrain(14);
    must(terrain.fill(transform(rect({-75_px, 0_px}, {150_px, 40_px}), {crossing, slope})));
    must(terrain.fill(girder, sand));
    must(terrain.dig(girder));
    ASSERT_EQ(terrain.twice_area(sand), 0) << "seed " << seed;
  }
}

/// The dig takes back a girder, and so has slack. The vein only ends at its outline.
TEST(Slivers, AThinVeinBesideAShapeThatIsTakenBackBecomesNoCrack) {
  const Shape girder = quad(Point{1000, 1000}, Point{9000, 9000}, Point{8000, 10000}, Point{0, 2000});
  Terrain terrain = three_material_terrain(14);
  must(terrain.fill(block_at({})));
  must(terrain.paint(quad(Point{4500, 5500}, Point{8000, 2000}, Point{8010, 2010}, Point{4510, 5510}), sand));
  must(terrain.paint(girder, sand));
  must(terrain.dig(girder));
  EXPECT_EQ(*terrain.outline(), *boolean(BooleanOp::subtract, block_at({}), girder));
}

/// Their edges are parallel, so by chance one often runs close beside another.
TEST(Slivers, LargeCratersLeaveNothing) {
  for (int seed = 0; seed < seeds(200); ++seed) {
    Random random(seed);
    const Point at = random.point(1 << 20);
    std::vector<Shape> craters(random.between(10, 60));
    for (Shape& crater : craters) {
      const Point centre = at + random.point(18000);
      crater = *circle(centre, units(random.between(2048, 10240)));
    }
    ASSERT_EQ(left_after_taking_back(craters, random, Shape(), 0_px), Shape()) << "seed " << seed;
  }
}

TEST(Slivers, WhatHangsByAThinRopeFallsWhenTakingAGirderBackCutsTheRope) {
  const Shape ceiling = *rect(Point{0, 0}, Point{16000, 1000});
  const Shape rope = quad(Point{5000, 900}, Point{5020, 900}, Point{7020, 14100}, Point{7000, 14100});
  const Shape girder = quad(Point{3000, 4000}, Point{5900, 6000}, Point{5900, 6500}, Point{3000, 4500});
  Terrain terrain;
  for (const Shape& shape : {ceiling, rope, *rect(Point{6000, 14000}, Point{2000, 1000}), girder})
    must(terrain.fill(shape));
  const EditReport report = must(terrain.dig(girder));
  EXPECT_TRUE((*cast_ray(terrain, Point{0, 7000}, Point{16000, 7000})).found);
  EXPECT_EQ(must(find_loose(terrain, report, std::array{ceiling})).islands.size(), 1U);
}

/// Slivers are closed by a brush whose rings overlap, cross themselves and run along the sides.
RC_GTEST_PROP(Slivers, TheOverlayTakesATangledBrushAsTheGeneralKernelDoes, ()) {
  Random random(any_seed());
  const int shift = random.between(3, 14);
  const std::int32_t size = 1 << shift;
  const auto anywhere = [&] { return std::clamp(random.between(-size / 4, size + size / 4), 0, size); };
  const auto tangle = [&] {
    std::vector<detail::ChunkEdge> pieces;
    for (int ring = random.between(1, 4); ring > 0; --ring) {
      std::array<detail::Local, 4> corners;
      for (detail::Local& corner : corners) corner = detail::to_local(Point{anywhere(), anywhere()});
      for (std::size_t k = 0; k < 4; ++k) {
        const auto [a, b] = std::minmax(corners[k], corners[(k + 1) % 4]);
        if (a != b) pieces.push_back({a, b, {a == corners[k] ? std::uint8_t{1} : std::uint8_t{UINT8_MAX}}});
      }
    }
    return pieces;
  };
  detail::ChunkOverlay overlay(nullptr);
  Array<detail::ChunkEdge> kept;
  detail::Layer ground;
  for (int i = 0; i < 6; ++i) {
    const detail::MaterialMap map = i % 2 == 0 ? detail::MaterialMap{soil, soil} : detail::MaterialMap{};
    const std::vector<detail::ChunkEdge> pieces = tangle();
    const detail::Layer quick = must(overlay.run(ground, {0, pieces}, {&map}, size, detail::Tangles::anywhere));
    Array<detail::ChunkEdge> next;
    const MaterialId base = must(detail::plain_overlay(ground, {0, pieces}, {&map}, size, next)).base;
    RC_ASSERT(quick.base == base && std::equal(quick.edges.begin(), quick.edges.end(), next.begin(), next.end()));
    kept.swap(next);
    ground = {base, kept};
  }
}

RC_GTEST_PROP(Slivers, NoCrackStaysAfterPlacingAnotherMaterialInCraters, ()) {
  const Point offset = any_offset();
  Terrain terrain = three_material_terrain(14);
  RC_ASSERT(terrain.fill(block_at(offset)).ok());
  TakeBack{EditKind::erase, EditKind::place, soil, *rc::gen::element(sand, bedrock)}.play(terrain, any_seed(), offset,
                                                                                          any_count(10));
  RC_ASSERT(*terrain.outline() == block_at(offset));
}

/// The square holds all of the other shape but a tip, which lies alone in the next chunk.
TEST(Slivers, TakingBackAShapeIsNoRepeatHoweverLittleIsLeftOfIt) {
  const Shape tipped = quad(Point{8000, 16388}, Point{7000, 16000}, Point{8000, 15000}, Point{9000, 16000});
  const Shape body = *rect({}, Point{16384, 16384});
  Terrain terrain;
  for (const Shape& shape : {tipped, body}) ASSERT_TRUE(terrain.fill(shape));
  for (const Shape& shape : {body, tipped}) ASSERT_TRUE(terrain.dig(shape));
  EXPECT_EQ(terrain.twice_area(), 0);
}

/// A fill that closed the gap would leave it standing as a spike.
TEST(Slivers, ASmallGapBetweenTheFeetOfTwoGirdersIsLeftOpen) {
  for (std::int32_t gap = 1; gap < 200; gap += 3) {
    const Point foot = Point{100_px, 100_px} + Point{gap, 0};
    const std::array girders{quad({92_px, 100_px}, {100_px, 100_px}, {130_px, 10_px}, {122_px, 10_px}),
                             quad(foot, foot + Point{8_px, 0_px}, {88_px, 10_px}, {80_px, 10_px})};
    Terrain terrain;
    ASSERT_TRUE(terrain.fill(floor_at({})));
    for (const Shape& girder : girders) ASSERT_TRUE(terrain.fill(girder));
    for (const Shape& girder : girders) ASSERT_TRUE(terrain.dig(girder));
    EXPECT_EQ(*terrain.outline(), floor_at({})) << gap;
  }
}

TEST(Slivers, NoneStayOfOnePlayWhereverTheGridLies) {
  EXPECT_TRUE(rc::check([] {
    const Point offset = any_offset();
    Terrain terrain = three_material_terrain(14);
    TakeBack{EditKind::fill, EditKind::dig}.play(terrain, 3, offset, 30);
    RC_ASSERT(terrain.twice_area() == 0);
  }));
}

RC_GTEST_PROP(Slivers, NoneStayOfGirdersInALine, ()) {
  Random random(any_seed());
  const Point step{random.between(3000, 9000), random.between(-9000, 9000)};
  const Point across{0_px, 6_px};
  std::vector<Shape> girders;
  Terrain terrain;
  for (Point at = any_offset(); girders.size() < 4; at = at + step) {
    girders.push_back(quad(at, at + step, at + step + across, at + across));
    RC_ASSERT(terrain.fill(girders.back()).ok());
  }
  for (int i = 0; i < 5; ++i) RC_ASSERT(terrain.dig(random_nick(random, girders[random.between(0, 3)])).ok());
  for (Shape& girder : girders) std::swap(girder, girders[random.between(0, 3)]);
  for (const Shape& girder : girders) RC_ASSERT(terrain.dig(girder).ok());
  RC_ASSERT(terrain.twice_area() == 0);
}

/// Tiny steps along a shallow edge round the same way at every cut, which moves it the farthest.
TEST(Slivers, NoneStayOfAGirderThatWasNibbledAway) {
  for (const std::int32_t step : {1, 3, 7}) {
    for (const std::int32_t rise : {700, 1901, 3333, 7001, -2500}) {
      const Shape girder = quad(Point{0, 4000}, Point{16000, 4000 + rise}, Point{16000, 5500 + rise}, Point{0, 5500});
      Terrain terrain;
      ASSERT_TRUE(terrain.fill(girder));
      for (std::int32_t cut = 1; cut <= 1000; ++cut) ASSERT_TRUE(terrain.dig(rect({}, Point{cut * step, 16384})));
      ASSERT_TRUE(terrain.dig(girder));
      EXPECT_EQ(*terrain.outline(), Shape()) << "step " << step << ", rise " << rise;
    }
  }
}

TEST(Slivers, ADigIsNoRepeatIfItTakesThinGroundFromItsRim) {
  const Shape girder = quad(Point{0, 0}, Point{9000, 3000}, Point{9000, 5000}, Point{0, 2000});
  Terrain terrain;
  const std::array strip{Edit{EditKind::fill, *boolean(BooleanOp::subtract, girder, transform(girder, {Point{0, 7}}))}};
  ASSERT_TRUE(apply_unsnapped(terrain, strip));
  ASSERT_TRUE(terrain.dig(quad(Point{-90, -33}, Point{9090, 3027}, Point{9090, 5030}, Point{-90, 1970})));
  EXPECT_EQ(terrain.twice_area(), 0);
}

/// Whether rays across the wall are stopped all along it, away from the holes.
void expect_wall(const Terrain& terrain, const Pose& pose, std::span<const Shape> holes) {
  for (std::int32_t along = -24000; along <= 24000; along += 250) {
    const Point on_wall = to_world(pose, Point{along, 0});
    if (std::any_of(holes.begin(), holes.end(), [&](const Shape& hole) {
          const Nearest found = *nearest(hole, on_wall, 1_px);
          return found.inside || found.found;
        })) {
      continue;
    }
    RC_ASSERT((*cast_ray(terrain, to_world(pose, Point{along, -500}), to_world(pose, Point{along, 500}))).found);
  }
}

RC_GTEST_PROP(ThinWalls, StayWhenHolesAreDugInThem, (bool slanted, bool dug_out)) {
  Random random(any_seed());
  const Pose pose{any_offset(), degrees(slanted ? random.between(1, 89) : 90 * random.between(0, 1))};
  const std::int32_t thickness = slanted ? units_per_pixel / 2 : 1;
  const auto slab = [&](std::int32_t from, std::int32_t to) {
    return transform(rect(Point{-25000, from}, Point{50000, to - from}), pose);
  };
  Terrain terrain;
  RC_ASSERT(terrain.fill(dug_out ? slab(-3000, 3000) : slab(0, thickness)).ok());
  RC_ASSERT(terrain.dig(slab(-4000, 0)).ok());
  RC_ASSERT(terrain.dig(slab(thickness, 4000)).ok());
  std::vector<Shape> holes(any_count(8));
  for (Shape& hole : holes) {
    // Many of them only just reach the wall, or only just miss it.
    const std::int32_t radius = random.between(300, 3000);
    const std::int32_t aside = random.one_in(2) ? radius + random.between(-60, 60) : random.between(-radius, radius);
    hole = *circle(to_world(pose, Point{random.between(-24000, 24000), aside}), units(radius));
    RC_ASSERT(terrain.dig(hole).ok());
  }
  expect_wall(terrain, pose, holes);
}

TEST(ThinWalls, StayHoweverShortAHoleLeavesThem) {
  for (std::int32_t left = 10; left < 400; left += 13) {
    Terrain terrain;
    must(terrain.fill(rect(Point{2000, 5000}, Point{9000, 1})));
    must(terrain.dig(circle(Point{3000 + left, 5000}, units(1000))));
    EXPECT_TRUE((*cast_ray(terrain, Point{2002, 4000}, Point{2002, 6000})).found) << left;
  }
}

TEST(ThinWalls, StayUpToAGirderThatIsFilledAndDugAcrossThemBesideASeam) {
  for (int seed = 0; seed < seeds(1000); ++seed) {
    Random random(seed);
    const std::int32_t y = random.between(0, 16384);
    const Pose pose{Point{random.between(-4000, 4000), y}, degrees(random.between(12, 168))};
    const Shape girder = *transform(rect({-30_px, -3_px}, {60_px, 6_px}), pose);
    const Shape wall = *rect(Point{-12000, y}, Point{24000, 1});
    Terrain terrain;
    must(terrain.fill(wall));
    must(terrain.fill(girder));
    must(terrain.dig(girder));
    // Rounding may take 1/16 px from each of its two new ends.
    ASSERT_GE(terrain.twice_area(), boolean(BooleanOp::subtract, wall, girder)->twice_area() - 64) << "seed " << seed;
  }
}

TEST(Slivers, AreLeftAloneWithNoTolerance) {
  const Shape girder = quad(Point{900, 900}, Point{9900, 3900}, Point{9900, 5900}, Point{900, 2900});
  for (const Length tolerance : {0_px, TerrainOptions().tolerance}) {
    Terrain terrain = *Terrain::create({.tolerance = tolerance});
    ASSERT_TRUE(terrain.fill(girder));
    ASSERT_TRUE(terrain.dig(transform(girder, {Point{0, 2}})));
    EXPECT_EQ(terrain.twice_area(), tolerance == 0_px ? 2 * 2 * 9000 : 0);
  }
}

}  // namespace
}  // namespace karst::test
