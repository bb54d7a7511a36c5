// The overlay of two layers of a chunk, by the general kernel.
#pragma once

#include "chunk/overlay/rule.hpp"
#include "chunk/storage/chunk.hpp"

namespace karst::detail {

/// Gives what `ChunkOverlay::run` gives, in about n log n however many edges there are. The result lies in `out`.
Result<Layer> plain_overlay(Layer ground, Layer upper, Rule rule, std::int32_t size, Array<ChunkEdge>& out);

}  // namespace karst::detail
