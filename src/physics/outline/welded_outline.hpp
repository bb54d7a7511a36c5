// The outline of a terrain, welded, and kept up to date at the cost of what changed. Both trackers read it.
//
// It is a graph of *links*: the exact edges, each with the link before and after it, across chunks. Welding gives each
// vertex a place, and a link whose two ends get the same place has *collapsed*. Every other link is an edge for the
// engine, and its ghosts are the far ends of the nearest such links on either side.
//
//   exact   a------b-c------d------e      b and c are too close, and c is moved onto b
//   welded  a------b--------d------e      b→c has collapsed; the edge b→d has the ghosts a and e
//
// An engine uses an edge's *ghosts* to tell how the outline goes on, so that bodies do not catch at the joints. A
// *speck* is a ring that is short and has less area than `min_area`; its links give no edges.
//
// An update goes in these steps:
//   1. `LinkReader` compares the changed chunks with what they were, for the links that went and came.
//   2. Those are erased and inserted. They, and the links that led to them, are *touched*.
//   3. `Welder` welds again where crowded vertices went or came. A link whose vertex moves is touched too.
//   4. Each touched link finds the link that follows it, and whether its ring is a speck.
//   5. The touched links, and those near enough along the outline to have a ghost among them, are listed as `changed`.
// Step 1 and making room come first, so an update that runs out of memory changes nothing.
#pragma once

#include <span>

#include "physics/outline/weld.hpp"

namespace karst::detail {

class WeldedOutline {
 public:
  WeldedOutline(const GroundColliderOptions& options, Allocator* allocator);

  /// Takes what a `GroundWatch` gives.
  [[nodiscard]] bool update(const State& old, const State& now, std::span<const ChunkChange> changes);
  void clear();

  /// The places in the graph whose edge may differ since `forget_changes`. That includes links that were erased.
  [[nodiscard]] std::span<const LinkId> changed() const { return changed_.ids(); }
  void forget_changes() { changed_.clear(); }

  [[nodiscard]] const LinkReader& reader() const { return reader_; }
  [[nodiscard]] const LinkGraph& graph() const { return graph_; }

  [[nodiscard]] bool has_collapsed(const LinkNode& node) const { return node.welded == graph_[node.next].welded; }
  [[nodiscard]] bool is_edge(const LinkNode& node) const {
    return !node.erased() && !node.speck && !has_collapsed(node);
  }

  // The points of a link that `is_edge`, beside its own `welded`. Its ring has two places, so both searches end.
  [[nodiscard]] Point end_of(const LinkNode& node) const { return graph_[node.next].welded; }
  [[nodiscard]] Point ghost_before(const LinkNode& node) const {
    const LinkNode* at = &graph_[node.previous];
    while (at->welded == node.welded) at = &graph_[at->previous];
    return at->welded;
  }
  [[nodiscard]] Point ghost_after(const LinkNode& node) const {
    const LinkNode* at = &graph_[node.next];
    while (has_collapsed(*at)) at = &graph_[at->next];
    return end_of(*at);
  }

 private:
  bool make_room(const State& now);
  void erase(const Link& link);
  void insert(const Link& link);
  void connect(LinkId id);
  [[nodiscard]] bool is_speck(LinkId start) const;
  void mark_speck(LinkId id);
  void list_neighbours(LinkId id);

  bool loops_;
  std::int64_t min_area_;
  /// A speck fits in a square of this side.
  std::int32_t speck_extent_;
  LinkReader reader_;
  LinkGraph graph_;
  Welder welder_;
  LinkSet touched_;
  LinkSet changed_;
};

}  // namespace karst::detail
