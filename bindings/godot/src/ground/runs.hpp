// Turns the edges of the ground's surface into segments.
//
// Godot has no ghost vertices, so a sliding body can catch on the joint between two segments even where they lie in
// line. So edges that go straight on, across a chunk's side or a change of material, are joined into a *run*, which
// gives one segment.
#pragma once

#include <array>
#include <vector>

#include "karst/ground_edges.hpp"

namespace karst::godot {

struct Segment {
  /// That of its first edge.
  std::uint32_t id;
  MaterialId kind;
  Point from;
  Point to;
};

struct SegmentChanges {
  std::vector<std::uint32_t> removed;
  std::vector<Segment> added;
};

class Runs {
 public:
  /// For each material, the first that collides as it does, or `no_material` to leave its edges out.
  using Kinds = std::array<MaterialId, max_materials + 1>;

  explicit Runs(const Kinds& kinds) : kinds_(kinds) {}

  /// The result is valid until the next call.
  const SegmentChanges& apply(const EdgeChanges& changes);

 private:
  static constexpr std::uint32_t no_edge = UINT32_MAX;

  struct Edge {
    Point before;
    Point from;
    Point to;
    /// Its neighbours, of any kind, where the outline goes straight on.
    std::uint32_t previous = no_edge;
    std::uint32_t next = no_edge;
    MaterialId kind = no_material;
    bool straight_in = false;
    bool straight_out = false;
    bool starts_segment = false;
    /// Whether it is waiting to be put in a run.
    bool loose = false;
  };
  /// One side of a straight joint. Both sides name it by the ends of the edge that arrives there.
  struct JointSide {
    Point from;
    Point to;
    std::uint32_t edge;

    friend auto operator<=>(const JointSide&, const JointSide&) = default;
  };

  void loosen(std::uint32_t id);
  void erase(std::uint32_t id);
  void insert(const GroundEdge& edge);
  void join_loose_edges();
  void add_run(std::uint32_t first);
  void add_segments(std::span<const std::uint32_t> run);
  void add_segment(std::uint32_t first, Point to);

  Kinds kinds_;
  std::vector<Edge> edges_;  ///< By id.
  SegmentChanges changes_;

  // The work of one call.
  std::vector<std::uint32_t> loose_;
  std::vector<JointSide> arriving_;
  std::vector<JointSide> leaving_;
  std::vector<std::uint32_t> run_;
};

}  // namespace karst::godot
