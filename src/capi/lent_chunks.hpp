// The lists of chunks that a terrain lends with its reports.
//
// `karst_remove_crumbs` takes a bare pointer and a count, so it can tell an old list only by its address. Lists are
// therefore copied one after another into blocks that last as long as the terrain, and a block rests for a long time
// before it is used again. An address in a block, and not in one of the latest lists, is known to be stale.
#pragma once

#include <array>
#include <span>

#include "karst/recent_reports.hpp"

namespace karst::capi {

class LentChunks {
 public:
  /// Makes the first block.
  [[nodiscard]] bool prepare(Allocator* allocator);

  /// A copy that lasts at least as long as the terrain keeps the report; or the list itself, if memory has run out.
  std::span<const ChunkId> lend(std::span<const ChunkId> list);
  /// Whether a list is, or is part of, one that was lent and has expired. It is not read.
  [[nodiscard]] bool is_stale(std::span<const ChunkId> list) const;

 private:
  struct Block {
    Array<ChunkId> ids;
    /// What `lists_` and `chunks_` were after its last list.
    std::uint64_t lists = 0;
    std::uint64_t chunks = 0;
  };

  /// Turns to an empty block with room for so many.
  [[nodiscard]] bool next_block(std::size_t room);

  Array<Block> blocks_;
  std::size_t current_ = 0;
  /// How many have been lent.
  std::uint64_t lists_ = 0;
  std::uint64_t chunks_ = 0;
  /// A ring of the lists that have not expired, which are those from number `expired_` on.
  std::array<std::span<const ChunkId>, detail::most_recalled> latest_;
  std::uint64_t expired_ = 0;
  std::size_t latest_chunks_ = 0;
};

}  // namespace karst::capi
