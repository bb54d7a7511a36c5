// Finding ground that is too thin: where two edges of the outline face each other across it, nearly parallel.
#pragma once

#include <span>

#include "terrain/state.hpp"

namespace karst::detail {

/// Appends a convex brush over each stretch of ground that is thinner than `thickness`, and has an edge in one of the
/// chunks that meets `reach`. The brushes reach a little into the air on both sides, so that they leave no hairs.
/// The chunks are in order.
Status find_slivers(const State& state, std::span<const ChunkId> chunks, const Box& reach, Length thickness,
                    Array<Shape>& brushes);

}  // namespace karst::detail
