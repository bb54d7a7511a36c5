// The painted map cut into squares, which is how the chunked peers are given it.
#pragma once

#include <vector>

#include "karst/shape.hpp"

namespace karst::bench {

struct MapCell {
  Point corner;  ///< The least corner of the square, a multiple of its size.
  Shape ground;  ///< Not empty.
};

/// The squares of that size that hold ground. Made on first use.
const std::vector<MapCell>& painted_cells(Length size);

}  // namespace karst::bench
