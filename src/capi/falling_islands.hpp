// The handles of falling islands.
#pragma once

#include "capi/ownership.hpp"
#include "karst/c/physics.h"
#include "karst/falling_islands.hpp"

struct karst_falling_islands : karst::capi::Handle<karst::FallingIslands> {
  /// What the last update gave. It points into the islands, so a call that can remove one empties it.
  std::span<const karst::IslandChange> changed;
};

struct karst_falling_snapshot : karst::capi::Handle<karst::FallingSnapshot> {};
