// Each quick way to edit or to mesh a chunk, against the plain one.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>
#include <tuple>

#include "chunk/overlay/brush_cut.hpp"
#include "chunk/overlay/chunk_cutter.hpp"
#include "chunk/overlay/plain_overlay.hpp"
#include "chunk/storage/edge_tally.hpp"
#include "edit_cases.hpp"
#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/transform.hpp"
#include "mesh/chunk_mesher.hpp"
#include "support/validate.hpp"
#include "terrain/edit/brush_split.hpp"

namespace karst::test {
namespace {

/// Random edits, mixed with strokes, whose capsules share corners and edges with the one before.
class EditSource {
 public:
  EditSource(Scale scale, std::uint64_t seed, bool soil_only)
      : scale_(scale), random_(seed), soil_only_(soil_only), radius_(units(random_.between(2, scale.size / 2))) {}

  Edit next() {
    Edit edit = random_edit(random_, scale_.reach, scale_.size);
    if (soil_only_) edit = {random_.one_in(2) ? EditKind::dig : EditKind::fill, edit.shape};
    if (random_.one_in(3)) return edit;
    if (random_.one_in(6)) {
      stroke_ = edit;
      at_ = random_.point(scale_.reach);
    }
    Point step = random_.point(scale_.size / 2);
    if (random_.one_in(4)) step.y = 0;
    stroke_.shape = *capsule(at_, at_ + step, radius_, 12);
    at_ = at_ + step;
    return stroke_;
  }

 private:
  Scale scale_;
  Random random_;
  bool soil_only_;
  Length radius_;
  Edit stroke_{EditKind::fill};
  Point at_;
};

detail::MaterialMap map_of(const Terrain& terrain, const Edit& edit) {
  detail::MaterialMap map{};
  for (const MaterialId id : {no_material, soil, sand, bedrock}) map[id] = expected_after(terrain, edit, id);
  return map;
}

detail::ChunkBrush brush_in(const detail::State& state, const detail::BrushSpan& span, const Shape& shape,
                            const detail::MaterialMap& map) {
  const auto local = [&](Point p) {
    p = p - state.origin(span.first);
    return Point{std::clamp(p.x, 0, state.chunk_size()), std::clamp(p.y, 0, state.chunk_size())};
  };
  return {span.brush, {local(shape.bounds().min), local(shape.bounds().max)}, map, state.chunk_size()};
}

/// Holds the quick overlays against the general kernel, in each chunk that an edit is about to change.
class OverlayJudge {
 public:
  void check(const Terrain& terrain, const Edit& edit) {
    const detail::State& state = detail::TerrainAccess::state(terrain);
    const std::int32_t size = state.chunk_size();
    const detail::MaterialMap map = map_of(terrain, edit);
    const std::span<const detail::BrushSpan> spans = *splitter_.split(edit.shape, state.shift, 1000);
    for (const detail::BrushSpan& span : spans) {
      const detail::Chunk& chunk = state.tree.find(span.first);
      const detail::Layer ground = chunk.layer();
      const detail::Layer other = state.tree.find({0, 0}).layer();
      const detail::ChunkRef covered(pool_,
                                     pool_.make(*detail::plain_overlay(ground, other, {}, size, scratch_), size));
      RC_ASSERT(shows(*covered, *cutter_.overlay().run(ground, other, {}, size)));

      const detail::ChunkRef plain(
          pool_, pool_.make(*detail::plain_overlay(ground, span.brush, {&map}, size, scratch_), size));
      RC_ASSERT(shows(*plain, *cutter_.overlay().run(ground, span.brush, {&map}, size)));
      detail::SideEffects effects;
      const detail::ChunkRef cut = cutter_.cut(chunk, brush_in(state, span, edit.shape, map), effects);
      RC_ASSERT(same_ground(*plain, *cut));
      RC_ASSERT(plain->sole == cut->sole && plain->has_worn_edge == cut->has_worn_edge);
      RC_ASSERT(plain->materials == cut->materials && plain->areas == cut->areas);
      check_widths(chunk, brush_in(state, span, edit.shape, map));
      check_head(*cut, size);
      for (const detail::Side side : detail::all_sides) {
        RC_ASSERT(std::equal(plain->runs(side).begin(), plain->runs(side).end(), cut->runs(side).begin(),
                             cut->runs(side).end()));
      }
    }
  }

 private:
  /// Peers cut in different widths, so those must agree even on whether to decline.
  static void check_widths(const detail::Chunk& chunk, const detail::ChunkBrush& brush) {
    const auto cut = [&](detail::LaneWidth width) {
      Array<detail::ChunkEdge> out;
      RC_ASSERT(out.resize(detail::cut_room(chunk.edge_count)));
      const detail::CutResult result = cut_with_brush(chunk, brush, out, width);
      return std::tuple(result.outcome, result.most_error, result.crossed_length, std::vector(out.begin(), out.end()));
    };
    const bool same = cut(detail::LaneWidth::four) == cut(detail::LaneWidth::eight);
    RC_ASSERT(same);
  }

  /// The hash and the areas, against plain sums, and in both widths.
  static void check_head(const detail::Chunk& chunk, std::int32_t size) {
    if (chunk.uniform()) return;
    std::array<std::int64_t, 256> expected{};
    Array<detail::Edge> closed;
    RC_ASSERT(closed_edges(chunk, size, {}, closed));
    for (const detail::Edge& edge : closed) {
      expected[edge.tag.left] += detail::cross(edge.a, edge.b);
      expected[edge.tag.right] -= detail::cross(edge.a, edge.b);
    }
    std::array<std::int64_t, 256> areas{};
    add_areas(chunk, size, 1, areas);
    RC_ASSERT(std::equal(areas.begin() + 1, areas.end(), expected.begin() + 1));

    const MaterialId first = std::max(chunk.edges()[0].tag.left, chunk.edges()[0].tag.right);
    for (const bool several : {false, true}) {
      const auto tally = [&](detail::LaneWidth width) {
        return run_in_lanes(width, [&]<class L>(std::type_identity<L>) {
          std::vector<detail::SideEnd> ends(2 * chunk.edges().size());
          const detail::EdgeTally found = detail::tally_edges<L>(chunk.edges(), first, several, size, ends.data());
          return std::tuple(found.hash, found.areas.materials, found.areas.areas, found.has_worn_edge, ends);
        });
      };
      const auto in_four = tally(detail::LaneWidth::four);
      const bool same = in_four == tally(detail::LaneWidth::eight);
      RC_ASSERT(same && chunk.hash == chunk.base + std::get<0>(in_four));
      RC_ASSERT(std::get<1>(in_four) == (several ? chunk.materials : std::array<MaterialId, 2>{chunk.sole}));
    }
  }

  detail::BrushSplitter splitter_{nullptr};
  detail::ChunkPool pool_{nullptr};
  detail::ChunkCutter cutter_{pool_};
  Array<detail::ChunkEdge> scratch_;
};

RC_GTEST_PROP(ChunkOverlay, GivesWhatTheGeneralKernelGives, (bool soil_only)) {
  const Scale scale = any_scale();
  EditSource source(scale, any_seed(), soil_only);
  Terrain terrain = three_material_terrain(scale.shift);
  OverlayJudge judge;
  for (int i = any_count(60); i > 0; --i) {
    const Edit edit = source.next();
    judge.check(terrain, edit);
    RC_ASSERT(terrain.apply(edit).ok());
  }
}

/// Small brushes crowd the chunk. On a coarse grid, they also share corners and edges with it.
RC_GTEST_PROP(ChunkOverlay, GivesWhatTheGeneralKernelGivesInACrowdedChunk, (bool soil_only)) {
  Random random(any_seed());
  const std::int32_t grid = *rc::gen::element(1, 1, 200);
  Terrain terrain = three_material_terrain(14);
  RC_ASSERT(terrain.fill(rect({}, {64_px, 64_px})).ok());
  OverlayJudge judge;
  for (int i = 0; i < 40; ++i) {
    std::vector<Point> corners = random.points(random.between(3, 7), 1200, Point{8192, 8192} + random.point(i * 200));
    for (Point& p : corners) p = Point{p.x / grid * grid, p.y / grid * grid};
    Edit edit = soil_only ? Edit{random.one_in(4) ? EditKind::fill : EditKind::dig, {}} : random_edit(random, 1, 1);
    edit.shape = *polygon(corners);
    if (i >= 30) judge.check(terrain, edit);
    RC_ASSERT(terrain.apply(edit).ok());
  }
}

/// Each brush is a few triangles of one uneven lattice. So its rings touch each other, also at the ends of edges that
/// the ground has already.
RC_GTEST_PROP(ChunkOverlay, GivesWhatTheGeneralKernelGivesWhereRingsTouch, (bool soil_only)) {
  Random random(any_seed());
  std::array<std::array<Point, 4>, 4> lattice;
  for (int x = 0; x < 4; ++x) {
    for (int y = 0; y < 4; ++y) lattice[x][y] = Point{3000 * (x + 1), 3000 * (y + 1)} + random.point(500);
  }
  Terrain terrain = three_material_terrain(14);
  OverlayJudge judge;
  for (int i = 0; i < 20; ++i) {
    std::vector<std::array<Point, 3>> triangles(random.between(2, 8));
    for (std::array<Point, 3>& corners : triangles) {
      const int x = random.between(0, 2);
      const int y = random.between(0, 2);
      corners = {lattice[x][y], lattice[x + 1][y + 1], random.one_in(2) ? lattice[x + 1][y] : lattice[x][y + 1]};
    }
    Edit edit = soil_only ? Edit{random.one_in(2) ? EditKind::fill : EditKind::dig, {}} : random_edit(random, 1, 1);
    edit.shape = *polygons(std::vector<Path>(triangles.begin(), triangles.end()));
    judge.check(terrain, edit);
    RC_ASSERT(terrain.apply(edit).ok());
  }
}

/// A column of the chunk then has more edges than the cut can read, and the whole has more than any usual overlay.
TEST(Overlays, AgreeInAChunkOfManyThousandHoles) {
  Random random(1);
  Terrain terrain = three_material_terrain(14);
  ASSERT_TRUE(terrain.fill(rect({}, {64_px, 64_px})));
  const auto hole = [&](std::int32_t radius) {
    return *circle(Point{random.between(4000, 8000), random.between(0, 16384)}, units(radius), 12);
  };
  std::vector<Edit> holes(1000);
  for (Edit& edit : holes) edit = {EditKind::dig, hole(60)};
  ASSERT_TRUE(apply_unsnapped(terrain, holes));
  ASSERT_GT(detail::TerrainAccess::state(terrain).tree.find({0, 0}).edge_count, 9000U);
  OverlayJudge judge;
  for (int i = 0; i < 24; ++i) {
    const Edit edit{std::array{EditKind::dig, EditKind::fill, EditKind::paint}[i % 3], hole(200), sand};
    judge.check(terrain, edit);
    ASSERT_TRUE(terrain.apply(edit));
  }
}

/// The share of the chunks that the cut declines, as a game makes the edits in solid ground.
template <class NextEdit>
double share_declined(NextEdit next_edit) {
  Terrain terrain = three_material_terrain(14);
  EXPECT_TRUE(terrain.fill(rect({-2000_px, -2000_px}, {4000_px, 4000_px})));
  const detail::State& state = detail::TerrainAccess::state(terrain);
  detail::BrushSplitter splitter(nullptr);
  Array<detail::ChunkEdge> out;
  int cuts = 0;
  int declined = 0;
  while (cuts < 1000) {
    const Edit edit = next_edit();
    const detail::MaterialMap map = map_of(terrain, edit);
    const std::span<const detail::BrushSpan> spans = *splitter.split(edit.shape, state.shift, 1000);
    for (const detail::BrushSpan& span : spans) {
      const detail::Chunk& chunk = state.tree.find(span.first);
      EXPECT_TRUE(out.resize_for_overwrite(detail::cut_room(chunk.edge_count)));
      const detail::CutResult result = cut_with_brush(chunk, brush_in(state, span, edit.shape, map), out);
      declined += result.outcome == detail::CutResult::declined ? 1 : 0;
      ++cuts;
    }
    EXPECT_TRUE(terrain.apply(edit));
  }
  return 1.0 * declined / cuts;
}

TEST(BrushCut, TakesNearlyEveryStepOfAStroke) {
  Random random(1);
  Point at;
  EXPECT_LT(share_declined([&] {
              const Point from = std::exchange(at, at + random.point(6000) + Point{1000, 0});
              return Edit{EditKind::dig, *capsule(from, at, 12_px, 12)};
            }),
            0.2);
}

TEST(BrushCut, TakesNearlyEveryJaggedCrater) {
  Random random(1);
  EXPECT_LT(share_declined([&] {
              const Point centre = random.point(100000);
              std::vector<Point> corners(24);
              for (int k = 0; k < 24; ++k)
                corners[k] = to_world({centre, turns(k, 24)}, Point{random.between(4000, 6000), 0});
              return Edit{EditKind::dig, *polygon(corners)};
            }),
            0.05);
}

/// Paint leaves junctions, where the two parts of an edge are all but in line.
TEST(BrushCut, TakesNearlyEveryScorchedCrater) {
  Random random(1);
  Point centre;
  bool paints = false;
  EXPECT_LT(share_declined([&] {
              paints = !paints;
              if (!paints) return Edit{EditKind::dig, *circle(centre, 20_px)};
              centre = random.point(50000);
              return Edit{EditKind::paint, *circle(centre, 24_px), sand};
            }),
            0.02);
}

TEST(BrushCut, JoinsTheEdgesThatAJunctionParted) {
  Terrain terrain = three_material_terrain(14);
  ASSERT_TRUE(terrain.fill(rect({2_px, 2_px}, {60_px, 20_px})));
  const std::uint64_t unpainted = terrain.checksum();
  ASSERT_TRUE(terrain.paint(rect({20_px, 10_px}, {5_px, 30_px}), sand));
  ASSERT_TRUE(terrain.paint(rect({30_px, 10_px}, {5_px, 30_px}), sand));
  ASSERT_TRUE(terrain.paint(circle({27_px, 20_px}, 16_px), soil));
  EXPECT_EQ(detail::TerrainAccess::state(terrain).tree.find({0, 0}).edge_count, 4U);
  EXPECT_EQ(terrain.checksum(), unpainted);
}

TEST(BrushCut, LeavesAloneAChunkThatHoldsNothingToChange) {
  Terrain terrain = three_material_terrain(14);
  const std::array slope{Point{2_px, 60_px}, Point{5_px, 13_px}, Point{127_px, 24_px}, Point{125_px, 61_px}};
  ASSERT_TRUE(terrain.fill(polygon(slope), sand));
  ASSERT_TRUE(terrain.paint(rect({70_px, 0_px}, {20_px, 64_px}), soil));
  // Each brush crosses slanted edges in both chunks, and only the second chunk has soil.
  const std::vector<ChunkId> second{{1, 0}};
  const auto changed = [](const EditReport& report) {
    return std::vector(report.changed.begin(), report.changed.end());
  };
  EXPECT_TRUE(changed(*terrain.paint(circle({61_px, 20_px}, 15_px), sand)) == second);
  EXPECT_TRUE(changed(*terrain.dig(circle({62_px, 21_px}, 23_px), {soil})) == second);
}

/// What must not depend on how a chunk is triangulated.
auto substance_of(const Mesh& mesh) {
  std::multiset<std::tuple<Point, Point, int, int>> borders;
  for (const BorderEdge& edge : mesh.borders) borders.emplace(edge.from, edge.to, edge.material, edge.outside);
  using Outline = std::set<std::pair<Point, Point>>;
  std::vector<std::tuple<int, std::uint32_t, std::uint32_t, Outline>> parts;
  bool all_positive = true;
  for (const MeshPart& part : mesh.parts) {
    // An inner side of a triangle is met once each way, so what is left is the outline.
    Outline outline;
    for (const std::vector<Point>& corners :
         triangles_of(mesh.vertices, mesh.indices.subspan(part.first, part.count))) {
      all_positive = all_positive && detail::orient(corners[0], corners[1], corners[2]) > 0;
      for (std::size_t k = 0; k < 3; ++k) {
        if (outline.erase({corners[(k + 1) % 3], corners[k]}) == 0) outline.emplace(corners[k], corners[(k + 1) % 3]);
      }
    }
    parts.emplace_back(part.material, part.first, part.count, outline);
  }
  return std::tuple(std::set(mesh.vertices.begin(), mesh.vertices.end()), borders, parts, all_positive);
}

RC_GTEST_PROP(ChunkMesher, CoversWhatTheSweepCovers, (bool soil_only)) {
  const Scale scale = any_scale();
  EditSource source(scale, any_seed(), soil_only);
  Terrain terrain = three_material_terrain(scale.shift);
  const detail::State& state = detail::TerrainAccess::state(terrain);
  detail::ChunkMesher mesher(nullptr);
  for (int i = any_count(50); i > 0; --i) {
    const EditReport report = *terrain.apply(source.next());
    for (const ChunkId id : report.changed) {
      const auto quick = substance_of(*mesher.build(state, id));
      RC_ASSERT(std::get<3>(quick));
      const bool same = quick == substance_of(*mesher.build_by_sweep(state, id));
      RC_ASSERT(same);
    }
  }
  RC_ASSERT(terrain_fault(terrain) == std::string());
}

/// Sizes on both sides of each fixed capacity of the quick paths.
TEST(FastPaths, HandOverAtTheirLimits) {
  for (const int sides :
       {44, 48, 49, 52, 53, 56, 57, 63, 64, 65, 92, 93, 130, 230, 255, 500, 507, 508, 511, 512, 513, 520}) {
    Terrain terrain = *Terrain::create({.tolerance = 0_px});
    ASSERT_TRUE(terrain.fill(rect({}, {64_px, 64_px})));
    std::vector<Point> gear(sides);
    for (int k = 0; k < sides; ++k)
      gear[k] = to_world({{32_px, 32_px}, turns(k, sides)}, {k % 2 == 0 ? 28_px : 27_px, 0_px});
    ASSERT_TRUE(terrain.dig(polygon(gear)));
    ASSERT_EQ(terrain_fault(terrain), "") << sides;
    // Stripes of ever more materials, the last of which has the highest id.
    while (terrain.add_material({})) {
    }
    for (int stripe = 0; stripe < 8; ++stripe) {
      const auto material = static_cast<MaterialId>(255 - stripe);
      ASSERT_TRUE(terrain.paint(capsule({3_px, 7_px * (stripe + 1)}, {61_px, 7_px * stripe}, 2_px, 8), material));
      MeshBuilder meshes;
      const auto quick = substance_of(*meshes.build(terrain, {0, 0}));
      detail::ChunkMesher plain(nullptr);
      ASSERT_TRUE(quick == substance_of(*plain.build_by_sweep(detail::TerrainAccess::state(terrain), {0, 0}))) << sides;
      ASSERT_EQ(chunk_fault(terrain, {0, 0}), "") << sides;
    }
  }
}

}  // namespace
}  // namespace karst::test
