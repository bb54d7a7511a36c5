// A terrain, a world and an adapter, with bodies placed in the terrain's pixels. Gravity pulls towards its +y.
// The suite is built once for each version of Box2D.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "karst/karst.hpp"
#include "support/must.hpp"
#include "support/printers.hpp"

#ifdef KARST_TEST_BOX2D3
#include "version_3.hpp"
#else
#include "version_2.hpp"
#endif

namespace karst::test {

using b2::Adapter;
using b2::Frame;
using b2::Options;
using b2::Surface;

struct Stage {
  explicit Stage(const Options& options = {});

  Body ball(Point centre, Length radius, const b2Filter& filter = Surface().filter, bool sensor = false);
  Body crate(Point centre, Length half_side, float friction = 0.6F);
  /// An island of a rectangle from its origin.
  IslandId slab(Point size, const Pose& pose);
  [[nodiscard]] Body body_of(IslandId island) const { return {adapter.body(island)}; }
  /// Advances by one step at a time, and gives the last frame.
  Frame run(int frames);
  [[nodiscard]] Point where(Body body) const { return *b2::from_box2d(adapter.options().scale, body.centre()); }
  [[nodiscard]] bool in_ground(Body body) const { return locate(ground, where(body)).where == Where::inside; }
  /// A closed indestructible frame around a box.
  void fence(Point corner, Point size);
  Length between(Length least, Length most);

  Terrain ground;
  EngineWorld world;
  Adapter adapter;
  std::mt19937 random{1};
};

inline float pixels(std::int32_t count) { return static_cast<float>(count) / units_per_pixel; }
inline float length(b2Vec2 v) { return std::hypot(v.x, v.y); }

/// Runs with the engine's y both ways.
class EitherWayUp : public ::testing::TestWithParam<bool>, protected Stage {
 protected:
  EitherWayUp() : Stage({.scale = {32_px, GetParam()}}) {}
};

}  // namespace karst::test
