// The usual chunk is labelled by following its outline: each ring of positive area is a part. That declines a chunk
// whose outline touches itself, or in which it is hard to say what lies in which part; a sweep labels those.
#include "islands/chunk_parts.hpp"

#include <algorithm>
#include <bit>

namespace karst::detail {
namespace {

constexpr std::uint32_t unlabelled = UINT32_MAX;
/// The ring of hole i is labelled `first_hole + i` until its part is known.
constexpr std::uint32_t first_hole = 1U << 31U;
/// Each hole costs a pass over the edges, unless there is only one part for it to lie in.
constexpr std::size_t most_holes_to_place = 8;

}  // namespace

bool ChunkParts::label(const Chunk& chunk, std::int32_t size) {
  // Room for the usual chunk from the start saves growing each list several times.
  constexpr std::size_t usual_edges = 64;
  if (!edges_.reserve(usual_edges) || !parts_.reserve(usual_edges) || !links_.reserve(usual_edges)) return false;
  if (!list_edges(chunk, size)) return false;
  if (chunk.uniform()) {
    count_ = chunk.empty() ? 0 : 1;
    return parts_.assign(edges_.size(), 0);
  }
  if (has_one_first_corner()) {
    count_ = 1;
    return parts_.assign(edges_.size(), 0);
  }
  // The table of starts is at most an eighth full, so that nearly every look-up finds its edge at once.
  start_bits_ = static_cast<int>(std::bit_width(8 * edges_.size()));
  if (!parts_.assign(edges_.size(), unlabelled) || !links_.resize_for_overwrite(edges_.size()) ||
      !starts_.assign(std::size_t{1} << start_bits_, unlabelled) || !outer_rings_.reserve(edges_.size() / 3))
    return false;
  if (!label_by_rings() && !label_by_sweep()) return false;
  assert(std::all_of(parts_.begin(), parts_.end(), [this](std::uint32_t part) { return part < count_; }));
  return true;
}

bool ChunkParts::list_edges(const Chunk& chunk, std::int32_t size) {
  std::size_t most = chunk.edge_count;
  for (const std::uint16_t runs : chunk.run_counts) most += runs;
  if (!edges_.resize_for_overwrite(most)) return false;
  Edge* const edges = edges_.data();
  std::uint32_t count = 0;
  for (const ChunkEdge& edge : chunk.edges()) edges[count++] = edge.at(Point());
  for_each_side([&](auto side) {
    first_runs_[side] = count;
    const std::span<const Run> runs = chunk.runs(side);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const Point to = point_on(side, i + 1 < runs.size() ? runs[i + 1].start : size, size);
      const auto material = static_cast<MaterialId>(runs[i].material);
      edges[count] = side_edge(side, point_on(side, runs[i].start, size), to, material, no_material);
      count += material != no_material ? 1 : 0;
    }
  });
  first_runs_.back() = count;
  edges_.truncate(count);
  return true;
}

/// Every part has a corner that comes first in sweep order, from which two edges set out with ground between them. This
/// counts all corners that may be such, so where there is one, there is one part.
bool ChunkParts::has_one_first_corner() const {
  const std::uint32_t inner = first_runs_[low_x];
  // Runs start such a corner on the low-x side. On the other sides the second edge is an inner one, with ground on
  // the run's side of it.
  std::uint32_t corners = first_runs_[high_x] - inner;
  for (std::uint32_t i = 1; i < inner; ++i) {
    const std::uint32_t ground_between = edges_[i].tag.right != no_material ? 1 : 0;
    corners += edges_[i].a == edges_[i - 1].a ? ground_between : 0;
  }
  for (std::uint32_t i = first_runs_[low_y]; i < first_runs_.back() && corners <= 1; ++i) {
    const Point start = edges_[i].a;
    const Edge* const found =
        std::partition_point(edges_.begin(), edges_.begin() + inner, [start](const Edge& e) { return e.a < start; });
    corners += found != edges_.begin() + inner && found->a == start ? 1 : 0;
  }
  return corners == 1;
}

inline std::uint32_t& ChunkParts::start_entry(Local from) {
  // Fibonacci hashing: the top bits of the product depend on both coordinates.
  for (std::size_t probe = (from * 0x9e3779b1U) >> (32 - start_bits_);; probe = (probe + 1) & (starts_.size() - 1)) {
    std::uint32_t& entry = starts_[probe];
    if (entry == unlabelled || links_[entry].from == from) return entry;
  }
}

/// False if two edges of the outline start at one corner.
bool ChunkParts::index_outline(bool& has_inner_borders) {
  for (std::uint32_t i = 0; i < edges_.size(); ++i) {
    const Edge& edge = edges_[i];
    if (!on_outline(edge.tag)) {
      has_inner_borders = true;
      links_[i] = {};
      continue;
    }
    const Local a = to_local(edge.a);
    const Local b = to_local(edge.b);
    // Xor with this exchanges the ends where the solid is on the right, with no branch to mispredict.
    const Local exchange = (a ^ b) & (edge.tag.left == no_material ? ~0U : 0U);
    links_[i] = {a ^ exchange, b ^ exchange};
    if (std::exchange(start_entry(a ^ exchange), i) != unlabelled) return false;
  }
  return true;
}

bool ChunkParts::label_by_rings() {
  bool has_inner_borders = false;
  if (!index_outline(has_inner_borders)) return false;
  // The look-ups overlap in time here, which they could not along a ring.
  Link* const links = links_.data();
  const auto edge_count = static_cast<std::uint32_t>(edges_.size());
  for (std::uint32_t i = 0; i < edge_count; ++i) links[i].next = start_entry(links[i].to);

  outer_rings_.clear();
  std::array<Point, most_holes_to_place> hole_corners;
  std::uint32_t holes = 0;
  std::uint32_t* const parts = parts_.data();
  std::uint32_t labelled = 0;
  const auto follow = [&](std::uint32_t first, std::uint32_t label) {
    std::int64_t twice_area = 0;
    std::uint32_t edge = first;
    do {
      labelled += std::exchange(parts[edge], label) == unlabelled ? 1 : 0;
      twice_area += cross(to_point(links[edge].from), to_point(links[edge].to));
      edge = links[edge].next;
    } while (edge != first);
    return twice_area;
  };
  for (std::uint32_t first = 0; first < edge_count && labelled < edge_count; ++first) {
    if (parts[first] != unlabelled || !on_outline(edges_[first].tag)) continue;
    const std::int64_t twice_area = follow(first, static_cast<std::uint32_t>(outer_rings_.size()));
    if (twice_area > 0) {
      outer_rings_.push_reserved({twice_area, false});
      continue;
    }
    if (holes < hole_corners.size()) hole_corners[holes] = edges_[first].a;
    follow(first, first_hole + holes++);
  }

  count_ = static_cast<std::uint32_t>(outer_rings_.size());
  if (holes == 0 && !has_inner_borders) return true;
  if (count_ == 1) {
    std::fill(parts_.begin(), parts_.end(), 0U);
    return true;
  }
  if (has_inner_borders || holes > hole_corners.size()) return false;
  std::array<std::uint32_t, most_holes_to_place> hole_parts{};
  for (std::uint32_t hole = 0; hole < holes; ++hole) hole_parts[hole] = part_around(hole_corners[hole]);
  for (std::uint32_t& part : parts_) part = part >= first_hole ? hole_parts[part - first_hole] : part;
  return true;
}

/// The innermost outer ring around it, which is the smallest.
std::uint32_t ChunkParts::part_around(Point corner_of_hole) {
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    const Edge& edge = edges_[i];
    const bool passes_below =
        edge.a.x <= corner_of_hole.x && corner_of_hole.x < edge.b.x && orient(edge.a, edge.b, corner_of_hole) > 0;
    if (passes_below && parts_[i] < first_hole) outer_rings_[parts_[i]].around_hole ^= true;
  }
  std::uint32_t innermost = unlabelled;
  for (std::uint32_t part = 0; part < count_; ++part) {
    if (!std::exchange(outer_rings_[part].around_hole, false)) continue;
    if (innermost == unlabelled || outer_rings_[part].twice_area < outer_rings_[innermost].twice_area) innermost = part;
  }
  return innermost;
}

bool ChunkParts::label_by_sweep() {
  if (!sorted_.resize_for_overwrite(edges_.size()) || !sets_.reset(edges_.size())) return false;
  for (std::uint32_t i = 0; i < edges_.size(); ++i) sorted_[i] = {edges_[i], i};
  std::sort(sorted_.begin(), sorted_.end(), SweepOrder());

  // Edges that face each other across ground bound the same part. Edges that only share a vertex need not.
  const auto join_across_ground = [this](std::uint32_t below, std::uint32_t other) {
    if (below != no_edge && sorted_[below].tag.left != no_material)
      sets_.join(sorted_[below].number, sorted_[other].number);
  };
  const bool swept = sweep_.run(std::span<const NumberedEdge>(sorted_), [&](const SweepEvent& event) {
    std::uint32_t top = event.below;
    for (std::uint32_t edge = event.first; edge < event.end; top = edge++) join_across_ground(top, edge);
    // The face above the vertex goes on, and was last bounded by this edge.
    join_across_ground(top, event.ended.empty() ? event.below : event.ended.back());
  });
  if (!swept) return false;

  count_ = 0;
  std::fill(parts_.begin(), parts_.end(), unlabelled);
  for (std::uint32_t i = 0; i < edges_.size(); ++i) {
    std::uint32_t& number = parts_[sets_.find(i)];
    if (number == unlabelled) number = count_++;
    parts_[i] = number;
  }
  return true;
}

}  // namespace karst::detail
