// Playing a scene, and writing what came of it. One thread at a time may use a scene.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "karst/io/scene.hpp"
#include "karst/islands.hpp"
#include "karst/query.hpp"

namespace karst::io {

struct RunOptions {
  /// Applies edits in parallel. The result is the same without.
  const TaskRunner* tasks = nullptr;
  /// Called often, on the calling thread. The stages are "edits", "frames" and "islands", which has no total.
  std::function<void(std::string_view stage, std::int64_t done, std::int64_t total)> progress;
};

struct Outcome {
  struct Event {
    enum class Type : std::uint8_t { hazard, crushed };

    int frame = 0;
    Type type = Type::hazard;
  };
  struct Track {
    std::vector<Point> path;  ///< The position after each frame.
    bool grounded = false;    ///< At the end.
    std::vector<Event> events;
  };
  struct Seen {
    Shape shape;
  };
  struct TautRope {
    std::vector<Point> points;  ///< None if it starts inside the ground at both ends.
    Length length;
    bool blocked = false;  ///< Whether ground stopped the end on any of its moves.
  };
  using Answer = std::variant<Location, Hit, Relation, Seen, TautRope>;

  std::vector<Track> actors;
  std::vector<Answer> probes;
  /// Largest first.
  std::vector<Island> islands;
  /// Holds the error, if this is the value of a failed call.
  Fallible made{};

  friend void mark_failed(Outcome& outcome, const karst::Error& cause) { mark_failed(outcome.made, cause); }
};

/// Applies the steps that come before one frame to the scene's terrain. A game that plays a scene itself calls this
/// once for each frame, and at least for frame 0. After a failure, some of that frame's steps may have been applied.
Status apply_steps(Scene& scene, int frame, const RunOptions& options = {});

/// Plays a freshly loaded scene to its end, and leaves the final ground in its terrain.
Result<Outcome> run_scene(Scene& scene, const RunOptions& options = {});

// The rest take a scene and the outcome of running it. Write errors are left in the stream's state.

/// The result that docs/command.md describes, with every number exact. Only the outline is held in memory.
Status write_json(std::ostream& out, const Scene& scene, const Outcome& outcome);

/// A few lines for a person to read.
Status write_summary(std::ostream& out, const Scene& scene, const Outcome& outcome);

/// The outlines in their materials' colours, with the platforms and the actors' paths, in pixel coordinates.
Status write_svg(std::ostream& out, const Scene& scene, const Outcome& outcome);

/// The same, anti-aliased, with ground that came from an image in that image's colours. It shows all that was ever
/// laid down, at `scale` pixels for each of the scene's. Refuses a picture over `max_image_pixels`.
Result<Image> draw(const Scene& scene, const Outcome& outcome, double scale = 1);

/// Fails, before the scene is run, if it is already too large for `draw`.
Status check_picture(const Scene& scene, double scale = 1);

}  // namespace karst::io
