// Hit, hurt and push boxes for fighting games. A box is any shape.
#pragma once

#include <cstdint>
#include <span>

#include "karst/collider.hpp"
#include "karst/query.hpp"

namespace karst {

namespace detail {
struct ArenaData;
struct SharedArena;
}  // namespace detail

/// Positions, walls and the corners of boxes must stay below this in magnitude: 65,536 px.
inline constexpr std::int32_t arena_limit = 1 << 24;

/// Names a fighter of one arena. It goes stale when the fighter is removed, and the default one names none.
struct FighterId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  /// False for the default id, and for that of a failed call.
  constexpr explicit operator bool() const { return generation != 0 && generation < detail::first_failed_id; }
  friend constexpr auto operator<=>(FighterId, FighterId) = default;
  friend void mark_failed(FighterId& id, const Error& cause) { id.generation = detail::failed_id(cause); }
};

/// Boxes are drawn facing right, towards +x. Facing left negates their x.
enum class Facing : std::uint8_t { right, left };

enum class HitboxKind : std::uint8_t {
  hit,   ///< Strikes the hurt boxes of others.
  hurt,  ///< Can be struck.
  push,  ///< Keeps clear of the push boxes of others, and of the walls.
};

/// One box of an animation frame.
struct Hitbox {
  HitboxKind kind = HitboxKind::hurt;
  /// Relative to the fighter's position. An empty one does nothing.
  Shape shape;
  /// A hit or hurt box is swept from the box of the same kind and limb in the frame before. If a frame has several
  /// such, they pair up in order.
  std::uint32_t limb = 0;
  /// Two boxes act on each other only if they share a layer: high, low, throw and the like.
  Layers layers = all_layers;
  /// Decides which boxes a blow reports when several connect at once.
  std::int32_t priority = 0;
};

struct FighterOptions {
  /// Fighters of one team do not strike each other. 0 is no team.
  std::uint32_t team = 0;
  /// Two fighters that push give way in inverse proportion to their weights. Not 0.
  std::uint16_t weight = 1;
  /// Neither fighters nor walls move it.
  bool immovable = false;
  /// Yours. The library only stores it, and repeats it in blows.
  std::uint64_t user_data = 0;
};

/// An attack that reached a target. Of the pairs of boxes that connected it names the one with the highest hit
/// priority, then the highest hurt priority, then the earliest time, then the first in the lists.
struct Blow {
  FighterId attacker;
  FighterId target;
  std::uint64_t attacker_data = 0;
  std::uint64_t target_data = 0;
  /// Indices into the lists given to `Arena::set_boxes`.
  std::uint32_t hit_box = 0;
  std::uint32_t hurt_box = 0;
  /// How far through the frame the boxes met; 1 if only a change of outline brought them together.
  Fraction time;
  /// A place for a spark, within the bounds of the hurt box as it stands now.
  Point point;
  /// Whether the target struck the attacker in the same step.
  bool trade = false;

  friend bool operator==(const Blow&, const Blow&) = default;
};

/// A fighter that a step moved along x.
struct Push {
  FighterId fighter;
  Length by;
  /// Where it is now.
  Point position;

  friend constexpr bool operator==(const Push&, const Push&) = default;
};

/// The spans are valid until the arena's next `step` or `restore`.
struct ArenaEvents {
  /// By attacker, then target.
  std::span<const Blow> blows;
  /// By fighter.
  std::span<const Push> pushes;
};

/// An arena at one moment. It never changes and may outlive the arena. Any thread may copy or destroy it.
class ArenaSnapshot : public Fallible {
 public:
  /// A snapshot of a new, empty arena.
  ArenaSnapshot() noexcept = default;
  ArenaSnapshot(const ArenaSnapshot& other) noexcept;
  ArenaSnapshot(ArenaSnapshot&& other) noexcept : Fallible(other), shared_(std::exchange(other.shared_, nullptr)) {}
  ArenaSnapshot& operator=(ArenaSnapshot other) noexcept;
  ~ArenaSnapshot();

 private:
  friend class Arena;
  const detail::SharedArena* shared_ = nullptr;
};

/// The fighters and projectiles of a match. A frame is: set positions and boxes, then `step`.
///
/// One thread at a time may change an arena. A call that takes an id fails with `stale_handle` if that names no
/// fighter, and one that takes coordinates fails with `out_of_range` if they reach `arena_limit`.
class Arena : public Fallible {
 public:
  /// Empty, with walls at the limit. Allocates nothing.
  explicit Arena(Allocator* allocator = nullptr) noexcept : allocator_(allocator) {}
  Arena(Arena&& other) noexcept;
  Arena& operator=(Arena&& other) noexcept;
  ~Arena();

  /// A fighter with no boxes, whose first attack has begun. Fails with `invalid_argument` for a weight of 0.
  Result<FighterId> add(Point position, const FighterOptions& options = {});
  Status remove(FighterId id);
  Status set_options(FighterId id, const FighterOptions& options);

  /// The boxes of its animation frame, which stay until they are replaced. An error's index names the box at fault.
  Status set_boxes(FighterId id, std::span<const Hitbox> boxes, Facing facing = Facing::right);
  /// The next step sweeps its boxes along the straight way from where the last one left it.
  Status set_position(FighterId id, Point position);
  /// Puts it somewhere without passing the places between.
  Status teleport(FighterId id, Point position);
  /// An attack strikes each target once. This starts a new one, or the next hit of a combo move.
  Status begin_attack(FighterId id);
  /// Where push boxes may be. Fails with `invalid_argument` if `left` is past `right`.
  Status set_walls(Length left, Length right);

  [[nodiscard]] bool contains(FighterId id) const;
  Result<Point> position(FighterId id) const;

  /// Pushes fighters apart along x, then finds the blows. Boxes must share area: touching does nothing.
  /// It costs the fighters, and the pairs of them whose ways come near each other.
  Result<ArenaEvents> step();

  /// Copies the fighters, their ids, their motion in this frame, and whom each attack has struck.
  Result<ArenaSnapshot> snapshot() const;
  /// From here on, the same calls give the same ids and events as they did after the snapshot.
  Status restore(const ArenaSnapshot& snapshot);

  /// A hash of all that a snapshot holds, the same on every platform. Allocates nothing.
  [[nodiscard]] std::uint64_t checksum() const;
  /// The same as bytes, and a `restore` from them. They fail as `karst::save` and `karst::load` do.
  Result<Array<std::uint8_t>> save() const;
  Status load(ListView<std::uint8_t> bytes);

 private:
  Allocator* allocator_ = nullptr;
  detail::ArenaData* data_ = nullptr;
};

}  // namespace karst
