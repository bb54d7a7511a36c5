// A lockstep search. Each part of a changed chunk starts a side. Sides take one step each in
// turn, merge when they meet, and stop at an anchor. A side that runs out of parts is loose.
//
// Adjacent changed chunks form a site, and sites merge when their sides do. If all ground was anchored before, some
// path from a site to an anchor is still whole. So once all but one of its sides have proved loose, the last is
// anchored and may rest. That fails where the edit may have taken the anchor itself away.
#include <algorithm>

#include "core/errors.hpp"
#include "islands/part_graph.hpp"

namespace karst {
namespace detail {
namespace {

class LooseSearch {
 public:
  LooseSearch(const State& state, std::span<const Shape> anchors)
      : state_(state),
        graph_(state, anchors),
        changed_(state.allocator),
        sides_(state.allocator),
        sites_(state.allocator),
        side_sets_(state.allocator),
        site_sets_(state.allocator),
        next_(state.allocator),
        linked_(state.allocator) {}

  Result<LooseIslands> run(const EditReport& report, const LooseOptions& options) {
    LooseIslands result{Array<Island>(state_.allocator)};
    if (!start_sides(report.changed)) return out_of_memory;
    may_rest_ = options.was_anchored && !may_have_moved_indestructible(report);
    if (!leave_changed_chunks() || !take_turns(options.budget, result.complete) || !collect(result.islands))
      return out_of_memory;
    result.steps = steps_;
    return result;
  }

 private:
  struct SearchSide {
    std::uint32_t site = 0;
    /// The parts that are still to be visited, as a queue through `next_`.
    std::uint32_t head = no_index;
    std::uint32_t tail = no_index;
    bool anchored = false;
    std::uint32_t island = no_index;

    [[nodiscard]] bool loose() const { return !anchored && head == no_index; }
  };

  struct Site {
    std::uint32_t sides = 0;  ///< Those that have not proved loose.
    bool near_anchor = false;
  };

  /// The changed chunks are labelled first, so that side i starts at part i.
  bool start_sides(std::span<const ChunkId> changed) {
    if (!chunks_in_world(state_, changed, changed_)) return false;
    if (!sites_.resize(changed_.size()) || !site_sets_.reset(changed_.size())) return false;
    for (std::uint32_t site = 0; site < changed_.size(); ++site) {
      const Result<PartGraph::Cell> cell = graph_.cell(changed_[site]);
      if (!cell) return false;
      sites_[site] = {cell->end_part - cell->first_part, cell->near_anchor};
      for (std::uint32_t part = cell->first_part; part < cell->end_part; ++part) {
        graph_[part].owner = part;
        if (!sides_.push_back({site, no_index, no_index, graph_[part].anchored})) return false;
      }
      for (const Side side : {low_x, low_y}) {
        const ChunkId before = neighbour(changed_[site], side);
        const ChunkId* found = std::lower_bound(changed_.begin(), changed_.end(), before);
        if (*found == before) merge_sites(static_cast<std::uint32_t>(found - changed_.begin()), site);
      }
    }
    return side_sets_.reset(sides_.size());
  }

  /// Either its area fell, or as much has been put down as was taken, and then it lies in a changed chunk.
  bool may_have_moved_indestructible(const EditReport& report) const {
    const auto fell = [&](const AreaChange& change) {
      return change.twice_area < 0 && state_.indestructible.contains(change.material);
    };
    return std::any_of(report.areas.begin(), report.areas.end(), fell) ||
           std::any_of(sides_.begin(), sides_.end(), [](const SearchSide& side) { return side.anchored; });
  }

  bool leave_changed_chunks() {
    for (std::uint32_t part = 0; part < sides_.size(); ++part) {
      if (!visit(part, side_sets_.find(part))) return false;
    }
    for (std::uint32_t side = 0; side < sides_.size(); ++side) {
      if (side_sets_.find(side) == side && sides_[side].loose()) --site_of(side).sides;
    }
    return true;
  }

  /// A side that rests is dropped from the turns. Only another side can wake it, by merging, and that one goes on.
  bool take_turns(std::int64_t budget, bool& complete) {
    Array<std::uint32_t> turns(state_.allocator);
    if (!turns.resize(sides_.size())) return false;
    std::iota(turns.begin(), turns.end(), 0U);
    while (!turns.empty()) {
      std::size_t kept = 0;
      for (const std::uint32_t side : turns) {
        if (!searching(side)) continue;
        complete = budget-- > 0;
        if (!complete) return true;
        const std::uint32_t part = sides_[side].head;
        sides_[side].head = next_[part];
        if (!visit(part, side)) return false;
        if (sides_[side].loose()) --site_of(side).sides;
        turns[kept++] = side;
      }
      turns.truncate(kept);
    }
    return true;
  }

  bool searching(std::uint32_t side) {
    if (side_sets_.find(side) != side || sides_[side].anchored || sides_[side].loose()) return false;
    return !may_rest_ || site_of(side).near_anchor || site_of(side).sides > 1;
  }

  bool visit(std::uint32_t part, std::uint32_t side) {
    ++steps_;
    if (!graph_.neighbours(part, linked_) || !next_.resize(graph_.size())) return false;
    for (const std::uint32_t other : linked_) {
      if (graph_[other].owner != no_index) {
        merge_sides(side, side_sets_.find(graph_[other].owner));
        continue;
      }
      graph_[other].owner = side;
      next_[other] = no_index;
      absorb(sides_[side], {0, other, other, graph_[other].anchored});
    }
    return true;
  }

  void absorb(SearchSide& side, const SearchSide& more) {
    side.anchored = side.anchored || more.anchored;
    if (more.head == no_index) return;
    (side.head == no_index ? side.head : next_[side.tail]) = more.head;
    side.tail = more.tail;
  }

  void merge_sides(std::uint32_t keeper, std::uint32_t other) {
    if (keeper == other) return;
    side_sets_.join(keeper, other);
    absorb(sides_[keeper], sides_[other]);
    merge_sites(sides_[keeper].site, sides_[other].site);
    --site_of(keeper).sides;
  }

  void merge_sites(std::uint32_t a, std::uint32_t b) {
    Site& keeper = sites_[site_sets_.find(a)];
    const Site& other = sites_[site_sets_.find(b)];
    if (&keeper == &other) return;
    keeper = {keeper.sides + other.sides, keeper.near_anchor || other.near_anchor};
    site_sets_.join(a, b);
  }

  Site& site_of(std::uint32_t side) { return sites_[site_sets_.find(sides_[side].site)]; }

  bool collect(Array<Island>& islands) {
    for (std::uint32_t part = 0; part < graph_.size(); ++part) {
      if (graph_[part].owner == no_index) continue;
      SearchSide& side = sides_[side_sets_.find(graph_[part].owner)];
      if (!side.loose()) continue;
      if (side.island == no_index) {
        side.island = static_cast<std::uint32_t>(islands.size());
        if (!islands.push_back({})) return false;
      }
      include(islands[side.island], graph_[part]);
    }
    sort_largest_first(islands);
    return true;
  }

  const State& state_;
  PartGraph graph_;
  Array<ChunkId> changed_;
  Array<SearchSide> sides_;
  Array<Site> sites_;
  DisjointSets side_sets_;
  DisjointSets site_sets_;
  Array<std::uint32_t> next_;
  Array<std::uint32_t> linked_;
  std::int64_t steps_ = 0;
  bool may_rest_ = false;
};

}  // namespace
}  // namespace detail

Result<LooseIslands> find_loose(const TerrainView& terrain, const EditReport& report, std::span<const Shape> anchors,
                                const LooseOptions& options) {
  KARST_TRY(terrain.status());
  KARST_TRY(report.status());
  KARST_TRY(detail::status_of_each(anchors));
  if (options.budget < 0) return Error{ErrorCode::invalid_argument, "options.budget is negative"};
  return detail::LooseSearch(detail::TerrainAccess::state(terrain), anchors).run(report, options);
}

}  // namespace karst
