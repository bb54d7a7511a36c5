// Which way a strip leaves a chunk's borders, along them and at the corners where they meet others.
#pragma once

#include "mesh/drawn_outline.hpp"

namespace karst::detail {

/// The length of a unit normal. Mitres are up to twice as long.
inline constexpr int normal_shift = 20;
inline constexpr std::int64_t normal_length = std::int64_t{1} << normal_shift;

inline bool has_chosen_materials(const BorderEdge& border, const StripOptions& options) {
  return options.materials.contains(border.material) && options.beyond.contains(border.outside);
}

/// Keeps its memory from one chunk to the next. A border is named by its index in what `start` was given.
class Mitres {
 public:
  explicit Mitres(Allocator* allocator) : entries_(allocator), heads_(allocator) {}

  /// The borders must outlast the other calls.
  [[nodiscard]] bool start(std::span<const BorderEdge> borders);
  /// Points out of the ground. It is worked out on first use, since it takes a root.
  Point normal(std::size_t border) {
    Entry& entry = entries_[border];
    if (entry.normal == Point{}) entry.normal = outward_normal(entry.border);
    return entry.normal;
  }

  /// Finds the borders, in and around the chunk, that the strip may be mitred to. It must come once before `mitre`.
  [[nodiscard]] bool join(const State& state, ChunkId id, const StripOptions& options);
  /// The way out of the ground at the end of a border, or at its start: where the strip's side lies at a reach of 1.
  Point mitre(std::size_t border, bool at_end, const StripOptions& options);

 private:
  static constexpr std::uint32_t no_entry = UINT32_MAX;

  struct Entry {
    BorderEdge border;
    /// Zero until it is needed.
    Point normal;
    /// The next in the chain that it joins by its start, and in the one that it joins by its end.
    std::array<std::uint32_t, 2> next;
  };

  static Point outward_normal(const BorderEdge& border);
  /// The head of the chain that holds the borders that end at a corner, or those that start there.
  std::uint32_t& head(Point corner, bool ending);

  std::span<const BorderEdge> borders_;
  /// The chunk's borders, and after them those of its neighbours that reach it.
  Array<Entry> entries_;
  /// A hash table of chains. Its size is a power of two, and its odd slots are for ends.
  Array<std::uint32_t> heads_;
};

}  // namespace karst::detail
