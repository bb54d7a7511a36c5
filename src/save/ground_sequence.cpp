#include "save/ground_sequence.hpp"

#include <algorithm>

#include "core/sort.hpp"
#include "save/chunk_loader.hpp"
#include "save/records.hpp"
#include "terrain/history/draft.hpp"

namespace karst::detail {

void GroundWriter::write(const ChunkMap& ground) {
  out_.varint(static_cast<std::uint64_t>(ground.shift));
  if (out_.summing()) return out_.fixed(ground.hash_sum, 8);
  Array<ChunkId> ids(ground.allocator);
  if (!list_other_ground(last_->shift == ground.shift ? last_->tree : ChunkTree(), ground.tree, ids))
    return out_.fail(out_of_memory);
  sort_compactly(ids.begin(), ids.end());
  out_.varint(ids.size());
  write_records(out_, State{ground}, ids, SaveKind::terrain);
  end_records(out_);
  last_ = HeldMap(ground);
}

HeldMap GroundReader::read() {
  const std::size_t at = in_.position();
  constexpr const char* wrong_size = "the chunk size is out of range";
  const int shift = in_.varint(max_chunk_shift, wrong_size);
  if (shift < min_chunk_shift) in_.refuse(wrong_size, at);
  const std::int32_t chunks = in_.varint(INT32_MAX, "the number of chunks is out of range");
  chunks_left_ -= chunks;
  if (chunks_left_ < 0) {
    in_.fail({ErrorCode::too_large, "the save holds more chunks than LoadOptions::max_chunks allows",
              static_cast<std::int64_t>(at)});
  }
  if (!in_.ok()) return {};

  // It is read as a back wall is, whose chunks may hold any material in any layer.
  State start{last_->shift == shift ? *last_ : ChunkMap{last_->allocator, shift}};
  start.material_count = max_materials;
  Result<Terrain> terrain = create_from(start);
  const ChunkTree no_ground;
  const Status loaded = terrain ? load_chunks(in_, *terrain, {.max_chunks = chunks}, &no_ground) : terrain.error();
  if (loaded.error().code == ErrorCode::too_large) in_.refuse("there are more chunks than their number", at);
  if (!loaded) in_.fail(loaded.error());
  in_.byte();  // The end of the records, unless the bytes are cut short.
  if (!in_.ok()) return {};
  return last_ = HeldMap(TerrainAccess::state(*terrain));
}

}  // namespace karst::detail
