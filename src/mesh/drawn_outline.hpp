// The outline of a chunk without its triangles, and which stretches of it were dug.
#pragma once

#include "karst/drawing.hpp"
#include "terrain/boundary.hpp"
#include "terrain/provenance/provenance.hpp"

namespace karst::detail {

enum class Borders : std::uint8_t {
  all,
  at_sides,  ///< Those with an end on a side of the chunk.
};

/// Calls visit(const BorderEdge&) for borders that the chunk's mesh has.
template <Borders Which = Borders::all, class Visit>
void for_each_border(const State& state, ChunkId id, Visit&& visit) {
  const Chunk& chunk = state.tree.find(id);
  if (chunk.empty()) return;
  const Point origin = state.origin(id);
  const std::int32_t size = state.chunk_size();
  const auto visit_side_with = [&](const Edge& edge, MaterialId material) {
    if (material == no_material) return;
    visit(edge.tag.left == material ? BorderEdge{edge.a, edge.b, material, edge.tag.right}
                                    : BorderEdge{edge.b, edge.a, material, edge.tag.left});
  };
  for (const ChunkEdge& edge : chunk.edges()) {
    if (Which == Borders::at_sides && !(on_side(edge.a, size) || on_side(edge.b, size))) continue;
    visit_side_with(edge.at(origin), edge.tag.left);
    visit_side_with(edge.at(origin), edge.tag.right);
  }
  for (const Side side : all_sides) {
    const auto at = [&](std::int32_t along) { return origin + point_on(side, along, size); };
    for_each_stretch(chunk.runs(side), state.tree.find(neighbour(id, side)).runs(opposite(side)), size,
                     [&](std::int32_t start, std::int32_t end, MaterialId mine, MaterialId theirs) {
                       if (mine != theirs) visit_side_with(side_edge(side, at(start), at(end), mine, theirs), mine);
                     });
  }
}

/// Those of the eight chunks around one that its outline reaches, and in which it may go on.
class TouchedChunks {
 public:
  TouchedChunks(const State& state, ChunkId id);
  /// The same for a caller who has the chunk's borders.
  TouchedChunks(const State& state, ChunkId id, std::span<const BorderEdge> borders);

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::int32_t y = -1; y <= 1; ++y) {
      for (std::int32_t x = -1; x <= 1; ++x) {
        if ((x != 0 || y != 0) && touched_[y + 1][x + 1]) visit(ChunkId{id_.x + x, id_.y + y});
      }
    }
  }

 private:
  void add(const BorderEdge& border, Point origin, std::int32_t size);

  ChunkId id_;
  std::array<std::array<bool, 3>, 3> touched_{};
};

/// Keeps its memory from one chunk to the next.
class DrawnOutline {
 public:
  explicit DrawnOutline(Allocator* allocator)
      : borders(allocator),
        edges(allocator),
        border_of(allocator),
        open_(allocator),
        sources_(allocator),
        finder_(allocator) {}

  [[nodiscard]] bool find(const State& state, ChunkId id);

  Array<BorderEdge> borders;
  /// The borders, each split where it turns from original to dug.
  Array<DrawnEdge> edges;
  /// For each edge, the index of its border.
  Array<std::uint32_t> border_of;

 private:
  bool split_borders(Point origin);

  Array<OpenEdge> open_;
  Array<std::uint32_t> sources_;
  DugEdgeFinder finder_;
};

}  // namespace karst::detail
