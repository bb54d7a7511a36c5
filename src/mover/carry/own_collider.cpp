#include "mover/carry/own_collider.hpp"

#include "mover/carry/box_gaps.hpp"

namespace karst::detail {
namespace {

/// A collider that is placed at a character's position may reach this far beyond its hull, or by the hull's own size.
constexpr std::int32_t own_collider_margin = 32 * units_per_pixel;
/// A rider that has no mark yet is at most this many times as large as its carrier.
constexpr std::int64_t most_rider_sizes = 4;

bool was_stepped_last_frame(const WorldState& world, const Collider& collider) {
  return collider.marks.start_of(world.frame - 1).has_value();
}

bool is_solid_shape(const Collider& collider) {
  return collider.options.kind == ColliderKind::solid && !collider.bounds().empty();
}

/// Where a shape's position lies within its bounds, from the middle, in eighths of their size along x and along y.
Point anchor_of(const Collider& collider) {
  const Box box = collider.bounds();
  const Point position = collider.pose().position;
  const auto eighths = [&](Point axis) {
    return units(
        portion(lead_along(Box{position, position}, box, axis), 4, std::max<std::int64_t>(span_along(box, axis), 1)));
  };
  return {eighths(Point{1, 0}), eighths(Point{0, 1})};
}

/// Whether a shape could be the collider of another character of the same game.
bool looks_like(const Collider& own, const Collider& other, Point up) {
  const Box box = other.bounds();
  if (other.options.layers != own.options.layers || !other.shape.is_convex() || !box.contains(other.pose().position) ||
      extent(box) > most_rider_sizes * extent(own.bounds()))
    return false;
  const Point at_feet = scaled(up, -4);
  return anchor_of(other) == at_feet || anchor_of(other) == anchor_of(own);
}

}  // namespace

const Collider* own_collider(const WorldState& world, const Character& character) {
  const Collider* own = world.find(character.options.ignore);
  if (!own || own->bounds().empty()) return nullptr;
  const Box hull = moved(character.hull.bounds(), character.position);
  const bool shares_origin = own->pose().position == character.position;
  const std::int32_t margin = shares_origin ? std::max(extent(hull), own_collider_margin) : extent(hull) / 4;
  return own->bounds().contains(middle(hull)) && holds(grown(hull, margin), own->bounds()) ? own : nullptr;
}

void mark_own_collider(const WorldState& world, const Character& character) {
  const Collider* own = own_collider(world, character);
  // Others would read the first mark of a collider that has moved already, before it is made or after.
  if (own && (!own->moved() || was_stepped_last_frame(world, *own)))
    own->marks.mark(world.frame, own->pose(When::before).position);
}

/// This frame's mark counts only once the collider has been moved, since another thread may be making it until then.
bool is_fellow(const WorldState& world, const Collider& collider) {
  return is_solid_shape(collider) &&
         (was_stepped_last_frame(world, collider) || (collider.moved() && collider.marks.start_of(world.frame)));
}

bool is_first_rider(const WorldState& world, const Character& character, const Stance& upright, const Collider& other) {
  const Collider* own = character.grounded() ? nullptr : own_collider(world, character);
  if (!own || was_stepped_last_frame(world, *own) || !is_solid_shape(other) || other.moved()) return false;
  // What was there in the last frame, and was not stepped, is a wall to a newcomer as to all others.
  if ((own->fresh && !other.fresh) || !looks_like(*own, other, upright.up)) return false;
  const Box box = other.bounds();
  const Box hull = moved(character.hull.bounds(), character.position);
  return gap_along(box, hull, upright.up) > -span_along(hull, upright.up) && lead_along(box, hull, upright.up) > 0 &&
         grown(hull, upright.climb + roughness).meets(box);
}

Introductions::~Introductions() {
  for (const ColliderId id : newcomers_)
    if (id) world_.find(id)->marks.erase(world_.frame - 1);
}

bool Introductions::add(const Collider* collider) {
  if (!collider || collider->terrain || was_stepped_last_frame(world_, *collider)) return true;
  if (!newcomers_.push_back(collider->id)) return false;
  collider->marks.mark(world_.frame - 1, collider->pose(When::before).position);
  return true;
}

void Introductions::keep(ColliderId id) { std::replace(newcomers_.begin(), newcomers_.end(), id, ColliderId{}); }

}  // namespace karst::detail
