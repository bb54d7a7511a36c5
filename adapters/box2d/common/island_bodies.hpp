// The dynamic bodies of the falling islands: read for `FallingIslands::move_against`, and changed as its `update` says.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "common/burial_watch.hpp"
#include "karst/brush.hpp"
#include "karst/query.hpp"

namespace karst::detail {

template <class Version>
class IslandBodies {
 public:
  using Context = AdapterContext<Version>;
  using Body = typename Version::Body;

  /// Fails with `stale_handle` for an island that has none. While the adapter is at work on the bodies it cannot tell
  /// whether the game has destroyed one, so `verifies` is false then.
  Result<Body> body(Context& context, IslandId id, bool verifies) const {
    const auto found = held_.find(id);
    if (found == held_.end()) return Error{ErrorCode::stale_handle, "island: it is gone, or never was"};
    if (found->second.lost || (verifies && !is_intact(context, found->second))) return destroyed(id);
    return found->second.body;
  }

  /// Marks the bodies that the game has destroyed, and fails with the first.
  Status verify(Context& context) {
    Status status;
    for (auto& [id, island] : held_) {
      island.lost = island.lost || !is_intact(context, island);
      if (island.lost && status) status = destroyed(id);
    }
    return status;
  }

  /// Fails unless the body is in range, and its motion is made of numbers.
  static Result<IslandBody> read(const Context& context, Body body) {
    const Engine<Version>& engine = context.engine;
    const PhysicsScale& scale = context.options.scale;
    const Result<Point> position = from_metres(scale, engine.position(body));
    const std::optional<Angle> angle = engine.angle(body);
    const Motion motion = engine.motion(body);
    if (!position || !angle || !std::isfinite(motion.velocity.x + motion.velocity.y + motion.spin))
      return Error{ErrorCode::out_of_range, "island: its body is beyond the coordinate limit, or its motion no number"};
    return IslandBody{*position,
                      context.turned(*angle),
                      from_metres_per_second(scale, motion.velocity),
                      from_radians_per_second(scale, motion.spin),
                      engine.is_asleep(body),
                      engine.is_pinned(body)};
  }

  /// Tells the core of every body. One that cannot be read stays as it was, or with `removes_strays` goes.
  void report(Context& context, BurialWatch<Version>& burials, const TerrainView& ground, FallingIslands& falling,
              bool removes_strays) const {
    for (const auto& [id, island] : held_) {
      if (island.lost) continue;
      if (const Result<IslandBody> state = read(context, island.body)) {
        // Most islands lie still between two calls, and their fixtures need not be read then.
        const IslandBody last = falling.island(id)->body;
        const bool has_moved = state->position != last.position || state->angle != last.angle;
        const MaterialSet solid = has_moved ? burials.barriers_to(context, ground, island.body) : MaterialSet();
        static_cast<void>(falling.move_against(ground, id, *state, solid));
      } else if (removes_strays) {
        static_cast<void>(falling.remove(id));
      }
    }
  }

  Status apply(Context& context, BurialWatch<Version>& burials, const Result<IslandChanges>& changes) {
    for (const IslandId id : changes->removed) destroy(context, id);
    for (const IslandChange& change : changes->changed) apply(context, burials, change);
    return changes.error();
  }

  /// Makes a large island static for as long as ground reaches more than `rest_gap` into it, as a fill can. There is
  /// seldom room to push it out. Version 2.4 throws it about instead, and takes seconds over its thousands of contacts.
  Status hold_jammed(Context& context, BurialWatch<Version>& burials, const TerrainView& ground,
                     const FallingIslands& falling) {
    for (auto& [id, island] : held_) {
      if (island.lost || island.checked_against == ground.checksum()) continue;
      if (island.jam && relate(ground, island.jam->core, {}, island.jam->solid) != Relation::overlapping)
        release(context, island);
      if (!island.jam && is_large(island) && !context.engine.is_asleep(island.body)) {
        const MaterialSet solid = burials.barriers_to(context, ground, island.body);
        Result<Shape> core = jammed_core(ground, solid, falling, id);
        if (!core && core.error().code == ErrorCode::out_of_memory) return core.error();
        if (!core->empty()) {
          island.jam = {std::move(*core), solid};
          context.engine.set_static(island.body, true);
        }
      }
      island.checked_against = ground.checksum();
    }
    return {};
  }

  void resurface(Context& context) {
    for (auto& [id, island] : held_) {
      for_each_polygon(island, [&](const HeldPolygon& polygon) {
        context.engine.resurface(polygon.handle, context.surfaces[polygon.material]);
      });
      release(context, island);  // Its filters may have changed.
      context.engine.refresh_contacts(island.body);
    }
  }

  void clear(Context& context) {
    while (!held_.empty()) destroy(context, held_.rbegin()->first);
  }

  [[nodiscard]] MaterialId material_of(typename Version::Fixture fixture) const {
    MaterialId material = no_material;
    for (const auto& [id, island] : held_) {
      if (island.lost || !Engine<Version>::is(island.body, Engine<Version>::body_of(fixture))) continue;
      for_each_polygon(island, [&](const HeldPolygon& polygon) {
        if (Engine<Version>::is(polygon.handle, fixture)) material = polygon.material;
      });
    }
    return material;
  }

 private:
  using Polygon = typename Engine<Version>::Polygon;

  struct HeldPolygon {
    Polygon handle{};
    MaterialId material = no_material;
    /// In the island's own frame.
    std::vector<Point> corners;
  };
  struct Jam {
    /// The island in the ground's frame, less a rim of `rest_gap`, and the materials that it collides with.
    Shape core;
    MaterialSet solid;
  };
  struct HeldIsland {
    Body body{};
    /// Whether the game has destroyed the body.
    bool lost = false;
    std::map<ChunkId, std::vector<HeldPolygon>> chunks;
    Kilograms mass{};
    std::optional<Jam> jam;
    /// The checksum of the ground in which it was last looked at for a jam, unless it has changed since.
    std::optional<std::uint64_t> checked_against;
  };

  /// A smaller one is quickly pushed out of a fill, or buried.
  static bool is_large(const HeldIsland& island) {
    constexpr std::size_t most_polygons = 128;
    std::size_t polygons = 0;
    for (const auto& [chunk, some] : island.chunks) polygons += some.size();
    return polygons > most_polygons;
  }

  /// Empty unless ground overlaps it.
  static Result<Shape> jammed_core(const TerrainView& ground, const MaterialSet& solid, const FallingIslands& falling,
                                   IslandId id) {
    Result<Shape> shape = transform(falling.terrain(id)->outline(), falling.island(id)->pose);
    const auto overlaps = [&] { return relate(ground, *shape, {}, solid) == Relation::overlapping; };
    if (overlaps()) shape = offset(shape, -falling.options().rest_gap);
    return !shape || overlaps() ? shape : Shape();
  }

  /// Makes it dynamic if it is jammed, and has it looked at again.
  static void release(Context& context, HeldIsland& island) {
    island.checked_against.reset();
    if (!island.jam) return;
    island.jam.reset();
    reweigh(context, island, [&] { context.engine.set_static(island.body, false); });
  }

  static Error destroyed(IslandId id) {
    return {ErrorCode::stale_handle, "island: its body was destroyed; remove the island",
            static_cast<std::int64_t>(id.serial)};
  }

  template <class Visit>
  static void for_each_polygon(const HeldIsland& island, Visit&& visit) {
    for (const auto& [chunk, polygons] : island.chunks)
      for (const HeldPolygon& polygon : polygons) visit(polygon);
  }

  /// A later body may have the handle of a destroyed one, but not its polygons.
  static bool is_intact(Context& context, const HeldIsland& island) {
    return context.engine.has(island.body) &&
           (island.chunks.empty() || context.engine.carries(island.body, island.chunks.rbegin()->second.back().handle));
  }

  void destroy(Context& context, IslandId id) {
    const HeldIsland& island = held_.at(id);
    if (!island.lost) context.engine.destroy(island.body);
    for_each_polygon(island, [&](const HeldPolygon&) { ++context.frame.fixtures_destroyed; });
    held_.erase(id);
  }

  void apply(Context& context, BurialWatch<Version>& burials, const IslandChange& change) {
    Engine<Version>& engine = context.engine;
    const IslandBody& state = change.island.body;
    const auto parent = held_.find(change.parent);
    const Body* const source = parent == held_.end() ? nullptr : &parent->second.body;
    HeldIsland& island = held_[change.island.id];
    if (island.lost) return;
    release(context, island);
    if (change.added) {
      island.body = engine.create_dynamic(context.metres(state.position), context.turned(state.angle), source);
    } else if (change.moved) {
      burials.thaw(context, island.body);
      engine.place(island.body, context.metres(state.position), context.turned(state.angle));
    }
    const Motion before = engine.motion(source ? *source : island.body);

    refit(context, island, change);

    // Where the engine has the motion, it has it more exactly than the core, which rounds to units.
    if (change.moved && !source) {
      engine.set_velocity(island.body, context.metres(state.velocity),
                          to_radians_per_second(context.options.scale, state.spin));
    } else {
      engine.set_velocity(island.body, before.velocity_at(engine.motion(island.body).centre), before.spin);
    }
    engine.set_awake(island.body, !(change.added && state.asleep));
  }

  static void refit(Context& context, HeldIsland& island, const IslandChange& change) {
    island.mass = to_kilograms(context.options.scale, change.mass);
    reweigh(context, island, [&] {
      while (change.replaces_all && !island.chunks.empty())
        replace(context, island, {island.chunks.begin()->first, {}}, {});
      for (const ChunkColliders& chunk : change.colliders) replace(context, island, chunk, change.island.pivot);
    });
  }

  /// Makes a change at which Box2D sums the body's mass from its fixtures, and gives it its own mass afterwards.
  template <class Change>
  static void reweigh(Context& context, HeldIsland& island, Change&& change) {
    // Box2D asserts if the fixtures are a speck far from the origin. So they have a density only afterwards, in case
    // the game makes Box2D compute the mass itself, as fixing the rotation does.
    for_each_polygon(island, [&](const HeldPolygon& polygon) { context.engine.set_density(polygon.handle, 0); });
    change();
    context.engine.set_mass(island.body, island.mass);
    for_each_polygon(island, [&](const HeldPolygon& polygon) {
      context.engine.set_density(polygon.handle, context.surfaces[polygon.material].density);
    });
  }

  /// Keeps the polygons that are the same, and with them their contacts.
  static void replace(Context& context, HeldIsland& island, const ChunkColliders& chunk, Point pivot) {
    std::vector<HeldPolygon>& held = island.chunks[chunk.chunk];
    std::vector<HeldPolygon> fresh;
    std::vector<bool> kept(held.size());
    for (const GroundCollider& piece : chunk.colliders) {
      std::size_t same = 0;
      while (same < held.size() && (kept[same] || held[same].material != piece.material ||
                                    !std::equal(piece.points.begin(), piece.points.end(), held[same].corners.begin(),
                                                held[same].corners.end())))
        ++same;
      if (same < held.size()) {
        kept[same] = true;
        fresh.push_back(held[same]);
      } else if (const std::optional<Polygon> made = create(context, island.body, piece, pivot)) {
        fresh.push_back({*made, piece.material, {piece.points.begin(), piece.points.end()}});
      }
    }
    for (std::size_t i = 0; i < held.size(); ++i) {
      if (kept[i]) continue;
      context.engine.destroy(island.body, held[i].handle);
      ++context.frame.fixtures_destroyed;
    }
    held = std::move(fresh);
    if (held.empty()) island.chunks.erase(chunk.chunk);
  }

  static std::optional<Polygon> create(Context& context, Body body, const GroundCollider& piece, Point pivot) {
    std::array<Metres, max_convex_corners> corners;
    for (std::size_t i = 0; i < piece.points.size(); ++i) corners[i] = context.metres(piece.points[i] - pivot);
    const std::optional<Polygon> made = context.engine.create_polygon(
        body, std::span(corners).first(piece.points.size()), context.surfaces[piece.material], piece.material);
    context.frame.fixtures_created += made ? 1 : 0;
    return made;
  }

  std::map<IslandId, HeldIsland> held_;
};

}  // namespace karst::detail
