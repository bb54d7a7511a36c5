#include "mover/modes/crate_side.hpp"

#include <algorithm>
#include <tuple>

#include "mover/carry/box_gaps.hpp"
#include "mover/contacts.hpp"
#include "mover/space/box_strike.hpp"
#include "mover/space/tie_rank.hpp"

namespace karst::detail {
namespace {

bool is_solid_box(const Collider& collider) {
  if (collider.terrain || collider.options.kind != ColliderKind::solid) return false;
  const Box box = collider.outline.bounds();
  const std::span<const Point> corners = collider.outline.points();
  return corners.size() == 4 && std::all_of(corners.begin(), corners.end(), [&](Point p) {
           return (p.x == box.min.x || p.x == box.max.x) && (p.y == box.min.y || p.y == box.max.y);
         });
}

/// The side of a box that a point has reached or passed under, on its way from one place to where it is. The face
/// reaches down to the point.
std::optional<Face> side_passed(Tick& tick, const Collider& crate, Point from, Point ahead) {
  const Point up = tick.upright.up;
  const Box box = moved(crate.bounds(), -tick.space.hull().corners()[0]);
  if (span_along(box, up) <= tick.upright.climb) return {};  // It has stepped over that.
  const Point near_corner = deepest(box, up + ahead);
  const Point far_corner = deepest(box, up - ahead);
  // A point stops a unit or two short of a corner that touches the ground, and cannot feel a wall there.
  const Point to = tick.trail.position() + scaled(ahead - up, roughness);
  const std::int64_t headroom = dot(near_corner - from, up);
  if (dot(from - near_corner, ahead) > 0 || dot(to - near_corner, ahead) <= 0 ||
      dot(to - near_corner, up) > roughness ||
      headroom > tick.upright.slope_rise(dot(far_corner - from, ahead)) + roughness)
    return {};

  // One that it is not pushing yet may be a platform with a way under it.
  // A crate rests on the real outline, so its underside may be a few units above the straight one, or in it.
  const Point below = near_corner - scaled(up, 2 * roughness + 1);
  const auto rests = [&] { return !tick.space.fits(below) || tick.space.cast(below, far_corner - near_corner); };
  if (crate.id != tick.character.pushing && !rests()) return {};
  const Point top = deepest(box, ahead - up);
  const Point foot = near_corner - scaled(up, std::max<std::int64_t>(headroom, 0));
  const bool faces_back = dot(outward(top - foot), ahead) < 0;
  return Face{faces_back ? foot : top, faces_back ? top : foot, crate.options.material, false, &crate};
}

}  // namespace

void stop_at_crate_side(Tick& tick, const Trail::Mark& start, const Face& footing) {
  const Stance& upright = tick.upright;
  const Point ahead = scaled(upright.right, sign(component(tick.attempt, upright.right)));
  if (ahead == Point{}) return;
  const Box way = grown(tick.space.swept(start.position, tick.trail.position() - start.position), roughness);
  const Box reach = swept(way, scaled(upright.up, max_hull_reach.units()));
  const NearSelection& selection = tick.space.near.selection();
  std::optional<Face> side;
  tick.space.near.world().for_each_near(reach, selection.mask, [&](const Collider& collider) {
    if (!selection.admits(collider) || !is_solid_box(collider)) return;
    const std::optional<Face> passed = side_passed(tick, collider, start.position, ahead);
    const auto rank = [&](const Face& face) {
      return std::tuple(face.extent(ahead), face.extent(upright.up), TieRank{&tick.space.near.world(), face.collider});
    };
    if (passed && (!side || rank(*passed) < rank(*side))) side = passed;
  });
  if (!side) return;
  tick.wall = side;
  const std::int64_t past = dot(tick.trail.position() - side->from, ahead);
  if (past < 0 || (past == 0 && dot(footing.normal(), ahead) == 0)) return;

  // It stays a unit short, since a corner that touches a slope leaves no place to stand right at the side.
  tick.trail.rewind(start);
  const std::int64_t distance = std::max<std::int64_t>(dot(side->from - start.position, ahead) - 1, 0);
  Motion& state = tick.state;
  const Walk walked = walk(tick.space, tick.trail, {footing}, ahead, distance);
  if (!state.ground) {  // It had lost its feet under the crate.
    state.normal = walked.foot.face.normal();
    state.memory.off_brink = tick.events.launched = false;
  }
  state.ground = walked.foot.face;
  state.memory.on_step = walked.foot.on_step;
  state.velocity = tick.character.pushing ? per_tick(tick.trail.position() - start.position) : Velocity{};
  state.remainder = {};
  state.ground_speed = {};
  tick.events.hit_wall = true;
  note_hit(tick, *side);
}

}  // namespace karst::detail
