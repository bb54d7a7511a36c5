// Locating a desync. Chunks are compared by the hashes that the checksum is made of.
#include "core/errors.hpp"
#include "save/records.hpp"
#include "save/settings.hpp"

namespace karst {
namespace {

bool same_options(const detail::State& a, const detail::State& b) {
  return a.shift == b.shift && a.options == b.options;
}

/// The hash of each chunk of a digest's record.
std::uint64_t read_hash(detail::ByteReader& in, const detail::Record& record) {
  if (record.kind == detail::RecordKind::hash) return in.fixed(8);
  const MaterialId material = in.byte();
  if (record.kind != detail::RecordKind::run || material == no_material)
    in.refuse("a digest holds a record that is neither a hash nor solid ground", record.at);
  return detail::uniform_chunk(material).hash;
}

}  // namespace

Result<Array<std::uint8_t>> save_digest(const TerrainView& terrain) {
  const detail::State& state = detail::TerrainAccess::state(terrain);
  const Result<Array<ChunkId>> ids = terrain.chunks();
  KARST_TRY(ids);
  detail::ByteWriter out(SaveKind::digest, state.allocator);
  detail::write_options(out, state);
  out.varint(state.material_hash);
  detail::write_records(out, state, *ids, SaveKind::digest);
  return out.finish();
}

Difference first_difference(const TerrainView& mine, const TerrainView& theirs) {
  const detail::State& a = detail::TerrainAccess::state(mine);
  const detail::State& b = detail::TerrainAccess::state(theirs);
  if (!same_options(a, b)) return {Difference::Kind::options};
  if (a.material_hash != b.material_hash) return {Difference::Kind::materials};
  Difference first;
  a.tree.for_each_difference(b.tree, [&](ChunkId id, const detail::Slot& /*in_a*/, const detail::Slot& /*in_b*/) {
    const bool earlier = first.kind == Difference::Kind::none || id < first.chunk;
    if (earlier && a.tree.find(id).hash != b.tree.find(id).hash) first = {Difference::Kind::chunk, id};
    return true;
  });
  return first;
}

Result<Difference> first_difference(const TerrainView& mine, ListView<std::uint8_t> digest) {
  KARST_TRY(mine.status());
  KARST_TRY(digest.status());
  const detail::State& state = detail::TerrainAccess::state(mine);
  detail::ByteReader in(SaveKind::digest, digest);
  const Result<Terrain> settings = detail::read_options(in, state.allocator);
  KARST_TRY(settings);
  if (!same_options(state, detail::TerrainAccess::state(*settings))) return Difference{Difference::Kind::options};
  const std::uint64_t material_hash = in.version() > 1 ? in.varint() : 0;
  KARST_TRY(in.status());
  if (material_hash != state.material_hash) return Difference{Difference::Kind::materials};
  const Result<Array<ChunkId>> ids = mine.chunks();
  KARST_TRY(ids);

  // Each step passes one of my chunks or ends the search, so a long run costs no more than they do.
  const ChunkId* next = ids->begin();
  detail::RecordReader records(in, state.shift);
  for (detail::Record record; records.next(record);) {
    const std::uint64_t hash = read_hash(in, record);
    KARST_TRY(in.status());
    for (ChunkId id = record.first; id.x < record.first.x + record.chunks(); ++id.x, ++next) {
      if (next != ids->end() && *next < id) return Difference{Difference::Kind::chunk, *next};
      if (next == ids->end() || *next != id || state.tree.find(id).hash != hash)
        return Difference{Difference::Kind::chunk, id};
    }
  }
  KARST_TRY(in.finish());
  return next == ids->end() ? Difference() : Difference{Difference::Kind::chunk, *next};
}

}  // namespace karst
