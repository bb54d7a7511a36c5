// A chunk's ground and its back wall, with their places in the texture.
#pragma once

#include "geometry/boolean/segment.hpp"
#include "mesh/chunk_mesher.hpp"
#include "mesh/triangle_list.hpp"
#include "terrain/provenance/provenance.hpp"

namespace karst::detail {

/// What a call gives is valid until the next.
class TexturedMesher {
 public:
  explicit TexturedMesher(Allocator* allocator)
      : mesher_(allocator),
        uvs_(allocator),
        segments_(allocator),
        windings_(allocator),
        edges_(allocator),
        triangulator_(allocator),
        list_(allocator) {}

  Result<TexturedMesh> ground(const State& state, ChunkId id);
  Result<TexturedMesh> back_wall(const State& state, ChunkId id);

 private:
  Result<TexturedMesh> in_one_frame(const State& state, ChunkId id, const Pose& frame);
  Result<TexturedMesh> patch_by_patch(const State& state, const ChunkMarks& marks);
  bool add_patch(std::int32_t label, Point origin, const Pose& frame);

  ChunkMesher mesher_;
  Array<Point> uvs_;
  /// The ground and the patches, cut at each other's crossings, and the material and the label on the right of each.
  Array<Segment> segments_;
  Array<Windings> windings_;
  Array<Edge> edges_;
  Triangulator triangulator_;
  TriangleList list_;
};

}  // namespace karst::detail
