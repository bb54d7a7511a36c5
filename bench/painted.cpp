#include "painted.hpp"

#include <cstdlib>
#include <filesystem>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/query.hpp"
#include "karst/transform.hpp"
#include "workloads.hpp"

#if defined(KARST_BENCH_IO)
#include "karst/io/scene.hpp"
#endif

namespace karst::bench {
namespace {

std::string& chosen_map() {
  static const char* const from_environment = std::getenv("KARST_BENCH_MAP");
  static std::string name = from_environment ? from_environment : "Castle";
  return name;
}

struct LoadedMap {
  Snapshot ground;
  std::string error;
};

LoadedMap load_map() {
#if defined(KARST_BENCH_IO)
  namespace fs = std::filesystem;
  const fs::path given = chosen_map();
  const bool is_name = !given.has_parent_path() && !given.has_extension();
  const io::Result<io::Scene> scene =
      io::load_scene(is_name ? "/usr/share/games/hedgewars/Data/Maps" / given / "map.png" : given);
  if (!scene) return {{}, scene.error().message()};
  return {scene->start, scene->start.twice_area() == 0 ? "the map has no ground" : ""};
#else
  return {{}, "this build has no karst::io, which reads the map"};
#endif
}

const LoadedMap& loaded_map() {
  static const LoadedMap map = load_map();
  return map;
}

/// Where a ray from above meets the ground, at a random place across `sky`. None if many such rays miss.
std::optional<Point> aim(const Terrain& terrain, const Box& sky, Random& random) {
  for (int tries = 0; tries < 1000; ++tries) {
    const std::int32_t x = random.between(sky.min.x, sky.max.x);
    const Hit hit = must(cast_ray(terrain, Point{x, sky.min.y - 1}, Point{x, sky.max.y}));
    if (hit.found) return hit.point;
  }
  return std::nullopt;
}

std::vector<Point> smooth_corners(Point centre, Length radius, Random& /*random*/) {
  const Shape shape = must(circle(centre, radius));
  return {shape.points().begin(), shape.points().end()};
}

std::vector<Point> jagged_corners(Point centre, Length radius, Random& random) {
  std::vector<Point> corners(24);
  for (int k = 0; k < 24; ++k) {
    const Length reach = units(random.between(radius.units() * 7 / 10, radius.units()));
    corners[k] = to_world({centre, turns(k, 24)}, {reach, 0_px});
  }
  return corners;
}

struct Barrage {
  std::size_t count;
  Length least_radius;
  Length most_radius;
  std::vector<Point> (*corners)(Point, Length, Random&);
  /// The width of the stretch that is hit, which is as near the middle of the map as there is ground. 0 for all of it.
  Length stretch;
};

Shelling shell(const std::string& name, const Barrage& barrage) {
  Terrain terrain = must(Terrain::create(painted_map()));
  Box sky = terrain.bounds();
  if (barrage.stretch != Length()) {
    const Point middle{(sky.min.x + sky.max.x) / 2, (sky.min.y + sky.max.y) / 2};
    const Nearest ground = must(nearest(terrain, middle));
    sky.min.x = (ground.inside ? middle.x : ground.point.x) - barrage.stretch.units() / 2;
    sky.max.x = sky.min.x + barrage.stretch.units();
  }
  Shelling shelling{name, {}};
  Random random(1);
  while (shelling.blasts.size() < barrage.count) {
    const std::optional<Point> centre = aim(terrain, sky, random);
    if (!centre) break;
    const Length radius = units(random.between(barrage.least_radius.units(), barrage.most_radius.units()));
    const std::vector<Point> corners = barrage.corners(*centre, radius, random);
    shelling.blasts.push_back({*centre, radius, must(polygon(corners)), corners});
    must(terrain.dig(shelling.blasts.back().brush));
  }
  return shelling;
}

}  // namespace

void choose_painted_map(const std::string& name_or_path) { chosen_map() = name_or_path; }

const Snapshot& painted_map() { return loaded_map().ground; }

bool add_painted_row(const std::string& name, const std::function<void(benchmark::State&)>& run) {
  return add_row(name, [run](benchmark::State& state) {
    if (!loaded_map().error.empty()) return state.SkipWithError(loaded_map().error.c_str());
    state.SetLabel(chosen_map());
    run(state);
  });
}

const Shelling& craters() {
  static const Shelling shelling = shell("craters", {600, 8_px, 40_px, smooth_corners, {}});
  return shelling;
}

const Shelling& jagged() {
  static const Shelling shelling = shell("jagged", {600, 8_px, 40_px, jagged_corners, {}});
  return shelling;
}

const Shelling& bullets() {
  static const Shelling shelling = shell("bullets", {3000, 1.5_px, 3_px, smooth_corners, 200_px});
  return shelling;
}

void mesh_changes(const Terrain& terrain, const EditReport& report, MeshBuilder& meshes) {
  for (const ChunkId chunk : report.changed) {
    benchmark::DoNotOptimize(must(meshes.build(terrain, chunk)).indices.data());
  }
}

void compare_dug_area(benchmark::State& state, const std::string& workload, double area) {
  // Stacks round differently, and karst simplifies crowded chunks.
  constexpr double tolerance = 2e-3;
  compare_outcome(state, workload, area, tolerance);
}

void time_shelling(benchmark::State& state, const std::string& workload, const Shelling& shelling,
                   const std::function<void(Terrain&, const Blast&)>& play,
                   const std::function<void(Terrain&)>& prepare) {
  Terrain terrain;
  std::int64_t twice_area_before = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    terrain = must(Terrain::create(painted_map()));
    if (prepare) prepare(terrain);
    twice_area_before = terrain.twice_area();
    state.ResumeTiming();
    for (const Blast& blast : shelling.blasts) play(terrain, blast);
  }
  count_items(state, static_cast<double>(shelling.blasts.size()));
  compare_dug_area(state, workload, square_pixels(static_cast<double>(twice_area_before - terrain.twice_area())));
}

}  // namespace karst::bench
