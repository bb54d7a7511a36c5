#include "core/sort.hpp"

#include <algorithm>
#include <array>

namespace karst::detail {
namespace {

constexpr int max_digit_bits = 11;
/// Below this, clearing the counters costs more than comparing.
constexpr std::size_t few_keys = 128;

void sort_by_digit(const Array<std::uint64_t>& keys, Array<std::uint64_t>& out, int shift, int bits) {
  const std::size_t digits = std::size_t{1} << bits;
  const auto digit = [&](std::uint64_t key) { return static_cast<std::size_t>(key >> shift) & (digits - 1); };
  std::array<std::uint32_t, std::size_t{1} << max_digit_bits> starts;
  std::fill_n(starts.begin(), digits, 0U);
  for (const std::uint64_t key : keys) ++starts[digit(key)];
  std::uint32_t total = 0;
  for (std::size_t d = 0; d < digits; ++d) total += std::exchange(starts[d], std::uint32_t{total});
  for (const std::uint64_t key : keys) out[starts[digit(key)]++] = key;
}

}  // namespace

bool radix_sort(Array<std::uint64_t>& keys, Array<std::uint64_t>& spare, int low_bit, int high_bit) {
  if (keys.size() < few_keys || keys.size() >= UINT32_MAX) {
    std::sort(keys.begin(), keys.end());
    return true;
  }
  if (!spare.resize_for_overwrite(keys.size())) return false;
  const int passes = std::max(1, (high_bit - low_bit + max_digit_bits - 1) / max_digit_bits);
  const int bits = (high_bit - low_bit + passes - 1) / passes;
  for (int pass = 0; pass < passes; ++pass) {
    sort_by_digit(keys, spare, low_bit + pass * bits, bits);
    keys.swap(spare);
  }
  return true;
}

}  // namespace karst::detail
