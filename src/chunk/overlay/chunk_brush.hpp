// An edit, as one chunk sees it.
#pragma once

#include "chunk/overlay/arrow.hpp"
#include "chunk/overlay/rule.hpp"
#include "chunk/storage/chunk.hpp"

namespace karst::detail {

struct ChunkBrush {
  /// The pieces of the brush's outline that lie in the chunk, in the order in which its rings run. The labels are
  /// winding numbers: a piece's `left` is 1 if the brush is on the left of a→b, and 255 if it is on the right.
  Layer outline;
  /// Holds all of the brush that is in the chunk, in local coordinates.
  Box bounds;
  /// What becomes of each material under the brush. Applying it twice is the same as applying it once.
  const MaterialMap& map;
  /// The side of the chunk.
  std::int32_t size = 0;
  /// What the brush leaves thinner than this along its outline is changed too; see slivers.hpp. 0 for nothing.
  std::int32_t sliver_width = 0;
  /// The terrain's, which gives the scale of `EdgeTag::error`.
  std::int32_t tolerance = 0;
  /// The material that the edit lays down, if any.
  MaterialId laid = no_material;
  /// The materials that matter however thin they are; see thin_patches.hpp. Only simplifying needs them.
  const MaterialSet* indestructible = nullptr;
  const MaterialSet* hazards = nullptr;

  [[nodiscard]] constexpr bool changes(MaterialId material) const { return map[material] != material; }
};

/// A piece of a brush's outline, directed so that the brush is on its left.
constexpr Arrow arrow_of(const ChunkEdge& piece) {
  return piece.tag.left == 1 ? Arrow{to_point(piece.a), to_point(piece.b)}
                             : Arrow{to_point(piece.b), to_point(piece.a)};
}

}  // namespace karst::detail
