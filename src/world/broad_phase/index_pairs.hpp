// Lists of pairs of indices, each pair as one word that orders as contacts do.
#pragma once

#include <bit>

#include "core/sort.hpp"

namespace karst::detail {

/// The lesser index in the high 32 bits, and the greater in the low 32.
using IndexPair = std::uint64_t;

constexpr IndexPair pair_of(std::uint32_t a, std::uint32_t b) {
  return IndexPair{std::min(a, b)} << 32U | std::max(a, b);
}
constexpr std::uint32_t first_of(IndexPair pair) { return static_cast<std::uint32_t>(pair >> 32U); }
constexpr std::uint32_t second_of(IndexPair pair) { return static_cast<std::uint32_t>(pair); }

/// For indices below `count`. It may swap the two arrays.
[[nodiscard]] inline bool sort_pairs(Array<IndexPair>& pairs, Array<IndexPair>& spare, std::size_t count) {
  const auto bits = static_cast<int>(std::bit_width(count));
  const std::uint64_t low_bits = (std::uint64_t{1} << bits) - 1;
  // Closes the gap of zeros between the two indices, so that the sort has fewer bits to go through, and opens it again
  // afterwards.
  for (IndexPair& pair : pairs) pair = pair >> 32U << bits | (pair & low_bits);
  if (!radix_sort(pairs, spare, 0, 2 * bits)) return false;
  for (IndexPair& pair : pairs) pair = pair >> bits << 32U | (pair & low_bits);
  return true;
}

}  // namespace karst::detail
