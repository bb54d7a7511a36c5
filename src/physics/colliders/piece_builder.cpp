#include "physics/colliders/piece_builder.hpp"

#include <algorithm>

#include "core/sort.hpp"
#include "geometry/predicates.hpp"
#include "geometry/shapes/box_margin.hpp"

namespace karst::detail {

bool PieceBuilder::build(const TerrainView& terrain, ChunkId id, ColliderList& out) {
  // Lumps of several materials hang together by the vertices that the sweep shares between them.
  const Result<Mesh> mesh = meshes_.build_by_sweep(TerrainAccess::state(terrain), id);
  if (!mesh || !find_open_edges(*mesh) || !find_lumps(*mesh, terrain.chunk_bounds(id))) return false;
  PieceFitter fitter(options_, open_edges_, out);
  for (const MeshPart& part : mesh->parts) {
    if (!options_.only.contains(part.material)) continue;
    if (!select_triangles(*mesh, part)) return false;
    const Result<ConvexPieces> pieces =
        convex_pieces(mesh->vertices, indices_, options_.max_corners, indices_.allocator());
    if (!pieces) return false;
    for (std::size_t i = 0; i < pieces->size(); ++i)
      if (!fitter.add((*pieces)[i], part.material)) return false;
  }
  return true;
}

bool PieceBuilder::find_open_edges(const Mesh& mesh) {
  open_edges_.clear();
  if (!open_edges_.reserve(mesh.borders.size())) return false;
  for (const BorderEdge& edge : mesh.borders)
    if (edge.outside == no_material || !options_.only.contains(edge.outside))
      open_edges_.push_reserved({edge.from, edge.to});
  sort_compactly(open_edges_.begin(), open_edges_.end());
  return true;
}

bool PieceBuilder::find_lumps(const Mesh& mesh, const Box& square) {
  if (!lumps_.reset(mesh.vertices.size()) || !twice_areas_.resize(mesh.vertices.size())) return false;
  // What reaches a side of the chunk may go on beyond it, and so counts as large enough.
  const Box interior = grown(square, -1);
  for (std::uint32_t i = 0; i < twice_areas_.size(); ++i)
    twice_areas_[i] = interior.contains(mesh.vertices[i]) ? 0 : 2 * options_.min_area;
  if (options_.min_area == 0) return true;

  for (const MeshPart& part : mesh.parts) {
    if (!options_.only.contains(part.material)) continue;
    for (std::uint32_t i = part.first; i < part.first + part.count; i += 3) {
      const std::span<const std::uint32_t> corners = mesh.indices.subspan(i, 3);
      const std::uint32_t top = lumps_.find(corners[0]);
      twice_areas_[top] += orient(mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]]);
      for (const std::uint32_t corner : corners) {
        const std::uint32_t other = lumps_.find(corner);
        if (other == top) continue;
        lumps_.join(top, other);
        twice_areas_[top] += twice_areas_[other];
      }
    }
  }
  return true;
}

bool PieceBuilder::select_triangles(const Mesh& mesh, const MeshPart& part) {
  indices_.clear();
  for (std::uint32_t i = part.first; i < part.first + part.count; i += 3) {
    const bool speck = twice_areas_[lumps_.find(mesh.indices[i])] < 2 * options_.min_area;
    if (!speck && !indices_.append(mesh.indices.subspan(i, 3))) return false;
  }
  return true;
}

}  // namespace karst::detail
