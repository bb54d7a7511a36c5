// The rules of the Runner: one character that follows the surface through the course.
#pragma once

#include <memory>
#include <vector>

#include "games/runner/course.hpp"
#include "karst/mover.hpp"

namespace karst::sandbox {

class Race {
 public:
  static constexpr Length runner_radius = 18_px;
  static constexpr int respawn_ticks = 45;

  struct Gem {
    Point position;
    ColliderId collider;
    /// The tick in which it was taken, or -1.
    std::int64_t taken = -1;
  };

  struct Moment {
    std::int64_t tick = 0;
    Point position;
  };

  /// All that changes outside the world. It is plain values, so a snapshot is a copy.
  struct Progress {
    Character runner;
    std::vector<Gem> gems;
    std::int64_t tick = 0;
    std::size_t checkpoint = 0;
    /// Ticks until it comes back after a fall or a spike.
    int down = 0;
    int deaths = 0;
    /// The loops that it has run all the way round with its feet on the track.
    int loops = 0;
    /// How far the ground under it has turned since it last left it, in 2^-32 of a turn.
    std::int64_t turned = 0;
    /// When and where it last stood.
    Moment took_off;
    /// The tick in which it reached the goal, or -1.
    std::int64_t finished = -1;
  };

  struct Saved {
    Progress progress;
    WorldSnapshot world;
  };

  /// The terrain holds `course::hills`.
  explicit Race(std::shared_ptr<const TerrainView> hills);

  static CharacterOptions default_options();

  void step(const CharacterInput& input, const CharacterOptions& options);

  [[nodiscard]] const Progress& progress() const { return now_; }
  [[nodiscard]] int gems_taken() const;
  [[nodiscard]] bool on_platform() const;
  /// Those that the runner can touch, in the world.
  [[nodiscard]] std::vector<Shape> collider_shapes() const;

  [[nodiscard]] Saved save() const;
  void restore(const Saved& saved);

 private:
  void build_course();
  void spawn();
  void run(const CharacterInput& input);
  void count_loops(Point normal_before);
  void take_gems(const ContactEvents& contacts);

  World world_;
  Mover mover_;
  std::vector<ColliderId> platforms_;
  /// A sensor that goes with the runner, to meet the gems.
  ColliderId reach_;
  Progress now_;
};

}  // namespace karst::sandbox
