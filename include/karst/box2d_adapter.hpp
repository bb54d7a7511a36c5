// The adapter that keeps a Box2D world in step with a terrain, and lets islands fall in it. It is the same for both
// versions of Box2D: include box2d.hpp for 2.4 or box2d3.hpp for 3, each of which names it `Adapter`.
//
// No argument makes Box2D assert. A call that would change the world from inside one of its callbacks fails with
// `invalid_argument`, and changes nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "karst/falling_islands.hpp"
#include "karst/metres.hpp"

namespace karst {

/// What happens to a dynamic body that is buried: at least half of it, by area, is in fixtures whose centres lie in
/// ground that they collide with. Left alone it would fall through, since the ground's edges are hollow.
enum class Burial : std::uint8_t {
  lift,    ///< It moves as `find_lift` says, by up to `max_lift`. If there is no room it is frozen.
  freeze,  ///< It is disabled where it is, and enabled again, at rest, once it is dug out.
  report,  ///< It is only listed in the frame's `buried`, each time that it is found.
};

/// An island that is wider or higher than this, in metres, cannot be a body: floats would blur its corners.
inline constexpr int max_island_metres = 2048;

/// What one call did. The span is valid until the adapter's next non-const call.
template <class Body>
struct Box2dFrame {
  int steps = 0;
  /// The time not yet simulated, as a part of one step from 0 to 1: for drawing between steps.
  float blend = 0;
  /// Since the last frame: one for each edge of the ground, and each convex piece of an island.
  int fixtures_created = 0;
  int fixtures_destroyed = 0;
  /// The bodies found buried. The policy has been applied to them.
  std::span<const Body> buried;
  /// The change to the ground, if a search that `drop_loose` left unfinished has now dropped islands. Remesh its
  /// chunks.
  EditReport dropped;
};

/// Owns a static body for each chunk with a surface, and a dynamic body for each island. Do not destroy those or their
/// fixtures, nor shift the world's origin; their user data is yours. If you do destroy an island's body, calls fail
/// with `stale_handle` and its id as the index, until you `remove` it. If you destroy one of the ground's, one `sync`
/// fails, and the next makes them anew.
///
/// The world and the terrain's allocator must outlive the adapter. One thread at a time may use it.
template <class Version>
class Box2dAdapter : public Fallible {
 public:
  using Options = typename Version::Options;
  using Surface = typename Version::Surface;
  using Body = typename Version::Body;
  using Frame = Box2dFrame<Body>;

  /// Has no world, and refuses every call.
  Box2dAdapter() noexcept;
  /// Fails with `invalid_argument` for an option out of range.
  static Result<Box2dAdapter> create(typename Version::World world, const Options& options = {});

  Box2dAdapter(Box2dAdapter&& other) noexcept;
  Box2dAdapter& operator=(Box2dAdapter&& other) noexcept;
  /// Destroys its bodies, unless the world is in the middle of a step.
  ~Box2dAdapter();

  [[nodiscard]] const Options& options() const;
  [[nodiscard]] Surface surface(MaterialId material) const;
  /// Holds from the next `sync` or `advance`. A new filter rebuilds all of the ground's fixtures then.
  /// Fails with `unknown_material` for `no_material`, or `invalid_argument` for a value out of range.
  Status set_surface(MaterialId material, const Surface& surface);

  /// The one call for each frame: `sync`, then as many fixed steps as are due after `seconds` more.
  /// Fails as `sync` does, or with `invalid_argument` if the time is negative, or it or gravity is not finite.
  Result<Frame> advance(const Terrain& ground, float seconds);

  /// For a game that steps the world itself. Replaces the edges that edits or restores have changed, wakes the bodies
  /// in those chunks, refits and splits the islands that were edited, and deals with buried bodies, also those that
  /// were put or pushed into the ground. Costs what changed, and a little for each body. Fails as
  /// `EdgeTracker::update` does.
  Result<Frame> sync(const Terrain& ground);

  /// Given ground that they may change, both first go on with what `drop_loose` has left unfinished, within the default
  /// budget. See `Frame::dropped`.
  Result<Frame> advance(Terrain& ground, float seconds);
  Result<Frame> sync(Terrain& ground);

  // The rest is as in `FallingIslands`, with the bodies kept in step at once.

  /// Makes a body at rest of each island that an edit cut loose, but for those beyond `max_island_metres`. The new
  /// islands are the last of `islands()`. Gives the report of the ground's second change.
  /// The frames that follow finish what the budget leaves of the search. They cannot if they are given const ground, so
  /// unless the last frame could, it searches to the end.
  Result<EditReport> drop_loose(Terrain& ground, const EditReport& report, std::span<const Shape> anchors = {},
                                const LooseOptions& options = {});
  /// The same for a search of your own, which you add each report to. Call it in every frame.
  Result<EditReport> run_search(Terrain& ground, LooseSearch& search, std::span<const Shape> anchors = {},
                                const LooseOptions& options = {});
  /// The same for islands that you have found.
  Result<EditReport> drop(Terrain& ground, ListView<Island> islands);

  /// Makes a terrain a body. A fragment's pose is `Pose{fragment.origin}`. With a parent, as for what was sliced off an
  /// island, the pose is in the parent's frame, and the body moves as that part of the parent did.
  Result<IslandId> add_island(Terrain&& terrain, const Pose& pose, IslandId parent = {});

  /// Digs a shape, given in the world, out of every island that it meets. The parts of one that falls apart become
  /// islands that keep their velocity, and the largest keeps its id and its body.
  Status dig_islands(ShapeArg shape, const MaterialSet& only = MaterialSet::all());

  /// The oldest island that is asleep and rests on the ground, or none.
  Result<IslandId> find_settled(const TerrainView& ground) const;
  /// Fills an island into the ground, which it joins if it rests on it, and removes it.
  Result<EditReport> stamp(Terrain& ground, IslandId island);
  Status remove(IslandId island);

  /// Oldest first, and valid until the next non-const call. An island vanishes when it has no ground left, or has
  /// fallen past the coordinate limit.
  [[nodiscard]] std::span<const IslandId> islands() const;
  /// Null for an island that is gone. Edit the terrain as you like: the next `sync` follows it.
  [[nodiscard]] Terrain* terrain(IslandId island);
  [[nodiscard]] const Terrain* terrain(IslandId island) const;
  [[nodiscard]] Body body(IslandId island) const;
  /// Where the island's terrain lies in the ground's frame, rounded. Fails with `stale_handle` or `out_of_range`.
  [[nodiscard]] Result<Pose> pose(IslandId island) const;

  /// The islands' ground, ids, poses and velocities, rounded to units. Box2D's contacts and your own bodies are not
  /// part of it. An island that is there both before and after a restore keeps its body.
  Result<FallingSnapshot> snapshot() const;
  Status restore(const FallingSnapshot& snapshot);
  /// Restores the ground with them, both or neither.
  Result<EditReport> restore(const FallingSnapshot& snapshot, Terrain& ground, const Snapshot& ground_snapshot);
  /// Of the same.
  [[nodiscard]] std::uint64_t checksum() const;
  Result<Array<std::uint8_t>> save() const;
  Status load(ListView<std::uint8_t> bytes, const LoadOptions& options = {});

  /// What a fixture of the ground or of an island is made of, and `no_material` for any other. For callbacks too.
  [[nodiscard]] MaterialId material_of(typename Version::Fixture fixture) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace karst
