// The adapter for Box2D 3.1. Link karst::box2d3. box2d_adapter.hpp describes its calls; what it calls a fixture is a
// shape here.
//
// It adds no difference between platforms to Box2D's own, so peers that make the same calls can stay in lockstep.
#pragma once

#include <box2d/box2d.h>

#include <functional>

#include "karst/box2d_adapter.hpp"

namespace karst::box2d3 {

using karst::Burial;
using karst::IslandId;
using karst::max_island_metres;

/// Box2D takes no coordinate from 100 km on. Ground beyond this many metres has no shapes, and islands vanish there.
inline constexpr int max_world_metres = 95000;

/// How a material behaves. Its id is the `userMaterialId` of its shapes.
struct Surface {
  float friction = 0.6F;  ///< 0 to 100.
  float restitution = 0;  ///< 0 to 10.
  float density = 1;      ///< Of islands, in kg/m²: 0.001 to 100,000.
  /// Materials with equal filters form one smooth surface. Where the filters differ each has an outline of its own,
  /// so what sinks through one lands on the other, and what slides over both meets a corner.
  b2Filter filter{B2_DEFAULT_CATEGORY_BITS, B2_DEFAULT_MASK_BITS, 0};
};

struct Options {
  /// After `b2SetLengthUnitsPerMeter`, its `metre` is one of Box2D's units, and a true metre must be 1 to 1,024 px too.
  PhysicsScale scale;
  float step = 1.0F / 60;  ///< In seconds: 0.0001 to 1.
  int substeps = 4;        ///< 1 to 1,000.
  int max_steps = 8;       ///< In one `advance`, which drops the time beyond them: 1 to 10,000.
  /// Welds the ground more coarsely than Box2D demands: 0 to 32 px.
  Length min_edge;
  /// Specks of ground with less area get no shape, and islands with less vanish. In square units, up to (16 px)².
  std::int64_t min_area = 0;
  /// Box2D lists no bodies, so one that you make inside the ground is found after its first step.
  Burial burial = Burial::lift;
  Length max_lift = 256_px;  ///< 0 to 4,096 px.
  /// Called after each step of `advance`. Box2D keeps events and forces for one step, so read and apply them here.
  std::function<void()> after_step;
};

/// The types in the adapter's calls.
struct Version {
  using World = b2WorldId;
  using Body = b2BodyId;
  using Fixture = b2ShapeId;
  using Options = box2d3::Options;
  using Surface = box2d3::Surface;
};

using Adapter = Box2dAdapter<Version>;
using Frame = Box2dFrame<b2BodyId>;

inline b2Vec2 to_box2d(const PhysicsScale& scale, Point point) {
  const Metres metres = to_metres(scale, point);
  return {metres.x, metres.y};
}

/// Fails as `from_metres` does.
inline Result<Point> from_box2d(const PhysicsScale& scale, b2Vec2 position) {
  return from_metres(scale, {position.x, position.y});
}

}  // namespace karst::box2d3
