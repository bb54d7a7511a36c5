// Errors, memory and units. A call does what its namesake in the C++ headers does, at the same cost and on the same
// threads. These rules hold for all of them:
//
//  - A call that returns a `karst_status` other than KARST_OK has changed nothing and written no output.
//  - A null pointer is refused, unless it is an array of no elements or is said to be optional. These always are:
//    `allocator` (malloc), `options` and `filter` (the defaults), `only` (all materials), `tasks` (this thread alone),
//    `pose` (the origin) and `report`.
//  - A handle that a call gives is yours, to pass to its `_destroy` function once. That accepts null.
//  - An array given through a `T**` or in a `T*` field is yours, to pass to `karst_free`. An empty one is null.
//    An array given as `const T*` is borrowed, for as long as the call says.
//  - Arguments are read during the call and not kept. Only an allocator is.
//  - Start from a struct's `_init` function, which writes the defaults and ignores null. A later release may add fields
//    at the end, under a new soname; a program is then compiled again.
#ifndef KARST_C_BASE_H
#define KARST_C_BASE_H

#include <stddef.h>
#include <stdint.h>

#include "karst/version.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KARST_VERSION (KARST_VERSION_MAJOR * 10000 + KARST_VERSION_MINOR * 100 + KARST_VERSION_PATCH)

/// The KARST_VERSION of the library that is running.
int32_t karst_version(void);
/// The KARST_RULES_VERSION of the library that is running.
int32_t karst_rules_version(void);

/// Zero is false and all else is true. The library writes 0 or 1.
typedef int32_t karst_bool;

typedef int32_t karst_status;
enum {
  KARST_OK = 0,
  KARST_OUT_OF_MEMORY = 1,
  KARST_INVALID_ARGUMENT = 2,
  KARST_OUT_OF_RANGE = 3,  ///< A coordinate reaches KARST_COORDINATE_LIMIT.
  KARST_TOO_LARGE = 4,     ///< The call exceeds a stated limit.
  KARST_UNKNOWN_MATERIAL = 5,
  KARST_STALE_HANDLE = 6,   ///< An id or an island names something that is gone.
  KARST_NO_ROOM = 7,        ///< A shape does not fit where it is to go.
  KARST_DAMAGED_DATA = 8,   ///< Saved bytes are cut off, altered or not karst's.
  KARST_NEWER_VERSION = 9,  ///< Saved bytes come from a later release.
  KARST_WRONG_BASE = 10     ///< A delta belongs to another state.
};

typedef struct karst_error {
  /// Where the input is a list, the index of the element or byte at fault; otherwise -1.
  int64_t index;
  /// Names the argument and the cause. It is a string literal, valid for good.
  const char* message;
  karst_status code;
} karst_error;

/// The last failure on this thread. It is never null, and a call that succeeds leaves it alone.
const karst_error* karst_last_error(void);

/// A source of memory. The struct must stay where it is, unchanged, until all that was made with it is gone.
/// It must be thread-safe if any of that is used on several threads.
typedef struct karst_allocator {
  /// Returns memory aligned as malloc's is, or null.
  void* (*allocate)(void* context, size_t bytes);
  void (*deallocate)(void* context, void* block, size_t bytes);
  void* context;
} karst_allocator;

/// Returns an array that the library gave to the allocator that it came from. Accepts null.
void karst_free(void* array);

/// Adapts a job system. Results never depend on it.
typedef struct karst_task_runner {
  /// Calls task(argument, i) once for each i from 0 to count - 1, on any threads and in any order, and returns when
  /// all have returned. `count` is at most `workers`, and no task waits for another.
  void (*run)(void* context, int count, void (*task)(void* argument, int index), void* argument);
  void* context;
  /// How many tasks can run at once, the calling thread included. More than 64 are not used.
  int32_t workers;
} karst_task_runner;

/// Every length and coordinate is in units.
#define KARST_UNITS_PER_PIXEL 256
#define KARST_PX(pixels) ((int32_t)(KARST_UNITS_PER_PIXEL * (pixels)))
/// Coordinates must stay below this in magnitude.
#define KARST_COORDINATE_LIMIT (INT32_C(1) << 28)

typedef struct karst_point {
  int32_t x, y;
} karst_point;

/// It includes its sides, and is empty if `min` is past `max` on either axis.
typedef struct karst_box {
  karst_point min, max;
} karst_box;

/// A rotation from +x towards +y, in 2^-32 of a full turn. It wraps around.
typedef uint32_t karst_angle;
#define KARST_DEGREES(whole) ((karst_angle)((((uint64_t)((whole) % 360 + 360) << 32) + 180) / 360))

/// Where a local frame lies in the world: x is negated if `mirrored`, then it is turned, then moved.
typedef struct karst_pose {
  karst_point position;
  karst_angle angle;
  karst_bool mirrored;
} karst_pose;

/// The value of 1 in sines, cosines and unit normals.
#define KARST_TRIG_ONE (INT32_C(1) << 30)

int32_t karst_sine(karst_angle angle);
int32_t karst_cosine(karst_angle angle);
/// The direction of a displacement; zero for (0, 0).
karst_angle karst_angle_of(int32_t x, int32_t y);
/// The length of a displacement, rounded to the nearest unit.
int32_t karst_length_of(int32_t x, int32_t y);
/// The displacement of that length in that direction.
karst_status karst_polar(int32_t length, karst_angle angle, karst_point* out);
/// A point in the other frame, rounded to the nearest unit.
karst_status karst_to_world(const karst_pose* pose, int32_t x, int32_t y, karst_point* out);
karst_status karst_to_local(const karst_pose* pose, int32_t x, int32_t y, karst_point* out);

#ifdef __cplusplus
}
#endif

#endif
