#include <gtest/gtest.h>

#include <vector>

#include "karst/karst.h"

namespace {

TEST(CImage, GivesAMaskAndTheColorThatWasTakenForAir) {
  std::vector<std::uint8_t> rgba;
  for (int i = 0; i < 20 * 20; ++i)
    rgba.insert(rgba.end(), {255, 0, static_cast<std::uint8_t>(i < 120 ? 255 : 0), 255});
  karst_image view;
  karst_image_init(&view);
  view.rgba = rgba.data();
  view.byte_count = rgba.size();
  view.width = view.height = 20;
  view.pixel_size = KARST_PX(2);
  std::vector<std::uint8_t> room(400);
  karst_image_mask ground;
  EXPECT_NE(karst_mask_from_image(&view, nullptr, room.data(), 399, &ground), KARST_OK);
  ASSERT_EQ(karst_mask_from_image(&view, nullptr, room.data(), 400, &ground), KARST_OK);
  EXPECT_EQ(ground.rule, KARST_IMAGE_BACKGROUND);
  EXPECT_EQ(ground.background, 0xff00ffffU);
  EXPECT_EQ(ground.mask.pixels, room.data());
  EXPECT_EQ(ground.mask.pixel_size, KARST_PX(2));
  EXPECT_EQ(std::count(room.begin(), room.end(), 1), 280);
}

}  // namespace
