#include "mesh/textured_mesher.hpp"

#include <algorithm>

#include "geometry/boolean/overlay.hpp"
#include "geometry/shapes/pose_frame.hpp"
#include "terrain/provenance/patches.hpp"

namespace karst::detail {

Result<TexturedMesh> TexturedMesher::ground(const State& state, ChunkId id) {
  if (state.tree.find(id).empty()) return TexturedMesh{};
  const ChunkMarks* const marks = provenance_of(state).marks.find(id);
  if (marks && !marks->patches->uniform()) return patch_by_patch(state, *marks);
  return in_one_frame(state, id, frame_of(state, marks, marks ? marks->patches->base : 0));
}

Result<TexturedMesh> TexturedMesher::back_wall(const State& state, ChunkId id) {
  const Provenance& provenance = provenance_of(state);
  return in_one_frame({{state.allocator, state.shift, provenance.wall}, state.options}, id, provenance.frame);
}

Result<TexturedMesh> TexturedMesher::in_one_frame(const State& state, ChunkId id, const Pose& frame) {
  const Result<Mesh> mesh = mesher_.build(state, id);
  KARST_TRY(mesh);
  if (frame == Pose()) return TexturedMesh{mesh->vertices, mesh->vertices, mesh->indices, mesh->parts};
  if (!uvs_.resize_for_overwrite(mesh->vertices.size())) return out_of_memory;
  std::transform(mesh->vertices.begin(), mesh->vertices.end(), uvs_.begin(),
                 [texture = PoseFrame(frame)](Point vertex) { return texture.to_local(vertex); });
  return TexturedMesh{mesh->vertices, uvs_, mesh->indices, mesh->parts};
}

/// All patches are cut from one arrangement, so they meet each other corner to corner.
Result<TexturedMesh> TexturedMesher::patch_by_patch(const State& state, const ChunkMarks& marks) {
  segments_.clear();
  list_.clear();
  if (!add_operand(state.tree.find(marks.id), state.chunk_size(), 0, segments_) ||
      !add_operand(*marks.patches, state.chunk_size(), 1, segments_)) {
    return out_of_memory;
  }
  KARST_TRY(arrange(segments_, windings_));
  for (std::size_t label = 0; label <= marks.frames.size(); ++label) {
    const Pose& frame = frame_of(state, &marks, static_cast<std::uint8_t>(label));
    if (!add_patch(static_cast<std::int32_t>(label), state.origin(marks.id), frame)) return out_of_memory;
  }
  return list_.finish();
}

bool TexturedMesher::add_patch(std::int32_t label, Point origin, const Pose& frame) {
  const auto material_in_patch = [label](Windings w) {
    return w[1] == label ? static_cast<MaterialId>(w[0]) : no_material;
  };
  edges_.clear();
  for (std::size_t i = 0; i < segments_.size(); ++i) {
    const Segment& segment = segments_[i];
    const Windings right = windings_[i];
    const Windings left{right[0] + segment.delta[0], right[1] + segment.delta[1]};
    const EdgeTag tag{material_in_patch(left), material_in_patch(right)};
    if (tag.left != tag.right && !edges_.push_back({origin + segment.a, origin + segment.b, tag})) return false;
  }
  if (edges_.empty()) return true;
  if (!triangulator_.run(edges_) || !list_.make_room(triangulator_.vertices.size(), triangulator_.labels.size()))
    return false;

  const std::uint32_t first = list_.vertex_count();
  const PoseFrame texture(frame);
  for (const Point vertex : triangulator_.vertices) list_.add_vertex(vertex, texture.to_local(vertex));
  for (std::size_t t = 0; t < triangulator_.labels.size(); ++t) {
    const std::uint32_t* const corners = triangulator_.indices.data() + 3 * t;
    list_.add_triangle(triangulator_.labels[t], {first + corners[0], first + corners[1], first + corners[2]});
  }
  return true;
}

}  // namespace karst::detail
