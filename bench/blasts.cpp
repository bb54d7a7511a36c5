// karst on the painted map: each blast, and the triangles of what it changed.
#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "painted.hpp"

namespace karst::bench {
namespace {

void dig_ready_brushes(benchmark::State& state, const Shelling& shelling) {
  MeshBuilder meshes;
  time_shelling(state, shelling.name, shelling, [&](Terrain& terrain, const Blast& blast) {
    mesh_changes(terrain, must(terrain.dig(blast.brush)), meshes);
  });
}

/// A game makes each jagged outline anew, so that is timed too.
void make_and_dig_polygons(benchmark::State& state) {
  MeshBuilder meshes;
  time_shelling(state, "jagged", jagged(), [&](Terrain& terrain, const Blast& blast) {
    mesh_changes(terrain, must(terrain.dig(polygon(blast.corners))), meshes);
  });
}

void scorch_and_dig(benchmark::State& state) {
  MeshBuilder meshes;
  MaterialId scorched = no_material;
  const auto play = [&](Terrain& terrain, const Blast& blast) {
    mesh_changes(terrain, must(terrain.paint(circle(blast.centre, blast.radius + 4_px), scorched)), meshes);
    mesh_changes(terrain, must(terrain.dig(blast.brush)), meshes);
  };
  // The paint removes nothing, so the outcome is that of the craters.
  time_shelling(state, "craters", craters(), play,
                [&](Terrain& terrain) { scorched = must(terrain.add_material({.name = "scorched"})); });
}

const bool registered =
    add_painted_row("craters/karst", [](benchmark::State& state) { dig_ready_brushes(state, craters()); }) &&
    add_painted_row("jagged/karst", make_and_dig_polygons) &&
    add_painted_row("bullets/karst", [](benchmark::State& state) { dig_ready_brushes(state, bullets()); }) &&
    add_painted_row("scorch/karst", scorch_and_dig);

}  // namespace
}  // namespace karst::bench
