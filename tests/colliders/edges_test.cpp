// The edge tracker, and the welding that both trackers share.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <set>
#include <tuple>

#include "core/rounding.hpp"
#include "karst/karst.hpp"
#include "mirror.hpp"
#include "support/allocation_failures.hpp"
#include "support/must.hpp"
#include "terrain/state.hpp"

namespace karst::test {
namespace {

using EdgeSet = std::multiset<std::tuple<ChunkId, std::array<Point, 4>, MaterialId>>;

/// What an engine would hold. It throws if it is told to do what it cannot.
struct HeldEdges {
  explicit HeldEdges(const GroundColliderOptions& options, Allocator* allocator = nullptr)
      : tracker(must(EdgeTracker::create(options, allocator))) {}

  EdgeChanges follow(const Terrain& terrain) { return apply(must(tracker.update(terrain))); }
  EdgeChanges apply(const EdgeChanges& changes) {
    for (const std::uint32_t id : changes.removed)
      if (by_id.erase(id) == 0) throw std::runtime_error("an edge was removed that is not there");
    for (const GroundEdge& edge : changes.rejoined) {
      GroundEdge& held = by_id.at(edge.id);
      if (held == edge || held.from != edge.from || held.to != edge.to) throw std::runtime_error("not only the ghosts");
      held = edge;
    }
    for (const GroundEdge& edge : changes.added)
      if (!by_id.emplace(edge.id, edge).second) throw std::runtime_error("an id was given twice");
    return changes;
  }
  [[nodiscard]] EdgeSet all() const {
    EdgeSet edges;
    for (const auto& [id, e] : by_id) edges.insert({e.chunk, {e.before, e.from, e.to, e.after}, e.material});
    return edges;
  }

  EdgeTracker tracker;
  std::map<std::uint32_t, GroundEdge> by_id;
};

EdgeSet edges_of_chains(const GroundColliderOptions& options, const Terrain& terrain) {
  EdgeSet edges;
  for (const auto& [chunk, chains] : Mirror(options, terrain).chunks)
    for (const OwnedCollider& c : chains)
      for (std::ptrdiff_t i = 0; i < c.edge_count(); ++i)
        edges.insert({chunk, {c.at(i - 1), c.at(i), c.at(i + 1), c.at(i + 2)}, c.material});
  return edges;
}

RC_GTEST_PROP(Edges, AreThoseOfFreshChainsAfterEditsAndRestores, ()) {
  RandomGround ground = any_ground();
  GroundColliderOptions options = ground.options(GroundColliderKind::chains);
  options.scale.flip_y = ground.between(0, 1) == 0;
  if (ground.between(0, 3) == 0) options.only.erase(2);
  HeldEdges held(options);
  std::vector<Snapshot> history;
  for (int round = 0; round < 10; ++round) {
    history.push_back(*ground.terrain.snapshot());
    for (int edits = ground.between(1, 3); edits > 0; --edits) ground.edit();
    if (ground.between(0, 4) == 0) RC_ASSERT(ground.terrain.restore(history[ground.between(0, round)]).ok());
    held.follow(ground.terrain);
    RC_ASSERT(held.all() == edges_of_chains(options, ground.terrain));
  }
}

/// The rule of weld.hpp, applied to all vertices at once and with no grid.
std::map<Point, Point> weld_all(const std::set<Point>& vertices, std::int32_t spacing) {
  const auto colour = [&](Point p) {
    return (detail::floor_div(p.x, spacing) & 1) + 2 * (detail::floor_div(p.y, spacing) & 1);
  };
  std::vector<Point> kept;
  for (int turn = 0; turn < 4; ++turn)
    for (const Point p : vertices)
      if (colour(p) == turn && std::ranges::none_of(kept, [&](Point k) { return length(k - p) < spacing; }))
        kept.push_back(p);
  std::map<Point, Point> places;
  for (const Point p : vertices)
    places[p] = std::ranges::min(kept, {}, [p](Point k) { return std::pair(detail::dot(k - p, k - p), k); });
  return places;
}

RC_GTEST_PROP(Edges, AreWeldedAsIfAllAtOnce, ()) {
  RandomGround ground = any_ground();
  const Length spacing = ground.options(GroundColliderKind::chains).min_edge + units(1);
  HeldEdges welded({.min_edge = spacing});
  for (int i = 0; i < 10; ++i) {
    ground.edit();
    welded.follow(ground.terrain);
  }
  HeldEdges exact({});
  exact.follow(ground.terrain);
  std::set<Point> vertices;
  for (const auto& [id, edge] : exact.by_id) vertices.insert(edge.from);
  const std::map<Point, Point> places = weld_all(vertices, spacing.units());

  std::multiset<std::pair<Point, Point>> expected;
  std::multiset<std::pair<Point, Point>> found;
  for (const auto& [id, edge] : exact.by_id)
    if (places.at(edge.from) != places.at(edge.to)) expected.emplace(places.at(edge.from), places.at(edge.to));
  for (const auto& [id, edge] : welded.by_id) found.emplace(edge.from, edge.to);
  RC_ASSERT(found == expected);
}

// Rectangles of up to 40 chunks a side, so that whole leaves of the chunk tree fill, change material and empty.
RC_GTEST_PROP(Edges, EncloseTheGroundAndWakeAllOfItWhereWholeBlocksChange, ()) {
  RandomGround ground(*rc::gen::inRange(0, 1 << 20), 3, 0);
  HeldEdges held({.only = {1, 3}});
  Mirror chains({.only = {1, 3}});
  for (int round = 0; round < 6; ++round) {
    const Snapshot before = *ground.terrain.snapshot();
    const auto side = [&](int least) { return 8 * ground.between(least, least + 40) + ground.between(0, 3) / 3; };
    const Shape shape = *rect(Point{side(-30), side(-30)}, Point{side(1), side(1)});
    must(round % 3 == 2 ? ground.terrain.dig(shape)
                        : ground.terrain.place(shape, static_cast<MaterialId>(ground.between(1, 3))));
    const EdgeChanges changes = held.follow(ground.terrain);
    chains.follow(ground.terrain);

    std::int64_t twice_area = 0;
    for (const auto& [id, edge] : held.by_id) twice_area += detail::cross(edge.from, edge.to);
    RC_ASSERT(twice_area == ground.terrain.twice_area(1) + ground.terrain.twice_area(3));
    if (round == 0) continue;
    RC_ASSERT(held.tracker.earlier().checksum() == before.checksum());
    RC_ASSERT(std::ranges::is_sorted(chains.tracker.edited()));
    for (int i = 0; i < 50; ++i) {
      const Point p{side(-30) + 3, side(-30) + 3};
      if (locate(before, p) == locate(ground.terrain, p)) continue;
      RC_ASSERT(std::ranges::any_of(changes.wake, [p](const Box& box) { return box.contains(p); }));
      RC_ASSERT(std::ranges::binary_search(chains.tracker.edited(), ground.terrain.chunk_at(p)));
    }
  }
}

TEST(Edges, ANotchReplacesOnlyTheEdgeThatItCuts) {
  Terrain terrain;
  must(terrain.fill(rect({0_px, 0_px}, {640_px, 30_px})));
  HeldEdges held(box2d_v2_options(GroundColliderKind::chains));
  EXPECT_EQ(held.follow(terrain).added.size(), 22U);
  must(terrain.dig(rect({150_px, 25_px}, {10_px, 10_px})));
  const EdgeChanges changes = held.follow(terrain);
  EXPECT_EQ(changes.removed.size(), 1U);
  EXPECT_EQ(changes.added.size(), 5U);
  EXPECT_EQ(changes.rejoined.size(), 2U);
  ASSERT_EQ(changes.wake.size(), 1U);
  EXPECT_EQ(changes.wake[0], terrain.chunk_bounds({2, 0}));

  const EdgeChanges none = held.follow(terrain);
  EXPECT_TRUE(none.wake.empty() && none.removed.empty() && none.added.empty() && none.rejoined.empty());
  held.tracker.reset();
  EXPECT_EQ(must(held.tracker.update(terrain)).added.size(), 26U);
}

TEST(Edges, OfAFullMapTakeMemoryByItsOutlineAndNotItsArea) {
  const auto peak_bytes = [](Length side) {
    Terrain terrain;
    must(terrain.fill(rect({}, {side, side})));
    FailingAllocator memory;
    EXPECT_EQ(std::ssize(HeldEdges({}, memory.get()).follow(terrain).added), 4 * side.units() / (64_px).units());
    return memory.peak_bytes();
  };
  EXPECT_LT(peak_bytes(16384_px), 6 * peak_bytes(4096_px));
}

TEST(Edges, MakeUpForAnUpdateThatRanOutOfMemory) {
  RandomGround ground(7, 4, 1);
  const Terrain before = *Terrain::create(*ground.terrain.snapshot());
  for (int i = 0; i < 25; ++i) ground.edit();
  const Terrain between = *Terrain::create(*ground.terrain.snapshot());
  for (int i = 0; i < 5; ++i) ground.edit();
  const GroundColliderOptions options{.min_edge = units(3), .min_area = 4};
  const EdgeSet expected = edges_of_chains(options, ground.terrain);
  with_each_allocation_failing([&](FailingAllocator& memory, auto fail) {
    HeldEdges held(options, memory.get());
    held.follow(before);
    if (fail([&] { return held.tracker.update(between); })) return;
    EXPECT_FALSE(held.follow(ground.terrain).wake.empty());
    EXPECT_EQ(held.all(), expected);
    EXPECT_EQ(held.tracker.earlier().checksum(), before.checksum());
  });
}

TEST(Edges, AreOnlyForChains) {
  EXPECT_STREQ(EdgeTracker::create({.kind = GroundColliderKind::loops}).error().message,
               "kind: only chains can be given as edges");
  EXPECT_EQ((*EdgeTracker::create({.min_edge = 33_px})).update(Terrain()).error().code, ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace karst::test
