// The handles of ropes and projectiles, and the velocities that both take.
#pragma once

#include "capi/ownership.hpp"
#include "karst/c/effects.h"
#include "karst/projectiles.hpp"
#include "karst/rope.hpp"

struct karst_rope : karst::capi::Handle<karst::Rope> {};
struct karst_projectiles : karst::capi::Handle<karst::Projectiles> {};

namespace karst::capi {

inline Velocity from_c(const karst_velocity& velocity) { return {Speed(velocity.x), Speed(velocity.y)}; }
inline karst_velocity to_c(Velocity velocity) { return {velocity.x.fine, velocity.y.fine}; }

}  // namespace karst::capi
