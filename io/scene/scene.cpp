#include "karst/io/scene.hpp"

#include "actors.hpp"
#include "files/input_file.hpp"
#include "level.hpp"
#include "probes.hpp"
#include "scene_steps.hpp"

namespace karst::io {
namespace {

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
                   "loops", "background", "cave_color"});
  if (const auto value = root.find("background")) scene.background = read_gradient(*value);
  if (const auto value = root.find("cave_color")) scene.cave_color = read_gradient(*value);
  if (const auto value = root.find("frames")) {
    scene.frames = read_frames(*value, root.list("actors").size() + root.list("platforms").size());
  }
  ShapeReader shapes;
  for (const Json json : root.list("anchors")) scene.anchors.push_back(shapes.read(json));
  for (const Json json : root.list("platforms")) scene.platforms.push_back(read_platform(json, scene, shapes));
  for (const Json json : root.list("probes")) scene.probes.push_back(read_probe(json, shapes));
  Level level(scene, root, shapes);
  for (const Json json : root.list("actors")) scene.actors.push_back(read_actor(json, scene, level.materials()));
  read_steps(scene, root, level.materials(), shapes);
  level.build();
  for (const Json name : root.list("loops")) {
    scene.loops.push_back(level.materials().id(name));
    if (scene.terrain.material(scene.loops.back()).hazard) name.fail("a loop cannot be a hazard");
  }
}

}  // namespace

Result<Scene> load_scene(const std::filesystem::path& path) {
  const std::string file = to_utf8(path);
  return guarded(file, [&] {
    Scene scene;
    scene.sources.push_back({path});
    if (const LevelFile opened = open_level_file(path); opened.kind == FileKind::scene) {
      read_scene(scene, opened.json->root());
    } else {
      Level(scene, opened).build();
    }
    scene.start = Where{}.take(scene.terrain.snapshot());
    return scene;
  });
}

}  // namespace karst::io
