// Which colliders are those of characters and crates. A step leaves a mark on its character's own collider (see
// world/step_marks.hpp), and from the next frame others know that as a *fellow*. fellows.hpp says how they treat one.
#pragma once

#include "mover/space/face.hpp"
#include "world/state.hpp"

namespace karst::detail {

/// The collider that a character ignores, if that is its own and not some wall that it may pass. Otherwise null.
const Collider* own_collider(const WorldState& world, const Character& character);
/// For the step of a character that is still where the step began.
void mark_own_collider(const WorldState& world, const Character& character);

bool is_fellow(const WorldState& world, const Collider& collider);
/// Around a shape as the frame began, or as it is now if it was empty then.
inline Box first_bounds(const Collider& collider) {
  return collider.bounds(When::before).empty() ? collider.bounds() : collider.bounds(When::before);
}

/// Whether a collider is to be taken for a fellow on a character's head, in the very first step of that character,
/// before which none can have been marked. It must look just as a rider's would.
bool is_first_rider(const WorldState& world, const Character& character, const Stance& upright, const Collider& other);

/// Makes colliders fellows for as long as it lives, marked or not. No other thread may be using the world.
class Introductions {
 public:
  Introductions(const WorldState& world, Allocator* allocator) : world_(world), newcomers_(allocator) {}
  Introductions(const Introductions&) = delete;
  Introductions& operator=(const Introductions&) = delete;
  ~Introductions();

  /// Says whether there was memory. Null stands for none.
  [[nodiscard]] bool add(const Collider* collider);
  /// Lets one stay a fellow for the rest of the frame.
  void keep(ColliderId id);

 private:
  const WorldState& world_;
  /// Those whose marks are to be taken back.
  Array<ColliderId> newcomers_;
};

}  // namespace karst::detail
