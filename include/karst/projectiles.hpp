// Shells, grenades and debris in batches: points and discs that fly, bounce off a terrain and come to rest.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "karst/character.hpp"
#include "karst/terrain.hpp"

namespace karst {

inline constexpr std::size_t max_projectiles = 1 << 24;
inline constexpr Length max_projectile_radius = px(256);
/// For each part of a velocity, of gravity and of wind. A projectile that would go faster is held to it.
inline constexpr Speed max_projectile_speed = px(65536);
/// A projectile that has met the ground this often waits there for the next tick.
inline constexpr int max_projectile_contacts = 4;

enum class ProjectileState : std::uint8_t {
  flying,   ///< Also while it bounces or slides.
  resting,  ///< It goes on when it is given a velocity, or the ground no longer holds it against gravity and wind.
  stuck,    ///< It is `sticky` and has hit. It goes on when it is given a velocity, or the ground there is gone.
  buried,   ///< Its centre is inside the ground. It keeps its velocity, and goes on when it is dug free.
  lost,     ///< It has reached the coordinate limit, and stays there until it is given a velocity.
};

/// The game may write any of it between ticks.
struct Projectile {
  Point position;
  /// For each tick.
  Velocity velocity;
  /// Zero for a point.
  Length radius;
  /// Whether it stops at the first ground that it meets, as a shell does.
  bool sticky = false;
  ProjectileState state = ProjectileState::flying;
  /// The last ground that it met in the last tick, however gently, or that holds it. `no_material` in the air.
  MaterialId touching = no_material;
  /// Yours. It comes back in its hits.
  std::uint32_t user_data = 0;
  /// The part of a unit that it has yet to travel: at most one in magnitude.
  Velocity remainder;

  friend constexpr bool operator==(const Projectile&, const Projectile&) = default;
};

/// How ground throws a projectile back, in percent.
struct Rebound {
  /// How much of the speed towards the surface comes back: 0 to 100.
  std::int32_t bounce = 50;
  /// The coefficient of friction: 0 to 10,000. A projectile rests on a slope that rises by less than this.
  std::int32_t friction = 50;

  friend constexpr bool operator==(Rebound, Rebound) = default;
};

struct ProjectileOptions {
  /// Changes of velocity for each tick. The two are added.
  Velocity gravity{Speed(), units(64)};
  Velocity wind;
  /// Of the materials that have none of their own.
  Rebound rebound;
  /// A bounce that is no faster than this, plus one tick of gravity, becomes a slide. It is not negative.
  Speed rest_speed = units(32);
  /// The materials that projectiles meet.
  MaterialSet only = MaterialSet::all();

  friend constexpr bool operator==(const ProjectileOptions&, const ProjectileOptions&) = default;
};

/// A projectile has bounced, landed, stuck or been buried. Sliding and resting are no hits.
struct ProjectileHit {
  /// How fast it came towards the surface.
  Speed speed;
  std::uint32_t index = 0;
  std::uint32_t user_data = 0;
  /// Where its centre was. That is in the open, so a blast there is not smothered, unless it is buried.
  Point position;
  /// Out of the ground, with length `trig_one`. It is (0, 0) if it is buried.
  Point normal;
  MaterialId material = no_material;

  friend constexpr bool operator==(const ProjectileHit&, const ProjectileHit&) = default;
};

/// The velocity of a speed in a direction.
Velocity launch_velocity(Speed speed, Angle direction);

/// A list of projectiles, and the rules that they fly by. They meet one terrain, and not each other.
///
/// The whole way of each tick is tested, so nothing passes through ground at any speed, nor between corners that touch.
/// A disc that starts partly in the ground can leave it, but goes no deeper.
///
/// A call fails, and changes nothing, with `out_of_memory`, `out_of_range` for a position, or `invalid_argument` for
/// another field outside its stated range. The error's index names the projectile.
class Projectiles : public Fallible {
 public:
  /// Allocates nothing.
  explicit Projectiles(Allocator* allocator = nullptr) noexcept : list_(allocator), hits_(allocator) {}

  [[nodiscard]] const ProjectileOptions& options() const { return rules_.options; }
  Status set_options(const ProjectileOptions& options);
  /// Gives one material a rebound of its own. Fails with `unknown_material` for `no_material`.
  Status set_rebound(MaterialId material, Rebound rebound);

  /// Appends them. Fails with `too_large` beyond `max_projectiles`.
  Status add(const Projectile& projectile) { return add({&projectile, 1}); }
  Status add(std::span<const Projectile> projectiles);
  /// Replaces as many, from an index on.
  Status set(std::size_t first, std::span<const Projectile> projectiles);
  /// The last one takes its index. So remove several in the order of falling indices.
  Status remove(std::size_t index);
  void clear() { list_.clear(); }

  /// Valid until one is added or removed, or another state is taken on.
  [[nodiscard]] std::span<Projectile> list() & { return list_; }
  [[nodiscard]] std::span<const Projectile> list() const& { return list_; }
  void list() const&& = delete;  // Name the batch first: the span would outlive it.

  /// One tick for all of them. The hits are in the order of index and then of time, and valid until the next step.
  /// Costs the edges near each way, and allocates only when there are more projectiles than ever before.
  Result<std::span<const ProjectileHit>> step(const TerrainView& terrain);

  /// Where `step` would take one projectile: writes its position after each tick, until the path is full or it no
  /// longer flies, and gives the part that is written. Allocates nothing.
  Result<std::span<Point>> preview(const TerrainView& terrain, Projectile projectile, std::span<Point> path) const;

  /// For rollback: a copy, and taking on a copy's state. Both cost its projectiles.
  Result<Projectiles> snapshot() const;
  Status restore(const Projectiles& snapshot);

  /// Of the rules and the list, the same on every platform.
  [[nodiscard]] std::uint64_t checksum() const;
  Result<Array<std::uint8_t>> save() const;
  /// Takes on a saved state. Fails as `karst::load` does.
  Status load(ListView<std::uint8_t> bytes);

 private:
  struct Rules {
    ProjectileOptions options;
    /// By material.
    std::array<std::optional<Rebound>, 256> rebounds{};
  };

  template <class Writer>
  void write(Writer& out) const;

  Rules rules_;
  Array<Projectile> list_;
  Array<ProjectileHit> hits_;
};

}  // namespace karst
