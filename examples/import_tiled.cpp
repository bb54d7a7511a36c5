// Reads a Tiled map into a terrain, with a material for each name that the map uses, and digs it.
#include <iostream>
#include <karst/io/tiled.hpp>
#include <karst/karst.hpp>

int main() {
  using namespace karst::literals;

  const auto map = karst::io::load_tiled(KARST_EXAMPLES_DIR "/levels/quarry.tmx");
  if (!map) {
    std::cerr << map.error().message() << '\n';
    return 1;
  }
  for (const std::string& warning : map->warnings) std::cerr << "warning: " << warning << '\n';

  karst::Terrain terrain;
  if (!karst::io::place_map(terrain, *map)) return 1;

  const auto report = terrain.dig(karst::circle({256_px, 200_px}, 40_px));
  if (!report) return 1;
  for (const karst::AreaChange& change : report->areas) {
    std::cout << "Dug some " << terrain.material(change.material).name << '\n';
  }
  return report->areas.size() == 2 ? 0 : 1;
}
