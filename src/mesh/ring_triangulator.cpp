#include "mesh/ring_triangulator.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "chunk/storage/local_lanes.hpp"

namespace karst::detail {

bool RingTriangulator::link(RingEdges& rings, Point origin, Point* vertices) {
  if (!rank_vertices(rings, ranks_)) return false;
  const std::size_t count = count_ = rings.count;
  // The last block is padded with zeros, which the vertices then partly replace.
  const std::size_t last_block = count - count % ring_block;
  for (auto* column : {&at_, &previous_at_, &next_at_, &previous_, &next_})
    std::fill_n(column->data() + last_block, ring_block, 0U);
  for (std::size_t i = 0; i < count; ++i) {
    const Local from = rings.from[i];
    const Local to = rings.to[i];
    const std::size_t start = ranks_[i].start;
    const std::size_t end = ranks_[i].end;
    at_[start] = from;
    next_[start] = static_cast<std::uint32_t>(end);
    next_at_[start] = to;
    previous_[end] = static_cast<std::uint32_t>(start);
    previous_at_[end] = from;
  }
  for (std::size_t i = 0; i < in_whole_blocks(count); ++i) {
    const Point at = to_point(at_[i]);
    vertices[i].x = origin.x + at.x;
    vertices[i].y = origin.y + at.y;
  }
  return true;
}

/// Compilers vectorise this loop, as wide as the target allows, so long as it has no branch or call.
inline void RingTriangulator::prepare_sweep() {
  const auto count = static_cast<std::int32_t>(in_whole_blocks(count_));
  for (std::int32_t own = 0; own < count; ++own) {
    const Point at = to_point(at_[own]);
    const Point ahead = to_point(next_at_[own]) - at;
    const Point behind = to_point(previous_at_[own]) - at;
    const auto next = static_cast<std::int32_t>(next_[own]);
    const auto previous = static_cast<std::int32_t>(previous_[own]);
    const bool is_ceiling = next < own;
    const std::int32_t turns_back = ((next - own) ^ (own - previous)) >> 31;  // All ones or zero.
    const std::int32_t bend = ahead.x * behind.y - ahead.y * behind.x;        // Negative at a reflex corner.
    x_[own] = at.x;
    y_[own] = at.y;
    sees_[own] = bend | ~turns_back;
    passed_[own] = std::min(previous, own) | turns_back;
    entered_[own] = is_ceiling ? previous : own;
    dx_[own] = ahead.x;
    dy_[own] = ahead.y;
    is_ceiling_[own] = is_ceiling ? 1 : 0;
    // The other edge at its left end. That is right where the region begins there, and `pass` corrects the rest.
    across_[own] = is_ceiling ? next : previous;
    top_[own] = own;
    height_[own] = INT32_MIN;
    vertex_[own] = std::min(next, own);
  }
}

inline void RingTriangulator::face(std::size_t edge, std::size_t other) {
  across_[edge] = static_cast<std::uint32_t>(other);
  across_[other] = static_cast<std::uint32_t>(edge);
}

/// Grows with the distance from the edge, into the region. Only differences over one edge have a meaning.
inline std::int32_t RingTriangulator::height_over(std::size_t edge, std::size_t vertex) const {
  return dx_[edge] * y_[vertex] - dy_[edge] * x_[vertex];
}

/// The vertex lies between one pair of facing edges. The line entered the floor at an earlier vertex, and as a rule it
/// has entered one of the two lately.
inline std::size_t RingTriangulator::floor_under(std::size_t vertex) const {
  const auto clearance = [&](std::size_t edge) { return height_over(edge, vertex) - height_over(edge, edge); };
  for (std::size_t earlier = vertex - 1;; --earlier) {
    assert(earlier < vertex);
    const std::size_t edge = entered_[earlier];
    const std::size_t other = across_[edge];
    const auto left_to_go = static_cast<std::int32_t>(std::max<std::size_t>(edge, next_[edge]) - vertex - 1);
    // One branch for three tests, none of which can be predicted. Of the two edges, the floor has the lower number.
    if ((left_to_go | clearance(edge) | clearance(other)) >= 0) return std::min(edge, other);
  }
}

/// Starts a triangle for each edge that the vertex sees, with that base as its first index and the vertex as its last.
inline std::uint32_t* RingTriangulator::pass(std::size_t vertex, std::uint32_t* out) {
  const auto add_peak = [&](std::size_t base) {
    out[0] = static_cast<std::uint32_t>(base);
    out[2] = static_cast<std::uint32_t>(vertex);
    out += 3;
  };
  if (const std::uint32_t passed = passed_[vertex]; passed != ~0U) [[likely]] {
    const std::size_t seen = across_[passed];
    face(seen, entered_[vertex]);
    add_peak(seen);
  } else if (is_ceiling_[vertex] != 0) {  // Two parts of the region merge.
    const std::size_t floor = across_[vertex];
    const std::size_t ceiling = across_[previous_[vertex]];
    face(floor, ceiling);
    add_peak(floor);
    add_peak(ceiling);
  } else {  // One splits in two.
    const std::size_t floor = floor_under(vertex);
    const std::size_t ceiling = across_[floor];
    face(floor, previous_[vertex]);
    face(vertex, ceiling);
    add_peak(floor);
    add_peak(ceiling);
  }
  return out;
}

/// A triangle has its base's own two ends, until lower peaks take their places. On a floor, its first corner is the
/// left one; on a ceiling, its second.
inline void RingTriangulator::finish_triangles(std::uint32_t* indices, const std::uint32_t* end) {
  const std::size_t first_peak = count_;
  std::size_t peak = first_peak;
  for (std::uint32_t* corners = indices; corners != end; corners += 3, ++peak) {
    const std::size_t base = corners[0];
    const std::uint32_t vertex = corners[2];
    const std::int32_t height = height_over(base, vertex);
    const std::size_t left = is_ceiling_[base];
    std::size_t lower = std::exchange(top_[base], static_cast<std::uint32_t>(peak));
    height_[peak] = height;
    vertex_[peak] = vertex;
    corners[1] = next_[base];
    // Of peaks that are equally high, the earlier counts as the higher. So three in a row make no flat triangle.
    for (; height_[lower] >= height; lower = under_[lower]) indices[3 * (lower - first_peak) + 1 - left] = vertex;
    corners[left] = vertex_[lower];
    under_[peak] = static_cast<std::uint32_t>(lower);
  }
}

bool RingTriangulator::is_covered_by(std::span<const std::uint32_t> indices) const {
  const auto point = [this](std::size_t vertex) { return to_point(at_[vertex]); };
  std::int64_t uncovered = 0;
  for (std::size_t vertex = 0; vertex < count_; ++vertex) uncovered += cross(point(vertex), point(next_[vertex]));
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const std::int64_t twice_area = orient(point(indices[i]), point(indices[i + 1]), point(indices[i + 2]));
    if (twice_area <= 0) return false;
    uncovered -= twice_area;
  }
  return uncovered == 0;
}

std::size_t RingTriangulator::triangulate(std::uint32_t* indices) {
  prepare_sweep();
  std::uint32_t* end = indices;
  const auto sees = [this](std::size_t first) { return load(&sees_[first]); };
  for_each_lane(count_, sees, [&](std::size_t vertex) { end = pass(vertex, end); });
  finish_triangles(indices, end);
  assert(is_covered_by({indices, end}));
  return static_cast<std::size_t>(end - indices);
}

}  // namespace karst::detail
