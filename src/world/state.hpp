// Everything that a world or its snapshot holds, and the way in for the mover. Nothing const here allocates.
#pragma once

#include "core/errors.hpp"
#include "karst/world.hpp"
#include "query/spatial/box_tree.hpp"
#include "world/broad_phase/line_allocator.hpp"
#include "world/collider.hpp"
#include "world/small_convex.hpp"
#include "world/terrain_list.hpp"

namespace karst::detail {

inline Error stale_id(ColliderId id) {
  return stale(id.generation, "id: names no collider of this world; it was removed, or never was");
}
inline constexpr Error beyond_limit{ErrorCode::out_of_range, "position: the collider would reach the coordinate limit"};

/// A removed collider keeps its slot until the next step has ended its contacts, unless it can have none. So an
/// index names one collider in all contacts. The lists of slots and the tree have room for every slot.
struct WorldState {
  explicit WorldState(Allocator* allocator)
      : lines(allocator),
        colliders(allocator),
        proxies(&lines),
        convex(&lines),
        changed(allocator),
        free_slots(allocator),
        terrains(allocator),
        tree(&lines),
        contacts(allocator) {}

  WorldState(const WorldState&) = delete;
  WorldState& operator=(const WorldState&) = delete;

  LineAllocator lines;
  /// The colliders, and the two arrays after them, are indexed by `ColliderId::index`.
  Array<Collider> colliders;
  Array<Proxy> proxies;
  Array<SmallConvex> convex;
  /// The slots that were touched since the last step.
  Array<std::uint32_t> changed;
  Array<std::uint32_t> free_slots;
  /// After `colliders`, which own the terrains that it watches.
  TerrainList terrains;
  /// The loose bounds of the shape colliders.
  BoxTree tree;
  Array<Contact> contacts;
  std::size_t size = 0;
  /// How many steps there have been.
  std::uint64_t frame = 0;

  /// Null for a stale id.
  [[nodiscard]] const Collider* find(ColliderId id) const {
    if (id.index >= colliders.size()) return nullptr;
    const Collider& collider = colliders[id.index];
    return collider.alive && collider.id.generation == id.generation ? &collider : nullptr;
  }

  /// Calls visit(const Collider&) for each collider of any kind, on a layer in the mask, for which one box around
  /// where it is and where it was meets `box`, and for terrains that were edited in this frame.
  /// They come in no fixed order, so no result may depend on it.
  template <class Visit>
  void for_each_near(const Box& box, Layers mask, Visit&& visit) const {
    terrains.for_each_near(box, [&](const TerrainEntry& entry) {
      if ((colliders[entry.index].options.layers & mask) != 0) visit(colliders[entry.index]);
    });
    tree.for_each(box, [&](std::uint32_t index) {
      const Collider& collider = colliders[index];
      if ((proxies[index].filter.layers & mask) != 0 &&
          joined(collider.bounds(), collider.bounds(When::before)).meets(box))
        visit(collider);
      return true;
    });
  }

  [[nodiscard]] bool reserve_slots(std::size_t count);
  /// All or nothing.
  [[nodiscard]] bool copy_from(const WorldState& other);

  /// Gives a slot to a new collider, which has yet to be given its options and a place.
  Result<Collider*> claim_slot();
  void release_slot(Collider& collider);

  void mark_changed(std::uint32_t index) {
    if (!std::exchange(proxies[index].changed, true)) changed.push_reserved(index);
  }
  void set_options(Collider& collider, const ColliderOptions& options);
  void set_outline(Collider& collider, Shape outline);
  /// Puts it at a position, and brings the bounds and the tree up to date with that, its turn and its outline.
  void place(Collider& collider, Point position);
  /// `World::set_position` for a shape that stays well within its loose box, and so in range. For anything else it
  /// does nothing, and says so.
  [[nodiscard]] bool nudge(ColliderId id, Point position) {
    if (id.index >= proxies.size() || !in_range(position)) return false;
    Proxy& proxy = proxies[id.index];
    if (proxy.generation != id.generation || proxy.position == position) return false;
    const Lanes by = sub32(load_pairs(&position, &position), load_pairs(&proxy.position, &proxy.position));
    const Lanes bounds = add32(lanes_of(proxy.bounds), by);
    if (sign_bits(greater32(inward(bounds), inward(lanes_of(proxy.loose_bounds)))) != 0xfU) return false;
    proxy.bounds = std::bit_cast<Box>(bounds);
    proxy.position = position;
    if (!std::exchange(proxy.changed, true)) changed.push_reserved(id.index);
    return true;
  }
  /// The same for all cases.
  Status set_position(ColliderId id, Point position);
  /// Makes where it is also where it was.
  void settle(Collider& collider);
  /// Settles all that changed, and frees the slots of removed colliders.
  void end_frame();

 private:
  void link_proxies();
  void loosen(std::uint32_t index);
  void set_loose_bounds(std::uint32_t index, const Box& box);
  void free_slot(const Collider& collider);
};

struct WorldAccess {
  /// Valid until the world's next non-const call.
  static const WorldState& state(const World& world);
};

}  // namespace karst::detail
