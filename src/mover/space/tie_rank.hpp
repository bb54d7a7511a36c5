// An order of colliders for breaking ties. The order in which the world's tree gives them will not do: it depends on
// how they were added, and on whether the world has been saved and loaded since.
#pragma once

#include "world/state.hpp"

namespace karst::detail {

/// Goes by where a collider is, where it has come from and what it is like. Its id decides only between twins.
struct TieRank {
  const WorldState* world = nullptr;
  const Collider* collider = nullptr;
};

bool operator<(const TieRank& a, const TieRank& b);

}  // namespace karst::detail
