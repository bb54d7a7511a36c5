#include "karst/io/run.hpp"

#include <algorithm>

#include "files/failure.hpp"
#include "files/input_file.hpp"
#include "probes.hpp"
#include "scene_steps.hpp"
#include "stage.hpp"

namespace karst::io {
namespace {

using Steps = std::span<const Scene::Step>;

std::string file_of(const Scene& scene) { return scene.sources.empty() ? "" : to_utf8(scene.sources.front().path); }

void report(const RunOptions& options, std::string_view stage, std::size_t done, std::size_t total) {
  if (options.progress) options.progress(stage, static_cast<std::int64_t>(done), static_cast<std::int64_t>(total));
}

/// Applies the edits at the start of `steps` as one batch, which threads can share, and says how many there were.
std::size_t apply_batch(Terrain& terrain, Steps steps, const TaskRunner* tasks) {
  constexpr std::size_t most = 256;
  std::vector<Edit> batch;
  for (const Scene::Step& step : steps.first(std::min(most, steps.size()))) {
    if (!std::holds_alternative<Edit>(step.action)) break;
    batch.push_back(std::get<Edit>(step.action));
  }
  if (const karst::Result<EditReport> result = terrain.apply(batch, tasks); !result) {
    fail_edit({"", place_of(steps[std::max<std::int64_t>(result.error().index, 0)])}, result.error(), terrain);
  }
  return batch.size();
}

/// Takes at least the first of the steps, and says how many.
std::size_t advance(Scene& scene, Steps steps, const TaskRunner* tasks) {
  const Scene::Step& step = steps.front();
  if (std::holds_alternative<Edit>(step.action)) return apply_batch(scene.terrain, steps, tasks);
  take_step(scene, step);
  return 1;
}

void take_steps(Scene& scene, int frame, const RunOptions& options) {
  Where{}.take(scene.terrain.status());
  const Steps all = scene.steps;
  const auto first = std::partition_point(all.begin(), all.end(), [&](auto& step) { return step.frame < frame; });
  const auto last = std::partition_point(first, all.end(), [&](auto& step) { return step.frame == frame; });
  const Steps steps(first, last);
  for (std::size_t done = 0; done < steps.size(); done += advance(scene, steps.subspan(done), options.tasks)) {
    if (frame == 0) report(options, "edits", done, steps.size());
  }
}

}  // namespace

Status apply_steps(Scene& scene, int frame, const RunOptions& options) {
  return guarded(file_of(scene), [&] { take_steps(scene, frame, options); });
}

Result<Outcome> run_scene(Scene& scene, const RunOptions& options) {
  return guarded(file_of(scene), [&] {
    take_steps(scene, 0, options);
    Stage stage(scene);
    for (int frame = 0; frame < scene.frames; ++frame) {
      report(options, "frames", frame, scene.frames);
      if (frame > 0) take_steps(scene, frame, options);
      stage.play(frame);
    }
    report(options, "islands", 0, 0);
    Outcome outcome{stage.finish()};
    outcome.probes = answer_probes(scene);
    const Array<Island> islands = Where{}.take(find_islands(scene.terrain, scene.anchors));
    outcome.islands.assign(islands.begin(), islands.end());
    return outcome;
  });
}

}  // namespace karst::io
