// Narrows down which of many segments can cross, where boxes cannot: in combs, fans and spirals.
//
// The line of one segment sorts the others into those to its left, to its right, on it and across it. Two segments
// can cross only if they are on the same side or one of them is across, and each such set is narrowed in turn.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/errors.hpp"
#include "core/hash.hpp"
#include "geometry/boolean/segment.hpp"
#include "geometry/predicates.hpp"

namespace karst::detail {

/// Calls `Status test(id, others)` so that each pair of segments that cross properly comes up exactly once.
template <class Test>
class CrossingPairs {
 public:
  using Ids = std::span<std::uint32_t>;

  CrossingPairs(std::span<const Segment> segments, Test test) : segments_(segments), test_(test) {}

  /// The pairs within one list, which is reordered.
  Status within(Ids ids) {
    if (const Segment* line = ids.size() > few ? find_line(ids, ids) : nullptr) {
      const Parts parts = split(*line, ids);
      for (const Ids part : {parts.left, parts.right, parts.across}) KARST_TRY(within(part));
      return between(parts.across, parts.not_across);
    }
    for (std::size_t i = 1; i < ids.size(); ++i) KARST_TRY(test_(ids[i], ids.first(i)));
    return {};
  }

 private:
  /// Up to this many segments, testing them all is cheaper than looking for a line.
  static constexpr std::size_t few = 48;

  /// One bit for each side that a segment has an end on.
  enum Place : std::uint8_t { on = 0, left = 1, right = 2, across = 3 };
  using Counts = std::array<std::uint64_t, 4>;
  struct Parts {
    Ids left;
    Ids right;
    Ids not_across;
    Ids across;
  };

  Status between(Ids first, Ids second) {
    if (first.size() > second.size()) std::swap(first, second);
    if (const Segment* line = first.size() > few ? find_line(first, second) : nullptr) {
      const Parts a = split(*line, first);
      const Parts b = split(*line, second);
      // Each call reorders its lists, so the small parts come before those that hold them.
      KARST_TRY(between(a.left, b.left));
      KARST_TRY(between(a.right, b.right));
      KARST_TRY(between(a.not_across, b.across));
      return between(a.across, second);
    }
    for (const std::uint32_t id : first) KARST_TRY(test_(id, second));
    return {};
  }

  [[nodiscard]] unsigned place_of(const Segment& line, std::uint32_t id) const {
    const std::int64_t a = orient(line.a, line.b, segments_[id].a);
    const std::int64_t b = orient(line.a, line.b, segments_[id].b);
    return (std::max(a, b) > 0 ? left : on) | (std::min(a, b) < 0 ? right : on);
  }

  [[nodiscard]] Counts count(const Segment& line, Ids ids) const {
    Counts counts{};
    for (const std::uint32_t id : ids) ++counts[place_of(line, id)];
    return counts;
  }

  /// A line that rules out an eighth of the pairs, which bounds the depth of the recursion. Longer lists get more
  /// tries, as there is more to save.
  [[nodiscard]] const Segment* find_line(Ids first, Ids second) const {
    const std::uint64_t tries = std::min<std::uint64_t>(first.size() / few, 24);
    for (std::uint64_t k = 1; k <= tries; ++k) {
      const Ids from = k % 2 == 0 ? first : second;
      const Segment& line = segments_[from[static_cast<std::size_t>(mix(k + from.size()) % from.size())]];
      const Counts a = count(line, first);
      const Counts b = first.data() == second.data() ? a : count(line, second);
      const std::uint64_t ruled_out =
          (first.size() - a[across]) * (second.size() - b[across]) - a[left] * b[left] - a[right] * b[right];
      if (8 * ruled_out >= std::uint64_t{first.size()} * second.size()) return &line;
    }
    return nullptr;
  }

  [[nodiscard]] Parts split(const Segment& line, Ids ids) const {
    Ids rest = ids;
    const auto take = [&](Place place) {
      const auto end =
          std::partition(rest.begin(), rest.end(), [&](std::uint32_t id) { return place_of(line, id) == place; });
      const Ids taken = rest.first(static_cast<std::size_t>(end - rest.begin()));
      rest = rest.subspan(taken.size());
      return taken;
    };
    const Ids lefts = take(left);
    const Ids rights = take(right);
    take(on);
    return {lefts, rights, ids.first(ids.size() - rest.size()), rest};
  }

  std::span<const Segment> segments_;
  Test test_;
};

}  // namespace karst::detail
