#include "files/number_text.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace karst::io {
namespace {

TEST(ExactNumbers, ArePrintedInFullAndNoFurther) {
  EXPECT_EQ(to_string(pixels(0)), "0");
  EXPECT_EQ(to_string(pixels(-1)), "-0.00390625");
  EXPECT_EQ(to_string(pixels(640)), "2.5");
  EXPECT_EQ(to_string(square_pixels((std::int64_t{1} << 59U) - 1)), "4398046511103.99999237060546875");
  EXPECT_EQ(to_string({INT64_MIN, 0}), "-9223372036854775808");
}

RC_GTEST_PROP(ExactNumbers, ReadBackAsTheSameValue, (std::int32_t count)) {
  const int shift = *rc::gen::inRange(0, 33);
  RC_ASSERT(std::stod(to_string({count, static_cast<unsigned>(shift)})) == std::ldexp(count, -shift));
}

}  // namespace
}  // namespace karst::io
