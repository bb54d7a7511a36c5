// Characters and crates among one another. A *fellow* is the collider of another one. Unlike a wall it gives way, in
// its own step, which may come before this one or after it.
//
// So fellows are left out while the other colliders carry and push the hull, which then steps out of those that it has
// ended up in. If it has no room for that, it stays, and they step out of it. Only a fellow that is *driven*, with a
// moving solid at its back, must be got out of, and so can crush.
//
// None of this may make height or speed from nothing. So the fellows have an order in each frame, from the lowest to
// the highest, and one is only ever lifted or carried by another that is lower. That rules out any ring of them.
#pragma once

#include "mover/tick.hpp"

namespace karst::detail {

/// How far the fellow that a character stands on went in the last frame, if it did so after the character's step.
Point missed_motion(const Tick& tick);

/// The motion of a fellow that counts as its speed: what it has kept up for two frames. A step out of another is a
/// single jolt, which must not throw whoever leaves it or lands on it just then.
Point steady_motion(const Tick& tick, const Collider& fellow);

/// Whether a fellow may be standing on the character, or trailing a frame behind it. There is no stepping aside from
/// such a one: it would be carried along, and be in the way again.
bool may_be_rider(const Tick& tick, const Collider& fellow);

/// Takes back what a flight since a mark has added to the depth of the hull in fellows above it or below it.
void stay_out_of_fellows(Tick& tick, const Trail::Mark& start);

/// The fellows near a hull, while it keeps up with one frame. Each call decides anew which of them it passes through.
class Fellows {
 public:
  /// `is_last_resort` is for a second try at a frame in which the hull was crushed. It then passes even the fellow that
  /// it stands on, and counts what `is_first_rider` as a fellow.
  Fellows(Tick& tick, bool is_last_resort);

  /// Makes up for `missed_motion`, and then passes those that the hull overlaps, among the colliders as they were
  /// `before`. Gives the way that it went.
  Point catch_up(const NearSelection& before);
  /// Passes all but the ground, which may be null.
  void pass_all_but(const Collider* ground);
  /// Steps out of them, and passes those that it is left in. Says whether none of those crushes it.
  bool step_out();

 private:
  /// How the hull gets out of one fellow.
  struct Exit {
    const Collider* fellow = nullptr;
    Point axis;
    /// How far the solid at its back has moved along the axis. 0 unless it is driven.
    std::int64_t drive = 0;
  };

  template <class Visit>
  void for_each(Visit&& visit) const;
  template <class Test>
  void pass_if(Test&& test);
  [[nodiscard]] NearSelection only(const Collider& fellow) const;
  bool is_in(const Collider& fellow, Point position);
  bool overlaps(const Collider& fellow);
  void pass_overlapped();
  bool has_run_into(const Collider& fellow);
  std::int64_t depth_in(const Collider& fellow, Point axis);
  Point axis_out_of(const Collider& fellow);
  std::int64_t unseen_drive_of(const Collider& fellow);
  std::optional<Exit> exit_after(const std::optional<Exit>& last);
  std::optional<Face> take(const Exit& exit);

  Tick& tick_;
  Space& space_;
  const WorldState& world_;
  bool is_last_resort_;
  /// Where the hull began the frame, and how many colliders it was passing then.
  Point start_;
  std::size_t passed_;
  /// Around all that the hull can reach in this frame.
  Box reach_;
  bool are_any_ = false;
};

}  // namespace karst::detail
