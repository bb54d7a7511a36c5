#include "geometry/shapes/thin_curves.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/rounding.hpp"
#include "geometry/predicates.hpp"

namespace karst::detail {
namespace {

constexpr std::int32_t most_error = units_per_pixel / 16;
/// Fewer folds than this cross too seldom to matter.
constexpr int many_folds = 32;

std::int64_t whole_length(Point run) { return isqrt(dot(run, run)); }

class Thinner {
 public:
  explicit Thinner(std::int32_t distance)
      : reach_(std::abs(distance)), side_(sign(distance)), error_(std::min(most_error, reach_ / 64)) {}

  /// Whether the corner at b lies within a dense curve: between short edges, and gentle unless rounding made it sharp.
  [[nodiscard]] bool is_dense(Point a, Point b, Point c) const {
    const std::int64_t longer = std::max(dot(b - a, b - a), dot(c - b, c - b));
    if (longer > std::int64_t{reach_ / 8} * (reach_ / 8)) return false;
    return longer <= std::int64_t{error_} * error_ || 2 * std::abs(orient(a, b, c)) < dot(b - a, c - b);
  }

  /// Whether the moved edges overlap at b by about their length or more.
  [[nodiscard]] bool folds(Point a, Point b, Point c) const {
    const std::int64_t in = whole_length(b - a);
    const std::int64_t out = whole_length(c - b);
    const std::int64_t overlap = mul_div(-side_ * orient(a, b, c), reach_, in * out);
    return 5 * overlap > 2 * (in + out);
  }

  /// Appends the corners to keep of all but the first and the last, whose edges stay. Each chord is as long as a
  /// doubling search finds. If chords meet sharply, a hair may have turned inside out, and then all corners are kept.
  void thin(std::span<const Point> curve, Array<Point>& out) const {
    const std::span<const Point> inner = curve.subspan(1, curve.size() - 2);
    const std::size_t start = out.size();
    Point before = curve.front();
    bool gentle = true;
    for (std::span<const Point> rest = inner; !rest.empty();) {
      const auto spans = [&](std::size_t edges) { return edges < rest.size() && fits(rest.first(edges + 1)); };
      std::size_t edges = 1;
      while (spans(2 * edges)) edges *= 2;
      for (std::size_t more = edges / 2; more > 0; more /= 2) edges += spans(edges + more) ? more : 0;
      const Point corner = rest.front();
      rest = rest.subspan(edges);
      gentle = gentle && dot(corner - before, (rest.empty() ? curve.back() : rest.front()) - corner) > 0;
      out.push_reserved(before = corner);
    }
    if (gentle) return;
    out.truncate(start);
    for (const Point corner : inner) out.push_reserved(corner);
  }

 private:
  /// Whether all corners lie beside the chord between the first and the last, and near it.
  [[nodiscard]] bool fits(std::span<const Point> corners) const {
    const Point a = corners.front();
    const Point b = corners.back();
    const std::int64_t most = error_ * whole_length(b - a);
    return a != b && std::all_of(corners.begin(), corners.end(), [&](Point p) {
             return std::abs(orient(a, b, p)) <= most && dot(p - a, b - a) >= 0 && dot(p - b, a - b) >= 0;
           });
  }

  std::int32_t reach_;
  int side_;
  std::int32_t error_;
};

}  // namespace

bool thin_curves(std::span<const Point> ring, std::int32_t distance, Array<Point>& out) {
  out.clear();
  if (!out.reserve(ring.size())) return false;
  const Thinner thinner(distance);
  for (std::size_t first = 0; first < ring.size();) {
    // A curve is a run of dense corners, so the edges at its two ends stay, and with them the joins beyond.
    std::size_t end = first;
    int folds = 0;
    for (; end > 0 && end + 1 < ring.size() && thinner.is_dense(ring[end - 1], ring[end], ring[end + 1]); ++end) {
      if (folds < many_folds && thinner.folds(ring[end - 1], ring[end], ring[end + 1])) ++folds;
    }
    if (folds == many_folds) {
      thinner.thin(ring.subspan(first - 1, end - first + 2), out);
      first = end;
    }
    for (; first <= end; ++first) out.push_reserved(ring[first]);
  }
  return true;
}

}  // namespace karst::detail
