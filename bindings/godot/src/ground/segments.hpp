// The surface of the ground as segments, in groups that suit one concave shape each.
//
// Godot has no ghost vertices, so a sliding body can catch on the joint between two segments even where they lie in
// line. So the edges that a chunk's side has cut from one straight line are joined again into a run. A run belongs to
// the chunk in which it starts.
#pragma once

#include <unordered_map>
#include <vector>

#include "karst/ground_edges.hpp"

namespace karst::godot {

class Segments {
 public:
  struct Group {
    ChunkId chunk;
    MaterialId kind = no_material;

    friend auto operator<=>(const Group&, const Group&) = default;
  };

  struct Hash {
    std::size_t operator()(const Group& group) const { return mix(Point{group.chunk.x, group.chunk.y}) + group.kind; }
    std::size_t operator()(const std::pair<Point, Point>& ends) const {
      return mix(ends.first) * 31 + mix(ends.second);
    }
    /// Any large odd factor keeps the points of a level apart.
    static std::size_t mix(Point p) {
      return static_cast<std::size_t>(p.x) * 2654435761U + static_cast<std::size_t>(p.y);
    }
  };

  /// For each material, the one whose groups it shares, or `no_material` to leave its edges out.
  using Kinds = std::array<MaterialId, max_materials + 1>;

  explicit Segments(const Kinds& kinds) : kinds_(kinds) {}

  /// Gives the groups that may have changed, in order.
  std::span<const Group> apply(const EdgeChanges& changes, const TerrainView& terrain);
  /// Sets `ends` to the two ends of each of a group's segments.
  void list(const Group& group, std::vector<Point>& ends);

 private:
  static constexpr std::uint32_t no_edge = UINT32_MAX;

  /// Where the outline goes straight on across a chunk's side: the ids of the edges before and after.
  struct Joint {
    std::uint32_t arriving = no_edge;
    std::uint32_t leaving = no_edge;
  };
  struct Edge : GroundEdge {
    /// The joints at its start and its end, if it has them. They lie in `joints_`.
    Joint* start = nullptr;
    Joint* end = nullptr;
    /// The pass in which the start of its run was last marked as changed.
    std::uint64_t marked = 0;
  };

  [[nodiscard]] Group group_of(const GroundEdge& edge) const { return {edge.chunk, kinds_[edge.material]}; }
  /// The edge with an id, if there is one and it is of the same kind.
  Edge* joined(std::uint32_t id, const Edge& edge);
  Edge* previous(const Edge& edge);
  Edge* next(const Edge& edge);
  void mark_run(Edge& edge);
  void insert(const GroundEdge& edge, const TerrainView& terrain);
  void erase(const Edge& edge);

  Kinds kinds_;
  std::vector<Edge> edges_;  ///< By id.
  std::unordered_map<Group, std::vector<std::uint32_t>, Hash> members_;
  /// By the two ends of the arriving edge.
  std::unordered_map<std::pair<Point, Point>, Joint, Hash> joints_;
  std::uint64_t pass_ = 0;
  std::vector<Group> changed_;
  std::vector<Point> run_;
};

}  // namespace karst::godot
