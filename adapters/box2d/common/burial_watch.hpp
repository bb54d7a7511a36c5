// Finds the bodies that lie in the ground, and applies the policy for them.
#pragma once

#include <algorithm>
#include <vector>

#include "common/context.hpp"
#include "karst/burial.hpp"

namespace karst::detail {

template <class Version>
class BurialWatch {
 public:
  using Context = AdapterContext<Version>;
  using Body = typename Version::Body;

  /// Thaws the bodies that have been dug out, and gives those that it newly finds buried. `earlier` is called for the
  /// ground before the last edits. So many of the world's bodies are the ground's.
  template <class Earlier>
  std::span<const Body> check(Context& context, const TerrainView& ground, std::size_t ground_bodies,
                              Earlier&& earlier) {
    Engine<Version>& engine = context.engine;
    engine.list_awake(ground_bodies, buried_);
    std::erase_if(buried_, [&](Body body) { return !lies_in(context, ground, body); });
    std::erase_if(frozen_, [&](const Frozen& frozen) {
      if (!engine.is_disabled_at(frozen.body, frozen.position)) return true;
      if (lies_in(context, ground, frozen.body)) return false;
      engine.set_enabled(frozen.body, true);
      return true;
    });

    if (context.options.burial == Burial::report) return buried_;
    for (const Body body : buried_) {
      engine.set_velocity(body, {}, 0);
      if (context.options.burial == Burial::lift && lift(context, ground, earlier(), body)) continue;
      engine.set_enabled(body, false);
      frozen_.push_back({body, engine.position(body)});
    }
    return buried_;
  }

  /// Enables a body if it is frozen, as before it is moved.
  void thaw(Context& context, Body body) {
    const auto is_body = [body](const Frozen& frozen) { return Engine<Version>::is(frozen.body, body); };
    if (std::erase_if(frozen_, is_body) > 0) context.engine.set_enabled(body, true);
  }

  /// The materials that a body is to be kept out of: those that all of its fixtures collide with.
  MaterialSet barriers_to(Context& context, const TerrainView& ground, Body body) {
    MaterialSet barriers;
    if (context.options.burial == Burial::report || !context.engine.is_simulated(body)) return barriers;
    list_parts(context, body);
    for (int number = 1; number <= ground.material_count() && !parts_.empty(); ++number) {
      const auto id = static_cast<MaterialId>(number);
      if (std::all_of(parts_.begin(), parts_.end(), [id](const BodyPart& part) { return part.solid.contains(id); }))
        barriers.insert(id);
    }
    return barriers;
  }

  void forget_filters() { solids_.clear(); }

 private:
  using Filter = decltype(Version::Surface::filter);

  /// The game may destroy or move it at any time. The position tells it from a later body with the same handle.
  struct Frozen {
    Body body;
    Metres position;
  };

  /// The materials that a filter collides with. Games have few filters.
  const MaterialSet& solid_for(const Context& context, const Filter& filter) {
    constexpr std::size_t most_remembered = 32;
    for (const auto& [known, solid] : solids_)
      if (same_filter(known, filter)) return solid;
    if (solids_.size() == most_remembered) solids_.clear();
    MaterialSet& solid = solids_.emplace_back(filter, MaterialSet()).second;
    for (int id = 1; id <= max_materials; ++id)
      if (filters_collide(context.surfaces[id].filter, filter)) solid.insert(static_cast<MaterialId>(id));
    return solid;
  }

  void list_parts(Context& context, Body body) {
    const double metre = context.options.scale.metre.units();
    parts_.clear();
    context.engine.for_each_solid(body, [&](Metres centre, float area, const Filter& filter) {
      const Result<Point> point = from_metres(context.options.scale, centre);
      const double square_units = area > 0 ? std::clamp(area * metre * metre, 1.0, 1e12) : 1;
      if (point) parts_.push_back({*point, static_cast<std::int64_t>(square_units), solid_for(context, filter)});
    });
  }

  bool lies_in(Context& context, const TerrainView& ground, Body body) {
    list_parts(context, body);
    return is_buried(ground, parts_);
  }

  /// Says whether there was room.
  bool lift(Context& context, const TerrainView& ground, const TerrainView& earlier, Body body) {
    Box bounds;
    context.engine.for_each_solid_bounds(body, [&](const MetreBox& box) {
      for (const Metres corner : {box.first, box.second}) bounds.include(*from_metres(context.options.scale, corner));
    });
    list_parts(context, body);
    const Result<Lift> found =
        find_lift(ground, earlier, parts_, bounds, {context.gravity(), context.options.max_lift});
    if (found && found->move != Point{}) context.engine.shift(body, context.metres(found->move));
    return found->found;
  }

  std::vector<Body> buried_;
  std::vector<Frozen> frozen_;
  std::vector<BodyPart> parts_;
  std::vector<std::pair<Filter, MaterialSet>> solids_;
};

}  // namespace karst::detail
