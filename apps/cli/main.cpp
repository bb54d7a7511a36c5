#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "commands.hpp"
#include "console.hpp"
#include "karst/version.h"

namespace karst::cli {
namespace {

constexpr int failed = 1;
constexpr int bad_input = 2;

constexpr const char* main_examples = R"(Examples:
  karst play
  karst run examples/levels/demo.json --png demo.png
  karst run map.png --json -
  karst clip case.json --svg case.svg

Exit status: 0 on success, 2 for bad usage or bad input, 1 for anything else.
See karst SUBCOMMAND --help, and docs/command.md and docs/scenes.md in the source.)";

constexpr const char* run_examples =
    R"(OUT may be - for standard output. A failed run leaves every output file as it was.

Examples:
  karst run scene.json --png after.png       dig a level and look at it
  karst run map.png --svg outline.svg        trace a painted map
  karst run level.tmx --save level.karst     turn a Tiled map into a saved terrain
  karst run scene.json --json - | jq .area   hand the result to a script

A small scene, in pixels with y down:
  {"terrain": [{"shape": {"rect": [0, 100, 400, 200]}}],
   "edits": [{"dig": {"circle": [200, 100], "radius": 60}}]})";

constexpr const char* clip_examples =
    R"(OUT may be - for standard output. A failed run leaves every output file as it was.

Example:
  karst clip case.json --json - --svg case.svg

A case, in plain integers. "op" is union, intersection, difference or xor:
  {"op": "difference", "fill_rule": "even_odd",
   "subject": [[[0, 0], [100, 0], [100, 100], [0, 100]]],
   "clip": [[[50, -10], [150, 50], [50, 110]]],
   "points": [[10, 10]]})";

constexpr const char* play_examples = R"(The controls are shown in the window. With --frames it needs no display.

Examples:
  karst play                                   dig, and pour balls
  karst play --game artillery
  karst play map.png                           walk and dig in your own level
  karst play --demo --frames 300 --png dig.png)";

void add_output(CLI::App& command, const std::string& flag, std::string& path, const std::string& description) {
  const auto complaint = [](const std::string& value) {
    return std::string(value.empty() || value.starts_with("--") ? "needs a file name, or - for standard output" : "");
  };
  command.add_option(flag, path, description)->type_name("OUT")->check(complaint);
}

CLI::App* add_run(CLI::App& app, RunArguments& arguments) {
  CLI::App* command =
      app.add_subcommand("run", "Build a terrain, apply its edits, step its frames and answer its probes");
  command->footer(run_examples);
  command->add_option("FILE", arguments.file, "A scene, a PNG, a Tiled map, an LDtk project or a saved terrain")
      ->type_name("")
      ->required();
  add_output(*command, "--json", arguments.json,
             "Write the exact result: outlines, triangles, islands, probes, actors");
  add_output(*command, "--png", arguments.png, "Draw a picture");
  add_output(*command, "--svg", arguments.svg, "Draw the outlines as vectors");
  add_output(*command, "--save", arguments.save, "Save the final terrain");
  command->add_option("--scale", arguments.scale, "Size of the PNG picture: 0.5 halves it (default 1)")
      ->type_name("FACTOR")
      ->check(CLI::Range(0.00001, 256.0).description(""));
  command->add_option("--threads", arguments.threads, "Threads for the edits; the result is the same (default 1)")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
  return command;
}

CLI::App* add_clip(CLI::App& app, ClipArguments& arguments) {
  CLI::App* command = app.add_subcommand("clip", "Do one boolean operation on integer polygons");
  command->footer(clip_examples);
  command->add_option("CASE", arguments.file, "A JSON file with the operation and its polygons")
      ->type_name("")
      ->required();
  add_output(*command, "--json", arguments.json, "Write the exact result: polygons, triangles, convex pieces, points");
  add_output(*command, "--svg", arguments.svg, "Draw the result and the operands");
  return command;
}

CLI::App* add_diff(CLI::App& app, DiffArguments& arguments) {
  CLI::App* command = app.add_subcommand("diff", "Find the first chunk where two terrains differ");
  command->footer("Exits with 0 if they are the same, and 1 if not.\n\nExample:\n  karst diff host.karst guest.karst");
  command->add_option("A", arguments.first, "A saved terrain, or any file that run takes")->type_name("")->required();
  command->add_option("B", arguments.second, "Another")->type_name("")->required();
  return command;
}

CLI::App* add_play(CLI::App& app, sandbox::PlayOptions& options) {
  CLI::App* command = app.add_subcommand("play", "Open the sandbox: small games, or a level of your own");
  command->footer(play_examples);
  CLI::Option* file = command->add_option("FILE", options.file, "Any file that run takes")->type_name("");
  command->add_option("--game", options.game, "Start with dig (the default), artillery, runner or fighter")
      ->type_name("NAME")
      ->excludes(file);
  command->add_option("--frames", options.frames, "Exit after so many frames, of 60 a second")
      ->type_name("N")
      ->check(CLI::Range(0, 1'000'000).description(""));
  add_output(*command, "--png", options.png, "Save a screenshot on exit");
  add_output(*command, "--status", options.status, "Keep the state of play in a JSON file");
  command->add_flag("--demo", options.demo, "Let the game play itself");
  return command;
}

int refuse_usage(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const std::vector<std::string> unknown = app.remaining();
  std::string cause = error.what();
  if (chosen.empty() && !unknown.empty()) cause = "unknown subcommand or option \"" + unknown.front() + "\"";
  const std::string command = chosen.empty() ? "karst" : "karst " + chosen.front()->get_name();
  std::cerr << "karst: " << cause << "; see " << command << " --help\n";
  return bad_input;
}

/// A failure that names no file is about the command's input.
int report(const io::Status& status, const std::string& input) {
  if (status) return 0;
  io::Error error = status.error();
  if (error.file.empty()) error.file = input;
  std::cerr << "karst: " << error.message() << "\n";
  return error.blame == io::Blame::input ? bad_input : failed;
}

int dispatch(const std::vector<std::string>& arguments) {
  CLI::App app("Exact 2D collision and destructible terrain.", "karst");
  app.set_version_flag("--version", "karst " KARST_VERSION_STRING);
  app.require_subcommand(1);
  app.footer(main_examples);
  RunArguments run_arguments;
  ClipArguments clip_arguments;
  const CLI::App* run_command = add_run(app, run_arguments);
  add_clip(app, clip_arguments);
  DiffArguments diff_arguments;
  const CLI::App* diff_command = add_diff(app, diff_arguments);
  sandbox::PlayOptions play_options;
  const CLI::App* play_command = add_play(app, play_options);
  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));  // CLI11 takes them last first.
  } catch (const CLI::ParseError& error) {
    return error.get_exit_code() == 0 ? app.exit(error) : refuse_usage(app, error);
  }
  if (*run_command) return report(run(run_arguments), run_arguments.file);
  if (*play_command) return report(cli::play(play_options), "");
  if (*diff_command) {
    const io::Result<bool> same = same_ground(diff_arguments);
    if (!same) return report(same.error(), "");
    return *same ? report({}, "") : failed;
  }
  return report(clip(clip_arguments), clip_arguments.file);
}

}  // namespace
}  // namespace karst::cli

int main(int argc, char** argv) {
#ifndef _WIN32
  // A closed pipe or a file size limit is then an error in writing, after which the unfinished files are removed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  const karst::cli::Utf8Console console;
  try {
    return karst::cli::dispatch(karst::cli::utf8_arguments(argc, argv));
  } catch (const std::exception& error) {
    std::cerr << "karst: " << error.what() << "\n";
    return karst::cli::failed;
  }
}
