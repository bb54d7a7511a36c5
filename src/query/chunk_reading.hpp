// Reading a chunk's edges in vector lanes: the material at a point, and the edges near a box.
#pragma once

#include "chunk/storage/chunk.hpp"
#include "core/avx2.hpp"

namespace karst::detail {

/// What a chunk's inner edges say about a point that is on none of its sides.
struct ChunkReading {
  MaterialId material;  ///< Right unless an edge passes through the point.
  bool near_edge;       ///< Set whenever an edge does.
};

/// `tags` is the exclusive or of the tags of the edges that the path crosses, in its two halves.
constexpr MaterialId material_past(const Chunk& chunk, std::uint64_t tags) {
  tags ^= tags >> 32U;
  return static_cast<MaterialId>(chunk.base ^ tags ^ tags >> 8U);  // A tag starts with its two materials.
}

/// Sums the changes of material on a path from the chunk's corner along its low-y side and then along y to the point.
ChunkReading read_chunk(const Chunk& chunk, Local point);

/// A box within a chunk, sides included.
struct LocalBox {
  Local low;
  Local high;
};

/// The same for a point in a box. `near_edge` is set if any edge's box meets that one; if not, the material fills it.
ChunkReading read_chunk(const Chunk& chunk, Local point, LocalBox around);

inline constexpr std::size_t edges_per_mask = 64;

/// A bit for each of the first `edges_per_mask` edges whose box meets the one from `low` to `high`. There must be one.
std::uint64_t edges_meeting(std::span<const ChunkEdge> edges, Local low, Local high);

#if defined(KARST_AVX2)
namespace wide {
KARST_AVX2 ChunkReading read_chunk(const Chunk& chunk, Local point);
KARST_AVX2 ChunkReading read_chunk(const Chunk& chunk, Local point, LocalBox around);
}  // namespace wide
#endif

}  // namespace karst::detail
