// Each kind of probe has a reader, an overload of `answer` and a row in `probe_kinds`.
#include "probes.hpp"

#include <cmath>

#include "entry_kind.hpp"
#include "karst/rope.hpp"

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

Angle read_degrees(Json value, int least, int most) {
  const double given = value.number();
  if (given < least || given > most)
    value.fail("expected " + std::to_string(least) + " to " + std::to_string(most) + " degrees");
  constexpr std::int32_t steps_per_degree = 1 << 22;
  return turns(std::llround(given * steps_per_degree), 360 * steps_per_degree);
}

Scene::Probe read_sight(Json json, ShapeReader& /*shapes*/) {
  Scene::Sight probe{read_point(json.at("sight")), read_distance(json.at("radius"))};
  if (const auto direction = json.find("direction")) probe.options.direction = read_degrees(*direction, -360, 360);
  if (const auto half = json.find("half_angle")) probe.options.half_angle = read_degrees(*half, 0, 180);
  return probe;
}

Outcome::Answer answer(const Scene& scene, const Scene::Sight& probe) {
  return Outcome::Seen{Where{}.take(sight(scene.terrain, probe.eye, probe.radius, probe.options))};
}

Scene::Probe read_rope(Json json, ShapeReader& /*shapes*/) {
  const std::vector<Json> points = json.list("rope");
  if (points.size() < 2) json.at("rope").fail("expected an anchor and at least one end: [[x, y], [x, y], ...]");
  Scene::RopeWay way{read_point(points[0])};
  for (const Json end : std::span(points).subspan(1)) way.ends.push_back(read_point(end));
  return way;
}

Outcome::Answer answer(const Scene& scene, const Scene::RopeWay& way) {
  Rope rope;
  const karst::Result<RopeEvents> attached = rope.attach(scene.terrain, way.anchor, way.ends[0]);
  if (attached.error().code == ErrorCode::no_room) return Outcome::TautRope{.blocked = true};
  bool blocked = Where{}.take(karst::Result<RopeEvents>(attached)).blocked;
  for (const Point end : std::span(way.ends).subspan(1))
    blocked |= Where{}.take(rope.move_end(scene.terrain, end)).blocked;
  return Outcome::TautRope{{rope.points().begin(), rope.points().end()}, rope.taut_length(), blocked};
}

}  // namespace

Scene::Probe read_probe(Json json, ShapeReader& shapes) {
  static const EntryKinds<Scene::Probe(Json, ShapeReader&)> probe_kinds{
      {"point", {}, read_point_probe}, {"ray", {}, read_ray},
      {"overlap", {}, read_overlap},   {"sight", {"radius", "direction", "half_angle"}, read_sight},
      {"rope", {}, read_rope},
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
