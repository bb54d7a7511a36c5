// A tick moves along the chord of its parabola, so a free flight is exact. At a contact the velocity is split along the
// normal and the surface. The first part is thrown back, and Coulomb friction takes from the second in proportion to
// that push. The rest of the tick goes on from there.
#include "effects/projectiles/flight.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "effects/near_ground.hpp"
#include "effects/projectiles/contact.hpp"
#include "effects/roots.hpp"
#include "geometry/shapes/box_margin.hpp"
#include "query/locate.hpp"
#include "query/shape_cast.hpp"
#include "query/spatial/box_lanes.hpp"

namespace karst::detail {
namespace {

/// Parts of a tick are counted in these.
constexpr std::int64_t whole_tick = 1 << 16;

Velocity added(Velocity a, Velocity b) { return {a.x + b.x, a.y + b.y}; }
Velocity part_of(Velocity v, std::int64_t part) {
  return {Speed(v.x.fine * part / whole_tick), Speed(v.y.fine * part / whole_tick)};
}
Velocity limited(Velocity v) {
  return {std::clamp(v.x, -max_projectile_speed, max_projectile_speed),
          std::clamp(v.y, -max_projectile_speed, max_projectile_speed)};
}

/// A stretch of flight, as whole units and what is left over.
struct Leg {
  Leg() = default;
  /// `pull` is the change of velocity over a part of a tick.
  Leg(const Projectile& projectile, Velocity pull, std::int64_t part) {
    const Velocity mean = added(projectile.velocity, part_of(pull, whole_tick / 2));
    const Velocity travel = added(projectile.remainder, part == whole_tick ? mean : part_of(mean, part));
    const auto split = [](Speed distance, std::int32_t& whole, Speed& rest) {
      static_assert(Speed::per_unit == 1 << 16);
      whole = static_cast<std::int32_t>((distance.fine + Speed::per_unit / 2) >> 16);
      rest = Speed(distance.fine - whole * Speed::per_unit);
    };
    split(travel.x, way.x, remainder.x);
    split(travel.y, way.y, remainder.y);
  }

  /// For a leg that meets nothing.
  void complete(Projectile& projectile, Velocity pull) const {
    projectile.position += way;
    projectile.remainder = remainder;
    projectile.velocity = limited(added(projectile.velocity, pull));
  }

  Point way;
  Velocity remainder;
};

/// A velocity as its parts along a surface's unit normal and along the surface.
struct SurfaceVelocity {
  SurfaceVelocity(Velocity v, Point normal)
      : out(times_unit(v.x.fine, normal.x) + times_unit(v.y.fine, normal.y)),
        along(times_unit(v.y.fine, normal.x) - times_unit(v.x.fine, normal.y)) {}

  [[nodiscard]] Velocity joined(Point normal) const {
    return {Speed(times_unit(out, normal.x) - times_unit(along, normal.y)),
            Speed(times_unit(out, normal.y) + times_unit(along, normal.x))};
  }

  std::int64_t out;
  std::int64_t along;
};

}  // namespace

/// The motion of a projectile that is in the open.
class Flight::Tick {
 public:
  Tick(const Flight& flight, Projectile& projectile, std::uint32_t index, Array<ProjectileHit>* hits)
      : flight_(flight), projectile_(projectile), index_(index), hits_(hits) {}

  /// If it is run again, for another tick, it remembers the surface that it last slid on.
  void run() {
    time_left_ = whole_tick;
    pull_left_ = flight_.pull_;
    projectile_.state = ProjectileState::flying;
    projectile_.touching = no_material;
    const Point start = projectile_.position;
    for (int contacts = 0; contacts < max_projectile_contacts; ++contacts) {
      const std::optional<Impact> impact = advance();
      if (!impact) return;
      rebound(unit_vector(impact->normal), impact->edge.material);
      if (projectile_.state != ProjectileState::flying) return;
    }
    // It has met ground every time that it tried to move. If it got nowhere, it is jammed in a crack.
    constexpr std::int64_t jammed_within = 8;
    const Point moved = projectile_.position - start;
    projectile_.remainder = {};
    if (slid_on_ && dot(moved, moved) <= jammed_within * jammed_within) stop(ProjectileState::resting);
  }

  /// Whether the tick has left it sliding at no more than the speed at which it may come to rest.
  [[nodiscard]] bool creeps() const {
    if (!slid_on_ || projectile_.state != ProjectileState::flying) return false;
    return std::abs(SurfaceVelocity(projectile_.velocity, *slid_on_).along) <= flight_.options_.rest_speed.fine;
  }

 private:
  void stop(ProjectileState state) {
    projectile_.state = state;
    projectile_.velocity = projectile_.remainder = {};
  }

  /// Moves to the next contact and gives it, or else to the end of the tick.
  std::optional<Impact> advance() {
    const Leg leg(projectile_, pull_left_, time_left_);
    const Point from = projectile_.position;
    const Point way = leg.way;
    const auto contact_on = [&](Point part) {
      return first_contact(flight_.state_, flight_.solid_, from, part, projectile_.radius.units());
    };
    const std::optional<Impact> impact = contact_on(way);
    const Point to =
        from + (impact ? free_part(way, impact->time, [&](Point part) { return !contact_on(part); }) : way);
    if (!in_range(to)) {
      stop(ProjectileState::lost);
      return std::nullopt;
    }
    if (!impact) {
      leg.complete(projectile_, pull_left_);
      return std::nullopt;
    }
    projectile_.position = to;
    const std::int64_t used = mul_div(whole_tick, impact->time.numerator, impact->time.denominator);
    projectile_.velocity = added(projectile_.velocity, part_of(pull_left_, used));
    pull_left_ = part_of(pull_left_, whole_tick - used);
    time_left_ = time_left_ * (whole_tick - used) / whole_tick;
    return impact;
  }

  void rebound(Point normal, MaterialId material) {
    const Rebound ground = flight_.rebounds_[material].value_or(flight_.options_.rebound);
    const SurfaceVelocity pull(flight_.pull_, normal);
    const std::int64_t gentle = flight_.options_.rest_speed.fine + std::abs(pull.out);
    SurfaceVelocity velocity(projectile_.velocity, normal);
    const Speed approach(std::max<std::int64_t>(-velocity.out, 0));
    projectile_.touching = material;
    if (hits_ && (projectile_.sticky || approach.fine > gentle))
      hits_->push_reserved({approach, index_, projectile_.user_data, projectile_.position, normal, material});
    if (projectile_.sticky) return stop(ProjectileState::stuck);

    // A hop that would end within a tick or two is left out: the ground takes the rest of this tick's pull at once.
    const std::int64_t thrown_back = approach.fine * ground.bounce / 100;
    const bool slides = thrown_back <= gentle;
    if (slides) velocity = SurfaceVelocity(added(projectile_.velocity, std::exchange(pull_left_, {})), normal);
    const std::int64_t push = std::max<std::int64_t>((slides ? 0 : thrown_back) - velocity.out, 0);
    const std::int64_t grip = push * ground.friction / 100;
    velocity.out += push;
    velocity.along -= std::clamp(velocity.along, -grip, grip);
    projectile_.velocity = limited(velocity.joined(normal));

    // Rounding the next way to whole units must not turn it into the surface, so it starts 3/4 of a unit out.
    constexpr std::int64_t lift = Speed::per_unit * 3 / 4;
    projectile_.remainder = {Speed(times_unit(lift, normal.x)), Speed(times_unit(lift, normal.y))};

    if (!slides) return slid_on_.reset();
    const bool held_by_friction =
        velocity.along == 0 && pull.out < 0 && std::abs(pull.along) * 100 <= -pull.out * ground.friction;
    const bool slow = std::abs(velocity.along) <= gentle + std::abs(pull.along);
    if (held_by_friction || (slow && is_cradled(normal, pull.along))) stop(ProjectileState::resting);
    slid_on_ = normal;
  }

  /// Whether this surface and the one before make a dip that the pull leads into from both sides.
  [[nodiscard]] bool is_cradled(Point normal, std::int64_t pull_along) const {
    if (!slid_on_) return false;
    const int turn = sign(cross(*slid_on_, normal));
    return sign(pull_along) == turn && sign(SurfaceVelocity(flight_.pull_, *slid_on_).along) == -turn && turn != 0;
  }

  const Flight& flight_;
  Projectile& projectile_;
  std::uint32_t index_;
  Array<ProjectileHit>* hits_;
  std::int64_t time_left_ = whole_tick;
  /// What gravity and wind have yet to add in this tick.
  Velocity pull_left_;
  /// The normal of the last contact, if that was a slide.
  std::optional<Point> slid_on_;
};

Flight::Flight(const TerrainView& terrain, const ProjectileOptions& options,
               std::span<const std::optional<Rebound>, 256> rebounds)
    : state_(TerrainAccess::state(terrain)),
      met_(options.only),
      solid_(terrain, options.only),
      options_(options),
      rebounds_(rebounds),
      pull_(added(options.gravity, options.wind)),
      drift_(outline_drift(terrain)) {
  met_.erase(no_material);
}

// Most projectiles fly nowhere near the ground. Those are found for a group at a time, and just take their legs.
void Flight::tick(std::span<Projectile> projectiles, Array<ProjectileHit>* hits) const {
  constexpr std::size_t group_size = 64;
  const Velocity pull = pull_;
  std::array<Leg, group_size> legs;
  std::array<Box, group_size> boxes;
  for (std::size_t first = 0; first < projectiles.size(); first += group_size) {
    const std::span<Projectile> group = projectiles.subspan(first, std::min(group_size, projectiles.size() - first));
    for (std::size_t i = 0; i < group.size(); ++i) {
      legs[i] = Leg(group[i], pull, whole_tick);
      const Point from = group[i].position;
      const Point to = from + legs[i].way;
      boxes[i] = grown(joined(load_pairs(&from, &from), load_pairs(&to, &to)), group[i].radius.units());
    }
    const std::uint64_t open = plainly_open(state_, met_, std::span(boxes).first(group.size()));
    for (std::size_t i = 0; i < group.size(); ++i) {
      Projectile& projectile = group[i];
      if ((open >> i & 1U) != 0 && projectile.state == ProjectileState::flying &&
          in_range(projectile.position + legs[i].way)) {
        projectile.touching = no_material;
        legs[i].complete(projectile, pull);
      } else {
        tick_near_ground(projectile, static_cast<std::uint32_t>(first + i), hits);
      }
    }
  }
}

bool Flight::stays_put(const Projectile& projectile) const {
  if (projectile.state == ProjectileState::flying || projectile.velocity != Velocity{}) return false;
  if (projectile.state == ProjectileState::stuck)
    return is_near_ground(solid_, projectile.position, projectile.radius.units() + drift_);
  if (projectile.state != ProjectileState::resting) return projectile.state == ProjectileState::lost;

  // It rests if a tick would bring it to rest. That tick gets a start of a few units, for a pull too weak to close the
  // gap that rounding leaves.
  const std::int64_t strongest = std::max(std::abs(pull_.x.fine), std::abs(pull_.y.fine));
  if (strongest == 0) return true;
  constexpr std::int64_t head_start = 4 * Speed::per_unit;
  Projectile trial = projectile;
  trial.remainder = {Speed(pull_.x.fine * head_start / strongest), Speed(pull_.y.fine * head_start / strongest)};
  Tick tick(*this, trial, 0, nullptr);
  tick.run();
  // In a shallow dip it can slide across the bottom in one tick, and meet the other side only in the next.
  constexpr std::int64_t rocking_reach = 16;
  for (int more = 3; more > 0 && trial.state == ProjectileState::flying; --more) {
    const Point moved = trial.position - projectile.position;
    if (dot(moved, moved) > rocking_reach * rocking_reach) break;
    tick.run();
  }
  return trial.state == ProjectileState::resting;
}

void Flight::tick_near_ground(Projectile& projectile, std::uint32_t index, Array<ProjectileHit>* hits) const {
  if (const Location place = solid_.locate(projectile.position); place.where == Where::inside) {
    const std::optional<Point> outside = way_out(solid_, projectile.position, drift_);
    if (!outside) {
      if (hits && projectile.state != ProjectileState::buried)
        hits->push_reserved({Speed(), index, projectile.user_data, projectile.position, Point{}, place.material});
      projectile.state = ProjectileState::buried;
      projectile.touching = place.material;
      return;
    }
    projectile.position = *outside;
  }
  if (stays_put(projectile)) return;
  Tick tick(*this, projectile, index, hits);
  tick.run();
  // It would rock for ever in a dip whose sides it meets in different ticks.
  if (!tick.creeps()) return;
  Projectile stopped = projectile;
  stopped.state = ProjectileState::resting;
  stopped.velocity = stopped.remainder = {};
  if (stays_put(stopped)) projectile = stopped;
}

}  // namespace karst::detail
