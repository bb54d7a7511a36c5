// Balls and falling islands in Box2D, and how they are saved for undo and rewind.
#pragma once

#include <functional>

#include "framework/ground.hpp"
#include "karst/box2d.hpp"

namespace karst::sandbox {

class Physics {
 public:
  /// All that Box2D lets one read of a body's motion. Its contacts are lost.
  struct Motion {
    b2Vec2 velocity;
    float spin = 0;
  };
  struct SavedBall {
    b2Vec2 position;
    float angle = 0;
    float radius = 0;
    Color color = 0;
    Motion motion;
  };
  struct SavedIsland {
    Snapshot ground;
    Pose pose;
    Motion motion;
  };
  struct Saved {
    std::vector<SavedBall> balls;
    std::vector<SavedIsland> islands;
  };

  Physics();

  void tick(const Terrain& ground);
  void draw(Canvas& canvas, Skins& skins);
  void tune_gravity();
  void tune_balls();

  /// Drops a ball if there is room at that place. Beyond a few hundred, the oldest goes. `serial` picks its colour.
  bool pour(Vec at, int serial);
  /// Gives the number removed.
  int remove_balls(const std::function<bool(Vec)>& where);
  [[nodiscard]] int ball_count() const { return static_cast<int>(balls_.size()); }
  static Color ball_color(int serial);

  box2d::Adapter& adapter() { return adapter_; }
  [[nodiscard]] const box2d::Adapter& adapter() const { return adapter_; }

  [[nodiscard]] Saved save() const;
  /// Replaces every body. Restore the ground beside it.
  void restore(const Saved& saved);

 private:
  struct Ball {
    b2Body* body = nullptr;
    Color color = 0;
  };

  void add_ball(const SavedBall& ball);
  void follow_islands();

  b2World world_;
  box2d::Adapter adapter_;
  std::vector<Ball> balls_;
  std::map<box2d::IslandId, TerrainRenderer> islands_;
  float gravity_ = 22;
  float ball_radius_ = 8;
  float bounce_ = 0.25F;
};

}  // namespace karst::sandbox
