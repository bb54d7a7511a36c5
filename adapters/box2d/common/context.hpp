// What the parts of an adapter share.
//
// All in this folder is written once, over an `Engine<Version>` that makes the calls of one version of Box2D. The rules
// are the core's: `EdgeTracker`, `FallingIslands`, `is_buried` and `find_lift`.
#pragma once

#include <array>
#include <utility>

#include "karst/box2d_adapter.hpp"

namespace karst::detail {

template <class Version>
class Engine;

constexpr Error refusal(const char* message) { return {ErrorCode::invalid_argument, message}; }

/// False for what is not a number.
template <class T>
bool within(T value, T least, T most) {
  return value >= least && value <= most;
}

template <class Filter>
bool same_filter(const Filter& a, const Filter& b) {
  return a.categoryBits == b.categoryBits && a.maskBits == b.maskBits && a.groupIndex == b.groupIndex;
}

/// The rule of Box2D's default contact filter.
template <class Filter>
bool filters_collide(const Filter& a, const Filter& b) {
  if (a.groupIndex == b.groupIndex && a.groupIndex != 0) return a.groupIndex > 0;
  return (a.maskBits & b.categoryBits) != 0 && (b.maskBits & a.categoryBits) != 0;
}

/// The area of a convex polygon of either version.
template <class Vertex>
float polygon_area(const Vertex* corners, int count) {
  float twice = 0;
  for (int i = 2; i < count; ++i) twice += b2Cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  return twice / 2;
}

/// An axis-aligned box in the engine's axes, from its least corner to its greatest.
using MetreBox = std::pair<Metres, Metres>;

/// How a body moves.
struct Motion {
  Metres centre;    ///< Of mass, in the world.
  Metres velocity;  ///< Of that.
  float spin = 0;

  [[nodiscard]] Metres velocity_at(Metres point) const {
    return {velocity.x - spin * (point.y - centre.y), velocity.y + spin * (point.x - centre.x)};
  }
};

template <class Version>
struct AdapterContext {
  Engine<Version> engine;
  typename Version::Options options;
  /// The scale that Box2D's limits apply at. It differs from the options' if Box2D's unit of length is not a metre.
  PhysicsScale true_scale;
  std::array<typename Version::Surface, max_materials + 1> surfaces{};
  /// What the next frame will report.
  Box2dFrame<typename Version::Body> frame{};

  [[nodiscard]] Metres metres(Point point) const { return to_metres(options.scale, point); }
  [[nodiscard]] MetreBox metres(const Box& box) const {
    const Metres a = metres(box.min);
    const Metres b = metres(box.max);
    return options.scale.flip_y ? MetreBox{{a.x, b.y}, {b.x, a.y}} : MetreBox{a, b};
  }
  /// From the terrain's axes to the engine's, or back.
  [[nodiscard]] Angle turned(Angle angle) const { return options.scale.flip_y ? -angle : angle; }
  [[nodiscard]] Point gravity() const { return from_direction(options.scale, engine.gravity()); }

  /// The part of the terrain that the engine can hold.
  [[nodiscard]] Box bounds() const {
    const std::int32_t most = std::min((true_scale.metre * Engine<Version>::most_metres).units(), coordinate_limit - 1);
    return {Point{-most, -most}, Point{most, most}};
  }
};

}  // namespace karst::detail
