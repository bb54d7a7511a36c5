// Scratch memory for work that is usually small, and has nowhere to keep any between calls.
#pragma once

#include <cstddef>
#include <functional>

#include "karst/memory.hpp"

namespace karst::detail {

/// Hands out its own bytes, which are never reused, and then those of another allocator.
class InlineAllocator {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clearing the bytes would cost more than the call.
  explicit InlineAllocator(Allocator* fallback) : fallback_(fallback) {}
  InlineAllocator(const InlineAllocator&) = delete;
  InlineAllocator& operator=(const InlineAllocator&) = delete;

  Allocator* get() { return &allocator_; }

 private:
  static constexpr std::size_t capacity = 24576;
  static constexpr std::size_t alignment = alignof(std::max_align_t);

  static void* take(void* context, std::size_t bytes) {
    auto& self = *static_cast<InlineAllocator*>(context);
    if (bytes > capacity - self.used_) return allocate(self.fallback_, bytes);
    return self.bytes_ + std::exchange(self.used_, self.used_ + (bytes + alignment - 1) / alignment * alignment);
  }
  static void give_back(void* context, void* block, std::size_t bytes) {
    auto& self = *static_cast<InlineAllocator*>(context);
    const std::less<const void*> before;
    if (before(block, self.bytes_) || !before(block, self.bytes_ + capacity)) deallocate(self.fallback_, block, bytes);
  }

  Allocator allocator_{take, give_back, this};
  Allocator* fallback_;
  std::size_t used_ = 0;
  alignas(alignment) std::byte bytes_[capacity];
};

}  // namespace karst::detail
