#include "karst/mover.hpp"

#include "core/errors.hpp"
#include "core/object.hpp"
#include "mover/space/glance.hpp"
#include "mover/step.hpp"
#include "mover/validate.hpp"

namespace karst {
namespace detail {
namespace {

constexpr Error no_room{ErrorCode::no_room, "position: the hull overlaps a solid"};

/// A crowd is usually stepped in the order of its array, which is too large to stay in the cache. Of the next one's
/// hull this asks only for the start, since most of its room for corners goes unused.
void prefetch_next(const Character& character) {
  constexpr std::size_t line = 64;
  prefetch(&character + 1, 1);
  prefetch(&character + 1, (sizeof(Character) - sizeof(Hull)) / line + 2, sizeof(Hull));
}

/// `Mover::move`, from a position where the hull fits. Says whether there was memory for the contacts.
bool move_and_list(Space& space, Trail& trail, Point displacement, bool slide, Array<MoveContact>& contacts) {
  bool has_memory = true;
  move_and_slide(space, trail, displacement, [&](const Face& face) {
    const MoveContact contact{face.collider->id, face.material, trail.position(), make_normal(face.normal()).exact};
    if (std::find(contacts.begin(), contacts.end(), contact) == contacts.end())
      has_memory = contacts.push_back(contact);
    return has_memory && slide;
  });
  return has_memory;
}

/// Where a new hull fits with its feet on the ground: here, or a little higher or lower on a slope.
/// The spaces share their lists, so `old` is read first and only once.
std::optional<Point> seat_hull(Space& space, Space& old, const Character& character) {
  const Point up = space.stance.up;
  const Point start = character.position;
  const std::int32_t climb = std::max(space.stance.climb, roughness);
  const Point raised = character.grounded() ? old.travel(start, scaled(up, climb)).position : start;
  // A hull fits inside a one-way solid too, but would fall through it.
  const Collider* ground = space.near.world().find(character.ground);
  if (ground && ground->options.kind == ColliderKind::one_way && space.within_limits(raised) && space.fits(raised)) {
    const Stop seat = space.travel(raised, start - raised - scaled(up, climb + 1));
    if (seat.face && seat.face->collider == ground) return seat.position;
  }
  if (space.fits(start)) {
    const Stop below = space.travel(start, scaled(-up, character.grounded() ? climb + 1 : 0));
    return below.face ? below.position : start;
  }
  // The old hull has made sure that the way up is free, and the new one comes down it as far as it can.
  for (Point top = raised; top != start; top = start + scaled(up, dot(top - start, up) / 2))
    if (space.within_limits(top) && space.fits(top)) return space.travel(top, start - top).position;
  return {};
}

}  // namespace
}  // namespace detail

using detail::out_of_memory;
using detail::Space;
using detail::Trail;
using detail::WorldAccess;

Mover::Mover(Mover&& other) noexcept : allocator_(other.allocator_), scratch_(std::exchange(other.scratch_, nullptr)) {}

Mover& Mover::operator=(Mover&& other) noexcept {
  std::swap(allocator_, other.allocator_);
  std::swap(scratch_, other.scratch_);
  return *this;
}

Mover::~Mover() { detail::destroy(allocator_, scratch_); }

Result<bool> Mover::fits(const World& world, const Hull& hull, Point position, const MoveOptions& options) {
  KARST_TRY(detail::prepare(scratch_, allocator_, world, hull, position, options.ignore));
  Space space(WorldAccess::state(world), {options.mask, options.ignore}, scratch_->near, hull);
  const bool room = space.fits(position);
  if (space.near.out_of_memory()) return out_of_memory;
  return room;
}

Result<MoveResult> Mover::move(const World& world, const Hull& hull, Point position, Point displacement,
                               const MoveOptions& options) {
  KARST_TRY(detail::prepare(scratch_, allocator_, world, hull, position, options.ignore));
  Space space(WorldAccess::state(world), {options.mask, options.ignore, options.drop}, scratch_->near, hull);
  space.bias.x = displacement.x < 0 ? -1 : 1;
  const std::int64_t x = std::int64_t{position.x} + displacement.x;
  const std::int64_t y = std::int64_t{position.y} + displacement.y;
  if (const Point end = space.in_limits(x, y); end.x != x || end.y != y)
    return detail::out_of_range(displacement, "displacement: the hull would reach the coordinate limit");

  space.near.edges(space.swept(position, displacement));
  if (!space.fits(position)) return space.near.out_of_memory() ? out_of_memory : detail::no_room;
  Trail trail(scratch_->path, position);
  const Trail::Mark start = trail.mark();
  scratch_->move_contacts.clear();
  if (!detail::move_and_list(space, trail, displacement, options.slide, scratch_->move_contacts)) return out_of_memory;
  const bool hazard = trail.met_hazard(space, start);
  if (space.near.out_of_memory() || trail.out_of_memory()) return out_of_memory;
  return MoveResult{trail.position(), scratch_->move_contacts, scratch_->path, hazard};
}

Result<Point> Mover::push_out(const World& world, const Hull& hull, Point position, Length reach,
                              const MoveOptions& options) {
  if (!detail::is_reach(reach)) return Error{ErrorCode::invalid_argument, "reach: not from 0 to 4096 px"};
  KARST_TRY(detail::prepare(scratch_, allocator_, world, hull, position, options.ignore));
  Space space(WorldAccess::state(world), {options.mask, options.ignore}, scratch_->near, hull);
  const std::optional<Point> room = space.fits(position) ? position : nearest_room(space, position, {reach, reach});
  if (space.near.out_of_memory()) return out_of_memory;
  if (!room) return Error{ErrorCode::no_room, "position: the hull fits nowhere within reach"};
  return *room;
}

Result<CharacterEvents> Mover::step(const World& world, Character& character, const CharacterInput& input) {
  detail::prefetch_next(character);
  KARST_TRY(detail::validate(character));
  KARST_TRY(detail::validate(input));
  KARST_TRY(detail::prepare(scratch_, allocator_, world, character.hull, character.position, character.options.ignore));
  return detail::step_character(*scratch_, world, character, input);
}

Status Mover::set_hull(const World& world, Character& character, const Hull& hull) {
  const CharacterOptions& options = character.options;
  KARST_TRY(detail::validate(character));
  KARST_TRY(detail::prepare(scratch_, allocator_, world, hull, character.position, options.ignore));
  const detail::Stance& upright = scratch_->upright(options);
  const detail::Loops loops(WorldAccess::state(world), character, upright);
  const detail::NearSelection selection{options.mask, options.ignore, false, &loops};
  Space old(WorldAccess::state(world), selection, scratch_->near, character.hull);
  Space space(WorldAccess::state(world), selection, scratch_->near, hull);
  old.stance = space.stance = detail::stance_of(character, upright);
  const std::optional<Point> position = detail::seat_hull(space, old, character);
  if (space.near.out_of_memory() || old.near.out_of_memory()) return out_of_memory;
  if (!position) return Error{ErrorCode::no_room, "hull: it overlaps a solid"};
  character.hull = hull;
  character.position = *position;
  return {};
}

std::span<const Point> Mover::path() const { return scratch_ ? scratch_->path : std::span<const Point>(); }

std::span<const CharacterContact> Mover::contacts() const {
  return scratch_ ? scratch_->contacts : std::span<const CharacterContact>();
}

}  // namespace karst
