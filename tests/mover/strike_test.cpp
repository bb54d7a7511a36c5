// The short way to strike an edge with a box, against the one for any hull.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "mover/space/box_strike.hpp"
#include "mover/space/obstacle.hpp"
#include "support/printers.hpp"
#include "support/random.hpp"

namespace karst::test {
namespace {

RC_GTEST_PROP(Strike, ABoxMeetsTheSameFaceAtTheSameTime, (std::uint64_t seed)) {
  Random random(seed);
  const std::int32_t reach = std::array{3, 6, 500, 1 << 19}[random.between(0, 3)];
  const std::int32_t hull_reach = reach < 1 << 19 ? reach / 2 : max_hull_reach.units() / 2;
  for (int i = 0; i < 2000; ++i) {
    const Point corner = random.point(hull_reach);
    const Hull hull =
        *Hull::box({corner, corner + Point{random.between(1, hull_reach), random.between(1, hull_reach)}});
    detail::NearEdge edge{random.point(reach), random.point(reach)};
    if (random.one_in(8)) edge.to.y = edge.from.y;
    edge.bounds = detail::box_of(edge.from, edge.to);
    const Point from = random.point(reach);
    Point way = random.point(reach);
    if (random.one_in(2)) (random.one_in(2) ? way.x : way.y) = 0;
    const Box passed = detail::swept(detail::moved(hull.bounds(), from), way);
    if (!edge.bounds.meets({passed.min + Point{1, 1}, passed.max - Point{1, 1}})) continue;

    const std::optional<detail::Blow> expected = strike(edge, hull, from, way);
    const detail::BoxStrike box(hull.bounds(), from, way);
    if (!box.suits(edge)) continue;
    detail::Blow blow;
    RC_ASSERT(box.find(edge, blow) == expected.has_value());
    if (!expected) continue;
    RC_ASSERT(detail::compare(blow.time, expected->time) == 0);
    RC_ASSERT(blow.face.from == expected->face.from);
    RC_ASSERT(blow.face.to == expected->face.to);
    RC_ASSERT(blow.face.at_corner == expected->face.at_corner);
  }
}

}  // namespace
}  // namespace karst::test
