// What is known about single chunks beyond their ground, in a persistent map.
#pragma once

#include <array>

#include "chunk/storage/chunk_pool.hpp"
#include "karst/transform.hpp"
#include "terrain/provenance/open_edges.hpp"

namespace karst::detail {

/// Immutable once it is in a map.
struct ChunkMarks {
  explicit ChunkMarks(Allocator* allocator) : original(allocator), frames(allocator) {}

  RefCount refs;
  ChunkId id;
  /// The open edges that were original when ground was last laid down here. Some may have been dug away, then or since,
  /// but laying ground over one takes it out.
  Array<OpenEdge> original;
  /// Where stamped pieces brought textures of their own: label i stands for `frames[i - 1]`, and 0 for the terrain's
  /// frame. It holds a reference, except to the empty chunk, which it is if there are none.
  const Chunk* patches = &uniform_chunk(no_material);
  Array<Pose> frames;
};

/// The greatest label of a patch.
inline constexpr std::size_t max_patch_frames = 254;

void release(const ChunkMarks* marks, ChunkPool& pool);
/// Takes null.
bool same_marks(const ChunkMarks* a, const ChunkMarks* b);
/// Gives marks that have no patches those of others, which may be null.
[[nodiscard]] bool share_patches(const ChunkMarks* from, ChunkMarks& to);

/// Owns one reference to marks, or none.
class MarksRef {
 public:
  MarksRef(ChunkPool& pool, ChunkId id);
  MarksRef(const MarksRef&) = delete;
  MarksRef& operator=(const MarksRef&) = delete;
  ~MarksRef() { release(marks_, pool_); }

  /// False if memory ran out.
  explicit operator bool() const { return marks_ != nullptr; }
  ChunkMarks& operator*() const { return *marks_; }
  ChunkMarks* operator->() const { return marks_; }

 private:
  ChunkPool& pool_;
  ChunkMarks* marks_;
};

/// A trie over the digits of chunk ids, in which marks lie as near the root as tells them apart. Like a `ChunkTree`
/// it is a plain handle: copies share their nodes, and its owner calls `retain` and `release`.
class MarkMap {
 public:
  [[nodiscard]] bool empty() const { return count_ == 0; }
  /// Null if the chunk has none.
  [[nodiscard]] const ChunkMarks* find(ChunkId id) const;

  /// Swaps a chunk's marks with the given ones. Either may be null, and the references go with them. It fails, and
  /// changes nothing, when memory runs out, which it cannot while the latest calls are being undone in reverse.
  [[nodiscard]] bool exchange(ChunkId id, const ChunkMarks*& marks, ChunkPool& pool);
  /// Takes a reference of its own to the marks, which may be null.
  [[nodiscard]] bool put(ChunkId id, const ChunkMarks* marks, ChunkPool& pool);

  /// Appends, in no order and perhaps twice, the chunks whose marks differ. Shared nodes are skipped.
  [[nodiscard]] bool list_differences(const MarkMap& other, Array<ChunkId>& out) const;

  void retain() const;
  void release(ChunkPool& pool);

 private:
  static constexpr std::size_t fan = 16;

  /// At most one of the two is set.
  struct Node;
  struct Entry {
    Node* below = nullptr;
    const ChunkMarks* marks = nullptr;
  };
  struct Node {
    RefCount refs;
    std::array<Entry, fan> entries{};
  };

  static std::size_t index_at(ChunkId id, unsigned depth);
  static bool make_private(Node*& node, ChunkPool& pool);
  static void release(Node* node, ChunkPool& pool);
  bool compare(Entry mine, Entry theirs, const MarkMap& other, Array<ChunkId>& out) const;

  Node* root_ = nullptr;
  std::size_t count_ = 0;
};

}  // namespace karst::detail
