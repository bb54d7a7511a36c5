// The result of a run, as JSON and as a summary.
#include <algorithm>
#include <ostream>

#include "answers.hpp"
#include "files/failure.hpp"
#include "karst/io/run.hpp"
#include "karst/mesh.hpp"
#include "result_writer.hpp"
#include "view.hpp"

namespace karst::io {
namespace {

std::string_view name_of(Outcome::Event::Type type) {
  return type == Outcome::Event::Type::hazard ? "hazard" : "crushed";
}

template <class Visit>
void for_each_material(const TerrainView& terrain, const Visit& visit) {
  for (int id = 1; id <= terrain.material_count(); ++id) visit(static_cast<MaterialId>(id));
}

/// Visits the triangles of each material in each chunk, until the stream fails.
template <class Visit>
void for_each_mesh_part(const std::ostream& out, const TerrainView& terrain, const Visit& visit) {
  MeshBuilder meshes;
  for (const ChunkId chunk : Where{}.take(terrain.chunks())) {
    if (!out) return;
    const Mesh mesh = Where{}.take(meshes.build(terrain, chunk));
    for (const MeshPart& part : mesh.parts) {
      visit(part.material, mesh.vertices, mesh.indices.subspan(part.first, part.count));
    }
  }
}

void write_ground(ResultWriter& json, const std::ostream& out, const TerrainView& terrain, const MaterialNames& names) {
  json.key("checksum").string(hex_digits(terrain.checksum(), 16));
  json.key("area").object([&] {
    for_each_material(terrain,
                      [&](MaterialId id) { json.key(names[id]).number(square_pixels(terrain.twice_area(id))); });
  });
  json.key("polygons").array([&] {
    for_each_material(terrain, [&](MaterialId id) {
      if (terrain.twice_area(id) != 0) json.polygons(names[id], Where{}.take(terrain.outline(id)));
    });
  });
  // Meshing twice costs less than printing once, and no mesh has to be kept.
  json.key("triangles").array([&] {
    for_each_mesh_part(out, terrain, [&](MaterialId id, auto vertices, auto indices) {
      json.triangles(names[id], vertices, indices);
    });
  });
  json.key("convex").array([&] {
    for_each_mesh_part(out, terrain, [&](MaterialId id, auto vertices, auto indices) {
      json.pieces(names[id], Where{}.take(convex_pieces(vertices, indices)));
    });
  });
}

void write_island(ResultWriter& json, const Island& island) {
  json.object([&] {
    json.key("area").number(square_pixels(island.twice_area));
    json.key("anchored").boolean(island.anchored);
  });
}

void write_event(ResultWriter& json, const Outcome::Event& event) {
  json.object([&] {
    json.key("frame").number({event.frame});
    json.key("type").string(name_of(event.type));
  });
}

void write_track(ResultWriter& json, const Scene::Actor& actor, const Outcome::Track& track) {
  json.object([&] {
    json.key("name").string(actor.name);
    json.key("path").points(track.path);
    json.key("grounded").boolean(track.grounded);
    json.key("events").array([&] {
      for (const Outcome::Event& event : track.events) write_event(json, event);
    });
  });
}

std::string describe(const Scene::Actor& actor, const Outcome::Track& track) {
  std::string text = json_string(actor.name) + " ends at " +
                     describe_point(track.path.empty() ? actor.character.position : track.path.back()) +
                     (track.grounded ? ", standing" : ", not standing");
  for (const auto type : {Outcome::Event::Type::hazard, Outcome::Event::Type::crushed}) {
    const auto first =
        std::find_if(track.events.begin(), track.events.end(), [&](auto event) { return event.type == type; });
    if (first != track.events.end())
      text += ", " + std::string(name_of(type)) + " in frame " + std::to_string(first->frame);
  }
  return text;
}

/// The first few of `count` lines, under one label.
template <class Line>
void write_some(std::ostream& out, std::string_view label, std::size_t count, const Line& line) {
  constexpr std::size_t most = 8;
  constexpr std::string_view indent = "          ";
  for (std::size_t i = 0; i < std::min(count, most); ++i) out << (i == 0 ? label : indent) << line(i) << "\n";
  if (count > most) out << indent << "and " << count - most << " more\n";
}

}  // namespace

Status write_json(std::ostream& out, const Scene& scene, const Outcome& outcome) {
  return guarded("", [&] {
    refuse_failed(scene, outcome);
    const MaterialNames names(scene.terrain);
    ResultWriter json(out, pixel_shift);
    write_ground(json, out, scene.terrain, names);
    json.key("islands").array([&] {
      for (const Island& island : outcome.islands) write_island(json, island);
    });
    json.key("probes").array([&] {
      for (const Outcome::Answer& answer : outcome.probes) write_answer(json, answer, names);
    });
    json.key("actors").array([&] {
      const std::size_t count = std::min(scene.actors.size(), outcome.actors.size());
      for (std::size_t i = 0; i < count; ++i) write_track(json, scene.actors[i], outcome.actors[i]);
    });
    json.finish();
  });
}

Status write_summary(std::ostream& out, const Scene& scene, const Outcome& outcome) {
  return guarded("", [&] {
    refuse_failed(scene, outcome);
    const TerrainView& terrain = scene.terrain;
    const MaterialNames names(terrain);
    out << "ran       " << counted(scene.steps.size(), "edit") << ", " << counted(scene.frames, "frame") << "\n";
    write_some(out, "area      ", terrain.material_count(), [&](std::size_t i) {
      const auto id = static_cast<MaterialId>(i + 1);
      constexpr std::int64_t pixel = std::int64_t{2} * units_per_pixel * units_per_pixel;
      return json_string(names[id]) + " " + std::to_string((terrain.twice_area(id) + pixel / 2) / pixel) + " px^2";
    });
    const auto loose =
        std::count_if(outcome.islands.begin(), outcome.islands.end(), [](auto& i) { return !i.anchored; });
    out << "islands   " << outcome.islands.size() << ", " << loose << " not anchored\n";
    write_some(out, "actors    ", std::min(scene.actors.size(), outcome.actors.size()),
               [&](std::size_t i) { return describe(scene.actors[i], outcome.actors[i]); });
    write_some(out, "probes    ", outcome.probes.size(),
               [&](std::size_t i) { return describe_answer(outcome.probes[i], names); });
    out << "checksum  " << hex_digits(terrain.checksum(), 16) << "\n";
  });
}

}  // namespace karst::io
