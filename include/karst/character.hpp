// A character: what the designer sets, what the player presses, and its state from tick to tick.
// All of it is plain values, so a snapshot is a copy. `Mover::step` advances it.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

#include "karst/collider.hpp"
#include "karst/hull.hpp"

namespace karst {

/// A distance per tick, in 2^-16 of a unit; also a change of speed per tick. A `Length` converts.
struct Speed {
  static constexpr std::int64_t per_unit = 1 << 16;

  std::int64_t fine = 0;

  constexpr Speed() = default;
  constexpr explicit Speed(std::int64_t fine_count) : fine(fine_count) {}
  constexpr Speed(Length per_tick) : fine(per_tick.units() * per_unit) {}

  friend constexpr auto operator<=>(Speed, Speed) = default;
  friend constexpr Speed operator-(Speed a) { return Speed(-a.fine); }
  friend constexpr Speed operator+(Speed a, Speed b) { return Speed(a.fine + b.fine); }
  friend constexpr Speed operator-(Speed a, Speed b) { return Speed(a.fine - b.fine); }
  friend constexpr Speed& operator+=(Speed& a, Speed b) { return a = a + b; }
  friend constexpr Speed& operator-=(Speed& a, Speed b) { return a = a - b; }
};

/// No speed may exceed this in magnitude. It crosses all coordinates in one tick.
inline constexpr Speed max_speed = units(std::int64_t{2} * coordinate_limit);
/// The same for a speed along the surface, where a tick costs in proportion to its length.
inline constexpr Speed max_ground_speed = px(4096);

/// The speed that covers a distance in so many ticks, or zero if they are not positive.
constexpr Speed speed(Length distance, std::int32_t ticks) {
  if (ticks <= 0) return {};
  const std::int64_t fine = Speed(distance).fine;
  return Speed((fine + (fine < 0 ? -ticks : ticks) / 2) / ticks);
}

/// The acceleration of `distance` per second², at so many ticks a second.
constexpr Speed acceleration(Length distance, std::int32_t ticks_per_second) {
  const std::int32_t ticks = std::clamp(ticks_per_second, 0, 46340);
  return speed(distance, ticks * ticks);
}

struct Velocity {
  Speed x;
  Speed y;

  friend constexpr bool operator==(Velocity, Velocity) = default;
};

/// The direction against gravity. A positive run goes towards +x, or towards +y if up is along x.
enum class Up : std::uint8_t { negative_y, positive_y, negative_x, positive_x };

/// How one kind of ground acts on a character that stands on it: ice, mud or a conveyor.
struct Surface {
  /// The ground must match each of these that is set. An entry with neither is unused.
  MaterialId material = no_material;
  ColliderId collider;
  /// The most by which the feet change the character's speed in a tick. Ice has little.
  Speed grip = max_speed;
  /// The speed at which it carries the character, in the direction of a positive run. Within `max_ground_speed`.
  Speed conveyor;
  /// These scale `run_speed` and `jump_speed`: 0 to `max_surface_percent`. Mud has less than 100.
  std::int32_t run_percent = 100;
  std::int32_t jump_percent = 100;

  friend constexpr bool operator==(const Surface&, const Surface&) = default;
};

inline constexpr int max_surfaces = 8;
inline constexpr std::int32_t max_surface_percent = 1000;
/// No option that counts ticks may exceed this.
inline constexpr std::int32_t max_timer_ticks = 10000;

/// Speeds are per tick and from 0 to `max_speed`. The defaults suit a character 24 px high at 60 ticks a second.
struct CharacterOptions {
  Up up = Up::negative_y;
  /// The layers of the colliders that it meets.
  Layers mask = all_layers;
  /// A collider that it never meets; usually its own, which then gives way to other characters and is no ceiling.
  ColliderId ignore;

  /// The highest step that it walks up, or down without falling: 0 to `max_hull_reach`.
  Length climb = px(4);
  /// The steepest slope that it stands on: 0 to 90 degrees. A vertical side is always a wall.
  Angle max_slope = degrees(50);
  /// Ground that appears over it may push it by its own width or height, or by this if that is more, and crushes it
  /// otherwise: 0 to `max_hull_reach`.
  Length push_out = px(4);

  Speed gravity = units(128);
  Speed max_fall_speed = max_speed;
  /// Measured across up, so a slope does not change it.
  Speed run_speed = px(3);
  Speed jump_speed = px(8);
  /// How fast the speed comes to the one asked for, on the ground and in the air. The default is at once.
  Speed ground_acceleration = max_speed;
  Speed air_acceleration = max_speed;

  /// Whether it keeps to the surface through loops, along walls and under ceilings. `run_speed` is then measured
  /// along the surface, slopes speed it up and slow it down, and it jumps away from the surface.
  /// Give it a gentle `ground_acceleration` and `air_acceleration`.
  bool follow_surface = false;
  /// When following: below this speed it falls off a surface that is steeper than `max_slope`.
  Speed stick_speed = units(640);
  /// When following: the sharpest corner that it takes onto ground steeper than `max_slope`. A sharper dip between
  /// walkable slopes only costs speed. 0 to 60 degrees.
  Angle max_turn = degrees(46);
  /// When following: the speed lost each tick with no run input.
  Speed friction = units(12);
  /// When following: the speed that a vertical surface takes or gives each tick. A slope does so by its sine.
  Speed slope_pull = units(32);

  // All that follows is off at zero, which is the default.

  /// For so many ticks after it has left the ground without jumping, it may still jump.
  std::int32_t coyote = 0;
  /// A jump that cannot be taken is tried again in so many further ticks, with the `jump_speed` of its press.
  std::int32_t jump_buffer = 0;
  /// Once a jump is no longer held, it adds no more than this to the upward speed that the ground gave it. So a short
  /// press gives a low jump.
  Speed release_speed;
  /// A head that clips a corner is moved aside by up to this, and slips past: 0 to `max_hull_reach`.
  Length corner_correction;

  /// While it runs against a wall, it falls no faster than this.
  Speed wall_slide_speed;
  /// A jump in the air beside a wall goes up at this speed, and away at `wall_jump_push`.
  Speed wall_jump_speed;
  Speed wall_jump_push;
  /// The ticks after a wall jump in which the run input is ignored.
  std::int32_t wall_jump_lock = 0;

  /// Whether it keeps the sideways and upward speed of the ground that it leaves, until it lands or hits a wall.
  bool keep_momentum = false;
  /// The speed at which it pushes crates.
  Speed push_speed;
  /// Whether it is seen from above: it neither falls nor jumps, runs along both axes, and slides along walls.
  /// Not together with `follow_surface`.
  bool top_down = false;

  /// When following: the speed lost each tick to input against its motion, if that is more than `ground_acceleration`.
  Speed braking;
  /// When following: the least speed at which it can roll.
  Speed roll_speed;
  /// While it rolls, these stand for `friction`, and for `slope_pull` on the way down.
  Speed roll_friction;
  Speed roll_pull;
  /// When following: the ticks after it has slipped off a steep surface in which the run input is ignored.
  std::int32_t slip_lock = 0;
  /// Colliders on these layers are loops: rings that stand on the ground, each a shape or a terrain of its own. It
  /// passes in through the near lower quarter, and once it has been over the top, out through the far one.
  Layers loops = 0;

  /// The first entry that matches the ground applies.
  std::array<Surface, max_surfaces> surfaces{};

  friend constexpr bool operator==(const CharacterOptions&, const CharacterOptions&) = default;
};

/// A precise platformer: quick to start and stop, with forgiving jumps, wall jumps and pushing.
CharacterOptions platformer_preset();
/// A momentum runner: it follows the surface, brakes, rolls, and takes off from ramps.
CharacterOptions runner_preset();
/// What `add_crate` gives a crate: it keeps its speed in the air, and passes a push on to the next crate.
CharacterOptions crate_preset();

struct CharacterInput {
  /// In percent of `run_speed`: -100 to 100.
  std::int32_t run = 0;
  /// A press. It is taken if the character stands, or as `coyote`, `jump_buffer` and `wall_jump_speed` allow.
  bool jump = false;
  /// Lets it fall through one-way solids in this tick.
  bool drop = false;
  /// Whether the jump button is still down. Only `release_speed` reads it.
  bool hold_jump = false;
  /// Starts a roll, which lasts until it is too slow or lands without this input.
  bool roll = false;
  /// When top-down: the run towards +y, as `run` is towards +x. A diagonal is no faster than `run_speed`.
  std::int32_t run_y = 0;

  friend constexpr bool operator==(const CharacterInput&, const CharacterInput&) = default;
};

/// What the mover remembers of a character from one tick to the next. A game has no need to read or write it.
struct CharacterMemory {
  /// The upward part of `velocity` that the ground gave it. Any other upward speed is the game's, and lifts it off.
  /// In the air it is what that ground gave it as it left.
  Speed ground_rise;
  /// The sideways speed that it has kept from the ground that it left.
  Speed drift;
  /// The speed of the buffered jump or of the one under way, and the ticks for which the buffer, coyote time and a
  /// control lock still last.
  Speed buffered_jump;
  std::int32_t buffer_left = 0;
  std::int32_t coyote_left = 0;
  std::int32_t lock_left = 0;
  /// -1 or 1 for the side to which a steep slope or an overhang is turning its flight, or else 0.
  std::int32_t slide_side = 0;
  /// While it clings to a steep surface, the axis direction that leads away from that. Otherwise (0, 0).
  Point cling;
  /// The loop that it is in, and -1 or 1 for the side whose lower quarter is solid, or else 0.
  ColliderId loop;
  std::int32_t loop_side = 0;
  /// Whether it is rising from a jump, is part of the way over a step, and has just walked off a brink.
  bool jumping = false;
  bool on_step = false;
  bool off_brink = false;
  /// Seams and paint bend a terrain's slanted edges by a unit. The character moves as if they had not, and its
  /// `position` is then nudged by this, at most 1/4 px, to touch the real outline. It counts only at `nudged_to`.
  Point nudge;
  Point nudged_to;

  friend constexpr bool operator==(const CharacterMemory&, const CharacterMemory&) = default;
};

/// The game may write any of it between ticks, such as `position` to teleport it.
/// Change the hull through `Mover::set_hull`, which checks for room.
struct Character {
  Hull hull;
  Point position;
  CharacterOptions options;

  /// Its real motion, up and down slopes too, relative to the ground that carries it.
  Velocity velocity;
  /// The part of a unit that it has yet to travel: less than one in magnitude.
  Velocity remainder;
  /// When following the surface: its speed along it, positive in the direction of a positive run on a floor.
  Speed ground_speed;

  /// What was under most of its foot at the end of the last tick. None in the air.
  ColliderId ground;
  MaterialId ground_material = no_material;
  /// Out of that ground, of any length. (0, 0) in the air.
  Point ground_normal;
  /// How fast that ground carries it, by moving or as a conveyor.
  Velocity ground_velocity;

  /// Whether it touches something steeper than `max_slope` on the side of a negative run, and of a positive one.
  bool wall_left = false;
  bool wall_right = false;
  bool rolling = false;
  /// Whether it is still out of control after `throw_character`.
  bool thrown = false;
  /// The collider that it runs against, if it has a `push_speed`, and how fast it would move that.
  ColliderId pushing;
  Velocity push;

  CharacterMemory memory;

  [[nodiscard]] constexpr bool grounded() const { return static_cast<bool>(ground); }

  friend constexpr bool operator==(const Character&, const Character&) = default;
  friend void mark_failed(Character& character, const Error& cause) {
    mark_failed(character.hull, cause);
    mark_failed(character.position, cause);
    mark_failed(character.options.ignore, cause);
  }
};

/// Throws a character at a velocity, as a blast does, whatever its mode and options. The run input is ignored until it
/// has landed: a runner then runs on, and any other skids to a halt unless it jumps. A skid loses its `gravity` each
/// tick, or the surface's `grip` if that is less.
/// Fails with `invalid_argument` beyond `max_speed`.
Status throw_character(Character& character, Velocity velocity);

/// A hash of all their fields, the same on every platform. Allocates nothing.
/// `earlier` is the hash of the characters before these, for a list that is summed in stretches.
std::uint64_t characters_checksum(std::span<const Character> characters, std::uint64_t earlier = 0);
/// Fails as `karst::save` does, and as `Mover::step` does for a field that is out of range; the index names the
/// character.
Result<Array<std::uint8_t>> save_characters(ListView<Character> characters, Allocator* allocator = nullptr);
/// Fails as `karst::load` does.
Result<Array<Character>> load_characters(ListView<std::uint8_t> bytes, Allocator* allocator = nullptr);

/// What happened in one tick.
struct CharacterEvents {
  bool jumped = false;
  bool landed = false;
  bool hit_wall = false;
  bool hit_ceiling = false;
  /// It touched a hazardous material or a hazard collider somewhere along its way.
  bool hazard = false;
  /// It was squeezed or buried, and has not moved. It may overlap solids, and goes on once it has room.
  bool crushed = false;
  /// It was held back at the coordinate limit.
  bool at_limit = false;
  /// It came down on a slope that is too steep to stand on.
  bool hit_slope = false;
  /// The jump was off a wall.
  bool wall_jumped = false;
  /// A wall slowed its fall.
  bool wall_sliding = false;
  /// When following: its speed took it off a ramp, a crest or a brink.
  bool launched = false;
  /// When following: it was too slow for a steep surface, and let go.
  bool slipped = false;
  /// When following: the input is against its motion.
  bool braking = false;
  /// How fast it met the ground that it landed on, along the normal and relative to that ground.
  Speed landing_speed;
  /// The same for the hardest new hit on a wall, a ceiling or a steep slope. Leaning on one gives none.
  Speed impact_speed;

  friend constexpr bool operator==(const CharacterEvents&, const CharacterEvents&) = default;
};

/// Something that a character touched.
struct CharacterContact {
  ColliderId collider;
  MaterialId material = no_material;
  /// Where they touched, to within a unit.
  Point point;
  /// Out of the solid, of any length.
  Point normal;

  friend constexpr bool operator==(const CharacterContact&, const CharacterContact&) = default;
};

}  // namespace karst
