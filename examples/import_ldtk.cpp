// Reads one level of an LDtk project into a terrain, and makes one of its materials indestructible.
#include <iostream>
#include <karst/io/ldtk.hpp>
#include <karst/karst.hpp>

int main() {
  using namespace karst::literals;

  karst::Terrain terrain;
  const auto map = karst::io::load_ldtk(KARST_EXAMPLES_DIR "/levels/mine.ldtk", {.levels = {{"Shaft"}}});
  const karst::io::Status placed = map ? karst::io::place_map(terrain, *map) : map.error();
  if (!placed) {
    std::cerr << placed.error().message() << '\n';
    return 1;
  }

  const karst::MaterialId id = terrain.find_material("stone");
  karst::Material stone = terrain.material(id);
  stone.indestructible = true;
  if (!terrain.set_material(id, stone)) return 1;

  const std::int64_t before = terrain.twice_area(id);
  if (!terrain.dig(karst::circle({480_px, 120_px}, 300_px))) return 1;
  return before > 0 && terrain.twice_area() == before ? 0 : 1;
}
