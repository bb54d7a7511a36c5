#include "terrain/edit/edit_stager.hpp"

#include <algorithm>
#include <cstdlib>

#include "chunk/overlay/layers.hpp"
#include "chunk/simplify/simplify.hpp"
#include "core/errors.hpp"
#include "core/lanes.hpp"
#include "core/sort.hpp"
#include "terrain/edit/brush_core.hpp"
#include "terrain/seams.hpp"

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

/// Whether a chunk holds anything that an edit changes. If not, it is left alone: a cut would still bend its edges to
/// their crossings with the brush.
bool may_change(const Chunk& chunk, const MaterialMap& map) {
  // Not 0 for a material that changes. These are combined with no branch, since which one does cannot be predicted.
  const auto change = [&map](MaterialId material) { return map[material] ^ material; };
  const auto bounds_change = [&](const ChunkEdge& e) { return (change(e.tag.left) | change(e.tag.right)) != 0; };
  if (chunk.uniform()) return change(chunk.base) != 0;
  // The head mostly settles it. Beside a sole material, the other is empty space.
  const auto [one, other] = chunk.materials;
  if (one != no_material && (change(one) | change(other)) != 0) return true;
  // A soft layer may hold materials that are not shown.
  return chunk.soft || std::any_of(chunk.edges().begin(), chunk.edges().end(), bounds_change);
}

void prefetch_chunk(const Chunk& chunk) {
  constexpr std::size_t usual_lines = 8;
  prefetch_object(&chunk, sizeof chunk + chunk.edges().size_bytes(), usual_lines);
}

/// Most brushes meet no other chunks than those under their corners, which can load while the brush is split.
void prefetch_corners(const State& state, const Box& box) {
  for (const Point corner : {box.min, Point{box.max.x, box.min.y}, Point{box.min.x, box.max.y}, box.max}) {
    prefetch_chunk(state.tree.find(state.chunk_at(corner)));
  }
}

/// Twice the most area that an edit with a convex brush can change without reaching the brush's core.
std::int64_t most_change_outside_core(const State& state, const Box& bounds, const SideEffects& effects) {
  const std::int32_t tolerance = state.options.tolerance.units();
  const std::int32_t rim = core_inset + 2 + std::min(tolerance, effects.most_error * error_quantum(tolerance));
  const Point extent = bounds.max - bounds.min;
  return 8 * (std::int64_t{extent.x} + extent.y) * rim + effects.twice_area;
}

/// A set of the 8 x 8 chunks near the first of an edit, which needs no branch to be searched. It ignores all others.
class NearbyChunks {
 public:
  explicit NearbyChunks(ChunkId first) : corner_{first.x - 3, first.y} {}

  void insert(ChunkId id) { members_ |= bit_of(id); }
  /// A bit for each side of a chunk on which its neighbour is in the set.
  [[nodiscard]] unsigned sides_of(ChunkId id) const {
    const auto bit = [&](Side side) { return ((members_ & bit_of(neighbour(id, side))) != 0 ? 1U : 0U) << side; };
    return bit(low_x) | bit(high_x) | bit(low_y) | bit(high_y);
  }

 private:
  [[nodiscard]] std::uint64_t bit_of(ChunkId id) const {
    const auto x = static_cast<std::uint32_t>(id.x - corner_.x);
    const auto y = static_cast<std::uint32_t>(id.y - corner_.y);
    return std::uint64_t{(x | y) < 8} << (8 * y + x) % 64;
  }

  ChunkId corner_;
  std::uint64_t members_ = 0;
};

}  // namespace

ChunkBrush EditPlan::brush_in(ChunkId id, Layer outline) const {
  const std::int32_t size = state.chunk_size();
  // The brush meets the chunk, so each of its bounds can pass only one side.
  const Point low = bounds.min - state.origin(id);
  const Point high = bounds.max - state.origin(id);
  const Box local{Point{std::max(low.x, 0), std::max(low.y, 0)}, Point{std::min(high.x, size), std::min(high.y, size)}};
  assert(!local.empty());
  return {outline,       local, map, size, sliver_width, state.options.tolerance.units(), laid, &state.indestructible,
          &state.hazards};
}

EditPlan EditStager::make_plan(const State& state, const CheckedEdit& work) {
  EditPlan plan{state, map_, work.shape.bounds(), overrides(work.kind)};
  if (!work.verbatim) plan.sliver_width = sliver_width_for(state.options.tolerance.units(), state.chunk_size());
  for (int id = 0; id <= state.material_count; ++id) {
    const auto before = static_cast<MaterialId>(id);
    const bool hard = state.indestructible.contains(before);
    map_[before] = outcome(work, before, hard);
    if (map_[before] == before) continue;
    plan.laid = map_[before];
    plan.removes_hard |= hard;
    plan.adds_hard |= state.indestructible.contains(map_[before]);
  }
  return plan;
}

ChunkRef EditStager::edit_soft(const EditPlan& plan, const Chunk& before, const ChunkBrush& brush,
                               SideEffects& effects) {
  const ChunkLayers layers = layers_of(before, plan.state.indestructible);
  ChunkRef soft = cutter_.cut_and_simplify(*layers.soft, brush, plan.simplifying(), effects);
  if (!soft || layers.hard->empty()) return soft;
  if (same_ground(*soft, *layers.soft)) return {pool, retain(&before)};

  effects.include_all_of(before, brush.size);
  return under_hard(plan.state, before, *soft);
}

ChunkRef EditStager::under_hard(const State& state, const Chunk& before, const Chunk& soft) {
  const std::int32_t size = state.chunk_size();
  const Chunk* hard = layers_of(before, state.indestructible).hard;
  if (hard->empty()) return {pool, retain(&soft)};
  const Result<Layer> visible = cutter_.overlay().run(soft.layer(), hard->layer(), {}, size);
  if (!visible) return {pool, nullptr};
  if (!holds(*visible, state.indestructible, false)) return {pool, retain(hard)};
  if (!holds(*visible, state.indestructible, true)) return {pool, pool.make(*visible, size)};
  if (shows(before, *visible)) return {pool, retain(&before)};
  return {pool, pool.make(*visible, size, &soft, hard)};
}

ChunkRef EditStager::edit_hard(const EditPlan& plan, const Chunk& before, const ChunkBrush& brush,
                               SideEffects& effects) {
  const MaterialSet& indestructible = plan.state.indestructible;
  effects.simplified = false;  // It is to speak of this chunk alone.
  const ChunkRef shown = cutter_.cut_and_simplify(before, brush, Simplifying::if_worn, effects);
  if (!shown) return {pool, nullptr};
  const Layer visible = shown->layer();
  const bool keeps_layers = before.soft && !plan.overrides && !effects.simplified &&
                            holds(visible, indestructible, false) && !shows(before, visible);
  return keeps_layers ? harden(plan.state, before, brush, visible)
                      : make_layered(pool, visible, before, indestructible, brush.size);
}

/// This edits the soft and hard layers themselves. Rebuilding them from what is shown would bake its rounded crossings
/// into the indestructible ground, all over the chunk.
ChunkRef EditStager::harden(const State& state, const Chunk& before, const ChunkBrush& brush, Layer shown) {
  const std::int32_t size = brush.size;
  SideEffects hidden;
  const ChunkRef mixed = cutter_.cut(*before.soft, brush, hidden);
  if (!mixed) return {pool, nullptr};
  const ChunkRef soft = extract(pool, mixed->layer(), state.indestructible, false, size);
  const ChunkRef added = extract(pool, mixed->layer(), state.indestructible, true, size);
  if (!soft || !added) return {pool, nullptr};
  const Result<Layer> both = cutter_.overlay().run(added->layer(), before.hard->layer(), {}, size);
  if (!both) return {pool, nullptr};
  const ChunkRef hard = extract(pool, *both, state.indestructible, true, size);
  if (!hard) return {pool, nullptr};
  // Rounding can take the last sliver from a layer, or from what is shown, and leave it in the other.
  if (soft->empty() || hard->empty() || !holds(shown, state.indestructible, true))
    return make_layered(pool, shown, before, state.indestructible, size);
  return {pool, pool.make(shown, size, &*soft, &*hard)};
}

bool EditStager::replace(const State& state, ChunkId id, const Chunk& before, ChunkRef after, bool reshaped) {
  if (!after) return false;
  if (before.hash == after->hash && same_ground(before, *after)) return true;
  if (!staged.push_back({id, &before, &*after, changed_sides(before, *after), reshaped})) return false;
  add_areas(before, state.chunk_size(), -1, areas);
  add_areas(*after.detach(), state.chunk_size(), 1, areas);
  return true;
}

bool EditStager::stage(const State& state, ChunkId id, ChunkRef after) {
  return replace(state, id, state.tree.find(id), std::move(after), true);
}

Status EditStager::stage_spans(const EditPlan& plan, std::span<const BrushSpan> spans, SideEffects& effects) {
  const State& state = plan.state;
  const auto edit = [&](ChunkId id, const Chunk& before, Layer outline) -> ChunkRef {
    if (before.uniform() && outline.edges.empty())
      return {pool, &uniform_chunk(Rule{&plan.map}(before.base, outline.base))};
    const ChunkBrush brush = plan.brush_in(id, outline);
    if (plan.adds_hard || (plan.removes_hard && !layers_of(before, state.indestructible).hard->empty()))
      return edit_hard(plan, before, brush, effects);
    return edit_soft(plan, before, brush, effects);
  };
  for (const BrushSpan& span : spans) {
    for (ChunkId id = span.first; id.x < span.first.x + span.count; ++id.x) {
      const Chunk& before = state.tree.find(id);
      if (!may_change(before, plan.map)) continue;
      const bool took_back = effects.took_back;
      ChunkRef after = edit(id, before, span.brush);
      // What lies hidden under indestructible ground stays, and would be taken back every time.
      if (after && &*after == &before) effects.took_back = took_back;
      if (!replace(state, id, before, std::move(after), effects.unbounded)) return out_of_memory;
    }
  }
  return {};
}

Status EditStager::stage(const State& state, const CheckedEdit& work) {
  const EditPlan plan = make_plan(state, work);
  prefetch_corners(state, plan.bounds);
  const Result<std::span<const BrushSpan>> spans =
      splitter_.split(work.shape, state.shift, state.options.max_edit_chunks);
  KARST_TRY(spans);
  const std::size_t first = staged.size();
  std::array<std::int64_t, 256> copy;  // Only the defined materials' entries are written or read.
  const std::span<std::int64_t> areas_before(copy.data(), static_cast<std::size_t>(state.material_count) + 1);
  std::copy_n(areas.begin(), areas_before.size(), areas_before.begin());

  SideEffects effects;
  const Status status = stage_spans(plan, *spans, effects);
  // Nearly every edit changes so much area that the core needs no look.
  const auto surely_reaches_core = [&] {
    const std::int64_t doubt = most_change_outside_core(state, plan.bounds, effects);
    for (std::size_t id = 1; id < areas_before.size(); ++id) {
      if (std::abs(areas[id] - areas_before[id]) > doubt) return !effects.unbounded;
    }
    return false;
  };
  const auto repeats = [&] {
    return staged.size() > first && !work.verbatim && !effects.took_back && work.shape.is_convex() &&
           !surely_reaches_core() && !changes_core(state, work.shape, std::span(staged).subspan(first), plan.map);
  };
  if (!status || repeats()) {
    for (const Replacement& chunk : std::span(staged).subspan(first)) pool.release(chunk.after);
    staged.truncate(first);
    std::copy(areas_before.begin(), areas_before.end(), areas.begin());
  }
  return status;
}

bool EditStager::list_beside(const State& state) {
  if (listed_ == staged.size()) return true;
  NearbyChunks nearby(staged[listed_].id);
  for (const Replacement& chunk : std::span(staged).subspan(listed_)) nearby.insert(chunk.id);
  // The neighbours on one side ascend as the chunks do, so a cursor for each side finds the other staged ones.
  std::array<std::size_t, 4> cursors{listed_, listed_, listed_, listed_};
  for (; listed_ < staged.size(); ++listed_) {
    const Replacement& chunk = staged[listed_];
    for (unsigned sides = chunk.changed_sides & ~nearby.sides_of(chunk.id); sides != 0; sides &= sides - 1) {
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
  sort_compactly(staged.begin(), staged.end(), [](const Replacement& a, const Replacement& b) { return a.id < b.id; });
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
