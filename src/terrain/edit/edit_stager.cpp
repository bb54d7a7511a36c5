#include "terrain/edit/edit_stager.hpp"

#include <algorithm>
#include <cstdlib>

#include "chunk/overlay/layers.hpp"
#include "chunk/overlay/simplify_and_split.hpp"
#include "core/errors.hpp"
#include "core/lanes.hpp"
#include "terrain/edit/brush_core.hpp"

namespace karst::detail {
namespace {

bool overrides(EditKind kind) { return kind == EditKind::place || kind == EditKind::erase; }

MaterialId outcome(const CheckedEdit& work, MaterialId before, bool indestructible) {
  const bool clears = work.kind == EditKind::dig || work.kind == EditKind::erase;
  const MaterialId after = clears ? no_material : work.material;
  if (before == no_material) return work.kind == EditKind::paint ? before : after;
  const bool kept =
      work.kind == EditKind::fill || !work.only.contains(before) || (indestructible && !overrides(work.kind));
  return kept ? before : after;
}

/// A bit for each side whose runs differ.
unsigned changed_sides(const Chunk& a, const Chunk& b) {
  unsigned changed = 0;
  for_each_side([&](auto side) {
    const std::span<const Run> mine = a.runs(side);
    const std::span<const Run> theirs = b.runs(side);
    const std::size_t last = std::min(mine.size(), theirs.size()) - 1;
    const auto difference = [&](std::size_t i) {
      return std::bit_cast<std::uint32_t>(mine[i]) ^ std::bit_cast<std::uint32_t>(theirs[i]);
    };
    // Most sides have at most three runs, which this covers without a branch.
    std::size_t differs = (mine.size() ^ theirs.size()) | difference(0) | difference(last / 2) | difference(last);
    for (std::size_t i = 1; last > 2 && i < last; ++i) differs |= difference(i);
    changed |= (differs != 0 ? 1U : 0U) << side();
  });
  return changed;
}

/// Most brushes meet no other chunks than those under their corners, which can load while the brush is split.
void prefetch_corners(const State& state, const Box& box) {
  constexpr std::size_t usual_lines = 8;
  for (const Point corner : {box.min, Point{box.max.x, box.min.y}, Point{box.min.x, box.max.y}, box.max}) {
    prefetch(&state.tree.find(state.chunk_at(corner)), usual_lines);
  }
}

}  // namespace

void EditStager::plan(const State& state, const CheckedEdit& work) {
  removes_hard_ = adds_hard_ = did_simplify_ = false;
  overrides_ = overrides(work.kind);
  convex_ = work.shape.is_convex();
  for (int id = 0; id <= state.material_count; ++id) {
    const auto before = static_cast<MaterialId>(id);
    const bool hard = state.indestructible.contains(before);
    map_[before] = outcome(work, before, hard);
    if (map_[before] == before) continue;
    removes_hard_ |= hard;
    adds_hard_ |= state.indestructible.contains(map_[before]);
  }
}

ChunkRef EditStager::made(const Result<Layer>& layer, std::int32_t size) {
  return {pool, layer ? pool.make(*layer, size) : nullptr};
}

ChunkRef EditStager::edit_soft(const State& state, const Chunk& before, Layer brush) {
  const std::int32_t size = state.chunk_size();
  const Result<Layer> cut =
      convex_ ? overlay_.run_convex(before, brush, map_, size) : overlay_.run(before.layer(), brush, {&map_}, size);
  const bool same = cut && cut->edges.data() == before.edges().data() && cut->base == before.base;
  ChunkRef after = same ? ChunkRef(pool, retain(&before)) : made(cut, size);
  if (!after || !needs_simplify_and_split(before, *after)) return after;

  // Simplifying comes before the cut, so that it cannot push ground back into the brush.
  did_simplify_ = true;
  // A level is placed piece by piece, and a piece that was simplified would no longer meet the next one.
  const Result<Layer> kept_up =
      simplify_and_split(before.layer(), overrides_ ? 0 : state.options.tolerance.units(), size, simplified_);
  return made(kept_up ? overlay_.run(*kept_up, brush, {&map_}, size) : kept_up, size);
}

/// Layers taken from what is shown would keep its rounding for good, all over the chunk. So the old layers are edited.
ChunkRef EditStager::harden(const State& state, const Chunk& before, Layer brush, const ChunkRef& shown) {
  const std::int32_t size = state.chunk_size();
  const Result<Layer> mixed = overlay_.run(before.soft->layer(), brush, {&map_}, size);
  if (!shown || !mixed) return {pool, nullptr};
  const ChunkRef soft = extract(pool, *mixed, state.indestructible, false, size);
  const ChunkRef added = extract(pool, *mixed, state.indestructible, true, size);
  if (!soft || !added) return {pool, nullptr};
  const Result<Layer> both = overlay_.run(added->layer(), before.hard->layer(), {}, size);
  if (!both) return {pool, nullptr};
  const ChunkRef hard = extract(pool, *both, state.indestructible, true, size);
  if (!hard) return {pool, nullptr};
  // Rounding can take the last sliver from a layer, or from what is shown, and leave it in the other.
  if (soft->empty() || hard->empty() || !holds(shown->layer(), state.indestructible, true))
    return make_layered(pool, shown->layer(), before, state.indestructible, size);
  return {pool, pool.make(shown->layer(), size, &*soft, &*hard)};
}

ChunkRef EditStager::edit(const State& state, const Chunk& before, Layer brush) {
  const std::int32_t size = state.chunk_size();
  const ChunkLayers layers = layers_of(before, state.indestructible);
  if (adds_hard_ || (removes_hard_ && !layers.hard->empty())) {
    const Result<Layer> visible = overlay_.run(before.layer(), brush, {&map_}, size);
    if (!visible) return {pool, nullptr};
    const bool keeps_layers =
        before.soft && !overrides_ && holds(*visible, state.indestructible, false) && !shows(before, *visible);
    return keeps_layers ? harden(state, before, brush, made(visible, size))
                        : make_layered(pool, *visible, before, state.indestructible, size);
  }
  ChunkRef soft = edit_soft(state, *layers.soft, brush);
  if (!soft || layers.hard->empty()) return soft;
  if (same_ground(*soft, *layers.soft)) return {pool, retain(&before)};

  const Result<Layer> visible = overlay_.run(soft->layer(), layers.hard->layer(), {}, size);
  if (!visible) return {pool, nullptr};
  if (!holds(*visible, state.indestructible, false)) return {pool, retain(layers.hard)};
  if (!holds(*visible, state.indestructible, true)) return made(visible, size);
  if (shows(before, *visible)) return {pool, retain(&before)};
  return {pool, pool.make(*visible, size, &*soft, layers.hard)};
}

bool EditStager::replace(const State& state, ChunkId id, const Chunk& before, ChunkRef after) {
  if (!after) return false;
  if (same_ground(before, *after)) return true;
  if (!staged.push_back({id, &before, &*after})) return false;
  add_areas(before, state.chunk_size(), -1, areas);
  add_areas(*after.detach(), state.chunk_size(), 1, areas);
  return true;
}

bool EditStager::stage(const State& state, ChunkId id, ChunkRef after) {
  return replace(state, id, state.tree.find(id), std::move(after));
}

Status EditStager::stage_spans(const State& state, std::span<const BrushSpan> spans) {
  for (const BrushSpan& span : spans) {
    for (ChunkId id = span.first; id.x < span.first.x + span.count; ++id.x) {
      const Chunk& before = state.tree.find(id);
      if (before.uniform() && map_[before.base] == before.base) continue;
      const bool whole = before.uniform() && span.brush.edges.empty();
      ChunkRef after = whole ? ChunkRef(pool, &uniform_chunk(Rule{&map_}(before.base, span.brush.base)))
                             : edit(state, before, span.brush);
      if (!replace(state, id, before, std::move(after))) return out_of_memory;
    }
  }
  return {};
}

/// Whether more area changed than the rim outside the brush's core and all rounding could account for.
/// That settles nearly every edit without a look at the core.
bool EditStager::beyond_rounding(const State& state, const Shape& brush, std::size_t first,
                                 std::span<const std::int64_t> areas_before) const {
  if (did_simplify_) return false;
  const Point extent = brush.bounds().max - brush.bounds().min;
  std::int64_t doubt = 8 * (std::int64_t{extent.x} + extent.y) * (core_inset + 2 + state.options.tolerance.units());
  for (const Replacement& chunk : std::span(staged).subspan(first)) {
    doubt += 4 * std::int64_t{chunk.before->edge_count} * state.chunk_size();
  }
  for (std::size_t id = 1; id < areas_before.size(); ++id) {
    if (std::abs(areas[id] - areas_before[id]) > doubt) return true;
  }
  return false;
}

Status EditStager::stage(const State& state, const CheckedEdit& work) {
  prefetch_corners(state, work.shape.bounds());
  const Result<std::span<const BrushSpan>> spans =
      splitter_.split(work.shape, state.shift, state.options.max_edit_chunks);
  KARST_TRY(spans);
  plan(state, work);
  const std::size_t first = staged.size();
  std::array<std::int64_t, 256> copy;  // Only the defined materials' entries are written or read.
  const std::span<std::int64_t> areas_before(copy.data(), static_cast<std::size_t>(state.material_count) + 1);
  std::copy_n(areas.begin(), areas_before.size(), areas_before.begin());

  const Status status = stage_spans(state, *spans);
  const auto repeats = [&] {
    return staged.size() > first && !work.verbatim && work.shape.is_convex() &&
           !beyond_rounding(state, work.shape, first, areas_before) && !changes_core(state, work.shape, *spans, map_);
  };
  if (!status || repeats()) {
    for (const Replacement& chunk : std::span(staged).subspan(first)) pool.release(chunk.after);
    staged.truncate(first);
    std::copy(areas_before.begin(), areas_before.end(), areas.begin());
  }
  return status;
}

bool EditStager::list_beside(const State& state) {
  // The neighbours on one side ascend as the chunks do, so a cursor for each side finds those that are staged.
  std::array<std::size_t, 4> cursors{listed_, listed_, listed_, listed_};
  for (; listed_ < staged.size(); ++listed_) {
    const Replacement& chunk = staged[listed_];
    for (unsigned sides = changed_sides(*chunk.before, *chunk.after); sides != 0; sides &= sides - 1) {
      const auto side = static_cast<Side>(std::countr_zero(sides));
      const ChunkId other = neighbour(chunk.id, side);
      std::size_t& cursor = cursors[side];
      while (cursor + 1 < staged.size() && staged[cursor].id < other) ++cursor;
      if (staged[cursor].id != other && state.tree.slot(other).chunk && !beside.push_back(other)) return false;
    }
  }
  return true;
}

bool EditStager::absorb(EditStager& other) {
  if (!beside.append(other.beside) || !staged.append(other.staged)) return false;
  listed_ = staged.size();
  other.forget();
  for (std::size_t id = 0; id < areas.size(); ++id) areas[id] += std::exchange(other.areas[id], 0);
  return true;
}

void EditStager::sort_staged() {
  std::sort(staged.begin(), staged.end(), [](const Replacement& a, const Replacement& b) { return a.id < b.id; });
}

void EditStager::forget() {
  staged.clear();
  beside.clear();
  listed_ = 0;
}

void EditStager::discard() {
  for (const Replacement& chunk : staged) pool.release(chunk.after);
  forget();
  areas.fill(0);
}

}  // namespace karst::detail
