// Between Godot's speeds, which are per second, and the core's, which are per tick.
#pragma once

#include "classes/codecs.hpp"
#include "karst/character.hpp"

namespace karst::godot {

inline double ticks_per_second() { return singleton("Engine"_name)["physics_ticks_per_second"_name].as<double>(); }

inline Speed to_speed(double pixels_per_tick) {
  const auto most = static_cast<double>(max_speed.fine);
  return Speed(std::llround(std::clamp(pixels_per_tick * units_per_pixel * Speed::per_unit, -most, most)));
}

inline double pixels_per_tick(Speed speed) {
  return static_cast<double>(speed.fine) / (units_per_pixel * Speed::per_unit);
}

/// A Vector2 in pixels a second.
template <>
struct Codec<Velocity> {
  static constexpr TypeInfo info{Type::vector2};
  static Status read(const Variant& from, Velocity& to) {
    Vector2 velocity;
    const Status status = Codec<Vector2>::read(from, velocity);
    const double ticks = ticks_per_second();
    if (status) to = {to_speed(velocity.x / ticks), to_speed(velocity.y / ticks)};
    return status;
  }
  static Variant write(Velocity value) {
    const double ticks = ticks_per_second();
    return Vector2{static_cast<float>(pixels_per_tick(value.x) * ticks),
                   static_cast<float>(pixels_per_tick(value.y) * ticks)};
  }
};

}  // namespace karst::godot
