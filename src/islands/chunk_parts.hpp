// The connected parts of the ground within one chunk.
#pragma once

#include <cstdint>
#include <span>

#include "chunk/storage/chunk.hpp"
#include "core/disjoint_sets.hpp"
#include "geometry/sweep.hpp"

namespace karst::detail {

/// Scratch memory, and the answer for the last chunk.
class ChunkParts {
 public:
  explicit ChunkParts(Allocator* allocator)
      : edges_(allocator), parts_(allocator), sets_(allocator), sweep_(allocator) {}

  [[nodiscard]] bool label(const Chunk& chunk, std::int32_t size);

  /// The chunk as a closed subdivision, in local coordinates and sweep order.
  [[nodiscard]] std::span<const Edge> edges() const { return edges_; }
  /// The part beside an edge. Ground on both sides of an edge is one part. Parts are numbered by their first edges.
  [[nodiscard]] std::uint32_t part_of(std::size_t edge) const { return parts_[edge]; }
  [[nodiscard]] std::uint32_t count() const { return count_; }

 private:
  Array<Edge> edges_;
  Array<std::uint32_t> parts_;
  DisjointSets sets_;
  Sweep sweep_;
  std::uint32_t count_ = 0;
};

}  // namespace karst::detail
