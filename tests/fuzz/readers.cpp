// Scenes and Tiled maps. They are read in a scratch copy of tests/fuzz/seeds, beside the files that they refer to.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "fuzz/choices.hpp"
#include "karst/io/clip.hpp"
#include "karst/io/ldtk.hpp"
#include "karst/io/run.hpp"
#include "karst/io/terrain_file.hpp"
#include "karst/io/tiled.hpp"
#include "support/ground.hpp"
#include "support/validate.hpp"

namespace karst::test {
namespace {

namespace fs = std::filesystem;

/// Beyond these, a file is read but is too slow to judge or to play.
constexpr std::size_t most_corners = 2000;
constexpr std::size_t most_chunks = 150;
constexpr int most_frames = 200;

fs::path seed_folder() { return fs::path(KARST_SOURCE_DIR) / "tests/fuzz/seeds"; }

class Scratch {
 public:
  Scratch() {
    fs::copy(seed_folder() / "tiled", folder_);
    fs::copy(seed_folder() / "ldtk", folder_);
    Random random(1);
    require(io::save_terrain(folder_ / "worn.karst", worn_terrain(random, 14, 4, true)).ok(), "no scratch folder");
    io::Image image{12, 9, Bytes(std::size_t{12} * 9 * 4)};
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) std::fill_n(&image.rgba[i], 4, random.one_in(3) ? 0 : 255);
    std::ofstream png(folder_ / "mask.png", std::ios::binary);
    require(io::write_png(png, image).ok(), "no scratch folder");
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  static fs::path file(const char* name) {
    static const Scratch scratch;
    return scratch.folder_ / name;
  }

 private:
  fs::path folder_ = fs::temp_directory_path() / ("karst-fuzz-" + std::to_string(std::random_device()()));
};

std::vector<Bytes> files_in(const fs::path& folder) {
  std::vector<Bytes> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    std::ifstream in(entry.path(), std::ios::binary);
    files.emplace_back(std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>());
  }
  std::sort(files.begin(), files.end());
  return files;
}

/// Whether a call went well. If not, it must blame a file and say why, on one line.
template <class T>
bool accepted(const io::Result<T>& status) {
  if (status) return true;
  const io::Error& error = status.error();
  const std::string message = error.message();
  const bool clear = !error.file.empty() && !error.cause.empty() && error.blame == io::Blame::input &&
                     message.find_first_of("\r\n") == std::string::npos;
  require(clear, ("an unclear refusal: " + message).c_str());
  return false;
}

void check_shape(const Shape& shape) {
  if (shape.points().size() <= most_corners) require_no(shape_fault(shape));
}

void check_map(const io::Result<io::LevelMap>& map) {
  if (!accepted(map)) return;
  for (const io::MapRegion& region : map->regions) {
    require(!region.shape.empty(), "a region is empty");
    check_shape(region.shape);
    const auto describes = [&](const io::MapMaterial& material) { return material.name == region.material; };
    require(region.material.empty() || std::any_of(map->materials.begin(), map->materials.end(), describes),
            "a material is not listed");
  }
}

bool is_small(const Box& box) {
  return box.empty() || Box{{-1000_px, -1000_px}, {1000_px, 1000_px}}.contains(box.max - box.min);
}

bool is_quick(const io::Scene& scene) {
  const auto is_quick_step = [](const io::Scene::Step& step) {
    const Edit* edit = std::get_if<Edit>(&step.action);
    return !edit || (is_small(edit->shape.bounds()) && edit->shape.points().size() <= most_corners);
  };
  return scene.frames <= most_frames && must(scene.terrain.chunks()).size() <= most_chunks &&
         std::all_of(scene.steps.begin(), scene.steps.end(), is_quick_step);
}

void play(io::Scene& scene) {
  const io::Result<io::Outcome> outcome = io::run_scene(scene);
  if (!accepted(outcome)) return;
  if (must(scene.terrain.outline()).points().size() <= most_corners) require_no(terrain_fault(scene.terrain));
  std::ostringstream out;
  for (const auto write :
       {+[](std::ostream&to, const io::Scene&s, const io::Outcome&o) { return io::write_json(to, s, o); },
        +[](std::ostream&to, const io::Scene&s, const io::Outcome&o) { return io::write_svg(to, s, o); }}) {
    require(write(out, scene, *outcome).ok(), "a result cannot be written");
  }
  if (is_small(scene.terrain.bounds()) && scene.frames == 0) static_cast<void>(io::draw(scene, *outcome, 1.0 / 1024));
}

}  // namespace

void fuzz_scene(Input input) {
  const fs::path path = Scratch::file("input");
  fs::remove(path);  // Some file systems flush a file that is overwritten.
  std::ofstream(path, std::ios::binary) << std::string(input.begin(), input.end());
  if (io::Result<io::Scene> scene = io::load_scene(path); accepted(scene)) {
    if (is_quick(*scene)) play(*scene);
  } else if (const io::Result<io::ClipCase> clip = io::load_clip_case(path); accepted(clip)) {
    check_shape(*io::solve(*clip));
  }
}

void fuzz_tiled(Input input) {
  check_map(io::load_tiled(Scratch::file("input"), std::string(input.begin(), input.end()), {}));
}

void fuzz_ldtk(Input input) {
  const std::string bytes(input.begin(), input.end());
  check_map(io::load_ldtk(Scratch::file("input"), bytes, {}));
  check_map(
      io::load_ldtk(Scratch::file("input"), bytes, {.layers = {{"Walls"}}, .levels = {{"A"}}, .at = Point{-3, 1000}}));
}

std::vector<Bytes> scene_seeds() { return files_in(seed_folder() / "scene"); }
std::vector<Bytes> ldtk_seeds() { return files_in(seed_folder() / "ldtk"); }
std::vector<Bytes> tiled_seeds() { return files_in(seed_folder() / "tiled"); }

}  // namespace karst::test
