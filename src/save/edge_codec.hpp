// The edges of one layer as bytes. In sweep order most edges start where an earlier one ends, and have the same two
// materials as the one before, so an edge is usually one byte of flags and its displacement.
#pragma once

#include <span>

#include "chunk/storage/chunk.hpp"
#include "save/bytes.hpp"

namespace karst::detail {

class EdgeCodec {
 public:
  EdgeCodec(std::int32_t chunk_size, Allocator* allocator) : size_(chunk_size), open_ends_(allocator) {}

  void write(ByteWriter& out, std::span<const ChunkEdge> edges);
  /// Appends edges whose ends lie in the chunk. Nothing else about them is checked.
  void read(ByteReader& in, std::size_t count, Array<ChunkEdge>& out);

 private:
  [[nodiscard]] bool start(std::size_t count);
  void write_edge(ByteWriter& out, const ChunkEdge& edge);
  ChunkEdge read_edge(ByteReader& in);
  Local read_point(ByteReader& in, Local from) const;
  /// Forgets the ends up to a point, and counts the distinct ones.
  unsigned close_ends(Local through);
  void remember(const ChunkEdge& edge);

  std::int32_t size_;
  ChunkEdge previous_;
  Array<Local> open_ends_;  ///< A heap, least first, of the ends past the previous edge's start.
};

}  // namespace karst::detail
