// `polygon` skips the overlay for a ring that it can prove simple. `boolean` never does.
#include <gtest/gtest.h>

#include "karst/boolean.hpp"
#include "karst/transform.hpp"
#include "support/printers.hpp"
#include "support/random.hpp"

namespace karst::test {
namespace {

void expect_as_overlay(Path ring) {
  for (const FillRule rule : {FillRule::even_odd, FillRule::positive, FillRule::negative})
    ASSERT_EQ(*polygon(ring, rule), *boolean(BooleanOp::unite, {&ring, 1}, {}, rule));
}

TEST(SimpleRing, GivesWhatTheOverlayGivesOnTinyGrids) {
  Random random(1);
  for (int i = 0; i < 5000 && !HasFailure(); ++i) {
    std::vector<Point> ring = random.points(random.between(0, 7), i % 2 == 0 ? 3 : 50);
    if (!ring.empty() && random.one_in(4)) ring.push_back(ring.front());
    expect_as_overlay(ring);
  }
}

TEST(SimpleRing, GivesWhatTheOverlayGivesForStarsThatWindOnceOrTwice) {
  Random random(2);
  for (int i = 0; i < 300 && !HasFailure(); ++i) {
    const int windings = std::array{1, -1, 2}[i % 3];
    std::vector<Point> ring(25);
    for (int k = 0; k < 25; ++k) ring[k] = to_world({{}, turns(k * windings, 25)}, Point{random.between(10, 900), 0});
    expect_as_overlay(ring);
  }
}

}  // namespace
}  // namespace karst::test
