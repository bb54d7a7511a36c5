// Whole saves and deltas. A delta is a save of the chunks that differ, after the checksum of its base.
#include <algorithm>

#include "core/errors.hpp"
#include "core/sort.hpp"
#include "save/chunk_loader.hpp"
#include "save/provenance_codec.hpp"
#include "save/records.hpp"
#include "save/settings.hpp"
#include "terrain/edit/editor.hpp"
#include "terrain/history/draft.hpp"
#include "terrain/provenance/carry.hpp"

namespace karst {
namespace detail {
namespace {

Result<Array<std::uint8_t>> write_body(ByteWriter& out, const State& state, const State* base,
                                       std::span<const ChunkId> ids) {
  write_options(out, state);
  write_materials(out, state);
  write_records(out, state, ids, SaveKind::terrain);
  write_provenance(out, state, base);
  return out.finish();
}

/// An empty terrain with all that precedes the chunks.
Result<Terrain> read_settings(ByteReader& in, Allocator* allocator) {
  Result<Terrain> terrain = read_options(in, allocator);
  KARST_TRY(terrain);
  KARST_TRY(read_materials(in, *terrain));
  return terrain;
}

/// Whether ground that suited one state's materials is sure to suit another's.
bool keeps_materials(const State& before, const State& after) {
  for (int id = 1; id <= before.material_count; ++id) {
    const auto material = static_cast<MaterialId>(id);
    if (!before.used.contains(material)) continue;
    if (!after.used.contains(material) ||
        before.indestructible.contains(material) != after.indestructible.contains(material))
      return false;
  }
  return true;
}

const char* first_fault(const ChunkTree& tree, const State& state, ChunkFault fault) {
  const char* complaint = nullptr;
  tree.for_each({}, [&](ChunkId id, const Slot& slot) {
    complaint = fault(as_rewrite(id, *slot.chunk), state);
    return !complaint;
  });
  return complaint;
}

/// The state that a delta leads to, as a terrain apart from the base. It starts from the base's tree and revisions.
Result<Terrain> read_target(ByteReader& in, const State& base, const LoadOptions& options) {
  const std::size_t at = in.position();
  const Result<Terrain> settings = read_settings(in, base.allocator);
  KARST_TRY(settings);
  State start = TerrainAccess::state(*settings);
  if (start.shift != base.shift) in.refuse("the delta has another chunk size than its base", at);
  start.tree = base.tree;
  start.provenance = base.provenance;
  start.last_revision = base.last_revision;
  start.hash_sum = base.hash_sum;
  start.areas = base.areas;
  // Until the last chunk is in, areas are kept for the base's materials too.
  const int material_count = std::exchange(start.material_count, max_materials);

  Result<Terrain> target = create_from(start);
  KARST_TRY(target);
  KARST_TRY(load_chunks(in, *target, options));
  State& state = TerrainAccess::editor(*target)->state;
  state.material_count = material_count;
  if (const char* complaint = keeps_materials(base, state) ? nullptr : first_fault(state.tree, state, material_fault))
    return Error{ErrorCode::damaged_data, complaint, static_cast<std::int64_t>(at)};
  KARST_TRY(read_provenance(in, *target, true, options));
  // The checksum does not vouch for the base's wall, which may hold a material that the delta takes away.
  if (material_count < base.material_count && first_fault(provenance_of(state).wall, state, wall_fault))
    KARST_TRY(make_edges_original(*target, false));
  return target;
}

/// The target's revisions go on from the terrain's, so it can join the terrain's lineage. A restore then takes its tree
/// as it is, with the leaves that long runs share, and builds no second one.
Result<EditReport> advance_to(Terrain& target, Terrain& terrain) {
  const Editor* editor = TerrainAccess::editor(terrain);
  if (!editor) return out_of_memory;
  State state = TerrainAccess::state(target);
  state.lineage = editor->state.lineage;
  TerrainAccess::editor(target)->adopt(state);
  const Result<Snapshot> snapshot = target.snapshot();
  KARST_TRY(snapshot);
  return terrain.restore(*snapshot);
}

}  // namespace
}  // namespace detail

Result<Array<std::uint8_t>> save(const TerrainView& terrain) {
  const detail::State& state = detail::TerrainAccess::state(terrain);
  const Result<Array<ChunkId>> ids = terrain.chunks();
  KARST_TRY(ids);
  detail::ByteWriter out(SaveKind::terrain, state.allocator);
  return detail::write_body(out, state, nullptr, *ids);
}

Result<Terrain> load(ListView<std::uint8_t> bytes, const LoadOptions& options, Allocator* allocator) {
  KARST_TRY(bytes.status());
  detail::ByteReader in(SaveKind::terrain, bytes);
  Result<Terrain> terrain = detail::read_settings(in, allocator);
  KARST_TRY(terrain);
  KARST_TRY(detail::load_chunks(in, *terrain, options));
  KARST_TRY(detail::read_provenance(in, *terrain, false, options));
  return terrain;
}

Result<Array<std::uint8_t>> save_delta(const TerrainView& base, const TerrainView& target) {
  KARST_TRY(base.status());
  KARST_TRY(target.status());
  const detail::State& from = detail::TerrainAccess::state(base);
  const detail::State& to = detail::TerrainAccess::state(target);
  if (from.shift != to.shift) return Error{ErrorCode::invalid_argument, "base and target have different chunk sizes"};
  Array<ChunkId> ids(to.allocator);
  if (!list_other_ground(from.tree, to.tree, ids)) return detail::out_of_memory;
  detail::sort_compactly(ids.begin(), ids.end());
  detail::ByteWriter out(SaveKind::delta, to.allocator);
  out.fixed(base.checksum(), 8);
  return detail::write_body(out, to, &from, ids);
}

Result<EditReport> apply_delta(Terrain& terrain, ListView<std::uint8_t> bytes, const LoadOptions& options) {
  KARST_TRY(terrain.status());
  KARST_TRY(bytes.status());
  detail::ByteReader in(SaveKind::delta, bytes);
  const std::uint64_t base = in.fixed(8);
  KARST_TRY(in.status());
  if (base != terrain.checksum())
    return Error{ErrorCode::wrong_base, "the delta was made from another state: the checksums differ"};
  Result<Terrain> target = detail::read_target(in, detail::TerrainAccess::state(terrain), options);
  KARST_TRY(target);
  return detail::advance_to(*target, terrain);
}

}  // namespace karst
