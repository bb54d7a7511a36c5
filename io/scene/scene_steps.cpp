// Each kind of step has a reader, an overload of `perform` and a row in `step_kinds`.
#include "scene_steps.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "entry_kind.hpp"
#include "files/number_text.hpp"
#include "files/suggest.hpp"

namespace karst::io {
namespace {

/// In the order of `EditKind`.
constexpr std::array<std::string_view, 5> edit_verbs{"dig", "fill", "paint", "place", "erase"};

using Action = decltype(Scene::Step::action);

/// What the reader of a step may need besides its entry.
struct StepContext {
  const MaterialTable& materials;
  ShapeReader& shapes;
};

/// The materials that an entry's `only` lists, or all of them.
MaterialSet read_only(Json json, const MaterialTable& materials) {
  if (!json.find("only")) return Edit().only;
  MaterialSet only;
  for (const Json name : json.list("only")) only.insert(materials.id(name));
  return only;
}

template <EditKind kind>
Action read_edit(Json json, const StepContext& context) {
  const Json shape = json.at(edit_verbs[static_cast<std::size_t>(kind)]);
  Edit edit{kind, context.shapes.read(shape), context.materials.id(json.find("material"))};
  edit.only = read_only(json, context.materials);
  return edit;
}

void perform(Scene& scene, const Edit& edit, const Where& where) {
  if (const auto done = scene.terrain.apply(std::span(&edit, 1)); !done) fail_edit(where, done.error(), scene.terrain);
}

Action read_blast(Json json, const StepContext& context) {
  Scene::Blast step{read_point(json.at("blast")), read_distance(json.at("radius"))};
  if (const auto scorch = json.find("scorch")) {
    step.options.scorch = context.materials.id(scorch);
    step.options.scorches = read_only(json, context.materials);
    if (const auto rim = json.find("rim")) step.options.rim = read_distance(*rim);
    return step;
  }
  for (const char* key : {"rim", "only"}) {
    if (const auto value = json.find(key)) value->fail(R"(it describes a blast's rim, so it needs "scorch": NAME)");
  }
  return step;
}

void perform(Scene& scene, const Scene::Blast& step, const Where& where) {
  where.take(blast(scene.terrain, step.centre, step.radius, step.options));
}

Action read_snapshot(Json json, const StepContext& /*context*/) {
  return Scene::TakeSnapshot{json.at("snapshot").string()};
}

void perform(Scene& scene, const Scene::TakeSnapshot& snapshot, const Where& where) {
  scene.snapshots[snapshot.name] = where.take(scene.terrain.snapshot());
}

Action read_restore(Json json, const StepContext& /*context*/) { return Scene::Restore{json.at("restore").string()}; }

void perform(Scene& scene, const Scene::Restore& restore, const Where& where) {
  const auto taken = scene.snapshots.find(restore.name);
  if (taken == scene.snapshots.end()) where.fail("its snapshot has not been taken");
  where.take(scene.terrain.restore(taken->second));
}

Action read_remove_crumbs(Json json, const StepContext& /*context*/) {
  const Json settings = json.at("remove_crumbs");
  settings.allow_keys({"min_area", "min_thickness"});
  CrumbOptions options;
  if (const auto area = settings.find("min_area"))
    options.min_twice_area = std::int64_t{2} * units_per_pixel * read_distance(*area).units();
  if (const auto thickness = settings.find("min_thickness")) {
    options.min_thickness = read_distance(*thickness);
    if (options.min_thickness > 16_px) thickness->fail("must be from 0 to 16 px");
  }
  return Scene::RemoveCrumbs{options};
}

void perform(Scene& scene, const Scene::RemoveCrumbs& crumbs, const Where& where) {
  where.take(remove_crumbs(scene.terrain, *scene.terrain.chunks(), crumbs.options, scene.anchors));
}

Action read_action(Json json, const StepContext& context) {
  static const EntryKinds<Action(Json, const StepContext&)> step_kinds{
      {"dig", {"material", "only", "frame"}, read_edit<EditKind::dig>},
      {"fill", {"material", "frame"}, read_edit<EditKind::fill>},
      {"paint", {"material", "only", "frame"}, read_edit<EditKind::paint>},
      {"place", {"material", "only", "frame"}, read_edit<EditKind::place>},
      {"erase", {"material", "only", "frame"}, read_edit<EditKind::erase>},
      {"blast", {"radius", "scorch", "rim", "only", "frame"}, read_blast},
      {"remove_crumbs", {"frame"}, read_remove_crumbs},
      {"snapshot", {"frame"}, read_snapshot},
      {"restore", {"frame"}, read_restore},
  };
  return step_kinds.of(json).read(json, context);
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
    Scene::Step step{.action = read_action(json, {materials, shapes}), .index = scene.steps.size()};
    if ((json.find("dig") || json.find("erase")) && json.find("material") && !std::exchange(warned, true)) {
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

void take_step(Scene& scene, const Scene::Step& step) {
  std::visit([&](const auto& action) { perform(scene, action, {"", place_of(step)}); }, step.action);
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
