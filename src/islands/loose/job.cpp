#include "islands/loose/job.hpp"

#include <algorithm>
#include <tuple>

#include "core/shared.hpp"
#include "core/sort.hpp"
#include "islands/loose/work.hpp"

namespace karst::detail {
namespace {

/// The steps by which searches for the remains of pieces may overdraw a budget. Without any, a piece that is dug in
/// every frame would never fall under a small one.
constexpr std::int64_t most_overdraft = 512;

/// Comparing this many parts with another ground, or listing them for a task, is a step. So is trying this many fills.
constexpr std::uint32_t parts_per_step = 4;
constexpr std::int64_t fills_per_step = 32;

constexpr std::int64_t beyond(std::int64_t steps, std::int64_t free) { return steps > free ? steps - free : 0; }

/// Islands that are alike in this can share a task.
auto past_of(const LockstepSearch::Found& found) { return std::tie(found.was_held, found.source); }

/// Says what is known of an island's past over all the searches that have led to it.
LockstepSearch::Found with_whole_past(LockstepSearch::Found found, const Change& change) {
  if (change.falling == Falling::unless_joined) {
    found.was_held = false;
    found.source = change.pieces.source;
  } else if (change.falling == Falling::all || (!change.record().knows_before && change.has_anchors())) {
    found.was_held = true;
  }
  if (found.was_held || !change.has_anchors()) found.source.reset();
  return found;
}

}  // namespace

// A task copies its anchors, and undoing takes a few nodes of a tree and a slot for each chunk.
std::int64_t steps_to_start_like(const Change& change) { return 24 + std::ssize(change.anchors) / 16; }
std::int64_t steps_to_undo(const Change& change) { return 4 + std::ssize(change.record().changed) / 4; }

LooseTask::LooseTask(const LooseTask& other) noexcept : turn(other.turn), job_(other.job_), position_(other.position_) {
  retain_shared(job_);
}

LooseTask& LooseTask::operator=(LooseTask other) noexcept {
  std::swap(job_, other.job_);
  position_ = other.position_;
  turn = other.turn;
  return *this;
}

LooseTask::~LooseTask() { release_shared(job_); }

Result<LooseTask> LooseTask::start(EditReport report, std::span<const Shape> anchors, const MaterialSet& holding,
                                   Falling falling, std::int64_t position) {
  KARST_TRY(report.status());
  assert(report.record.get()->has_ground);
  Allocator* const allocator = report.record.get()->after.allocator;
  LooseTask task;
  task.job_ = create<LooseJob>(allocator, allocator);
  task.position_ = position;
  if (!task.job_ || !task.job_->change.anchors.assign(anchors)) return out_of_memory;
  Change& change = task.job_->change;
  change.report = std::move(report);
  change.holding = holding;
  change.falling = falling;
  return task;
}

LockstepSearch& LooseTask::progress() const {
  if (!job_->progress) job_->progress.emplace(job_->change, PartDetail::keys, job_->memory.get());
  return *job_->progress;
}

bool LooseTask::note_memory(bool has_memory) const {
  if (!has_memory) job_->progress.reset();
  return has_memory;
}

bool LooseTask::run(const ChunkMap& now, std::int64_t& budget, LooseIslands& result, LooseWork& work) {
  // There can be a task for each piece and each fill, so only that of a report has free steps.
  const bool follows_pieces = !change().pieces.parts.empty();
  const bool has_free_steps = !follows_pieces && position_ < 0;
  const std::int64_t funds = std::max<std::int64_t>(budget + (follows_pieces && !turn.traces ? most_overdraft : 0), 0);
  if (funds == 0 && !has_free_steps) return true;
  LockstepSearch& search = progress();
  if (!note_memory(has_free_steps ? search.take_free_steps() : search.advance(position_))) return false;
  // What the changed chunks leave of the free steps is for handing on islands.
  const std::int64_t free_to_search = has_free_steps ? search.free_steps() : 0;
  const std::int64_t free_to_hand_on = has_free_steps ? most_free_steps - free_to_search : 0;

  // After a rollback the search may be further on than this task, which must not show.
  const std::int64_t from = std::max<std::int64_t>(position_, 0);
  std::int64_t limit = from + free_to_search + funds;
  Handover handover{now, work, result.islands, Array<Found>(now.allocator)};
  for (std::size_t next = search.found_before(from);; ++next) {
    if (!note_memory(search.advance(limit, next + 1))) return false;
    if (next == search.found().size() || search.found()[next].when >= limit) break;
    const Found& one = search.found()[next];
    if (!hand_on(one, handover)) return false;
    limit = std::max(from + free_to_search + funds - beyond(handover.steps, free_to_hand_on), one.when + 1);
  }
  const bool ends = search.finished() && search.last_step() < limit;
  if (!follow_up_disturbed(handover) || (ends && search.spared_too_much() && !repeat_sparing_none(work.tasks)))
    return false;

  const std::int64_t searched = (ends ? std::clamp(search.steps(), from, limit) : limit) - from;
  result.steps += searched + handover.steps;
  budget -= beyond(searched, free_to_search) + beyond(handover.steps, free_to_hand_on);
  position_ = limit;
  if (ends) *this = LooseTask();
  return true;
}

/// How much the comparison can skip differs between peers, so it is charged as if it could skip nothing.
Result<bool> LooseTask::is_undisturbed(const Found& one, const ChunkMap& ground, Handover& handover) const {
  if (ground.hash_sum == change().record().after.hash_sum) return true;
  handover.steps += 1 + one.part_count / parts_per_step;
  Array<ChunkId> disturbed(ground.allocator);
  if (!progress().append_disturbed(one, ground, disturbed)) return out_of_memory;
  return disturbed.empty();
}

Result<bool> LooseTask::trace(const Found& one, Handover& handover) const {
  LooseWork& work = handover.work;
  handover.steps += std::ssize(work.fills) / fills_per_step;
  const std::optional<std::uint32_t> fill = work.first_fill_near(*this, one.island.bounds);
  if (!fill) return false;
  const Change& filling = work.fills[*fill].change();
  handover.steps += steps_to_undo(filling) + one.part_count / parts_per_step;
  HeldMap before(filling.record().after);
  if (!before.undo(filling.record())) return out_of_memory;
  const Result<bool> undisturbed = is_undisturbed(one, *before, handover);
  KARST_TRY(undisturbed);
  if (*undisturbed) {
    Array<PartPlace> parts(before->allocator);
    if (!progress().append_parts(one, parts) || !work.note_loose_before(*fill, parts)) return out_of_memory;
  } else {
    handover.steps += steps_to_start_like(change());
    const Found with_no_past{.island = one.island, .side = one.side, .part_count = one.part_count};
    if (!follow_up({&with_no_past, 1}, *before, {*fill, true}, work.tasks)) return out_of_memory;
  }
  return true;
}

bool LooseTask::hand_on(const Found& one, Handover& handover) const {
  ++handover.steps;
  const Result<bool> is_traced = trace(one, handover);
  if (!is_traced) return false;
  // A trace delivers at its end. Any other task does so at once, since a fill may have a long wait.
  if ((turn.traces && *is_traced) || handover.now.shift != change().record().after.shift) return true;
  const Result<bool> undisturbed = is_undisturbed(one, handover.now, handover);
  if (!undisturbed) return false;
  if (*undisturbed) return handover.islands.push_back(one.island);

  // Each change of past may cost a task.
  const Found edited = with_whole_past(one, change());
  handover.steps += 1 + one.part_count / parts_per_step;
  if (handover.disturbed.empty() || past_of(edited) != past_of(handover.disturbed.back()))
    handover.steps += steps_to_start_like(change()) + (edited.source ? steps_to_undo(change()) : 0);
  return handover.disturbed.push_back(edited);
}

bool LooseTask::follow_up_disturbed(Handover& handover) const {
  Array<Found>& disturbed = handover.disturbed;
  sort_compactly(disturbed.begin(), disturbed.end(),
                 [](const Found& a, const Found& b) { return past_of(a) < past_of(b); });
  for (const Found* first = disturbed.begin(); first != disturbed.end();) {
    const Found* const end = std::find_if(first, std::as_const(disturbed).end(),
                                          [&](const Found& one) { return past_of(one) != past_of(*first); });
    if (!follow_up({std::exchange(first, end), end}, handover.now, handover.work.latest_turn(), handover.work.tasks))
      return false;
  }
  return true;
}

bool LooseTask::follow_up(std::span<const Found> found, const ChunkMap& now, Turn its_turn,
                          Array<LooseTask>& out) const {
  const ChunkMap& then = change().record().after;
  LoosePieces pieces{HeldMap(then), Array<PartPlace>(now.allocator), found[0].source};
  // Whatever is left of the pieces has ground in one of these.
  Array<ChunkId> chunks(now.allocator);
  LockstepSearch& search = progress();
  for (const Found& one : found) {
    if (!search.append_parts(one, pieces.parts) || !search.append_disturbed(one, now, chunks)) return false;
  }
  if (!sort_places(pieces.parts)) return false;
  sort_unique(chunks);
  if (pieces.source && change().falling == Falling::unless_joined) {
    pieces.source_ground = change().pieces.source_ground;
  } else if (pieces.source) {
    pieces.source_ground = HeldMap(then);
    if (!pieces.source_ground.undo(change().record())) return false;
  }

  Result<LooseTask> task = start(*report_of_step(then, now, chunks, {}, {.reach = Box()}), change().anchors,
                                 change().holding, found[0].was_held ? Falling::all : Falling::unless_joined);
  if (!task) return false;
  task->look_for(std::move(pieces));
  task->turn = its_turn;
  return out.push_back(*std::move(task));
}

bool LooseTask::repeat_sparing_none(Array<LooseTask>& out) const {
  LoosePieces pieces{change().pieces.ground, Array<PartPlace>(job_->allocator)};
  Result<LooseTask> task = start(change().report, change().anchors, change().holding, Falling::all);
  if (!task || !pieces.parts.assign(change().pieces.parts)) return false;
  task->look_for(std::move(pieces));
  task->turn = turn;
  return out.push_back(*std::move(task));
}

}  // namespace karst::detail
