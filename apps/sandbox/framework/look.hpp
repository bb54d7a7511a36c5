// How a material is drawn: a texture made in code, and a border.
#pragma once

#include <functional>

#include "framework/vec.hpp"

namespace karst::sandbox {

/// The side of a texture, in pixels.
inline constexpr int page_side = 256;

enum class Pattern : std::uint8_t { plain, soil, sand, rock, bricks, checks };

struct Look {
  Pattern pattern = Pattern::soil;
  Color color = 0xb5793aff;
  /// Along the open surface, and burnt where that was dug. Transparent for none.
  Color rim = 0;
  /// Grows on the original surface where it faces up. Transparent for none.
  Color grass = 0;
  /// Cast below overhangs, for ground that has a back wall. Transparent for none.
  Color shadow = 0;
  /// If set, the colour of each pixel of the world, in place of the pattern.
  std::function<Color(int x, int y)> picture;
};

/// The colour of a pattern at a pixel. It repeats every `page_side`.
Color texel(Pattern pattern, Color color, int x, int y);

}  // namespace karst::sandbox
