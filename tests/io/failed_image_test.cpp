// A picture that could not be read must not pass for an empty level.
#include <gtest/gtest.h>

#include <vector>

#include "karst/image_mask.hpp"
#include "karst/io/image.hpp"

namespace karst::io {
namespace {

template <class T>
void expect_cause(const karst::Result<T>& result, const karst::Error& cause) {
  EXPECT_EQ(result.error().code, cause.code);
  EXPECT_STREQ(result.error().message, cause.message);
}

TEST(FailedImage, FailsEachCallThatIsGivenItsFields) {
  const Result<Image> image = load_png("missing.png");
  ASSERT_FALSE(image);
  EXPECT_TRUE(image->rgba.empty() && image->height == 0 && image->width < 0);
  const karst::Error cause = first_cause(image.error());

  Terrain terrain;
  const karst::Result<ImageMask> ground = mask_from_image({image->rgba, image->width, image->height});
  expect_cause(ground, cause);
  expect_cause(place_mask(terrain, ground->mask), cause);
  expect_cause(trace_mask({ground->pixels, ground->mask.width, ground->mask.height}), cause);
  const std::vector<MaterialId> own_pixels(image->rgba.size() / 4);
  expect_cause(mask_edits({own_pixels, image->width, image->height}), cause);
}

TEST(FailedImage, IsToldFromAnyOtherNegativeWidth) {
  expect_cause(mask_from_image({{}, -1, 0}),
               {ErrorCode::invalid_argument, "the image's width or height is not from 0 to 1048576"});
}

}  // namespace
}  // namespace karst::io
