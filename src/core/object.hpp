// Single objects in an Allocator's memory, and the count that lets threads share them.
#pragma once

#include <atomic>
#include <cstdint>
#include <new>
#include <utility>

#include "karst/memory.hpp"

namespace karst::detail {

/// Null when memory runs out.
template <class T, class... Args>
T* create(Allocator* allocator, Args&&... args) {
  void* block = allocate(allocator, sizeof(T));
  return block ? ::new (block) T(std::forward<Args>(args)...) : nullptr;
}

template <class T>
void destroy(Allocator* allocator, const T* object) {
  if (!object) return;
  object->~T();
  deallocate(allocator, const_cast<T*>(object), sizeof(T));
}

class RefCount {
 public:
  void retain() const { count_.fetch_add(1, std::memory_order_relaxed); }
  /// The same for a caller that holds the only reference, which needs no atomic step.
  void retain_unique() const {
    assert(unique());
    count_.store(2, std::memory_order_relaxed);
  }
  /// Whether that was the last reference.
  [[nodiscard]] bool release() const { return unique() || count_.fetch_sub(1, std::memory_order_acq_rel) == 1; }
  /// Whether the caller holds the only reference, and so may write.
  [[nodiscard]] bool unique() const { return count_.load(std::memory_order_acquire) == 1; }

 private:
  mutable std::atomic<std::uint32_t> count_{1};
};

}  // namespace karst::detail
