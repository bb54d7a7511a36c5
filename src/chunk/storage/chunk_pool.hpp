// Makes and frees chunks, and keeps freed blocks for the next ones.
#pragma once

#include <array>

#include "chunk/storage/chunk.hpp"

namespace karst::detail {

/// Every block comes from the allocator on its own, so any pool of that allocator may free it, on any thread.
class ChunkPool {
 public:
  explicit ChunkPool(Allocator* allocator) : allocator_(allocator), ends_(allocator) {}
  ChunkPool(const ChunkPool&) = delete;
  ChunkPool& operator=(const ChunkPool&) = delete;
  ~ChunkPool();

  [[nodiscard]] Allocator* allocator() const { return allocator_; }

  /// A chunk with one reference, or null when memory runs out. It retains the layers, which are both given or both
  /// null.
  const Chunk* make(Layer layer, std::int32_t size, const Chunk* soft = nullptr, const Chunk* hard = nullptr);
  /// What `make(layer, size)` gives, and sooner where both the layer and an older chunk have several materials.
  const Chunk* make_like(const Chunk& old, Layer layer, std::int32_t size);
  /// What `make(layer, size)` gives, for a layer that differs from an older chunk's by only a few edges. It mostly
  /// reads no others.
  const Chunk* make_from(const Chunk& old, const EdgeDifference& difference, Layer layer, std::int32_t size);
  /// Drops a reference. Takes null.
  void release(const Chunk* chunk);

  /// Memory for a node of a `ChunkTree`, or null when it runs out. There are two kinds of node, each of one size.
  void* take_node(bool is_leaf, std::size_t bytes);
  void give_node(bool is_leaf, void* block, std::size_t bytes);

 private:
  static constexpr std::size_t granule = 64;
  static constexpr std::size_t size_classes = 32;
  static constexpr std::size_t most_cached_bytes = std::size_t{64} << 10U;
  static constexpr std::size_t most_cached_nodes = 32;

  struct FreeBlock {
    FreeBlock* next;
  };
  struct FreeNodes {
    FreeBlock* top = nullptr;
    std::size_t count = 0;
    std::size_t bytes_each = 0;
  };

  static std::size_t granules_for(std::size_t edges, std::size_t runs);
  void* take(std::size_t granules);
  /// A chunk with the layer's edges and base, and room for its runs. Null when memory runs out.
  Chunk* start_chunk(Layer layer, const std::array<std::uint16_t, 4>& run_counts);
  /// For a layer with edges. Whether it is expected to have several materials changes only the speed.
  Chunk* make_expecting(bool several, Layer layer, std::int32_t size);

  Allocator* allocator_;
  Array<std::uint32_t> ends_;
  std::array<FreeBlock*, size_classes> free_{};
  std::size_t cached_bytes_ = 0;
  std::array<FreeNodes, 2> free_nodes_{};
};

inline const Chunk* retain(const Chunk* chunk) {
  if (chunk && !chunk->uniform()) chunk->refs.retain();
  return chunk;
}

/// Owns one reference to a chunk. It is false if making the chunk failed.
class ChunkRef {
 public:
  ChunkRef(ChunkPool& pool, const Chunk* chunk) : pool_(&pool), chunk_(chunk) {}
  ChunkRef(ChunkRef&& other) noexcept : pool_(other.pool_), chunk_(other.detach()) {}
  ChunkRef& operator=(ChunkRef&& other) noexcept {
    std::swap(pool_, other.pool_);
    std::swap(chunk_, other.chunk_);
    return *this;
  }
  ~ChunkRef() {
    if (chunk_) pool_->release(chunk_);
  }

  explicit operator bool() const { return chunk_ != nullptr; }
  const Chunk& operator*() const { return *chunk_; }
  const Chunk* operator->() const { return chunk_; }
  const Chunk* detach() { return std::exchange(chunk_, nullptr); }

 private:
  ChunkPool* pool_;
  const Chunk* chunk_;
};

}  // namespace karst::detail
