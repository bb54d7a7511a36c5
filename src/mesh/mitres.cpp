#include "mesh/mitres.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/hash.hpp"
#include "core/rounding.hpp"
#include "karst/transform.hpp"

namespace karst::detail {
namespace {

/// v / `length`, in the length of a unit normal.
Point divided(Point v, std::int64_t length) {
  return Point{static_cast<std::int32_t>(round_div(v.x * normal_length, length)),
               static_cast<std::int32_t>(round_div(v.y * normal_length, length))};
}

}  // namespace

Point Mitres::outward_normal(const BorderEdge& border) {
  const Point run = border.to - border.from;
  // A border is no longer than a chunk's diagonal. It is enlarged first, so that the root of a short one is precise.
  const Point enlarged{run.y * (1 << 15), -run.x * (1 << 15)};
  return divided(enlarged, isqrt(dot(enlarged, enlarged)));
}

inline std::uint32_t& Mitres::head(Point corner, bool ending) {
  const auto hash = static_cast<std::size_t>(pack(corner.x, corner.y) * 0x9e3779b97f4a7c15ULL >> 40U);
  return heads_[(2 * hash + (ending ? 1 : 0)) & (heads_.size() - 1)];
}

bool Mitres::start(std::span<const BorderEdge> borders) {
  borders_ = borders;
  if (!entries_.resize_for_overwrite(borders.size())) return false;
  std::transform(borders.begin(), borders.end(), entries_.begin(), [](const BorderEdge& border) {
    return Entry{border, Point{}, {}};
  });
  return true;
}

bool Mitres::join(const State& state, ChunkId id, const StripOptions& options) {
  const Box square{state.origin(id), state.origin({id.x + 1, id.y + 1})};
  bool fits = true;
  TouchedChunks(state, id, borders_).for_each([&](ChunkId other) {
    for_each_border<Borders::at_sides>(state, other, [&](const BorderEdge& border) {
      if (square.contains(border.from) || square.contains(border.to))
        fits = fits && entries_.push_back({border, Point{}, {}});
    });
  });
  if (!fits || !heads_.assign(std::bit_ceil(8 * entries_.size() + 2), no_entry)) return false;

  for (std::uint32_t i = 0; i < entries_.size(); ++i) {
    const BorderEdge& border = entries_[i].border;
    if (border.outside == no_material || has_chosen_materials(border, options))
      entries_[i].next = {std::exchange(head(border.from, false), i), std::exchange(head(border.to, true), i)};
  }
  return true;
}

/// A strip is mitred to its own next edge. Failing that, one on the open surface is mitred to the next open edge, so
/// that it abuts the strips of other materials. Where several meet, the sharpest left turn stays on the same ground.
Point Mitres::mitre(std::size_t border, bool at_end, const StripOptions& options) {
  const BorderEdge& own = entries_[border].border;
  const Point corner = at_end ? own.to : own.from;
  const auto rank = [&](const BorderEdge& other) {
    const BorderEdge& in = at_end ? own : other;
    const BorderEdge& out = at_end ? other : own;
    return std::pair(has_chosen_materials(other, options),
                     (angle_of(out.to - corner) - angle_of(in.from - corner)).turn);
  };
  std::uint32_t best = no_entry;
  for (std::uint32_t i = head(corner, !at_end); i != no_entry; i = entries_[i].next[at_end ? 0 : 1]) {
    const BorderEdge& other = entries_[i].border;
    if ((at_end ? other.from : other.to) != corner) continue;
    if (own.outside != no_material && !has_chosen_materials(other, options)) continue;
    if (best == no_entry || rank(other) > rank(entries_[best].border)) best = i;
  }
  const Point mine = normal(border);
  if (best == no_entry) return mine;
  // The sum of two unit normals over 1 + their dot product lies at a distance of 1 from both edges. Holding the divisor
  // at 1/2 or more lets the mitre grow to 2 at a turn of 120 degrees, and then shrink, so the strip tapers at a spike.
  const Point theirs = normal(best);
  return divided(mine + theirs, std::max(normal_length + dot(mine, theirs) / normal_length, normal_length / 2));
}

}  // namespace karst::detail
