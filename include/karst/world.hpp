// Many moving colliders and terrains: which of them are in contact, and queries over all of them at once.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "karst/collider.hpp"
#include "karst/query.hpp"

namespace karst {

namespace detail {
struct WorldState;
struct WorldData;
struct SharedWorld;
struct WorldAccess;
}  // namespace detail

inline constexpr std::uint32_t max_colliders = 1 << 24;

/// Two colliders that touch or overlap, with `a < b`. Contacts order by `a`, then `b`.
struct Contact {
  ColliderId a;
  ColliderId b;

  friend constexpr auto operator<=>(const Contact&, const Contact&) = default;
};

/// A contact that began or ended. If it ended because a collider was removed, that id is stale by now.
struct ContactEvent {
  ColliderId a;
  ColliderId b;
  std::uint64_t user_data_a = 0;
  std::uint64_t user_data_b = 0;

  friend constexpr bool operator==(const ContactEvent&, const ContactEvent&) = default;
};

/// How the contacts differ from those of the step before, each list in the order of contacts.
/// The spans are valid until the world's next `step` or `restore`.
struct ContactEvents {
  std::span<const ContactEvent> ended;
  std::span<const ContactEvent> begun;
};

/// The answers of query.hpp, with the collider that they are about. It is the default id if nothing was found.
struct ColliderLocation : Location {
  ColliderId collider;

  friend bool operator==(const ColliderLocation&, const ColliderLocation&) = default;
};
struct ColliderHit : Hit {
  ColliderId collider;

  friend bool operator==(const ColliderHit&, const ColliderHit&) = default;
  friend void mark_failed(ColliderHit& answer, const Error& cause) {
    mark_failed(static_cast<Hit&>(answer), cause);
    mark_failed(answer.collider, cause);
  }
};
struct ColliderShapeHit : ShapeHit {
  ColliderId collider;

  friend bool operator==(const ColliderShapeHit&, const ColliderShapeHit&) = default;
  friend void mark_failed(ColliderShapeHit& answer, const Error& cause) {
    mark_failed(static_cast<ShapeHit&>(answer), cause);
    mark_failed(answer.collider, cause);
  }
};
struct ColliderNearest : Nearest {
  ColliderId collider;

  friend bool operator==(const ColliderNearest&, const ColliderNearest&) = default;
  friend void mark_failed(ColliderNearest& answer, const Error& cause) {
    mark_failed(static_cast<Nearest&>(answer), cause);
    mark_failed(answer.collider, cause);
  }
};
struct ColliderRelation {
  ColliderId collider;
  Relation relation = Relation::apart;
  /// One that the shape overlaps or touches.
  MaterialId material = no_material;

  friend bool operator==(const ColliderRelation&, const ColliderRelation&) = default;
};

/// A world at one moment. It never changes and may outlive the world. Any thread may copy or destroy it.
class WorldSnapshot : public Fallible {
 public:
  /// A snapshot of a new, empty world.
  WorldSnapshot() noexcept = default;
  WorldSnapshot(const WorldSnapshot& other) noexcept;
  WorldSnapshot(WorldSnapshot&& other) noexcept : Fallible(other), shared_(std::exchange(other.shared_, nullptr)) {}
  WorldSnapshot& operator=(WorldSnapshot other) noexcept;
  ~WorldSnapshot();

 private:
  friend class World;
  const detail::SharedWorld* shared_ = nullptr;
};

/// A set of colliders, each a shape or a terrain with a pose. They may overlap; the world moves none of them.
///
/// A frame is: change colliders, move characters, `step`. Queries see every change at once.
///
/// A shape collider covers exactly `transform(shape, pose)`. A terrain collider covers the terrain's outline with
/// each corner moved by `to_world`, which is exact at quarter turns and within a unit otherwise.
///
/// One thread at a time may change a world. Any number may call its const functions while neither it nor its
/// terrains change. A call that takes an id fails with `stale_handle` if that names no collider, and one that
/// places something fails with `out_of_range` if its position or a corner would reach the coordinate limit.
class World : public Fallible {
 public:
  /// Empty. Allocates nothing.
  explicit World(Allocator* allocator = nullptr) noexcept : allocator_(allocator) {}
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// The shape is in the collider's own frame. An empty one meets nothing.
  /// Fails with `invalid_argument` for bad options, and `too_large` beyond `max_colliders`.
  Result<ColliderId> add(ShapeArg shape, const Pose& pose = {}, const ColliderOptions& options = {});
  /// Shares the ownership of a `Terrain` or a `Snapshot`, which must not be null. Edits to it are seen at once.
  /// Ground that the pose puts beyond the coordinate limit is not seen.
  Result<ColliderId> add(std::shared_ptr<const TerrainView> terrain, const Pose& pose = {},
                         const ColliderOptions& options = {});
  /// The next step reports the end of its contacts. Allocates nothing.
  Status remove(ColliderId id);

  /// Moves a collider, and with it the characters that ride it or are in its way. Allocates nothing.
  Status set_position(ColliderId id, Point position);
  /// The same, but a new angle or mirroring costs a `transform` of the shape.
  Status set_pose(ColliderId id, const Pose& pose);
  /// Like `set_pose`, but it carries and pushes no character.
  Status teleport(ColliderId id, const Pose& pose);
  /// Fails with `invalid_argument` for a terrain collider.
  Status set_shape(ColliderId id, ShapeArg shape);
  Status set_options(ColliderId id, const ColliderOptions& options);

  [[nodiscard]] bool contains(ColliderId id) const;
  [[nodiscard]] std::size_t size() const;
  /// All ids, in order.
  Result<Array<ColliderId>> colliders() const;
  Result<Pose> pose(ColliderId id) const;
  Result<ColliderOptions> options(ColliderId id) const;
  /// In the collider's own frame. Empty for a terrain collider.
  Result<Shape> shape(ColliderId id) const;
  /// Null for a shape collider.
  Result<std::shared_ptr<const TerrainView>> terrain(ColliderId id) const;

  /// Ends the frame: finds the contacts, and reports how they changed. It looks at where colliders are, not at the
  /// way they came. It costs what changed, and a pass over the contacts and the terrain colliders.
  Result<ContactEvents> step();
  /// How many steps there have been.
  [[nodiscard]] std::uint64_t frame() const;
  /// The contacts that the last step found, in order. Valid until the next `step` or `restore`.
  [[nodiscard]] std::span<const Contact> contacts() const;
  /// The contacts that a step would find now.
  Result<Array<Contact>> find_contacts() const;

  // Queries follow the rules and errors of their namesakes in query.hpp, over the colliders that pass the filter.
  // Of colliders that give the very same answer, the one with the least id is named.

  /// The colliders that hold a point or have it on their boundary, in order.
  Result<Array<ColliderLocation>> locate(Point point, const ColliderFilter& filter = {}) const;
  /// The colliders that `shape`, moved by `offset`, touches or overlaps, in order.
  Result<Array<ColliderRelation>> relate(ShapeArg shape, Point offset = {}, const ColliderFilter& filter = {}) const;

  /// The first hit. Colliders that lie side by side act as one: a ray does not slip along the seam between them, and
  /// the normal is not that of a side hidden in it. A one-way solid is hit only on a side that faces its way, ends
  /// included, by a cast that goes against its facing; to start inside it is no hit. These allocate nothing.
  Result<ColliderHit> cast_ray(Point from, Point to, const ColliderFilter& filter = {},
                               Boundary boundary = Boundary::excluded) const;
  Result<ColliderShapeHit> cast_shape(ShapeArg shape, Point from, Point to, const ColliderFilter& filter = {}) const;
  /// A one-way solid blocks sight one way only.
  [[nodiscard]] bool line_of_sight(Point from, Point to, const ColliderFilter& filter = {},
                                   Boundary boundary = Boundary::excluded) const;
  /// The nearest point on the outline of any collider, even if it lies within another. `inside` says whether the
  /// point asked about is inside that collider. Allocates nothing.
  Result<ColliderNearest> nearest(Point point, Length reach = any_distance, const ColliderFilter& filter = {}) const;

  /// Copies the colliders, their ids, their motion in this frame and the contacts; shapes are shared. It records
  /// which terrain a collider shows, not its ground: snapshot and restore each terrain beside the world.
  Result<WorldSnapshot> snapshot() const;
  /// From here on, the same calls give the same ids, events and answers as they did after the snapshot.
  /// So forget the ids made since then: they will be handed out again.
  Status restore(const WorldSnapshot& snapshot);

  /// A hash of all that a snapshot holds, but for which terrain a collider shows. Allocates nothing.
  [[nodiscard]] std::uint64_t checksum() const;
  /// All that a snapshot holds, as bytes. A terrain collider is saved as the place of its terrain in `terrains`, so
  /// save those beside the world. Fails with `invalid_argument` if one is not in the list.
  Result<Array<std::uint8_t>> save(std::span<const std::shared_ptr<const TerrainView>> terrains = {}) const;
  /// A `restore` from bytes, given this side's terrains in the same order. Fails as `karst::load` does, and with
  /// `invalid_argument` if the list is too short or holds null.
  Status load(ListView<std::uint8_t> bytes, std::span<const std::shared_ptr<const TerrainView>> terrains = {});

 private:
  friend struct detail::WorldAccess;
  Allocator* allocator_ = nullptr;
  detail::WorldData* data_ = nullptr;
};

}  // namespace karst
