// A left-to-right sweep over edges that meet only at their ends.
//
// Points are visited in their own order, by x and then y, as if the sweep line leant a little; so vertical edges need
// no special case. "Below" means to the right of an edge a→b, which is towards lower y.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "geometry/predicates.hpp"
#include "karst/memory.hpp"

namespace karst::detail {

inline constexpr std::uint32_t no_edge = UINT32_MAX;

struct SweepEvent {
  Point at;
  std::uint32_t below = no_edge;         ///< The nearest edge that passes below.
  std::span<const std::uint32_t> ended;  ///< The edges that end here, from the lowest up.
  std::uint32_t first = 0;               ///< The edges from `first` to before `end` start here, from the lowest up.
  std::uint32_t end = 0;
};

class Sweep {
 public:
  explicit Sweep(Allocator* allocator) : ends_(allocator), active_(allocator) {}

  /// Calls visit(const SweepEvent&) for each vertex. The edges are in sweep order.
  template <class E, class Visit>
  [[nodiscard]] bool run(std::span<const E> edges, Visit&& visit) {
    if (!start(edges.size())) return false;
    for (std::size_t i = 0; i < edges.size(); ++i) ends_[i] = edges[i].b;
    std::sort(ends_.begin(), ends_.end(), ByKey());
    pass(edges, edges.size(), visit);
    return true;
  }

  // The same bit by bit: `start`, put each edge's second end into `ends` in order, and `pass` until it has `finished`.

  [[nodiscard]] bool start(std::size_t edge_count) {
    place_ = {};
    return ends_.resize_for_overwrite(edge_count) && active_.resize_for_overwrite(edge_count);
  }
  [[nodiscard]] std::span<Point> ends() { return ends_; }
  [[nodiscard]] bool finished() const { return place_.next_end == ends_.size(); }

  /// Visits vertices until so many more edges have ended.
  template <class E, class Visit>
  void pass(std::span<const E> edges, std::size_t count, Visit&& visit) {
    std::uint32_t* const active = active_.data();
    std::size_t active_count = place_.active_count;
    std::uint32_t next_start = place_.next_start;
    std::size_t next_end = place_.next_end;
    for (const std::size_t stop = std::min(next_end + count, edges.size()); next_end < stop;) {
      SweepEvent event;
      const bool start_first = next_start < edges.size() && order_key(edges[next_start].a) < order_key(ends_[next_end]);
      event.at = start_first ? edges[next_start].a : ends_[next_end];
      event.first = next_start;
      while (next_start < edges.size() && edges[next_start].a == event.at) ++next_start;
      event.end = next_start;
      std::size_t ended = 0;
      for (; next_end < edges.size() && ends_[next_end] == event.at; ++next_end) ++ended;

      std::uint32_t* place = std::partition_point(
          active, active + active_count, [&](std::uint32_t e) { return orient(edges[e].a, edges[e].b, event.at) > 0; });
      if (place != active) event.below = place[-1];
      event.ended = {place, ended};
      // If edges crossed, those that end here would not be next to each other.
      assert(place + ended <= active + active_count &&
             std::all_of(place, place + ended, [&](std::uint32_t e) { return edges[e].b == event.at; }));
      visit(event);

      const std::size_t started = event.end - event.first;
      if (started < ended) std::copy(place + ended, active + active_count, place + started);
      if (started > ended)
        std::copy_backward(place + ended, active + active_count, active + active_count + started - ended);
      active_count = active_count + started - ended;
      for (std::uint32_t e = event.first; e < event.end; ++e) *place++ = e;
    }
    place_ = {active_count, next_start, next_end};
  }

 private:
  struct Place {
    std::size_t active_count = 0;
    std::uint32_t next_start = 0;
    std::size_t next_end = 0;
  };

  /// It is no lambda in `run`, so that all visitors share one copy of the sort.
  struct ByKey {
    bool operator()(Point p, Point q) const { return order_key(p) < order_key(q); }
  };

  Array<Point> ends_;
  Array<std::uint32_t> active_;
  Place place_;
};

}  // namespace karst::detail
