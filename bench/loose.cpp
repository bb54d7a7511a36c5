// Craters on the painted map, each followed by a search for what it cut loose, or by clearing away what it left.
#include "karst/brush.hpp"
#include "karst/islands.hpp"
#include "painted.hpp"

namespace karst::bench {
namespace {

/// What comes loose is left in place, so that the craters meet the same ground as in their own row.
void dig_and_find_loose(benchmark::State& state) {
  const Box map = painted_map().bounds();
  const Shape anchors[] = {
      must(rect(Point{map.min.x, map.max.y} - Point{0_px, 1_px}, {units(map.max.x - map.min.x), 2_px}))};
  MeshBuilder meshes;
  time_shelling(state, "craters", craters(), [&](Terrain& terrain, const Blast& blast) {
    const EditReport report = must(terrain.dig(blast.brush));
    mesh_changes(terrain, report, meshes);
    benchmark::DoNotOptimize(must(find_loose(terrain, report, anchors)).islands.size());
  });
}

/// Over the whole of each changed chunk, or only around the crater.
void dig_and_remove_crumbs(benchmark::State& state, bool whole_chunks) {
  constexpr CrumbOptions options{.min_thickness = 1_px};
  MeshBuilder meshes;
  time_shelling(state, whole_chunks ? "crumbs" : "crumbs_near", craters(), [&](Terrain& terrain, const Blast& blast) {
    const EditReport report = must(terrain.dig(blast.brush));
    mesh_changes(terrain, report, meshes);
    const EditReport cleared = must(whole_chunks ? remove_crumbs(terrain, report.changed, options)
                                                 : remove_crumbs_near(terrain, report, options));
    mesh_changes(terrain, cleared, meshes);
  });
}

const bool loose_registered =
    add_painted_row("loose/karst", dig_and_find_loose) &&
    add_painted_row("crumbs/karst", [](benchmark::State& state) { dig_and_remove_crumbs(state, true); }) &&
    add_painted_row("crumbs/karst_near", [](benchmark::State& state) { dig_and_remove_crumbs(state, false); });

}  // namespace
}  // namespace karst::bench
