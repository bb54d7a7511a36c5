#include "geometry/boolean/overlay.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/boolean/hot_pixels.hpp"
#include "geometry/sweep.hpp"

namespace karst::detail {
namespace {

/// Replaces each segment that passes through a hot pixel with its subsegments.
Status snap_round(Array<Segment>& segments) {
  Array<Passage> passages(segments.allocator());
  KARST_TRY(find_passages(segments, passages));

  // A counting sort, after which segment i has the pixels from starts[i] to starts[i + 1].
  Array<std::uint32_t> starts(segments.allocator());
  Array<HotPixel> pixels(segments.allocator());
  Array<Segment> subsegments(segments.allocator());
  if (!starts.resize(segments.size() + 1) || !pixels.resize_for_overwrite(passages.size()) ||
      !subsegments.reserve(segments.size() + passages.size())) {
    return out_of_memory;
  }
  for (const Passage& passage : passages) ++starts[passage.segment];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const Passage& passage : passages) pixels[--starts[passage.segment]] = passage.pixel;

  for (std::size_t i = 0; i < segments.size(); ++i) {
    const Segment& s = segments[i];
    assert(s.a < s.b);
    route(s.a, s.b, {pixels.data() + starts[i], pixels.data() + starts[i + 1]}, [&](Point from, Point to, bool bent) {
      assert(from != to);
      subsegments.push_reserved(s.along(from, to));
      subsegments.back().wear = worn(s.wear, bent);
    });
  }
  assert(loose_ends(subsegments) == loose_ends(segments));
  segments.swap(subsegments);
  return {};
}

bool label(std::span<const Segment> subsegments, Array<Windings>& right) {
  if (!right.resize_for_overwrite(subsegments.size())) return false;
  return Sweep(right.allocator()).run(subsegments, [&](const SweepEvent& event) {
    for (std::uint32_t below = event.below, e = event.first; e < event.end; below = e++) {
      right[e] = {};
      if (below == no_edge) continue;
      for (const std::size_t k : {0U, 1U}) right[e][k] = right[below][k] + subsegments[below].delta[k];
    }
  });
}

}  // namespace

void merge_segments(Array<Segment>& segments) {
  std::sort(segments.begin(), segments.end(), [](const Segment& s, const Segment& t) {
    if (order_key(s.a) != order_key(t.a)) return order_key(s.a) < order_key(t.a);
    const std::int64_t turn = orient(s.a, s.b, t.b);
    return turn != 0 ? turn > 0 : s.b < t.b;
  });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < segments.size();) {
    Segment sum = segments[i];
    for (++i; i < segments.size() && segments[i].a == sum.a && segments[i].b == sum.b; ++i) {
      for (const std::size_t k : {0U, 1U}) sum.delta[k] += segments[i].delta[k];
      sum.wear = std::max(sum.wear, segments[i].wear);
      sum.error = std::max(sum.error, segments[i].error);
    }
    if (sum.delta[0] != 0 || sum.delta[1] != 0) segments[kept++] = sum;
  }
  segments.truncate(kept);
}

Status arrange(Array<Segment>& segments, Array<Windings>& right) {
  KARST_TRY(snap_round(segments));
  merge_segments(segments);
  // Two subsegments from one point in one direction would overlap, which snap rounding rules out.
  assert(std::adjacent_find(segments.begin(), segments.end(),
                            [](const Segment& s, const Segment& t) { return !SweepOrder()(s, t); }) == segments.end());
  if (!label(segments, right)) return out_of_memory;
  return {};
}

}  // namespace karst::detail
