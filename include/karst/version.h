/* The release that these headers belong to, for C and C++. The build reads it from here. */
#ifndef KARST_VERSION_H
#define KARST_VERSION_H

#define KARST_VERSION_MAJOR 0
#define KARST_VERSION_MINOR 2
#define KARST_VERSION_PATCH 0
#define KARST_VERSION_STRING "0.2.0"

/* The version of the rules. Builds with the same number give the same results for the same calls, on every platform.
   Lockstep peers and recorded replays should refuse another number. */
#define KARST_RULES_VERSION 2

#ifdef __cplusplus
namespace karst {
inline constexpr int rules_version = KARST_RULES_VERSION;
}
#endif

#endif
