// The colliders of a world that a filter lets through, as its queries search them.
#pragma once

#include "world/state.hpp"

namespace karst::detail {

class Selection {
 public:
  Selection(const World& world, const ColliderFilter& filter) : world_(&WorldAccess::state(world)), filter_(filter) {}

  /// Calls visit(const Collider&) for each one that may meet a region, which the visitor may narrow.
  template <class Visit>
  void for_each(const Region& region, Visit&& visit) const {
    const auto within = [&region](const Box& bounds) { return !bounds.empty() && region.meets(bounds); };
    world_->tree.search(region, [&](std::uint32_t index) {
      if (within(world_->proxies[index].bounds) && passes(world_->colliders[index])) visit(world_->colliders[index]);
      return true;
    });
    world_->terrains.search(region, [&](const TerrainEntry& entry) {
      if (passes(world_->colliders[entry.index])) visit(world_->colliders[entry.index]);
    });
  }

  /// Calls visit(const Collider&, const SurfaceEdge&) for their edges that may meet the region.
  template <class Visit>
  void for_each_edge(const Region& region, Visit&& visit) const {
    for_each(region, [&](const Collider& collider) {
      collider.for_each_edge(When::now, region, [&](Point from, Point to, MaterialId material) {
        visit(collider, SurfaceEdge{from, to, material});
      });
    });
  }

 private:
  [[nodiscard]] bool passes(const Collider& collider) const {
    const std::array<bool, 4> kinds{filter_.solids, filter_.one_ways, filter_.sensors, filter_.hazards};
    return (collider.options.layers & filter_.mask) != 0 && kinds[static_cast<std::size_t>(collider.options.kind)] &&
           collider.id != filter_.ignore;
  }

  const WorldState* world_;
  ColliderFilter filter_;
};

}  // namespace karst::detail
