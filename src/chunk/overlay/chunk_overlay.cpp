#include "chunk/overlay/chunk_overlay.hpp"

#include <algorithm>
#include <array>

#include "chunk/overlay/plain_overlay.hpp"
#include "chunk/storage/local_lanes.hpp"
#include "core/errors.hpp"

namespace karst::detail {
namespace {

/// Beyond this many pairs of edges, the general kernel's index is the faster way.
constexpr std::uint64_t most_pairs = 1U << 18U;
/// So it is beyond this many edges, however small the brush: long edges are compared with all that they pass.
constexpr std::uint64_t most_edges = 1U << 13U;

/// But a brush of few pieces in ground whose edges are short is quicker here at any size.
constexpr std::size_t few_brush_pieces = 64;
constexpr std::int64_t most_passing = 1024;

bool suits_general_kernel(Layer ground, Layer upper, std::int32_t size) {
  const std::uint64_t edges = ground.edges.size() + upper.edges.size();
  if (edges <= most_edges && edges * upper.edges.size() <= most_pairs) return false;
  // Labelling compares each edge with those that pass it, and with all that end on the low-y side.
  std::int64_t widths = 0;
  for (const ChunkEdge& edge : ground.edges) {
    const Point a = to_point(edge.a);
    const Point b = to_point(edge.b);
    widths += a.y == 0 || b.y == 0 ? size : b.x - a.x + 1;
  }
  return upper.edges.size() > few_brush_pieces || widths > most_passing * size;
}

/// Positive if f turns left from e's direction.
constexpr std::int64_t turn(const StepEdge& e, const StepEdge& f) {
  return cross(to_point(e.b) - to_point(e.a), to_point(f.b) - to_point(f.a));
}

/// Both layers' changes across an edge, in bytes 0 and 2, so that a plain sum carries nothing between them.
constexpr std::uint32_t changes_of(const StepEdge& f) { return f.tag.left | std::uint32_t{f.tag.right} << 16U; }

}  // namespace

/// Sorts by first end, by counting the smaller ones, which takes no branches.
bool ChunkOverlay::sort_fresh() {
  const Array<StepEdge>& fresh = noder_.fresh;
  const std::size_t stride = padded(fresh.size());
  if (!words_.assign(3 * stride, 0) || !sorted_.resize_for_overwrite(fresh.size() + 1)) return false;
  std::uint32_t* keys = words_.data();
  std::uint32_t* ranks = keys + stride;
  std::uint32_t* ties = ranks + stride;
  for (std::size_t i = 0; i < fresh.size(); ++i) keys[i] = fresh[i].a;
  for (std::size_t i = 0; i < fresh.size(); i += lane_count) {
    const Lanes mine = load(keys + i);
    Lanes rank = splat(0);
    for (std::size_t j = 0; j < fresh.size(); ++j) rank = sub32(rank, greater32(mine, splat(keys[j])));
    store(ranks + i, rank);
  }
  for (std::size_t i = 0; i < fresh.size(); ++i) sorted_[ranks[i] + ties[ranks[i]]++] = fresh[i];
  sorted_.back().a = nowhere;
  return true;
}

/// Merges all edges into sweep order, and sums those with the same ends.
bool ChunkOverlay::merge() {
  const std::size_t total = noder_.still.size() + noder_.fresh.size();
  if (!noder_.still.push_back({nowhere}) || !edges_.resize_for_overwrite(total)) return false;
  const StepEdge* old = noder_.still.data();
  const StepEdge* fresh = sorted_.data();
  StepEdge* out = edges_.data();
  std::size_t count = 0;
  for (std::size_t n = 0; n < total; ++n) {
    const bool take_old = old->a <= fresh->a;
    const StepEdge next = *(take_old ? old : fresh);
    old += take_old ? 1 : 0;
    fresh += take_old ? 0 : 1;

    std::size_t place = count;
    while (place > 0 && out[place - 1].a == next.a && turn(out[place - 1], next) <= 0) --place;
    if (place < count && out[place].b == next.b) {
      EdgeTag& sum = out[place].tag;
      sum = {static_cast<std::uint8_t>(sum.left + next.tag.left), static_cast<std::uint8_t>(sum.right + next.tag.right),
             std::max(sum.wear, next.tag.wear), std::max(sum.error, next.tag.error)};
      continue;
    }
    for (std::size_t i = count++; i > place; --i) out[i] = out[i - 1];
    out[place] = next;
  }
  edges_.truncate(count);
  return true;
}

/// Leaves in `words_`, for each edge, the sum of the changes across the edges that pass below its start.
/// Those come earlier in sweep order, so each vector of edges is tested against the few that still pass.
bool ChunkOverlay::sum_changes_below() {
  const std::size_t count = edges_.size();
  const std::size_t stride = padded(count);
  if (!words_.resize_for_overwrite(2 * stride) || !passing_.resize_for_overwrite(count)) return false;
  std::uint32_t* sums = words_.data();
  Local* starts = sums + stride;
  const StepEdge* edges = edges_.data();
  store(starts + stride - lane_count, splat(nowhere));
  for (std::size_t i = 0; i < count; ++i) starts[i] = edges[i].a;

  // Four of these, from the right place, mask the lanes that come after a given one.
  static constexpr std::array<std::uint32_t, 2 * lane_count> later_lanes{0, 0, 0, 0, ~0U, ~0U, ~0U, ~0U};
  Passing* passing = passing_.data();
  std::size_t passing_count = 0;
  for (std::size_t first = 0; first < count; first += lane_count) {
    const std::size_t end = std::min(first + lane_count, count);
    const Lanes points = load(starts + first);
    std::size_t kept = 0;
    // Gives an edge's steps for the points that it passes below, and keeps it in the list if it reaches the next four.
    const auto changes_from = [&](const Passing edge) {
      passing[kept] = edge;
      kept += edge.b > starts[end] ? 1 : 0;
      const Lanes above = greater32(dot16(points, splat(edge.normal)), splat(edge.threshold));
      return above & greater32(splat(edge.b), points) & splat(edge.change);
    };
    Lanes sum = splat(0);
    for (std::size_t i = 0; i < passing_count; ++i) sum = add8(sum, changes_from(passing[i]));
    for (std::size_t i = first; i < end; ++i) {
      const StepEdge& f = edges[i];
      const auto threshold = static_cast<std::uint32_t>(cross(to_point(f.b), to_point(f.a)) - 1);
      const Lanes later = load(later_lanes.data() + lane_count - 1 - (i - first));
      sum = add8(sum, later & changes_from({f.b, normal_of(f.a, f.b), threshold, changes_of(f)}));
    }
    store(sums + first, sum);
    passing_count = kept;
  }
  return true;
}

/// Writes the edges that part two labels, and returns the base.
MaterialId ChunkOverlay::label(MaterialId ground_base, std::uint8_t upper_base, Rule rule, std::int32_t size) {
  const std::size_t count = edges_.size();
  const StepEdge* edges = edges_.data();
  std::uint32_t* sums = words_.data();
  const std::uint32_t base_values = ground_base | std::uint32_t{upper_base} << 16U;
  constexpr std::uint32_t value_bits = 0x00ff00ffU;

  // The sums count from the low-y side, where the labels change at every end that lies on it.
  for (const StepEdge& f : edges_) {
    const Local from = to_point(f.a).y == 0 ? f.a : nowhere;
    const Local to = to_point(f.b).y == 0 ? f.b : nowhere;
    if (from == nowhere && to == nowhere) continue;
    const Local* starts = sums + padded(count);
    const Lanes gain = splat(changes_of(f));
    const Lanes loss = splat((0x01000100U - changes_of(f)) & value_bits);  // Both steps negated, modulo 256.
    for (std::size_t i = 0; i < count; i += lane_count) {
      const Lanes lost = and_not(loss, greater32(splat(from), load(starts + i)));
      const Lanes gained = and_not(gain, greater32(splat(to), load(starts + i)));
      store(sums + i, add8(load(sums + i), add8(lost, gained)));
    }
  }

  const auto label_of = [rule](std::uint32_t v) {
    return rule(static_cast<MaterialId>(v), static_cast<std::uint8_t>(v >> 16U));
  };
  MaterialId base = label_of(base_values);
  ChunkEdge* out = out_.data();
  for (std::size_t i = 0; i < count; ++i) {
    const StepEdge f = edges[i];
    const MaterialId right = label_of(base_values + sums[i]);
    const MaterialId left = label_of(base_values + sums[i] + changes_of(f));
    if (along_side(to_point(f.a), to_point(f.b), size)) {
      if (f.a == 0 && to_point(f.b).x == 0) base = right;
      continue;
    }
    *out = {f.a, f.b, {left, right, f.tag.wear, f.tag.error}};
    out += left != right ? 1 : 0;
  }
  out_.truncate(static_cast<std::size_t>(out - out_.data()));
  return base;
}

/// Whether an edge of the result goes straight on into another. It seldom does, and this is much quicker than `join`.
bool ChunkOverlay::has_straight_vertex() {
  const std::size_t count = out_.size();
  const std::size_t stride = padded(count);
  assert(words_.size() >= 2 * stride);
  Local* starts = words_.data();
  std::uint32_t* runs = starts + stride;
  store(starts + stride - lane_count, splat(nowhere));
  store(runs + stride - lane_count, splat(0));
  const ChunkEdge* edges = out_.data();
  for (std::size_t i = 0; i < count; ++i) {
    starts[i] = edges[i].a;
    // b - a in each half, with no borrow between them.
    runs[i] = (edges[i].b & 0xffff0000U) - (edges[i].a & 0xffff0000U) + ((edges[i].b - edges[i].a) & 0xffffU);
  }
  Lanes straight = splat(0);
  for (std::size_t i = 0; i < count; ++i) {
    const Lanes end = splat(edges[i].b);
    const Lanes normal = splat(normal_of(edges[i].a, edges[i].b));
    for (std::size_t j = i / lane_count * lane_count; j < count && starts[j] <= edges[i].b; j += lane_count) {
      straight = straight | (equal32(load(starts + j), end) & equal32(dot16(load(runs + j), normal), splat(0)));
    }
  }
  return sign_bits(straight) != 0;
}

/// Joins the edges of the result that follow each other in a line.
bool ChunkOverlay::join() {
  if (!plain_.resize_for_overwrite(out_.size())) return false;
  for (std::size_t i = 0; i < out_.size(); ++i) plain_[i] = out_[i].at({});
  if (!join_collinear(plain_, words_)) return false;
  out_.clear();
  for (const Edge& edge : plain_) out_.push_reserved({to_local(edge.a), to_local(edge.b), edge.tag});
  return true;
}

Result<Layer> ChunkOverlay::run(Layer ground, Layer upper, Rule rule, std::int32_t size, Tangles tangles) {
  if (suits_general_kernel(ground, upper, size)) return plain_overlay(ground, upper, rule, size, out_);
  if (!noder_.run(ground.edges, upper.edges, size, tangles) || !sort_fresh() || !merge() || !sum_changes_below() ||
      !out_.resize_for_overwrite(edges_.size())) {
    return out_of_memory;
  }
  const MaterialId base = label(ground.base, upper.base, rule, size);
  if (has_straight_vertex() && !join()) return out_of_memory;
  return Layer{base, out_};
}

}  // namespace karst::detail
