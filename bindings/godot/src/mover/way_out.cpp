#include "mover/way_out.hpp"

#include "ground/units.hpp"
#include "karst/brush.hpp"
#include "karst/burial.hpp"

namespace karst::godot {
namespace {

constexpr Length search_stride = 4_px;

/// Goes further than `find_lift`, and through any material that can be dug, since a body may wait to be dug out and a
/// player may not. It tries upwards and sideways. From within indestructible ground it passes through that too.
std::optional<Point> search_rays(const NearGround& ground, const Shape& room, Point centre, Angle up) {
  const Terrain& terrain = *ground.terrain;
  MaterialSet barrier;
  for (int i = 1; i <= terrain.material_count(); ++i) {
    const auto id = static_cast<MaterialId>(i);
    if (ground.solid.contains(id) && terrain.material(id).indestructible) barrier.insert(id);
  }
  if (locate(terrain, centre, barrier).where == Where::inside) barrier = {};

  for (const Angle turn : {0_deg, 45_deg, 315_deg, 90_deg, 270_deg}) {
    Point last = centre;
    for (Length radius = search_stride; radius <= max_lift_limit; radius = radius + search_stride) {
      const Point move = polar(radius, up + turn);
      const auto hit =
          cast_ray(terrain, std::exchange(last, centre + move), centre + move, Boundary::excluded, barrier);
      if (!hit || hit->found) break;
      if (relate(terrain, room, move, ground.solid) == Relation::apart) return move;
    }
  }
  return {};
}

}  // namespace

std::optional<Vector2> find_way_out(const NearGround& ground, const Rect2& box, bool is_moving) {
  const Terrain& terrain = *ground.terrain;
  const Transform2D to_ground = ground.transform.inverse();
  const Box bounds = to_box(box, to_ground);
  if (bounds.empty()) return {};
  const Point size = bounds.max - bounds.min;
  const Point centre = bounds.min + Point{size.x / 2, size.y / 2};
  const std::array parts{BodyPart{centre, 1, ground.solid}};

  std::vector<Point> corners;
  for (const Vector2 corner : corners_of(box)) corners.push_back(*to_point(to_ground * corner));
  const Shape room = *convex_hull(corners);
  // Rounding can put a character that only stands on the ground a little way into it.
  const bool overlaps =
      relate(terrain, *offset(room, units(-4), Join::miter), {}, ground.solid) == Relation::overlapping;
  if (!is_buried(terrain, parts) && (is_moving || !overlaps)) return {};

  const Vector2 down = to_ground.along({0, 1});
  const Point gravity = from_direction(pixel_scale, {down.x, down.y});
  const Lift lift = *find_lift(terrain, terrain, parts, bounds, {.gravity = gravity});
  const auto move = lift.found ? lift.move : search_rays(ground, room, centre, angle_of(gravity) + 180_deg);
  if (!move) return {};
  return ground.transform.along(to_vector(*move));
}

}  // namespace karst::godot
