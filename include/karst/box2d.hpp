// Keeps a Box2D 2.4 world in step with a terrain, and lets islands fall in it. Link karst::box2d.
//
// No argument makes Box2D assert. A call that would change the world from inside one of its callbacks fails with
// `invalid_argument`. Box2D computes in floats, so nothing here has the library's same bits everywhere.
#pragma once

#include <box2d/box2d.h>

#include <cstdint>
#include <memory>
#include <span>

#include "karst/ground_colliders.hpp"
#include "karst/islands.hpp"
#include "karst/metres.hpp"

namespace karst::box2d {

/// How a material behaves.
struct Surface {
  float friction = 0.6F;  ///< 0 to 100.
  float restitution = 0;  ///< 0 to 10.
  float density = 1;      ///< Of islands, in kg/m²: 0.001 to 100,000.
  /// Materials with equal filters form one smooth surface. Where the filters differ each has an outline of its own,
  /// so what sinks through one lands on the other, and what slides over both meets a corner.
  b2Filter filter;
};

/// What happens to a dynamic body that is buried: at least half of it, by area, is in fixtures whose centres lie in
/// ground that they collide with. Left alone it would fall through, since chains are hollow.
enum class Burial : std::uint8_t {
  lift,    ///< It moves to the nearest place found within `max_lift` that is clear of ground, or else is frozen.
  freeze,  ///< It is disabled where it is, and enabled again, at rest, once it is dug out.
  report,  ///< It is only listed in `Frame::buried`, each time that it is found.
};

struct Options {
  PhysicsScale scale;
  float step = 1.0F / 60;       ///< In seconds: 0.0001 to 1.
  int velocity_iterations = 8;  ///< 1 to 1,000.
  int position_iterations = 3;  ///< 1 to 1,000.
  int max_steps = 8;            ///< In one `advance`, which drops the time beyond them: 1 to 10,000.
  /// Welds the ground more coarsely than Box2D demands: 0 to 32 px.
  Length min_edge;
  /// Specks of ground with less area get no fixture, and islands with less vanish. In square units, up to (16 px)².
  std::int64_t min_area = 0;
  Burial burial = Burial::lift;
  Length max_lift = 256_px;  ///< 0 to 4,096 px.
};

/// An island that is wider or higher than this, in metres, cannot be a body: floats would blur its corners.
inline constexpr int max_island_metres = 2048;

/// Names a falling island. An adapter never gives the same one twice, and the default names none.
struct IslandId {
  std::uint64_t serial = 0;

  constexpr explicit operator bool() const { return serial != 0; }
  friend constexpr auto operator<=>(IslandId, IslandId) = default;
};

/// What one call did. The span is valid until the adapter's next non-const call.
struct Frame {
  int steps = 0;
  /// The time not yet simulated, as a part of one step from 0 to 1: for drawing between steps.
  float blend = 0;
  int fixtures_created = 0;
  int fixtures_destroyed = 0;
  /// The bodies found buried. The policy has been applied to them.
  std::span<b2Body* const> buried;
};

/// Owns a static body for each chunk with a surface, and a dynamic body for each island. Do not destroy those or
/// their fixtures, nor shift the world's origin; their user data is yours. The world and the terrain's allocator
/// must outlive the adapter. One thread at a time may use it.
class Adapter {
 public:
  /// Has no world, and refuses every call.
  Adapter() noexcept;
  /// Fails with `invalid_argument` for an option out of range.
  static Result<Adapter> create(b2World& world, const Options& options = {});

  Adapter(Adapter&& other) noexcept;
  Adapter& operator=(Adapter&& other) noexcept;
  /// Destroys its bodies, unless the world is in the middle of a step.
  ~Adapter();

  [[nodiscard]] const Options& options() const;
  [[nodiscard]] Surface surface(MaterialId material) const;
  /// Holds from the next `sync` or `advance`. A new filter rebuilds all of the ground's fixtures then.
  /// Fails with `unknown_material` for `no_material`, or `invalid_argument` for a value out of range.
  Status set_surface(MaterialId material, const Surface& surface);

  /// The one call for each frame: `sync`, then as many fixed steps as are due after `seconds` more. Forces applied
  /// before it act through all of them. Bodies that were put or pushed into the ground count as buried too.
  /// Fails as `sync` does, or with `invalid_argument` if the time is negative, or it or gravity is not finite.
  Result<Frame> advance(const Terrain& ground, float seconds);

  /// For a game that steps the world itself. Replaces the fixtures that edits or restores have changed, wakes the
  /// bodies in those chunks, deals with the buried ones, and refits and splits the islands that were edited.
  /// Costs what changed, and a little for each island. Fails as `ColliderTracker::update` does.
  Result<Frame> sync(const Terrain& ground);

  /// Detaches what an edit cut loose, as `find_loose` finds it, and makes each piece a body at rest. Those beyond
  /// `max_island_metres` stay in the ground. Gives the report of the ground's second change.
  /// The new islands are the last of `islands()`. Fails as `find_loose` and `detach` do.
  Result<EditReport> drop_loose(Terrain& ground, const EditReport& report, std::span<const Shape> anchors = {},
                                const LooseOptions& options = {});

  /// Makes a terrain a body, with the mass of its exact moments. A fragment's pose is `Pose{fragment.origin}`.
  /// With a parent, as for what was sliced off an island, the pose is in the parent's frame, and the body moves
  /// as that part of the parent did. Fails, and leaves you the terrain, with `stale_handle`, `out_of_range`,
  /// `too_large`, or `invalid_argument` for a mirrored pose or less ground than `min_area`.
  Result<IslandId> add_island(Terrain&& terrain, const Pose& pose, IslandId parent = {});

  /// Digs a shape, given in the world, out of every island that it meets. The parts of one that falls apart become
  /// islands that keep their velocity, and the largest keeps its id. Fails as `transform` and an edit do, which
  /// leaves the older islands dug.
  Status dig_islands(ShapeArg shape, const MaterialSet& only = MaterialSet::all());

  /// Fills an island into the ground at its `pose`, and removes it. One that rests on the ground is first lowered
  /// through the gap that Box2D keeps under it, so that the two join. Fails with `stale_handle` or as `karst::stamp`.
  Result<EditReport> stamp(Terrain& ground, IslandId island);
  /// Fails with `stale_handle`.
  Status remove(IslandId island);

  /// Oldest first, and valid until the next non-const call. An island vanishes when it has no ground left, or has
  /// fallen past the coordinate limit.
  [[nodiscard]] std::span<const IslandId> islands() const;
  /// Null for an island that is gone. Edit the terrain as you like: the next `sync` follows it.
  [[nodiscard]] Terrain* terrain(IslandId island);
  [[nodiscard]] const Terrain* terrain(IslandId island) const;
  [[nodiscard]] b2Body* body(IslandId island) const;
  /// Where the island's terrain lies in the ground's frame, rounded. Fails with `stale_handle` or `out_of_range`.
  [[nodiscard]] Result<Pose> pose(IslandId island) const;

  /// What a fixture of the ground or of an island is made of, and `no_material` for any other. For callbacks too.
  [[nodiscard]] MaterialId material_of(const b2Fixture* fixture) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

inline b2Vec2 to_box2d(const PhysicsScale& scale, Point point) {
  const Metres metres = to_metres(scale, point);
  return {metres.x, metres.y};
}

/// Fails as `from_metres` does.
inline Result<Point> from_box2d(const PhysicsScale& scale, b2Vec2 position) {
  return from_metres(scale, {position.x, position.y});
}

}  // namespace karst::box2d
