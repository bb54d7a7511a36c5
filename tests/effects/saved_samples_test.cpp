// Bytes of format version 2, which every later release must open.
#include <gtest/gtest.h>

#include "karst/karst.hpp"
#include "support/must.hpp"
#include "support/printers.hpp"

namespace karst::test {
namespace {

TEST(SavedSamples, ARopeOfVersion2Opens) {
  const std::vector<std::uint8_t> bytes{137, 75, 65,  82, 83,  84,  82,  13,  10,  2,  45,  0,   0,   0,  3,
                                        0,   0,  128, 80, 128, 240, 1,   128, 144, 3,  128, 144, 3,   1,  128,
                                        200, 1,  135, 45, 221, 126, 124, 155, 95,  93, 0,   128, 159, 61, 116};
  Rope rope;
  must(rope.load(bytes));
  EXPECT_TRUE(std::ranges::equal(rope.points(), std::array<Point, 3>{{{}, {20_px, 60_px}, {100_px, 100_px}}}));
  EXPECT_EQ(rope.length(), 100_px);
}

TEST(SavedSamples, ProjectilesOfVersion2Open) {
  const std::vector<std::uint8_t> bytes{137, 75,  65, 82,  83,  84,  80, 13,  10, 2,   63,  0,   0,   0,   0,  128,
                                        128, 128, 4,  128, 128, 128, 8,  0,   50, 50,  128, 128, 128, 2,   1,  0,
                                        4,   0,   0,  0,   90,  5,   1,  128, 4,  255, 7,   128, 128, 128, 48, 128,
                                        128, 128, 64, 128, 20,  1,   0,  0,   7,  0,   0,   102, 166, 83,  220};
  Projectiles loaded;
  must(loaded.load(bytes));
  Projectiles expected;
  must(expected.set_options({{Speed(), 0.25_px}, {0.5_px, Speed()}, {50, 50}, units(32)}));
  must(expected.set_rebound(2, {90, 5}));
  must(expected.add(
      {.position = {1_px, -2_px}, .velocity = {3_px, 4_px}, .radius = 5_px, .sticky = true, .user_data = 7}));
  EXPECT_EQ(loaded.checksum(), expected.checksum());
}

}  // namespace
}  // namespace karst::test
