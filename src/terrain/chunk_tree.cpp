#include "terrain/chunk_tree.hpp"

#include <algorithm>
#include <type_traits>

#include "chunk/storage/chunk_pool.hpp"
#include "core/bit_set.hpp"

namespace karst::detail {
namespace {

/// This bounds the old entries that a lender keeps alive.
constexpr int most_owned_by_borrower = 16;

}  // namespace

const Slot* ChunkTree::slots_of(const Node* node) {
  static constexpr std::array<Slot, fan * fan> empty{};
  return (node ? leaf(node).slots : empty).data();
}

std::uint64_t ChunkTree::entries_that_may_differ(const Node* a, const Node* b) {
  const auto original = [](const Node* node) { return node->lender ? node->lender : node; };
  const auto written = [](const Node* node) { return node->lender ? node->owned : 0; };
  return a && b && original(a) == original(b) ? written(a) | written(b) : all_entries;
}

std::uint64_t ChunkTree::differences(const LeafPair& leaves) {
  std::uint64_t found = 0;
  for_each_bit(leaves.suspects, [&](int i) {
    const Slot& a = leaves.mine[i];
    const Slot& b = leaves.theirs[i];
    found |= static_cast<std::uint64_t>((a.chunk != b.chunk) | (a.revision != b.revision)) << i;
  });
  return found;
}

void ChunkTree::retain_entries(const Node* node, int level, std::uint64_t which) {
  for_each_bit(which, [&](int i) {
    if (level == 0) {
      detail::retain(leaf(node).slots[i].chunk);
    } else if (const Node* child = branch(node).children[i]) {
      child->refs.retain();
    }
  });
}

template <class Kind, class... Entries>
Kind* ChunkTree::make_node(ChunkPool& pool, const Entries&... entries) {
  static_assert(std::is_trivially_destructible_v<Kind>, "`release` only gives the memory back");
  void* const block = pool.take_node(std::is_same_v<Kind, Leaf>, sizeof(Kind));
  return block ? ::new (block) Kind(entries...) : nullptr;
}

ChunkTree::Node* ChunkTree::borrow(Node* node, int level, ChunkPool& pool) {
  if (!node) return level == 0 ? static_cast<Node*>(make_node<Leaf>(pool)) : make_node<Branch>(pool);
  Node* const copy = level == 0 ? static_cast<Node*>(make_node<Leaf>(pool, leaf(node).slots))
                                : make_node<Branch>(pool, branch(node).children);
  if (!copy) return nullptr;
  copy->lender = node->lender ? node->lender : node;
  copy->lender->refs.retain();
  copy->owned = node->lender ? node->owned : 0;
  retain_entries(copy, level, copy->owned);
  return copy;
}

bool ChunkTree::make_changeable(Node*& node, int level, std::size_t index, ChunkPool& pool) {
  if (!node || !node->refs.unique()) {
    Node* const copy = borrow(node, level, pool);
    if (!copy) return false;
    release(std::exchange(node, copy), level, pool);
  }
  if (!node->lender) return true;
  const bool parts = node->lender->refs.unique() || std::popcount(node->owned) >= most_owned_by_borrower;
  const std::uint64_t wanted = parts ? all_entries : std::uint64_t{1} << index;
  retain_entries(node, level, wanted & ~node->owned);
  node->owned |= wanted;
  if (parts) release(std::exchange(node->lender, nullptr), level, pool);
  return true;
}

Slot* ChunkTree::writable(ChunkId id, ChunkPool& pool) {
  const std::uint32_t x = biased(id.x);
  const std::uint32_t y = biased(id.y);
  for (; !covers(x, y); ++height_) {
    if (!root_) continue;
    auto* const above = make_node<Branch>(pool);
    if (!above) return nullptr;
    above->children[middle_child] = std::exchange(root_, above);
  }
  Node** node = &root_;
  for (int level = height_;; --level) {
    const std::size_t index = child_index(x, y, level);
    // A lender that nobody else holds any more is let go, with the old entries that it keeps alive.
    const bool is_ready = *node && (*node)->may_change(index) && !((*node)->lender && (*node)->lender->refs.unique());
    if (!is_ready && !make_changeable(*node, level, index, pool)) return nullptr;
    if (level == 0) return &static_cast<Leaf*>(*node)->slots[index];
    node = &static_cast<Branch*>(*node)->children[index];
  }
}

void ChunkTree::prune(Node*& node, int level, ChunkId id, ChunkPool& pool) {
  if (!node || !node->refs.unique()) return;
  if (level == 0) {
    const auto& slots = leaf(node).slots;
    if (std::any_of(slots.begin(), slots.end(), [](const Slot& slot) { return slot.chunk != nullptr; })) return;
  } else {
    const std::size_t index = child_index(biased(id.x), biased(id.y), level);
    if (!node->may_change(index)) return;
    auto& children = static_cast<Branch*>(node)->children;
    Node*& child = children[index];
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
      const std::size_t index = child_index(x, y, level);
      if (!*node || !(*node)->may_change(index)) return;  // Another thread may be reading what is shared.
      node = &static_cast<Branch*>(*node)->children[index];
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
  release(node->lender, level, pool);
  if (level == 0) {
    for_each_bit(node->owned, [&](int i) { pool.release(leaf(node).slots[i].chunk); });
    pool.give_node(true, static_cast<Leaf*>(node), sizeof(Leaf));
  } else {
    for_each_bit(node->owned, [&](int i) { release(branch(node).children[i], level - 1, pool); });
    pool.give_node(false, static_cast<Branch*>(node), sizeof(Branch));
  }
}

}  // namespace karst::detail
