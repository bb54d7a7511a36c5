// The lists of chunks that a terrain lends with its reports.
//
// A call that takes a bare pointer and a count can tell an old list only by its address. A report's own memory is used
// again as soon as the terrain lets go of it, so short lists are copied into a ring that is far longer than the kept
// reports need. An address in the rest of the ring is then known to be stale.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>

#include "karst/c/terrain.h"
#include "karst/edit.hpp"

namespace karst::capi {

class LentChunks {
 public:
  /// A copy that stays until `KARST_KEPT_REPORTS` more have been lent; or the list itself, if it is long.
  std::span<const ChunkId> lend(std::span<const ChunkId> list) {
    if (list.size() > longest) return list;
    if (next_ + list.size() > ring_.size()) next_ = 0;
    const std::span<ChunkId> copy = std::span(ring_).subspan(next_, list.size());
    std::copy(list.begin(), list.end(), copy.begin());
    next_ += list.size();
    return copy;
  }

  [[nodiscard]] bool holds(std::span<const ChunkId> list) const { return lies_in(ring_, list); }

  /// Whether one list is a part of another in memory. Neither is read.
  static bool lies_in(std::span<const ChunkId> whole, std::span<const ChunkId> part) {
    const std::less_equal<const ChunkId*> is_up_to;
    return is_up_to(whole.data(), part.data()) && is_up_to(part.data() + part.size(), whole.data() + whole.size());
  }

 private:
  static constexpr std::size_t longest = 64;

  std::array<ChunkId, 2 * longest * KARST_KEPT_REPORTS> ring_;
  std::size_t next_ = 0;
};

}  // namespace karst::capi
