// Sorting where `std::sort` is too much code, or too slow.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "karst/memory.hpp"

namespace karst::detail {

/// For lists that are short, or seldom sorted. WebAssembly is downloaded, and there each use of `std::sort` takes
/// several kilobytes. An insertion sort is as quick for a short list, and a long one gets a heap sort, which is what a
/// partial sort of everything is.
template <class Iterator, class Less = std::less<>>
void sort_compactly(Iterator first, Iterator last, Less less = {}) {
#if defined(__wasm__)
  if (last - first > 48) return std::partial_sort(first, last, last, less);
  for (Iterator next = first; next != last; ++next) {
    auto value = std::move(*next);
    Iterator gap = next;
    for (; gap != first && less(value, gap[-1]); --gap) *gap = std::move(gap[-1]);
    *gap = std::move(value);
  }
#else
  std::sort(first, last, less);
#endif
}

/// Sorts keys that are below 2^high_bit by their bits from `low_bit` up; the order of ties depends only on the input.
/// It may swap the two arrays.
[[nodiscard]] bool radix_sort(Array<std::uint64_t>& keys, Array<std::uint64_t>& spare, int low_bit, int high_bit);

}  // namespace karst::detail
