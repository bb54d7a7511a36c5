// The short cuts of a cast, against striking each edge in the way that serves any hull.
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
    if (!detail::is_short(edge.bounds) || !detail::is_short(detail::box_of({}, way))) continue;
    detail::BoxEntry entry;
    RC_ASSERT(find_entry(edge, detail::moved(hull.bounds(), from), way, entry) == expected.has_value());
    if (!expected) continue;
    const detail::Blow blow{entry.time, entry.face(edge, hull.bounds())};
    RC_ASSERT(detail::compare(blow.time, expected->time) == 0);
    RC_ASSERT(blow.face.from == expected->face.from);
    RC_ASSERT(blow.face.to == expected->face.to);
    RC_ASSERT(blow.face.at_corner == expected->face.at_corner);
  }
}

RC_GTEST_PROP(Strike, TheSieveDropsNoEdgeThatIsStruck, (std::uint64_t seed)) {
  constexpr std::int32_t longest = detail::EdgeSieve::short_length;
  Random random(seed);
  const std::int32_t reach = std::array{4, 500, longest / 2, longest}[random.between(0, 3)];
  const Point centre = random.point(coordinate_limit / 2);
  std::vector<detail::NearEdge> edges(random.between(0, 140));
  for (detail::NearEdge& edge : edges) {
    edge.from = centre + random.point(random.one_in(4) ? 8 * reach : reach);
    edge.to = edge.from + (random.one_in(8) ? Point{reach, -reach} : random.point(reach));
    edge.bounds = detail::box_of(edge.from, edge.to);
  }
  detail::EdgeSieve sieve(nullptr);
  RC_ASSERT(sieve.fill(edges, true));
  for (int i = 0; i < 20; ++i) {
    const Hull hull = *Hull::box({{}, Point{random.between(1, reach), random.between(1, reach)}});
    const Point from = centre + random.point(reach);
    const Point way = random.point(reach / 2);
    const Box start = detail::moved(hull.bounds(), from);
    std::vector<bool> passed(edges.size());
    sieve.for_each(detail::swept(start, way), detail::moved(start, way),
                   [&](const detail::NearEdge& edge) { passed[&edge - edges.data()] = true; });
    for (std::size_t k = 0; k < edges.size(); ++k) RC_ASSERT(passed[k] || !strike(edges[k], hull, from, way));
  }
}

}  // namespace
}  // namespace karst::test
