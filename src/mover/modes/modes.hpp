// The three ways in which a character moves itself. Each sets the tick's `state.ground` if it ends up standing.
#pragma once

#include "mover/tick.hpp"

namespace karst::detail {

/// The plain mode: up is fixed, the run is measured across it, and the feet stay down.
void run_and_jump(Tick& tick, const Footing& footing);

/// The runner, which has a speed along the surface.
void follow_surface(Tick& tick, const Footing& footing);

void move_top_down(Tick& tick);

}  // namespace karst::detail
