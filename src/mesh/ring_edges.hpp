// The outlines of a chunk's materials, one after another, each as directed edges in any order.
#pragma once

#include <array>
#include <cstddef>

#include "chunk/storage/chunk.hpp"

namespace karst::detail {

inline constexpr std::size_t most_ring_edges = 511;

/// Loops over edges take up to this many at a time, and run on into padding, so that none needs a remainder.
inline constexpr std::size_t ring_block = 8;

constexpr std::size_t in_whole_blocks(std::size_t count) { return (count + ring_block - 1) & ~(ring_block - 1); }

/// A value for each edge, and room for padding. The size is no multiple of 4 KB, so columns do not collide in the
/// cache.
template <class T>
using RingColumn = std::array<T, in_whole_blocks(most_ring_edges) + ring_block>;

/// Edge i runs from from[i] to to[i], with the material on its left. Every end is the start of an edge.
struct RingEdges {
  alignas(16) RingColumn<Local> from;
  alignas(16) RingColumn<Local> to;
  std::size_t count = 0;
};

}  // namespace karst::detail
