// Islands as the caller keeps them.
#pragma once

#include <bit>

#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "karst/c/islands.h"
#include "karst/islands.hpp"

struct karst_loose_search : karst::capi::Handle<karst::LooseSearch> {};

namespace karst::capi {

inline karst_island island_to_c(const Island& island) {
  return {.twice_area = island.twice_area,
          .key = {std::bit_cast<std::uint64_t>(island.key.chunk), island.key.first, island.key.whole},
          .bounds = to_c(island.bounds),
          .anchored = island.anchored};
}

inline Result<Island> read_island(const karst_island& island) {
  return Island{.twice_area = island.twice_area,
                .bounds = from_c(island.bounds),
                .anchored = island.anchored != 0,
                .key = {std::bit_cast<ChunkId>(island.key[0]), island.key[1], island.key[2]}};
}

inline Result<Array<Shape>> read_anchors(const karst_shape* const* anchors, std::size_t count, Allocator* allocator) {
  return read_list<Shape>(anchors, count, allocator, [](const karst_shape* anchor) -> Result<Shape> {
    if (!anchor) return invalid("anchors: must not hold null");
    return anchor->value;
  });
}

inline LooseOptions read_loose_options(const karst_loose_options* options) {
  return options ? LooseOptions{.budget = options->budget, .was_anchored = options->was_anchored != 0} : LooseOptions{};
}

}  // namespace karst::capi
