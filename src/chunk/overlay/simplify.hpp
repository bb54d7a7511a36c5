// Removing vertices from a crowded layer, within an error that each edge carries.
#pragma once

#include <algorithm>

#include "chunk/overlay/rule.hpp"
#include "geometry/edge.hpp"

namespace karst::detail {

/// The units in one step of `EdgeTag::error`.
constexpr std::int32_t error_quantum(std::int32_t tolerance) { return tolerance / 128 + 1; }

/// The `EdgeTag::error` of an edge that must never move.
inline constexpr std::uint8_t immovable = UINT8_MAX;

/// Which of an edge's two materials may have gained on the other as it moved. An edge's error is an upper bound, and
/// is rounded up until its remainder by 3 says which.
enum class Gainer : std::uint8_t { lesser, greater, either };

/// A smaller error names no gainer.
inline constexpr std::uint8_t least_doubt = 2;
/// The least error of a chord. The three below it mark edges that have not moved; see slivers.hpp.
inline constexpr std::uint8_t least_chord_error = least_doubt + 3;

constexpr Gainer gainer_of(EdgeTag tag) { return static_cast<Gainer>(tag.error % 3); }
constexpr std::uint8_t error_naming(Gainer gainer, int at_least) {
  return static_cast<std::uint8_t>(at_least + (static_cast<int>(gainer) + 3 - at_least % 3) % 3);
}
constexpr bool names_gainer(EdgeTag tag) { return tag.error >= least_doubt && tag.error != immovable; }
constexpr bool is_chord(EdgeTag tag) { return tag.error >= least_chord_error && tag.error != immovable; }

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

/// Replaces chains of edges, in local coordinates, with chords, as long as the result lies within `tolerance` of every
/// outline that it has ever replaced. A vertex that is off its chord by no more than rounding puts it there always
/// goes. The topology stays, and so do the vertices on the chunk's sides and the axis-aligned edges, except for the
/// steps of a fine staircase. The edges do not stay in sweep order. A layer that would lose few is left as it is.
///
/// The map is that of the edit which has crowded the layer. Chords use the whole tolerance to carry on its work, but
/// only part of it to undo it. Otherwise a drill's small bites would be filled in again for ever, at scattered depths
/// that no chord could then join.
[[nodiscard]] bool simplify(Array<Edge>& edges, const MaterialMap& map, std::int32_t tolerance, std::int32_t size);

}  // namespace karst::detail
