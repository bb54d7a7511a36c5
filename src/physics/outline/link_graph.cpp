#include "physics/outline/link_graph.hpp"

#include <algorithm>
#include <bit>

namespace karst::detail {

bool LinkGraph::reserve(std::size_t count, int cell_shift) {
  if (count >= no_link / 4 || !nodes_.reserve(count)) return false;
  if (size_ == 0) cell_shift_ = cell_shift;
  if (2 * count < buckets_.size()) return true;

  const auto bits = static_cast<int>(std::bit_width(2 * count + 16));
  if (!buckets_.assign(std::size_t{1} << bits, no_link)) return false;
  bucket_bits_ = bits;
  for (LinkId id = 0; id < nodes_.size(); ++id)
    if (!nodes_[id].erased()) nodes_[id].chained = std::exchange(buckets_[bucket_of(nodes_[id].from)], id);
  return true;
}

void LinkGraph::clear() {
  nodes_.clear();
  buckets_.clear();
  free_ = no_link;
  size_ = 0;
}

}  // namespace karst::detail
