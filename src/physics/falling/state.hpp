// What `FallingIslands` and its snapshots hold.
#pragma once

#include <memory>

#include "core/errors.hpp"
#include "core/object.hpp"
#include "physics/falling/mass.hpp"

namespace karst::detail {

/// All of an island but its ground.
struct IslandRecord {
  IslandId id;
  Point pivot;
  /// The point of its terrain that `body.velocity` is of: the centre of mass when it was last weighed.
  Point centre;
  IslandBody body;

  [[nodiscard]] Pose pose() const { return {body.position - to_world({{}, body.angle}, pivot), body.angle}; }
  [[nodiscard]] FallingIsland view() const { return {id, pose(), pivot, body}; }
  /// Of a point of its terrain.
  [[nodiscard]] Point velocity_at(Point point) const;
};

/// An island in play.
struct LiveIsland {
  explicit LiveIsland(Allocator* source) : allocator(source), near_colliders(source) {}

  /// Whether its ground has changed since it was last split, weighed and measured.
  [[nodiscard]] bool edited() const { return !measured || terrain.checksum() != measured_checksum; }
  /// Notes that the record fits the ground as it is now.
  void set_measured();
  /// A box around its ground at a pose. It is empty if it has none.
  [[nodiscard]] Box bounds_at(const Pose& pose) const;

  Allocator* allocator;
  IslandRecord record;
  Terrain terrain;
  bool measured = false;
  std::uint64_t measured_checksum = 0;
  Box measured_bounds;

  // What the engine has yet to be told.
  IslandId parent;
  bool added = true;
  bool moved = true;
  bool replaces_all = false;
  bool changed = true;

  ColliderTracker tracker;
  Array<ChunkColliders> near_colliders;
};

struct DestroyIsland {
  void operator()(LiveIsland* island) const { destroy(island->allocator, island); }
};
/// Each is an object of its own, so that a pointer to its terrain lasts.
using OwnedIsland = std::unique_ptr<LiveIsland, DestroyIsland>;

/// A call makes all that it needs first, with `new_island` and `make_room`, and can then no longer fail.
struct FallingState {
  FallingState(const FallingOptions& settings, Allocator* source);

  /// Null for an island that is gone.
  [[nodiscard]] LiveIsland* find(IslandId id) const;
  [[nodiscard]] bool is_too_small(std::int64_t twice_area) const;
  [[nodiscard]] bool is_too_large(const Box& bounds) const;

  /// Null when memory runs out.
  [[nodiscard]] OwnedIsland new_island() const;
  /// For so many more islands, and for the removal of all.
  [[nodiscard]] bool make_room(std::size_t more);
  /// Gives a terrain the next id. The pose is in the parent's frame, if there is one.
  IslandId insert(OwnedIsland island, Terrain&& terrain, const Pose& pose, const LiveIsland* parent);
  void erase(IslandId id);
  /// Moves islands of the ground, or of a parent, out to fall by themselves. Those too small vanish.
  Result<EditReport> detach_from(Terrain& source, std::span<const Island> loose, const LiveIsland* parent);

  Allocator* allocator;
  FallingOptions options;
  Densities densities{};
  std::uint64_t last_serial = 0;
  /// Both by ascending id.
  Array<OwnedIsland> islands;
  Array<IslandId> ids;
  /// What `drop_loose` has left unfinished.
  LooseSearch search;

  /// The islands that are gone, and whose bodies the engine still has.
  Array<IslandId> removed;
  /// What the last `update` gave.
  Array<IslandId> given_removed;
  Array<IslandChange> given_changes;
};

struct SavedIsland {
  IslandRecord record;
  Snapshot ground;
  /// As `LiveIsland::edited`.
  bool edited = false;
};

struct SavedIslands {
  explicit SavedIslands(Allocator* source) : allocator(source), islands(source), search(source) {}

  RefCount refs;
  Allocator* allocator;
  std::uint64_t last_serial = 0;
  Array<SavedIsland> islands;  ///< By ascending id.
  LooseSearch search;
};

struct FallingAccess {
  /// Made on first use. Fails with `out_of_memory`, or with the error of islands that failed to be made.
  static Result<FallingState*> state(FallingIslands& islands);
  /// Null before the first use.
  static const FallingState* find_state(const FallingIslands& islands) { return islands.state_; }
  /// Null for the default snapshot.
  static const SavedIslands* saved(const FallingSnapshot& snapshot) { return snapshot.saved_; }
  /// Takes over the caller's reference.
  static FallingSnapshot adopt(const SavedIslands* saved);
};

inline constexpr FallingOptions default_falling_options;

}  // namespace karst::detail
