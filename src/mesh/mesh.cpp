#include "karst/mesh.hpp"

#include <atomic>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "mesh/chunk_mesher.hpp"

namespace karst {

MeshBuilder& MeshBuilder::operator=(MeshBuilder&& other) noexcept {
  meshers_.swap(other.meshers_);
  return *this;
}

MeshBuilder::~MeshBuilder() {
  for (const detail::ChunkMesher* mesher : meshers_) detail::destroy(meshers_.allocator(), mesher);
}

bool MeshBuilder::ensure_workers(std::size_t workers) {
  if (!meshers_.reserve(workers)) return false;
  while (meshers_.size() < workers) {
    auto* mesher = detail::create<detail::ChunkMesher>(meshers_.allocator(), meshers_.allocator());
    if (!mesher) return false;
    meshers_.push_reserved(mesher);
  }
  return true;
}

Result<Mesh> MeshBuilder::build(const TerrainView& terrain, ChunkId chunk) {
  KARST_TRY(terrain.status());
  if (meshers_.empty() && !ensure_workers(1)) return detail::out_of_memory;
  return meshers_[0]->build(detail::TerrainAccess::state(terrain), chunk);
}

Status MeshBuilder::build_each(const TerrainView& terrain, ListView<ChunkId> chunks, const TaskRunner* tasks,
                               void (*use)(void*, std::size_t, const Mesh&), void* context) {
  KARST_TRY(terrain.status());
  KARST_TRY(chunks.status());
  if (!ensure_workers(detail::worker_count(tasks))) return detail::out_of_memory;
  std::atomic<bool> failed = false;
  detail::parallel_for(tasks, chunks.size(), [&](std::size_t worker, std::size_t index) {
    const Result<Mesh> mesh = meshers_[worker]->build(detail::TerrainAccess::state(terrain), chunks[index]);
    if (mesh) {
      use(context, index, *mesh);
    } else {
      failed = true;
    }
  });
  return failed ? detail::out_of_memory : Status();
}

}  // namespace karst
