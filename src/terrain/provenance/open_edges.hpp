// The edges of a chunk that face empty space, and how two lists of them are compared.
//
// An edge that a later cut crosses is shortened and bent a little, so the same piece of outline need not have the same
// ends in two states of a chunk. Lists are therefore compared by what lies *along* what: in the same direction, and
// within a slack.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "terrain/state.hpp"

namespace karst::detail {

/// It has ground on its left and empty space on its right, and may run along a side of the chunk.
struct OpenEdge {
  Local from = 0;
  Local to = 0;

  friend constexpr bool operator==(OpenEdge, OpenEdge) = default;
};

constexpr bool is_open(const ChunkEdge& edge) { return edge.tag.left * edge.tag.right == 0; }

/// Has no branch, which could not be predicted: rotating the pair swaps the ends.
constexpr OpenEdge as_open_edge(const ChunkEdge& edge) {
  const auto ends = std::bit_cast<std::uint64_t>(OpenEdge{edge.a, edge.b});
  return std::bit_cast<OpenEdge>(std::rotl(ends, 32 * static_cast<int>(edge.tag.left == no_material)));
}

/// A chunk and the four beside it, on which the open edges along its sides depend.
struct ChunkWithSides {
  ChunkWithSides(const ChunkTree& tree, ChunkId id) : chunk(&tree.find(id)) {
    for (const Side side : all_sides) beside[side] = &tree.find(neighbour(id, side));
  }

  const Chunk* chunk;
  std::array<const Chunk*, 4> beside{};
};

/// Replaces `out`.
[[nodiscard]] bool list_open_edges(const ChunkWithSides& ground, std::int32_t size, Array<OpenEdge>& out);

/// More than the rounding of one edit moves an edge, in units.
inline constexpr std::int32_t slack_of_one_edit = 8;

/// How far, in units, rounding and simplification can have moved the edges of a chunk.
std::int32_t slack_for(const State& state, const Chunk& chunk);

/// Keeps its memory from one call to the next.
class EdgeMatcher {
 public:
  explicit EdgeMatcher(Allocator* allocator) : words_(allocator), boxes_(allocator), covered_(allocator) {}

  /// Replaces `out` with the stretches of `edges` that lie along none of `others`, in order. If `sources` is given, it
  /// gets the index of the edge that each is part of.
  [[nodiscard]] bool subtract(std::span<const OpenEdge> edges, std::span<const OpenEdge> others, std::int32_t slack,
                              Array<OpenEdge>& out, Array<std::uint32_t>* sources = nullptr);

 private:
  /// Part of an edge, by the dot product of its direction with the way from its start.
  struct Interval {
    std::int64_t start;
    std::int64_t end;
  };
  /// The indices of the edges in each list that have no exact twin in the other.
  struct Unmatched {
    std::span<const std::uint32_t> edges;
    std::span<const std::uint32_t> others;
  };

  [[nodiscard]] bool match_twins(std::span<const OpenEdge> edges, std::span<const OpenEdge> others, Unmatched& rest);
  void cover(OpenEdge edge, OpenEdge other, std::int32_t slack);
  [[nodiscard]] bool add_uncovered(OpenEdge edge, std::int32_t slack, Array<OpenEdge>& out);

  Array<std::uint32_t> words_;
  Array<std::uint64_t> boxes_;
  Array<Interval> covered_;
};

}  // namespace karst::detail
