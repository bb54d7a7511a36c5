// Replacing whole chunks, for the modules that change a terrain by other means than a brush.
#pragma once

#include <optional>
#include <span>

#include "terrain/edit_record.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

/// New content for one chunk. Each layer is a valid subdivision of defined materials, in sweep order.
struct ChunkRewrite {
  struct Layers {
    Layer soft;
    Layer hard;
  };

  ChunkId id;
  Layer visible;
  /// The chunk's two layers, to be taken as they are. Without them they are derived where the chunk needs them.
  std::optional<Layers> layers;
};

/// What `ChunkRewrite::visible` takes the place of.
enum class Rewriting : std::uint8_t {
  all_ground,
  /// Only the destructible ground. The indestructible ground stays as it is, and is laid over it.
  soft_layer,
};

/// Replaces all of the chunks or none, and reports as an edit does. The ids ascend.
/// Fails only with `out_of_memory`.
Result<EditReport> rewrite_chunks(Terrain& terrain, std::span<const ChunkRewrite> rewrites, const EditScope& scope = {},
                                  Rewriting what = Rewriting::all_ground);

}  // namespace karst::detail
