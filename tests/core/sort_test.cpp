// The sort that WebAssembly uses in place of the standard one.
#include "core/sort.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace karst::detail {
namespace {

TEST(ShellSort, AgreesWithTheStandardSortAndTakesFarFewerThanQuadraticSteps) {
  std::mt19937 random(1);
  for (const std::size_t count : {0, 1, 2, 31, 32, 33, 127, 128, 1000, 20000}) {
    for (const bool descends : {false, true}) {
      std::vector<std::size_t> values(count);
      for (std::size_t i = 0; i < count; ++i) values[i] = descends ? count - i : random() % count;
      std::vector<std::size_t> expected = values;
      std::sort(expected.begin(), expected.end());
      std::size_t comparisons = 0;
      shell_sort(values.begin(), values.end(), [&](std::size_t a, std::size_t b) {
        ++comparisons;
        return a < b;
      });
      EXPECT_EQ(values, expected) << count;
      EXPECT_LE(comparisons, 40 * count) << count;
    }
  }
}

}  // namespace
}  // namespace karst::detail
