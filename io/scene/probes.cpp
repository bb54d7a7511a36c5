// Each kind of probe has a reader, an overload of `answer` and a row in `probe_kinds`.
#include "probes.hpp"

#include "entry_kind.hpp"

namespace karst::io {
namespace {

Scene::Probe read_point_probe(Json json, ShapeReader& /*shapes*/) { return read_point(json.at("point")); }

/// Where materials meet, the library names the lowest id. An adopted terrain may number them unlike the scene's list.
Outcome::Answer answer(const Scene& scene, Point point) {
  const Location location = locate(scene.terrain, point);
  if (location.where == karst::Where::outside) return location;
  for (const MaterialId id : scene.listed_materials) {
    if (id == location.material || contains(scene.terrain, point, Boundary::included, {id})) {
      return Location{location.where, id};
    }
  }
  return location;
}

Scene::Probe read_ray(Json json, ShapeReader& /*shapes*/) {
  const Json ends = tuple(json.at("ray"), 2, "[[x, y], [x, y]]");
  return Scene::Ray{read_point(ends[0]), read_point(ends[1])};
}

Outcome::Answer answer(const Scene& scene, const Scene::Ray& ray) {
  return Where{}.take(cast_ray(scene.terrain, ray.from, ray.to));
}

Scene::Probe read_overlap(Json json, ShapeReader& shapes) {
  const Json pair = tuple(json.at("overlap"), 2, "two shapes");
  return Scene::Overlap{shapes.read(pair[0]), shapes.read(pair[1])};
}

Outcome::Answer answer(const Scene& /*scene*/, const Scene::Overlap& pair) { return relate(pair.first, pair.second); }

}  // namespace

Scene::Probe read_probe(Json json, ShapeReader& shapes) {
  static const EntryKinds<Scene::Probe(Json, ShapeReader&)> probe_kinds{
      {"point", {}, read_point_probe},
      {"ray", {}, read_ray},
      {"overlap", {}, read_overlap},
  };
  return probe_kinds.of(json).read(json, shapes);
}

std::vector<Outcome::Answer> answer_probes(const Scene& scene) {
  std::vector<Outcome::Answer> answers;
  for (const Scene::Probe& probe : scene.probes) {
    try {
      answers.push_back(std::visit([&](const auto& question) { return answer(scene, question); }, probe));
    } catch (const Failure& failure) {
      Where{"", "probes[" + std::to_string(answers.size()) + "]"}.fail(failure.error().cause, failure.error().blame);
    }
  }
  return answers;
}

}  // namespace karst::io
