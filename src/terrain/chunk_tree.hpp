// The chunks of a terrain, in a persistent radix tree of 8 x 8 nodes. Copying a tree shares its root.
#pragma once

#include <array>
#include <cstdint>

#include "chunk/storage/chunk.hpp"

namespace karst::detail {

class ChunkPool;

struct Slot {
  const Chunk* chunk = nullptr;  ///< Null for an empty chunk.
  std::uint64_t revision = 0;

  friend constexpr bool operator==(const Slot&, const Slot&) = default;
};

/// The chunks from `min` to `max`, both included.
struct ChunkRange {
  ChunkId min{INT32_MIN, INT32_MIN};
  ChunkId max{INT32_MAX, INT32_MAX};
};

/// A plain handle: its owner calls `retain` and `release`.
class ChunkTree {
 public:
  [[nodiscard]] Slot slot(ChunkId id) const {
    const std::uint32_t x = biased(id.x);
    const std::uint32_t y = biased(id.y);
    const Node* const node = leaf_at(x, y);
    return node ? leaf(node).slots[child_index(x, y, 0)] : Slot{};
  }

  [[nodiscard]] const Chunk& find(ChunkId id) const {
    const Chunk* const empty = &empty_chunk;  // Read first, so that the choice needs no branch.
    const Chunk* const chunk = slot(id).chunk;
    return *(chunk ? chunk : empty);
  }

  /// `find` for chunks that lie near one another. It walks down the tree only for one that is in another leaf than the
  /// last. The tree must not change meanwhile.
  class Finder {
   public:
    explicit Finder(const ChunkTree& tree) : tree_(tree) {}

    [[nodiscard]] const Chunk& find(ChunkId id) {
      const std::uint32_t x = biased(id.x);
      const std::uint32_t y = biased(id.y);
      // Within a leaf only the lowest digits differ.
      if (!slots_ || ((x ^ x_) | (y ^ y_)) >> bits != 0) slots_ = slots_of(tree_.leaf_at(x_ = x, y_ = y));
      const Chunk* const empty = &empty_chunk;
      const Chunk* const chunk = slots_[child_index(x, y, 0)].chunk;
      return *(chunk ? chunk : empty);
    }

   private:
    const ChunkTree& tree_;
    const Slot* slots_ = nullptr;
    std::uint32_t x_ = 0;
    std::uint32_t y_ = 0;
  };

  /// Calls visit(ChunkId, const Slot&) for each chunk with ground in the range, until it returns false, and says
  /// whether it never did. The order depends only on the ids, but is not theirs.
  template <class Visit>
  bool for_each(const ChunkRange& range, Visit&& visit) const {
    return walk(root_, height_, root_origin(height_), range, visit);
  }

  /// Calls visit(ChunkId, const Slot& mine, const Slot& theirs) wherever two trees hold another chunk pointer or
  /// revision, until it returns false. Shared nodes are skipped, so it costs what differs.
  template <class Visit>
  bool for_each_difference(const ChunkTree& other, Visit&& visit) const {
    return for_each_unshared_leaf(other, [&](const LeafPair& leaves) { return leaves.for_each_difference(visit); });
  }

  /// The same square of `side` x `side` chunks in two trees. Its slots lie row by row.
  struct LeafPair {
    static constexpr int side = 8;

    ChunkId corner;
    const Slot* mine;
    const Slot* theirs;
    /// A bit for each slot that may differ.
    std::uint64_t suspects;

    template <class Visit>
    bool for_each_difference(Visit&& visit) const {
      for (std::uint64_t rest = differences(*this); rest != 0; rest &= rest - 1) {
        const int index = std::countr_zero(rest);
        if (!visit(child_origin(corner, index, 0), mine[index], theirs[index])) return false;
      }
      return true;
    }
  };

  /// Calls visit(const LeafPair&) for each leaf that two trees do not share, until it returns false.
  template <class Visit>
  bool for_each_unshared_leaf(const ChunkTree& other, Visit&& visit) const {
    const int top = std::max(height_, other.height_);
    return root_ == other.root_ ||
           compare({root_, height_}, {other.root_, other.height_}, top, root_origin(top), visit);
  }

  /// The slot, made private to this tree, or null when memory runs out. What the tree holds does not change.
  /// The pointer lasts until the tree is copied or pruned.
  Slot* writable(ChunkId id, ChunkPool& pool);
  /// Frees the nodes above a slot that `writable` gave, as far as they hold nothing.
  void prune(ChunkId id, ChunkPool& pool);

  /// Lets equal leaves side by side be one node, along `count` chunks of a row. What the tree holds does not change.
  void share_leaves(ChunkId first, std::int32_t count, ChunkPool& pool);

  /// Whether it has no node, and so nothing to release.
  [[nodiscard]] bool is_bare() const { return !root_; }
  void retain() const;
  void release(ChunkPool& pool);

 private:
  static constexpr int bits = 3;
  static constexpr int fan = 1 << bits;
  static_assert(fan == LeafPair::side);
  /// Added to each coordinate, whose octal digits then choose the column or row of a child, one digit for each level.
  /// All its digits are 3, which puts chunk (0, 0) near the middle of a node on every level, so maps around the origin
  /// have low trees.
  static constexpr std::uint32_t bias = 03333333333;
  /// Row 3 and column 3, in octal: where the old root goes when the tree grows by a level.
  static constexpr std::size_t middle_child = 033;

  static constexpr std::uint64_t all_entries = ~std::uint64_t{0};

  /// Counting a reference to each entry of a copy, and uncounting it, would be most of the cost of a rollback. So a
  /// copy holds its original, the *lender*, instead, and owns only the entries that were written since. The others are
  /// the same as the lender's. A lender has no lender itself.
  struct Node {
    RefCount refs;
    Node* lender = nullptr;
    /// A bit for each entry to which this node holds a reference of its own.
    std::uint64_t owned = all_entries;

    /// Whether one who holds this node may go on to change an entry.
    [[nodiscard]] bool may_change(std::size_t index) const { return refs.unique() && (owned >> index & 1U) != 0; }
  };
  struct Branch : Node {
    Branch() = default;
    explicit Branch(const std::array<Node*, fan * fan>& from) : children(from) {}

    std::array<Node*, fan * fan> children{};
  };
  struct Leaf : Node {
    Leaf() = default;
    explicit Leaf(const std::array<Slot, fan * fan>& from) : slots(from) {}

    std::array<Slot, fan * fan> slots{};
  };
  /// A node seen from a level at or above its own, as if `writable` had already grown the tree that far.
  struct Raised {
    const Node* node;
    int level;

    [[nodiscard]] Raised child(std::size_t index, int from) const {
      if (!node || level < from) return {index == middle_child ? node : nullptr, level};
      return {branch(node).children[index], level - 1};
    }
  };

  static const Branch& branch(const Node* node) { return *static_cast<const Branch*>(node); }
  static const Leaf& leaf(const Node* node) { return *static_cast<const Leaf*>(node); }
  static constexpr std::uint32_t biased(std::int32_t v) { return static_cast<std::uint32_t>(v) + bias; }
  static constexpr std::size_t child_index(std::uint32_t x, std::uint32_t y, int level) {
    return (y >> (bits * level)) % fan * fan + (x >> (bits * level)) % fan;
  }
  static constexpr ChunkId root_origin(int height) {
    const auto low = -static_cast<std::int32_t>(bias % (1U << (bits * (height + 1))));
    return {low, low};
  }
  static constexpr ChunkId child_origin(ChunkId origin, int index, int level) {
    return {origin.x + ((index % fan) << (bits * level)), origin.y + ((index / fan) << (bits * level))};
  }
  /// Whether biased coordinates lie under the root: their digits above its level must be those of the bias.
  [[nodiscard]] bool covers(std::uint32_t x, std::uint32_t y) const {
    return ((x ^ bias) | (y ^ bias)) >> (bits * (height_ + 1)) == 0;
  }

  /// Null if there is none at these biased coordinates.
  [[nodiscard]] const Node* leaf_at(std::uint32_t x, std::uint32_t y) const {
    if (!covers(x, y)) return nullptr;
    const Node* node = root_;
    for (int level = height_; node && level > 0; --level) node = branch(node).children[child_index(x, y, level)];
    return node;
  }

  template <class Visit>
  static bool walk(const Node* node, int level, ChunkId origin, const ChunkRange& range, Visit& visit) {
    if (!node) return true;
    const auto cell = [level](std::int64_t v, std::int32_t low) { return (v - low) >> (bits * level); };
    const std::int64_t x_last = std::min<std::int64_t>(cell(range.max.x, origin.x), fan - 1);
    const std::int64_t y_last = std::min<std::int64_t>(cell(range.max.y, origin.y), fan - 1);
    for (std::int64_t y = std::max<std::int64_t>(cell(range.min.y, origin.y), 0); y <= y_last; ++y) {
      for (std::int64_t x = std::max<std::int64_t>(cell(range.min.x, origin.x), 0); x <= x_last; ++x) {
        const auto index = static_cast<int>(y * fan + x);
        const ChunkId at = child_origin(origin, index, level);
        if (level > 0) {
          if (!walk(branch(node).children[index], level - 1, at, range, visit)) return false;
        } else if (const Slot& found = leaf(node).slots[index]; found.chunk && !visit(at, found)) {
          return false;
        }
      }
    }
    return true;
  }

  template <class Visit>
  static bool compare(Raised mine, Raised theirs, int level, ChunkId origin, Visit& visit) {
    const std::uint64_t suspects = entries_that_may_differ(mine.node, theirs.node);
    if (level == 0) return visit(LeafPair{origin, slots_of(mine.node), slots_of(theirs.node), suspects});
    // The entries of a node that is seen from above are not those of this level.
    for (std::uint64_t rest = std::min(mine.level, theirs.level) < level ? all_entries : suspects; rest != 0;
         rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      const Raised a = mine.child(index, level);
      const Raised b = theirs.child(index, level);
      if (a.node != b.node && !compare(a, b, level - 1, child_origin(origin, index, level), visit)) return false;
    }
    return true;
  }

  /// Only those that were written, if one node has borrowed from the other or both from a third. Takes null.
  static std::uint64_t entries_that_may_differ(const Node* a, const Node* b);
  /// A missing leaf has empty slots.
  static const Slot* slots_of(const Node* node);
  /// A bit for each slot in which two leaves differ.
  static std::uint64_t differences(const LeafPair& leaves);

  static void retain_entries(const Node* node, int level, std::uint64_t which);
  /// A `Leaf` or a `Branch` with one reference, or null when memory runs out.
  template <class Kind, class... Entries>
  static Kind* make_node(ChunkPool& pool, const Entries&... entries);
  /// A node with one reference that borrows from another, or an empty one for null. Null when memory runs out.
  static Node* borrow(Node* node, int level, ChunkPool& pool);
  /// Makes a node private to its tree, and one of its entries its own. False when memory runs out.
  static bool make_changeable(Node*& node, int level, std::size_t index, ChunkPool& pool);
  static void release(Node* node, int level, ChunkPool& pool);
  static void prune(Node*& node, int level, ChunkId id, ChunkPool& pool);

  Node* root_ = nullptr;
  int height_ = 0;  ///< Levels of branches above the leaves: at most 9.
};

}  // namespace karst::detail
