#include "play.hpp"

#include <chrono>
#include <fstream>
#include <iostream>
#include <thread>

#include "games/level.hpp"
#include "karst/io/output.hpp"
#include "karst/io/paths.hpp"
#include "shell/display.hpp"
#include "shell/events.hpp"
#include "shell/interface.hpp"

namespace karst::sandbox {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::nanoseconds tick_length{1'000'000'000 / ticks_per_second};
/// A machine that falls further behind than this plays in slow motion.
constexpr int max_ticks_per_frame = 10;

/// A file's level comes after the games, so that they keep their keys.
Session open_session(const PlayOptions& options) {
  std::vector<GameEntry> games = built_in_games();
  if (!options.file.empty()) {
    games.push_back(level_entry(options.file, {options.png, options.status}));
    return {games, games.size() - 1, options.demo};
  }
  std::string names;
  for (std::size_t i = 0; i < games.size(); ++i) {
    if (options.game.empty() || games[i].name == options.game) return {games, i, options.demo};
    names += (i == 0 ? "" : ", ") + games[i].name;
  }
  throw Failure{{"", "--game", "there is no game \"" + options.game + "\"; choose from " + names}};
}

/// Replaces a file whole, so that a reader never sees half. It is not worth a flush to the disk in every frame, and a
/// failure shows when the status is written for the last time.
void publish_status(const std::filesystem::path& path, const Session& session) {
  std::error_code ignored;
  const std::filesystem::file_status kind = std::filesystem::symlink_status(path, ignored);
  if (path.empty() || io::is_standard_output(path) || (exists(kind) && !is_regular_file(kind))) return;
  const std::filesystem::path draft = path.parent_path() / io::from_utf8(".karst-" + io::to_utf8(path.filename()));
  const bool written = static_cast<bool>(std::ofstream(draft) << session.report().json() << std::flush);
  if (written) std::filesystem::rename(draft, path, ignored);
  if (!written || ignored) std::filesystem::remove(draft, ignored);
}

void play_in_window(Display& display, Session& session, const PlayOptions& options) {
  Events events;
  std::int64_t frames = 0;
  Clock::time_point due = Clock::now();
  while (frames != options.frames && events.poll(session)) {
    const Clock::time_point now = Clock::now();
    due = std::max(due, now - (max_ticks_per_frame - 1) * tick_length);
    for (; due <= now && frames != options.frames; due += tick_length, ++frames) events.advance(session);

    events.feed_interface();
    Canvas canvas = display.begin_frame(session.overlays);
    const std::optional<std::size_t> chosen = draw_screen(canvas, session);
    display.show();
    if (chosen) session.start(*chosen);
    publish_status(io::from_utf8(options.status), session);
    std::this_thread::sleep_until(due);
  }
}

io::Status run(const PlayOptions& options) {
  std::optional<Display> display;  // Outlives the session's textures.
  Session session = open_session(options);

  io::Image picture;
  std::vector<io::Output> outputs;
  if (!options.png.empty())
    outputs.push_back({io::from_utf8(options.png), [&](std::ostream& out) { return io::write_png(out, picture); }});
  if (!options.status.empty()) {
    outputs.push_back({io::from_utf8(options.status), [&](std::ostream& out) {
                         out << session.report().json();
                         return io::Status();
                       }});
  }
  if (io::Status writable = io::check_outputs(outputs); !writable) return writable;

  if (display.emplace().has_window()) {
    play_in_window(*display, session, options);
  } else if (options.frames >= 0) {
    std::cerr << "karst: there is no display, so the frames are played off screen\n";
    for (int frame = 0; frame < options.frames; ++frame) session.advance({}, false);
  } else {
    throw std::runtime_error(
        "there is no display to open a window on (see DISPLAY or WAYLAND_DISPLAY); "
        "for a screenshot without one, add --frames N --png OUT");
  }

  if (!options.png.empty()) {
    Canvas canvas = display->begin_frame(session.overlays);
    static_cast<void>(draw_screen(canvas, session));
    picture = display->photograph();
  }
  return io::write_outputs(outputs);
}

}  // namespace

io::Status play(const PlayOptions& options) {
  try {
    return run(options);
  } catch (const Failure& failure) {
    return failure.error;
  } catch (const std::runtime_error& error) {
    return io::Error{"", "", error.what(), io::Blame::system};
  }
}

}  // namespace karst::sandbox
