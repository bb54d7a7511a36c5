// Where memory comes from, and an array that reports running out of it.
#pragma once

#include <algorithm>
#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "karst/result.hpp"

namespace karst {

/// A source of memory. Wherever the library takes an `Allocator*`, null means `malloc`.
/// It must outlive all that was made with it, and be thread-safe if any of that is used on several threads.
struct Allocator {
  /// Returns memory aligned as `malloc`'s is, or null.
  void* (*allocate)(void* context, std::size_t bytes) = nullptr;
  void (*deallocate)(void* context, void* block, std::size_t bytes) = nullptr;
  void* context = nullptr;
};

namespace detail {
inline void* allocate(Allocator* allocator, std::size_t bytes) {
  return allocator ? allocator->allocate(allocator->context, bytes) : std::malloc(bytes);
}
inline void deallocate(Allocator* allocator, void* block, std::size_t bytes) {
  if (!block) return;
  allocator ? allocator->deallocate(allocator->context, block, bytes) : std::free(block);
}
}  // namespace detail

/// A list that a call gives you to keep: contiguous, and convertible to a `std::span`. It moves but does not copy.
template <class T>
class Array : public Fallible {
 public:
  using value_type = T;

  Array() = default;
  explicit Array(Allocator* allocator) : allocator_(allocator) {}
  Array(Array&& other) noexcept { swap(other); }
  Array& operator=(Array&& other) noexcept {
    Array(std::move(other)).swap(*this);
    return *this;
  }
  ~Array() {
    clear();
    detail::deallocate(allocator_, data_, capacity_ * element_size);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  const T* begin() const { return data_; }
  T* end() { return data_ + size_; }
  const T* end() const { return data_ + size_; }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }
  T& operator[](std::size_t i) {
    assert(i < size_);
    return data_[i];
  }
  const T& operator[](std::size_t i) const {
    assert(i < size_);
    return data_[i];
  }

  // The rest is how the library fills it, and may change. Calls that grow it return false, and change nothing, when
  // memory runs out.

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] Allocator* allocator() const { return allocator_; }
  [[nodiscard]] bool reserve(std::size_t count) { return count <= capacity_ || grow(count); }
  [[nodiscard]] bool push_back(T value) {
    if (!reserve(size_ + 1)) return false;
    push_reserved(std::move(value));
    return true;
  }
  /// Appends into room that `reserve` has made.
  void push_reserved(T value) {
    assert(size_ < capacity_);
    ::new (static_cast<void*>(data_ + size_)) T(std::move(value));
    ++size_;
  }
  /// `values` must not lie in this array.
  [[nodiscard]] bool append(std::span<const T> values) {
    if (!reserve(size_ + values.size())) return false;
    std::uninitialized_copy(values.begin(), values.end(), end());
    size_ += values.size();
    return true;
  }
  /// `values` must not lie in this array.
  [[nodiscard]] bool assign(std::span<const T> values) {
    if (!reserve(values.size())) return false;
    clear();
    return append(values);
  }
  [[nodiscard]] bool assign(std::size_t count, const T& value) {
    if (!reserve(count)) return false;
    clear();
    std::uninitialized_fill_n(data_, count, value);
    size_ = count;
    return true;
  }
  /// New elements are value-initialised.
  [[nodiscard]] bool resize(std::size_t count) {
    if (!reserve(count)) return false;
    if (count > size_) std::uninitialized_value_construct(end(), data_ + count);
    truncate(count);
    size_ = count;
    return true;
  }
  /// New elements hold anything.
  [[nodiscard]] bool resize_for_overwrite(std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    if (!reserve(count)) return false;
    size_ = count;
    return true;
  }
  /// Keeps at most the first `count` elements, and the capacity.
  void truncate(std::size_t count) {
    if (count >= size_) return;
    std::destroy(data_ + count, end());
    size_ = count;
  }
  void pop_back() { truncate(size_ - 1); }
  void clear() { truncate(0); }
  void swap(Array& other) noexcept {
    swap_status(other);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(allocator_, other.allocator_);
  }

 private:
  static constexpr std::size_t element_size = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer.

  bool grow(std::size_t count) {
    constexpr std::size_t most = PTRDIFF_MAX / element_size;
    if (count > most) return false;
    const std::size_t capacity = (std::max)(count, (std::min)(most, 2 * capacity_ + 4));
    T* data = static_cast<T*>(detail::allocate(allocator_, capacity * element_size));
    if (!data) return false;
    std::uninitialized_move(begin(), end(), data);
    std::destroy(begin(), end());
    detail::deallocate(allocator_, data_, capacity_ * element_size);
    data_ = data;
    capacity_ = capacity;
    return true;
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  Allocator* allocator_ = nullptr;
};

/// A `std::span<const T>` that keeps the status of the list that it was made from, so that a call can tell the list of
/// a failed call from an empty one. Whatever converts to such a span converts to this.
template <class T>
class ListView : public std::span<const T>, public Fallible {
 public:
  constexpr ListView() = default;
  template <std::convertible_to<std::span<const T>> List>
  requires(!std::same_as<std::remove_cvref_t<List>, ListView>) constexpr ListView(List&& list)
      : std::span<const T>(list) {  // NOLINT(bugprone-forwarding-reference-overload)
    if constexpr (std::derived_from<std::remove_cvref_t<List>, Fallible>) Fallible::operator=(list);
  }
  template <std::size_t count>
  constexpr ListView(const T (&values)[count]) : std::span<const T>(values) {}
  /// From the first element, and a count or an end.
  template <class First, class End>
  requires std::constructible_from<std::span<const T>, First, End>
  constexpr ListView(First first, End end) : std::span<const T>(first, end) {}
};

}  // namespace karst

/// Like a span, it does not own its elements.
template <class T>
inline constexpr bool std::ranges::enable_borrowed_range<karst::ListView<T>> = true;
