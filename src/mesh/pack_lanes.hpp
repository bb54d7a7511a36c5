// Stores some of a vector's lanes side by side, with no branch on which they are.
#pragma once

#include <array>

#include "core/eight_lanes.hpp"

namespace karst::detail {

/// Stores lane k for each bit k of `which`, in order. There must be room for a whole vector, and the rest of that room
/// gets any value.
inline void store_packed(std::uint32_t* out, Lanes lanes, unsigned which) {
  std::array<std::uint32_t, lane_count> values;
  store(values.data(), lanes);
  for (std::size_t k = 0; k < lane_count; ++k) {
    *out = values[k];
    out += which >> k & 1U;
  }
}

#if defined(KARST_AVX2)
/// For each set of eight lanes: the numbers of its members, a byte for each.
inline constexpr auto members_of_sets = [] {
  std::array<std::uint64_t, 256> members{};
  for (std::size_t set = 0; set < members.size(); ++set) {
    for (std::size_t k = most_lanes; k-- > 0;) {
      if ((set >> k & 1U) != 0) members[set] = members[set] << 8U | k;
    }
  }
  return members;
}();

KARST_AVX2 inline void store_packed(std::uint32_t* out, const EightLanes& lanes, unsigned which) {
  const __m256i order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<std::int64_t>(members_of_sets[which])));
  store(out, EightLanes(_mm256_permutevar8x32_epi32(lanes.v, order)));
}
#endif

}  // namespace karst::detail
