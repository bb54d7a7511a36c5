// A neighbour list (Verlet, 1967) for frames in which much moves. Each shape claims the room that it would cross in the
// next frames if it kept its course, and one sweep lists the claims that meet. While shapes stay within their claims,
// only those pairs can be in contact.
//
// The list follows from the claims alone and each frame checks those, so nothing that happens to a world outdates it.
#pragma once

#include "world/broad_phase/strip_sweep.hpp"

namespace karst::detail {

/// Keeps its memory from one run to the next.
class Neighbours {
 public:
  explicit Neighbours(Allocator* allocator)
      : claims_(allocator), bounds_(allocator), pairs_(allocator), spare_(allocator), strays_(allocator) {}

  /// A search of the tree for one shape costs about as much as sweeping this many.
  static constexpr std::size_t sweeps_per_search = 16;

  /// Finds the strays, or sweeps anew once they have cost as much as that does.
  [[nodiscard]] bool update(std::span<const Proxy> proxies, StripSweep& sweep);

  /// The shapes that have left their claims or changed their layers, and whose pairs may be missing.
  [[nodiscard]] std::span<const std::uint32_t> strays() const { return strays_; }

  /// Replaces `out` with the listed pairs whose bounds meet, in order.
  [[nodiscard]] bool meeting(Array<IndexPair>& out) const;

 private:
  [[nodiscard]] bool renew(std::span<const Proxy> proxies, StripSweep& sweep);

  /// By slot. There are none while the list is not whole.
  Array<SweptBox> claims_;
  /// The present bounds, close together and as `inward` gives them.
  Array<Box> bounds_;
  Array<IndexPair> pairs_;
  Array<IndexPair> spare_;
  Array<std::uint32_t> strays_;
  /// The frames ahead that the claims were made for. It shrinks while shapes do not keep their course.
  std::int32_t horizon_ = 0;
  /// The frames and the strays since the last sweep.
  std::int32_t age_ = 0;
  std::size_t searches_ = 0;
};

}  // namespace karst::detail
