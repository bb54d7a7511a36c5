// Sorting where the size of the code matters more than its speed.
#pragma once

#include <algorithm>
#include <functional>

namespace karst::detail {

/// For lists that are short, or seldom sorted. WebAssembly is downloaded, and there each use of `std::sort` takes
/// several kilobytes. A partial sort of everything is a heap sort, which takes far less.
template <class Iterator, class Less = std::less<>>
void sort_compactly(Iterator first, Iterator last, Less less = {}) {
#if defined(__wasm__)
  std::partial_sort(first, last, last, less);
#else
  std::sort(first, last, less);
#endif
}

}  // namespace karst::detail
