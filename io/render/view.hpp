// What the PNG and the SVG picture of a run have in common.
#pragma once

#include <cstdint>
#include <vector>

#include "karst/io/run.hpp"

namespace karst::io {

inline constexpr std::uint32_t platform_color = 0x56607aff;
inline constexpr std::uint32_t event_color = 0xe01818ff;
std::uint32_t actor_color(std::size_t index);

/// The part of the plane to show, in whole pixels: all ground, and the platforms and actors while they are near it.
Box view_of(const Scene& scene, const Outcome& outcome);

/// Throws the first cause as a `Failure`, if either is the value of a failed call. So does `view_of`.
void refuse_failed(const Scene& scene, const Outcome& outcome);

/// An actor's start, and its position after each frame.
std::vector<Point> way_of(const Scene::Actor& actor, const Outcome::Track& track);

}  // namespace karst::io
