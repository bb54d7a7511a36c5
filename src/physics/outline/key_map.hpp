// A hash table from 64-bit keys, with linear probing. It cannot be iterated, so its order never reaches a result.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/hash.hpp"
#include "karst/memory.hpp"

namespace karst::detail {

template <class Value>
class KeyMap {
 public:
  explicit KeyMap(Allocator* allocator) : slots_(allocator) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Null if absent. The pointer lasts until the table changes.
  [[nodiscard]] const Value* find(std::uint64_t key) const {
    if (size_ == 0) return nullptr;
    const Entry& entry = slots_[probe(key)];
    return entry.used ? &entry.value : nullptr;
  }

  /// Makes room for `count` keys in all.
  [[nodiscard]] bool reserve(std::size_t count) {
    if (2 * count <= slots_.size()) return true;
    Array<Entry> other(slots_.allocator());
    if (!other.resize(std::bit_ceil(2 * count + 16))) return false;
    slots_.swap(other);
    for (const Entry& entry : other)
      if (entry.used) slots_[probe(entry.key)] = entry;
    return true;
  }

  /// Adds or replaces, in room that `reserve` has made.
  void put_reserved(std::uint64_t key, const Value& value) {
    Entry& entry = slots_[probe(key)];
    size_ += entry.used ? 0 : 1;
    entry = {key, value, true};
  }

  [[nodiscard]] bool put(std::uint64_t key, const Value& value) {
    if (!reserve(size_ + 1)) return false;
    put_reserved(key, value);
    return true;
  }

  void erase(std::uint64_t key) {
    if (!find(key)) return;
    // A search stops at the first unused slot, so a hole would hide the entries after it. Each of those moves back into
    // the hole, unless that lies before its home, the slot where a search for it starts.
    std::size_t hole = probe(key);
    for (std::size_t i = wrap(hole + 1); slots_[i].used; i = wrap(i + 1))
      if (wrap(i - home(slots_[i].key)) >= wrap(i - hole)) slots_[std::exchange(hole, i)] = slots_[i];
    slots_[hole] = {};
    --size_;
  }

  void clear() {
    if (std::exchange(size_, 0) != 0) std::fill(slots_.begin(), slots_.end(), Entry{});
  }

 private:
  struct Entry {
    std::uint64_t key = 0;
    Value value{};
    bool used = false;
  };

  /// The index modulo the number of slots, which is a power of two. Of a difference, it gives the steps forward from
  /// one slot to another.
  [[nodiscard]] std::size_t wrap(std::size_t index) const { return index & (slots_.size() - 1); }
  [[nodiscard]] std::size_t home(std::uint64_t key) const { return wrap(static_cast<std::uint32_t>(mix(key))); }
  [[nodiscard]] std::size_t probe(std::uint64_t key) const {
    std::size_t i = home(key);
    while (slots_[i].used && slots_[i].key != key) i = wrap(i + 1);
    return i;
  }

  Array<Entry> slots_;
  std::size_t size_ = 0;
};

}  // namespace karst::detail
