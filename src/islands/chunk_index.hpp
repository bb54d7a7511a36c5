// Numbers chunks that lie near one another, in the order in which they come.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/hash.hpp"
#include "islands/paged_array.hpp"
#include "karst/edit.hpp"

namespace karst::detail {

inline constexpr std::uint32_t no_index = UINT32_MAX;

/// A hash table of square blocks of chunks. It has far fewer entries than there are chunks, so growing it takes no
/// long call, and a chunk's neighbours are mostly in memory that was just read. While there are only a crater's
/// few chunks, a plain list is quicker.
class ChunkIndex {
 public:
  explicit ChunkIndex(Allocator* allocator) : table_(allocator), blocks_(allocator) {}

  /// `no_index` for a chunk that has none.
  [[nodiscard]] std::uint32_t find(ChunkId id) const {
    if (count_ <= few_.size()) {
      for (std::uint32_t number = 0; number < count_; ++number) {
        if (few_[number] == id) return number;
      }
      return no_index;
    }
    const std::uint32_t block = table_[place_of(corner_of(id))].block;
    return block == no_index ? no_index : blocks_[block][place_in_block(id)];
  }

  /// Gives the next number to a chunk that has none.
  [[nodiscard]] bool add(ChunkId id) {
    if (count_ < few_.size()) {
      few_[count_++] = id;
      return true;
    }
    for (std::uint32_t number = 0; count_ == few_.size() && number < count_; ++number) {
      if (!insert(few_[number], number)) return false;
    }
    if (!insert(id, count_)) return false;
    ++count_;
    return true;
  }

 private:
  /// In chunks. It is a power of two, so a coordinate's low bits are its place in the block, also below zero.
  static constexpr std::int32_t side = 4;
  using Block = std::array<std::uint32_t, std::size_t{side} * side>;

  struct Entry {
    ChunkId corner;
    std::uint32_t block = no_index;
  };

  static ChunkId corner_of(ChunkId id) { return {id.x & -side, id.y & -side}; }
  static std::size_t place_in_block(ChunkId id) {
    const std::int32_t place = (id.y & (side - 1)) * side + (id.x & (side - 1));
    return static_cast<std::size_t>(place);
  }

  /// Where a block's entry is, or would go, by open addressing.
  [[nodiscard]] std::size_t place_of(ChunkId corner) const {
    for (std::uint64_t probe = mix(pack(corner.x, corner.y));; ++probe) {
      const auto place = static_cast<std::size_t>(probe & (table_.size() - 1));
      if (table_[place].block == no_index || table_[place].corner == corner) return place;
    }
  }

  bool insert(ChunkId id, std::uint32_t number) {
    if (2 * blocks_.size() >= table_.size() && !grow_table()) return false;
    Entry& entry = table_[place_of(corner_of(id))];
    if (entry.block == no_index) {
      Block empty;
      empty.fill(no_index);
      if (!blocks_.push_back(empty)) return false;
      entry = {corner_of(id), static_cast<std::uint32_t>(blocks_.size() - 1)};
    }
    blocks_[entry.block][place_in_block(id)] = number;
    return true;
  }

  bool grow_table() {
    Array<Entry> other(table_.allocator());
    if (!other.resize(std::max<std::size_t>(16, 2 * table_.size()))) return false;
    table_.swap(other);
    for (const Entry& entry : other) {
      if (entry.block != no_index) table_[place_of(entry.corner)] = entry;
    }
    return true;
  }

  std::uint32_t count_ = 0;
  std::array<ChunkId, 12> few_;
  Array<Entry> table_;
  PagedArray<Block> blocks_;
};

}  // namespace karst::detail
