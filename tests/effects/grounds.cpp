#include "grounds.hpp"

#include <cstdlib>
#include <filesystem>
#include <set>

#include "karst/karst.hpp"
#include "terrain/state.hpp"

#if defined(KARST_TEST_IO)
#include "karst/io/scene.hpp"
#endif

namespace karst::test {
namespace {

Point anywhere_in(const Box& box, Random& random) {
  return Point{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
}

Shape rough_hills() {
  Random random(1);
  std::vector<Point> ring{{900_px, 500_px}, {0_px, 500_px}};
  for (int x = 0, y = 200 * 256; x <= 900 * 256; x += random.between(200, 1500)) {
    y = std::clamp(y + random.between(-1200, 1200), 50 * 256, 400 * 256);
    ring.push_back(Point{x, y});
  }
  return must(polygon(ring));
}

ShelledMap shell(const std::string& name, const Shape& outline) {
  Random random(outline.points().size());
  Terrain terrain = quarry();
  const Box bounds = outline.bounds();
  must(terrain.place(outline));
  const auto thousands_of_square_pixels = static_cast<int>(outline.twice_area() / (2 * 65536 * 1000));
  for (int i = 0; i < std::min(thousands_of_square_pixels, 400); ++i) {
    const Point at = anywhere_in(bounds, random);
    const Point to = at + random.point(15000);
    const MaterialId material = std::array{rock, rock, steel, snow}[static_cast<std::size_t>(i % 4)];
    must(terrain.paint(capsule(at, to, units(random.between(100, material == steel ? 600 : 2500))), material));
  }
  for (int i = 0; i < 500; ++i) {
    const Point at = anywhere_in(bounds, random);
    must(terrain.dig(circle(at, units(random.between(1000, 6000)))));
  }
  return {name, must(terrain.snapshot()), bounds};
}

std::vector<ShelledMap> make_maps() {
  std::vector<ShelledMap> maps{shell("hills", rough_hills())};
#if defined(KARST_TEST_IO)
  const std::filesystem::path folder = "/usr/share/games/hedgewars/Data/Maps";
  std::set<std::filesystem::path> names{"Castle", "Tree"};
  if (rounds(1) > 1 && std::filesystem::exists(folder))
    for (const auto& entry : std::filesystem::directory_iterator(folder)) names.insert(entry.path().filename());
  for (const std::filesystem::path& name : names) {
    const io::Result<io::Scene> scene = io::load_scene(folder / name / "map.png");
    if (scene && scene->start.twice_area() > 0) maps.push_back(shell(name.string(), must(scene->start.outline())));
  }
#endif
  return maps;
}

}  // namespace

Terrain quarry(const TerrainOptions& options, int chunk_shift, Allocator* allocator) {
  Terrain terrain = must(detail::TerrainAccess::create(options, chunk_shift, allocator));
  must(terrain.add_material({.name = "rock", .hardness = 4}));
  must(terrain.add_material({.name = "steel", .indestructible = true}));
  must(terrain.add_material({.name = "snow", .hardness = Hardness::ratio(1, 2)}));
  must(terrain.add_material({.name = "ash"}));
  return terrain;
}

Shape slab(int left, int top, int right, int bottom) {
  return must(rect({px(left), px(top)}, {px(right - left), px(bottom - top)}));
}

const std::vector<ShelledMap>& shelled_maps() {
  static const std::vector<ShelledMap> maps = make_maps();
  return maps;
}

int rounds(int usual) {
  const char* factor = std::getenv("KARST_EFFECTS_ROUNDS");
  return usual * (factor ? std::stoi(factor) : 1);
}

Point open_spot(const TerrainView& terrain, const Box& bounds, Random& random) {
  for (;;) {
    const Point at = anywhere_in(bounds, random);
    const Nearest surface = must(nearest(terrain, at, 60_px));
    if (surface.inside || !surface.found) continue;
    if (!random.one_in(4)) return at;
    const Point margin{2, 2};
    return must(occluders(terrain, {surface.point - margin, surface.point + margin}))[0].from;
  }
}

Terrain tiny_ground(Random& random) {
  Terrain terrain = quarry({.tolerance = Length()}, random.between(3, 6));
  for (int i = random.between(2, 12); i > 0; --i) {
    const Point at = random.point(30);
    const Point size{random.between(1, 10), random.between(1, 10)};
    const Shape shape = must(random.one_in(2) ? rect(at, size) : polygon(random.points(4, 10, at)));
    must(terrain.place(shape, static_cast<MaterialId>(random.between(loam, snow))));
  }
  return terrain;
}

}  // namespace karst::test
