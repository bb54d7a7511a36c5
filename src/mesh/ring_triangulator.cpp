#include "mesh/ring_triangulator.hpp"

#include <utility>

namespace karst::detail {
namespace {

constexpr unsigned back = 0;
constexpr unsigned ahead = 1;
constexpr unsigned slot_bits = 12;
/// Beyond this many vertices, sorting is quicker than comparing each with all.
constexpr std::size_t most_counted = 56;

constexpr std::size_t slot_of(Local p) { return (p * 0x9e3779b1U) >> (32 - slot_bits); }

}  // namespace

/// Counts the starts below each one, sixteen at a time.
bool RingTriangulator::rank_by_counting() {
  constexpr std::size_t group = 4;
  for (std::size_t k = 0; k < group; ++k) store(&from[count_ + k * lane_count], splat(0));
  Lanes total = splat(0);
  for (std::size_t first = 0; first < count_; first += group * lane_count) {
    std::array<Lanes, group> mine;
    std::array<Lanes, group> ranks;
    for (std::size_t k = 0; k < group; ++k) {
      mine[k] = load(&from[first + k * lane_count]);
      ranks[k] = splat(0);
    }
    for (std::size_t j = 0; j < count_; ++j) {
      const Lanes other = splat(from[j]);
      for (std::size_t k = 0; k < group; ++k) ranks[k] = sub32(ranks[k], greater32(mine[k], other));
    }
    for (std::size_t k = 0; k < group; ++k) {
      store(&ranks_[first + k * lane_count], ranks[k]);
      total = add32(total, ranks[k]);
    }
  }
  return sum_of(total) == count_ * (count_ - 1) / 2;  // Equal starts share a rank, which makes the sum fall short.
}

/// Deals the starts into narrow strips of x, which leaves little for an insertion sort to do.
bool RingTriangulator::rank_by_buckets() {
  constexpr unsigned strip_shift = 16 + max_chunk_shift - 8;
  std::array<std::uint16_t, 256 + 1> places{};
  for (std::size_t i = 0; i < count_; ++i) ++places[from[i] >> strip_shift];
  std::uint16_t total = 1;
  for (std::uint16_t& place : places) total = static_cast<std::uint16_t>(total + std::exchange(place, total));

  // Each start above its index, from entry 1 on. Entry 0 is less than all, and ends the inner loop.
  std::array<std::int64_t, most_edges + 1> sorted;
  sorted[0] = -(std::int64_t{1} << 32U);
  for (std::size_t i = 0; i < count_; ++i)
    sorted[places[from[i] >> strip_shift]++] = std::int64_t{from[i]} << 32U | static_cast<std::int64_t>(i);
  for (std::size_t i = 2; i <= count_; ++i) {
    for (std::size_t k = i; sorted[k] < sorted[k - 1]; --k) std::swap(sorted[k], sorted[k - 1]);
  }
  bool distinct = true;
  for (std::uint32_t rank = 0; rank < count_; ++rank) {
    ranks_[static_cast<std::uint32_t>(sorted[rank + 1])] = rank;
    distinct &= sorted[rank] >> 32U != sorted[rank + 1] >> 32U;
  }
  return distinct;
}

inline void RingTriangulator::join(Node& first, Node& second) {
  first.links[ahead] = &second;
  second.links[back] = &first;
}

bool RingTriangulator::link(std::size_t count, Point origin, Point* vertices) {
  node_count_ = count_ = count;
  floor_count_ = floors_seen_ = 0;
  if (!(count <= most_counted ? rank_by_counting() : rank_by_buckets())) return false;
  // Every end is also a start, so no slot is read that was not written.
  std::array<std::uint16_t, 1U << slot_bits> slots;
  for (std::size_t i = 0; i < count; ++i) {
    const Point p = to_point(from[i]);
    const std::uint32_t vertex = ranks_[i];
    slots[slot_of(from[i])] = static_cast<std::uint16_t>(i);
    nodes_[vertex].x = p.x;
    nodes_[vertex].y = p.y;
    nodes_[vertex].vertex = static_cast<std::uint16_t>(vertex);
    vertices[vertex] = origin + p;
  }
  for (std::size_t i = 0; i < count; ++i) {
    std::size_t next = slots[slot_of(to[i])];
    while (from[next] != to[i]) --next;  // A later edge took the slot.
    const std::uint32_t start = ranks_[i];
    const std::uint32_t end = ranks_[next];
    nodes_[start].end = static_cast<std::uint16_t>(end);
    join(nodes_[start], nodes_[end]);
    nodes_[start].behind[ahead] = end < start;
    nodes_[end].behind[back] = end >= start;
  }
  return true;
}

/// Follows a ring one way from a node of the current vertex, and cuts off each convex corner behind the sweep.
inline std::uint32_t* RingTriangulator::cut_ears(Node& tip, std::size_t way, std::uint32_t* indices) {
  const Point apex = tip.at();
  const std::uint32_t vertex = tip.vertex;
  const std::int32_t flip = static_cast<std::int32_t>(way) - 1;
  Node* near = tip.links[way];
  Point to_near = near->at() - apex;
  for (;;) {
    Node* const far = near->links[way];
    const Point to_far = far->at() - apex;
    // Negative at a convex corner, either way.
    const std::int32_t turn = ((to_near.y * to_far.x - to_near.x * to_far.y) ^ flip) - flip;
    // One branch for both: the corner is convex, and its far end is behind the sweep.
    if ((turn & static_cast<std::int32_t>(far->vertex - vertex)) >= 0) break;
    indices[way] = far->vertex;
    indices[way ^ 1U] = near->vertex;
    indices[2] = vertex;
    indices += 3;
    near = far;
    to_near = to_far;
  }
  tip.links[way] = near;
  near->links[way ^ 1U] = &tip;
  return indices;
}

/// The last node that the sweep has met in the face around a vertex where two edges start.
RingTriangulator::Node& RingTriangulator::front_behind(std::uint32_t vertex) {
  // The face's floor is an edge that runs forwards past the vertex. Vertices come in order, so the list of those edges
  // only needs to be brought up to date.
  std::size_t count = 0;
  const auto keep_if_passing = [&](std::uint16_t start) {
    floors_[count] = start;
    count += nodes_[start].end > vertex ? 1 : 0;
  };
  for (std::size_t i = 0; i < floor_count_; ++i) keep_if_passing(floors_[i]);
  for (std::uint32_t start = floors_seen_; start < vertex; ++start) keep_if_passing(static_cast<std::uint16_t>(start));
  floor_count_ = count;
  floors_seen_ = vertex;

  // It is the highest of those below the vertex. Of two, the one that starts later starts above or below the other.
  const auto is_above = [this](std::size_t point, std::size_t start) {
    return orient(nodes_[start].at(), nodes_[nodes_[start].end].at(), nodes_[point].at()) > 0;
  };
  std::size_t first = 0;
  while (!is_above(vertex, floors_[first])) ++first;
  assert(first < count);
  std::size_t floor = floors_[first];
  for (std::size_t i = first + 1; i < count; ++i) {
    const bool below_vertex = is_above(vertex, floors_[i]);
    const bool above_floor = is_above(floors_[i], floor);
    floor = (below_vertex & above_floor) ? floors_[i] : floor;
  }

  for (Node* node = nodes_[nodes_[floor].end].links[back];; node = node->links[back]) {
    const std::uint32_t before = node->links[back]->vertex;
    if (before >= vertex || before < node->vertex) return *node;
  }
}

/// Joins a vertex that splits a face to the chain behind it, with an edge each way.
std::uint32_t* RingTriangulator::bridge(Node& split, std::uint32_t* indices) {
  Node& front = front_behind(split.vertex);
  Node& front_copy = nodes_[node_count_++] = front;
  Node& split_copy = nodes_[node_count_++] = split;
  join(*split.links[back], split_copy);
  join(front_copy, *front.links[ahead]);
  join(split_copy, front_copy);
  join(front, split);
  return cut_ears(split_copy, ahead, cut_ears(split, back, indices));
}

std::uint32_t* RingTriangulator::triangulate(std::uint32_t* indices) {
  for (Node& node : std::span(nodes_.data(), count_)) {
    if (node.behind[back] != node.behind[ahead]) {
      indices = cut_ears(node, node.behind[ahead] ? ahead : back, indices);
    } else if (node.behind[back]) {
      indices = cut_ears(node, ahead, cut_ears(node, back, indices));
    } else if (orient(node.links[back]->at(), node.at(), node.links[ahead]->at()) < 0) {
      indices = bridge(node, indices);
    }
  }
  return indices;
}

}  // namespace karst::detail
