// Each quick way to edit or to mesh a chunk, against the plain one.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>
#include <tuple>

#include "chunk/overlay/chunk_overlay.hpp"
#include "chunk/overlay/convex_cut.hpp"
#include "chunk/overlay/plain_overlay.hpp"
#include "edit_cases.hpp"
#include "karst/brush.hpp"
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

RC_GTEST_PROP(ChunkOverlay, GivesWhatTheGeneralKernelGives, (bool soil_only)) {
  const Scale scale = any_scale();
  EditSource source(scale, any_seed(), soil_only);
  Terrain terrain = three_material_terrain(scale.shift);
  const detail::State& state = detail::TerrainAccess::state(terrain);
  const std::int32_t size = state.chunk_size();
  detail::BrushSplitter splitter(nullptr);
  detail::ChunkOverlay fast(nullptr);
  Array<detail::ChunkEdge> scratch;
  const auto is_plain = [&](detail::Layer a, detail::Layer ground, detail::Layer upper, detail::Rule rule) {
    const detail::Layer b = *detail::plain_overlay(ground, upper, rule, size, scratch);
    return a.base == b.base && std::equal(a.edges.begin(), a.edges.end(), b.edges.begin(), b.edges.end());
  };
  for (int i = any_count(60); i > 0; --i) {
    const Edit edit = source.next();
    const detail::MaterialMap map = map_of(terrain, edit);
    const std::span<const detail::BrushSpan> spans = *splitter.split(edit.shape, scale.shift, 1000);
    for (const detail::BrushSpan& span : spans) {
      const detail::Chunk& chunk = state.tree.find(span.first);
      const detail::Layer ground = chunk.layer();
      const detail::Layer other = state.tree.find({0, 0}).layer();
      RC_ASSERT(is_plain(*fast.run(ground, span.brush, {&map}, size), ground, span.brush, {&map}));
      RC_ASSERT(is_plain(*fast.run(ground, other, {}, size), ground, other, {}));
      if (!edit.shape.is_convex()) continue;
      RC_ASSERT(is_plain(*fast.run_convex(chunk, span.brush, map, size), ground, span.brush, {&map}));
    }
    RC_ASSERT(terrain.apply(edit).ok());
  }
}

TEST(ConvexCut, TakesNearlyEveryStepOfAStroke) {
  Terrain terrain;
  ASSERT_TRUE(terrain.fill(rect({-2000_px, -2000_px}, {4000_px, 4000_px})));
  const detail::State& state = detail::TerrainAccess::state(terrain);
  detail::BrushSplitter splitter(nullptr);
  Array<detail::ChunkEdge> out;
  Random random(1);
  int cuts = 0;
  int declined = 0;
  for (Point at; cuts < 1000;) {
    const Point from = std::exchange(at, at + random.point(6000) + Point{1000, 0});
    const Edit edit{EditKind::dig, *capsule(from, at, 12_px, 12)};
    const std::span<const detail::BrushSpan> spans = *splitter.split(edit.shape, state.shift, 1000);
    for (const detail::BrushSpan& span : spans) {
      const detail::Chunk& chunk = state.tree.find(span.first);
      ASSERT_TRUE(out.resize_for_overwrite(chunk.edge_count + detail::most_cut_edges));
      const detail::CutOutcome outcome = convex_cut(chunk, span.brush, map_of(terrain, edit), state.chunk_size(), out);
      declined += outcome == detail::CutOutcome::declined ? 1 : 0;
      ++cuts;
    }
    ASSERT_TRUE(terrain.apply(edit));
  }
  EXPECT_LT(declined, cuts / 5);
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
  for (int sides = 60; sides < 270; sides += sides < 70 || sides > 235 ? 1 : 15) {
    Terrain terrain;
    ASSERT_TRUE(terrain.fill(rect({}, {64_px, 64_px})));
    ASSERT_TRUE(terrain.dig(circle({32_px, 32_px}, 28_px, sides)));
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
