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

inline void RingTriangulator::join(std::size_t from_node, std::size_t to_node) {
  links_[ahead][from_node] = static_cast<std::uint16_t>(to_node);
  links_[back][to_node] = static_cast<std::uint16_t>(from_node);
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
    x_[vertex] = static_cast<std::int16_t>(p.x);
    y_[vertex] = static_cast<std::int16_t>(p.y);
    vertex_[vertex] = static_cast<std::uint16_t>(vertex);
    vertices[vertex] = origin + p;
  }
  for (std::size_t i = 0; i < count; ++i) {
    std::size_t next = slots[slot_of(to[i])];
    while (from[next] != to[i]) --next;  // A later edge took the slot.
    const std::uint32_t start = ranks_[i];
    const std::uint32_t end = ranks_[next];
    ends_[start] = static_cast<std::uint16_t>(end);
    join(start, end);
    behind_[ahead][start] = end < start ? 1 : 0;
    behind_[back][end] = end < start ? 0 : 1;
  }
  return true;
}

/// Follows a ring one way from a node of the current vertex, and cuts off each convex corner behind the sweep.
inline std::uint32_t* RingTriangulator::cut_ears(std::size_t node, std::uint32_t vertex, std::size_t way,
                                                 std::uint32_t* indices) {
  const std::uint16_t* onward = links_[way].data();
  const Point tip = at(node);
  const std::int32_t flip = static_cast<std::int32_t>(way) - 1;
  std::size_t near = onward[node];
  Point to_near = at(near) - tip;
  for (;;) {
    const std::size_t far = onward[near];
    const Point to_far = at(far) - tip;
    // Negative at a convex corner, either way.
    const std::int32_t turn = ((to_near.y * to_far.x - to_near.x * to_far.y) ^ flip) - flip;
    // One branch for both: the corner is convex, and its far end is behind the sweep.
    if ((turn & static_cast<std::int32_t>(vertex_[far] - vertex)) >= 0) break;
    indices[way] = vertex_[far];
    indices[way ^ 1U] = vertex_[near];
    indices[2] = vertex;
    indices += 3;
    near = far;
    to_near = to_far;
  }
  links_[way][node] = static_cast<std::uint16_t>(near);
  links_[way ^ 1U][near] = static_cast<std::uint16_t>(node);
  return indices;
}

/// The last node that the sweep has met in the face around a vertex where two edges start.
std::size_t RingTriangulator::front_behind(std::uint32_t vertex) {
  // The face's floor is an edge that runs forwards past the vertex. Vertices come in order, so the list of those edges
  // only needs to be brought up to date.
  std::size_t count = 0;
  const auto keep_if_passing = [&](std::uint16_t start) {
    floors_[count] = start;
    count += ends_[start] > vertex ? 1 : 0;
  };
  for (std::size_t i = 0; i < floor_count_; ++i) keep_if_passing(floors_[i]);
  for (std::uint32_t start = floors_seen_; start < vertex; ++start) keep_if_passing(static_cast<std::uint16_t>(start));
  floor_count_ = count;
  floors_seen_ = vertex;

  // It is the highest of those below the vertex. Of two, the one that starts later starts above or below the other.
  const auto is_above = [this](std::size_t point, std::size_t start) {
    return orient(at(start), at(ends_[start]), at(point)) > 0;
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

  for (std::size_t node = links_[back][ends_[floor]];; node = links_[back][node]) {
    const std::uint32_t before = vertex_[links_[back][node]];
    if (before >= vertex || before < vertex_[node]) return node;
  }
}

/// Joins a vertex that splits a face to the chain behind it, with an edge each way.
std::uint32_t* RingTriangulator::bridge(std::uint32_t vertex, std::uint32_t* indices) {
  const auto copy = [this](std::size_t node) {
    x_[node_count_] = x_[node];
    y_[node_count_] = y_[node];
    vertex_[node_count_] = vertex_[node];
    return node_count_++;
  };
  const std::size_t front = front_behind(vertex);
  const std::size_t front_copy = copy(front);
  const std::size_t vertex_copy = copy(vertex);
  join(links_[back][vertex], vertex_copy);
  join(front_copy, links_[ahead][front]);
  join(vertex_copy, front_copy);
  join(front, vertex);
  return cut_ears(vertex_copy, vertex, ahead, cut_ears(vertex, vertex, back, indices));
}

std::uint32_t* RingTriangulator::triangulate(std::uint32_t* indices) {
  for (std::uint32_t vertex = 0; vertex < count_; ++vertex) {
    if (behind_[back][vertex] != behind_[ahead][vertex]) {
      indices = cut_ears(vertex, vertex, behind_[ahead][vertex], indices);
    } else if (behind_[back][vertex] != 0) {
      indices = cut_ears(vertex, vertex, ahead, cut_ears(vertex, vertex, back, indices));
    } else if (orient(at(links_[back][vertex]), at(vertex), at(links_[ahead][vertex])) < 0) {
      indices = bridge(vertex, indices);
    }
  }
  return indices;
}

}  // namespace karst::detail
