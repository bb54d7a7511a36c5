// The quick mesher: its order of vertices against a sort, and its triangles against exact judges.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <memory>
#include <set>
#include <tuple>
#include <vector>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "mesh/ring_mesher.hpp"
#include "support/random_edits.hpp"
#include "support/validate.hpp"
#include "terrain/edit_cases.hpp"

namespace karst::test {
namespace {

/// One ring through the points in their order. Ranking does not mind that it crosses itself.
std::unique_ptr<detail::RingEdges> ring_through(const std::vector<Point>& points) {
  auto rings = std::make_unique<detail::RingEdges>();
  rings->count = points.size();
  for (std::size_t i = 0; i < points.size(); ++i) {
    rings->from[i] = detail::to_local(points[i]);
    rings->to[i] = detail::to_local(points[(i + 1) % points.size()]);
  }
  return rings;
}

/// Distinct points in a box, which may be a thin one, in the near or the far corner of a chunk.
std::vector<Point> scattered_points(Random& random, std::size_t count) {
  constexpr std::int32_t size = 1 << detail::max_chunk_shift;
  const Point extent{random.one_in(2) ? size : 40, random.one_in(2) ? size : 40};
  const bool in_far_corner = random.one_in(2);
  std::vector<Point> points{in_far_corner ? Point{size, size} : Point{}};
  for (std::set<Point> taken{points[0]}; points.size() < count;) {
    const Point p{random.between(0, extent.x), random.between(0, extent.y)};
    const Point placed = in_far_corner ? points[0] - p : p;
    if (taken.insert(placed).second) points.push_back(placed);
  }
  return points;
}

/// The triangles follow from the ranks, so this is what makes them the same on every platform.
RC_GTEST_PROP(VertexRanks, AreThoseOfASort, (bool few)) {
  Random random(any_seed());
  const std::vector<Point> points = scattered_points(random, random.between(3, few ? 70 : 511));
  int lead_of_y = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point along = points[(i + 1) % points.size()] - points[i];
    lead_of_y += std::abs(along.y) - std::abs(along.x);
  }
  const bool along_y = points.size() > 64 && lead_of_y > 0;
  const auto key = [&](Point p) { return along_y ? std::pair(12 * p.y + p.x, p.x) : std::pair(12 * p.x + p.y, p.y); };
  std::vector<Point> sorted = points;
  std::sort(sorted.begin(), sorted.end(), [&](Point a, Point b) { return key(a) < key(b); });

  detail::RingColumn<detail::EdgeRanks> ranks;
  RC_ASSERT(rank_vertices(*ring_through(points), 0, ranks));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool right =
        sorted.at(ranks[i].start) == points[i] && sorted.at(ranks[i].end) == points[(i + 1) % points.size()];
    RC_ASSERT(right);
  }
}

RC_GTEST_PROP(VertexRanks, RefuseAPointThatIsPassedTwice, (bool few)) {
  Random random(any_seed());
  std::vector<Point> points = scattered_points(random, random.between(5, few ? 70 : 510));
  points.push_back(points[random.between(1, static_cast<int>(points.size()) - 2)]);
  detail::RingColumn<detail::EdgeRanks> ranks;
  RC_ASSERT(!rank_vertices(*ring_through(points), 0, ranks));
}

Terrain solid_chunk() {
  Terrain terrain = three_material_terrain(detail::max_chunk_shift);
  EXPECT_TRUE(terrain.fill(rect({}, {64_px, 64_px})));
  return terrain;
}

bool quick_mesher_takes(const Terrain& terrain) {
  const detail::State& state = detail::TerrainAccess::state(terrain);
  return std::make_unique<detail::RingMesher>()->build(state, {0, 0}, state.tree.find({0, 0}));
}

/// Holes all over a chunk, or along a trench either way, so that the sweep splits and merges often in each direction.
RC_GTEST_PROP(RingMesher, CoversRiddledAndScorchedGround, (bool scorches)) {
  Random random(any_seed());
  Terrain terrain = solid_chunk();
  const Point spread{random.one_in(3) ? 600 : 8500, random.one_in(3) ? 600 : 8500};
  for (int i = any_count(scorches ? 10 : 30); i > 0; --i) {
    const Point at{8192 + random.between(-spread.x, spread.x), 8192 + random.between(-spread.y, spread.y)};
    const Length radius = units(random.between(200, 900));
    if (scorches) RC_ASSERT(terrain.paint(circle(at, radius + 1_px, 7), sand).ok());
    RC_ASSERT(terrain.dig(circle(at, radius, random.between(3, 8))).ok());
  }
  RC_ASSERT(terrain_fault(terrain) == std::string());
}

/// On a lattice many peaks are equally high, lie in a row, or are met by the sweep at once. Some rings touch.
RC_GTEST_PROP(RingMesher, CoversGroundOnALattice, (bool paints)) {
  Random random(any_seed());
  Terrain terrain = solid_chunk();
  // The last two put points in a row along the sweeping line.
  const Point step = *rc::gen::element(Point{512, 512}, Point{64, 768}, Point{768, 64});
  for (int i = any_count(24); i > 0; --i) {
    const Point at{step.x * random.between(0, 20), step.y * random.between(0, 20)};
    const Point across{step.x * random.between(1, 3), step.y * random.between(1, 3)};
    const std::array<Point, 3> wedge{at, at + Point{across.x, -across.y}, at + across};
    const Shape shape = random.one_in(2) ? *rect(at, across) : *polygon(wedge);
    RC_ASSERT((paints && random.one_in(2) ? terrain.paint(shape, sand) : terrain.dig(shape)).ok());
  }
  RC_ASSERT(terrain_fault(terrain) == std::string());
}

auto contents_of(const Mesh& mesh) {
  std::vector<std::tuple<MaterialId, std::uint32_t, std::uint32_t>> parts;
  for (const MeshPart& part : mesh.parts) parts.emplace_back(part.material, part.first, part.count);
  return std::tuple(std::vector(mesh.vertices.begin(), mesh.vertices.end()),
                    std::vector(mesh.indices.begin(), mesh.indices.end()), parts);
}

/// What earlier meshes left in a builder's memory must not show. On the lattice, some rings touch and are declined.
RC_GTEST_PROP(RingMesher, GivesWhatANewBuilderGives, (bool on_lattice)) {
  Random random(any_seed());
  Terrain terrain = three_material_terrain(detail::max_chunk_shift);
  RC_ASSERT(terrain.fill(rect({}, {128_px, 64_px})).ok());
  MeshBuilder used;
  const auto check = [&](const Result<EditReport>& report) {
    RC_ASSERT(report.ok());
    for (const ChunkId id : report->changed) {
      MeshBuilder fresh;
      const bool same = contents_of(*used.build(terrain, id)) == contents_of(*fresh.build(terrain, id));
      RC_ASSERT(same);
    }
  };
  for (int i = any_count(8); i > 0; --i) {
    const Point centre{8_px * random.between(0, 12), 8_px * random.between(0, 8)};
    const Length radius = on_lattice ? 4_px * random.between(1, 3) : units(random.between(500, 4000));
    const int sides = on_lattice ? 4 : 9;
    const Length dug = random.one_in(3) ? radius + 8_px : radius;
    check(terrain.paint(circle(centre, radius + 4_px, sides), sand));
    check(terrain.dig(circle(centre, dug, sides)));
  }
}

TEST(RingMesher, TakesAChunkFullOfHoles) {
  Terrain terrain = solid_chunk();
  for (int i = 0; i < 100; ++i) {
    ASSERT_TRUE(terrain.dig(circle({4_px + 6_px * (i % 10), 4_px + 6_px * (i / 10)}, 2_px, 5)));
  }
  EXPECT_TRUE(quick_mesher_takes(terrain));
  EXPECT_EQ(terrain_fault(terrain), "");
}

TEST(RingMesher, LeavesRingsThatTouchToTheSweep) {
  Terrain terrain = solid_chunk();
  ASSERT_TRUE(terrain.paint(rect({10_px, 10_px}, {10_px, 10_px}), sand));
  EXPECT_TRUE(quick_mesher_takes(terrain));
  ASSERT_TRUE(terrain.dig(rect({20_px, 20_px}, {10_px, 10_px})));
  EXPECT_FALSE(quick_mesher_takes(terrain));
  EXPECT_EQ(terrain_fault(terrain), "");
}

}  // namespace
}  // namespace karst::test
