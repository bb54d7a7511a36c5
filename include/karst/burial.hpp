// Bodies of a physics engine that lie in the ground: whether one is buried, and where to lift it to.
//
// An engine knows only the ground's surface, so a body inside would fall through. Each frame, ask `is_buried` of the
// bodies that are awake. Move a buried one as `find_lift` says, at rest. If that finds no room, freeze the body until
// it is buried no more. These calls only read, and any thread may make them.
#pragma once

#include <cstdint>
#include <span>

#include "karst/terrain.hpp"

namespace karst {

/// One solid shape of a body, in the ground's frame.
struct BodyPart {
  Point centre;
  /// In any unit that the body's parts share: 0 to 2^40. Values beyond are clamped.
  std::int64_t area = 1;
  /// The materials that it collides with.
  MaterialSet solid = MaterialSet::all();
};

/// Whether at least half of a body, by area, is in parts whose centres lie in ground that they collide with.
bool is_buried(const TerrainView& ground, std::span<const BodyPart> parts);

inline constexpr Length max_lift_limit = 4096_px;

struct LiftOptions {
  /// Only its direction counts. With (0, 0) no direction is down.
  Point gravity{0, 1};
  Length max_lift = 256_px;  ///< 0 to `max_lift_limit`.
};

struct Lift {
  /// Whether there is room. If not, freeze the body.
  bool found = false;
  /// Move the body by this in either case. Without room it is (0, 0), unless the body was pressed into indestructible
  /// ground: it then takes its centre back out of that, so that digging can free it.
  Point move;

  friend constexpr bool operator==(const Lift&, const Lift&) = default;
  friend void mark_failed(Lift& lift, const Error& cause) { mark_failed(lift.move, cause); }
};

/// The shortest straight move found, in 16 directions from straight up, that takes a buried body's `bounds` clear of
/// the ground, to a place with ground beneath it. `earlier` is the ground before the edits that buried it, as a tracker
/// gives it, or the ground itself if that is not known.
///  - It never leads through indestructible ground, nor into more ground once it has come out. A body that was pressed
///    into indestructible ground, by no more than its own size, goes back the way that it came.
///  - A way through new ground alone is taken if there is one.
///  - Otherwise it leads only through the material that the body lies in, and downwards by no more than the body's own
///    size. So a body does not leave through the floor that it lay on.
/// A body that is not buried finds none. Fails with `out_of_memory`, `out_of_range` for the bounds, or
/// `invalid_argument` for empty bounds or `max_lift`.
Result<Lift> find_lift(const TerrainView& ground, const TerrainView& earlier, std::span<const BodyPart> parts,
                       const Box& bounds, const LiftOptions& options = {});

}  // namespace karst
