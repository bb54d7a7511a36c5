#include "terrain/history/held_map.hpp"

#include "terrain/chunk_hash.hpp"

namespace karst::detail {

HeldMap::~HeldMap() {
  if (map_.tree.is_bare()) return;
  ChunkPool pool(map_.allocator);
  map_.tree.release(pool);
}

bool HeldMap::undo(const EditRecord& record) {
  ChunkPool pool(map_.allocator);
  for (std::size_t i = 0; i < record.changed.size(); ++i) {
    const ChunkId id = record.changed[i];
    const Chunk* const before = record.old_version(i);
    if (!before) continue;
    Slot* const slot = map_.tree.writable(id, pool);
    if (!slot) return false;
    map_.hash_sum += hash_at(id, *before) - hash_at(id, map_.tree.find(id));
    pool.release(std::exchange(*slot, before->empty() ? Slot{} : Slot{retain(before)}).chunk);
  }
  return true;
}

}  // namespace karst::detail
