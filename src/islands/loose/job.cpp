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

bool LooseTask::advance(std::int64_t limit) const {
  LooseJob& job = *job_;
  if (!job.progress) job.progress.emplace(job.change, PartDetail::keys, job.memory.get());
  if (job.progress->advance(limit)) return true;
  job.progress.reset();
  return false;
}

bool LooseTask::run(const ChunkMap& now, std::int64_t& budget, LooseIslands& result, LooseWork& work) {
  // There can be a task for each piece and each fill, so their free steps come out of the budget too.
  const bool follows_pieces = !change().pieces.parts.empty();
  if (follows_pieces && budget <= (turn.traces ? 0 : -most_overdraft)) return true;
  const std::int64_t from = std::max<std::int64_t>(position_, 0);
  const std::int64_t limit = from + std::clamp<std::int64_t>(budget, 0, INT64_MAX - from);
  if (!advance(limit)) return false;

  // After a rollback the search may be further on than this task, which must not show.
  const LockstepSearch& search = *job_->progress;
  const auto found_before = [&](std::int64_t step) {
    const std::span<const Found> all = search.found();
    return std::partition_point(all.begin(), all.end(), [step](const Found& one) { return one.when < step; });
  };
  const std::span<const Found> found{found_before(position_), found_before(limit)};
  if (!trace(found, work) || !deliver(found, now, result.islands, work)) return false;
  const bool ends = search.finished() && search.last_step() < limit;
  if (ends && search.spared_too_much() && !repeat_sparing_none(work.tasks)) return false;

  const std::int64_t taken = (ends ? std::clamp(search.charged(), from, limit) : limit) - from;
  const std::int64_t free_steps = position_ < 0 ? search.free_steps() : 0;
  result.steps += taken + free_steps;
  budget -= taken + (follows_pieces ? free_steps : 0);
  position_ = limit;
  if (ends) *this = LooseTask();
  return true;
}

Result<bool> LooseTask::is_undisturbed(const Found& one, const ChunkMap& ground) const {
  const ChunkMap& then = change().record().after;
  if (ground.hash_sum == then.hash_sum) return true;
  Array<ChunkId> disturbed(ground.allocator);
  if (!job_->progress->append_disturbed(one, ground, disturbed)) return out_of_memory;
  return disturbed.empty();
}

bool LooseTask::trace(std::span<const Found> found, LooseWork& work) const {
  for (const Found& one : found) {
    const std::optional<std::uint32_t> fill = work.first_fill_near(*this, one.island.bounds);
    if (!fill) continue;
    const EditRecord& record = work.fills[*fill].change().record();
    HeldMap before(record.after);
    if (!before.undo(record)) return false;
    const Result<bool> undisturbed = is_undisturbed(one, *before);
    if (!undisturbed) return false;
    if (*undisturbed) {
      Array<PartPlace> parts(before->allocator);
      if (!job_->progress->append_parts(one, parts) || !work.note_loose_before(*fill, parts)) return false;
    } else {
      const Found with_no_past{.island = one.island, .side = one.side, .part_count = one.part_count};
      if (!follow_up({&with_no_past, 1}, *before, {*fill, true}, work.tasks)) return false;
    }
  }
  return true;
}

bool LooseTask::deliver(std::span<const Found> found, const ChunkMap& now, Array<Island>& islands,
                        LooseWork& work) const {
  if (now.shift != change().record().after.shift) return true;
  Array<Found> disturbed(now.allocator);
  for (const Found& one : found) {
    // A trace delivers at its end. Any other task does so at once, since a fill may have a long wait.
    if (turn.traces && work.first_fill_near(*this, one.island.bounds)) continue;
    const Result<bool> undisturbed = is_undisturbed(one, now);
    if (!undisturbed ||
        !(*undisturbed ? islands.push_back(one.island) : disturbed.push_back(with_whole_past(one, change()))))
      return false;
  }

  const auto past = [](const Found& one) { return std::tie(one.was_held, one.source); };
  sort_compactly(disturbed.begin(), disturbed.end(), [&](const Found& a, const Found& b) { return past(a) < past(b); });
  for (const Found* first = disturbed.begin(); first != disturbed.end();) {
    const Found* const end = std::find_if(first, std::as_const(disturbed).end(),
                                          [&](const Found& one) { return past(one) != past(*first); });
    if (!follow_up({std::exchange(first, end), end}, now, work.latest_turn(), work.tasks)) return false;
  }
  return true;
}

bool LooseTask::follow_up(std::span<const Found> found, const ChunkMap& now, Turn its_turn,
                          Array<LooseTask>& out) const {
  const ChunkMap& then = change().record().after;
  LoosePieces pieces{HeldMap(then), Array<PartPlace>(now.allocator), found[0].source};
  // Whatever is left of the pieces has ground in one of these.
  Array<ChunkId> chunks(now.allocator);
  LockstepSearch& search = *job_->progress;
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
