// Terrains as bytes: whole saves, deltas between two states, and digests that locate a desync. See save.hpp.
// Reading checks everything, so bytes from a stranger are safe. For KARST_DAMAGED_DATA the index is the byte at fault.
#ifndef KARST_C_SAVES_H
#define KARST_C_SAVES_H

#include "karst/c/terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The values that `karst_save_kind` gives.
enum {
  KARST_SAVE_NONE = 0,
  KARST_SAVE_TERRAIN = 1,
  KARST_SAVE_DELTA = 2,
  KARST_SAVE_DIGEST = 3,
  KARST_SAVE_WORLD = 4,
  KARST_SAVE_ARENA = 5,
  KARST_SAVE_EDIT_QUEUE = 6,
  KARST_SAVE_CHARACTERS = 7,
  KARST_SAVE_ROPES = 8,
  KARST_SAVE_PROJECTILES = 9,
  KARST_SAVE_PIECES = 10,
  KARST_SAVE_MATCH = 11,
  KARST_SAVE_LOOSE_SEARCH = 12
};

/// What some bytes claim to be, by their first seven alone.
karst_status karst_save_kind(const uint8_t* bytes, size_t size, int32_t* out);

typedef struct karst_load_options {
  /// A save that has more chunks is refused with KARST_TOO_LARGE. The default, -1, allows 2^20 and 128 more for each
  /// byte, which covers whatever this release writes.
  int64_t max_chunks;
} karst_load_options;

void karst_load_options_init(karst_load_options* options);

/// The ground, the options, the materials and the back wall. The same calls give the same bytes on every platform.
karst_status karst_save(const karst_view* view, uint8_t** out, size_t* out_size);
karst_status karst_load(const uint8_t* bytes, size_t size, const karst_load_options* options,
                        const karst_allocator* allocator, karst_terrain** out);

/// What turns `base` into `target`. For two states of one terrain it costs what differs.
karst_status karst_save_delta(const karst_view* base, const karst_view* target, uint8_t** out, size_t* out_size);
/// Fails with KARST_WRONG_BASE unless the terrain has the checksum of the delta's base.
karst_status karst_apply_delta(karst_terrain* terrain, const uint8_t* bytes, size_t size,
                               const karst_load_options* options, karst_edit_report* report);

/// A hash of each chunk, to send to a peer whose checksum differs.
karst_status karst_save_digest(const karst_view* view, uint8_t** out, size_t* out_size);

typedef int32_t karst_difference_kind;
enum {
  KARST_DIFFERENCE_NONE = 0,
  KARST_DIFFERENCE_OPTIONS = 1,
  KARST_DIFFERENCE_CHUNK = 2,
  KARST_DIFFERENCE_MATERIALS = 3
};

/// Why two checksums differ.
typedef struct karst_difference {
  karst_difference_kind kind;
  karst_chunk_id chunk;  ///< The first chunk that differs, by row and then column.
} karst_difference;

karst_status karst_first_difference(const karst_view* mine, const karst_view* theirs, karst_difference* out);
karst_status karst_first_difference_from_digest(const karst_view* mine, const uint8_t* digest, size_t size,
                                                karst_difference* out);

#ifdef __cplusplus
}
#endif

#endif
