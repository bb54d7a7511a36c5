// Larger files of each kind, from the disk to a terrain.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <memory>

#include "karst/brush.hpp"
#include "karst/io/run.hpp"
#include "karst/io/terrain_file.hpp"
#include "stress/scale.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

namespace fs = std::filesystem;

void check(const io::Status& status) {
  if (!status) throw std::runtime_error(status.error().message());
}

/// Loads and runs what `write` puts in a temporary file.
template <class Write>
Job run_file(Write write) {
  const auto discard = [](const fs::path* path) {
    std::error_code ignored;
    fs::remove(*path, ignored);
    delete path;
  };
  const std::shared_ptr<const fs::path> path(
      new fs::path(fs::temp_directory_path() / ("karst-scale-" + std::to_string(getpid()))), discard);
  std::ofstream out(*path, std::ios::binary);
  Random random(1);
  write(out, random);
  return [path] {
    io::Result<io::Scene> scene = io::load_scene(*path);
    check(scene ? io::apply_steps(*scene, 0) : scene.error());
  };
}

io::Scene caves(int times, Random& random) {
  const Point size{px(widened(2048, times)), px(widened(1024, times))};
  io::Scene scene;
  scene.background = {};
  must(scene.terrain.fill(rect({}, size)));
  scene.start = must(scene.terrain.snapshot());
  for (int i = 0; i < 400 * times; ++i)
    must(scene.terrain.dig(
        circle(Point{random.between(0, size.x), random.between(0, size.y)}, px(random.between(5, 50)))));
  return scene;
}

Job png(int times) {
  return run_file(
      [=](std::ostream& out, Random& random) { check(io::write_png(out, *io::draw(caves(times, random), {}))); });
}

Job opaque_png(int times) {
  return run_file([=](std::ostream& out, Random& random) {
    io::Scene scene = caves(times, random);
    scene.background = {0xff00ffff, 0xff00ffff};
    must(scene.terrain.dig(rect({}, {px(widened(2048, times)), 100_px})));
    check(io::write_png(out, *io::draw(scene, {})));
  });
}

Job saved(int times) {
  return run_file(
      [=](std::ostream& out, Random& random) { check(io::write_save(out, caves(10 * times, random).terrain)); });
}

/// A scene with a list of 5,000 entries, or so many times that, each around a rectangle or a circle.
Job scene(int times, const char* list, const char* key) {
  return run_file([=](std::ostream& out, Random& random) {
    const int side = widened(3000, times);
    out << "{\"" << list << "\": [";
    for (int i = 0; i < 5000 * times; ++i) {
      out << (i == 0 ? "{\"" : ",\n{\"") << key << (i % 2 == 0 ? R"(": {"rect": [)" : R"(": {"circle": [)")
          << random.between(0, side) << ", " << random.between(0, side)
          << (i % 2 == 0 ? ", 40, 9]}}" : R"(], "radius": 20}})");
    }
    out << "]}";
  });
}

/// Empty, square and sloped tiles at random.
Job tiles(int times, const char* orientation) {
  return run_file([=](std::ostream& out, Random& random) {
    const int side = widened(150, times);
    out << R"(<map width="1" height="1" tilewidth="16" tileheight="16" orientation=")" << orientation << R"(">
      <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2">
      <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>
      <tile id="1"><objectgroup><object><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile></tileset>
      <layer width=")"
        << side << R"(" height=")" << side << R"("><data encoding="csv">1)";
    for (int i = 1; i < side * side; ++i) out << ',' << random.between(0, 2);
    out << "</data></layer></map>";
  });
}

/// A project of 20 levels of 64 x 48 cells, or so many times as many levels, or cells in each. Runs of three values and
/// of empty cells alternate at random.
Job ldtk(int more_levels, int larger_levels) {
  return run_file([=](std::ostream& out, Random& random) {
    const int width = widened(64, larger_levels);
    const int height = widened(48, larger_levels);
    out << R"({"jsonVersion": "1.5.3", "defs": {"layers": []}, "worldLayout": "GridVania", "levels": [)";
    for (int i = 0; i < 20 * more_levels; ++i) {
      out << (i == 0 ? "" : ",") << R"({"worldX": )" << i % 10 * width * 16 << R"(, "worldY": )" << i / 10 * height * 16
          << R"(, "layerInstances": [{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": )"
          << width << R"(, "__cHei": )" << height << R"(, "intGridCsv": [0)";
      for (int cell = 1, value = 0; cell < width * height; ++cell) {
        if (random.one_in(8)) value = std::max(random.between(-2, 3), 0);
        out << ',' << value;
      }
      out << "]}]}";
    }
    out << "]}";
  });
}

/// Objects of one size, with their corners anywhere in a square.
Job objects(int count, int size, int spread, const char* shape) {
  return run_file([=](std::ostream& out, Random& random) {
    out << R"(<map orientation="orthogonal" tilewidth="16" tileheight="16"><objectgroup>)";
    for (int i = 0; i < count; ++i) {
      out << R"(<object x=")" << random.between(0, 100 * spread) / 100.0 << R"(" y=")"
          << random.between(0, 100 * spread) / 100.0 << R"(" width=")" << size << R"(" height=")" << size << R"(">)"
          << shape << "</object>\n";
    }
    out << "</objectgroup></map>";
  });
}

}  // namespace

std::vector<ScaleCase> file_cases() {
  return {
      {"file/png", png},
      {"file/png-opaque", opaque_png},
      {"file/save", saved},
      {"file/scene-terrain", [](int n) { return scene(n, "terrain", "shape"); }},
      {"file/scene-edits", [](int n) { return scene(n, "edits", "fill"); }},
      {"file/tiles", [](int n) { return tiles(n, "orthogonal"); }},
      {"file/tiles-isometric", [](int n) { return tiles(n, "isometric"); }},
      {"file/ldtk-levels", [](int n) { return ldtk(n, 1); }},
      {"file/ldtk-cells", [](int n) { return ldtk(1, n); }},
      {"file/objects", [](int n) { return objects(1000 * n, 50, widened(2000, n), "<ellipse/>"); }},
      {"file/piled-ellipses", [](int n) { return objects(500 * n, 4000, 20, "<ellipse/>"); }},
      {"file/piled-boxes", [](int n) { return objects(500 * n, 4000, 2000, ""); }},
  };
}

}  // namespace karst::test
