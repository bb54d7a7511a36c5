// The runs along a chunk's sides, from its base and the ends of its edges there.
//
// The sides are walked along two paths from the corner (0, 0): up low x and then along high y, and along low y and then
// up high x. The material changes at each end that is passed.
#pragma once

#include <algorithm>
#include <utility>

#include "chunk/storage/local_lanes.hpp"

namespace karst::detail {

/// An edge's end on a side, as side << 24 | distance along it << 8 | the xor of the edge's materials. The first corner
/// counts as low x, and the next two as the side that starts there. The far corner starts no run, so it is left out.
using SideEnd = std::uint32_t;

/// A `SideEnd` for each lane. It means nothing for a point that is on no side.
template <class L>
L side_ends(const L& points, const L& size, const L& changes) {
  const L x = shift_right32(points, 16);
  const L y = points & splat<L>(0xffffU);
  const L on_high_x = equal32(x, size);
  const L on_high_y = equal32(y, size);
  const L along_y = on_high_x | and_not(equal32(x, splat<L>(0)), on_high_y);
  // The low bit of a `Side` is set for the high ones, and the next for those that run along x.
  const L side = ((on_high_x | on_high_y) & splat<L>(1U << 24U)) | and_not(splat<L>(2U << 24U), along_y);
  const L along = and_not(x, along_y) | (y & along_y);
  return side | dot16(along, splat<L>(1U << 8U)) | changes;  // The product is a shift by 8.
}

class SideRuns {
 public:
  /// The memory of `ends` must hold this many more.
  static constexpr std::size_t spare_ends = 4;

  /// Sorts the ends, and keeps the span.
  SideRuns(std::span<SideEnd> ends, MaterialId base) : ends_(ends) {
    sort(ends);
    // Each of these words has a field for each side. They gather the changes in its first corner, and past that.
    std::uint32_t in_corner = 0;
    std::uint32_t in_all = 0;
    std::uint64_t counts = 0x0001000100010001ULL;
    SideEnd before = 0;
    for (const SideEnd end : ends) {
      const std::uint32_t change = change_of(end) << (8 * side_of(end));
      in_corner ^= along_of(end) == 0 ? change : 0;
      in_all ^= change;
      counts += std::uint64_t{starts_run(end, std::exchange(before, end))} << (16 * side_of(end));
    }
    counts_ = std::bit_cast<std::array<std::uint16_t, 4>>(counts);
    const auto corner = std::bit_cast<std::array<MaterialId, 4>>(in_corner);
    const auto all = std::bit_cast<std::array<MaterialId, 4>>(in_all);
    first_[low_x] = base;
    first_[low_y] = base ^ corner[low_x];
    first_[high_x] = first_[low_y] ^ all[low_y] ^ corner[high_x];
    first_[high_y] = base ^ all[low_x] ^ corner[low_x] ^ corner[high_y];
  }

  [[nodiscard]] const std::array<std::uint16_t, 4>& counts() const { return counts_; }

  /// Writes the runs of all four sides, in the order of `Side`.
  void write(Run* runs) const {
    std::array<Run*, 4> last;
    for (const Side side : all_sides) {
      last[side] = std::exchange(runs, runs + counts_[side]);
      *last[side] = {0, first_[side]};
    }
    SideEnd before = 0;
    for (const SideEnd end : ends_) {
      if (along_of(end) == 0) continue;
      Run*& run = last[side_of(end)];
      const auto material = static_cast<std::uint16_t>(run->material ^ change_of(end));
      run += static_cast<std::size_t>(starts_run(end, std::exchange(before, end)));
      *run = {along_of(end), material};
    }
  }

 private:
  static std::uint32_t side_of(SideEnd end) { return end >> 24U; }
  static std::uint16_t along_of(SideEnd end) { return static_cast<std::uint16_t>(end >> 8U); }
  static std::uint32_t change_of(SideEnd end) { return end & 0xffU; }
  /// Several ends in one place start one run, and a side's first run is there whatever ends in its corner.
  static bool starts_run(SideEnd end, SideEnd before) { return (along_of(end) != 0) & (end >> 8U != before >> 8U); }

  /// Most chunks have only a few ends, which a fixed network of exchanges sorts with no branches.
  static void sort(std::span<SideEnd> ends) {
    SideEnd* const v = ends.data();
    // Each pair of hex digits names two places to put in order.
    const auto order = [v](auto... pairs) {
      const auto one = [](SideEnd& low, SideEnd& high) {
        const SideEnd least = low < high ? low : high;
        high ^= low ^ least;
        low = least;
      };
      (one(v[pairs / 16], v[pairs % 16]), ...);
    };
    std::fill_n(v + ends.size(), spare_ends, UINT32_MAX);
    if (ends.size() <= 4) {
      order(0x01, 0x23, 0x02, 0x13, 0x12);
    } else if (ends.size() <= 8) {
      order(0x02, 0x13, 0x46, 0x57, 0x04, 0x15, 0x26, 0x37, 0x01, 0x23, 0x45, 0x67, 0x24, 0x35, 0x14, 0x36, 0x12, 0x34,
            0x56);
    } else {
      std::sort(ends.begin(), ends.end());
    }
  }

  std::span<const SideEnd> ends_;
  std::array<std::uint16_t, 4> counts_;
  std::array<MaterialId, 4> first_;  ///< The material of each side's first run.
};

}  // namespace karst::detail
