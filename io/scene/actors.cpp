#include "actors.hpp"

#include "actor_options.hpp"
#include "karst/brush.hpp"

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

bool is_set(Json json, std::string_view key) {
  const std::optional<Json> value = json.find(key);
  return value && value->boolean();
}

Scene::Input read_input(Json json, const CharacterOptions& options) {
  json.allow_keys({"frames", "run", "run_y", "jump", "hold", "roll", "drop", "throw"});
  Scene::Input input{static_cast<int>(json.at("frames").integer(0, INT32_MAX))};
  if (const auto value = json.find("run")) input.run = read_length(*value);
  if (const auto value = json.find("run_y")) {
    if (!options.top_down) value->fail("only a top_down actor can run along y");
    input.run_y = read_length(*value);
  }
  if (const auto value = json.find("jump")) {
    const Length own = units(options.jump_speed.fine / Speed::per_unit);
    input.jump = !value->is_boolean() ? read_distance(*value) : value->boolean() ? own : Length{};
  }
  input.hold = is_set(json, "hold");
  input.roll = is_set(json, "roll");
  input.drop = is_set(json, "drop");
  if (const auto value = json.find("throw")) {
    input.thrown_at =
        Velocity{read_speed(tuple(*value, 2, "[x, y]")[0], max_speed), read_speed((*value)[1], max_speed)};
  }
  return input;
}

/// A box, or a capsule that fills it, with its origin in the middle of the bottom.
Hull read_hull(Json json) {
  Length width = 12_px;
  Length height = 24_px;
  if (const auto size = json.find("size")) {
    width = read_reach(tuple(*size, 2, "[width, height]")[0]);
    height = read_reach((*size)[1]);
  }
  const Length radius = std::min(width, height) / 2;
  if (!is_set(json, "round") || radius < units(4)) return json.take(Hull::upright(width, height));
  const Length reach = width / 2 - radius;
  return json.take(Hull::convex(capsule({-reach, -radius}, {reach, radius - height}, radius, 16)));
}

std::size_t read_platform_name(Json value, const Scene& scene) {
  std::vector<std::string_view> names;
  names.reserve(scene.platforms.size());
  for (const Scene::Platform& platform : scene.platforms) names.emplace_back(platform.name);
  return value.choice("platform", names);
}

Scene::SurfaceRule read_surface(Json json, const Scene& scene, const MaterialTable& materials) {
  json.allow_keys({"material", "platform", "grip", "conveyor", "run_percent", "jump_percent"});
  Scene::SurfaceRule rule;
  if (json.which_key({"material", "platform"}) == "material") {
    rule.surface.material = materials.id(json.find("material"));
  } else {
    rule.platform = read_platform_name(json.at("platform"), scene);
  }
  const auto percent = [](Json value) { return static_cast<std::int32_t>(value.integer(0, max_surface_percent)); };
  if (const auto value = json.find("grip")) rule.surface.grip = read_rate(*value);
  if (const auto value = json.find("conveyor")) rule.surface.conveyor = read_speed(*value, max_ground_speed);
  if (const auto value = json.find("run_percent")) rule.surface.run_percent = percent(*value);
  if (const auto value = json.find("jump_percent")) rule.surface.jump_percent = percent(*value);
  return rule;
}

}  // namespace

Scene::Platform read_platform(Json json, const Scene& scene, ShapeReader& shapes) {
  json.allow_keys({"name", "shape", "velocity", "one_way", "loop"});
  Scene::Platform platform{read_name(json, "platform", scene.platforms.size()), shapes.read(json.at("shape"))};
  platform.one_way = is_set(json, "one_way");
  platform.loop = is_set(json, "loop");
  if (platform.one_way && platform.loop) json.at("loop").fail("cannot be combined with one_way");
  if (const auto value = json.find("velocity")) platform.velocity = read_point(*value);
  if (!stays_in_range(platform.shape.bounds(), platform.velocity, scene.frames)) {
    json.at("velocity").fail("the platform would go out of range before the last frame");
  }
  return platform;
}

Scene::Actor read_actor(Json json, const Scene& scene, const MaterialTable& materials) {
  std::vector<std::string_view> keys{"name", "at", "size", "round", "crate", "surfaces", "input"};
  for (const std::string_view key : option_keys()) keys.push_back(key);
  // The one option that is no key. The nearest name, which `allow_keys` would suggest, means something else.
  if (const auto value = json.find("run_speed"))
    value->fail("unknown key \"run_speed\"; an actor's speed is the \"run\" of each entry of its \"input\"");
  json.allow_keys(keys);
  Scene::Actor actor{read_name(json, "actor", scene.actors.size())};
  Character& character = actor.character;
  character.position = read_point(json.at("at"));
  character.hull = read_hull(json);
  if (!stays_in_range(character.hull.bounds(), character.position, 1))
    json.at("at").fail("the actor's box is out of range");

  actor.is_crate = is_set(json, "crate");
  if (actor.is_crate && character.hull.is_point()) json.at("size").fail("a crate cannot be a point");
  if (actor.is_crate && json.find("input")) json.at("input").fail("a crate takes no input");
  character.options = read_options(json, actor.is_crate ? crate_preset() : CharacterOptions());
  for (const Json surface : json.list("surfaces")) {
    if (actor.surfaces.size() == max_surfaces) surface.fail("an actor has at most 8 surfaces");
    actor.surfaces.push_back(read_surface(surface, scene, materials));
  }
  for (const Json input : json.list("input")) actor.input.push_back(read_input(input, character.options));
  return actor;
}

}  // namespace karst::io
