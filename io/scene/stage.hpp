// A scene's platforms and actors, moving over its terrain. All of it throws `Failure`.
#pragma once

#include <optional>
#include <vector>

#include "karst/io/run.hpp"
#include "karst/mover.hpp"
#include "painted_loops.hpp"

namespace karst::io {

class Stage {
 public:
  /// The scene must outlive it. Its terrain may be edited between frames.
  explicit Stage(const Scene& scene);

  /// Moves the platforms, then the actors. Frames come in order, from 0.
  void play(int frame);
  std::vector<Outcome::Track> finish();

 private:
  struct Player {
    Character character;
    std::span<const Scene::Input> input;  ///< What is left of it.
    int frames_into_input = 0;
    bool is_crate = false;
    bool crushed = false;
    Outcome::Track track;

    CharacterInput next_input();
    void record(int frame, const CharacterEvents& events);
  };

  void add_player(const Scene::Actor& actor);
  void step_crates(int frame);
  CharacterEvents step(std::size_t actor, const CharacterInput& input);

  const Scene& scene_;
  World world_;
  Mover mover_;
  std::optional<PaintedLoops> painted_loops_;
  std::vector<ColliderId> platforms_;
  std::vector<Player> players_;
  bool has_loops_ = false;
  bool has_crates_ = false;
};

/// How far a platform has moved after so many frames.
Point travel(const Scene::Platform& platform, int frames);

}  // namespace karst::io
