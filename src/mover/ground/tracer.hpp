// Keeping a hull against the outline of the obstacles, as a finger follows a rim. It judges nothing: see walk.hpp.
#pragma once

#include "mover/ground/footing.hpp"

namespace karst::detail {

/// Moves a hull to one side, a straight leg at a time. Faces are not linked to each other, so it finds each by touch:
/// at a concave corner the next face stops a leg, and at a convex corner the face ends and it feels for what is below.
class Tracer {
 public:
  /// A place to come back to.
  struct Mark {
    Trail::Mark trail;
    Face under;
  };

  /// Starts on a face that the hull rests on or has run into. `ahead` is right or left.
  Tracer(Space& space, Trail& trail, const Face& face, Point ahead)
      : space_(space), trail_(trail), up_(space.stance.up), ahead_(ahead), under_(face), next_(face) {
    drop_ended_face();
  }

  /// The hull's coordinates, in the direction of travel and upwards.
  [[nodiscard]] std::int64_t along() const { return dot(trail_.position(), ahead_); }
  [[nodiscard]] std::int64_t height() const { return dot(trail_.position(), up_); }
  /// The face that it last moved along or came down on.
  [[nodiscard]] const Face& under() const { return under_; }

  /// The face that leads on from here. Null at a convex corner, where the last one has ended.
  [[nodiscard]] const Face* face_ahead() const { return next_ ? &*next_ : nullptr; }

  /// One leg along the `face_ahead`: to its end, to the next face, or until it has gone `distance` ahead or about
  /// `depth` down. A `depth` of 0 sets no limit, and any other is only for a face that falls ahead. A wall or an
  /// overhang is followed to its top.
  void follow(std::int64_t distance, std::int64_t depth);
  /// One leg round a convex corner: a unit ahead, and down to what lies at most `depth` below. Says whether there is
  /// anything there.
  bool round_corner(std::int64_t depth);

  [[nodiscard]] Mark mark() const { return {trail_.mark(), under_}; }
  /// Ends the trace at an earlier place.
  void rewind(const Mark& mark) {
    trail_.rewind(mark.trail);
    under_ = mark.under;
  }

 private:
  /// Whether a face is upright or leans out, so that following it gains only height.
  [[nodiscard]] bool is_sheer(const Face& face) const { return dot(face.normal(), up_) <= 0; }
  [[nodiscard]] bool leads_on(const Face& face) const {
    return is_sheer(face) ? face.extent(up_) > height() : face.extent(ahead_) > along();
  }
  void drop_ended_face() {
    if (next_ && !leads_on(*next_)) next_.reset();
  }
  /// The way to the top of a sheer face: along an overhang, and straight up a wall.
  [[nodiscard]] Point way_up(const Face& sheer) const;
  /// The way of one leg over any other face, which ends on it or less than a unit above. The limits are `follow`'s.
  [[nodiscard]] Point way_over(const Face& face, std::int64_t distance, std::int64_t depth) const;

  Space& space_;
  Trail& trail_;
  Point up_;
  Point ahead_;
  Face under_;
  /// The last face that was met, unless it has ended since.
  std::optional<Face> next_;
};

}  // namespace karst::detail
