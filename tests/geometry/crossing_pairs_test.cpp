#include "geometry/boolean/crossing_pairs.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <vector>

#include "support/random.hpp"

namespace karst::test {
namespace {

using detail::Segment;
using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

Segment segment(Point from, Point to) { return Segment{}.along(from, to); }

bool cross(const Segment& s, const Segment& t) { return detail::cross_properly(s.a, s.b, t.a, t.b); }

struct Search {
  Pairs crossing;
  std::size_t tests = 0;
};

Search search(const std::vector<Segment>& segments) {
  Search result;
  const auto test = [&](std::uint32_t id, std::span<const std::uint32_t> others) {
    result.tests += others.size();
    for (const std::uint32_t other : others) {
      if (cross(segments[id], segments[other])) result.crossing.emplace_back(std::max(id, other), std::min(id, other));
    }
    return Status();
  };
  std::vector<std::uint32_t> ids(segments.size());
  std::iota(ids.begin(), ids.end(), 0U);
  EXPECT_TRUE(detail::CrossingPairs(segments, test).within(ids).ok());
  std::sort(result.crossing.begin(), result.crossing.end());
  return result;
}

TEST(CrossingPairs, FindsEachCrossingOnce) {
  // On a small grid many segments touch or are collinear.
  for (const std::int32_t reach : {6, 40, 100000}) {
    Random random(reach);
    std::vector<Segment> segments;
    while (segments.size() < 1500) {
      const Point from = random.point(reach);
      const Point to = from + random.point(reach / 3);
      if (from != to) segments.push_back(segment(from, to));
    }
    Pairs expected;
    for (std::uint32_t i = 0; i < segments.size(); ++i) {
      for (std::uint32_t j = 0; j < i; ++j) {
        if (cross(segments[i], segments[j])) expected.emplace_back(i, j);
      }
    }
    EXPECT_EQ(search(segments).crossing, expected) << reach;
  }
}

TEST(CrossingPairs, TestsFewPairsInACombAFanOrOneLine) {
  constexpr std::int32_t count = 10000;
  std::vector<Segment> comb;
  std::vector<Segment> fan;
  std::vector<Segment> line;
  for (std::int32_t k = 0; k < count; ++k) {
    comb.push_back(segment(Point{-k, k}, Point{1000000 - k, 1000000 + k}));
    fan.push_back(segment(Point{}, Point{k % 2 == 0 ? 5000 : -5000, k - count / 2}));
    line.push_back(segment(Point{k, k}, Point{k + count, k + count}));
  }
  for (const std::vector<Segment>* segments : {&comb, &fan, &line}) {
    const Search result = search(*segments);
    EXPECT_TRUE(result.crossing.empty());
    EXPECT_LT(result.tests, 100U * count);
  }
}

}  // namespace
}  // namespace karst::test
