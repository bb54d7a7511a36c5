// A short, seeded run of each fuzz target. scripts/fuzz does the long ones.
#include "fuzz/targets.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "support/random.hpp"

namespace karst::test {
namespace {

class Fuzz : public testing::TestWithParam<std::size_t> {};

/// Digits stay digits, so that a text file often stays well-formed.
Bytes mutated(Bytes bytes, Random& random) {
  for (int i = random.between(1, 3); i > 0; --i) {
    std::uint8_t& byte = bytes[random.between(0, static_cast<int>(bytes.size()) - 1)];
    byte = static_cast<std::uint8_t>(byte >= '0' && byte <= '9' ? random.between('0', '9') : random.between(0, 255));
  }
  if (random.one_in(8)) bytes.resize(random.between(0, static_cast<int>(bytes.size())));
  return bytes;
}

TEST_P(Fuzz, FindsNothingInTheSeedsAndTheirMutations) {
  const FuzzTarget& target = fuzz_targets[GetParam()];
  const std::vector<Bytes> seeds = target.seeds();
  ASSERT_FALSE(seeds.empty());
  Random random(1);
  for (std::size_t i = 0; i < 200; ++i) {
    const Bytes input = i < seeds.size() ? seeds[i] : mutated(seeds[i % seeds.size()], random);
    ASSERT_NO_THROW(target.run(input)) << "input " << i;
  }
}

TEST(Findings, OfTheMoverStayMended) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(KARST_SOURCE_DIR "/tests/fuzz/findings/mover")) {
    std::ifstream file(entry.path(), std::ios::binary);
    const Bytes input(std::istreambuf_iterator<char>(file), {});
    EXPECT_NO_THROW(fuzz_mover(input)) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

INSTANTIATE_TEST_SUITE_P(Targets, Fuzz, testing::Range(std::size_t{0}, fuzz_targets.size()),
                         [](const auto& each) { return std::string(fuzz_targets[each.param].name); });

}  // namespace
}  // namespace karst::test
