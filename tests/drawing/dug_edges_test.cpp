// Which edges are original, and where the back wall is.
#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "drawing/drawn.hpp"
#include "support/allocation_failures.hpp"
#include "support/printers.hpp"
#include "support/random_edits.hpp"

namespace karst::test {
namespace {

/// The rules, cell by cell, for edits on a grid of 16 px. Every fourth line of it is a chunk's side.
struct CellModel {
  static constexpr std::int32_t side = 16 * 256;
  /// A cell and the one beside it.
  using Face = std::pair<Point, Point>;

  std::map<Point, MaterialId> ground;
  std::map<Point, MaterialId> wall;
  std::map<Face, bool> dug;

  void apply(EditKind kind, const Box& cells, MaterialId material) {
    for (Point p = cells.min; p.y < cells.max.y; ++p.y) {
      for (p.x = cells.min.x; p.x < cells.max.x; ++p.x) {
        const bool soft = ground.contains(p) && ground[p] != bedrock;
        if (kind == EditKind::erase || (kind == EditKind::dig && soft)) ground.erase(p);
        if (kind == EditKind::paint && soft) ground[p] = material;
        if (kind == EditKind::place) ground[p] = material;
        if (kind == EditKind::fill) ground.emplace(p, material);
        if (kind == EditKind::place || kind == EditKind::fill) wall.emplace(p, material);
      }
    }
    std::map<Face, bool> open;
    for (const auto& [cell, unused] : ground) {
      for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
        const Face face{cell, cell + step};
        if (!ground.contains(face.second))
          open[face] = dug.contains(face) ? dug[face] : kind == EditKind::dig || kind == EditKind::erase;
      }
    }
    dug = open;
  }

  static std::map<Face, bool> faces_of(const TerrainView& terrain) {
    std::map<Face, bool> faces;
    for (const DrawnEdge& edge : all_edges(terrain)) {
      if (edge.outside != no_material) continue;
      const Point run = edge.to - edge.from;
      const Point step{std::clamp(run.x, -1, 1), std::clamp(run.y, -1, 1)};
      const Point out{step.y, -step.x};
      for (std::int32_t at = side / 2; at < std::abs(run.x + run.y); at += side) {
        const Point inside = edge.from + Point{step.x * at, step.y * at} - out;
        const Point cell{inside.x >> 12, inside.y >> 12};
        faces[{cell, cell + out}] = edge.dug;
      }
    }
    return faces;
  }
};

TEST(DugEdges, AgreeWithACellModelThroughEditsRollbacksAndSaves) {
  DrawingBuilder builder;
  for (int seed = 0; seed < 25; ++seed) {
    Random random(seed);
    Terrain terrain = soil_clay_bedrock(14);
    CellModel model;
    std::pair<Snapshot, CellModel> kept{must(terrain.snapshot()), model};
    for (int step = 0; step < 50; ++step) {
      std::vector<Edit> edits;
      for (int count = random.one_in(4) ? 4 : 1; count > 0; --count) {
        const Point low = random.point(5);
        const Point size{random.between(1, 5), random.between(1, 5)};
        const auto kind = static_cast<EditKind>(random.between(0, 4));
        const auto material = static_cast<MaterialId>(random.between(1, 3));
        model.apply(kind, {low, low + size}, material);
        edits.push_back(
            {kind, must(rect({px(16 * low.x), px(16 * low.y)}, {px(16 * size.x), px(16 * size.y)})), material});
      }
      must(edits.size() == 1 ? terrain.apply(edits[0]) : terrain.apply(edits));
      if (random.one_in(10)) kept = {must(terrain.snapshot()), model};
      if (random.one_in(15)) terrain = reloaded(terrain);
      if (random.one_in(15)) {
        must(terrain.restore(kept.first));
        model = kept.second;
      }
      ASSERT_EQ(CellModel::faces_of(terrain), model.dug) << "seed " << seed << ", step " << step;
    }
    for (Point cell{-6, -6}; cell.y < 11; ++cell.y) {
      for (cell.x = -6; cell.x < 11; ++cell.x) {
        const Point middle{px(16 * cell.x + 8), px(16 * cell.y + 8)};
        const TexturedMesh wall = must(builder.back_wall(terrain, terrain.chunk_at(middle)));
        ASSERT_EQ(sample(wall, middle).has_value(), model.wall.contains(cell)) << seed;
      }
    }
  }
}

double distance_to_outline(const Shape& shape, double x, double y) {
  double least = 1e18;
  for (const Ring& ring : shape.rings()) {
    const auto points = shape.points(ring);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Point a = points[i];
      const Point run = points[(i + 1) % points.size()] - a;
      const double t =
          std::clamp(((x - a.x) * run.x + (y - a.y) * run.y) / (1.0 * run.x * run.x + 1.0 * run.y * run.y), 0.0, 1.0);
      least = std::min(least, std::hypot(a.x + t * run.x - x, a.y + t * run.y - y));
    }
  }
  return least;
}

TEST(DugEdges, OnTracedGroundAnEdgeFarFromEveryDigIsOriginalAndOneFarFromEverythingLaidIsDug) {
  Terrain terrain = traced_hills();
  std::vector<Shape> laid{must(terrain.outline())};
  std::vector<Shape> taken{};
  const Shape rock = must(terrain.outline(bedrock));
  Random random(2);
  for (int i = 0; i < 240; ++i) {
    const Point centre{random.between(0, 200 * 256), random.between(20 * 256, 90 * 256)};
    const Shape brush = must(circle(centre, units(random.between(400, 2200))));
    must(i % 3 == 2 ? terrain.fill(brush, clay) : terrain.dig(brush));
    (i % 3 == 2 ? laid : taken).push_back(brush);
  }
  taken.push_back(rock);  // Digging bares it.
  std::array<int, 2> judged{};
  for (const DrawnEdge& edge : all_edges(terrain)) {
    if (edge.outside != no_material) {
      ASSERT_FALSE(edge.dug);
      continue;
    }
    const auto lies_by = [&](const Shape& shape) {
      return distance_to_outline(shape, (edge.from.x + edge.to.x) / 2.0, (edge.from.y + edge.to.y) / 2.0) < 80;
    };
    const bool by_laid = std::any_of(laid.begin(), laid.end(), lies_by);
    if (by_laid == std::any_of(taken.begin(), taken.end(), lies_by)) continue;
    ASSERT_EQ(edge.dug, !by_laid) << testing::PrintToString(edge.from) << testing::PrintToString(edge.to);
    ++judged[edge.dug ? 1 : 0];
  }
  EXPECT_GT(std::min(judged[0], judged[1]), 300);
}

double length_of_edges(const TerrainView& terrain, bool dug) {
  double length = 0;
  for (const DrawnEdge& edge : all_edges(terrain)) {
    if (edge.outside == no_material && edge.dug == dug)
      length += std::hypot(edge.to.x - edge.from.x, edge.to.y - edge.from.y);
  }
  return length;
}

// A speck far away makes a brush concave, so that its fills are recorded in the general way.
TEST(DugEdges, AreTheSameForAConvexBrushAsForAnyOther) {
  const Shape speck = must(rect({900_px, 900_px}, {1_px, 1_px}));
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    std::array<Terrain, 2> terrains{traced_hills(), traced_hills()};
    for (Terrain& terrain : terrains) must(terrain.fill(speck));
    std::vector<Shape> used;
    for (int step = 1; step <= 200; ++step) {
      const Point at{random.between(0, 200 * 256), random.between(0, 120 * 256)};
      const Length radius = units(random.between(400, 6000));
      used.push_back(must(seed % 2 == 0 ? circle(at, radius, 16) : capsule(at, at + random.point(9000), radius, 8)));
      // A brush that was used before runs along old edges, and along the places of some that are gone.
      const Shape brush = used[random.one_in(4) ? random.between(0, step - 1) : step - 1];
      const bool fills = random.one_in(2);
      const Snapshot before = must(terrains[0].snapshot());
      const Snapshot other_before = must(terrains[1].snapshot());
      must(fills ? terrains[0].fill(brush, clay) : terrains[0].dig(brush));
      must(fills ? terrains[1].fill(boolean(BooleanOp::unite, brush, speck), clay) : terrains[1].dig(brush));
      if (terrains[0].checksum() != terrains[1].checksum()) {  // Only a convex brush is dropped as a repeat.
        must(terrains[0].restore(before));
        must(terrains[1].restore(other_before));
      }
      if (step % 10 != 0) continue;
      ASSERT_NEAR(length_of_edges(terrains[0], true), length_of_edges(terrains[1], true), 256) << seed << " " << step;
    }
  }
}

TEST(DugEdges, ASlantedFaceThatWasBuriedOrDugAwayIsDugWhenItIsBaredAgain) {
  const auto diamond = [](Point centre, Length radius) { return must(circle(centre, radius, 4)); };
  for (const bool dug_away : {false, true}) {
    Terrain terrain;
    must(terrain.fill(rect({}, {64_px, 4_px})));
    must(terrain.dig(circle({}, 2_px)));
    must(terrain.fill(diamond({24_px, 24_px}, 8_px)));
    if (dug_away) must(terrain.dig(circle({24_px, 24_px}, 12_px)));
    must(terrain.fill(circle({28_px, 28_px}, 22_px)));
    const double before = length_of_edges(terrain, true);
    must(terrain.dig(diamond({32_px, 32_px}, 8_px)));
    EXPECT_NEAR(length_of_edges(terrain, true) - before, 4 * std::hypot(8 * 256, 8 * 256), 1) << dug_away;
  }
}

TEST(DugEdges, AMoundThatGrowsSlowlyInACraterIsOriginal) {
  for (const bool convex : {false, true}) {
    Terrain terrain;
    must(terrain.fill(rect({}, {64_px, 64_px})));
    must(terrain.dig(rect({}, {64_px, 40_px})));
    for (int step = 1; step <= 20; ++step) {
      const Length top = 40_px - units(20 * step);
      const std::vector<Point> mound{
          {10_px, top}, {50_px, top}, {50_px, 50_px}, {30_px, px(convex ? 55 : 45)}, {10_px, 50_px}};
      must(terrain.fill(polygon(mound)));
    }
    EXPECT_EQ(length_of_edges(terrain, true), 24 * 256) << convex;
  }
}

TEST(DugEdges, TheRecordOfFillsThatWereDugAwayDoesNotPileUp) {
  Terrain terrain;
  must(terrain.fill(rect({}, {64_px, 4_px})));
  std::size_t most_bytes = 0;
  for (int step = 0; step < 300; ++step) {
    must(terrain.fill(circle({32_px, 34_px}, units(7000 - 20 * step), 16)));
    must(terrain.dig(rect({0_px, 5_px}, {64_px, 59_px})));
    most_bytes = std::max(most_bytes, must(save(terrain)).size());
  }
  EXPECT_LT(most_bytes, 1000U);
}

TEST(DugEdges, ThePastIsSavedAndStaysOutOfTheChecksum) {
  Terrain carved;
  must(carved.fill(rect({}, {100_px, 40_px})));
  must(carved.dig(rect({}, {100_px, 10_px})));
  Terrain built;
  must(built.fill(rect({0_px, 10_px}, {100_px, 30_px})));
  EXPECT_EQ(carved.checksum(), built.checksum());
  EXPECT_NE(drawing_of(carved), drawing_of(built));
  EXPECT_EQ(drawing_of(reloaded(carved)), drawing_of(carved));

  const Snapshot before = must(carved.snapshot());
  ASSERT_TRUE(make_original(carved));
  for (const DrawnEdge& edge : all_edges(carved)) EXPECT_FALSE(edge.dug);
  DrawingBuilder builder;
  EXPECT_TRUE(sample(must(builder.back_wall(carved, {})), {5_px, 5_px}));
  ASSERT_TRUE(make_original(carved, BackWall::reset));
  EXPECT_EQ(drawing_of(carved), drawing_of(built));
  EXPECT_EQ(must(chunks_to_redraw(before, carved)).size(), 2U);
}

TEST(DugEdges, TheWallKeepsWhatWasFirstFilledAndTakesWhatIsPlaced) {
  Terrain terrain = soil_clay_bedrock(14);
  must(terrain.fill(rect({}, {60_px, 60_px})));
  must(terrain.paint(rect({}, {20_px, 60_px}), clay));
  must(terrain.dig(rect({20_px, 0_px}, {20_px, 60_px})));
  must(terrain.fill(rect({20_px, 0_px}, {20_px, 60_px}), clay));
  must(terrain.place(rect({40_px, 0_px}, {20_px, 60_px}), bedrock));
  DrawingBuilder builder;
  const TexturedMesh wall = must(builder.back_wall(terrain, {}));
  EXPECT_EQ(sample(wall, {10_px, 9_px}).value().material, soil);
  EXPECT_EQ(sample(wall, {30_px, 9_px}).value().material, soil);
  EXPECT_EQ(sample(wall, {50_px, 9_px}).value().material, bedrock);
}

/// An edit, or now and then a piece that is cut off and stamped elsewhere.
Result<EditReport> random_change(Terrain& terrain, Random& random) {
  if (!random.one_in(5)) return terrain.apply(random_edit(random, 100 * 256, 50 * 256));
  Terrain copy = must(Terrain::create(must(terrain.snapshot())));
  const Detached cut = must(shatter(copy, circle(random.point(80 * 256), 40_px), {.cells = 1}));
  if (cut.fragments.empty()) return EditReport{};
  return stamp(terrain, cut.fragments[0].terrain,
               {random.point(80 * 256), degrees(random.between(0, 359)), random.one_in(3)});
}

TEST(Redrawing, TheListAndTheRevisionsNameEveryChunkThatLooksDifferent) {
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Terrain terrain = three_material_terrain(14);
    Snapshot kept = must(terrain.snapshot());
    std::map<ChunkId, std::pair<std::uint64_t, std::vector<std::int64_t>>> shown;
    for (int step = 0; step < 40; ++step) {
      if (random.one_in(8)) kept = must(random.one_in(2) ? terrain.snapshot() : reloaded(terrain).snapshot());
      const Snapshot drawn = must(terrain.snapshot());
      must(random.one_in(8) ? terrain.restore(kept) : random_change(terrain, random));
      const Array<ChunkId> listed = must(chunks_to_redraw(drawn, terrain));
      for (const ChunkId id : must(drawn_chunks(terrain))) shown[id];
      for (auto& [id, old] : shown) {
        const std::pair now{drawing_revision(terrain, id), drawing_of(terrain, id)};
        ASSERT_EQ(now.first == 0, now.second.empty());
        if (now.second != old.second) {
          ASSERT_NE(now.first, old.first) << seed << " " << step;
          ASSERT_TRUE(std::binary_search(listed.begin(), listed.end(), id)) << seed << " " << step;
        }
        old = now;
      }
    }
  }
}

TEST(Redrawing, SavesDeltasAndRestoresIntoAnotherAllocatorLookTheSameAndGoOnAlike) {
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Terrain terrain = three_material_terrain(14);
    Terrain follower = reloaded(terrain);
    FailingAllocator memory;
    Terrain copy = three_material_terrain(14, {}, memory.get());
    for (int round = 0; round < 5; ++round) {
      const Snapshot base = must(terrain.snapshot());
      Terrain loaded = reloaded(terrain);
      for (int step = 0; step < 8; ++step) {
        Random same = random;
        must(random_change(terrain, random));
        must(random_change(loaded, same));
      }
      must(apply_delta(follower, must(save_delta(base, terrain))));
      must(copy.restore(must(terrain.snapshot())));
      const Array<std::uint8_t> bytes = must(save(terrain));
      for (const Terrain* other : {&loaded, &follower, &copy}) {
        ASSERT_EQ(drawing_of(*other), drawing_of(terrain)) << seed << " " << round;
        ASSERT_TRUE(std::ranges::equal(must(save(*other)), bytes)) << seed << " " << round;
      }
    }
  }
}

TEST(Redrawing, RunningOutOfMemoryChangesNoLook) {
  FailingAllocator memory;
  Terrain terrain = soil_clay_bedrock(14, {}, memory.get());
  Terrain piece;
  must(piece.fill(circle({}, 12_px)));
  must(piece.dig(circle({10_px, 0_px}, 6_px)));
  const auto attempt = [&](auto call) {
    const Snapshot shared = must(terrain.snapshot());
    const std::vector<std::int64_t> before = drawing_of(terrain);
    (void)fail_each_allocation(memory, call, [&] { ASSERT_EQ(drawing_of(terrain), before); });
  };
  attempt([&] { return terrain.fill(rect({}, {100_px, 64_px})); });
  must(terrain.dig(circle({64_px, 0_px}, 30_px)));
  attempt([&] { return stamp(terrain, piece, {{60_px, 20_px}, degrees(40)}); });
  attempt([&] { return terrain.place(circle({64_px, 0_px}, 14_px), clay); });
  const Snapshot other = must(reloaded(terrain).snapshot());
  attempt([&] { return make_original(terrain); });
  attempt([&] { return terrain.restore(other); });
  const Array<std::uint8_t> bytes = must(save(terrain));
  (void)fail_each_allocation(memory, [&] { return load(bytes, {}, memory.get()); });
  (void)fail_each_allocation(memory, [&] {
    DrawingBuilder builder(memory.get());
    const Result<TexturedMesh> ground = builder.ground(terrain, {});
    return ground ? builder.strip(terrain, {}) : ground;
  });
}

}  // namespace
}  // namespace karst::test
