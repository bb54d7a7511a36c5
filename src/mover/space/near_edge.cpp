#include "mover/space/near_edge.hpp"

#include <algorithm>

#include "query/spatial/boxes.hpp"

namespace karst::detail {
namespace {

/// The four points of two boxes, each in one lane.
Lanes packed(const Box& a, const Box& b) {
  // `narrow` needs values that fit. Multiplying the halves by 1 and 0 leaves the low one, with its sign.
  const Lanes low_half = splat(1);
  return narrow(dot16(lanes_of(a), low_half), dot16(lanes_of(b), low_half));
}

}  // namespace

bool EdgeSieve::fill(std::span<const NearEdge> edges, bool are_short) {
  edges_ = edges;
  has_groups_ = false;
  long_edges_ = 0;
  if (!are_short) {
    if (edges.size() > batch) return true;
    for (std::size_t i = 0; i < edges.size(); ++i)
      long_edges_ |= std::uint64_t{extent(edges[i].bounds) > short_length} << i;
  }
  if (!groups_.resize_for_overwrite((edges.size() + lane_count - 1) / lane_count)) return false;
  has_groups_ = true;
  const Lanes high_half = splat(0xffff0000U);
  const Lanes lane_numbers = from_pairs(std::int64_t{1} << 32, std::int64_t{3} << 32 | 2);
  std::size_t first = 0;
  for (Group& group : groups_) {
    // The last edge is repeated to fill its group.
    const auto ends = [&](std::size_t k) {
      const NearEdge& edge = edges[std::min(first + k, edges.size() - 1)];
      return Box{edge.from, edge.to};
    };
    const Lanes first_two = packed(ends(0), ends(1));
    const Lanes last_two = packed(ends(2), ends(3));
    const Lanes from = even_lanes(first_two, last_two);
    const Lanes along = sub16(odd_lanes(first_two, last_two), from);
    const Lanes back = sub16(splat(0), along);
    store(group.min.data(), sub16(from, max16(back, splat(0))));
    store(group.max.data(), sub16(from, min16(back, splat(0))));
    store(group.from.data(), from);
    const Lanes normal = swap16((along & high_half) | and_not(back, high_half));  // (y, -x).
    // Nothing is behind a line that has no normal, so the repeats never pass.
    store(group.normal.data(),
          normal & greater32(splat(static_cast<std::uint32_t>(edges.size() - first)), lane_numbers));
    first += lane_count;
  }
  return true;
}

std::uint64_t EdgeSieve::sift(std::size_t first, const Box& box, const Box& part) const {
  std::uint64_t bits = 0;
  if (!has_groups_ || ((box.max.x - box.min.x) | (box.max.y - box.min.y)) >= short_length) [[unlikely]] {
    const Lanes wanted = outward(box);
    for (std::size_t i = std::min(batch, edges_.size() - first); i-- > 0;)
      bits = 2 * bits + (reaches_into(inward(lanes_of(edges_[first + i].bounds)), wanted) ? 1 : 0);
    return bits;
  }

  const Lanes corners = packed(box, part);
  const Lanes mins = even_lanes(corners, corners);
  const Lanes maxes = odd_lanes(corners, corners);
  const Lanes box_min = even_lanes(mins, mins);
  const Lanes box_max = even_lanes(maxes, maxes);
  const Lanes part_max = odd_lanes(maxes, maxes);
  const Lanes max_to_min = part_max ^ odd_lanes(mins, mins);
  const Lanes signs = splat(0x80008000U);
  const Group* const groups = &groups_[first / lane_count];
  const Group* group = groups + std::min<std::size_t>(batch / lane_count, groups_.end() - groups);
  do {
    --group;
    // The bounds reach into the box if all four of these differences are negative.
    const Lanes gaps = sub16(load(group->min.data()), box_max) & sub16(box_min, load(group->max.data()));
    // The corner of the part that lies furthest against the normal, and its height above the line.
    const Lanes normal = load(group->normal.data());
    const Lanes deepest = part_max ^ (max_to_min & greater16(normal, splat(0)));
    const Lanes height = dot16(normal, sub16(deepest, load(group->from.data())));
    bits = bits << lane_count | sign_bits(height & equal32(gaps & signs, signs));
  } while (group != groups);
  return bits | long_edges_;
}

}  // namespace karst::detail
