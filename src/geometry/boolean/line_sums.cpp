#include "geometry/boolean/line_sums.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

#include "core/hash.hpp"
#include "core/sort.hpp"
#include "geometry/predicates.hpp"

namespace karst::detail {
namespace {

/// Where the sum along a line changes.
struct Step {
  std::int64_t direction;  ///< The key of the line's direction in lowest terms.
  std::int64_t distance;   ///< From the origin, times that direction's length.
  Point at;
  Windings by;

  /// By line, and then along it.
  [[nodiscard]] auto place() const { return std::tuple(direction, distance, order_key(at)); }
};

/// The same for all segments of one line. It mixes the slope and the intercept, which is cheaper than lowest terms.
std::uint32_t hash_of_line(const Segment& s) {
  const Point run = s.b - s.a;
  const std::int64_t slope = run.x == 0 ? 1 : run.y * (std::int64_t{1} << 32) / run.x;
  const std::int64_t intercept = run.x == 0 ? s.a.x : cross(run, s.a) / run.x;
  return static_cast<std::uint32_t>(hash_next(mix(slope), intercept));
}

/// Moves to the front some segments that are alone on their lines, which most such are, and says how many.
bool set_aside_lone(Array<Segment>& segments, std::size_t& lone) {
  const std::size_t buckets = std::bit_ceil(8 * segments.size());
  Array<std::uint8_t> counts(segments.allocator());
  Array<std::uint32_t> bucket_of(segments.allocator());
  if (!counts.resize(buckets) || !bucket_of.resize_for_overwrite(segments.size())) return false;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    bucket_of[i] = hash_of_line(segments[i]) & static_cast<std::uint32_t>(buckets - 1);
    if (std::uint8_t& count = counts[bucket_of[i]]; count < 2) ++count;
  }
  for (std::size_t i = 0; i < segments.size(); ++i) {
    if (counts[bucket_of[i]] == 1) std::swap(segments[lone++], segments[i]);
  }
  return true;
}

}  // namespace

bool sum_along_lines(Array<Segment>& segments) {
  std::size_t kept = 0;
  Array<Step> steps(segments.allocator());
  if (!set_aside_lone(segments, kept) || !steps.reserve(2 * (segments.size() - kept))) return false;
  for (const Segment& s : std::span(segments).subspan(kept)) {
    const Point run = s.b - s.a;
    const std::int32_t divisor = std::gcd(run.x, run.y);
    const Point direction{run.x / divisor, run.y / divisor};
    steps.push_reserved({order_key(direction), cross(direction, s.a), s.a, s.delta});
    steps.push_reserved({order_key(direction), cross(direction, s.a), s.b, {-s.delta[0], -s.delta[1]}});
  }
  sort_compactly(steps.begin(), steps.end(), [](const Step& s, const Step& t) { return s.place() < t.place(); });

  // The sum is back at zero at the end of each line.
  segments.truncate(kept);
  Windings sum{};
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
    sum = {sum[0] + steps[i].by[0], sum[1] + steps[i].by[1]};
    if (sum == Windings{} || steps[i].at == steps[i + 1].at) continue;
    assert(steps[i].direction == steps[i + 1].direction && steps[i].distance == steps[i + 1].distance);
    if (!segments.push_back({steps[i].at, steps[i + 1].at, sum})) return false;
  }
  return true;
}

}  // namespace karst::detail
