// Removing vertices from a crowded layer, within an error that each edge carries.
#pragma once

#include <algorithm>

#include "chunk/overlay/chunk_brush.hpp"
#include "geometry/edge.hpp"

namespace karst::detail {

// `EdgeTag::error` says how far an edge may be from the outline that it stands for, and to which side. Saves hold it.
//
//   0           It has not moved.
//   1           It has drifted by rounding, and its wear no longer says how far.
//   2 to 4      It has not moved, but is in doubt; see slivers.hpp. The remainder by 3 is a `Gainer`.
//   5 to 131    A chord within that many steps of `error_quantum`, to either side. The remainder by 3 is a `Gainer`.
//   132 to 254  A chord with its `Gains`, as two digits of base 11 that count tenths of the tolerance.
//   255         It is tucked under indestructible ground; see layers.hpp.
inline constexpr std::uint8_t least_doubt = 2;
inline constexpr std::uint8_t least_chord_error = 5;
inline constexpr std::uint8_t least_two_sided_error = 132;
inline constexpr std::uint8_t tucked = UINT8_MAX;
inline constexpr std::int32_t gain_steps = 10;

/// In units. No tolerance is 128 of them.
constexpr std::int32_t error_quantum(std::int32_t tolerance) { return tolerance / 128 + 1; }

/// Which of an edge's two materials, by their ids, may have gained on the other as it moved.
enum class Gainer : std::uint8_t { lesser, greater, either };

constexpr bool names_gainer(EdgeTag tag) { return tag.error >= least_doubt && tag.error != tucked; }
constexpr bool is_chord(EdgeTag tag) { return tag.error >= least_chord_error && tag.error != tucked; }
constexpr bool is_mere_doubt(EdgeTag tag) { return tag.error >= least_doubt && tag.error < least_chord_error; }

constexpr Gainer gainer_of(EdgeTag tag) {
  if (tag.error < least_two_sided_error) return static_cast<Gainer>(tag.error % 3);
  const bool lesser = (tag.error - least_two_sided_error) / (gain_steps + 1) != 0;
  const bool greater = (tag.error - least_two_sided_error) % (gain_steps + 1) != 0;
  return lesser == greater ? Gainer::either : lesser ? Gainer::lesser : Gainer::greater;
}

/// The least error from `at_least` on whose remainder by 3 is the gainer.
constexpr std::uint8_t error_naming(Gainer gainer, int at_least) {
  return static_cast<std::uint8_t>(at_least + (static_cast<int>(gainer) + 3 - at_least % 3) % 3);
}

/// How far the material on each side of an edge may have gained on the other, in units. So the outline that the edge
/// stands for lies no farther than that to its left, and to its right.
struct Gains {
  std::int32_t left = 0;
  std::int32_t right = 0;
};

/// Neither is above the tolerance. A mere doubt counts as one unit, so that a chord inherits it.
Gains gains_of(EdgeTag tag, std::int32_t tolerance);
/// The inverse of `gains_of`, rounded up.
std::uint8_t error_for(EdgeTag tag, Gains gains, std::int32_t tolerance);

/// The material of an edge into which an edit turns the other; `either` if it does no such thing.
constexpr Gainer gainer_under(const MaterialMap& map, EdgeTag tag) {
  const MaterialId lesser = std::min(tag.left, tag.right);
  const MaterialId greater = std::max(tag.left, tag.right);
  return map[greater] == lesser ? Gainer::lesser : map[lesser] == greater ? Gainer::greater : Gainer::either;
}

/// Whether an edit changes a material that may have gained at an edge.
constexpr bool doubts(EdgeTag tag, const MaterialMap& map) {
  const MaterialId lesser = std::min(tag.left, tag.right);
  const MaterialId greater = std::max(tag.left, tag.right);
  return names_gainer(tag) && ((gainer_of(tag) != Gainer::greater && map[lesser] != lesser) ||
                               (gainer_of(tag) != Gainer::lesser && map[greater] != greater));
}

/// A layer that has this many edges is worth simplifying, if it has to be rewritten anyway.
inline constexpr std::size_t least_crowd = 192;

/// Replaces chains of edges, in local coordinates, with chords, as long as the result lies within `tolerance` of every
/// outline that it has ever replaced. A vertex that is off its chord by no more than rounding puts it there always
/// goes, and no other leaves a tucked edge. The topology stays, and so do the vertices on the chunk's sides and the
/// axis-aligned edges, except for the steps of a fine staircase. The edges come in sweep order and do not stay in it. A
/// layer that would lose few is left as it is.
///
/// The brush is that of the edit which has crowded the layer. Chords use the whole tolerance to carry on its work, but
/// only part of it to undo it. Otherwise a drill's small bites would be filled in again for ever, at scattered depths
/// that no chord could then join. They never widen a sharp tooth that the edit may cut again. Two more kinds of outline
/// get the whole tolerance only if they still crowd the layer after that: those that the edit does not move, as the
/// surface under a coat of paint, and gentle curves that the brush has left behind.
[[nodiscard]] bool simplify(Array<Edge>& edges, const ChunkBrush& brush, std::int32_t tolerance);

}  // namespace karst::detail
