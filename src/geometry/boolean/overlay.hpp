// The overlay: from segments that may cross, to a labelled subdivision.
#pragma once

#include <algorithm>

#include "core/errors.hpp"
#include "geometry/boolean/segment.hpp"
#include "geometry/edge.hpp"

namespace karst::detail {

/// Sorts segments into sweep order, sums those with the same ends, and drops those that cancel.
void merge_segments(Array<Segment>& segments);

/// Replaces the segments with their snap-rounded subsegments, which meet only at their ends, in sweep order.
/// `right` gets the windings on the right of each.
Status arrange(Array<Segment>& segments, Array<Windings>& right);

/// Replaces `out` with the subdivision whose faces have the labels label_of(Windings). Uses up the segments.
template <class LabelOf>
Status overlay(Array<Segment>& segments, LabelOf&& label_of, Array<Edge>& out) {
  Array<Windings> right(segments.allocator());
  KARST_TRY(arrange(segments, right));
  out.clear();
  if (!out.reserve(segments.size())) return out_of_memory;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const Segment& s = segments[i];
    const Windings left{right[i][0] + s.delta[0], right[i][1] + s.delta[1]};
    const EdgeTag tag{label_of(left), label_of(right[i]), s.wear, s.error};
    if (tag.left != tag.right) out.push_reserved({s.a, s.b, tag});
  }
  if (!join_collinear(out)) return out_of_memory;
  assert(std::is_sorted(out.begin(), out.end(), SweepOrder()));
  return {};
}

}  // namespace karst::detail
