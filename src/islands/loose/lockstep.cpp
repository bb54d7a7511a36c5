#include "islands/loose/lockstep.hpp"

#include <algorithm>
#include <tuple>

#include "core/disjoint_sets.hpp"
#include "core/sort.hpp"

namespace karst::detail {
namespace {

/// Enough for the chunks of a blast that is 1,000 px across.
constexpr std::int64_t most_free_steps = 2048;
constexpr std::int64_t most_steps_putting_off_keys = 256;

/// Areas within 1/64 of each other count as equal. Otherwise rounding, which varies with the chunk grid, would decide
/// which half stays of something that is cut through its middle.
constexpr bool clearly_smaller(std::int64_t area, std::int64_t other) { return area < other - other / 64; }

/// Of pieces that are equally large, the least by this stays. The slant keeps mirror images from tying.
constexpr std::int64_t survivor_rank(const Box& bounds) { return dot(bounds.min + bounds.max, Point{13, 8}); }

}  // namespace

LockstepSearch::LockstepSearch(const Change& change, PartDetail detail, Allocator* allocator)
    : change_(change),
      record_(change.record()),
      graph_(record_.after, {change.anchors, change.holding, detail}, allocator),
      before_(record_.after, {change.anchors, change.holding, PartDetail::links}, allocator),
      match_(allocator),
      sides_(allocator),
      families_(allocator),
      chunk_families_(allocator),
      links_(allocator),
      linked_(allocator),
      turns_(allocator),
      undecided_(allocator),
      found_(allocator) {
  if (record_.changed.empty()) stage_ = Stage::finished;
  if (change.falling == Falling::unless_joined) rejoining_.emplace(change, allocator);
}

bool LockstepSearch::advance(std::int64_t limit) {
  while (!finished()) {
    const bool is_free = stage_ < Stage::take_turns && steps() < most_free_steps;
    if (!is_free && charged() >= limit) break;
    when_ = is_free ? -1 : charged();
    if (!step() || !find_next_step()) return false;
    if (is_free) free_steps_ = std::min(steps(), most_free_steps);
  }
  return true;
}

bool LockstepSearch::step() {
  if (stage_ == Stage::label_before) return label_before(next_ - 1);
  if (stage_ == Stage::pair_parts) return match_.pair_next() && inherit_once_paired(next_ - 1);
  const std::uint32_t item = next_++;
  // One step gives an island all keys that were put off, so only the first few may do that.
  graph_.put_off_largest_keys(steps() < most_steps_putting_off_keys);
  ++visits_;
  if (stage_ == Stage::label) return label(item);
  if (stage_ == Stage::look_for_lost_anchor) return look_for_lost_anchor();
  if (stage_ == Stage::join_families) return join_family(item);
  return stage_ == Stage::join_sides ? join_side(item) : take_turn(turns_[item]);
}

/// A side that rests is dropped from the turns. Only another side can wake it, by merging, and that one goes on.
bool LockstepSearch::find_next_step() {
  const auto pass_on = [this](Stage from, std::size_t items, Stage to) {
    if (stage_ != from || next_ < items) return false;
    stage_ = to;
    next_ = 0;
    return true;
  };
  pass_on(Stage::label, record_.changed.size(), Stage::join_families);
  pass_on(Stage::join_families, before_.size(), Stage::join_sides);
  if (pass_on(Stage::join_sides, sides_.size(), Stage::take_turns) && !start_turns()) return false;
  while (stage_ == Stage::take_turns) {
    while (next_ < turns_.size() && !searching(turns_[next_])) ++next_;
    if (next_ < turns_.size()) break;
    turns_.truncate(std::exchange(kept_turns_, 0));
    next_ = 0;
    if (!report_sure_falls()) return false;
    if (!turns_.empty()) continue;
    stage_ = change_.pieces.source && spared_a_piece() ? Stage::look_for_lost_anchor : Stage::finished;
    return report_all_but_survivors();
  }
  return true;
}

bool LockstepSearch::label(std::size_t index) {
  const Result<PartGraph::Cell> cell = graph_.cell(record_.changed[index]);
  constexpr std::size_t usual_parts = 16;
  if (!cell || !sides_.reserve(std::max(graph_.size(), usual_parts)) ||
      !families_.reserve(std::max(families_.size() + graph_.size() - sides_.size(), 2 * usual_parts)) ||
      !links_.grow_to(graph_.size()))
    return false;
  for (std::uint32_t part = cell->first_part; part < cell->end_part; ++part) {
    graph_[part].owner = part;
    sides_.push_reserved({part, add_family({.open_sides = 1}), {}, {part, part}});
    include(sides_.back().island, graph_[part]);
    note_growth(part);
  }
  if (!record_.knows_before) return group_by_chunks(*cell);
  stage_ = Stage::label_before;
  return true;
}

bool LockstepSearch::label_before(std::size_t index) {
  const ChunkId id = record_.changed[index];
  const Point origin = record_.after.origin(id);
  Box reach = reach_of(record_);
  if (!reach.empty()) reach = {reach.min - origin, reach.max - origin};
  return before_.add_cell(id, record_.before(index)) &&
         match_.start(before_.labels(), graph_.labels(), record_.after.chunk_size(), reach, record_.scope.adds) &&
         inherit_once_paired(index);
}

/// Puts each part of a changed chunk in the families of the old parts that it comes from.
bool LockstepSearch::inherit_once_paired(std::size_t index) {
  stage_ = match_.finished() ? Stage::label : Stage::pair_parts;
  if (!match_.finished()) return true;
  const PartGraph::Cell before = *before_.labelled_cell(record_.changed[index]);
  const PartGraph::Cell after = *graph_.labelled_cell(record_.changed[index]);
  if (!families_.reserve(families_.size() + before.end_part - before.first_part)) return false;
  const Array<PartPlace>& pieces = change_.pieces.parts;
  const auto is_piece = [&](PartPlace old) { return std::binary_search(pieces.begin(), pieces.end(), old); };
  for (std::uint32_t part = before.first_part; part < before.end_part; ++part) {
    Part& old = before_[part];
    const bool touched = match_.before_fates[old.number].touched || is_piece(old);
    old.owner = add_family({.touched = touched, .old = true, .was_held = old.anchored, .old_part = part});
  }
  for (std::uint32_t part = after.first_part; part < after.end_part; ++part)
    family_of(part).touched = match_.after_fates[part - after.first_part].touched;
  for (const PartMatch::Pair pair : match_.pairs) {
    const Part& old = before_[before.first_part + pair.before];
    merge_families(old.owner, sides_[after.first_part + pair.after].family);
    if (rejoining_ && !is_piece(old)) spare_as_joined(after.first_part + pair.after);
  }
  return true;
}

/// With no record of what was there, all ground in adjacent changed chunks may have been one piece.
bool LockstepSearch::group_by_chunks(const PartGraph::Cell& cell) {
  if (!families_.reserve(families_.size() + 1)) return false;
  bool held = cell.near_anchor || loses_any(record_, change_.holding);
  for (std::uint32_t part = cell.first_part; part < cell.end_part; ++part) held = held || graph_[part].anchored;
  const std::uint32_t family = add_family({.touched = true, .old = true, .was_held = held});
  for (std::uint32_t part = cell.first_part; part < cell.end_part; ++part) merge_families(family, sides_[part].family);
  const std::span<const ChunkId> chunks = record_.changed;
  for (const Side side : {low_x, low_y}) {
    const ChunkId id = neighbour(cell.id, side);
    const auto earlier = std::lower_bound(chunks.begin(), chunks.end(), id);
    if (*earlier == id) merge_families(family, chunk_families_[static_cast<std::size_t>(earlier - chunks.begin())]);
  }
  return chunk_families_.push_back(family);
}

bool LockstepSearch::join_family(std::uint32_t old_part) {
  bool leads_on = false;
  if (!before_.labelled_neighbours(old_part, linked_, leads_on)) return false;
  for (const std::uint32_t other : linked_) merge_families(before_[old_part].owner, before_[other].owner);
  return true;
}

bool LockstepSearch::join_side(std::uint32_t part) {
  bool leads_on = false;
  if (!graph_.labelled_neighbours(part, linked_, leads_on)) return false;
  const std::uint32_t side = root_of(sides_, part);
  if (leads_on) append(sides_[side].waiting, {part, part}, &PartLinks::next_waiting);
  for (const std::uint32_t other : linked_) merge_sides(side, root_of(sides_, other));
  return true;
}

bool LockstepSearch::start_turns() {
  for (std::uint32_t side = 0; side < sides_.size(); ++side) {
    if (sides_[side].parent != side) continue;
    if (!(sides_[side].ended() ? end_side(side) : turns_.push_back(side))) return false;
  }
  return report_sure_falls();
}

bool LockstepSearch::take_turn(std::uint32_t side) {
  const std::uint32_t part = sides_[side].waiting.head;
  const Result<bool> listed = graph_.try_neighbours(part, linked_);
  if (!listed || !links_.grow_to(graph_.size())) return false;
  if (!*listed) {
    --next_;  // The next step goes on with this turn.
    return true;
  }
  sides_[side].waiting.head = std::exchange(links_[part].next_waiting, no_index);
  for (const std::uint32_t other : linked_) {
    if (graph_[other].owner != no_index) {
      merge_sides(side, root_of(sides_, graph_[other].owner));
      continue;
    }
    graph_[other].owner = side;
    append(sides_[side].waiting, {other, other}, &PartLinks::next_waiting);
    append(sides_[side].members, {other, other}, &PartLinks::next_member);
    include(sides_[side].island, graph_[other]);
    family_of(side).old = true;
    const Result<bool> joined = rejoining_ ? rejoining_->holds_other_ground(graph_[other]) : false;
    if (!joined) return false;
    if (*joined) spare_as_joined(side);
  }
  note_growth(side);
  turns_[kept_turns_++] = side;
  return !sides_[side].ended() || end_side(side);
}

bool LockstepSearch::look_for_lost_anchor() {
  const Result<bool> goes_on = rejoining_->look_for_anchor();
  if (!*goes_on) stage_ = Stage::finished;
  return goes_on.ok();
}

void LockstepSearch::spare_as_joined(std::uint32_t side) {
  sides_[side].island.anchored = true;
  sides_[side].joined = true;
}

bool LockstepSearch::spared_a_piece() {
  for (std::uint32_t side = 0; side < sides_.size(); ++side) {
    if (sides_[side].joined && family_of(side).touched) return true;
  }
  return false;
}

bool LockstepSearch::loses_every_free_side(const Family& family) const {
  return change_.falling != Falling::usual || family.was_held || (!family.old && record_.scope.origin == Origin::edit);
}

bool LockstepSearch::searching(std::uint32_t side) {
  const SearchSide& own = sides_[side];
  if (own.parent != side || own.island.anchored || own.ended()) return false;
  const Family& family = family_of(side);
  return family.touched && (family.open_sides > 1 || loses_every_free_side(family) ||
                            !clearly_smaller(family.largest_ended, own.island.twice_area));
}

bool LockstepSearch::end_side(std::uint32_t side) {
  Family& family = family_of(side);
  --family.open_sides;
  ++family.ended_sides;
  family.largest_ended = std::max(family.largest_ended, sides_[side].island.twice_area);
  return undecided_.push_back(side);
}

bool LockstepSearch::report(std::uint32_t side) {
  const Family& family = family_of(side);
  Found found{{}, when_, side, family.was_held || family.anchored};
  for (std::uint32_t part = sides_[side].members.head; part != no_index; part = links_[part].next_member) {
    if (graph_[part].awaits_key && !graph_.give_key(part)) return false;
    include(found.island, graph_[part]);
    ++found.part_count;
  }
  if (family.old_part != no_index) found.source = before_[family.old_part];
  return found_.push_back(found);
}

/// Also forgets the sides that are sure to stay.
bool LockstepSearch::report_sure_falls() {
  constexpr std::size_t sides_per_step = 32;
  visits_ += static_cast<std::int64_t>(undecided_.size() / sides_per_step);
  std::size_t kept = 0;
  for (const std::uint32_t side : undecided_) {
    const Family& family = family_of(side);
    const Island& island = sides_[side].island;
    const bool falls = loses_every_free_side(family) || family.anchored || !record_.knows_before ||
                       clearly_smaller(island.twice_area, family.largest);
    if (family.touched && falls) {
      if (!report(side)) return false;
    } else if (family.touched ? family.open_sides + family.ended_sides > 1 : family.open_sides > 0) {
      undecided_[kept++] = side;
    }
  }
  undecided_.truncate(kept);
  return true;
}

/// What is still undecided at the end are the equally large remains of ground that was afloat.
bool LockstepSearch::report_all_but_survivors() {
  const auto order = [this](std::uint32_t side) {
    const Island& island = sides_[side].island;
    return std::tuple(root_of(families_, sides_[side].family), survivor_rank(island.bounds), island.bounds.min,
                      island.twice_area, side);
  };
  sort_compactly(undecided_.begin(), undecided_.end(),
                 [&](std::uint32_t a, std::uint32_t b) { return order(a) < order(b); });
  for (std::size_t i = 1; i < undecided_.size(); ++i) {
    const std::uint32_t side = undecided_[i];
    const Family& family = family_of(side);
    if (family.touched && &family == &family_of(undecided_[i - 1]) && !report(side)) return false;
  }
  return true;
}

bool LockstepSearch::append_parts(const Found& found, Array<PartPlace>& out) {
  if (!out.reserve(out.size() + found.part_count)) return false;
  for (std::uint32_t part = sides_[found.side].members.head; part != no_index; part = links_[part].next_member)
    out.push_reserved(graph_[part]);
  return true;
}

bool LockstepSearch::has_part_in(std::uint32_t side, ChunkId chunk) {
  const PartGraph::Cell* const cell = graph_.labelled_cell(chunk);
  if (!cell) return false;
  for (std::uint32_t part = cell->first_part; part < cell->end_part; ++part) {
    if (graph_[part].owner != no_index && root_of(sides_, graph_[part].owner) == side) return true;
  }
  return false;
}

bool LockstepSearch::append_disturbed(const Found& found, const ChunkMap& other, Array<ChunkId>& out) {
  const ChunkTree& searched = record_.after.tree;
  const auto differs = [&](ChunkId id) { return searched.find(id).hash != other.tree.find(id).hash; };
  const auto with_neighbours = [](ChunkId id) {
    return std::array{id, neighbour(id, low_x), neighbour(id, high_x), neighbour(id, low_y), neighbour(id, high_y)};
  };

  std::uint32_t visits_left = found.part_count;
  const auto visit_edited = [&](ChunkId edited, const Slot& /*mine*/, const Slot& /*theirs*/) {
    if (visits_left-- == 0) return false;
    if (!differs(edited)) return true;
    const std::array near = with_neighbours(edited);
    return std::all_of(near.begin(), near.end(),
                       [&](ChunkId id) { return !has_part_in(found.side, id) || out.push_back(id); });
  };
  if (searched.for_each_difference(other.tree, visit_edited)) return true;

  // More was edited than the island has parts, or memory ran out. This finds all of its chunks again.
  for (std::uint32_t part = sides_[found.side].members.head; part != no_index; part = links_[part].next_member) {
    const std::array near = with_neighbours(graph_[part].chunk);
    if (std::any_of(near.begin(), near.end(), differs) && !out.push_back(graph_[part].chunk)) return false;
  }
  return true;
}

/// There is room for it.
std::uint32_t LockstepSearch::add_family(Family family) {
  family.parent = static_cast<std::uint32_t>(families_.size());
  families_.push_reserved(family);
  return family.parent;
}

LockstepSearch::Family& LockstepSearch::family_of(std::uint32_t side) {
  return families_[root_of(families_, sides_[side].family)];
}

void LockstepSearch::merge_families(std::uint32_t a, std::uint32_t b) {
  Family& keeper = families_[root_of(families_, a)];
  Family& other = families_[root_of(families_, b)];
  if (&keeper == &other) return;
  other.parent = keeper.parent;
  keeper.open_sides += other.open_sides;
  keeper.ended_sides += other.ended_sides;
  keeper.touched |= other.touched;
  keeper.old |= other.old;
  keeper.was_held |= other.was_held;
  keeper.anchored |= other.anchored;
  keeper.old_part = std::min(keeper.old_part, other.old_part);
  keeper.largest = std::max(keeper.largest, other.largest);
  keeper.largest_ended = std::max(keeper.largest_ended, other.largest_ended);
}

/// Both are roots.
void LockstepSearch::merge_sides(std::uint32_t keeper, std::uint32_t other) {
  if (keeper == other) return;
  SearchSide& side = sides_[keeper];
  SearchSide& more = sides_[other];
  more.parent = keeper;
  append(side.waiting, more.waiting, &PartLinks::next_waiting);
  append(side.members, more.members, &PartLinks::next_member);
  include(side.island, more.island);
  merge_families(side.family, more.family);
  --family_of(keeper).open_sides;
  note_growth(keeper);
}

void LockstepSearch::note_growth(std::uint32_t side) {
  Family& family = family_of(side);
  family.anchored |= sides_[side].island.anchored;
  family.largest = std::max(family.largest, sides_[side].island.twice_area);
}

void LockstepSearch::append(PartList& list, PartList more, std::uint32_t PartLinks::*next) {
  if (more.head == no_index) return;
  (list.head == no_index ? list.head : links_[list.tail].*next) = more.head;
  list.tail = more.tail;
}

}  // namespace karst::detail
