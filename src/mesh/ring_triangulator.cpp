#include "mesh/ring_triangulator.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

#include "chunk/storage/local_lanes.hpp"

namespace karst::detail {
namespace {

template <class L>
void write_points(const L& x, const L& y, Point origin, Point* out) {
  if constexpr (std::is_same_v<L, Lanes>) {
    const Lanes world_x = add32(x, splat(static_cast<std::uint32_t>(origin.x)));
    const Lanes world_y = add32(y, splat(static_cast<std::uint32_t>(origin.y)));
    // Parting even from odd lanes twice interleaves the two vectors.
    const Lanes even = even_lanes(world_x, world_y);
    const Lanes odd = odd_lanes(world_x, world_y);
    const Lanes first = even_lanes(even, odd);
    const Lanes second = odd_lanes(even, odd);
    std::memcpy(static_cast<void*>(out), &first, sizeof first);
    std::memcpy(static_cast<void*>(out + 2), &second, sizeof second);
  } else {
    write_points(low_four(x), low_four(y), origin, out);
    write_points(high_four(x), high_four(y), origin, out + lane_count);
  }
}

}  // namespace

void RingTriangulator::link(const RingEdges& rings) {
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
}

template <class L>
void RingTriangulator::prepare_sweep(Point origin, Point* vertices) {
  static constexpr std::array<std::uint32_t, most_lanes> lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};
  const std::size_t count = count_;
  L own = load<L>(lane_numbers.data());
  for (std::size_t i = 0; i < count; i += width_of<L>, own = add32(own, splat<L>(width_of<L>))) {
    const L at = load<L>(&at_[i]);
    const L next = load<L>(&next_[i]);
    const L previous = load<L>(&previous_[i]);
    const L normal = normals_of(at, load<L>(&next_at_[i]));
    const L is_ceiling = greater32(own, next);
    const L turns_back = is_ceiling ^ greater32(previous, own);
    const L bend = dot16(sub16(load<L>(&previous_at_[i]), at), normal);  // Negative at a reflex corner.
    const auto on_ceiling = [&](const L& then, const L& otherwise) {
      return otherwise ^ ((then ^ otherwise) & is_ceiling);
    };

    const L x = shift_right32(at, 16);
    const L y = at & splat<L>(0xffffU);
    write_points(x, y, origin, vertices + i);
    store(&x_[i], x);
    store(&y_[i], y);
    store(&sees_[i], bend | (turns_back ^ splat<L>(~0U)));
    store(&passed_[i], on_ceiling(own, previous) | turns_back);
    store(&entered_[i], on_ceiling(previous, own));
    store(&normal_x_[i], shift_right32(normal, 16));
    store(&normal_y_[i], shift_right32(swap16(normal), 16));
    store(&is_ceiling_[i], is_ceiling & splat<L>(1));
    // The other edge at its left end. That is right where the region begins there, and `pass` corrects the rest.
    store(&across_[i], on_ceiling(next, previous));
    store(&right_end_[i], on_ceiling(own, next));
    store(&top_[i], own);
    store(&height_[i], splat<L>(static_cast<std::uint32_t>(INT32_MIN)));
    store(&vertex_[i], on_ceiling(next, own));
  }
}

inline void RingTriangulator::face(std::size_t edge, std::size_t other) {
  across_[edge] = static_cast<std::uint32_t>(other);
  across_[other] = static_cast<std::uint32_t>(edge);
}

/// Grows with the distance from the edge, into the region. Only differences over one edge have a meaning.
inline std::int32_t RingTriangulator::height_over(std::size_t edge, std::size_t vertex) const {
  return static_cast<std::int32_t>(normal_x_[edge] * x_[vertex] + normal_y_[edge] * y_[vertex]);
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
    height_[peak] = static_cast<std::uint32_t>(height);
    vertex_[peak] = vertex;
    // Of peaks that are equally high, the earlier counts as the higher. So three in a row make no flat triangle.
    const auto is_higher = [&](std::size_t other) { return static_cast<std::int32_t>(height_[other]) >= height; };
    const auto pop = [&](std::size_t higher) {
      indices[3 * (higher - first_peak) + 1 - left] = vertex;
      lower = under_[higher];
    };
    // Whether there is one to pop cannot be predicted, but a second is rare. So where there is none, the new peak pops
    // itself, to no effect, and the choice needs no branch.
    under_[peak] = static_cast<std::uint32_t>(lower);
    pop(is_higher(lower) ? lower : peak);
    while (is_higher(lower)) pop(lower);
    corners[left] = vertex_[lower];
    corners[1 - left] = right_end_[base];
    under_[peak] = static_cast<std::uint32_t>(lower);
  }
  peak_count_ = peak;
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

/// The triangles are in the order of their peaks. Regions have two fewer than vertices for each part of them, and two
/// more for each hole, so the search starts near its end.
std::size_t RingTriangulator::indices_before(std::size_t vertex) const {
  assert(vertex < count_);
  const std::uint32_t* const peaks = &vertex_[count_];
  std::size_t triangles = std::min(vertex - 2, peak_count_ - count_ - 1);
  while (peaks[triangles] < vertex) ++triangles;
  while (peaks[triangles - 1] >= vertex) --triangles;
  return 3 * triangles;
}

std::size_t RingTriangulator::triangulate(const RingEdges& rings, Point origin, Point* vertices,
                                          std::uint32_t* indices) {
  link(rings);
  return run_in_lanes(fastest_width, [&]<class L>(std::type_identity<L>) {
    prepare_sweep<L>(origin, vertices);
    std::uint32_t* end = indices;
    const auto sees = [&](std::size_t i) { return load<L>(&sees_[i]); };
    for_each_lane(count_, sees, [&](std::size_t vertex) { end = pass(vertex, end); });
    finish_triangles(indices, end);
    assert(is_covered_by({indices, end}));
    return static_cast<std::size_t>(end - indices);
  });
}

}  // namespace karst::detail
