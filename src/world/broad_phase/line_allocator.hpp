// Blocks that start on a cache line, so that a record of that size costs one miss and not two.
#pragma once

#include "karst/memory.hpp"

namespace karst::detail {

inline constexpr std::size_t cache_line = 64;

/// Takes its memory from another allocator. It must stay in place while any block of it lives.
class LineAllocator : public Allocator {
 public:
  explicit LineAllocator(Allocator* source) : Allocator{take, give_back, source} {}

 private:
  /// The byte before a block says how far it was moved.
  static void* take(void* source, std::size_t bytes) {
    auto* block = static_cast<std::uint8_t*>(detail::allocate(static_cast<Allocator*>(source), bytes + cache_line));
    if (!block) return nullptr;
    const std::size_t skipped = cache_line - reinterpret_cast<std::uintptr_t>(block) % cache_line;
    block[skipped - 1] = static_cast<std::uint8_t>(skipped);
    return block + skipped;
  }
  static void give_back(void* source, void* aligned, std::size_t bytes) {
    auto* block = static_cast<std::uint8_t*>(aligned);
    detail::deallocate(static_cast<Allocator*>(source), block - block[-1], bytes + cache_line);
  }
};

}  // namespace karst::detail
