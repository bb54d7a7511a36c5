// A box with a margin around it.
#pragma once

#include "karst/units.hpp"

namespace karst::detail {

/// The box must not be empty. A negative margin shrinks it.
constexpr Box grown(const Box& box, std::int32_t margin) {
  return {box.min - Point{margin, margin}, box.max + Point{margin, margin}};
}

}  // namespace karst::detail
