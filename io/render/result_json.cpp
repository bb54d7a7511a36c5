// The result of a run, as JSON and as a summary.
#include <algorithm>
#include <ostream>

#include "files/failure.hpp"
#include "karst/io/run.hpp"
#include "karst/mesh.hpp"
#include "result_writer.hpp"

namespace karst::io {
namespace {

std::string_view truth(bool value) { return value ? "true" : "false"; }
std::string_view name_of(Outcome::Event::Type type) {
  return type == Outcome::Event::Type::hazard ? "hazard" : "crushed";
}

std::string_view name_of(Relation relation) {
  if (relation == Relation::touching) return "touching";
  return relation == Relation::apart ? "apart" : "overlapping";
}

/// Writes the members of the result, one for each call.
class RunWriter {
 public:
  RunWriter(std::ostream& out, const TerrainView& terrain) : out_(out), json_(out, pixel_shift), terrain_(terrain) {
    for (int id = 1; id <= terrain.material_count(); ++id) {
      ids_.push_back(static_cast<MaterialId>(id));
      names_.push_back(unused_name(std::string(terrain.material(ids_.back()).name), id));
      heads_.push_back("\"material\":" + names_.back() + ",");
    }
  }

  void totals() {
    json_.member("checksum") << "\"" << hex_digits(terrain_.checksum(), 16) << "\"";
    json_.member("area") << "{";
    for (const MaterialId id : ids_) {
      json_ << (id == 1 ? "" : ",") << names_[id] << ":" << square_pixels(terrain_.twice_area(id));
    }
    json_ << "}";
  }

  void geometry() {
    json_.list("polygons");
    for (const MaterialId id : ids_) {
      if (terrain_.twice_area(id) != 0) json_.polygons(heads_[id], Where{}.take(terrain_.outline(id)));
    }
    // Meshing twice costs less than printing once, and no mesh has to be kept.
    json_.list("triangles");
    for_each_part([&](MaterialId id, auto vertices, auto indices) { json_.triangles(heads_[id], vertices, indices); });
    json_.list("convex");
    for_each_part([&](MaterialId id, auto vertices, auto indices) {
      json_.pieces(heads_[id], Where{}.take(convex_pieces(vertices, indices)));
    });
  }

  void islands(std::span<const Island> all) {
    json_.list("islands");
    for (const Island& island : all) {
      json_.item() << "{\"area\":" << square_pixels(island.twice_area) << ",\"anchored\":" << truth(island.anchored)
                   << "}";
    }
  }

  void probes(std::span<const Outcome::Answer> answers) {
    json_.list("probes");
    for (const Outcome::Answer& answer : answers) {
      json_.item() << "{";
      std::visit([this](const auto& value) { write(value); }, answer);
      json_ << "}";
    }
  }

  void actors(std::span<const Scene::Actor> all, std::span<const Outcome::Track> tracks) {
    json_.list("actors");
    for (std::size_t i = 0; i < std::min(all.size(), tracks.size()); ++i) {
      json_.item() << "{\"name\":" << json_string(all[i].name) << ",\"path\":";
      json_.points(tracks[i].path);
      json_ << ",\"grounded\":" << truth(tracks[i].grounded) << ",\"events\":[";
      for (const Outcome::Event& event : tracks[i].events) {
        json_ << (&event == tracks[i].events.data() ? "" : ",") << "{\"frame\":" << Exact{event.frame} << ",\"type\":\""
              << name_of(event.type) << "\"}";
      }
      json_ << "]}";
    }
  }

  void finish() { json_.finish(); }

 private:
  /// Names are keys in the result, but a terrain that a game saved may use one twice.
  [[nodiscard]] std::string unused_name(std::string name, int id) const {
    while (std::find(names_.begin(), names_.end(), json_string(name)) != names_.end()) name += '#' + std::to_string(id);
    return json_string(name);
  }

  template <class Visit>
  void for_each_part(const Visit& visit) {
    for (const ChunkId chunk : Where{}.take(terrain_.chunks())) {
      if (!out_) return;
      const Mesh mesh = Where{}.take(meshes_.build(terrain_, chunk));
      for (const MeshPart& part : mesh.parts)
        visit(part.material, mesh.vertices, mesh.indices.subspan(part.first, part.count));
    }
  }

  void write(const Location& location) {
    json_ << "\"where\":\"" << io::name_of(location.where) << "\",\"material\":" << names_[location.material];
  }

  void write(const Hit& hit) {
    json_ << "\"hit\":" << truth(hit.found);
    if (!hit.found) return;
    json_ << ",\"point\":";
    json_.point(hit.point);
    constexpr unsigned trig_shift = 30;
    static_assert(1 << trig_shift == trig_one);
    json_ << ",\"normal\":[" << Exact{hit.normal.unit.x, trig_shift} << "," << Exact{hit.normal.unit.y, trig_shift}
          << "],\"material\":" << names_[hit.material];
  }

  void write(Relation relation) { json_ << "\"relation\":\"" << name_of(relation) << "\""; }

  std::ostream& out_;
  ResultWriter json_;
  const TerrainView& terrain_;
  MeshBuilder meshes_;
  std::vector<MaterialId> ids_;
  // By id, with `no_material` first.
  std::vector<std::string> names_{"null"};
  std::vector<std::string> heads_{""};
};

std::string position(Point p) { return '(' + to_string(pixels(p.x)) + ", " + to_string(pixels(p.y)) + ")"; }

std::string describe(const Outcome::Answer& answer, const TerrainView& terrain) {
  const auto name = [&](MaterialId id) {
    return id == no_material ? "" : ' ' + json_string(terrain.material(id).name);
  };
  if (const auto* location = std::get_if<Location>(&answer)) {
    return std::string(io::name_of(location->where)) + name(location->material);
  }
  if (const auto* hit = std::get_if<Hit>(&answer)) {
    return hit->found ? "hits" + name(hit->material) + " at " + position(hit->point) : "hits nothing";
  }
  return std::string(name_of(std::get<Relation>(answer)));
}

std::string describe(const Scene::Actor& actor, const Outcome::Track& track) {
  std::string text = json_string(actor.name) + " ends at " +
                     position(track.path.empty() ? actor.character.position : track.path.back()) +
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
    RunWriter writer(out, scene.terrain);
    writer.totals();
    writer.geometry();
    writer.islands(outcome.islands);
    writer.probes(outcome.probes);
    writer.actors(scene.actors, outcome.actors);
    writer.finish();
  });
}

Status write_summary(std::ostream& out, const Scene& scene, const Outcome& outcome) {
  return guarded("", [&] {
    const TerrainView& terrain = scene.terrain;
    out << "ran       " << counted(scene.steps.size(), "edit") << ", " << counted(scene.frames, "frame") << "\n";
    write_some(out, "area      ", terrain.material_count(), [&](std::size_t i) {
      const auto id = static_cast<MaterialId>(i + 1);
      constexpr std::int64_t pixel = std::int64_t{2} * units_per_pixel * units_per_pixel;
      return json_string(terrain.material(id).name) + " " +
             std::to_string((terrain.twice_area(id) + pixel / 2) / pixel) + " px^2";
    });
    const auto loose =
        std::count_if(outcome.islands.begin(), outcome.islands.end(), [](auto& i) { return !i.anchored; });
    out << "islands   " << outcome.islands.size() << ", " << loose << " not anchored\n";
    write_some(out, "actors    ", std::min(scene.actors.size(), outcome.actors.size()),
               [&](std::size_t i) { return describe(scene.actors[i], outcome.actors[i]); });
    write_some(out, "probes    ", outcome.probes.size(),
               [&](std::size_t i) { return describe(outcome.probes[i], terrain); });
    out << "checksum  " << hex_digits(terrain.checksum(), 16) << "\n";
  });
}

}  // namespace karst::io
