#include "actors.hpp"

#include <cmath>

namespace karst::io {
namespace {

/// Whether a box is still in range after moving `count` times by `step`.
bool stays_in_range(const Box& box, Point step, std::int64_t count) {
  const auto moved = [&](Point p) { return Point{units(p.x + step.x * count), units(p.y + step.y * count)}; };
  return box.empty() || (in_range(moved(box.min)) && in_range(moved(box.max)));
}

std::string read_name(Json json, std::string_view kind, std::size_t index) {
  const std::optional<Json> name = json.find("name");
  return name ? name->string() : std::string(kind) + " " + std::to_string(index);
}

Length read_reach(Json value) {
  const Length length = read_distance(value);
  if (length > max_hull_reach)
    value.fail_expecting("at most " + std::to_string(max_hull_reach.units() / units_per_pixel) + " px");
  return length;
}

Angle read_slope(Json value) {
  if (value.number() < 0 || value.number() > 90) value.fail_expecting("0 to 90 degrees");
  constexpr std::int32_t steps_per_degree = 1'000'000;
  return turns(std::llround(value.number() * steps_per_degree), 360 * steps_per_degree);
}

Scene::Input read_input(Json json) {
  json.allow_keys({"frames", "run", "jump"});
  Scene::Input input{static_cast<int>(json.at("frames").integer(0, INT32_MAX))};
  if (const auto value = json.find("run")) input.run = read_length(*value);
  if (const auto value = json.find("jump")) input.jump = read_distance(*value);
  return input;
}

}  // namespace

Scene::Platform read_platform(Json json, const Scene& scene, ShapeReader& shapes) {
  json.allow_keys({"name", "shape", "velocity", "one_way"});
  Scene::Platform platform{read_name(json, "platform", scene.platforms.size()), shapes.read(json.at("shape"))};
  if (const auto value = json.find("one_way")) platform.one_way = value->boolean();
  if (const auto value = json.find("velocity")) platform.velocity = read_point(*value);
  if (!stays_in_range(platform.shape.bounds(), platform.velocity, scene.frames)) {
    json.at("velocity").fail("the platform would go out of range before the last frame");
  }
  return platform;
}

Scene::Actor read_actor(Json json, const Scene& scene) {
  json.allow_keys({"name", "at", "size", "climb", "max_slope", "gravity", "input"});
  Scene::Actor actor{read_name(json, "actor", scene.actors.size())};
  Character& character = actor.character;
  character.position = read_point(json.at("at"));
  Length width = 12_px;
  Length height = 24_px;
  if (const auto size = json.find("size")) {
    width = read_reach(tuple(*size, 2, "[width, height]")[0]);
    height = read_reach((*size)[1]);
  }
  character.hull = json.take(Hull::upright(width, height));
  if (!stays_in_range(character.hull.bounds(), character.position, 1))
    json.at("at").fail("the actor's box is out of range");
  if (const auto value = json.find("climb")) character.options.climb = read_reach(*value);
  if (const auto value = json.find("max_slope")) character.options.max_slope = read_slope(*value);
  if (const auto value = json.find("gravity")) character.options.gravity = read_distance(*value);
  for (const Json input : json.list("input")) actor.input.push_back(read_input(input));
  return actor;
}

}  // namespace karst::io
