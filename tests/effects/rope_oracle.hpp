// Judges a rope by brute force. A line is the taut one for a way if it is clear of the ground, bends only round
// corners of ground, and passes every piece of ground on the same side as that way: only one line does all three.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "karst/shape.hpp"

namespace karst::test {

/// The first fault of being clear and taut, or "".
std::string taut_fault(const Shape& ground, std::span<const Point> line);

/// Whether one line can be bent into another with the same ends without crossing ground.
bool same_side_of_everything(const Shape& ground, std::span<const Point> line, std::span<const Point> way);

}  // namespace karst::test
