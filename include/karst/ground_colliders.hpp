// The ground as shapes that any physics engine accepts, kept up to date one chunk at a time.
//
// Engines refuse the short edges and slivers that exact ground has, so colliders are welded to limits that you set.
// All of it is decided in integers. metres.hpp does the last step, to an engine's floats. An engine that can hold
// single edges is served faster by ground_edges.hpp.
#pragma once

#include <cstdint>
#include <span>

#include "karst/terrain.hpp"
#include "karst/triangulate.hpp"

namespace karst {

namespace detail {
class ColliderState;
}

/// How an engine's axes lie on the terrain's. Both have the same origin.
struct PhysicsScale {
  /// The pixels per metre: 1 px to 1,024 px.
  Length metre = 32_px;
  /// The engine's y runs against the terrain's, as when the level has y down and the physics has y up.
  bool flip_y = false;

  friend constexpr bool operator==(const PhysicsScale&, const PhysicsScale&) = default;
};

enum class GroundColliderKind : std::uint8_t {
  /// The open surface alone, with ghost vertices so that nothing catches on a seam. Best for still ground.
  chains,
  /// Closed rings around each material of each chunk, for engines without ghost vertices. Holes run clockwise.
  /// Where ground is thinner than `min_edge` a ring may touch itself or enclose nothing.
  loops,
  /// Convex polygons, for moving bodies. A sliver is thickened and not dropped, so pieces may overlap.
  pieces,
};

struct GroundColliderOptions {
  GroundColliderKind kind = GroundColliderKind::chains;
  PhysicsScale scale{};
  /// The materials that are solid. The rest count as empty space, as water does for what sinks in it.
  MaterialSet only = MaterialSet::all();
  /// No edge is shorter, and no two corners of a piece are closer: 0 to 32 px.
  /// Welding moves a point of a chain or a loop by less than this, and always onto another point of the outline.
  Length min_edge{};
  /// No three corners in a row of a piece fit in a narrower strip: 0 to 32 px.
  Length min_width{};
  /// In square units, up to (16 px)². Specks and pinholes of less area are left out, unless they are over four times
  /// as long as a square of that area, or, for loops, cross a seam. No piece has less: a speck within a chunk is left
  /// out, and any other small piece is enlarged, since its absence could open a gap.
  std::int64_t min_area = 0;
  /// The most corners of a piece: 3 to `max_convex_corners`.
  int max_corners = max_convex_corners;
  /// The fewest points of a closed chain or a loop: 3 to 8. A chain with fewer is given open, with its ends joined.
  /// A loop with fewer has its edges divided, and is left out if they are too short for that.
  int min_loop_points = 3;

  friend constexpr bool operator==(const GroundColliderOptions&, const GroundColliderOptions&) = default;
};

/// The limits of Box2D 2.4.1 and 2.4.2, and of Box2D 3, at a scale, with room for the rounding of floats in a chunk.
GroundColliderOptions box2d_v2_options(GroundColliderKind kind, const PhysicsScale& scale = {});
GroundColliderOptions box2d_v3_options(GroundColliderKind kind, const PhysicsScale& scale = {});

/// One chain, loop or piece, in the terrain's units and axes. The points are ordered so that, in the engine's axes,
/// the ground is on their left and an outer ring has positive area.
struct GroundCollider {
  std::span<const Point> points;
  /// The ghost vertices: the points before the first and after the last. Of an open chain they are points of the
  /// chains that it continues; of anything closed they are its own last and first.
  Point before;
  Point after;
  MaterialId material = no_material;
  /// Whether an edge leads from the last point back to the first. Loops and pieces are always closed.
  bool closed = false;
};

/// All of one chunk's colliders. They replace those that the chunk had, and there may be none.
struct ChunkColliders {
  ChunkId chunk;
  std::span<const GroundCollider> colliders;
};

/// Follows a terrain through edits and restores, and gives the colliders that changed. A chunk's colliders depend on
/// the ground in and around it alone, not on how it came about, and are the same on every platform.
///
/// It keeps a snapshot of what it last saw, so the terrain's allocator must outlive it. One thread at a time may use
/// it.
class ColliderTracker : public Fallible {
 public:
  /// Gives unwelded chains. Allocates nothing.
  ColliderTracker() = default;
  /// Fails with `invalid_argument` or `out_of_memory`.
  static Result<ColliderTracker> create(const GroundColliderOptions& options, Allocator* allocator = nullptr);

  ColliderTracker(ColliderTracker&& other) noexcept;
  ColliderTracker& operator=(ColliderTracker&& other) noexcept;
  ~ColliderTracker();

  [[nodiscard]] const GroundColliderOptions& options() const;

  /// In order, the chunks whose colliders differ from those last given; the first call gives all. The spans are valid
  /// until the next call. It costs what changed in between, and next to nothing if that is nothing.
  /// Fails with `out_of_memory`, or `invalid_argument` for ground of another chunk size; the next call then makes up
  /// for this one.
  Result<std::span<const ChunkColliders>> update(const Terrain& terrain);
  Result<std::span<const ChunkColliders>> update(const Snapshot& snapshot);

  /// In order, the chunks whose ground the last `update` found changed. Ground can change where no chain does, as deep
  /// inside a hill.
  [[nodiscard]] std::span<const ChunkId> edited() const;
  /// The same chunks, joined into few boxes: the places to wake bodies in, and to look for buried ones.
  [[nodiscard]] std::span<const Box> wake() const;
  /// The ground as it was before the last `update`, for `find_lift`.
  [[nodiscard]] Snapshot earlier() const;

  /// Forgets what it has given, so that the next `update` gives all.
  void reset();

 private:
  detail::ColliderState* state_ = nullptr;
};

}  // namespace karst
