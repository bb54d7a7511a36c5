// One polygon has an edge in each lane. An edge separates if every corner of the other lies further out than it does.
// Edges are below 2^14 and offset corners below 2^15, so no sum reaches 2^31.
#include "world/small_convex.hpp"

#include "core/wide_lanes.hpp"
#include "query/spatial/boxes.hpp"

namespace karst::detail {
namespace {

constexpr std::size_t max_corners = SmallConvex::max_corners;

constexpr std::uint32_t halves_of(Point p) {
  return static_cast<std::uint32_t>(p.x) << 16U | static_cast<std::uint16_t>(p.y);
}

/// `slack` is 1 if a corner in line with the edge is far enough out.
Lanes separating_edges(const SmallConvex& a, const SmallConvex& b, Point offset, std::uint32_t slack) {
  const Lanes low_half = splat(0xffffU);
  Lanes found = splat(0);
  for (std::size_t first = 0; first < max_corners; first += lane_count) {
    const Lanes starts = load(&a.corners[first]);
    const Lanes edges = sub16(next_lanes(starts, load(&a.corners[(first + lane_count) % max_corners])), starts);
    // Turns each (dx, dy) into (dy, -dx): xor with all ones and subtracting all ones negates the low half.
    const Lanes normals = sub16(swap16(edges) ^ low_half, low_half);
    const Lanes limits = sub32(dot16(normals, sub16(starts, splat(halves_of(offset)))), splat(slack));
    Lanes separates = and_not(splat(UINT32_MAX), equal32(edges, splat(0)));
    for (const std::uint32_t corner : b.corners)
      separates = separates & greater32(dot16(normals, splat(corner)), limits);
    found = found | separates;
  }
  return found;
}

#if defined(KARST_AVX2)
KARST_AVX2 inline __m256i separating_edges(const SmallConvex& a, const SmallConvex& b, __m256i offset, __m256i slack) {
  const __m256i starts = wide::load(a.corners.data());
  const __m256i ends = _mm256_permutevar8x32_epi32(starts, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0));
  const __m256i normals = wide::turned(_mm256_sub_epi16(ends, starts));
  const __m256i limits = _mm256_sub_epi32(_mm256_madd_epi16(normals, _mm256_sub_epi16(starts, offset)), slack);
  __m256i least = _mm256_madd_epi16(normals, wide::splat(b.corners[0]));
  for (std::size_t i = 1; i < max_corners; ++i)
    least = _mm256_min_epi32(least, _mm256_madd_epi16(normals, wide::splat(b.corners[i])));
  return _mm256_andnot_si256(_mm256_cmpeq_epi32(ends, starts), _mm256_cmpgt_epi32(least, limits));
}

KARST_AVX2 bool wide_convex_contact(const SmallConvex& a, const SmallConvex& b, Point offset, bool touching_counts) {
  const __m256i slack = wide::splat(touching_counts ? 0 : 1);
  const __m256i there = wide::splat(halves_of(offset));
  const __m256i back = _mm256_sub_epi16(_mm256_setzero_si256(), there);
  return _mm256_movemask_epi8(separating_edges(a, b, there, slack) | separating_edges(b, a, back, slack)) == 0;
}
#endif

}  // namespace

bool SmallConvex::assign(const Shape& shape) {
  const std::span<const Point> points = shape.points();
  const Box bounds = shape.bounds();
  if (!shape.is_convex() || points.size() > max_corners || extent(bounds) >= size_limit) return false;
  for (std::size_t i = 0; i < max_corners; ++i)
    corners[i] = halves_of(points[std::min(i, points.size() - 1)] - bounds.min);
  return true;
}

bool convex_contact(const SmallConvex& a, const SmallConvex& b, Point offset, bool touching_counts) {
  const std::uint32_t slack = touching_counts ? 0 : 1;
  return sign_bits(separating_edges(a, b, offset, slack) | separating_edges(b, a, -offset, slack)) == 0;
}

ConvexTest fastest_convex_test() {
#if defined(KARST_AVX2)
  if (has_avx2()) return wide_convex_contact;
#endif
  return convex_contact;
}

}  // namespace karst::detail
