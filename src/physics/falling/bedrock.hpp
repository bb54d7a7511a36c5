// Keeps a falling island out of bedrock, which here is any indestructible ground that it collides with.
//
// An engine cannot be relied on for that. New ground that overlaps an island pushes it on in every step, and where that
// works against the floor, either may win. Box2D 2.4 even leaves out the floor, once a body has over 32 contacts.
#pragma once

#include <optional>

#include "physics/falling/state.hpp"

namespace karst::detail {

/// The state that an island's body may take, on the way from its record to `wanted`: no deeper in bedrock than
/// `rest_gap`, or than it already is. Nothing if that is `wanted` itself.
std::optional<IslandBody> stop_at_bedrock(const TerrainView& ground, const MaterialSet& solid, const LiveIsland& island,
                                          const IslandBody& wanted, Length rest_gap);

}  // namespace karst::detail
