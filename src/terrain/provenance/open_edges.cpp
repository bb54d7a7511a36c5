#include "terrain/provenance/open_edges.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "core/bit_set.hpp"
#include "core/rounding.hpp"
#include "core/sort.hpp"
#include "terrain/boundary.hpp"
#include "terrain/seams.hpp"

namespace karst::detail {
namespace {

/// At least the length, and at most 12% more.
std::int64_t rough_length(Point run) {
  const std::int32_t x = std::abs(run.x);
  const std::int32_t y = std::abs(run.y);
  return std::max(x, y) + std::min(x, y) / 2;
}

// Two boxes meet if each starts before the other ends, on both axes. Those four comparisons are made at once, in the
// 16-bit quarters of a word: `box_starts` holds a box's low x and y, and its high ones counted from the far sides, and
// `box_ends` holds the opposite four, each under a guard bit. Subtracting clears the guard of a comparison that fails.
constexpr std::uint64_t each_quarter = 0x0001000100010001;
constexpr std::uint64_t guard_bits = 0x8000 * each_quarter;
constexpr Local far_corner = to_local(Point{1 << max_chunk_shift, 1 << max_chunk_shift});

std::uint64_t box_starts(OpenEdge edge) {
  const Local low = (std::min(edge.from, edge.to) & 0xffff0000U) | std::min(edge.from & 0xffffU, edge.to & 0xffffU);
  const Local high = edge.from + edge.to - low;
  return std::uint64_t{low} << 32U | (far_corner - high);
}

std::uint64_t box_ends(OpenEdge edge, std::int32_t slack) {
  const std::uint64_t far_corners = std::uint64_t{far_corner} << 32U | far_corner;
  return far_corners - std::rotl(box_starts(edge), 32) + static_cast<std::uint64_t>(slack) * each_quarter + guard_bits;
}

bool boxes_meet(std::uint64_t ends, std::uint64_t starts) { return ((ends - starts) & guard_bits) == guard_bits; }

}  // namespace

bool list_open_edges(const ChunkWithSides& ground, std::int32_t size, Array<OpenEdge>& out) {
  if (!out.resize_for_overwrite(ground.chunk->edge_count)) return false;
  OpenEdge* next = out.data();
  for (const ChunkEdge& edge : ground.chunk->edges()) {
    *next = as_open_edge(edge);
    next += static_cast<std::size_t>(is_open(edge));
  }
  out.truncate(static_cast<std::size_t>(next - out.data()));

  bool fits = true;
  for_each_bit(uneven_seams(*ground.chunk, ground.beside), [&](int bit) {
    const auto side = static_cast<Side>(bit);
    const std::span<const Run> mine = ground.chunk->runs(side);
    const std::span<const Run> theirs = ground.beside[side]->runs(opposite(side));
    for_each_stretch(mine, theirs, size, [&](std::int32_t start, std::int32_t end, MaterialId in, MaterialId beyond) {
      if (in == no_material || beyond != no_material) return;
      const Edge edge = side_edge(side, point_on(side, start, size), point_on(side, end, size), in, beyond);
      const Local a = to_local(edge.a);
      const Local b = to_local(edge.b);
      fits = fits && out.push_back(edge.tag.left == in ? OpenEdge{a, b} : OpenEdge{b, a});
    });
  });
  return fits;
}

std::int32_t slack_for(const State& state, const Chunk& chunk) {
  constexpr std::int32_t rounding = 16;
  constexpr std::int32_t usual = TerrainOptions().tolerance.units();
  const std::int32_t tolerance = state.options.tolerance.units();
  const auto simplified = [](const ChunkEdge& edge) { return edge.tag.error > 0; };
  const bool coarse = tolerance > usual && std::any_of(chunk.edges().begin(), chunk.edges().end(), simplified);
  return rounding + (coarse ? tolerance : usual);
}

bool EdgeMatcher::subtract(std::span<const OpenEdge> edges, std::span<const OpenEdge> others, std::int32_t slack,
                           Array<OpenEdge>& out, Array<std::uint32_t>* sources) {
  out.clear();
  if (sources) sources->clear();
  Unmatched rest;
  if (!match_twins(edges, others, rest) || !boxes_.resize_for_overwrite(rest.others.size()) ||
      !covered_.reserve(rest.others.size())) {
    return false;
  }
  std::transform(rest.others.begin(), rest.others.end(), boxes_.begin(),
                 [&](std::uint32_t i) { return box_starts(others[i]); });

  for (const std::uint32_t index : rest.edges) {
    const OpenEdge edge = edges[index];
    const std::uint64_t ends = box_ends(edge, slack);
    covered_.clear();
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      if (boxes_meet(ends, boxes_[i])) cover(edge, others[rest.others[i]], slack);
    }
    if (!(covered_.empty() ? out.push_back(edge) : add_uncovered(edge, slack, out))) return false;
    while (sources && sources->size() < out.size()) {
      if (!sources->push_back(index)) return false;
    }
  }
  return true;
}

/// Most edges are in both lists. A hash table with one entry for each slot finds nearly all of those, and a pair that
/// it loses to a collision is found to lie along each other later.
bool EdgeMatcher::match_twins(std::span<const OpenEdge> edges, std::span<const OpenEdge> others, Unmatched& rest) {
  const int bits = static_cast<int>(std::bit_width(8 * others.size() + 1));
  const std::size_t slots = std::size_t{1} << bits;
  if (!words_.resize_for_overwrite(slots + others.size() + edges.size())) return false;
  std::uint32_t* const table = words_.data();
  std::uint32_t* const is_lone = table + slots;
  std::uint32_t* const lone_edges = is_lone + others.size();
  const auto slot = [bits](OpenEdge edge) {
    return std::bit_cast<std::uint64_t>(edge) * 0x9e3779b97f4a7c15ULL >> (64 - bits);
  };
  // An unused slot names the first of the others, which the comparison below then tells apart.
  std::fill_n(table, slots, 0U);
  for (std::uint32_t i = 0; i < others.size(); ++i) {
    table[slot(others[i])] = i;
    is_lone[i] = 1;
  }

  std::size_t edge_count = 0;
  for (std::uint32_t i = 0; i < edges.size(); ++i) {
    std::uint32_t lone = 1;
    if (!others.empty()) {
      const std::uint32_t twin = table[slot(edges[i])];
      lone = std::bit_cast<std::uint64_t>(others[twin]) != std::bit_cast<std::uint64_t>(edges[i]) ? 1 : 0;
      is_lone[twin] &= lone;
    }
    lone_edges[edge_count] = i;
    edge_count += lone;
  }
  // The table is done with, and takes the list of the lone others.
  std::size_t other_count = 0;
  for (std::uint32_t i = 0; i < others.size(); ++i) {
    table[other_count] = i;
    other_count += is_lone[i];
  }
  rest = {{lone_edges, edge_count}, {table, other_count}};
  return true;
}

/// Notes the part of an edge that another lies beside, if that stays within the slack over all of the part.
void EdgeMatcher::cover(OpenEdge edge, OpenEdge other, std::int32_t slack) {
  const Point run = to_point(edge.to) - to_point(edge.from);
  const Point first = to_point(other.from) - to_point(edge.from);
  const Point last = to_point(other.to) - to_point(edge.from);
  const Interval whole{dot(run, first), dot(run, last)};
  const Interval part{std::max<std::int64_t>(whole.start, 0), std::min(whole.end, dot(run, run))};
  if (part.start >= part.end) return;
  // The other's distance from the edge's line is linear along it. Both sides are scaled so that nothing is divided.
  const std::int64_t reach = slack * rough_length(run);
  const auto close_at = [&](std::int64_t at) {
    const std::int64_t distance = cross(run, first) * (whole.end - at) + cross(run, last) * (at - whole.start);
    return std::abs(distance) <= reach * (whole.end - whole.start);
  };
  if (!close_at(part.start) || !close_at(part.end)) return;
  // Less than the slack says nothing, unless it is most of a tiny edge or all of a tiny other.
  const std::int64_t length = part.end - part.start;
  if (length >= std::min({reach, dot(run, run) / 2, whole.end - whole.start})) covered_.push_reserved(part);
}

/// Gaps no longer than the slack are only the rounding of ends, and count as covered.
bool EdgeMatcher::add_uncovered(OpenEdge edge, std::int32_t slack, Array<OpenEdge>& out) {
  const Point from = to_point(edge.from);
  const Point run = to_point(edge.to) - from;
  const std::int64_t whole = dot(run, run);
  const std::int64_t least = std::min(slack * rough_length(run), whole / 2);
  const auto point_at = [&](std::int64_t at) {
    return to_local(from + Point{static_cast<std::int32_t>(round_div(run.x * at, whole)),
                                 static_cast<std::int32_t>(round_div(run.y * at, whole))});
  };
  std::int64_t reached = 0;
  const auto add_gap_until = [&](std::int64_t end) {
    if (end - reached <= least) return true;
    const OpenEdge gap{point_at(reached), point_at(end)};
    return gap.from == gap.to || out.push_back(gap);
  };
  if (covered_.size() > 1)
    sort_compactly(covered_.begin(), covered_.end(), [](Interval a, Interval b) { return a.start < b.start; });
  for (const Interval part : covered_) {
    if (!add_gap_until(part.start)) return false;
    reached = std::max(reached, part.end);
  }
  return add_gap_until(whole);
}

}  // namespace karst::detail
