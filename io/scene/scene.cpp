#include "karst/io/scene.hpp"

#include <cmath>

#include "files/input_file.hpp"
#include "files/text.hpp"
#include "level.hpp"
#include "scene_steps.hpp"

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

Scene::Probe read_probe(Json json, ShapeReader& shapes) {
  json.allow_keys({"point", "ray", "overlap"});
  const std::string_view kind = json.which_key({"point", "ray", "overlap"});
  const Json value = json.at(kind);
  if (kind == "point") return read_point(value);
  if (kind == "ray") return Scene::Ray{read_point(tuple(value, 2, "[[x, y], [x, y]]")[0]), read_point(value[1])};
  return Scene::Overlap{shapes.read(tuple(value, 2, "two shapes")[0]), shapes.read(value[1])};
}

int read_frames(Json value, std::size_t movers) {
  const std::int64_t frames = value.integer(0, max_frames);
  if (frames * static_cast<std::int64_t>(movers) > max_scene_moves) {
    value.fail("too many frames for " + std::to_string(movers) + " actors and platforms: their product may be " +
               std::to_string(max_scene_moves) + " at most");
  }
  return static_cast<int>(frames);
}

Scene::Gradient read_gradient(Json value) {
  if (!value.is_array()) return {read_color(value), read_color(value)};
  return {read_color(tuple(value, 2, "[top color, bottom color]")[0]), read_color(value[1])};
}

void read_scene(Scene& scene, Json root) {
  if (!root.is_object()) root.fail_expecting("a scene, which is a JSON object");
  if (root.find("op") && root.find("subject")) root.at("op").fail(R"(unknown key "op"; this is a case for karst clip)");
  root.allow_keys({"materials", "terrain", "anchors", "edits", "platforms", "actors", "frames", "probes", "options",
                   "background", "cave_color"});
  if (const auto value = root.find("background")) scene.background = read_gradient(*value);
  if (const auto value = root.find("cave_color")) scene.cave_color = read_gradient(*value);
  if (const auto value = root.find("frames")) {
    scene.frames = read_frames(*value, root.list("actors").size() + root.list("platforms").size());
  }
  ShapeReader shapes;
  for (const Json json : root.list("anchors")) scene.anchors.push_back(shapes.read(json));
  for (const Json json : root.list("platforms")) scene.platforms.push_back(read_platform(json, scene, shapes));
  for (const Json json : root.list("actors")) scene.actors.push_back(read_actor(json, scene));
  for (const Json json : root.list("probes")) scene.probes.push_back(read_probe(json, shapes));
  Level level(scene, root, shapes);
  read_steps(scene, root, level.materials(), shapes);
  level.build();
}

}  // namespace

Result<Scene> load_scene(const std::filesystem::path& path) {
  const std::string file = to_utf8(path);
  return guarded(file, [&] {
    Scene scene;
    scene.sources.push_back({path});
    const std::string bytes = read_file(path);
    if (const FileKind kind = file_kind(bytes, file); kind == FileKind::scene) {
      read_scene(scene, JsonDocument(decode_text(bytes, file), file).root());
    } else {
      Level(scene, kind, bytes).build();
    }
    scene.start = Where{}.take(scene.terrain.snapshot());
    return scene;
  });
}

}  // namespace karst::io
