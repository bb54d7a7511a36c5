// Where a hull fits and how far it can go. Every move of the mover is a straight line between two grid positions that
// `cast` has found free, which is why nothing tunnels.
#pragma once

#include <optional>

#include "mover/space/face.hpp"
#include "mover/space/surroundings.hpp"

namespace karst::detail {

/// The end of a move, and the face that cut it short.
struct Stop {
  Point position;
  std::optional<Face> face;
};

class Space {
 public:
  Space(const WorldState& world, const NearSelection& selection, NearLists& lists, const Hull& hull)
      : near(world, selection, lists), hull_(&hull) {}

  Surroundings near;
  Stance stance;
  /// If set, a point counts as a little to this side of its way. Casts that see only some of the colliders need
  /// it, or a point on a floor would pass under a wall that slides along that floor.
  Point lean;
  /// A diagonal that settles ties between left and right. It points the way that the character is going, so that a
  /// mirror image settles them the other way.
  Point bias{1, 1};

  [[nodiscard]] const Hull& hull() const { return *hull_; }
  /// The hull must outlive its use.
  void set_hull(const Hull& hull) { hull_ = &hull; }
  /// Around the hull all along a way.
  [[nodiscard]] Box swept(Point from, Point way) const {
    // The lanes are min.x, min.y, max.x and max.y. The mask adds a negative way to the minimum, and a positive one
    // to the maximum.
    const Lanes ways = load_pairs(&way, &way);
    const Lanes start = add32(lanes_of(hull_->bounds()), load_pairs(&from, &from));
    return std::bit_cast<Box>(add32(start, ways & inward(greater32(splat(0), ways))));
  }
  /// The middle of the hull's bounds, from its origin.
  [[nodiscard]] Point middle() const { return portion(hull_->bounds().min + hull_->bounds().max, {1, 2}); }
  [[nodiscard]] Point size() const { return hull_->bounds().max - hull_->bounds().min; }
  /// The nearest position where the hull is within the coordinate limit.
  [[nodiscard]] Point in_limits(std::int64_t x, std::int64_t y) const {
    constexpr std::int64_t safe = coordinate_limit - max_hull_reach.units();
    if (x <= -safe || x >= safe || y <= -safe || y >= safe) return held_to_limits(x, y);
    return Point{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
  }
  [[nodiscard]] bool within_limits(Point position) const { return in_limits(position.x, position.y) == position; }

  bool fits(Point position);
  /// The first blow, from a position where the hull fits.
  std::optional<Blow> cast(Point from, Point way) {
    if (way == Point{}) return {};
    return hull_->is_point() ? cast_point(from + hull_->corners()[0], way) : cast_area(from, way);
  }
  /// Goes all the way, or to a grid position next to the first blow.
  Stop travel(Point from, Point way);
  /// Whether a way from inside a solid enters none through an edge that it does not cut already.
  bool only_leaves(Point from, Point way);

  /// For a point on an outline, a direction away from it. Otherwise (0, 0).
  Point free_side(Point position);

  bool grazes_hazard(Point from, Point way);
  /// Whether a corner of the hull is in a hazard, which finds those that hold all of it.
  bool within_hazard(Point position);

 private:
  bool box_fits(const Box& box);
  [[nodiscard]] Point held_to_limits(std::int64_t x, std::int64_t y) const;
  std::optional<Blow> cast_area(Point from, Point way);
  /// Makes the blow of a hull with area on one edge the `first`, if there is one and it comes sooner.
  void meet(const NearEdge& edge, Point from, Point way, std::optional<Blow>& first);
  /// Whether an edge that is struck stops the hull.
  bool holds(const NearEdge& edge, const Blow& blow, Point from, Point way);
  std::optional<Blow> cast_point(Point from, Point way);
  [[nodiscard]] std::optional<Blow> blow_at(std::span<const NearEdge> edges, Point place, Point from, Point way) const;
  [[nodiscard]] bool holds_one_way(const Face& face, Point way) const;
  [[nodiscard]] bool goes_first(const Blow& blow, const Blow& other, Point from) const;
  void keep_first(std::optional<Blow>& first, const Blow& blow, Point from) const;
  Point approach(Point from, Point way, const Blow& blow);

  const Hull* hull_;
};

/// A selection for as long as it lives.
class Selected {
 public:
  Selected(Space& space, const NearSelection& selection) : near_(space.near), outer_(near_.selection()) {
    near_.select(selection);
  }
  Selected(const Selected&) = delete;
  Selected& operator=(const Selected&) = delete;
  ~Selected() { near_.select(outer_); }

 private:
  Surroundings& near_;
  NearSelection outer_;
};

/// The way of the fewest strides, up to `most`, after which the hull fits and has entered no further solid.
std::optional<Point> room_along(Space& space, Point position, Point stride, std::int64_t most);

/// The nearest position that fits, straight along an axis or a diagonal and at most `reach` away in each coordinate.
/// Of equally near ones it takes the highest.
std::optional<Point> nearest_room(Space& space, Point position, Point reach);

}  // namespace karst::detail
