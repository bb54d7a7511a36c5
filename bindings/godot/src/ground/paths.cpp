#include "ground/paths.hpp"

#include <bit>
#include <utility>

namespace karst::godot {

void Paths::link(std::span<const Segment> segments) {
  // The table is sparse, so that a search seldom takes a second step.
  by_start_.assign(std::bit_ceil(8 * segments.size() + 1), none);
  joints_.assign(segments.size(), {});
  const auto slot_of = [&](Point start) -> std::uint32_t& {
    // Multiplying by a large odd number mixes both coordinates into the high half.
    const std::uint64_t key = std::uint64_t{static_cast<std::uint32_t>(start.x)} * 0x9e3779b97f4a7c15U +
                              std::uint64_t{static_cast<std::uint32_t>(start.y)} * 0xc2b2ae3d27d4eb4fU;
    for (auto at = static_cast<std::size_t>(key >> 32U);; ++at) {
      std::uint32_t& slot = by_start_[at & (by_start_.size() - 1)];
      if (slot == none || segments[slot].from == start) return slot;
    }
  };
  for (std::uint32_t i = 0; i < segments.size(); ++i) slot_of(segments[i].from) = i;
  for (std::uint32_t i = 0; i < segments.size(); ++i) {
    const std::uint32_t next = slot_of(segments[i].to);
    if (next != none && segments[next].kind == segments[i].kind && !std::exchange(joints_[next].follows, true))
      joints_[i].next = next;
  }
}

std::span<const Segment> Paths::take_path(std::span<const Segment> segments, std::uint32_t first) {
  path_.clear();
  for (std::uint32_t at = first; at != none && !std::exchange(joints_[at].taken, true); at = joints_[at].next)
    path_.push_back(segments[at]);
  return path_;
}

}  // namespace karst::godot
