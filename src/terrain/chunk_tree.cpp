#include "terrain/chunk_tree.hpp"

#include <algorithm>

#include "chunk/storage/chunk_pool.hpp"

namespace karst::detail {
namespace {

constexpr std::uint64_t all_slots = ~std::uint64_t{0};
/// This bounds the old chunks that a lender keeps alive.
constexpr int most_owned_by_borrower = 16;

template <class Slots, class Visit>
void for_each_chunk(const Slots& slots, std::uint64_t which, Visit&& visit) {
  for (; which != 0; which &= which - 1) visit(slots[std::countr_zero(which)].chunk);
}

void retain_chunk(const Chunk* chunk) { retain(chunk); }

}  // namespace

const Slot* ChunkTree::slots_of(const Node* node) {
  static constexpr std::array<Slot, fan * fan> empty{};
  return (node ? leaf(node).slots : empty).data();
}

std::uint64_t ChunkTree::differences(const Slot* a, const Slot* b) {
  std::uint64_t found = 0;
  for (int i = fan * fan - 1; i >= 0; --i) {
    found = 2 * found + static_cast<std::uint64_t>((a[i].chunk != b[i].chunk) | (a[i].revision != b[i].revision));
  }
  return found;
}

Slot& ChunkTree::own_slot(Leaf& leaf, std::size_t index, ChunkPool& pool) {
  if (leaf.lender) {
    const bool part = leaf.lender->refs.unique() || std::popcount(leaf.owned) >= most_owned_by_borrower;
    const std::uint64_t wanted = part ? all_slots : std::uint64_t{1} << index;
    for_each_chunk(leaf.slots, wanted & ~leaf.owned, retain_chunk);
    leaf.owned |= wanted;
    if (part) release(std::exchange(leaf.lender, nullptr), 0, pool);
  }
  return leaf.slots[index];
}

bool ChunkTree::make_private(Node*& node, int level, ChunkPool& pool) {
  if (node && node->refs.unique()) return true;
  Node* copy = nullptr;
  if (level == 0) {
    Leaf* fresh = create<Leaf>(pool.allocator());
    if (!fresh) return false;
    if (node) {
      const Leaf& source = leaf(node);
      fresh->slots = source.slots;
      fresh->lender = source.lender ? source.lender : node;
      fresh->lender->refs.retain();
      fresh->owned = source.lender ? source.owned : 0;
      for_each_chunk(fresh->slots, fresh->owned, retain_chunk);
    }
    copy = fresh;
  } else {
    Branch* fresh = create<Branch>(pool.allocator());
    if (!fresh) return false;
    if (node) fresh->children = branch(node).children;
    for (const Node* child : fresh->children) {
      if (child) child->refs.retain();
    }
    copy = fresh;
  }
  release(std::exchange(node, copy), level, pool);
  return true;
}

Slot* ChunkTree::writable(ChunkId id, ChunkPool& pool) {
  const std::uint32_t x = biased(id.x);
  const std::uint32_t y = biased(id.y);
  for (; !covers(x, y); ++height_) {
    if (!root_) continue;
    Branch* above = create<Branch>(pool.allocator());
    if (!above) return nullptr;
    above->children[middle_child] = std::exchange(root_, above);
  }
  Node** node = &root_;
  for (int level = height_;; --level) {
    if (!(*node && (*node)->refs.unique()) && !make_private(*node, level, pool)) return nullptr;
    if (level == 0) return &own_slot(*static_cast<Leaf*>(*node), child_index(x, y, 0), pool);
    node = &static_cast<Branch*>(*node)->children[child_index(x, y, level)];
  }
}

void ChunkTree::prune(Node*& node, int level, ChunkId id, ChunkPool& pool) {
  if (!node || !node->refs.unique()) return;
  if (level == 0) {
    const auto& slots = leaf(node).slots;
    if (std::any_of(slots.begin(), slots.end(), [](const Slot& slot) { return slot.chunk != nullptr; })) return;
  } else {
    auto& children = static_cast<Branch*>(node)->children;
    Node*& child = children[child_index(biased(id.x), biased(id.y), level)];
    prune(child, level - 1, id, pool);
    if (child || std::any_of(children.begin(), children.end(), [](const Node* other) { return other != nullptr; }))
      return;
  }
  release(std::exchange(node, nullptr), level, pool);
}

void ChunkTree::prune(ChunkId id, ChunkPool& pool) {
  if (covers(biased(id.x), biased(id.y))) prune(root_, height_, id, pool);
}

void ChunkTree::share_leaves(ChunkId first, std::int32_t count, ChunkPool& pool) {
  const std::uint32_t y = biased(first.y);
  Node* previous = nullptr;
  for (std::int32_t step = 0; step < count; step += fan) {
    const std::uint32_t x = biased(first.x + step);
    if (!covers(x, y)) return;
    Node** node = &root_;
    for (int level = height_; level > 0; --level) {
      if (!*node || !(*node)->refs.unique()) return;  // Another thread may be reading a shared branch.
      node = &static_cast<Branch*>(*node)->children[child_index(x, y, level)];
    }
    if (previous && *node && leaf(previous).slots == leaf(*node).slots) {
      previous->refs.retain();
      release(std::exchange(*node, previous), 0, pool);
    }
    previous = *node;
  }
}

void ChunkTree::retain() const {
  if (root_) root_->refs.retain();
}

void ChunkTree::release(ChunkPool& pool) { release(std::exchange(root_, nullptr), std::exchange(height_, 0), pool); }

void ChunkTree::release(Node* node, int level, ChunkPool& pool) {
  if (!node || !node->refs.release()) return;
  if (level == 0) {
    for_each_chunk(leaf(node).slots, leaf(node).owned, [&pool](const Chunk* chunk) { pool.release(chunk); });
    release(leaf(node).lender, 0, pool);
    destroy(pool.allocator(), &leaf(node));
  } else {
    for (Node* child : branch(node).children) release(child, level - 1, pool);
    destroy(pool.allocator(), &branch(node));
  }
}

}  // namespace karst::detail
