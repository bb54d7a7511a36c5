#include "capi/lent_chunks.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace karst::capi {
namespace {

/// In chunks. Blocks double from the first size to the usual one, and a longer list gets one that fits it.
constexpr std::size_t first_block_size = 1 << 10;
constexpr std::size_t usual_block_size = 1 << 14;
/// How many more chunks are lent before a block is used again.
constexpr std::uint64_t block_rest = 1 << 17;

/// Whether one list is a part of another in memory. Neither is read.
bool lies_in(std::span<const ChunkId> whole, std::span<const ChunkId> part) {
  const std::less_equal<const ChunkId*> is_up_to;
  return is_up_to(whole.data(), part.data()) && is_up_to(part.data() + part.size(), whole.data() + whole.size());
}

}  // namespace

bool LentChunks::prepare(Allocator* allocator) {
  blocks_ = Array<Block>(allocator);
  return next_block(first_block_size);
}

bool LentChunks::next_block(std::size_t room) {
  const auto is_free = [&](const Block& block) {
    return block.ids.capacity() >= room && block.lists <= expired_ && chunks_ - block.chunks >= block_rest;
  };
  const auto found = static_cast<std::size_t>(std::find_if(blocks_.begin(), blocks_.end(), is_free) - blocks_.begin());
  if (found == blocks_.size()) {
    Block block{Array<ChunkId>(blocks_.allocator())};
    const auto doubled = static_cast<std::size_t>(std::min<std::uint64_t>(chunks_, usual_block_size));
    if (!block.ids.reserve(std::bit_ceil(std::max(room, doubled))) || !blocks_.push_back(std::move(block)))
      return false;
  }
  current_ = found;
  blocks_[current_].ids.clear();
  return true;
}

std::span<const ChunkId> LentChunks::lend(std::span<const ChunkId> list) {
  // This is the terrain's own rule, on no more reports than it has seen, so a list expires no sooner than its report.
  while (detail::recalls_too_much(static_cast<std::size_t>(lists_ - expired_), latest_chunks_))
    latest_chunks_ -= std::exchange(latest_[expired_++ % latest_.size()], {}).size();
  const auto fits = [&](const Array<ChunkId>& ids) { return ids.size() + list.size() <= ids.capacity(); };
  if (!fits(blocks_[current_].ids) && !next_block(list.size())) return list;
  Block& block = blocks_[current_];
  for (const ChunkId id : list) block.ids.push_reserved(id);
  const std::span<const ChunkId> copy = std::span(block.ids).last(list.size());
  latest_[lists_ % latest_.size()] = copy;
  latest_chunks_ += list.size();
  block.lists = ++lists_;
  block.chunks = chunks_ += list.size();
  return copy;
}

bool LentChunks::is_stale(std::span<const ChunkId> list) const {
  const auto in_block = [&](const Block& block) { return lies_in({block.ids.data(), block.ids.capacity()}, list); };
  if (list.empty() || std::none_of(blocks_.begin(), blocks_.end(), in_block)) return false;
  for (std::uint64_t number = lists_; number > expired_; --number) {
    if (lies_in(latest_[(number - 1) % latest_.size()], list)) return false;
  }
  return true;
}

}  // namespace karst::capi
