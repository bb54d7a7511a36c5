#include "islands/loose/quick_proof.hpp"

#include <algorithm>
#include <array>

#include "core/disjoint_sets.hpp"
#include "islands/inline_allocator.hpp"

namespace karst::detail {
namespace {

/// The test is not budgeted, so it leaves larger changes to the search.
constexpr std::size_t most_chunks_to_prove = 64;
constexpr std::size_t most_edges_to_prove = 4096;
constexpr std::size_t most_anchor_corners_to_prove = 1024;
constexpr std::int64_t most_steps_to_prove = 768;
constexpr std::size_t most_parts_to_prove = 256;
constexpr std::size_t most_runs_to_prove = 512;

/// The parts of a change's chunks, joined into groups where they meet at the seams between those chunks.
class LocalGroups {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clearing the arrays would cost more than most proofs.
  explicit LocalGroups(std::span<const ChunkId> chunks) : chunks_(chunks) {}

  [[nodiscard]] bool has_room_for(const ChunkParts& labels) const {
    return part_count_ + labels.count() <= parts_.size() &&
           run_count_ + labels.edges().size() - labels.first_run(high_x) <= runs_.size();
  }

  /// Takes the chunks in order. `reach` is in the chunk's coordinates, and `anchored` has a flag for each part or none.
  void add(std::size_t index, const ChunkParts& labels, const Box& reach, std::span<const std::uint8_t> anchored) {
    const std::uint32_t first = std::exchange(part_count_, part_count_ + labels.count());
    for (std::uint32_t i = 0; i < labels.count(); ++i)
      parts_[first + i] = {first + i, labels.count() == 1, !anchored.empty() && anchored[i] != 0};
    for (std::size_t i = 0; labels.count() > 1 && i < labels.edges().size(); ++i)
      parts_[first + labels.part_of(i)].touched |= bounds_meet(labels.edges()[i], reach);

    const ChunkId id = chunks_[index];
    if (index > 0 && chunks_[index - 1] == neighbour(id, low_x)) join_along(low_x, labels, first, seams_[index - 1][0]);
    while (chunks_[row_above_] < neighbour(id, low_y)) ++row_above_;
    if (chunks_[row_above_] == neighbour(id, low_y)) join_along(low_y, labels, first, seams_[row_above_][1]);
    seams_[index] = {keep_runs(high_x, labels, first), keep_runs(high_y, labels, first)};
  }

  [[nodiscard]] std::uint32_t part_count() const { return part_count_; }

  struct Count {
    std::uint32_t touched = 0;
    std::uint32_t touched_and_free = 0;
  };
  [[nodiscard]] Count count_groups() const {
    Count count;
    for (std::uint32_t i = 0; i < part_count_; ++i) {
      const std::uint32_t counts = parts_[i].parent == i && parts_[i].touched ? 1 : 0;
      count.touched += counts;
      count.touched_and_free += parts_[i].anchored ? 0 : counts;
    }
    return count;
  }

 private:
  struct Node {
    std::uint32_t parent;  ///< For union-find. In a root, the flags are those of its whole group.
    bool touched;
    bool anchored;
  };
  struct SideRun {
    std::int32_t start;
    std::int32_t end;
    std::uint32_t part;
  };
  struct RunRange {
    std::uint32_t first;
    std::uint32_t end;
  };

  static SideRun run_at(std::uint32_t edge, Side side, const ChunkParts& labels, std::uint32_t first_part) {
    const ChunkEdge& run = labels.edges()[edge];
    return {along_run(run.a, side), along_run(run.b, side), first_part + labels.part_of(edge)};
  }

  RunRange keep_runs(Side side, const ChunkParts& labels, std::uint32_t first_part) {
    const std::uint32_t first = run_count_;
    for (std::uint32_t i = labels.first_run(side); i < labels.first_run(side + 1); ++i)
      runs_[run_count_++] = run_at(i, side, labels, first_part);
    return {first, run_count_};
  }

  void join_along(Side side, const ChunkParts& labels, std::uint32_t first_part, RunRange beyond) {
    for (std::uint32_t i = labels.first_run(side); i < labels.first_run(side + 1) && beyond.first < beyond.end;) {
      const SideRun mine = run_at(i, side, labels, first_part);
      const SideRun theirs = runs_[beyond.first];
      if (std::max(mine.start, theirs.start) < std::min(mine.end, theirs.end)) join(theirs.part, mine.part);
      i += mine.end <= theirs.end ? 1 : 0;
      beyond.first += theirs.end <= mine.end ? 1 : 0;
    }
  }

  void join(std::uint32_t a, std::uint32_t b) {
    Node& keeper = parts_[root_of(parts_, a)];
    Node& other = parts_[root_of(parts_, b)];
    keeper.touched |= other.touched;
    keeper.anchored |= other.anchored;
    other.parent = keeper.parent;
  }

  std::span<const ChunkId> chunks_;
  /// Where the chunk on the low-y side of the last one is, or would be.
  std::size_t row_above_ = 0;
  std::array<Node, most_parts_to_prove> parts_;
  std::uint32_t part_count_ = 0;
  std::array<SideRun, most_runs_to_prove> runs_;
  std::uint32_t run_count_ = 0;
  /// For each chunk, the runs of its high-x side and of its high-y side.
  std::array<std::array<RunRange, 2>, most_chunks_to_prove> seams_;
};

/// Sets a flag for each part of a chunk: whether it touches one of the anchors. It stops once that is too much work.
bool mark_anchors(std::span<const Shape* const> anchors, const ChunkParts& labels, const Box& square,
                  AnchorContact& contact, Array<std::uint8_t>& out) {
  if (!out.assign(labels.count(), 0)) return false;
  for (const Shape* anchor : anchors) {
    if (!contact.focus(*anchor, square)) return false;
    while (!contact.finished()) {
      if (contact.steps() > most_steps_to_prove) return true;
      if (!contact.mark_more(labels, out)) return false;
    }
  }
  return true;
}

}  // namespace

Result<std::int64_t> prove_nothing_loose(const EditRecord& record, std::span<const Shape> anchors,
                                         const MaterialSet& holding) {
  constexpr std::int64_t cannot_tell = -1;
  if (!record.scope.adds && !record.scope.removes) return std::int64_t{0};
  const Box reach = reach_of(record);
  if (record.scope.adds || reach.empty() || record.changed.size() > most_chunks_to_prove || loses_any(record, holding))
    return cannot_tell;

  const ChunkMap& ground = record.after;
  InlineAllocator scratch(ground.allocator);
  Array<const Shape*> within_reach(scratch.get());
  std::size_t anchor_corners = 0;
  for (const Shape& anchor : anchors) {
    if (!anchor.bounds().meets(reach)) continue;
    anchor_corners += anchor.points().size();
    if (anchor_corners > most_anchor_corners_to_prove) return cannot_tell;
    if (!within_reach.push_back(&anchor)) return out_of_memory;
  }

  ChunkParts labels(scratch.get());
  AnchorContact contact(scratch.get());
  Array<std::uint8_t> anchored(scratch.get());
  LocalGroups groups(record.changed);
  std::size_t edges = 0;
  for (std::size_t i = 0; i < record.changed.size(); ++i) {
    const Chunk& chunk = ground.tree.find(record.changed[i]);
    const Point origin = ground.origin(record.changed[i]);
    const Box square{origin, origin + Point{ground.chunk_size(), ground.chunk_size()}};
    edges += chunk.edge_count;
    if (edges > most_edges_to_prove) return cannot_tell;
    if (!labels.label(chunk, ground.chunk_size()) ||
        (anchor_corners > 0 && !mark_anchors(within_reach, labels, square, contact, anchored)))
      return out_of_memory;
    if (labels.steps() + contact.steps() > most_steps_to_prove || !groups.has_room_for(labels)) return cannot_tell;
    groups.add(i, labels, {reach.min - origin, reach.max - origin}, anchored);
  }
  const LocalGroups::Count count = groups.count_groups();
  const bool is_proved = count.touched_and_free == 0 || (count.touched == 1 && anchor_corners == 0);
  return is_proved ? groups.part_count() + labels.steps() + contact.steps() : cannot_tell;
}

}  // namespace karst::detail
