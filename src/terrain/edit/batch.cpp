// Batches of edits. Edits do not commute, but those that share no chunk do; so a batch runs in waves of such edits,
// each wave staged in parallel and committed at once.
#include <algorithm>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/sort.hpp"
#include "terrain/edit/editor.hpp"
#include "terrain/history/draft.hpp"

namespace karst {
namespace detail {
namespace {

class Batch {
 public:
  Batch(Editor& editor, std::span<const Edit> edits, const TaskRunner* tasks)
      : editor_(editor),
        edits_(edits),
        tasks_(tasks),
        jobs_(editor.state.allocator),
        changed_(editor.state.allocator) {}

  /// On failure the state is part-way, and the caller puts it back.
  Result<EditReport> run(const State& before) {
    KARST_TRY(prepare());
    if (!assign_waves() || !ensure_workers()) return out_of_memory;
    for (std::size_t first = 0, end = 0; first < jobs_.size(); first = end) {
      while (end < jobs_.size() && jobs_[end].wave == jobs_[first].wave) ++end;
      KARST_TRY(run_wave(std::span(jobs_).subspan(first, end - first)));
    }
    editor_.changed.swap(changed_);
    return editor_.report_between(before, editor_.state, scope_);
  }

 private:
  struct Job {
    Shape brush;
    std::size_t edit = 0;
    std::size_t wave = 0;
    Error error;
    /// The range of a stager's chunks that it staged.
    const EditStager* stager = nullptr;
    std::size_t first_staged = 0;
    std::size_t staged = 0;
  };

  [[nodiscard]] CheckedEdit work_of(std::size_t index, const Shape& brush) const {
    const Edit& edit = edits_[index];
    return {edit.kind, brush, edit.material, edit.only};
  }

  Status prepare() {
    if (!jobs_.reserve(edits_.size())) return out_of_memory;
    for (std::size_t i = 0; i < edits_.size(); ++i) {
      Shape made;
      const Result<const Shape*> brush = prepare_brush(editor_.state, work_of(i, edits_[i].shape), made);
      if (!brush) return at_index(brush.error(), i);
      if (const Status fits = check_edit_size(editor_.state, **brush); !fits) return at_index(fits.error(), i);
      if (!(*brush)->empty()) jobs_.push_reserved({**brush, i});
    }
    return {};
  }

  /// An edit goes in the wave after the last one that used any of its chunks. The chunks are folded onto a small
  /// table, which can only make edits wait that need not.
  bool assign_waves() {
    constexpr std::int32_t side = 64;
    Array<std::uint32_t> waves(editor_.state.allocator);
    if (!waves.resize(side * side)) return false;
    for (Job& job : jobs_) {
      const ChunkRange range = editor_.state.chunks_meeting(job.brush.bounds());
      const auto for_each_cell = [&](auto visit) {
        for (std::int32_t y = range.min.y; y <= std::min(range.max.y, range.min.y + side); ++y) {
          for (std::int32_t x = range.min.x; x <= std::min(range.max.x, range.min.x + side); ++x) {
            visit(waves[(y & (side - 1)) * side + (x & (side - 1))]);
          }
        }
      };
      for_each_cell([&](std::uint32_t wave) { job.wave = std::max<std::size_t>(job.wave, wave); });
      for_each_cell([&](std::uint32_t& wave) { wave = static_cast<std::uint32_t>(job.wave + 1); });
    }
    detail::sort_compactly(jobs_.begin(), jobs_.end(), [](const Job& a, const Job& b) {
      return a.wave != b.wave ? a.wave < b.wave : a.edit < b.edit;
    });
    return true;
  }

  bool ensure_workers() {
    Array<EditStager*>& more = editor_.more_stagers;
    if (!more.reserve(worker_count(tasks_) - 1)) return false;
    while (more.size() + 1 < worker_count(tasks_)) {
      auto* stager = create<EditStager>(editor_.state.allocator, editor_.state.allocator);
      if (!stager) return false;
      more.push_reserved(stager);
    }
    return true;
  }

  Status run_wave(std::span<Job> wave) {
    parallel_for(tasks_, wave.size(), [&](std::size_t worker, std::size_t index) {
      EditStager& stager = worker == 0 ? editor_.stager : *editor_.more_stagers[worker - 1];
      Job& job = wave[index];
      job.stager = &stager;
      job.first_staged = stager.staged.size();
      job.error = stager.stage(editor_.state, work_of(job.edit, job.brush)).error();
      if (!stager.list_beside(editor_.state)) job.error = out_of_memory;
      job.staged = stager.staged.size() - job.first_staged;
    });
    for (const Job& job : wave) {
      if (job.error.code != ErrorCode::none) return at_index(job.error, job.edit);
      if (job.staged == 0) continue;
      note_use(editor_.state, work_of(job.edit, job.brush));
      scope_.include(EditScope::of(edits_[job.edit].kind, job.brush));
    }
    const bool committed = record_layings(wave) && commit_wave();
    editor_.laying.finish(editor_.state, committed);
    return committed && changed_.append(editor_.changed) ? Status() : out_of_memory;
  }

  bool record_layings(std::span<const Job> wave) {
    Array<Laying> layings(editor_.state.allocator);
    bool alone = true;
    for (const Job& job : wave) {
      if (job.staged == 0) continue;
      const Laying laying{work_of(job.edit, job.brush),
                          std::span(job.stager->staged).subspan(job.first_staged, job.staged)};
      alone = alone && lays_ground(laying.work.kind);
      if (lays_ground(laying.work.kind) && !layings.push_back(laying)) return false;
    }
    return editor_.laying.prepare(editor_.state, layings, alone).ok();
  }

  bool commit_wave() {
    for (EditStager* other : editor_.more_stagers) {
      if (!other->staged.empty() && !editor_.stager.absorb(*other)) return false;
    }
    return editor_.commit_unreported();
  }

  Editor& editor_;
  std::span<const Edit> edits_;
  const TaskRunner* tasks_;
  Array<Job> jobs_;
  Array<ChunkId> changed_;
  EditScope scope_ = EditScope::none();
};

}  // namespace
}  // namespace detail

Result<EditReport> Terrain::apply(ListView<Edit> edits, const TaskRunner* tasks) {
  KARST_TRY(status());
  KARST_TRY(edits.status());
  detail::Editor* editor = detail::TerrainAccess::editor(*this);
  if (!editor) return detail::out_of_memory;
  detail::State before = editor->state;
  retain(before);
  Result<EditReport> report = detail::Batch(*editor, edits, tasks).run(before);
  if (!report) {
    editor->stager.discard();
    for (detail::EditStager* other : editor->more_stagers) other->discard();
    editor->adopt(before);
  }
  release(before, editor->stager.pool);
  return report;
}

}  // namespace karst
