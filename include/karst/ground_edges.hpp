// The surface of the ground as single edges for a physics engine, kept up to date edge by edge.
//
// They are the edges of the chains in ground_colliders.hpp. A crater replaces those that it cut and no others, so the
// engine does the least work, and keeps the contacts of all that rests nearby.
#pragma once

#include <cstdint>
#include <span>

#include "karst/ground_colliders.hpp"

namespace karst {

namespace detail {
class EdgeTrackerState;
}

/// A one-sided edge, in the terrain's units and axes. In the engine's axes the ground is on the left of from→to.
struct GroundEdge {
  /// Names it until it is removed, and may then be given again. Ids count up from 0 and stay near the number of
  /// edges, so an array can hold what the engine made for each.
  std::uint32_t id = 0;
  /// The chunk that holds its ground. Give the engine its points relative to a corner of that, to keep floats small.
  ChunkId chunk;
  Point before;  ///< The ghost vertex: where the edge that leads to `from` starts.
  Point from;
  Point to;
  Point after;  ///< The ghost vertex: where the edge that goes on from `to` ends.
  MaterialId material = no_material;

  friend constexpr bool operator==(const GroundEdge&, const GroundEdge&) = default;
};

/// What to do in the engine, in this order.
struct EdgeChanges {
  /// The places to wake bodies in, and to look for buried ones: the chunks whose ground changed, joined into boxes.
  std::span<const Box> wake;
  std::span<const std::uint32_t> removed;
  /// Edges of which only the ghosts changed. An engine without ghost vertices ignores them.
  std::span<const GroundEdge> rejoined;
  std::span<const GroundEdge> added;
};

/// Follows a terrain through edits and restores, and gives the edges that changed. The edges depend on the ground
/// alone. Their ids and order also depend on the updates so far, and all of it is the same on every platform.
///
/// It keeps snapshots of what it last saw, so the terrain's allocator must outlive it. One thread at a time may use it.
class EdgeTracker : public Fallible {
 public:
  /// Gives unwelded edges. Allocates nothing.
  EdgeTracker() = default;
  /// Uses `scale`, `only`, `min_edge` and `min_area`. Fails with `out_of_memory`, or `invalid_argument` for an option
  /// out of range or a `kind` other than `chains`.
  static Result<EdgeTracker> create(const GroundColliderOptions& options, Allocator* allocator = nullptr);

  EdgeTracker(EdgeTracker&& other) noexcept;
  EdgeTracker& operator=(EdgeTracker&& other) noexcept;
  ~EdgeTracker();

  [[nodiscard]] const GroundColliderOptions& options() const;

  /// What differs from the edges last given; the first call adds all. The spans are valid until the next call.
  /// It costs the outline that changed: solid ground far from any surface costs next to nothing.
  /// Fails with `out_of_memory`, or `invalid_argument` for ground of another chunk size; the next call then makes up
  /// for this one.
  Result<EdgeChanges> update(const Terrain& terrain);
  Result<EdgeChanges> update(const Snapshot& snapshot);

  /// The ground as it was before the last `update`, for `find_lift`.
  [[nodiscard]] Snapshot earlier() const;

  /// Forgets what it has given, so that the next `update` adds all and removes none.
  void reset();

 private:
  detail::EdgeTrackerState* state_ = nullptr;
};

}  // namespace karst
