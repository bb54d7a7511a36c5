#include "terrain/provenance/provenance.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "terrain/chunk_hash.hpp"

namespace karst::detail {
namespace {

constinit const Provenance nothing_laid;

}  // namespace

void release(const Provenance* provenance, ChunkPool& pool) {
  if (!provenance || !provenance->refs.release()) return;
  ChunkTree(provenance->wall).release(pool);
  MarkMap(provenance->marks).release(pool);
  destroy(pool.allocator(), provenance);
}

const Provenance& provenance_of(const State& state) { return state.provenance ? *state.provenance : nothing_laid; }

const Pose& frame_of(const State& state, const ChunkMarks* marks, std::uint8_t label) {
  return label == 0 ? provenance_of(state).frame : marks->frames[label - 1U];
}

Provenance* own_provenance(State& state, ChunkPool& pool) {
  if (state.provenance && state.provenance->refs.unique()) return const_cast<Provenance*>(state.provenance);
  auto* const copy = create<Provenance>(state.allocator);
  if (!copy) return nullptr;
  const Provenance& shared = provenance_of(state);
  copy->wall = shared.wall;
  copy->wall_hash = shared.wall_hash;
  copy->marks = shared.marks;
  copy->frame = shared.frame;
  copy->wall.retain();
  copy->marks.retain();
  release(std::exchange(state.provenance, copy), pool);
  return copy;
}

void share_provenance(State& state, const State& other, ChunkPool& pool) {
  assert(state.allocator == other.allocator);
  if (state.provenance == other.provenance) return;
  if (other.provenance) other.provenance->refs.retain();
  release(std::exchange(state.provenance, other.provenance), pool);
}

void set_wall(Provenance& provenance, const State& like, ChunkPool& pool) {
  like.tree.retain();
  std::exchange(provenance.wall, like.tree).release(pool);
  provenance.wall_hash = like.hash_sum;
}

bool exchange_wall(Provenance& provenance, ChunkId id, const Chunk*& chunk, ChunkPool& pool) {
  Slot* const slot = provenance.wall.writable(id, pool);
  if (!slot) return false;
  const Chunk* const before = slot->chunk ? slot->chunk : &uniform_chunk(no_material);
  provenance.wall_hash += hash_at(id, *chunk) - hash_at(id, *before);
  *slot = {chunk->empty() ? nullptr : chunk};
  chunk = before;
  return true;
}

bool list_differences(const Provenance& a, const Provenance& b, Array<ChunkId>& out) {
  if (&a == &b) return true;
  return list_other_ground(a.wall, b.wall, out) && a.marks.list_differences(b.marks, out);
}

bool DugEdgeFinder::find(const State& state, ChunkId id, std::span<const OpenEdge> edges,
                         Array<std::uint32_t>* sources) {
  const Provenance& provenance = provenance_of(state);
  const ChunkMarks* const marks = provenance.marks.find(id);
  if (!marks && !list_open_edges({provenance.wall, id}, state.chunk_size(), wall_edges_)) return false;
  return matcher.subtract(edges, marks ? marks->original : wall_edges_, slack_for(state, state.tree.find(id)), dug,
                          sources);
}

Result<bool> DugEdgeFinder::is_implied(const State& state, const ChunkMarks& marks) {
  if (!marks.patches->empty()) return false;
  if (!list_open_edges({provenance_of(state).wall, marks.id}, state.chunk_size(), wall_edges_)) return out_of_memory;
  return std::equal(wall_edges_.begin(), wall_edges_.end(), marks.original.begin(), marks.original.end());
}

}  // namespace karst::detail
