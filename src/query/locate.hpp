// A quick test that spares most small queries their search.
#pragma once

#include "terrain/state.hpp"

namespace karst::detail {

/// Whether a box, sides included, is plainly free of the materials in `solid`, which does not hold `no_material`.
/// It says no for a box that is near any edge, or that spans more than two chunks either way.
bool is_plainly_open(const State& state, const MaterialSet& solid, const Box& box);

/// The same for up to 64 boxes, as a bit for each. It is quicker, since no branch has to tell the sky from the rest.
std::uint64_t plainly_open(const State& state, const MaterialSet& solid, std::span<const Box> boxes);

}  // namespace karst::detail
