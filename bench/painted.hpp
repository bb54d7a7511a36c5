// Play on a painted map: the map, the seeded blasts that every stack is given, and the loop that times karst on them.
//
// The map is Castle, of Debian's hedgewars-data. `--map=NAME`, or KARST_BENCH_MAP, names another of its maps or gives
// the path of any level.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness.hpp"
#include "karst/mesh.hpp"
#include "karst/terrain.hpp"

namespace karst::bench {

/// Takes effect if it is called before the map is first used.
void choose_painted_map(const std::string& name_or_path);

/// The map's ground before any blast. Only rows that `add_painted_row` has registered may ask for it.
const Snapshot& painted_map();

/// `add_row` for a row on the painted map. If the map cannot be read, the row is skipped with the reason.
bool add_painted_row(const std::string& name, const std::function<void(benchmark::State&)>& run);

struct Blast {
  /// Where a ray from above meets the ground that the earlier blasts have left.
  Point centre;
  Length radius;
  /// What is dug, and the corners that it is made from.
  Shape brush;
  std::vector<Point> corners;
};

struct Shelling {
  std::string name;
  std::vector<Blast> blasts;
};

/// Each is made on first use. A map that is dug through gets fewer blasts.
const Shelling& craters();  ///< 600 smooth circles of radius 8 to 40 px, all over the map.
const Shelling& jagged();   ///< The same with 24 corners, each at 70 to 100% of the radius.
const Shelling& bullets();  ///< 3,000 circles of radius 1.5 to 3 px, into a stretch of 200 px.

/// Builds the meshes of what an edit has changed.
void mesh_changes(const Terrain& terrain, const EditReport& report, MeshBuilder& meshes);

/// Compares the area that a stack has dug, in square pixels, with the other stacks of the workload.
void compare_dug_area(benchmark::State& state, const std::string& workload, double area);

/// Times play(terrain, blast) for each blast in turn. Each iteration begins with a fresh terrain of the map, which
/// prepare(terrain) may change; that is not timed. The outcome of `workload` is the area that play has removed.
void time_shelling(benchmark::State& state, const std::string& workload, const Shelling& shelling,
                   const std::function<void(Terrain&, const Blast&)>& play,
                   const std::function<void(Terrain&)>& prepare = {});

}  // namespace karst::bench
