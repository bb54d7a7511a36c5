// The handles of ropes and projectiles.
#pragma once

#include "capi/characters.hpp"
#include "capi/ownership.hpp"
#include "karst/c/effects.h"
#include "karst/projectiles.hpp"
#include "karst/rope.hpp"

struct karst_rope : karst::capi::Handle<karst::Rope> {};
struct karst_projectiles : karst::capi::Handle<karst::Projectiles> {};

namespace karst::capi {

inline karst_rope_events to_c(RopeEvents events) { return {events.blocked, events.caught, events.let_go}; }

}  // namespace karst::capi
