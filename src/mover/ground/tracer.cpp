#include "mover/ground/tracer.hpp"

#include <cassert>

namespace karst::detail {

Point Tracer::way_up(const Face& sheer) const {
  const Point top = dot(sheer.to - sheer.from, up_) > 0 ? sheer.to : sheer.from;
  const Point way = top - trail_.position();
  return dot(way, ahead_) < 0 ? way : scaled(up_, dot(way, up_));
}

Point Tracer::way_over(const Face& face, std::int64_t distance, std::int64_t depth) const {
  const Point from = trail_.position();
  const Point normal = face.normal();
  distance = std::min(distance, face.extent(ahead_) - along());
  if (depth > 0) distance = std::min(distance, depth * dot(normal, up_) / dot(normal, ahead_) + 1);
  // After a corner the hull may be a unit clear of the face. It comes down at once, to fit under what follows.
  if (dot(from - up_ - face.from, normal) >= 0) distance = std::min<std::int64_t>(distance, 2);
  const Point across = scaled(ahead_, distance);
  const std::int64_t lift = face.lift(from + across, up_);
  return across + scaled(up_, std::clamp<std::int64_t>(lift, -coordinate_limit, coordinate_limit));
}

void Tracer::follow(std::int64_t distance, std::int64_t depth) {
  assert(face_ahead() && distance > 0);
  const Face face = *next_;
  const Point from = trail_.position();
  const std::optional<Face> blocker =
      trail_.travel(space_, is_sheer(face) ? way_up(face) : way_over(face, distance, depth));
  if (!blocker || trail_.position() != from) under_ = face;
  if (blocker || is_sheer(face)) next_ = blocker;
  // Exactly at a corner, the face that ends there may take the blow for the one that begins.
  if (blocker && trail_.position() == from && !leads_on(*blocker)) next_ = trail_.travel(space_, up_);
  drop_ended_face();
}

bool Tracer::round_corner(std::int64_t depth) {
  assert(!face_ahead());
  next_ = trail_.travel(space_, ahead_);
  if (next_) {
    // Exactly at a corner the face behind may take the blow. From a unit higher it cannot, and if there is no room
    // for that, the face ahead is an overhang.
    if (leads_on(*next_)) return true;
    next_ = trail_.travel(space_, up_);
    drop_ended_face();
    return true;
  }
  // A slope has fallen a little over that unit, and is rounded. Only level ground is held to the exact depth.
  const std::int64_t play = std::min<std::int64_t>(space_.stance.slope_rise(1), foothold_width) + roughness;
  const Stop stop = space_.travel(trail_.position(), scaled(-up_, depth + play));
  if (!stop.face) return false;
  if (dot(stop.face->normal(), ahead_) == 0 && height() - dot(stop.position, up_) > depth) return false;
  trail_.go(stop.position);
  next_ = under_ = *stop.face;
  drop_ended_face();
  return true;
}

}  // namespace karst::detail
