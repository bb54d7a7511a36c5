// Where ground and strips lie in their textures.
#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "drawing/drawn.hpp"
#include "support/printers.hpp"

namespace karst::test {
namespace {

testing::AssertionResult shows(const TerrainView& terrain, Point at, Point place) {
  const std::optional<Sample> found = sample_ground(terrain, at);
  if (!found) return testing::AssertionFailure() << "there is no ground";
  if (std::hypot(found->u - place.x, found->v - place.y) < 4) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it shows " << found->u << ", " << found->v << " for " << place.x << ", "
                                     << place.y;
}

double dug_length(const TerrainView& terrain) {
  double sum = 0;
  for (const DrawnEdge& edge : all_edges(terrain))
    if (edge.dug) sum += std::hypot(edge.to.x - edge.from.x, edge.to.y - edge.from.y) / 256;
  return sum;
}

TEST(Textures, APieceKeepsItsOwnWhileItFallsAndThroughTwoStamps) {
  Terrain terrain = traced_hills();
  const Point spot{150_px, 100_px};
  ASSERT_TRUE(shows(terrain, spot, spot));
  Detached cut = must(shatter(terrain, rect({140_px, 0_px}, {25_px, 110_px}), {.cells = 1}));
  const Fragment& piece = cut.fragments[0];
  ASSERT_NE(piece.origin, Point());
  EXPECT_TRUE(shows(piece.terrain, spot - piece.origin, spot));
  EXPECT_TRUE(shows(reloaded(piece.terrain), spot - piece.origin, spot));

  const Pose first{{400_px, 70_px}, degrees(37), true};
  const Point landed = to_world(first, spot - piece.origin);
  const double dug_before = dug_length(terrain);
  must(stamp(terrain, piece.terrain, first));
  EXPECT_TRUE(shows(terrain, landed, spot));
  EXPECT_GT(dug_length(piece.terrain), 100);
  EXPECT_NEAR(dug_length(terrain) - dug_before, dug_length(piece.terrain), 1);

  // Fresh ground around it has the terrain's texture, and the two then fall together.
  must(terrain.fill(circle(landed, 40_px)));
  const Point beside = to_world(first, spot - piece.origin + Point{0_px, 25_px});
  EXPECT_TRUE(shows(terrain, landed, spot));
  EXPECT_TRUE(shows(terrain, beside, beside));
  cut = must(split(terrain));
  const auto holds_it = [&](const Fragment& each) {
    return contains(each.terrain, landed - each.origin, Boundary::excluded);
  };
  const Fragment* const both = std::find_if(cut.fragments.begin(), cut.fragments.end(), holds_it);
  ASSERT_NE(both, cut.fragments.end());
  const Pose second{{-300_px, -200_px}, degrees(200), true};
  must(stamp(terrain, both->terrain, second));
  terrain = reloaded(terrain);
  EXPECT_TRUE(shows(terrain, to_world(second, landed - both->origin), spot));
  EXPECT_TRUE(shows(terrain, to_world(second, beside - both->origin), beside));
}

TEST(Textures, AHeapOfStampsIsCoveredOnceAndOldGroundKeepsItsPlace) {
  Terrain terrain = traced_hills();
  Terrain pebble;
  must(pebble.fill(circle({}, 5_px, 7)));
  std::map<Point, Point> places;
  Random random(3);
  for (int i = 0; i < 120; ++i) {
    const Point at{random.between(40 * 256, 90 * 256), random.between(30 * 256, 80 * 256)};
    if (i % 4 == 3) must(terrain.dig(circle(at, 6_px)));
    std::erase_if(places, [&](const auto& known) { return !contains(terrain, known.first, Boundary::excluded); });
    const Pose pose{at + random.point(2000), degrees(random.between(0, 359))};
    const Point probe = pose.position + random.point(600);
    places.emplace(probe, contains(terrain, probe, Boundary::excluded)
                              ? Point{static_cast<int>(sample_ground(terrain, probe)->u),
                                      static_cast<int>(sample_ground(terrain, probe)->v)}
                              : to_local(pose, probe));
    must(stamp(terrain, pebble, pose, {.reach = 0_px}));
  }
  EXPECT_GT(places.size(), 30U);
  for (const auto& [at, place] : places) EXPECT_TRUE(shows(terrain, at, place));

  DrawingBuilder builder;
  std::int64_t twice_area = 0;
  for (const ChunkId id : must(terrain.chunks())) {
    const TexturedMesh mesh = must(builder.ground(terrain, id));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const Point a = mesh.vertices[mesh.indices[i + 1]] - mesh.vertices[mesh.indices[i]];
      const Point b = mesh.vertices[mesh.indices[i + 2]] - mesh.vertices[mesh.indices[i]];
      ASSERT_GT(std::int64_t{a.x} * b.y, std::int64_t{a.y} * b.x);
      twice_area += std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
    }
  }
  EXPECT_NEAR(static_cast<double>(twice_area), static_cast<double>(terrain.twice_area()), 2 * 256 * 256);
}

/// The outer and the inner vertex at one end of a quad.
using Section = std::pair<Point, Point>;

/// How many more quads start at each section than end there.
std::map<Section, int> loose_ends(const TerrainView& terrain, const StripOptions& options) {
  DrawingBuilder builder;
  std::map<Section, int> ends;
  for (const ChunkId id : must(terrain.chunks())) {
    const TexturedMesh mesh = must(builder.strip(terrain, id, options));
    for (std::size_t i = 0; i < mesh.vertices.size(); i += 4) {
      ++ends[{mesh.vertices[i], mesh.vertices[i + 1]}];
      --ends[{mesh.vertices[i + 2], mesh.vertices[i + 3]}];
    }
  }
  std::erase_if(ends, [](const auto& end) { return end.second == 0; });
  return ends;
}

TEST(Strips, CloseUpAcrossChunksAndMaterialsOnWornGround) {
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    const Terrain terrain = seed == 0 ? traced_hills() : worn_terrain(random, seed % 2 == 0 ? 14 : 4, 30, true);
    EXPECT_TRUE(loose_ends(terrain, {.outer = 1_px}).empty()) << seed;
    EXPECT_TRUE(loose_ends(terrain, {.materials = {clay}, .beyond = MaterialSet::all()}).empty()) << seed;
  }
}

TEST(Strips, AreMitredAtACornerWhereFourChunksMeet) {
  Terrain terrain;
  must(terrain.fill(rect({}, {64_px, 64_px})));
  must(terrain.fill(rect({-64_px, -64_px}, {64_px, 64_px})));
  DrawingBuilder builder;
  const TexturedMesh rim = must(builder.strip(terrain, {}, {.outer = 1_px, .inner = 3_px}));
  ASSERT_EQ(rim.indices.size(), 24U);
  for (std::size_t i = 0; i < rim.vertices.size(); ++i) {
    const std::int32_t reach = (i % 2 == 0 ? 33_px : 29_px).units();
    EXPECT_EQ(std::abs(rim.vertices[i].x - 32 * 256), reach);
    EXPECT_EQ(std::abs(rim.vertices[i].y - 32 * 256), reach);
    EXPECT_EQ(rim.uvs[i].y, i % 2 == 0 ? 0 : 1024);
  }
}

TEST(Strips, AreChosenBySlopeMaterialAndOrigin) {
  Terrain terrain = soil_clay_bedrock(14);
  const std::vector<Point> hill{{0_px, 40_px}, {20_px, 20_px}, {50_px, 20_px}, {55_px, 40_px}};
  must(terrain.fill(polygon(hill)));
  must(terrain.paint(rect({45_px, 0_px}, {3_px, 60_px}), clay));
  must(terrain.dig(rect({30_px, 10_px}, {5_px, 15_px})));
  DrawingBuilder builder;
  const auto quads = [&](const StripOptions& options) {
    return must(builder.strip(terrain, {}, options)).indices.size() / 6;
  };
  EXPECT_EQ(quads({.spread = degrees(45)}), 6U);
  EXPECT_EQ(quads({.spread = degrees(44)}), 5U);
  EXPECT_EQ(quads({.edges = StripEdges::original, .materials = {soil}, .spread = degrees(44)}), 3U);
  EXPECT_EQ(quads({.edges = StripEdges::dug}), 3U);
  EXPECT_EQ(quads({.facing = degrees(90), .spread = degrees(0)}), 3U);
  EXPECT_EQ(quads({.beyond = {clay}}), 2U);
  for (const StripOptions& bad :
       {StripOptions{.inner = 0_px}, StripOptions{.outer = 300_px}, StripOptions{.spread = degrees(181)}})
    EXPECT_EQ(builder.strip(terrain, {}, bad).error().code, ErrorCode::invalid_argument);
}

TEST(Strips, TheTextureDoesNotSlideWhenGroundNearbyIsDug) {
  const Point far_out{900'000_px, -700'000_px};
  Terrain terrain;
  const std::vector<Point> slope{far_out, far_out + Point{200_px, -70_px}, far_out + Point{200_px, 50_px}};
  must(terrain.fill(polygon(slope)));
  DrawingBuilder builder;
  const Point probe = far_out + Point{100_px, -33_px};
  for (const bool upright : {false, true}) {
    const auto look = [&] {
      return sample(must(builder.strip(terrain, terrain.chunk_at(probe), {.upright = upright})), probe).value();
    };
    const Sample before = look();
    must(terrain.dig(circle(probe + Point{upright ? 17_px : -17_px, 0_px}, 9_px)));
    EXPECT_NEAR(look().u, before.u, 1);
    EXPECT_NEAR(look().v, before.v, 3);
  }
}

}  // namespace
}  // namespace karst::test
