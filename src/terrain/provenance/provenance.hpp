// The record of what was laid down in a terrain. Only drawing reads it, so it stays out of the checksum, and only fill,
// place and stamp write it, so digging pays nothing.
//
// Its main part is the back wall: the ground as it would be had nothing been dug or painted. An open edge is original
// if it lies along the wall's outline. That is all there is to say about most chunks. Those in which ground has been
// laid inside the wall, or a piece has been stamped, have marks as well.
#pragma once

#include "terrain/provenance/marks.hpp"

namespace karst::detail {

/// States share it, and whoever is to change it first calls `own_provenance`.
struct Provenance {
  RefCount refs;
  /// Only what its chunks show counts: their layers and revisions mean nothing. It shares all that it can with the
  /// ground.
  ChunkTree wall;
  /// As `State::hash_sum`, to which it is equal when the wall is the ground.
  std::uint64_t wall_hash = 0;
  MarkMap marks;
  /// Where the textures' origin and axes lie in the terrain.
  Pose frame;
};

void release(const Provenance* provenance, ChunkPool& pool);

/// An empty one for a state that has none.
const Provenance& provenance_of(const State& state);
/// The texture frame of one of a chunk's patches. `marks` may be null for label 0.
const Pose& frame_of(const State& state, const ChunkMarks* marks, std::uint8_t label);
/// Makes the state's provenance its own, with the same content. Null when memory runs out.
Provenance* own_provenance(State& state, ChunkPool& pool);
/// Gives a state the provenance of another that has the same allocator.
void share_provenance(State& state, const State& other, ChunkPool& pool);
/// Makes the wall share a state's tree.
void set_wall(Provenance& provenance, const State& like, ChunkPool& pool);
/// Swaps a chunk of the wall with the given one, and the references with them. Fails as `MarkMap::exchange` does.
[[nodiscard]] bool exchange_wall(Provenance& provenance, ChunkId id, const Chunk*& chunk, ChunkPool& pool);

/// Appends, in no order and perhaps twice, the chunks whose wall or marks differ.
[[nodiscard]] bool list_differences(const Provenance& a, const Provenance& b, Array<ChunkId>& out);

/// Tells the dug edges of a chunk from the original ones, in memory that it reuses.
class DugEdgeFinder {
 public:
  explicit DugEdgeFinder(Allocator* allocator) : matcher(allocator), dug(allocator), wall_edges_(allocator) {}

  /// Fills `dug` with the stretches of some of a chunk's open edges that are not original. `sources` is as for
  /// `EdgeMatcher::subtract`.
  [[nodiscard]] bool find(const State& state, ChunkId id, std::span<const OpenEdge> edges,
                          Array<std::uint32_t>* sources = nullptr);
  /// Whether a chunk can do without these marks, since the wall says all that they do.
  Result<bool> is_implied(const State& state, const ChunkMarks& marks);

  EdgeMatcher matcher;
  Array<OpenEdge> dug;

 private:
  Array<OpenEdge> wall_edges_;
};

}  // namespace karst::detail
