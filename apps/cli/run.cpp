#include "karst/io/run.hpp"

#include <iostream>

#include "commands.hpp"
#include "karst/io/terrain_file.hpp"
#include "karst/thread_pool.hpp"
#include "outputs.hpp"
#include "progress.hpp"

namespace karst::cli {
namespace {

/// Saving over the save that was loaded is how a world goes on. Any other input must survive.
io::Status check_inputs_survive(const io::Scene& scene, const RunArguments& arguments) {
  for (const io::Scene::Source& source : scene.sources) {
    for (const std::string& output :
         {arguments.json, arguments.png, arguments.svg, source.is_save ? "" : arguments.save}) {
      if (io::Status apart = check_apart(source.path, output); !apart) return apart;
    }
  }
  return {};
}

io::Result<io::Outcome> play(io::Scene& scene, int threads, Progress& progress) {
  const ThreadPool pool(threads);
  io::RunOptions options{threads > 1 ? pool.tasks() : nullptr};
  options.progress = [&](std::string_view stage, std::int64_t done, std::int64_t total) {
    progress.set(stage, done, total);
  };
  return io::run_scene(scene, options);
}

}  // namespace

io::Status run(const RunArguments& arguments) {
  Progress progress;
  io::Result<io::Scene> scene = io::Scene();
  io::Result<io::Outcome> outcome = io::Outcome();
  io::Result<io::Image> picture = io::Image();

  Outputs outputs;
  const auto add = [&](const std::string& path, const Outputs::Write& write) {
    outputs.add(path, [&progress, path, write](std::ostream& out) {
      io::is_standard_output(io::from_utf8(path)) ? progress.finish() : progress.set("writing");
      return write(out);
    });
  };
  add(arguments.json, [&](std::ostream& out) { return io::write_json(out, *scene, *outcome); });
  add(arguments.png, [&](std::ostream& out) { return io::write_png(out, *picture); });
  add(arguments.svg, [&](std::ostream& out) { return io::write_svg(out, *scene, *outcome); });
  add(arguments.save, [&](std::ostream& out) { return io::write_save(out, scene->terrain); });
  outputs.add_summary([&](std::ostream& out) {
    progress.finish();
    return io::write_summary(out, *scene, *outcome);
  });
  if (io::Status writable = outputs.check(); !writable) return writable;

  scene = io::load_scene(io::from_utf8(arguments.file));
  if (!scene) return scene.error();
  if (io::Status safe = check_inputs_survive(*scene, arguments); !safe) return safe;
  if (io::Status fits = arguments.png.empty() ? io::Status() : io::check_picture(*scene, arguments.scale); !fits)
    return fits;

  outcome = play(*scene, arguments.threads, progress);
  if (!outcome) return outcome.error();
  if (!arguments.png.empty()) {
    progress.set("drawing");
    picture = io::draw(*scene, *outcome, arguments.scale);
    if (!picture) return picture.error();
  }
  if (io::Status written = outputs.write(); !written) return written;

  progress.finish();
  for (const std::string& warning : scene->warnings) std::cerr << "karst: warning: " << warning << "\n";
  return {};
}

}  // namespace karst::cli
