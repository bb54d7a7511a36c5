// A list that grows at a level cost. Copying all of a long `Array` as it grows would stall one frame of a search.
#pragma once

#include <bit>
#include <cstddef>

#include "karst/memory.hpp"

namespace karst::detail {

/// Its first page grows as an `Array` does, and moves its elements. Each later page is made whole.
template <class T>
class PagedArray {
 public:
  explicit PagedArray(Allocator* allocator) : first_(allocator), later_(allocator) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t i) { return i < page_size ? first_[i] : later_[i / page_size - 1][i % page_size]; }
  const T& operator[](std::size_t i) const {
    return i < page_size ? first_[i] : later_[i / page_size - 1][i % page_size];
  }

  T& back() { return (*this)[size_ - 1]; }

  /// Makes room in the first page.
  [[nodiscard]] bool reserve(std::size_t count) { return first_.reserve(count); }

  [[nodiscard]] bool push_back(const T& value) {
    if (!(size_ < page_size ? first_.push_back(value) : push_later(value))) return false;
    ++size_;
    return true;
  }

  /// Appends default elements until it has so many. If memory runs out, it keeps those that it has added.
  [[nodiscard]] bool grow_to(std::size_t count) {
    while (size_ < count) {
      if (!push_back({})) return false;
    }
    return true;
  }

 private:
  /// In elements: as many as fit 64 KB, rounded down to a power of two.
  static constexpr std::size_t page_size = std::bit_floor(std::size_t{1 << 16} / sizeof(T));

  bool push_later(const T& value) {
    if (size_ % page_size == 0) {
      Array<T> page(later_.allocator());
      if (!page.reserve(page_size) || !later_.push_back(std::move(page))) return false;
    }
    later_.back().push_reserved(value);
    return true;
  }

  Array<T> first_;
  Array<Array<T>> later_;
  std::size_t size_ = 0;
};

}  // namespace karst::detail
