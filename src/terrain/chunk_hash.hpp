// A chunk's term in `State::hash_sum`.
#pragma once

#include "chunk/storage/chunk.hpp"
#include "core/hash.hpp"

namespace karst::detail {

inline std::uint64_t hash_at(ChunkId id, const Chunk& chunk) {
  // A product, since a branch on whether the chunk is empty could not be predicted.
  return hash_next(mix(pack(id.x, id.y)), chunk.hash) * std::uint64_t{(chunk.edge_count | chunk.base) != 0};
}

}  // namespace karst::detail
