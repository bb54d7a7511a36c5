#include "chunk/simplify/chunk_triangles.hpp"

#include <algorithm>

#include "core/sort.hpp"
#include "geometry/triangulate/monotone.hpp"

namespace karst::detail {
namespace {

/// Wide patches could take many more to become Delaunay, but their triangles do not matter.
constexpr int most_flip_rounds = 6;

/// Whether `d` is inside the circle through the corners of a triangle with positive area. All are in one chunk.
constexpr bool in_circle(Point a, Point b, Point c, Point d) {
  const Point p = a - d;
  const Point q = b - d;
  const Point r = c - d;
  return dot(p, p) * cross(q, r) + dot(q, q) * cross(r, p) + dot(r, r) * cross(p, q) > 0;
}

}  // namespace

bool ChunkTriangles::build(const Chunk& chunk, std::int32_t size) {
  assert(chunk.edge_count <= most_edges);
  Array<Edge> edges(halves_.allocator());
  if (!edges.reserve(3 * std::size_t{chunk.edge_count} + all_sides.size())) return false;
  for (const ChunkEdge& edge : chunk.edges()) edges.push_reserved(edge.at({}));
  for_each_run(chunk, size, {}, [&edges](const Edge& run) { edges.push_reserved(run); });
  std::sort(edges.begin(), edges.end(), SweepOrder());

  // The triangulator skips what has the label 0, which here is only what lies outside the chunk.
  Array<Edge> filled(halves_.allocator());
  if (!filled.assign(edges)) return false;
  for (Edge& edge : filled) edge.tag.left = edge.b.x == 0 || std::min(edge.a.y, edge.b.y) == size ? 0 : 1;
  Triangulator triangulator(halves_.allocator());
  if (!triangulator.run(filled) || !halves_.resize_for_overwrite(triangulator.indices.size())) return false;
  for (std::uint32_t half = 0; half < half_count(); ++half)
    halves_[half] = {triangulator.vertices[triangulator.indices[half]], {}};
  if (!link(triangulator.indices, edges)) return false;

  bool flipped = true;
  for (int round = 0; round < most_flip_rounds && flipped; ++round) {
    flipped = false;
    for (std::uint32_t half = 0; half < half_count(); ++half)
      flipped |= is_diagonal(half) && half < halves_[half].twin && flip(half);
  }
  note_outlines();
  return true;
}

/// Gives the halves their twins and their tags. It takes the number of each one's first vertex; those ascend as the
/// points do.
bool ChunkTriangles::link(std::span<const std::uint32_t> vertices, std::span<const Edge> edges) {
  constexpr unsigned bits = 21;
  static_assert(12 * most_edges < std::size_t{1} << bits);
  Array<std::uint64_t> keys(halves_.allocator());  // A half's lesser vertex, its greater one, and itself.
  if (!keys.reserve(halves_.size())) return false;
  for (std::uint32_t half = 0; half < half_count(); ++half) {
    const auto [lesser, greater] = std::minmax(vertices[half], vertices[next(half)]);
    keys.push_reserved((std::uint64_t{lesser} << bits | greater) << bits | half);
  }
  sort_compactly(keys.begin(), keys.end());
  const auto half_at = [&keys](std::size_t i) { return static_cast<std::uint32_t>(keys[i] % (1U << bits)); };
  for (std::size_t i = 0; i < keys.size(); ++i) {
    Half& half = halves_[half_at(i)];
    if (i > 0 && keys[i - 1] >> bits == keys[i] >> bits) {
      half.twin = half_at(i - 1);
      halves_[half.twin].twin = half_at(i);
    }
    const Edge sought = directed_edge(half.from, arrow(half_at(i)).to, no_material, no_material);
    while (!edges.empty() && edges[0].a < sought.a) edges = edges.subspan(1);
    for (std::size_t k = 0; k < edges.size() && edges[k].a == sought.a; ++k) {
      if (edges[k].b == sought.b) half.tag = edges[k].tag;
    }
    if (half.from != sought.a) std::swap(half.tag.left, half.tag.right);
  }
  return true;
}

/// Replaces a diagonal with the other one of its two triangles, if that is Delaunay's, and says whether it did.
bool ChunkTriangles::flip(std::uint32_t half) {
  const std::uint32_t twin = halves_[half].twin;
  const Half mine = halves_[previous(half)];
  const Half theirs = halves_[previous(twin)];
  if (!in_circle(halves_[half].from, halves_[twin].from, mine.from, theirs.from)) return false;
  const auto put = [this](std::uint32_t place, const Half& moved) {
    halves_[place] = moved;
    if (moved.twin != none) halves_[moved.twin].twin = place;
  };
  put(half, theirs);
  put(twin, mine);
  halves_[previous(half)] = {mine.from, {}, previous(twin)};
  halves_[previous(twin)] = {theirs.from, {}, previous(half)};
  return true;
}

/// Turns about the start of each half of an outline, over the diagonals there, until the outline comes back.
void ChunkTriangles::note_outlines() {
  for (std::uint32_t leaving = 0; leaving < half_count(); ++leaving) {
    if (is_diagonal(leaving)) continue;
    std::uint32_t arriving = previous(leaving);
    while (is_diagonal(arriving)) arriving = previous(halves_[arriving].twin);
    const MaterialId material = halves_[leaving].tag.left;
    assert(halves_[arriving].tag.left == material);
    for (std::uint32_t half = leaving;; half = halves_[previous(half)].twin) {
      halves_[half].arriving = arriving;
      halves_[half].leaving = leaving;
      if (half != leaving) halves_[half].tag = {material, material};
      if (previous(half) == arriving) break;
    }
  }
}

}  // namespace karst::detail
