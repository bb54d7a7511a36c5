// The two halves of detaching. Both only relabel edges, so they round nothing.
#pragma once

#include <span>

#include "islands/part_graph.hpp"
#include "islands/rewrite_list.hpp"

namespace karst::detail {

/// The origin of the fragment of an island with these bounds. It is the chunk corner next to their middle, on the side
/// of (0, 0), so that the fragment's coordinates stay in range.
ChunkId home_chunk(const Box& bounds, std::int32_t size);

/// Appends a fragment for each island of `source`, with the options and materials of `like`, and gives their parts.
Result<Array<PartPlace>> copy_islands(const State& source, std::span<const Island> islands, const State& like,
                                      Array<Fragment>& fragments);

/// Empties parts of the terrain. It sorts the list.
Result<EditReport> remove_parts(Terrain& terrain, std::span<PartPlace> parts, const EditScope& scope);

}  // namespace karst::detail
