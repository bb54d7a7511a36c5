#include "world/contacts.hpp"

#include "query/overlap.hpp"

namespace karst::detail {
namespace {

/// With so few terrains, or so few changes, it is quicker to test each against each than to sweep.
constexpr std::size_t few = 16;

IndexPair order_of(const Contact& contact) { return IndexPair{contact.a.index} << 32U | contact.b.index; }

}  // namespace

bool ContactFinder::find(const WorldState& world, Array<Contact>& out) {
  listed_.clear();
  candidates_.clear();
  if (!survey_terrains(world) || !pair_shapes(world) || !pair_terrains(world) || !order_candidates(world)) return false;
  keep_contacts(world);
  return merge_with_unchanged(world, out);
}

bool ContactFinder::survey_terrains(const WorldState& world) {
  terrains_.clear();
  measures_.clear();
  corners_.clear();
  if (!terrains_.reserve(world.terrains.size())) return false;
  for (const TerrainEntry& entry : world.terrains)
    terrains_.push_reserved(
        {entry.index, world.proxies[entry.index].changed, entry.bounds, entry.measure.outline.get()});
  bool measured = true;
  world.terrains.for_each_edited([&](std::uint32_t place) { measured = measured && measure_again(world, place); });
  std::size_t corners = 0;
  for (const PresentTerrain& terrain : terrains_) corners += terrain.outline ? terrain.outline->corners.size() : 0;
  return measured && corners_.reserve(corners);
}

bool ContactFinder::measure_again(const WorldState& world, std::uint32_t place) {
  const TerrainEntry& entry = world.terrains[place];
  Result<TerrainMeasure> measure = measure_terrain(*entry.terrain, entry.measure.chunk_bounds, measures_.allocator());
  if (!measure) return false;
  const Box bounds = placed_in_world(measure->turned_bounds(entry.turn), world.proxies[entry.index].position);
  terrains_[place] = {entry.index, true, bounds, measure->outline.get()};
  return measures_.push_back({place, *std::move(measure)});
}

void ContactFinder::hand_over_measures(WorldState& world) {
  for (NewMeasure& edited : measures_) {
    const std::uint32_t index = world.terrains[edited.place].index;
    world.terrains.set_measure(edited.place, std::move(edited.measure));
    world.place(world.colliders[index], world.proxies[index].position);
  }
  measures_.clear();
}

inline bool ContactFinder::changed(const WorldState& world, std::uint32_t index) const {
  const Proxy& proxy = world.proxies[index];
  return proxy.changed || (proxy.form == Form::terrain && terrains_[world.colliders[index].entry].changed);
}

bool ContactFinder::pair_with_shapes(const WorldState& world, std::uint32_t index, const Box& bounds) {
  const CollisionFilter own = world.proxies[index].filter;
  if (own.layers == 0 || own.mask == 0) return true;
  return world.tree.for_each(bounds, [&](std::uint32_t other) {
    const Proxy& proxy = world.proxies[other];
    if (other == index || !proxy.bounds.meets(bounds) || !proxy.filter.interacts_with(own)) return true;
    return candidates_.push_back(pair_of(index, other));
  });
}

bool ContactFinder::pair_shapes(const WorldState& world) {
  std::span<const std::uint32_t> searchers = world.changed;
  if (world.changed.size() * Neighbours::sweeps_per_search > world.proxies.size()) {
    if (!neighbours_.update(world.proxies, sweep_) || !neighbours_.meeting(listed_)) return false;
    searchers = neighbours_.strays();
  }
  return std::all_of(searchers.begin(), searchers.end(),
                     [&](std::uint32_t index) { return pair_with_shapes(world, index, world.proxies[index].bounds); });
}

bool ContactFinder::pair_terrains(const WorldState& world) {
  std::size_t changes = world.changed.size();
  for (const PresentTerrain& terrain : terrains_) {
    if (!terrain.changed) continue;
    ++changes;
    if (!pair_with_shapes(world, terrain.index, terrain.bounds)) return false;
  }
  if (std::min(terrains_.size(), changes) > few) return sweep_terrains(world);

  for (const PresentTerrain& terrain : terrains_) {
    const CollisionFilter own = world.proxies[terrain.index].filter;
    const auto consider = [&](std::uint32_t other, const Box& bounds) {
      if (other == terrain.index || !world.proxies[other].filter.interacts_with(own) || !bounds.meets(terrain.bounds))
        return true;
      return candidates_.push_back(pair_of(terrain.index, other));
    };
    if (terrain.changed ? !std::all_of(terrains_.begin(), terrains_.end(),
                                       [&](const PresentTerrain& other) { return consider(other.index, other.bounds); })
                        : !std::all_of(world.changed.begin(), world.changed.end(), [&](std::uint32_t index) {
                            return consider(index, world.proxies[index].bounds);
                          }))
      return false;
  }
  return true;
}

/// Pairs the terrains with each other and with the shapes that changed.
bool ContactFinder::sweep_terrains(const WorldState& world) {
  boxes_.clear();
  spare_.clear();
  if (!boxes_.reserve(terrains_.size() + world.changed.size())) return false;
  for (const PresentTerrain& terrain : terrains_)
    boxes_.push_reserved({terrain.bounds, world.proxies[terrain.index].filter});
  for (const std::uint32_t index : world.changed)
    boxes_.push_reserved({world.proxies[index].bounds, world.proxies[index].filter});
  if (!sweep_.find_pairs(boxes_, spare_)) return false;
  const auto slot = [&](std::uint32_t box) {
    return box < terrains_.size() ? terrains_[box].index : world.changed[box - terrains_.size()];
  };
  return std::all_of(spare_.begin(), spare_.end(), [&](IndexPair pair) {
    return first_of(pair) >= terrains_.size() ||
           candidates_.push_back(pair_of(slot(first_of(pair)), slot(second_of(pair))));
  });
}

/// Leaves all pairs in `candidates_`, in order and once each.
bool ContactFinder::order_candidates(const WorldState& world) {
  if (!sort_pairs(candidates_, spare_, world.proxies.size())) return false;
  candidates_.truncate(
      static_cast<std::size_t>(std::unique(candidates_.begin(), candidates_.end()) - candidates_.begin()));
  if (listed_.empty()) return true;
  if (!spare_.resize_for_overwrite(candidates_.size() + listed_.size())) return false;
  const IndexPair* last =
      std::set_union(candidates_.begin(), candidates_.end(), listed_.begin(), listed_.end(), spare_.begin());
  spare_.truncate(static_cast<std::size_t>(last - spare_.begin()));
  candidates_.swap(spare_);
  return true;
}

/// Returns use(solid) for a terrain collider, of which only what is in the window matters.
template <class Use>
Relation ContactFinder::with_terrain(const Collider& collider, const Box& window, Use&& use) {
  PresentTerrain& terrain = terrains_[collider.entry];
  if (!terrain.outline) return use(PosedTerrain(*collider.terrain, collider.pose(), window));
  if (terrain.first_corner == not_posed) {
    terrain.first_corner = static_cast<std::uint32_t>(corners_.size());
    [[maybe_unused]] const bool had_room =
        corners_.resize_for_overwrite(corners_.size() + terrain.outline->corners.size());
    assert(had_room);
    pose_corners(*terrain.outline, collider.pose(), &corners_[terrain.first_corner]);
  }
  return use(RingSolid(&corners_[terrain.first_corner], terrain.outline->ring_ends, window));
}

Relation ContactFinder::relate(const Collider& a, const Collider& b) {
  if (!a.terrain && b.terrain) return relate(b, a);
  if (b.terrain) {
    const Box window = common(terrains_[a.entry].bounds, terrains_[b.entry].bounds);
    // Each edge of the first is looked up in the second, which a small terrain does sooner.
    const bool a_first = !terrains_[a.entry].outline;
    return with_terrain(a_first ? a : b, window, [&](const auto& first) {
      return with_terrain(a_first ? b : a, window,
                          [&](const auto& second) { return find_overlap(first, second).relation; });
    });
  }
  const ShapeSolid shape(b.outline, b.pose().position);
  if (!a.terrain || !terrains_[a.entry].outline) return a.overlap(shape).relation;
  return with_terrain(a, common(terrains_[a.entry].bounds, shape.bounds()),
                      [&](const auto& terrain) { return find_overlap(terrain, shape).relation; });
}

/// For a pair that interacts.
bool ContactFinder::in_contact(const WorldState& world, IndexPair pair) {
  const Collider& a = world.colliders[first_of(pair)];
  const Collider& b = world.colliders[second_of(pair)];
  const Relation relation = relate(a, b);
  return relation == Relation::overlapping ||
         (relation == Relation::touching && a.options.touching_counts && b.options.touching_counts);
}

/// Keeps the candidates in which something changed, and that are in contact.
void ContactFinder::keep_contacts(const WorldState& world) {
  constexpr std::ptrdiff_t ahead = 8;
  const ConvexTest convex_test = fastest_convex_test();
  const Proxy* const proxies = world.proxies.data();
  const SmallConvex* const convex = world.convex.data();
  const IndexPair* const end = candidates_.end();
  IndexPair* kept = candidates_.begin();
  for (const IndexPair* next = kept; next != end; ++next) {
    if (end - next > ahead) {
      for (const std::uint32_t index : {first_of(next[ahead]), second_of(next[ahead])}) {
        prefetch(&convex[index], 1);
        prefetch(&proxies[index], 1);
      }
    }
    const IndexPair pair = *kept = *next;
    const Proxy& a = proxies[first_of(pair)];
    const Proxy& b = proxies[second_of(pair)];
    if (!a.filter.interacts_with(b.filter)) continue;
    if (a.form == Form::small_convex && b.form == Form::small_convex) {
      if (!a.changed && !b.changed) continue;
      kept += convex_test(convex[first_of(pair)], convex[second_of(pair)], b.bounds.min - a.bounds.min,
                          a.touching_counts && b.touching_counts)
                  ? 1
                  : 0;
    } else if (changed(world, first_of(pair)) || changed(world, second_of(pair))) {
      kept += in_contact(world, pair) ? 1 : 0;
    }
  }
  candidates_.truncate(static_cast<std::size_t>(kept - candidates_.begin()));
}

bool ContactFinder::merge_with_unchanged(const WorldState& world, Array<Contact>& out) const {
  if (!out.resize_for_overwrite(candidates_.size() + world.contacts.size())) return false;
  const auto id = [proxies = world.proxies.data()](std::uint32_t index) {
    return ColliderId{index, proxies[index].generation};
  };
  Contact* last = out.data();
  const IndexPair* next = candidates_.begin();
  const auto take_found_below = [&, end = candidates_.end()](IndexPair key) {
    for (; next != end && *next < key; ++next) *last++ = {id(first_of(*next)), id(second_of(*next))};
  };
  for (const Contact& old : world.contacts) {
    if (changed(world, old.a.index) || changed(world, old.b.index)) continue;
    take_found_below(order_of(old));
    *last++ = old;
  }
  take_found_below(UINT64_MAX);
  out.truncate(static_cast<std::size_t>(last - out.data()));
  return true;
}

bool diff_contacts(const WorldState& world, std::span<const Contact> now, Array<IndexPair>& scratch,
                   Array<ContactEvent>& ended, Array<ContactEvent>& begun) {
  const std::span<const Contact> old = world.contacts;
  if (!scratch.resize_for_overwrite(old.size() + now.size())) return false;
  // First the places of the contacts that differ, by counting: no branch could predict which they are.
  std::uint64_t* const only_old = scratch.data();
  std::uint64_t* const only_new = scratch.data() + old.size();
  std::size_t i = 0;
  std::size_t j = 0;
  std::size_t shared = 0;
  while (i < old.size() && j < now.size()) {
    const IndexPair before = order_of(old[i]);
    const IndexPair after = order_of(now[j]);
    only_old[i - shared] = i;
    only_new[j - shared] = j;
    // Both orders are below 2^63, so the top bit of a difference is 1 just if the first is the lesser. A place that was
    // written above is overwritten unless its contact is in one list only.
    const auto ends = static_cast<std::size_t>((before - after) >> 63U);
    const auto begins = static_cast<std::size_t>((after - before) >> 63U);
    i += 1 - begins;
    j += 1 - ends;
    shared += 1 - begins - ends;
  }
  for (; i < old.size(); ++i) only_old[i - shared] = i;
  for (; j < now.size(); ++j) only_new[j - shared] = j;

  const auto report = [&](std::span<const Contact> contacts, const std::uint64_t* places, Array<ContactEvent>& events) {
    if (!events.resize_for_overwrite(contacts.size() - shared)) return false;
    for (ContactEvent& event : events) {
      const Contact& contact = contacts[static_cast<std::size_t>(*places++)];
      event = {contact.a, contact.b, world.colliders[contact.a.index].options.user_data,
               world.colliders[contact.b.index].options.user_data};
    }
    return true;
  };
  return report(old, only_old, ended) && report(now, only_new, begun);
}

}  // namespace karst::detail
