// The C API, for C99 and later, C++, and any language that can call C. c/base.h has the rules that all calls share.
#ifndef KARST_KARST_H
#define KARST_KARST_H

#include "karst/c/base.h"
#include "karst/c/drawing.h"
#include "karst/c/effects.h"
#include "karst/c/hitboxes.h"
#include "karst/c/islands.h"
#include "karst/c/match.h"
#include "karst/c/meshes.h"
#include "karst/c/mover.h"
#include "karst/c/physics.h"
#include "karst/c/queries.h"
#include "karst/c/saves.h"
#include "karst/c/shapes.h"
#include "karst/c/terrain.h"
#include "karst/c/tools.h"
#include "karst/c/world.h"

#endif
