#include "scene_steps.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "files/suggest.hpp"
#include "files/text_writer.hpp"

namespace karst::io {
namespace {

/// In the order of `EditKind`.
constexpr std::array<std::string_view, 5> edit_verbs{"dig", "fill", "paint", "place", "erase"};

Edit read_edit(Json json, std::string_view verb, const MaterialTable& materials, ShapeReader& shapes) {
  const auto kind = static_cast<EditKind>(std::find(edit_verbs.begin(), edit_verbs.end(), verb) - edit_verbs.begin());
  Edit edit{kind, shapes.read(json.at(verb)), materials.id(json.find("material"))};
  if (kind == EditKind::fill) json.refuse_keys({"only"}, verb);
  if (const auto only = json.find("only")) {
    edit.only = {};
    for (const Json name : only->items()) edit.only.insert(materials.id(name));
  }
  return edit;
}

int read_frame(Json value, int frames) {
  const auto frame = static_cast<int>(value.integer(0, INT32_MAX));
  if (frame >= frames) {
    value.fail("frame " + std::to_string(frame) + " never comes: the scene has " + counted(frames, "frame") +
               ", counted from 0");
  }
  return frame;
}

void check_restores(std::span<const Scene::Step> steps, std::span<const Json> entries) {
  std::set<std::string_view> taken;
  for (const Scene::Step& step : steps) {
    if (const auto* snapshot = std::get_if<Scene::TakeSnapshot>(&step.action)) taken.insert(snapshot->name);
    const auto* restore = std::get_if<Scene::Restore>(&step.action);
    if (!restore || taken.contains(restore->name)) continue;
    const Json name = entries[step.index].at("restore");
    if (taken.empty()) name.fail("unknown snapshot " + in_quotes(restore->name) + "; none has been taken by then");
    name.fail(unknown_name("snapshot", restore->name, std::vector(taken.begin(), taken.end())));
  }
}

}  // namespace

void read_steps(Scene& scene, Json root, const MaterialTable& materials, ShapeReader& shapes) {
  const std::vector<Json> entries = root.list("edits");
  bool warned = false;
  for (const Json json : entries) {
    json.allow_keys({"dig", "fill", "paint", "place", "erase", "snapshot", "restore", "material", "only", "frame"});
    const std::string_view verb = json.which_key({"dig", "fill", "paint", "place", "erase", "snapshot", "restore"});
    Scene::Step step{.index = scene.steps.size()};
    if (verb == "snapshot" || verb == "restore") json.refuse_keys({"material", "only"}, verb);
    if (verb == "snapshot") {
      step.action = Scene::TakeSnapshot{json.at(verb).string()};
    } else if (verb == "restore") {
      step.action = Scene::Restore{json.at(verb).string()};
    } else {
      step.action = read_edit(json, verb, materials, shapes);
    }
    if ((verb == "dig" || verb == "erase") && json.find("material") && !std::exchange(warned, true)) {
      scene.warnings.push_back(
          json.at("material")
              .where()
              .says(R"(has no effect on an edit that only removes; "only": [...] limits an edit to some materials)"));
    }
    if (const auto frame = json.find("frame")) step.frame = read_frame(*frame, scene.frames);
    scene.steps.push_back(std::move(step));
  }
  std::stable_sort(scene.steps.begin(), scene.steps.end(), [](auto& a, auto& b) { return a.frame < b.frame; });
  check_restores(scene.steps, entries);
}

std::string place_of(const Scene::Step& step) {
  const std::string entry = "edits[" + std::to_string(step.index) + "]";
  const auto* edit = std::get_if<Edit>(&step.action);
  return edit ? entry + "." + std::string(edit_verbs[static_cast<std::size_t>(edit->kind)]) : entry;
}

void fail_edit(const Where& where, const karst::Error& error, const TerrainView& terrain) {
  if (error.code != ErrorCode::too_large) where.fail(error);
  const Box chunk = terrain.chunk_bounds({});
  const std::string side = to_string(pixels(chunk.max.x - chunk.min.x));
  where.fail("the shape is too large: it may cover at most " + std::to_string(terrain.options().max_edit_chunks) +
             " chunks of " + side + " x " + side + " px");
}

}  // namespace karst::io
