// How a rope of a given length holds back its end.
#pragma once

#include <span>

#include "karst/character.hpp"

namespace karst::detail {

/// With each stretch rounded to a unit.
Length length_along(std::span<const Point> line);

/// `Rope::restrain` for a line, which may be empty, of which `length` is paid out.
Velocity restrain_end(std::span<const Point> line, Length length, Velocity velocity);

}  // namespace karst::detail
