#include "files/failure.hpp"
#include "karst/io/map.hpp"

namespace karst::io {
namespace {

void define_and_place(Terrain& terrain, const LevelMap& map, MaterialId unnamed) {
  for (const MapMaterial& each : map.materials) {
    if (terrain.find_material(each.name) != no_material) continue;
    Where{}.take(terrain.add_material({.name = each.name,
                                       .indestructible = each.indestructible.value_or(false),
                                       .hazard = each.hazard.value_or(false),
                                       .color = each.color.value_or(Material().color)}));
  }
  std::vector<Edit> edits;
  for (const MapRegion& region : map.regions) {
    const MaterialId id = region.material.empty() ? unnamed : terrain.find_material(region.material);
    edits.push_back({EditKind::place, region.shape, id});
  }
  Where{}.take(apply_unsnapped(terrain, edits));
}

}  // namespace

Status place_map(Terrain& terrain, const LevelMap& map, MaterialId unnamed) {
  return guarded("", [&] {
    Where{}.take(map.status());
    Terrain copy = Where{}.take(Terrain::create(Where{}.take(terrain.snapshot())));
    define_and_place(copy, map, unnamed);
    Where{}.take(terrain.restore(Where{}.take(copy.snapshot())));
  });
}

}  // namespace karst::io
