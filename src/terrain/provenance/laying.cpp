#include "terrain/provenance/laying.hpp"

#include <algorithm>
#include <bit>

#include "core/errors.hpp"
#include "terrain/provenance/convex_laying.hpp"
#include "terrain/provenance/patches.hpp"
#include "terrain/seams.hpp"

namespace karst::detail {
namespace {

/// Null if the edit, which must have staged some chunk, leaves this one alone.
const Chunk* staged_chunk(const Laying& laying, ChunkId id) {
  // A binary search whose steps are products, since a branch on the comparison could not be predicted.
  const auto key = [](ChunkId of) { return order_key(Point{of.y, of.x}); };
  const Replacement* found = laying.staged.data();
  for (std::size_t count = laying.staged.size(); count > 1; count -= count / 2)
    found += count / 2 * static_cast<std::size_t>(key(found[count / 2].id) <= key(id));
  return key(found->id) == key(id) ? found->after : nullptr;
}

ChunkWithSides as_staged(ChunkWithSides ground, const Laying& laying, ChunkId id) {
  if (const Chunk* staged = staged_chunk(laying, id)) ground.chunk = staged;
  for (const Side side : all_sides) {
    if (const Chunk* staged = staged_chunk(laying, neighbour(id, side))) ground.beside[side] = staged;
  }
  return ground;
}

bool has_empty_space(const Chunk& chunk) {
  return chunk.empty() || std::any_of(chunk.edges().begin(), chunk.edges().end(), is_open);
}

/// What the edit makes of each material of the wall.
MaterialMap wall_map(const CheckedEdit& work) {
  MaterialMap map;
  for (std::size_t id = 0; id < map.size(); ++id) {
    const auto before = static_cast<MaterialId>(id);
    const bool taken = before == no_material || (work.kind == EditKind::place && work.only.contains(before));
    map[id] = taken ? work.material : before;
  }
  return map;
}

/// Null if the brush does not reach the chunk.
const BrushSpan* span_over(std::span<const BrushSpan> spans, ChunkId id) {
  const auto after_it = [](ChunkId other, const BrushSpan& span) { return other < span.first; };
  const auto next = std::upper_bound(spans.begin(), spans.end(), id, after_it);
  if (next == spans.begin()) return nullptr;
  const BrushSpan& span = *std::prev(next);
  return span.first.y == id.y && id.x < span.first.x + span.count ? &span : nullptr;
}

}  // namespace

LayingRecorder::~LayingRecorder() {
  for (const ChunkMarks* marks : spare_) destroy(spare_.allocator(), marks);
}

Status LayingRecorder::prepare(State& state, std::span<const Laying> layings, bool alone) {
  constexpr std::size_t most_spare = 16;
  if (layings.empty()) return {};
  provenance_ = own_provenance(state, pool_);
  if (!provenance_) return out_of_memory;
  wall_follows_ground_ = alone && provenance_->marks.empty() && provenance_->wall_hash == state.hash_sum;
  if (wall_follows_ground_) {
    // Otherwise the commit would have to copy the nodes that the two share.
    provenance_->wall.release(pool_);
    return {};
  }
  if (!spare_.reserve(most_spare)) return out_of_memory;
  for (const Laying& laying : layings) {
    for (const Replacement& chunk : laying.staged) KARST_TRY(mark_chunk(state, laying, chunk));
    const std::size_t walls = old_walls_.size();
    KARST_TRY(extend_wall(state, laying));
    if (old_walls_.size() > walls) KARST_TRY(drop_implied_marks(state, laying));
  }
  return {};
}

void LayingRecorder::finish(State& state, bool committed) {
  if (!provenance_) return;
  if (wall_follows_ground_) set_wall(*provenance_, state, pool_);
  for (; !old_marks_.empty(); old_marks_.pop_back()) {
    auto& [id, marks] = old_marks_.back();
    [[maybe_unused]] const bool done = committed || provenance_->marks.exchange(id, marks, pool_);
    assert(done);
    recycle(marks);
  }
  for (; !old_walls_.empty(); old_walls_.pop_back()) {
    auto& [id, chunk] = old_walls_.back();
    [[maybe_unused]] const bool done = committed || exchange_wall(*provenance_, id, chunk, pool_);
    assert(done);
    pool_.release(chunk);
  }
  provenance_ = nullptr;
}

Status LayingRecorder::mark_chunk(const State& state, const Laying& laying, const Replacement& chunk) {
  // Whether the edit leaves no open edge along any side that it changes.
  bool seams_closed = true;
  for (unsigned sides = chunk.changed_sides; sides != 0; sides &= sides - 1) {
    const auto side = static_cast<Side>(std::countr_zero(sides));
    const ChunkId other = neighbour(chunk.id, side);
    const Chunk* const staged = staged_chunk(laying, other);
    seams_closed &= staged && !runs_differ(chunk.after->runs(side), staged->runs(opposite(side)));
    // Ground that is laid up to a chunk's side buries the open edges along it, though that chunk does not change.
    if (!staged && provenance_->marks.find(other)) KARST_TRY(rebuild_marks(state, laying, other, false));
  }
  const Result<bool> amended = seams_closed ? amend_marks(state, laying, chunk) : false;
  KARST_TRY(amended);
  return *amended ? Status() : rebuild_marks(state, laying, chunk.id, chunk.reshaped);
}

/// The quick way, which reads only what is near the brush. False if the case is not for it.
Result<bool> LayingRecorder::amend_marks(const State& state, const Laying& laying, const Replacement& chunk) {
  const ChunkMarks* const old = provenance_->marks.find(chunk.id);
  // It keeps the edges that were dug away beyond the brush, so a list with too many of those is rebuilt.
  const bool suits = old && old->frames.empty() && !chunk.reshaped && !chunk.after->uniform() &&
                     old->original.size() <= 2 * std::size_t{chunk.after->edge_count} + 16;
  if (!suits) return false;
  const ConvexLaying change{laying.work.shape, state.origin(chunk.id), state.chunk_size(), *chunk.before, *chunk.after};
  const Result<bool> amended = amend_original_edges(change, old->original, edges_);
  if (!*amended) return amended;
  ChunkMarks* const marks = fresh_marks(chunk.id);
  if (marks && marks->original.assign(edges_)) return replace_marks(chunk.id, marks) ? amended : out_of_memory;
  release(marks, pool_);
  return out_of_memory;
}

/// After the edit, an open edge is original unless it was there before, and was dug.
Status LayingRecorder::rebuild_marks(const State& state, const Laying& laying, ChunkId id, bool reshaped) {
  const ChunkWithSides before(state.tree, id);
  const ChunkWithSides after = as_staged(before, laying, id);
  if (!list_open_edges(before, state.chunk_size(), edges_) || !finder_.find(state, id, edges_) ||
      !list_open_edges(after, state.chunk_size(), edges_)) {
    return out_of_memory;
  }
  ChunkMarks* marks = fresh_marks(id);
  if (!marks) return out_of_memory;
  const ChunkMarks* const old = provenance_->marks.find(id);
  Status status;
  if (after.chunk != before.chunk) {
    status = lay_patches(state, old, *before.chunk, *after.chunk, {provenance_->frame}, *marks, pool_);
  } else if (!share_patches(old, *marks)) {
    status = out_of_memory;
  }
  // With no more slack than is needed, even a thin coat over a dug edge is original.
  const std::int32_t slack = reshaped ? slack_for(state, *after.chunk) : slack_of_one_edit;
  if (!finder_.matcher.subtract(edges_, finder_.dug, slack, marks->original)) status = out_of_memory;
  const Result<bool> needless = status ? is_needless(state, *marks, *after.chunk) : status.error();
  if (!needless || *needless) recycle(std::exchange(marks, nullptr));
  KARST_TRY(needless);
  return (!marks && !old) || replace_marks(id, marks) ? Status() : out_of_memory;
}

/// `edges_` holds the open edges of `ground`.
Result<bool> LayingRecorder::is_needless(const State& state, const ChunkMarks& marks, const Chunk& ground) {
  if (edges_.empty()) return marks.patches->empty();
  if (provenance_->wall.find(marks.id).hash != ground.hash) return false;
  return finder_.is_implied(state, marks);
}

Status LayingRecorder::extend_wall(const State& state, const Laying& laying) {
  std::span<const BrushSpan> spans;
  const auto lay_brush = [&](ChunkId id, const Chunk& wall) -> const Chunk* {
    if (spans.empty()) spans = *splitter_.split(laying.work.shape, state.shift, state.options.max_edit_chunks);
    if (spans.empty()) return nullptr;  // The ground's own split succeeded, so only memory can have run out.
    const BrushSpan* const span = span_over(spans, id);
    if (!span) return retain(&wall);
    const MaterialMap map = wall_map(laying.work);
    const EditPlan plan{state, map, laying.work.shape.bounds(), laying.work.kind == EditKind::place,
                        laying.work.material};
    SideEffects ignored;
    ChunkRef laid = cutter_.cut_and_simplify(wall, plan.brush_in(id, span->brush), plan.simplifying(), ignored);
    return laid && shows(wall, laid->layer()) ? retain(&wall) : laid.detach();
  };

  for (const Replacement& chunk : laying.staged) {
    const Chunk& wall = provenance_->wall.find(chunk.id);
    if (laying.work.kind == EditKind::fill && !has_empty_space(wall)) continue;
    const Chunk* next = same_ground(wall, *chunk.before) ? retain(chunk.after) : lay_brush(chunk.id, wall);
    if (!next) return out_of_memory;
    if (next == &wall) {
      pool_.release(next);
    } else if (old_walls_.reserve(old_walls_.size() + 1) && exchange_wall(*provenance_, chunk.id, next, pool_)) {
      old_walls_.push_reserved({chunk.id, next});
    } else {
      pool_.release(next);
      return out_of_memory;
    }
  }
  return {};
}

/// So ground that is laid where nothing has been dug costs no marks, whatever has happened elsewhere.
Status LayingRecorder::drop_implied_marks(const State& state, const Laying& laying) {
  for (const Replacement& chunk : laying.staged) {
    const ChunkMarks* const marks = provenance_->marks.find(chunk.id);
    if (!marks || provenance_->wall.find(chunk.id).hash != chunk.after->hash) continue;
    const Result<bool> implied = finder_.is_implied(state, *marks);
    KARST_TRY(implied);
    if (*implied && !replace_marks(chunk.id, nullptr)) return out_of_memory;
  }
  return {};
}

ChunkMarks* LayingRecorder::fresh_marks(ChunkId id) {
  ChunkMarks* marks = nullptr;
  if (spare_.empty()) {
    marks = create<ChunkMarks>(spare_.allocator(), spare_.allocator());
  } else {
    marks = spare_.back();
    spare_.pop_back();
  }
  if (marks) marks->id = id;
  return marks;
}

/// Takes over the reference, also when it fails.
bool LayingRecorder::replace_marks(ChunkId id, const ChunkMarks* marks) {
  if (!old_marks_.reserve(old_marks_.size() + 1) || !provenance_->marks.exchange(id, marks, pool_)) {
    release(marks, pool_);
    return false;
  }
  old_marks_.push_reserved({id, marks});
  return true;
}

void LayingRecorder::recycle(const ChunkMarks* marks) {
  const bool reusable = marks && marks->refs.unique() && marks->frames.empty() && marks->patches->empty();
  if (!reusable || spare_.size() == spare_.capacity()) return release(marks, pool_);
  spare_.push_reserved(const_cast<ChunkMarks*>(marks));
}

}  // namespace karst::detail
