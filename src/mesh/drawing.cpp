#include "karst/drawing.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/hash.hpp"
#include "core/sort.hpp"
#include "mesh/strip_mesher.hpp"
#include "mesh/textured_mesher.hpp"
#include "terrain/provenance/carry.hpp"

namespace karst {
namespace detail {

struct DrawingScratch {
  explicit DrawingScratch(Allocator* allocator) : mesher(allocator), outline(allocator), strips(allocator) {}

  TexturedMesher mesher;
  DrawnOutline outline;
  StripMesher strips;
};

namespace {

Status check(const StripOptions& options) {
  const auto within_reach = [](Length reach) { return reach >= -max_strip_reach && reach <= max_strip_reach; };
  if (!within_reach(options.outer) || !within_reach(options.inner))
    return Error{ErrorCode::invalid_argument, "options.outer and options.inner must be from -256 to 256 px"};
  if (options.outer + options.inner <= Length())
    return Error{ErrorCode::invalid_argument, "the sum of options.outer and options.inner must be positive"};
  if (options.edges > StripEdges::dug) return Error{ErrorCode::invalid_argument, "options.edges is not a StripEdges"};
  if (options.spread.turn > degrees(180).turn)
    return Error{ErrorCode::invalid_argument, "options.spread must be from 0 to 180 degrees"};
  return {};
}

std::uint64_t hash_frame(std::uint64_t hash, const Pose& frame) {
  const std::uint64_t turn = 2 * std::uint64_t{frame.angle.turn} + (frame.mirrored ? 1 : 0);
  return hash_next(hash_next(hash, pack(frame.position.x, frame.position.y)), turn);
}

std::uint64_t hash_marks(const ChunkMarks& marks) {
  std::uint64_t hash = mix(marks.patches->hash + 1);
  for (const OpenEdge edge : marks.original) hash = hash_next(hash, std::uint64_t{edge.from} << 32U | edge.to);
  for (const Pose& frame : marks.frames) hash = hash_frame(hash, frame);
  return hash;
}

/// The chunks that differ between two states of one terrain, and those whose outline reaches one of them.
Result<Array<ChunkId>> list_stale_chunks(const State& before, const State& now) {
  Array<ChunkId> changed(now.allocator);
  Array<ChunkId> around(now.allocator);
  const auto add = [&](ChunkId id, const Slot& /*before*/, const Slot& /*now*/) { return changed.push_back(id); };
  if (!before.tree.for_each_difference(now.tree, add) ||
      !list_differences(provenance_of(before), provenance_of(now), changed))
    return out_of_memory;
  sort_unique(changed);
  if (!around.reserve(9 * changed.size())) return out_of_memory;
  for (const ChunkId id : changed) {
    for (const std::int32_t y : {-1, 0, 1}) {
      for (const std::int32_t x : {-1, 0, 1}) around.push_reserved({id.x + x, id.y + y});
    }
  }
  sort_unique(around);
  const auto is_changed = [&](ChunkId id) { return std::binary_search(changed.begin(), changed.end(), id); };
  const auto stays = [&](ChunkId id) {
    bool stale = is_changed(id);
    if (!stale) TouchedChunks(now, id).for_each([&](ChunkId other) { stale = stale || is_changed(other); });
    return !stale;
  };
  around.truncate(static_cast<std::size_t>(std::remove_if(around.begin(), around.end(), stays) - around.begin()));
  return around;
}

}  // namespace
}  // namespace detail

using detail::TerrainAccess;

DrawingBuilder& DrawingBuilder::operator=(DrawingBuilder&& other) noexcept {
  std::swap(allocator_, other.allocator_);
  std::swap(scratch_, other.scratch_);
  return *this;
}

DrawingBuilder::~DrawingBuilder() { detail::destroy(allocator_, scratch_); }

Status DrawingBuilder::start(const TerrainView& terrain) {
  KARST_TRY(terrain.status());
  if (!scratch_) scratch_ = detail::create<detail::DrawingScratch>(allocator_, allocator_);
  return scratch_ ? Status() : detail::out_of_memory;
}

Result<TexturedMesh> DrawingBuilder::ground(const TerrainView& terrain, ChunkId chunk) {
  KARST_TRY(start(terrain));
  return scratch_->mesher.ground(TerrainAccess::state(terrain), chunk);
}

Result<TexturedMesh> DrawingBuilder::back_wall(const TerrainView& terrain, ChunkId chunk) {
  KARST_TRY(start(terrain));
  return scratch_->mesher.back_wall(TerrainAccess::state(terrain), chunk);
}

Result<TexturedMesh> DrawingBuilder::strip(const TerrainView& terrain, ChunkId chunk, const StripOptions& options) {
  KARST_TRY(detail::check(options));
  KARST_TRY(detail::check_view(terrain, options.materials));
  KARST_TRY(edges(terrain, chunk));
  return scratch_->strips.build(TerrainAccess::state(terrain), chunk, scratch_->outline, options);
}

Result<std::span<const DrawnEdge>> DrawingBuilder::edges(const TerrainView& terrain, ChunkId chunk) {
  KARST_TRY(start(terrain));
  if (!scratch_->outline.find(TerrainAccess::state(terrain), chunk)) return detail::out_of_memory;
  return std::span<const DrawnEdge>(scratch_->outline.edges);
}

Result<Array<ChunkId>> drawn_chunks(const TerrainView& terrain) {
  return drawn_chunks(terrain, {Point{INT32_MIN, INT32_MIN}, Point{INT32_MAX, INT32_MAX}});
}

Result<Array<ChunkId>> drawn_chunks(const TerrainView& terrain, const Box& box) {
  const detail::State& state = TerrainAccess::state(terrain);
  Result<Array<ChunkId>> ids = terrain.chunks(box);
  if (!ids || box.empty()) return ids;
  const auto add = [&](ChunkId id, const detail::Slot& /*wall*/) {
    return state.tree.slot(id).chunk || ids->push_back(id);
  };
  if (!provenance_of(state).wall.for_each(state.chunks_meeting(box), add)) return detail::out_of_memory;
  detail::sort_compactly(ids->begin(), ids->end());
  return ids;
}

Result<Array<ChunkId>> chunks_to_redraw(const TerrainView& drawn, const TerrainView& terrain) {
  KARST_TRY(drawn.status());
  KARST_TRY(terrain.status());
  const detail::State& before = TerrainAccess::state(drawn);
  const detail::State& now = TerrainAccess::state(terrain);
  if (before.lineage == now.lineage && provenance_of(before).frame == provenance_of(now).frame)
    return detail::list_stale_chunks(before, now);
  // Revisions say nothing across terrains, and another frame moves every texture.
  Result<Array<ChunkId>> ids = drawn_chunks(terrain);
  const Result<Array<ChunkId>> old = drawn_chunks(drawn);
  if (!ids || !old || !ids->append(*old)) return detail::out_of_memory;
  detail::sort_unique(*ids);
  return ids;
}

std::uint64_t drawing_revision(const TerrainView& terrain, ChunkId chunk) {
  const detail::State& state = TerrainAccess::state(terrain);
  const detail::Provenance& provenance = provenance_of(state);
  const detail::Chunk& wall = provenance.wall.find(chunk);
  if (wall.empty() && terrain.revision(chunk) == 0) return 0;
  std::uint64_t hash = detail::hash_frame(detail::hash_next(wall.hash, terrain.revision(chunk)), provenance.frame);
  const detail::ChunkMarks* const marks = provenance.marks.find(chunk);
  if (marks) hash = detail::hash_next(hash, detail::hash_marks(*marks));
  detail::TouchedChunks(state, chunk).for_each([&](ChunkId other) {
    hash = detail::hash_next(detail::hash_next(hash, terrain.revision(other)), provenance.wall.find(other).hash);
  });
  return hash | 1U;
}

Status make_original(Terrain& terrain, BackWall wall) {
  if (wall > BackWall::reset) return Error{ErrorCode::invalid_argument, "wall is not a BackWall"};
  return detail::make_edges_original(terrain, wall == BackWall::keep);
}

}  // namespace karst
