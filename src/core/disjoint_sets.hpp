// Union-find with path halving.
#pragma once

#include <cstdint>

#include "karst/memory.hpp"

namespace karst::detail {

/// For a list of nodes that each have a `parent`, and whatever else their user keeps in a root.
template <class Nodes>
std::uint32_t root_of(Nodes& nodes, std::uint32_t node) {
  while (nodes[node].parent != node) node = nodes[node].parent = nodes[nodes[node].parent].parent;
  return node;
}

class DisjointSets {
 public:
  explicit DisjointSets(Allocator* allocator) : nodes_(allocator) {}

  /// Starts again with `count` sets of one element.
  [[nodiscard]] bool reset(std::size_t count) {
    if (!nodes_.resize_for_overwrite(count)) return false;
    for (std::uint32_t i = 0; i < count; ++i) nodes_[i].parent = i;
    return true;
  }

  std::uint32_t find(std::uint32_t element) { return root_of(nodes_, element); }

  /// The root of `keeper` stays a root.
  void join(std::uint32_t keeper, std::uint32_t other) {
    const std::uint32_t root = find(keeper);
    nodes_[find(other)].parent = root;
  }

 private:
  struct Node {
    std::uint32_t parent;
  };

  Array<Node> nodes_;
};

}  // namespace karst::detail
