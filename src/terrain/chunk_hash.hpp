// A chunk's term in `State::hash_sum`.
#pragma once

#include "chunk/storage/chunk.hpp"
#include "core/hash.hpp"

namespace karst::detail {

inline std::uint64_t hash_at(ChunkId id, const Chunk& chunk) {
  return chunk.empty() ? 0 : hash_next(mix(pack(id.x, id.y)), chunk.hash);
}

}  // namespace karst::detail
