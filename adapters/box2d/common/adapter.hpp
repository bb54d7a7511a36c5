// The adapter's calls. Each version of Box2D instantiates them over its own `Engine`.
#pragma once

#include <cmath>

#include "common/ground.hpp"
#include "common/island_bodies.hpp"

namespace karst {

template <class Version>
struct Box2dAdapter<Version>::State {
  using Engine = detail::Engine<Version>;

  State(typename Version::World world, const Options& options, const PhysicsScale& true_scale)
      : context{Engine(world), options, true_scale} {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (!context.engine.check()) return;
    busy = true;
    static_cast<void>(verify());
    bodies.clear(context);
    ground.clear(context);
    // With the ground gone, this thaws every frozen body.
    burials.check(context, Snapshot(), 0, [] { return Snapshot(); });
  }

  /// Runs a call, unless Box2D is in a step or is calling the game from another call of the adapter.
  template <class Call>
  static auto enter(const Box2dAdapter& adapter, Call&& call) -> decltype(call(*adapter.state_)) {
    if (!adapter.status()) return adapter.status().error();
    State* state = adapter.state_.get();
    if (!state) return detail::refusal("adapter: it has no world");
    if (state->busy) return detail::refusal("world: called from one of its callbacks");
    if (const Status usable = state->context.engine.check(); !usable) return usable.error();
    struct Release {
      bool& busy;
      ~Release() { busy = false; }
    } const release{state->busy};
    state->busy = true;
    return call(*state);
  }

  /// The same for a call on the islands: the core first learns where their bodies are.
  template <class Call>
  static auto with_islands(const Box2dAdapter& adapter, Call&& call) {
    return enter(adapter, [&](State& state) -> decltype(call(state)) {
      if (const Status intact = state.verify(); !intact) return intact.error();
      state.report(false);
      return call(state);
    });
  }

  /// Looks for bodies of its own that the game has destroyed.
  Status verify() {
    if (context.engine.bodies_changed()) ground.verify(context);
    const Status intact = bodies.verify(context);
    context.engine.note_bodies();
    return intact;
  }

  /// Tells the core where the islands' bodies are.
  void report(bool removes_strays) { bodies.report(context, burials, synced_ground, falling, removes_strays); }

  /// Passes on the result of a call on the core, once the bodies follow it. The call has had its effect even if they
  /// cannot for lack of memory, and the next `sync` then makes up for that.
  template <class T>
  Result<T> followed(Result<T> result, Result<IslandChanges> (FallingIslands::*changes)()) {
    if (result) static_cast<void>(bodies.apply(context, burials, (falling.*changes)()));
    return result;
  }

  /// Goes on with the search of `drop_loose`, if the ground may be changed.
  Status drop_more(Terrain& terrain) {
    drops_in_each_frame = true;
    const Result<EditReport> dropped = falling.drop_loose(terrain, {});
    if (!dropped->changed.empty()) context.frame.dropped = *dropped;
    return dropped.error();
  }
  Status drop_more(const Terrain& /*terrain*/) {
    drops_in_each_frame = false;
    return {};
  }

  template <class AnyTerrain>
  Status sync(AnyTerrain& terrain) {
    if (!terrain.status()) return terrain.status();
    if (const Status intact = verify(); !intact) return intact;
    if (const Status dropped = drop_more(terrain); !dropped) return dropped;
    if (std::exchange(surfaces_changed, false)) {
      ground.resurface(context);
      bodies.resurface(context);
    }
    if (const Status updated = ground.update(context, terrain); !updated) return updated;
    Result<Snapshot> now = falling.ids().empty() ? Snapshot() : terrain.snapshot();
    if (!now) return now.error();
    synced_ground = std::move(*now);
    report(true);
    if (const Status updated = bodies.apply(context, burials, falling.update()); !updated) return updated;
    context.frame.buried = burials.check(context, terrain, ground.body_count(), [this] { return ground.earlier(); });
    return bodies.hold_jammed(context, burials, terrain, falling);
  }

  void step(float seconds) {
    const double due = steps_owed + double{seconds} / context.options.step;
    steps_owed = due - std::floor(due);
    context.frame.steps = static_cast<int>(std::min<double>(due, context.options.max_steps));
    context.engine.step(context.options, context.frame.steps);
    // An island that the steps pressed into bedrock goes back before the game draws it. The next call names a failure.
    if (context.frame.steps == 0 || falling.ids().empty() || !verify()) return;
    report(false);
    static_cast<void>(bodies.apply(context, burials, falling.pending()));
  }

  template <class AnyTerrain>
  Result<Frame> advance(AnyTerrain& terrain, float seconds) {
    const Metres gravity = context.engine.gravity();
    if (!std::isfinite(seconds) || seconds < 0) return detail::refusal("seconds: negative, or not finite");
    if (!std::isfinite(gravity.x) || !std::isfinite(gravity.y))
      return detail::refusal("world: its gravity is not finite");
    if (const Status synced = sync(terrain); !synced) return synced.error();
    step(seconds);
    return take_frame();
  }

  Result<Frame> frame_after(const Status& synced) { return synced ? Result<Frame>(take_frame()) : synced.error(); }

  Frame take_frame() {
    context.frame.blend = static_cast<float>(steps_owed);
    return std::exchange(context.frame, {});
  }

  /// What the engine has of an island's body now. It works from callbacks too.
  Result<IslandBody> read(IslandId island) {
    const Result<Body> body = bodies.body(context, island, !busy);
    if (!body) return body.error();
    return bodies.read(context, *body);
  }

  detail::AdapterContext<Version> context;
  detail::Ground<Version> ground;
  /// The ground that Box2D has, for calls that are given none. It is kept only while there are islands.
  Snapshot synced_ground;
  FallingIslands falling;
  detail::IslandBodies<Version> bodies;
  detail::BurialWatch<Version> burials;
  double steps_owed = 0;
  bool surfaces_changed = false;
  bool drops_in_each_frame = false;
  bool busy = false;
};

template <class Version>
Box2dAdapter<Version>::Box2dAdapter() noexcept = default;
template <class Version>
Box2dAdapter<Version>::Box2dAdapter(Box2dAdapter&& other) noexcept = default;
template <class Version>
Box2dAdapter<Version>& Box2dAdapter<Version>::operator=(Box2dAdapter&& other) noexcept = default;

/// Callbacks for the contacts that end here find an adapter without a world.
template <class Version>
Box2dAdapter<Version>::~Box2dAdapter() {
  state_.reset();
}

template <class Version>
auto Box2dAdapter<Version>::create(typename Version::World world, const Options& options) -> Result<Box2dAdapter> {
  using detail::refusal;
  using detail::within;
  if (const Status valid = State::Engine::check(world, options); !valid) return valid.error();
  if (!within(options.step, 0.0001F, 1.0F)) return refusal("step: not 0.0001 to 1 second");
  if (!within(options.max_steps, 1, 10000)) return refusal("max_steps: not 1 to 10000");
  if (!within(options.max_lift, 0_px, max_lift_limit)) return refusal("max_lift: not 0 to 4096 px");
  if (options.burial > Burial::report) return refusal("burial: not lift, freeze or report");
  const Result<EdgeTracker> trial =
      EdgeTracker::create({.scale = options.scale, .min_edge = options.min_edge, .min_area = options.min_area});
  if (!trial) return trial.error();
  const double true_metre = options.scale.metre.units() * double{State::Engine::units_per_metre()};
  const PhysicsScale true_scale{units(detail::nearest_int(std::ceil(true_metre))), options.scale.flip_y};
  if (!within(true_scale.metre, 1_px, 1024_px))
    return refusal("scale.metre: times Box2D's length units per metre, it is not 1 to 1024 px");

  Box2dAdapter adapter;
  adapter.state_ = std::make_unique<State>(world, options, true_scale);
  FallingOptions limits = box2d_falling_options(true_scale);
  limits.min_area = options.min_area;
  limits.bounds = adapter.state_->context.bounds();
  limits.rest_gap += options.min_edge;
  Result<FallingIslands> falling = FallingIslands::create(limits);
  if (!falling) return falling.error();
  adapter.state_->falling = std::move(*falling);
  return adapter;
}

template <class Version>
auto Box2dAdapter<Version>::options() const -> const Options& {
  static const Options defaults;
  return state_ ? state_->context.options : defaults;
}

template <class Version>
auto Box2dAdapter<Version>::surface(MaterialId material) const -> Surface {
  return state_ ? state_->context.surfaces[material] : Surface{};
}

template <class Version>
Status Box2dAdapter<Version>::set_surface(MaterialId material, const Surface& surface) {
  using detail::refusal;
  using detail::within;
  return State::enter(*this, [&](State& state) -> Status {
    if (!within(surface.friction, 0.0F, 100.0F)) return refusal("friction: not 0 to 100");
    if (!within(surface.restitution, 0.0F, 10.0F)) return refusal("restitution: not 0 to 10");
    if (!within(surface.density, 0.001F, 100000.0F)) return refusal("density: not 0.001 to 100000");
    const Status weighed = state.falling.set_density(material, std::llround(double{surface.density} * density_one));
    if (!weighed) return weighed;
    const Surface old = std::exchange(state.context.surfaces[material], surface);
    const bool new_filter = !detail::same_filter(old.filter, surface.filter);
    if (new_filter) state.ground.regroup();
    state.burials.forget_filters();
    state.surfaces_changed |= new_filter || old.friction != surface.friction || old.restitution != surface.restitution;
    return {};
  });
}

template <class Version>
auto Box2dAdapter<Version>::advance(const Terrain& ground, float seconds) -> Result<Frame> {
  return State::enter(*this, [&](State& state) { return state.advance(ground, seconds); });
}

template <class Version>
auto Box2dAdapter<Version>::advance(Terrain& ground, float seconds) -> Result<Frame> {
  return State::enter(*this, [&](State& state) { return state.advance(ground, seconds); });
}

template <class Version>
auto Box2dAdapter<Version>::sync(const Terrain& ground) -> Result<Frame> {
  return State::enter(*this, [&](State& state) { return state.frame_after(state.sync(ground)); });
}

template <class Version>
auto Box2dAdapter<Version>::sync(Terrain& ground) -> Result<Frame> {
  return State::enter(*this, [&](State& state) { return state.frame_after(state.sync(ground)); });
}

template <class Version>
Result<EditReport> Box2dAdapter<Version>::drop_loose(Terrain& ground, const EditReport& report,
                                                     std::span<const Shape> anchors, const LooseOptions& options) {
  return State::with_islands(*this, [&](State& state) {
    LooseOptions own = options;
    if (!state.drops_in_each_frame && options.budget >= 0) own.budget = INT64_MAX;
    return state.followed(state.falling.drop_loose(ground, report, anchors, own), &FallingIslands::pending);
  });
}

template <class Version>
Result<EditReport> Box2dAdapter<Version>::run_search(Terrain& ground, LooseSearch& search,
                                                     std::span<const Shape> anchors, const LooseOptions& options) {
  return State::with_islands(*this, [&](State& state) {
    return state.followed(state.falling.run_search(ground, search, anchors, options), &FallingIslands::pending);
  });
}

template <class Version>
Result<EditReport> Box2dAdapter<Version>::drop(Terrain& ground, ListView<Island> islands) {
  return State::with_islands(*this, [&](State& state) {
    return state.followed(state.falling.drop(ground, islands), &FallingIslands::pending);
  });
}

template <class Version>
Result<IslandId> Box2dAdapter<Version>::add_island(Terrain&& terrain, const Pose& pose, IslandId parent) {
  return State::with_islands(*this, [&](State& state) -> Result<IslandId> {
    if (state.falling.terrain(parent)) {
      if (const Result<IslandBody> readable = state.read(parent); !readable) return readable.error();
    }
    return state.followed(state.falling.add(std::move(terrain), pose, parent), &FallingIslands::pending);
  });
}

template <class Version>
Status Box2dAdapter<Version>::dig_islands(ShapeArg shape, const MaterialSet& only) {
  return State::with_islands(*this, [&](State& state) {
    if (shape.status()) state.report(true);
    return state.followed(state.falling.dig(shape, only), &FallingIslands::update);
  });
}

template <class Version>
Result<IslandId> Box2dAdapter<Version>::find_settled(const TerrainView& ground) const {
  return State::with_islands(*this,
                             [&](State& state) { return state.falling.find_settled(ground, state.context.gravity()); });
}

template <class Version>
Result<EditReport> Box2dAdapter<Version>::stamp(Terrain& ground, IslandId island) {
  return State::with_islands(*this, [&](State& state) -> Result<EditReport> {
    if (state.falling.terrain(island)) {
      if (const Result<IslandBody> readable = state.read(island); !readable) return readable.error();
    }
    return state.followed(state.falling.stamp(ground, island, state.context.gravity()), &FallingIslands::pending);
  });
}

template <class Version>
Status Box2dAdapter<Version>::remove(IslandId island) {
  return State::enter(*this, [&](State& state) {
    static_cast<void>(state.verify());  // This is the way out for an island whose body was destroyed.
    return state.followed(state.falling.remove(island), &FallingIslands::pending);
  });
}

template <class Version>
std::span<const IslandId> Box2dAdapter<Version>::islands() const {
  return state_ ? state_->falling.ids() : std::span<const IslandId>();
}

template <class Version>
Terrain* Box2dAdapter<Version>::terrain(IslandId island) {
  return state_ ? state_->falling.terrain(island) : nullptr;
}

template <class Version>
const Terrain* Box2dAdapter<Version>::terrain(IslandId island) const {
  return state_ ? state_->falling.terrain(island) : nullptr;
}

template <class Version>
auto Box2dAdapter<Version>::body(IslandId island) const -> Body {
  return state_ ? *state_->bodies.body(state_->context, island, !state_->busy) : Body{};
}

template <class Version>
Result<Pose> Box2dAdapter<Version>::pose(IslandId island) const {
  if (!status()) return status().error();
  if (!state_) return FallingIslands().island(island).error();
  const Result<FallingIsland> known = state_->falling.island(island);
  if (!known) return known.error();
  const Result<IslandBody> now = state_->read(island);
  if (!now) return now.error();
  return Pose{now->position - to_world({{}, now->angle}, known->pivot), now->angle};
}

template <class Version>
Result<FallingSnapshot> Box2dAdapter<Version>::snapshot() const {
  return State::with_islands(*this, [](State& state) { return state.falling.snapshot(); });
}

template <class Version>
Status Box2dAdapter<Version>::restore(const FallingSnapshot& snapshot) {
  return State::with_islands(
      *this, [&](State& state) { return state.followed(state.falling.restore(snapshot), &FallingIslands::update); });
}

template <class Version>
Result<EditReport> Box2dAdapter<Version>::restore(const FallingSnapshot& snapshot, Terrain& ground,
                                                  const Snapshot& ground_snapshot) {
  return State::with_islands(*this, [&](State& state) {
    return state.followed(state.falling.restore(snapshot, ground, ground_snapshot), &FallingIslands::update);
  });
}

template <class Version>
std::uint64_t Box2dAdapter<Version>::checksum() const {
  // Where the bodies cannot be read, they count as they were last seen.
  static_cast<void>(State::with_islands(*this, [](State&) { return Status(); }));
  return state_ ? state_->falling.checksum() : FallingIslands().checksum();
}

template <class Version>
Result<Array<std::uint8_t>> Box2dAdapter<Version>::save() const {
  return State::with_islands(*this, [](State& state) { return state.falling.save(); });
}

template <class Version>
Status Box2dAdapter<Version>::load(ListView<std::uint8_t> bytes, const LoadOptions& options) {
  return State::with_islands(
      *this, [&](State& state) { return state.followed(state.falling.load(bytes, options), &FallingIslands::update); });
}

template <class Version>
MaterialId Box2dAdapter<Version>::material_of(typename Version::Fixture fixture) const {
  if (!state_ || !State::Engine::is_valid(fixture)) return no_material;
  const MaterialId of_ground = state_->ground.material_of(state_->context, fixture);
  return of_ground != no_material ? of_ground : state_->bodies.material_of(fixture);
}

}  // namespace karst
