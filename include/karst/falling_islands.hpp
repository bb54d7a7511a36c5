// Islands that fall as bodies in a physics engine: cut off, dug, split, settled, and stamped back into the ground.
//
// The engine moves the bodies. All else is decided here, in integers that are the same on every platform. An adapter
// passes each body's state to `move_against`, and does to its bodies what `update` says. metres.hpp converts the
// numbers.
#pragma once

#include <cstdint>
#include <span>

#include "karst/ground_colliders.hpp"
#include "karst/islands.hpp"
#include "karst/save.hpp"

namespace karst {

namespace detail {
struct FallingState;
struct SavedIslands;
struct FallingAccess;
}  // namespace detail

/// Names a falling island. The default names none. Ids ascend, and one is given twice only if a `restore` has gone back
/// to a time before it.
struct IslandId {
  std::uint64_t serial = 0;

  /// False for the default id, and for that of a failed call, which has the error in the upper half of its serial.
  constexpr explicit operator bool() const { return serial != 0 && serial >> 32U < detail::first_failed_id; }
  friend constexpr auto operator<=>(IslandId, IslandId) = default;
  friend void mark_failed(IslandId& id, const Error& cause) {
    id.serial = std::uint64_t{detail::failed_id(cause)} << 32U;
  }
};

/// The `spin` of one turn a second.
inline constexpr std::int32_t spin_one = 1 << 20;
/// The density of 1 kg/m².
inline constexpr std::int64_t density_one = 1'000'000'000;

/// The state of an island's body, in the ground's frame and axes.
struct IslandBody {
  Point position;  ///< Of the body's origin.
  Angle angle;
  Point velocity;         ///< Of its centre of mass, in units per second.
  std::int32_t spin = 0;  ///< From +x towards +y. See `spin_one`.
  bool asleep = false;
  /// Whether something depends on where its origin lies in the island, as a joint does. That then stays.
  bool pinned = false;

  friend constexpr bool operator==(const IslandBody&, const IslandBody&) = default;
};

/// From the exact moments of each material. The colliders would give too much, since they overlap.
struct Mass {
  /// Lengths here are in parts of a unit, so many to each.
  static constexpr std::int64_t fine = 1 << 16;

  std::int64_t twice_area = 0;  ///< In square units.
  std::int64_t density = 0;     ///< The mean. See `density_one`.
  std::int64_t centre_x = 0;    ///< The centre of mass, from the body's origin along the island's own axes.
  std::int64_t centre_y = 0;
  /// The radius of gyration: the inertia about the centre is the mass times its square.
  std::int64_t gyration = 0;

  friend constexpr bool operator==(const Mass&, const Mass&) = default;
};

struct FallingIsland {
  IslandId id;
  /// Where its terrain lies in the ground's frame. Draw it there.
  Pose pose;
  /// The point of its terrain that is the body's origin. It is near the centroid, so that an engine's floats stay
  /// small.
  Point pivot;
  IslandBody body;

  friend constexpr bool operator==(const FallingIsland&, const FallingIsland&) = default;
  friend void mark_failed(FallingIsland& island, const Error& cause) {
    mark_failed(island.id, cause);
    mark_failed(island.pose, cause);
    island.pivot = island.body.position = island.pose.position;
  }
};

/// What to do to one island's body. Then give it the `mass`, and the velocity and spin in `island.body`. Those are such
/// that every point of the island moves as it did.
struct IslandChange {
  FallingIsland island;
  /// The island that a new one came off, if any, for its body to take settings from. That may be gone by now.
  IslandId parent;
  bool added = false;         ///< Make its body.
  bool moved = false;         ///< Put the body where `island.body` says. It is set whenever `added` is.
  bool replaces_all = false;  ///< Remove all of its colliders first.
  /// They replace those of their chunks, and are in the island's own frame: subtract `island.pivot`.
  std::span<const ChunkColliders> colliders;
  Mass mass;
};

/// What to do in the engine, in this order. Each list is by ascending id.
struct IslandChanges {
  std::span<const IslandId> removed;
  std::span<const IslandChange> changed;
};

struct FallingOptions {
  GroundColliderOptions colliders{.kind = GroundColliderKind::pieces};
  /// An island with less area vanishes. In square units, up to (16 px)².
  std::int64_t min_area = 0;
  /// An island that is wider or higher stays in the ground. One that grows gets no colliders farther from its pivot.
  Length max_extent = 65536_px;
  /// An island vanishes when its body's origin leaves this.
  Box bounds{Point{1 - coordinate_limit, 1 - coordinate_limit}, Point{coordinate_limit - 1, coordinate_limit - 1}};
  /// An engine holds a resting body a little off what carries it. An island rests on ground that is within this: 0 to
  /// 256 px.
  Length rest_gap = 3_px;
  /// How far a resting island is pressed into the ground when it is stamped: 0 to 16 px.
  Length stamp_depth = units(10);

  friend constexpr bool operator==(const FallingOptions&, const FallingOptions&) = default;
};

/// The limits and gaps of Box2D 2.4 and 3 at a scale.
FallingOptions box2d_falling_options(const PhysicsScale& scale = {});

/// All falling islands at one moment: their ground, ids and bodies, and what `drop_loose` has yet to search. It never
/// changes, and copies share it. Any thread may read, copy or destroy it. Islands that are restored from one share its
/// search as copies of a `LooseSearch` do.
class FallingSnapshot : public Fallible {
 public:
  /// Of no islands, before any has fallen.
  FallingSnapshot() noexcept = default;
  FallingSnapshot(const FallingSnapshot& other) noexcept;
  FallingSnapshot(FallingSnapshot&& other) noexcept;
  FallingSnapshot& operator=(FallingSnapshot other) noexcept;
  ~FallingSnapshot();

 private:
  friend struct detail::FallingAccess;
  const detail::SavedIslands* saved_ = nullptr;
};

/// One thread at a time may use it. Any call that returns a `Result` can fail with `out_of_memory`, and one that takes
/// an id with `stale_handle`. A call that fails changes nothing, unless it says otherwise.
class FallingIslands : public Fallible {
 public:
  /// With the default options. Allocates nothing.
  FallingIslands() noexcept = default;
  /// Fails with `invalid_argument` for an option out of range.
  static Result<FallingIslands> create(const FallingOptions& options, Allocator* allocator = nullptr);

  FallingIslands(FallingIslands&& other) noexcept;
  FallingIslands& operator=(FallingIslands&& other) noexcept;
  ~FallingIslands();

  [[nodiscard]] const FallingOptions& options() const;
  /// From `density_one` / 1,000 to 100,000 · `density_one`. Each material starts at `density_one`.
  /// Fails with `unknown_material` for `no_material`, or `invalid_argument`.
  Status set_density(MaterialId material, std::int64_t density);

  /// Detaches what an edit cut loose, as `find_loose` finds it, and lets each island fall from rest. The new islands
  /// are the last of `ids()`. Gives the report of the ground's second change. Fails as `find_loose` and `detach` do.
  /// What the budget leaves of the search is kept for the next call. So call it in every frame, with `{}` for a report
  /// if there was no edit.
  Result<EditReport> drop_loose(Terrain& ground, const EditReport& report, std::span<const Shape> anchors = {},
                                const LooseOptions& options = {});
  /// The same for a search of your own, which shares one budget among all the reports that you add to it. If it fails,
  /// the search too is as it was.
  Result<EditReport> run_search(Terrain& ground, LooseSearch& search, std::span<const Shape> anchors = {},
                                const LooseOptions& options = {});

  /// The same for islands that you have found. Those beyond `max_extent` stay. Fails as `detach` does.
  Result<EditReport> drop(Terrain& ground, ListView<Island> islands);

  /// Makes a terrain an island. A fragment's pose is `Pose{fragment.origin}`. With a parent, as for what was sliced off
  /// an island, the pose is in the parent's frame, and it moves as that part of the parent did. Fails, and leaves you
  /// the terrain, with `out_of_range`, `too_large`, or `invalid_argument` for a mirrored pose or too little ground.
  Result<IslandId> add(Terrain&& terrain, const Pose& pose, IslandId parent = {});

  /// Takes what the engine made of a body. Tell it of each before a call that depends on where they are.
  /// Fails with `out_of_range` for the position.
  Status move(IslandId island, const IslandBody& body);
  /// The same, but the island goes no deeper than `rest_gap` (or 1 px, if that is more) into indestructible ground
  /// among `only`. An engine can squeeze it through, and it would then be split or stamped on the far side. It stops
  /// short instead, and the next `update` moves its body there. One that is deeper already may come out. Near such
  /// ground it costs the island's outline.
  Status move_against(const TerrainView& ground, IslandId island, const IslandBody& body,
                      const MaterialSet& only = MaterialSet::all());

  /// Digs a shape, given in the ground's frame, out of every island that it meets. Fails as `transform` and an edit do.
  Status dig(ShapeArg shape, const MaterialSet& only = MaterialSet::all());

  /// The oldest island that is asleep and rests on the ground, or none. Stamping these one by one takes a pile from the
  /// bottom up. Only the direction of `gravity` counts. Costs the outline of each sleeping island that it looks at.
  Result<IslandId> find_settled(const TerrainView& ground, Point gravity) const;

  /// Fills an island into the ground, and removes it. One that rests on the ground is first moved across the gap, so
  /// that the two join. Fails as `karst::stamp` does.
  Result<EditReport> stamp(Terrain& ground, IslandId island, Point gravity);
  Status remove(IslandId island);

  /// Splits the islands that have fallen apart, removes those that vanish, and says what has changed for the engine
  /// since the last call. The largest part of an island keeps its id. The spans are valid until the next non-const
  /// call. Costs the islands that changed, and a little for each other. After a failure the next call makes up for it.
  Result<IslandChanges> update();
  /// The same, but it leaves islands whose ground was edited as they are. Call it between the fragments of one parent,
  /// which `update` would remove if it has no ground left.
  Result<IslandChanges> pending();

  /// Oldest first, and valid until the next non-const call.
  [[nodiscard]] std::span<const IslandId> ids() const;
  Result<FallingIsland> island(IslandId island) const;
  /// Null for an island that is gone, and valid until then. Edit it as you like: the next `update` follows.
  [[nodiscard]] Terrain* terrain(IslandId island);
  [[nodiscard]] const Terrain* terrain(IslandId island) const;

  /// Takes constant time for each island. The options and densities are not part of it.
  Result<FallingSnapshot> snapshot() const;
  /// Islands that have come since are removed, and those that have gone come back under their ids.
  Status restore(const FallingSnapshot& snapshot);
  /// Restores the ground with them, both or neither, so that no ground is doubled or lost. Fails and reports as
  /// `Terrain::restore` does.
  Result<EditReport> restore(const FallingSnapshot& snapshot, Terrain& ground, const Snapshot& ground_snapshot);

  /// A hash of all that a snapshot holds, the same on every platform. Allocates nothing.
  [[nodiscard]] std::uint64_t checksum() const;
  /// The same as bytes, and a `restore` from them. They fail as `karst::save` and `karst::load` do.
  Result<Array<std::uint8_t>> save() const;
  Status load(ListView<std::uint8_t> bytes, const LoadOptions& options = {});

 private:
  friend struct detail::FallingAccess;
  detail::FallingState* state_ = nullptr;
};

}  // namespace karst
