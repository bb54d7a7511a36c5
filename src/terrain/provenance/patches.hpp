// The patches of a chunk: which ground in it has the texture of a stamped piece.
//
// Whenever ground is laid in the chunk they are cut back to the ground that was there before, and all other space goes
// to the newcomer. So they never hold more than the chunk has shown, however many pieces come and go.
#pragma once

#include "geometry/boolean/segment.hpp"
#include "terrain/provenance/marks.hpp"

namespace karst::detail {

/// Part of a piece that has a frame of its own, both as they lie in the terrain.
struct PosedPatch {
  Shape region;
  Pose frame;
};

/// The textures that newly laid ground takes: those of the patches where they lie, and `frame` elsewhere.
struct NewTexture {
  Pose frame;
  std::span<const PosedPatch> patches;
};

/// Gives fresh marks the patches that a chunk has once ground is laid in it. `old` may be null.
Status lay_patches(const State& state, const ChunkMarks* old, const Chunk& before, const Chunk& after,
                   const NewTexture& texture, ChunkMarks& fresh, ChunkPool& pool);

/// Appends a chunk's closed edges as one operand of an overlay, whose winding is then the chunk's label.
[[nodiscard]] bool add_operand(const Chunk& chunk, std::int32_t size, std::size_t operand, Array<Segment>& segments);

/// A frame that lies within a body, once the body has a pose.
Pose posed_frame(const Pose& pose, const Pose& frame);

}  // namespace karst::detail
