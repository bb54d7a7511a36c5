// The adapter for Box2D 2.4.1 and 2.4.2. Link karst::box2d. box2d_adapter.hpp describes its calls.
//
// Box2D 2.4's floats differ between platforms, so nothing here has the library's same bits everywhere.
#pragma once

#include <box2d/box2d.h>

#include "karst/box2d_adapter.hpp"

namespace karst::box2d {

using karst::Burial;
using karst::IslandId;
using karst::max_island_metres;

/// How a material behaves.
struct Surface {
  float friction = 0.6F;  ///< 0 to 100.
  float restitution = 0;  ///< 0 to 10.
  float density = 1;      ///< Of islands, in kg/m²: 0.001 to 100,000.
  /// Materials with equal filters form one smooth surface. Where the filters differ each has an outline of its own,
  /// so what sinks through one lands on the other, and what slides over both meets a corner.
  b2Filter filter;
};

/// Forces that are applied before an `advance` act through all of its steps.
struct Options {
  PhysicsScale scale;
  float step = 1.0F / 60;       ///< In seconds: 0.0001 to 1.
  int velocity_iterations = 8;  ///< 1 to 1,000.
  int position_iterations = 3;  ///< 1 to 1,000.
  int max_steps = 8;            ///< In one `advance`, which drops the time beyond them: 1 to 10,000.
  /// Welds the ground more coarsely than Box2D demands: 0 to 32 px.
  Length min_edge;
  /// Specks of ground with less area get no fixture, and islands with less vanish. In square units, up to (16 px)².
  std::int64_t min_area = 0;
  Burial burial = Burial::lift;
  Length max_lift = 256_px;  ///< 0 to 4,096 px.
};

/// The types in the adapter's calls.
struct Version {
  using World = b2World&;
  using Body = b2Body*;
  using Fixture = const b2Fixture*;
  using Options = box2d::Options;
  using Surface = box2d::Surface;
};

using Adapter = Box2dAdapter<Version>;
using Frame = Box2dFrame<b2Body*>;

inline b2Vec2 to_box2d(const PhysicsScale& scale, Point point) {
  const Metres metres = to_metres(scale, point);
  return {metres.x, metres.y};
}

/// Fails as `from_metres` does.
inline Result<Point> from_box2d(const PhysicsScale& scale, b2Vec2 position) {
  return from_metres(scale, {position.x, position.y});
}

}  // namespace karst::box2d
