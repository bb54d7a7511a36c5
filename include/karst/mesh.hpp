// Triangles for drawing a terrain, one chunk at a time.
#pragma once

#include <cstdint>
#include <span>

#include "karst/terrain.hpp"

namespace karst {

namespace detail {
class ChunkMesher;
}

/// The triangles of one material: a range of `Mesh::indices`.
struct MeshPart {
  MaterialId material = no_material;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// A piece of outline, for grass or scorch marks. It runs as an outer ring does, so for the direction (dx, dy)
/// the outward normal is (dy, -dx). Chunk seams inside one material are not borders.
struct BorderEdge {
  Point from;
  Point to;
  MaterialId material = no_material;
  /// What lies beyond: `no_material` on the open surface. An edge between two materials comes once for each.
  MaterialId outside = no_material;
};

/// One chunk's ground, in flat arrays and world units. Triangles have positive area, cover the ground exactly, and
/// meet those of the neighbouring chunks without cracks or T-junctions.
struct Mesh {
  ListView<Point> vertices;                ///< A point that materials share may come once for each.
  std::span<const std::uint32_t> indices;  ///< Three for each triangle.
  std::span<const MeshPart> parts;         ///< By ascending material.
  std::span<const BorderEdge> borders;

  friend void mark_failed(Mesh& mesh, const Error& cause) { mark_failed(mesh.vertices, cause); }
};

/// Builds meshes in memory that it reuses. Use one builder for each thread.
class MeshBuilder {
 public:
  MeshBuilder() = default;
  explicit MeshBuilder(Allocator* allocator) : meshers_(allocator) {}
  MeshBuilder(MeshBuilder&& other) noexcept = default;
  MeshBuilder& operator=(MeshBuilder&& other) noexcept;
  ~MeshBuilder();

  /// The chunk's mesh, valid until the next call; an empty chunk has an empty one. It depends on the ground alone,
  /// not on how it came about. Costs what the chunk holds. Fails only with `out_of_memory`.
  Result<Mesh> build(const TerrainView& terrain, ChunkId chunk);

  /// Builds many meshes, in parallel if there is a runner, and calls use(index in `chunks`, const Mesh&) for each.
  /// Those calls come from any of the runner's threads, in any order, and a mesh is valid only during its call.
  /// If memory runs out, some chunks get no call.
  template <class Use>
  Status build(const TerrainView& terrain, ListView<ChunkId> chunks, const TaskRunner* tasks, Use use) {
    const auto call = [](void* context, std::size_t index, const Mesh& mesh) {
      (*static_cast<Use*>(context))(index, mesh);
    };
    return build_each(terrain, chunks, tasks, call, &use);
  }

 private:
  bool ensure_workers(std::size_t workers);
  Status build_each(const TerrainView& terrain, ListView<ChunkId> chunks, const TaskRunner* tasks,
                    void (*use)(void*, std::size_t, const Mesh&), void* context);

  Array<detail::ChunkMesher*> meshers_;  ///< One for each worker.
};

}  // namespace karst
