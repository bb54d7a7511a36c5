// Some materials of a terrain, as the exact queries read them. `ShapeSolid` has the same members.
#pragma once

#include <bit>

#include "karst/query.hpp"
#include "query/chunk_reading.hpp"
#include "query/spatial/region.hpp"
#include "terrain/boundary.hpp"

namespace karst::detail {

/// A box around all the ground that there can be.
inline constexpr Box world_box{Point{-coordinate_limit, -coordinate_limit}, Point{coordinate_limit, coordinate_limit}};

/// A view: the terrain must outlive it, and not be edited meanwhile.
class TerrainSolid {
 public:
  explicit TerrainSolid(const TerrainView& terrain, const MaterialSet& only = MaterialSet::all())
      : state_(&TerrainAccess::state(terrain)), only_(only) {
    only_.erase(no_material);
  }

  [[nodiscard]] static Box bounds() { return world_box; }
  [[nodiscard]] bool holds(MaterialId id) const { return only_.contains(id); }
  [[nodiscard]] Location locate(Point point) const;
  void locate(std::span<const Point> points, std::span<Location> out) const;

  /// Calls visit(const SurfaceEdge&) once for each edge between solid and empty space that meets the region, and
  /// perhaps for some near it, until it returns false. Says whether it never did.
  template <class Visit>
  bool for_each_edge(const Region& region, Visit&& visit) const {
    return for_each_border(region, surface_only(visit));
  }
  /// The same edges in the same order, for a box that does not change.
  template <class Visit>
  bool for_each_edge_in(const Box& box, Visit&& visit) const {
    return for_each_border(FixedRegion{box, box.min}, surface_only(visit));
  }

  /// A terrain does not know its rings, so every edge stands for its own.
  template <class Visit>
  bool for_each_ring_within(const Box& box, Visit&& visit) const {
    return for_each_edge(box, [&](const SurfaceEdge& edge) { return !box.contains(edge.from) || visit(edge); });
  }

  /// As `for_each_edge`, with a `const Edge&` for every border of any material.
  template <class Area, class Visit>
  bool for_each_border(const Area& region, Visit&& visit) const {
    if (region.box.empty() || !region.box.meets(world_box)) return true;
    const auto clamp = [](Point p) {
      return Point{std::clamp(p.x, world_box.min.x, world_box.max.x),
                   std::clamp(p.y, world_box.min.y, world_box.max.y)};
    };
    return search(state_->chunks_meeting({clamp(region.box.min), clamp(region.box.max)}), region, visit);
  }

 private:
  template <class Visit>
  [[nodiscard]] auto surface_only(Visit& visit) const {
    return [this, &visit](const Edge& edge) {
      const bool left = only_.contains(edge.tag.left);
      if (left == only_.contains(edge.tag.right)) return true;
      return static_cast<bool>(
          visit(left ? SurfaceEdge{edge.a, edge.b, edge.tag.left} : SurfaceEdge{edge.b, edge.a, edge.tag.right}));
    };
  }

  [[nodiscard]] Box bounds_of(const ChunkRange& range) const {
    return {state_->origin(range.min), state_->origin({range.max.x + 1, range.max.y + 1})};
  }

  /// Halves the range until it is a few chunks. Halves that are empty or off the region cost one test each.
  template <class Area, class Visit>
  bool search(const ChunkRange& range, const Area& region, Visit& visit) const {
    const std::int32_t width = range.max.x - range.min.x;
    const std::int32_t height = range.max.y - range.min.y;
    if (width < 2 && height < 2) {
      for (std::int32_t y = range.min.y; y <= range.max.y; ++y)
        for (std::int32_t x = range.min.x; x <= range.max.x; ++x)
          if (!search_chunk({x, y}, region, visit)) return false;
      return true;
    }
    if (!region.meets(bounds_of(range))) return true;
    if (state_->tree.for_each(range, [](ChunkId, const Slot&) { return false; })) return true;

    ChunkRange first = range;
    ChunkRange second = range;
    if (width > height) {
      first.max.x = range.min.x + width / 2;
      second.min.x = first.max.x + 1;
    } else {
      first.max.y = range.min.y + height / 2;
      second.min.y = first.max.y + 1;
    }
    if (steps_to(bounds_of(second), region.focus) < steps_to(bounds_of(first), region.focus)) std::swap(first, second);
    return search(first, region, visit) && search(second, region, visit);
  }

  template <class Area, class Visit>
  bool search_chunk(ChunkId id, const Area& region, Visit& visit) const {
    const Box square = bounds_of({id, id});
    if (!region.meets(square)) return true;
    const Chunk* chunk = state_->tree.slot(id).chunk;
    if (!chunk) return true;

    const std::int32_t size = state_->chunk_size();
    const auto local = [&](Point p) {
      return to_local(Point{std::clamp(p.x, square.min.x, square.max.x), std::clamp(p.y, square.min.y, square.max.y)} -
                      square.min);
    };
    const Local low = local(region.box.min);
    const Local high = local(region.box.max);
    const std::span<const ChunkEdge> edges = chunk->edges();
    // Edges are sorted by their low-x end, so those that start beyond the box's last column are never read.
    for (std::size_t first = 0; first < edges.size() && edges[first].a <= (high | 0xffffU); first += edges_per_mask) {
      for (std::uint64_t near = edges_meeting(edges.subspan(first), low, high); near != 0; near &= near - 1) {
        const Edge edge = edges[first + static_cast<std::size_t>(std::countr_zero(near))].at(square.min);
        if (region.still_meets(box_of(edge.a, edge.b)) && !visit(edge)) return false;
      }
    }
    // A bit for each side of the chunk that the box reaches. A `Local` has x in its high 16 bits, and y in its low.
    const auto reaches = [](Local corner, unsigned shift, std::int32_t at) {
      return static_cast<std::int32_t>(corner >> shift & 0xffffU) == at ? 1U : 0U;
    };
    unsigned sides = reaches(low, 16, 0) << low_x | reaches(high, 16, size) << high_x | reaches(low, 0, 0) << low_y |
                     reaches(high, 0, size) << high_y;
    for (; sides != 0; sides &= sides - 1)
      if (!search_side(id, *chunk, static_cast<Side>(std::countr_zero(sides)), region, visit)) return false;
    return true;
  }

  /// Visits the edges along one seam that this chunk owns: see `for_each_boundary_edge`.
  template <class Area, class Visit>
  bool search_side(ChunkId id, const Chunk& chunk, Side side, const Area& region, Visit& visit) const {
    const std::int32_t size = state_->chunk_size();
    const auto at = [&](std::int32_t along) { return state_->origin(id) + point_on(side, along, size); };
    if (!region.still_meets({at(0), at(size)})) return true;
    bool going = true;
    for_each_stretch(chunk.runs(side), state_->tree.find(neighbour(id, side)).runs(opposite(side)), size,
                     [&](std::int32_t start, std::int32_t end, MaterialId mine, MaterialId theirs) {
                       if (going && mine > theirs && region.meets({at(start), at(end)}))
                         going = visit(side_edge(side, at(start), at(end), mine, theirs));
                     });
    return going;
  }

  const State* state_;
  MaterialSet only_;
};

}  // namespace karst::detail
