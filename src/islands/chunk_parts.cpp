// A chunk in which only one corner can be the first of a part has one part. Most others are labelled by following their
// outline: each outer ring is a part, and a hole belongs to the part of the ring below it. That declines a chunk whose
// outline touches itself, or that has several parts and borders between materials; a sweep labels those.
#include "islands/chunk_parts.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "chunk/storage/local_lanes.hpp"
#include "core/sort.hpp"

namespace karst::detail {
namespace {

constexpr std::uint32_t unlabelled = UINT32_MAX;
/// The ring of hole i is labelled `first_hole + i` until its part is known.
constexpr std::uint32_t first_hole = 1U << 31U;
/// Where the average edge passes below or above more holes than this, a sweep is quicker.
constexpr std::int64_t most_holes_per_edge = 32;
/// Beyond this many in all, a sweep is better too, since it can be interrupted.
constexpr std::int64_t most_holes_passed = 1 << 16;
/// Each time that an edge passes a hole counts as this many tests.
constexpr std::int64_t tests_per_hole_passed = 2;
/// The sweep line passes this many edges in a step.
constexpr std::int64_t swept_edges_per_step = 3;
/// The hash table numbers links with 16 bits.
constexpr std::size_t most_links = 1U << 16U;

/// No point of a chunk is as high, as a `Local`.
constexpr Local beyond_chunk = 0x7000'0000U;
constexpr std::array<std::uint32_t, lane_count> lane_numbers{0, 1, 2, 3};

/// Each lane holds all ones where the tag's byte at a bit offset, which is a material, is empty space.
Lanes is_empty_at(Lanes tags, unsigned offset) { return equal32(tags & splat(0xffU << offset), splat(0)); }

}  // namespace

bool ChunkParts::label(const Chunk& chunk, std::int32_t size) {
  bool has_memory = start(chunk, size);
  while (has_memory && !finished()) has_memory = advance();
  return has_memory;
}

bool ChunkParts::start(const Chunk& chunk, std::int32_t size) {
  sweeping_.reset();
  if (!list_edges(chunk, size)) return false;
  steps_ += chunk.edge_count / edges_per_step;
  const auto label_as_one = [this](bool has_ground) {
    count_ = has_ground ? 1 : 0;
    std::fill(parts_.begin(), parts_.end(), 0U);
    return true;
  };
  if (chunk.empty()) return label_as_one(false);

  // The table is nearly empty, so that almost every look-up finds its link at once. It is never cleared.
  const std::size_t length = padded(edges_.capacity());
  const auto bucket_count = static_cast<std::uint32_t>(std::bit_ceil(std::max<std::size_t>(8 * edges_.size(), 1024)));
  if (!columns_.resize_for_overwrite(4 * length)) return false;
  links_ = {columns_.data(), &columns_[length], &columns_[2 * length], &columns_[3 * length]};
  const Survey survey = write_links(bucket_count, size);
  if (survey.first_corners == 1) return label_as_one(true);
  const bool tries_rings = edges_.size() <= most_links;
  // Each hole has at least three edges.
  if (tries_rings && !(buckets_.resize_for_overwrite(bucket_count + length) && holes_.reserve(length / 3)))
    return false;
  if (!tries_rings || !label_by_rings(bucket_count, survey.has_inner_borders)) sweeping_.emplace(edges_.allocator());
  assert(!finished() ||
         std::all_of(parts_.begin(), parts_.end(), [this](std::uint32_t part) { return part < count_; }));
  return true;
}

bool ChunkParts::advance() {
  if (sweeping_->sorted.empty()) return start_sweep();
  sweep_on();
  if (sweeping_->sweep.finished()) number_sets();
  return true;
}

bool ChunkParts::list_edges(const Chunk& chunk, std::int32_t size) {
  // Room for the usual chunk from the start saves growing each list several times.
  constexpr std::size_t usual_edges = 96;
  const Run* const runs = chunk.runs(low_x).data();
  const auto run_count = static_cast<std::size_t>(chunk.runs(high_y).data() - runs) + chunk.run_counts[high_y];
  const std::size_t room = std::max(chunk.edge_count + run_count, usual_edges);
  if (!edges_.resize_for_overwrite(room) || !parts_.resize_for_overwrite(room + lane_count)) return false;
  ChunkEdge* const edges = edges_.data();
  std::copy(chunk.edges().begin(), chunk.edges().end(), edges);

  // One loop takes the runs of all sides, since how many each has cannot be predicted. Only a side's first starts at 0.
  const auto whole = static_cast<std::uint32_t>(size);
  const std::array<Local, 4> corners{0, whole << 16U, 0, whole};
  std::uint32_t count = first_runs_[low_x] = chunk.edge_count;
  for (std::size_t i = 0, side = 0; i < run_count; ++i) {
    const std::uint32_t next = runs[i + 1 < run_count ? i + 1 : 0].start;
    const unsigned along_shift = side < low_y ? 0 : 16;
    const unsigned material_shift = side == high_x || side == low_y ? 0 : 8;  // As in `side_edge`.
    edges[count] = {corners[side] + (Local{runs[i].start} << along_shift),
                    corners[side] + ((next != 0 ? next : whole) << along_shift),
                    unpack_tag(std::uint32_t{runs[i].material} << material_shift)};
    count += runs[i].material != no_material ? 1 : 0;
    first_runs_[side + 1] = count;
    side += next == 0 ? 1 : 0;
  }
  edges_.truncate(count);
  store(&parts_[count], splat(unlabelled));  // `extent_of` reads whole vectors.
  parts_.truncate(count);
  return true;
}

/// Every part has a corner that comes first in sweep order, from which two edges set out with ground between them. On
/// the way, this counts all corners that may be such.
ChunkParts::Survey ChunkParts::write_links(std::uint32_t bucket_count, std::int32_t size) const {
  const Links links = links_;
  // A sum of the coordinates' products with two odd numbers. Its lowest bits are often the same on traced ground.
  const auto bucket_of = [mask = splat(bucket_count - 1)](Lanes p) {
    return shift_right32(dot16(p, splat(0x6b43'2f1dU)), 8) & mask;
  };
  const Lanes inner_count = splat(first_runs_[low_x]);
  const Lanes high_side = splat(static_cast<std::uint32_t>(size));
  Lanes corners = splat(0);
  Lanes borders = splat(0);
  Lanes index = load(lane_numbers.data());
  for (std::size_t i = 0; i < edges_.size(); i += lane_count, index = add32(index, splat(lane_count))) {
    const auto [a, b, tags] = load_edges_at(edges_, i);
    const Lanes left_empty = is_empty_at(tags, 0);
    const Lanes right_empty = is_empty_at(tags, 8);
    const Lanes is_inner = greater32(inner_count, index);

    // The other edge at such a corner is the next in the list, or runs along the high-y or the low-y side.
    const Lanes next = next_lanes(a, splat(edges_[std::min(i + lane_count, edges_.size() - 1)].a));
    const Lanes y = a & splat(0xffffU);
    const Lanes above = and_not(equal32(a, next) | equal32(y, high_side), left_empty);
    const Lanes below = and_not(equal32(y, splat(0)), right_empty);
    corners = sub32(sub32(corners, above & is_inner), below & is_inner);  // All ones is -1.

    // Xor with `exchange` swaps the ends where the solid is on the right. A border between two materials is no part of
    // the outline, and gets a point of its own beyond the chunk, from which it links to itself.
    const Lanes exchange = (a ^ b) & left_empty;
    const Lanes is_border = and_not(is_inner, left_empty | right_empty);
    const Lanes own_point = (index | splat(beyond_chunk)) & is_border;
    const Lanes from = and_not(a ^ exchange, is_border) | own_point;
    const Lanes to = and_not(b ^ exchange, is_border) | own_point;
    borders = borders | is_border;
    store(links.from + i, from);
    store(links.to + i, to);
    store(links.from_bucket + i, bucket_of(from));
    store(links.to_bucket + i, bucket_of(to));
  }
  // Each run of the low-x side may start a part too.
  return {sum_of(corners) + first_runs_[high_x] - first_runs_[low_x], sign_bits(borders) != 0};
}

bool ChunkParts::label_by_rings(std::uint32_t bucket_count, bool has_inner_borders) {
  const Links links = links_;
  const auto edge_count = static_cast<std::uint32_t>(edges_.size());
  std::uint16_t* const last_in_bucket = buckets_.data();
  std::uint16_t* const earlier = last_in_bucket + bucket_count;
  std::uint32_t* const parts = parts_.data();
  for (std::uint32_t i = 0; i < edge_count; ++i) {
    // The first link of a bucket copies whatever was there. No look-up gets that far, since the outline is closed.
    std::memcpy(&earlier[i], &last_in_bucket[links.from_bucket[i]], sizeof(std::uint16_t));
    last_in_bucket[links.from_bucket[i]] = static_cast<std::uint16_t>(i);
    parts[i] = unlabelled;
  }

  // Where the outline touches itself two links start at one corner. One of them is never found, so its ring cannot
  // close.
  std::uint32_t labelled = 0;
  const auto follow = [&](std::uint32_t first, std::uint32_t label) {
    std::uint32_t link = first;
    do {
      parts[link] = label;
      ++labelled;
      const Local corner = links.to[link];
      for (link = last_in_bucket[links.to_bucket[link]]; links.from[link] != corner;) link = earlier[link];
    } while (parts[link] == unlabelled);
    return link == first;
  };
  // A ring along a side is an outer one. So is any other whose first edge, the lowest at its leftmost corner, has the
  // ground above it.
  count_ = 0;
  for (std::uint32_t run = first_runs_[low_x]; run < edge_count && labelled < edge_count; ++run) {
    if (parts[run] == unlabelled && !follow(run, count_++)) return false;
  }
  holes_.clear();
  for (std::uint32_t first = 0; first < edge_count && labelled < edge_count; ++first) {
    if (parts[first] != unlabelled || !on_outline(edges_[first].tag)) continue;
    const bool is_hole = edges_[first].tag.left == no_material;
    if (!follow(first, is_hole ? first_hole + static_cast<std::uint32_t>(holes_.size()) : count_++)) return false;
    if (is_hole) holes_.push_reserved({to_point(edges_[first].a)});
  }

  if (holes_.empty() && !has_inner_borders) return true;
  if (count_ == 1) {
    std::fill(parts_.begin(), parts_.end(), 0U);
    return true;
  }
  return !has_inner_borders && place_holes();
}

/// There is only ground between a hole's first corner and the nearest edge below it, so both have the same part.
bool ChunkParts::place_holes() {
  if (!look_below_holes(first_runs_[low_y], first_runs_[high_y]) || !look_below_holes(0, first_runs_[low_x]))
    return false;
  // A hole that lies below another comes before it.
  const auto part_of_ring = [this](std::uint32_t ring) {
    return ring >= first_hole ? holes_[ring - first_hole].below : ring;
  };
  for (Hole& hole : holes_) hole.below = part_of_ring(hole.below);
  for (std::uint32_t& part : parts_) part = part_of_ring(part);
  return true;
}

/// Takes edges that are in sweep order, and gives up if they pass too many holes. It looks down from just past each
/// corner in x, so of edges that start at one point the last is the nearest.
bool ChunkParts::look_below_holes(std::uint32_t first_edge, std::uint32_t end_edge) {
  const std::int64_t most_passed = std::min(most_holes_per_edge * std::ssize(edges_), most_holes_passed);
  std::int64_t passed = 0;
  Hole* first = holes_.begin();
  for (std::uint32_t i = first_edge; i < end_edge && passed <= most_passed; ++i) {
    const auto [a, b, tag] = edge(i);
    while (first != holes_.end() && first->corner.x < a.x) ++first;
    if (tag.left == no_material) continue;
    const std::int32_t run = b.x - a.x;
    for (Hole* hole = first; hole != holes_.end() && hole->corner.x < b.x; ++hole, ++passed) {
      const std::int32_t rise = a.y * run + (b.y - a.y) * (hole->corner.x - a.x);
      if (rise < hole->corner.y * run && std::int64_t{rise} * hole->run >= std::int64_t{hole->rise} * run)
        *hole = {hole->corner, parts_[i], rise, run};
    }
  }
  steps_ += passed * tests_per_hole_passed / tests_per_step;
  return passed <= most_passed;
}

ChunkParts::Extent ChunkParts::extent_of(std::uint32_t part) const {
  Lanes low = splat(nowhere);
  Lanes high = splat(0);
  Lanes twice_area = splat(0);
  for (std::size_t i = 0; i < edges_.size(); i += lane_count) {
    const Lanes all_from = load(links_.from + i);
    const Lanes is_own = equal32(load(parts_.data() + i), splat(part)) & greater32(splat(beyond_chunk), all_from);
    const Lanes from = all_from & is_own;
    low = min16(low, from | and_not(splat(nowhere), is_own));
    high = max16(high, from);
    twice_area = add32(twice_area, dot16(load(links_.to + i), normals_of(splat(0), from)));
  }
  return {{to_point(min16_of(low)), to_point(max16_of(high))}, sum_of(twice_area)};
}

/// The inner edges are in order already, and the ends are sorted by their digits, so this takes linear time.
bool ChunkParts::start_sweep() {
  auto& [sorted, sets, sweep] = *sweeping_;
  const auto count = static_cast<std::uint32_t>(edges_.size());
  steps_ += count / edges_per_step;
  Array<NumberedEdge> runs(edges_.allocator());
  Array<std::uint64_t> ends(edges_.allocator());
  Array<std::uint64_t> spare(edges_.allocator());
  if (!runs.reserve(count - first_runs_[low_x]) || !ends.reserve(count) || !sorted.reserve(count) ||
      !sets.reset(count) || !sweep.start(count))
    return false;

  for (std::uint32_t i = first_runs_[low_x]; i < count; ++i) runs.push_reserved({edge(i), i});
  sort_compactly(runs.begin(), runs.end(), SweepOrder());
  const NumberedEdge* run = runs.begin();
  for (std::uint32_t inner = 0; sorted.size() < count;) {
    const bool takes_run = run != runs.end() && (inner == first_runs_[low_x] || SweepOrder()(Edge{*run}, edge(inner)));
    sorted.push_reserved(takes_run ? *run++ : NumberedEdge{edge(inner), inner});
    inner += takes_run ? 0 : 1;
  }

  for (const ChunkEdge& each : edges_) ends.push_reserved(each.b);
  if (!radix_sort(ends, spare, 0, 32)) return false;
  std::transform(ends.begin(), ends.end(), sweep.ends().begin(),
                 [](std::uint64_t end) { return to_point(static_cast<Local>(end)); });
  return true;
}

/// Edges that face each other across ground bound the same part. Edges that only share a vertex need not.
void ChunkParts::sweep_on() {
  const std::span<const NumberedEdge> sorted = sweeping_->sorted;
  DisjointSets& sets = sweeping_->sets;
  const auto join_across_ground = [&](std::uint32_t below, std::uint32_t other) {
    if (below != no_edge && sorted[below].tag.left != no_material)
      sets.join(sorted[below].number, sorted[other].number);
  };
  std::size_t passed = 0;
  sweeping_->sweep.pass(sorted, steps_at_once * swept_edges_per_step, [&](const SweepEvent& event) {
    std::uint32_t top = event.below;
    for (std::uint32_t edge = event.first; edge < event.end; top = edge++) join_across_ground(top, edge);
    // The face above the vertex goes on, and was last bounded by this edge.
    join_across_ground(top, event.ended.empty() ? event.below : event.ended.back());
    passed += event.ended.size();
  });
  steps_ += static_cast<std::int64_t>(passed) / swept_edges_per_step;
}

void ChunkParts::number_sets() {
  count_ = 0;
  std::fill(parts_.begin(), parts_.end(), unlabelled);
  for (std::uint32_t i = 0; i < edges_.size(); ++i) {
    std::uint32_t& number = parts_[sweeping_->sets.find(i)];
    if (number == unlabelled) number = count_++;
    parts_[i] = number;
  }
  sweeping_.reset();
}

}  // namespace karst::detail
