// The samples of each version of the format in data/, which must open for good.
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include "save/saved.hpp"
#include "support/printers.hpp"
#include "support/validate.hpp"
#include "terrain/state.hpp"

namespace karst::test {
namespace {

Bytes data_file(const std::string& name) {
  std::ifstream in(KARST_SOURCE_DIR "/tests/save/data/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

constexpr std::int64_t twice_chunk = std::int64_t{2} << 28;

TEST(Version1, TheSaveOpensWithItsContent) {
  const Terrain terrain = must(load(data_file("version-1.karst")));
  EXPECT_EQ(terrain.options(), (TerrainOptions{units(2), units(16), 4096}));
  ASSERT_EQ(terrain.material_count(), 4);
  EXPECT_EQ(terrain.material(clay), (Material{"clay", false, true, 0x11223344, 1ULL << 40U}));
  EXPECT_EQ(terrain.material(4).name, "Geröll");
  EXPECT_TRUE(terrain.material(bedrock).indestructible);
  EXPECT_EQ(terrain.twice_area(soil), 3 * twice_chunk + twice_chunk / 2);
  EXPECT_EQ(rings_of(must(terrain.outline(clay))), (Rings{{Point{1000, 1000}, Point{9000, 2000}, Point{3000, 12000}}}));
  EXPECT_EQ(must(terrain.outline(bedrock)), must(rect({64_px, 32_px}, {64_px, 32_px})));

  const detail::ChunkTree& tree = detail::TerrainAccess::state(terrain).tree;
  EXPECT_EQ(tree.find({0, 0}).edges()[0].tag, (detail::EdgeTag{clay, no_material, 9, 5}));
  EXPECT_EQ(tree.find({0, 0}).edges()[1].tag, (detail::EdgeTag{no_material, clay, 2, 0}));
  ASSERT_NE(tree.find({1, 0}).soft, nullptr);
  EXPECT_EQ(tree.find({1, 0}).soft, &detail::uniform_chunk(soil));
  EXPECT_EQ(terrain_fault(terrain), "");
  EXPECT_EQ(must(load(saved(terrain))).checksum(), terrain.checksum());
}

TEST(Version1, TheDeltaAppliesToTheSave) {
  Terrain terrain = must(load(data_file("version-1.karst")));
  // The delta holds the checksum that its base had in version 1.
  ASSERT_TRUE(apply_delta(terrain, data_file("version-1-delta.karst")));
  EXPECT_EQ(terrain.twice_area(soil), 2 * twice_chunk + twice_chunk / 2);
  EXPECT_EQ(terrain.twice_area(clay), 0);
  EXPECT_EQ(must(terrain.outline(4)), must(rect({320_px, 128_px}, {16_px, 64_px})));
}

/// A slab of 100 x 40 px with a notch, a block of granite filled into it, and a beam from elsewhere stamped on top.
TEST(Version2, TheSaveOpensWithItsContentAndIsWrittenBackAsItWas) {
  const Bytes bytes = data_file("version-2.karst");
  const Terrain terrain = must(load(bytes));
  EXPECT_EQ(terrain.material(2).hardness, Hardness::ratio(5, 2));
  EXPECT_TRUE(terrain.material(3).can_fall);
  EXPECT_EQ(terrain.checksum(), 0xc977e82f20a229ebU);
  DrawingBuilder builder;
  EXPECT_EQ(must(builder.strip(terrain, {}, {.edges = StripEdges::dug})).indices.size(), 4U * 6);
  EXPECT_EQ(must(builder.back_wall(terrain, {})).parts.size(), 1U);
  const TexturedMesh ground = must(builder.ground(terrain, {1, 0}));
  EXPECT_NE(std::find(ground.uvs.begin(), ground.uvs.end(), Point{510_px, 505_px}), ground.uvs.end());
  EXPECT_EQ(saved(terrain), bytes);
}

TEST(Version2, TheDeltaAppliesToTheSave) {
  Terrain terrain = must(load(data_file("version-2.karst")));
  ASSERT_TRUE(apply_delta(terrain, data_file("version-2-delta.karst")));
  EXPECT_EQ(must(terrain.outline(2)), must(rect({20_px, 12_px}, {20_px, 18_px})));
  DrawingBuilder builder;
  EXPECT_EQ(must(builder.strip(terrain, {}, {.edges = StripEdges::dug})).indices.size(), 0U);
}

}  // namespace
}  // namespace karst::test
