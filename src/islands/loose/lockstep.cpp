#include "islands/loose/lockstep.hpp"

#include <algorithm>
#include <tuple>

#include "core/disjoint_sets.hpp"

namespace karst::detail {
namespace {

/// A long search is likely to find a large island, whose chunks would all be labelled twice.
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

bool LockstepSearch::advance(std::int64_t limit, std::size_t most_found) {
  while (!finished() && steps() < limit && found_.size() < most_found) {
    if (!step()) return false;
  }
  return true;
}

bool LockstepSearch::take_free_steps() {
  while (!finished() && is_free()) {
    if (!step()) return false;
  }
  return true;
}

std::size_t LockstepSearch::found_before(std::int64_t step) const {
  std::size_t first = 0;
  for (std::size_t past = found_.size(); first < past;) {
    const std::size_t middle = first + (past - first) / 2;
    if (found_[middle].when < step) {
      first = middle + 1;
    } else {
      past = middle;
    }
  }
  return first;
}

bool LockstepSearch::step() {
  when_ = steps();
  const bool was_in_changed_chunks = in_changed_chunks_;
  if (!(next_to_report_ != no_index ? report_next_part() : work_on_stage())) return false;
  if (next_to_report_ == no_index) find_next_step();
  if (finished()) glances_ += glances_per_step;  // So that the last step is before `steps()`, like any that finds.
  if (was_in_changed_chunks) free_steps_ = std::min(steps(), most_free_steps);
  return true;
}

bool LockstepSearch::work_on_stage() {
  graph_.put_off_largest_keys(when_ < most_steps_putting_off_keys);
  const auto take = [this](std::int64_t glances) {
    glances_ += glances;
    return next_++;
  };
  switch (stage_) {
    case Stage::label:
      return label(take(glances_per_step));
    case Stage::label_before:
      return label_before(next_ - 1);
    case Stage::pair_parts:
      return match_.pair_next() && inherit_once_paired(next_ - 1);
    case Stage::join_families:
      return join_family(take(glances_per_step));
    case Stage::join_sides:
      return join_side(take(glances_per_step));
    case Stage::start_turns:
      return start_turn(take(1));
    case Stage::judge:
      judge(undecided_[take(1)]);
      break;
    case Stage::take_turns:
      return take_turn(turns_[take(glances_per_step)]);
    case Stage::choose_survivors:
      choose_survivor(undecided_[take(1)]);
      break;
    case Stage::look_for_lost_anchor:
      return look_for_lost_anchor();
    case Stage::finished:
      break;
  }
  return true;
}

/// A side that rests is dropped from the turns. Only another side can wake it, by merging, and that one goes on.
void LockstepSearch::find_next_step() {
  const auto pass_on = [this](Stage from, std::size_t items, Stage to) {
    if (stage_ != from || next_ < items) return false;
    stage_ = to;
    next_ = 0;
    return true;
  };
  pass_on(Stage::label, record_.changed.size(), Stage::join_families);
  pass_on(Stage::join_families, before_.size(), Stage::join_sides);
  pass_on(Stage::join_sides, sides_.size(), Stage::start_turns);
  pass_on(Stage::start_turns, sides_.size(), Stage::judge);
  do {
    for (; stage_ == Stage::take_turns && next_ < turns_.size() && !searching(turns_[next_]); ++next_) ++glances_;
    if (pass_on(Stage::take_turns, turns_.size(), Stage::judge)) turns_.truncate(std::exchange(kept_, 0));
    if (!pass_on(Stage::judge, undecided_.size(), turns_.empty() ? Stage::choose_survivors : Stage::take_turns)) break;
    undecided_.truncate(std::exchange(kept_, 0));
  } while (stage_ == Stage::take_turns);
  if (pass_on(Stage::choose_survivors, undecided_.size(), Stage::finished) && change_.pieces.source && spared_a_piece())
    stage_ = Stage::look_for_lost_anchor;
  if (stage_ == Stage::take_turns || stage_ == Stage::look_for_lost_anchor) in_changed_chunks_ = false;
}

bool LockstepSearch::label(std::size_t index) {
  const ChunkId id = record_.changed[index];
  const Result<bool> added = graph_.try_add_cell(id, record_.after.tree.find(id));
  if (!*added) return repeat_step(added.ok());
  const PartGraph::Cell& cell = *graph_.labelled_cell(id);
  constexpr std::size_t usual_parts = 16;
  if (!sides_.reserve(usual_parts) || !families_.reserve(2 * usual_parts) || !links_.grow_to(graph_.size()))
    return false;
  for (std::uint32_t part = cell.first_part; part < cell.end_part; ++part) {
    graph_[part].owner = part;
    if (!add_family({.open_sides = 1}) || !sides_.push_back({part, families_.back().parent, {}, {part, part}}))
      return false;
    include(sides_.back().island, graph_[part]);
    note_growth(part);
  }
  if (!record_.knows_before) return group_by_chunks(cell);
  stage_ = Stage::label_before;
  return true;
}

bool LockstepSearch::label_before(std::size_t index) {
  const ChunkId id = record_.changed[index];
  const Result<bool> added = before_.try_add_cell(id, record_.before(index));
  if (!*added) return added.ok();
  const Point origin = record_.after.origin(id);
  Box reach = reach_of(record_);
  if (!reach.empty()) reach = {reach.min - origin, reach.max - origin};
  return match_.start(before_.labels(), graph_.labels(), record_.after.chunk_size(), reach, record_.scope.adds) &&
         inherit_once_paired(index);
}

/// Puts each part of a changed chunk in the families of the old parts that it comes from.
bool LockstepSearch::inherit_once_paired(std::size_t index) {
  stage_ = match_.finished() ? Stage::label : Stage::pair_parts;
  if (!match_.finished()) return true;
  const PartGraph::Cell before = *before_.labelled_cell(record_.changed[index]);
  const PartGraph::Cell after = *graph_.labelled_cell(record_.changed[index]);
  glances_ += std::ssize(match_.pairs);
  const Array<PartPlace>& pieces = change_.pieces.parts;
  const auto is_piece = [&](PartPlace old) { return std::binary_search(pieces.begin(), pieces.end(), old); };
  for (std::uint32_t part = before.first_part; part < before.end_part; ++part) {
    Part& old = before_[part];
    const bool touched = match_.before_fates[old.number].touched || is_piece(old);
    if (!add_family({.touched = touched, .old = true, .was_held = old.anchored, .old_part = part})) return false;
    old.owner = families_.back().parent;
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
  bool held = cell.near_anchor || loses_any(record_, change_.holding);
  for (std::uint32_t part = cell.first_part; part < cell.end_part; ++part) held = held || graph_[part].anchored;
  if (!add_family({.touched = true, .old = true, .was_held = held})) return false;
  const std::uint32_t family = families_.back().parent;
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
  families_[root_of(families_, before_[old_part].owner)].led_on |= leads_on;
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

bool LockstepSearch::start_turn(std::uint32_t side) {
  return sides_[side].parent != side || (sides_[side].ended() ? end_side(side) : turns_.push_back(side));
}

bool LockstepSearch::take_turn(std::uint32_t side) {
  const std::uint32_t part = sides_[side].waiting.head;
  const Result<bool> listed = graph_.try_neighbours(part, linked_);
  if (!*listed) return repeat_step(listed.ok());
  if (!links_.grow_to(graph_.size())) return false;
  if (rejoining_ && part >= sides_.size()) {
    const Result<Rejoining::Answer> joined = rejoining_->holds_other_ground(graph_[part]);
    if (!joined || *joined == Rejoining::Answer::ask_again) return repeat_step(joined.ok());
    if (*joined == Rejoining::Answer::yes) spare_as_joined(side);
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
  }
  note_growth(side);
  turns_[kept_++] = side;
  return !sides_[side].ended() || end_side(side);
}

bool LockstepSearch::look_for_lost_anchor() {
  glances_ += glances_per_step;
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

/// Reports a side that is sure to fall, and forgets one that is sure to stay.
void LockstepSearch::judge(std::uint32_t side) {
  const Family& family = family_of(side);
  const bool falls = loses_every_free_side(family) || family.anchored || !record_.knows_before ||
                     clearly_smaller(sides_[side].island.twice_area, family.largest);
  if (family.touched && falls) {
    start_report(side);
  } else if (family.touched ? family.open_sides + family.ended_sides > 1 : family.open_sides > 0) {
    undecided_[kept_++] = side;
  }
}

/// What is still undecided at the end are the equally large remains of ground that was afloat.
void LockstepSearch::choose_survivor(std::uint32_t side) {
  const auto order = [this](std::uint32_t rival) {
    const Island& island = sides_[rival].island;
    return std::tuple(survivor_rank(island.bounds), island.bounds.min, island.twice_area, rival);
  };
  Family& family = family_of(side);
  if (family.survivor == no_index || order(side) < order(family.survivor)) std::swap(side, family.survivor);
  if (family.touched && side != no_index) start_report(side);
}

void LockstepSearch::start_report(std::uint32_t side) {
  const Family& family = family_of(side);
  report_ = {.side = side, .was_held = family.was_held || family.anchored};
  if (family.led_on) report_.source = before_[family.old_part];
  next_to_report_ = sides_[side].members.head;
}

bool LockstepSearch::report_next_part() {
  const std::uint32_t part = std::exchange(next_to_report_, links_[next_to_report_].next_member);
  if (graph_[part].awaits_key && !graph_.give_key(part)) return false;
  include(report_.island, graph_[part]);
  ++report_.part_count;
  report_.when = when_;
  const bool is_last = next_to_report_ == no_index;
  glances_ += is_last ? glances_per_step : 1;
  return !is_last || found_.push_back(report_);
}

bool LockstepSearch::append_parts(const Found& found, Array<PartPlace>& out) {
  if (!out.reserve(out.size() + found.part_count)) return false;
  for (std::uint32_t part = sides_[found.side].members.head; part != no_index; part = links_[part].next_member)
    out.push_reserved(graph_[part]);
  return true;
}

bool LockstepSearch::has_part_in(std::uint32_t side, const PartGraph::Cell& cell) {
  for (std::uint32_t part = cell.first_part; part < cell.end_part; ++part) {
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

  std::int64_t visits_left = found.part_count;
  const auto visit_near = [&](ChunkId id) {
    const PartGraph::Cell* const cell = graph_.labelled_cell(id);
    if (!cell) return true;
    visits_left -= cell->end_part - cell->first_part;
    return visits_left >= 0 && (!has_part_in(found.side, *cell) || out.push_back(id));
  };
  const auto visit_edited = [&](ChunkId edited, const Slot& /*mine*/, const Slot& /*theirs*/) {
    const std::array near = with_neighbours(edited);
    return --visits_left >= 0 && (!differs(edited) || std::all_of(near.begin(), near.end(), visit_near));
  };
  if (searched.for_each_difference(other.tree, visit_edited)) return true;

  // The edits would cost more than the island's parts, or memory ran out. This finds all of its chunks again.
  for (std::uint32_t part = sides_[found.side].members.head; part != no_index; part = links_[part].next_member) {
    const std::array near = with_neighbours(graph_[part].chunk);
    if (std::any_of(near.begin(), near.end(), differs) && !out.push_back(graph_[part].chunk)) return false;
  }
  return true;
}

bool LockstepSearch::add_family(Family family) {
  family.parent = static_cast<std::uint32_t>(families_.size());
  return families_.push_back(family);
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
  keeper.led_on |= other.led_on;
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
