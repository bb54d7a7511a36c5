// Sorting 64-bit keys by some of their bits.
#pragma once

#include <cstdint>

#include "karst/memory.hpp"

namespace karst::detail {

/// Sorts keys that are below 2^high_bit by their bits from `low_bit` up; the order of ties depends only on the input.
/// It may swap the two arrays.
[[nodiscard]] bool radix_sort(Array<std::uint64_t>& keys, Array<std::uint64_t>& spare, int low_bit, int high_bit);

}  // namespace karst::detail
