// The front of a blast: the curve on which its budget runs out.
//
// Only edges between grounds of different cost matter. A ray from the centre turns once round and keeps those that it
// crosses in order of distance. Between the directions of their ends that list is fixed and the front is continuous, so
// it is sampled there, by halving the angle until the chords are close to it. Then the samples are thinned.
#pragma once

#include "karst/terrain.hpp"

namespace karst::detail {

/// `blast_shape` for a centre in range, and a radius from 1 unit to `max_blast_radius`.
Result<Shape> trace_blast(const TerrainView& terrain, Point centre, Length radius, Allocator* allocator);

}  // namespace karst::detail
