// Where a hull is, and the straight legs that took it there.
#pragma once

#include "mover/space/space.hpp"

namespace karst::detail {

class Trail {
 public:
  /// A place to come back to, when a try at a step or a push fails.
  struct Mark {
    Point position;
    std::size_t corners = 0;
  };

  Trail(Array<Point>& corners, Point start) : corners_(corners), position_(start) {
    corners_.clear();
    out_of_memory_ = !corners_.push_back(start);
  }

  [[nodiscard]] Point position() const { return position_; }
  [[nodiscard]] bool out_of_memory() const { return out_of_memory_; }

  void go(Point to) {
    if (to != position_) out_of_memory_ |= !corners_.push_back(to);
    position_ = to;
  }
  /// Goes as far along a way as there is room, and gives the face that stopped it.
  std::optional<Face> travel(Space& space, Point way) {
    const Stop stop = space.travel(position_, way);
    go(stop.position);
    return stop.face;
  }

  [[nodiscard]] Mark mark() const { return {position_, corners_.size()}; }
  void rewind(const Mark& mark) {
    position_ = mark.position;
    corners_.truncate(mark.corners);
  }

  /// A mark's position, and the end of each leg since. It must not have run out of memory.
  [[nodiscard]] std::span<const Point> corners_since(const Mark& mark) const {
    return std::span(corners_).subspan(mark.corners - 1);
  }

  /// Whether the hull touched a hazard at a mark or anywhere since.
  bool met_hazard(Space& space, const Mark& since) const {
    if (!space.near.saw_hazard() || out_of_memory_) return false;
    for (std::size_t i = since.corners; i < corners_.size(); ++i)
      if (space.grazes_hazard(corners_[i - 1], corners_[i] - corners_[i - 1])) return true;
    return space.grazes_hazard(position_, {}) || space.within_hazard(position_);
  }

 private:
  Array<Point>& corners_;
  Point position_;
  bool out_of_memory_ = false;
};

}  // namespace karst::detail
