#include "karst/mover.hpp"

#include "core/errors.hpp"
#include "core/object.hpp"
#include "mover/tick.hpp"
#include "mover/validate.hpp"

namespace karst {
namespace detail {

struct MoverScratch {
  explicit MoverScratch(Allocator* allocator) : near(allocator), path(allocator), contacts(allocator) {}

  /// `stance_of`, without a sine and a cosine while characters stand alike.
  Stance stance(const Character& character) {
    const CharacterOptions& options = character.options;
    if (holds_surface(character)) return stance_of(character);
    if (options.max_slope != max_slope || axis_of(options.up) != upright.up || options.climb.units() != upright.climb) {
      max_slope = options.max_slope;
      upright = upright_stance(options);
    }
    return upright;
  }

  Angle max_slope;
  Stance upright;
  NearLists near;
  Array<Point> path;
  Array<MoveContact> contacts;
};

namespace {

constexpr Error no_room{ErrorCode::no_room, "position: the hull overlaps a solid"};

/// How many surfaces may turn one move. A curve takes one for each of its edges.
constexpr int max_slides = 256;

/// Checks what every call takes, and makes the scratch memory on first use.
Status prepare(MoverScratch*& scratch, Allocator* allocator, const World& world, const Hull& hull, Point position,
               ColliderId ignore) {
  KARST_TRY(world.status());
  KARST_TRY(hull.status());
  if (ignore && !world.contains(ignore)) return Error{ErrorCode::stale_handle, "ignore: no such collider"};
  if (!in_range(position) || !in_range(position + hull.bounds().min) || !in_range(position + hull.bounds().max))
    return Error{ErrorCode::out_of_range, "position: the hull reaches the coordinate limit"};
  if (!scratch) scratch = create<MoverScratch>(allocator, allocator);
  return scratch ? Status() : out_of_memory;
}

/// The part of a way that runs along a face, rounded so that it does not lead into it.
Point slide_along(const Face& face, Point way) {
  const Point along = face.to - face.from;
  const Point normal = face.normal();
  const Point kept = point_at({}, along, {dot(way, along), dot(along, along)});
  return dot(kept, normal) >= 0 ? kept : kept + nearest_axis(normal);
}

/// Collides and slides. It ends where the surface would turn it against the displacement, as in a corner.
bool move_and_slide(Space& space, Trail& trail, Point displacement, bool slide, Array<MoveContact>& contacts) {
  Point way = displacement;
  Point wish = displacement;
  int stalls = 0;
  for (int slides = 0; slides < max_slides && stalls < 3; ++slides) {
    const Point from = trail.position();
    const std::optional<Face> face = trail.travel(space, way);
    if (!face) break;
    const MoveContact contact{face->collider->id, face->material, trail.position(), make_normal(face->normal()).exact};
    const bool known = stalls > 0 && std::find(contacts.begin(), contacts.end(), contact) != contacts.end();
    if (!known && !contacts.push_back(contact)) return false;
    stalls = trail.position() == from ? stalls + 1 : 1;

    // What is left of the wish is projected, not of the last slide, so that a curve loses no more than a slope does.
    const Point rest = from + way - trail.position();
    wish = point_at({}, wish, {std::clamp<std::int64_t>(dot(rest, way), 0, dot(way, way)), dot(way, way)});
    way = slide_along(*face, wish);
    if (!slide || dot(way, displacement) <= 0 || !space.within_limits(trail.position() + way)) break;
  }
  return true;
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
  const std::int64_t x = std::int64_t{position.x} + displacement.x;
  const std::int64_t y = std::int64_t{position.y} + displacement.y;
  if (const Point end = space.in_limits(x, y); end.x != x || end.y != y)
    return Error{ErrorCode::out_of_range, "displacement: the hull would reach the coordinate limit"};

  space.near.edges(space.swept(position, displacement));
  if (!space.fits(position)) return space.near.out_of_memory() ? out_of_memory : detail::no_room;
  Trail trail(scratch_->path, position);
  const Trail::Mark start = trail.mark();
  scratch_->contacts.clear();
  if (!detail::move_and_slide(space, trail, displacement, options.slide, scratch_->contacts)) return out_of_memory;
  const bool hazard = trail.met_hazard(space, start);
  if (space.near.out_of_memory() || trail.out_of_memory()) return out_of_memory;
  return MoveResult{trail.position(), scratch_->contacts, scratch_->path, hazard};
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
  const CharacterOptions& options = character.options;
  KARST_TRY(detail::validate(character));
  KARST_TRY(detail::validate(input));
  KARST_TRY(detail::prepare(scratch_, allocator_, world, character.hull, character.position, options.ignore));
  Space space(WorldAccess::state(world), {options.mask, options.ignore, input.drop}, scratch_->near, character.hull);
  Trail trail(scratch_->path, character.position);
  detail::Tick tick{space, trail, character, input, {character.velocity, character.remainder, character.ground_speed}};
  space.stance = scratch_->stance(character);
  run_tick(tick);
  if (space.near.out_of_memory() || trail.out_of_memory()) return out_of_memory;

  const detail::Kinetics& state = tick.state;
  character.position = trail.position();
  character.velocity = state.velocity;
  character.remainder = state.remainder;
  character.ground_speed = state.ground_speed;
  character.ground = state.ground ? state.ground->collider->id : ColliderId{};
  character.ground_material = state.ground ? state.ground->material : no_material;
  character.ground_normal = state.ground ? state.normal : Point{};
  return tick.events;
}

Status Mover::set_hull(const World& world, Character& character, const Hull& hull) {
  const CharacterOptions& options = character.options;
  KARST_TRY(detail::validate(character));
  KARST_TRY(detail::prepare(scratch_, allocator_, world, hull, character.position, options.ignore));
  const detail::Selection selection{options.mask, options.ignore};
  Space old(WorldAccess::state(world), selection, scratch_->near, character.hull);
  Space space(WorldAccess::state(world), selection, scratch_->near, hull);
  old.stance = space.stance = scratch_->stance(character);
  const std::optional<Point> position = detail::seat_hull(space, old, character);
  if (space.near.out_of_memory() || old.near.out_of_memory()) return out_of_memory;
  if (!position) return Error{ErrorCode::no_room, "hull: it overlaps a solid"};
  character.hull = hull;
  character.position = *position;
  return {};
}

std::span<const Point> Mover::path() const { return scratch_ ? scratch_->path : std::span<const Point>(); }

}  // namespace karst
