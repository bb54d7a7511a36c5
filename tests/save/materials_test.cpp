// The fields of a material that are rules of play: their range, and their way through checksums, snapshots and saves.
#include <gtest/gtest.h>

#include "save/saved.hpp"
#include "support/printers.hpp"
#include "terrain/state.hpp"

namespace karst::test {
namespace {

Terrain terrain_with(const Material& material) {
  Terrain terrain;
  must(terrain.fill(rect({}, {90_px, 20_px}), must(terrain.add_material(material))));
  return terrain;
}

const Material granite{.name = "granite", .hardness = Hardness::ratio(5, 2)};
const Material beam{.name = "beam", .indestructible = true, .can_fall = true};

TEST(MaterialRules, AHardnessOutOfRangeIsRefused) {
  Terrain terrain;
  for (const Hardness bad :
       {Hardness(0), Hardness(-3), Hardness::ratio(1, 300), Hardness(16385), Hardness(1LL << 48)}) {
    EXPECT_EQ(terrain.add_material({.hardness = bad}).error().code, ErrorCode::invalid_argument);
    EXPECT_EQ(terrain.set_material(1, {.hardness = bad}).error().code, ErrorCode::invalid_argument);
  }
  EXPECT_EQ(terrain.material_count(), 1);
  EXPECT_EQ(terrain.material(1).hardness, 1);
  for (const Hardness good : {min_hardness, max_hardness})
    EXPECT_EQ(must(load(saved(terrain_with({.hardness = good})))).material(2).hardness, good);
}

TEST(MaterialRules, TheySurviveSavesDeltasAndRestores) {
  for (const Material& material : {granite, beam}) {
    const Terrain terrain = terrain_with(material);
    Terrain loaded = must(load(saved(terrain)));
    Terrain patched;
    must(apply_delta(patched, to_bytes(save_delta(patched, terrain))));
    Terrain restored;
    must(restored.restore(must(terrain.snapshot())));
    for (const Terrain* copy : {&loaded, &patched, &restored}) {
      EXPECT_EQ(copy->material(2), material);
      EXPECT_EQ(copy->checksum(), terrain.checksum());
    }
  }
}

TEST(MaterialRules, PeersWhoDisagreeOnThemAreToldSo) {
  for (const Material& material : {granite, beam}) {
    const Terrain plain = terrain_with({.indestructible = material.indestructible});
    Terrain other = terrain_with(material);
    EXPECT_NE(other.checksum(), plain.checksum());
    EXPECT_EQ(first_difference(plain, other).kind, Difference::Kind::materials);
    EXPECT_EQ(must(first_difference(plain, to_bytes(save_digest(other)))).kind, Difference::Kind::materials);
    ASSERT_TRUE(other.set_material(2, plain.material(2)));
    EXPECT_EQ(other.checksum(), plain.checksum());
  }
}

TEST(MaterialRules, OnlyIndestructibleGroundThatCannotFallAnchors) {
  Terrain terrain = terrain_with(beam);
  const MaterialId floor = must(terrain.add_material({.indestructible = true}));
  EXPECT_EQ(detail::TerrainAccess::state(terrain).anchors, MaterialSet{floor});
}

TEST(MaterialRules, Version1HasNeither) {
  Bytes bytes = saved(terrain_with(granite));
  bytes[9] = 1;
  EXPECT_EQ(load(resealed(bytes)).error().code, ErrorCode::damaged_data);
}

}  // namespace
}  // namespace karst::test
