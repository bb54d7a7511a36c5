// Sorting where `std::sort` is too much code, or too slow.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "karst/memory.hpp"

namespace karst::detail {

/// Shell's sort, which is an insertion sort over ever smaller gaps. Sedgewick's gaps of 4^k + 3 · 2^(k - 1) + 1, and
/// then 1, keep it to n^(4/3) steps at worst.
template <class Iterator, class Less>
void shell_sort(Iterator first, Iterator last, Less less) {
  const std::ptrdiff_t count = last - first;
  std::ptrdiff_t power = 0;  // 2^k, or 0 for the gap of 1.
  for (std::ptrdiff_t next = 2; next * next <= count / 8; next *= 2) power = next;
  for (;; power = power > 2 ? power / 2 : 0) {
    const std::ptrdiff_t gap = power * power + 3 * power / 2 + 1;
    for (std::ptrdiff_t i = gap; i < count; ++i) {
      auto value = std::move(first[i]);
      std::ptrdiff_t place = i;
      for (; place >= gap && less(value, first[place - gap]); place -= gap)
        first[place] = std::move(first[place - gap]);
      first[place] = std::move(value);
    }
    if (gap == 1) return;
  }
}

/// For lists that are short, or seldom sorted. WebAssembly is downloaded, and there each use of `std::sort` takes
/// several kilobytes.
template <class Iterator, class Less = std::less<>>
void sort_compactly(Iterator first, Iterator last, Less less = {}) {
#if defined(__wasm__)
  shell_sort(first, last, less);
#else
  std::sort(first, last, less);
#endif
}

/// Sorts keys that are below 2^high_bit by their bits from `low_bit` up; the order of ties depends only on the input.
/// It may swap the two arrays.
[[nodiscard]] bool radix_sort(Array<std::uint64_t>& keys, Array<std::uint64_t>& spare, int low_bit, int high_bit);

}  // namespace karst::detail
