// The bytes and checksums of the parts of a match, and the match that takes them together. See match.hpp.
// Loading checks everything, as `karst_load` does, and replaces what the handle holds.
#ifndef KARST_C_MATCH_H
#define KARST_C_MATCH_H

#include "karst/c/effects.h"
#include "karst/c/hitboxes.h"
#include "karst/c/mover.h"
#include "karst/c/physics.h"
#include "karst/c/saves.h"
#include "karst/c/tools.h"

#ifdef __cplusplus
extern "C" {
#endif

/// It leaves out the ground of the world's terrains.
karst_status karst_world_checksum(const karst_world* world, uint64_t* out);
/// A terrain collider is saved as the place of its terrain in `terrains`, which must list all that the world shows.
karst_status karst_world_save(const karst_world* world, const karst_view* const* terrains, size_t count, uint8_t** out,
                              size_t* out_size);
karst_status karst_world_load(karst_world* world, const uint8_t* bytes, size_t size, const karst_view* const* terrains,
                              size_t count);

karst_status karst_arena_checksum(const karst_arena* arena, uint64_t* out);
karst_status karst_arena_save(const karst_arena* arena, uint8_t** out, size_t* out_size);
karst_status karst_arena_load(karst_arena* arena, const uint8_t* bytes, size_t size);

karst_status karst_edit_queue_checksum(const karst_edit_queue* queue, uint64_t* out);
karst_status karst_edit_queue_save(const karst_edit_queue* queue, uint8_t** out, size_t* out_size);
karst_status karst_edit_queue_load(karst_edit_queue* queue, const uint8_t* bytes, size_t size);

karst_status karst_loose_search_checksum(const karst_loose_search* search, uint64_t* out);
karst_status karst_loose_search_save(const karst_loose_search* search, uint8_t** out, size_t* out_size);
karst_status karst_loose_search_load(karst_loose_search* search, const uint8_t* bytes, size_t size,
                                     const karst_load_options* options);

karst_status karst_characters_checksum(const karst_character* characters, size_t count,
                                       const karst_allocator* allocator, uint64_t* out);
karst_status karst_save_characters(const karst_character* characters, size_t count, const karst_allocator* allocator,
                                   uint8_t** out, size_t* out_size);
karst_status karst_load_characters(const uint8_t* bytes, size_t size, const karst_allocator* allocator,
                                   karst_character** out, size_t* out_count);

/// A list of named parts. Unlike other calls, those that add one keep their argument: it must not be destroyed or moved
/// while the match is used, except that a terrain is shared as with a world. Names end at a zero byte. Peers must add
/// the same names in the same order.
typedef struct karst_match karst_match;
typedef struct karst_match_snapshot karst_match_snapshot;

karst_status karst_match_create(const karst_allocator* allocator, karst_match** out);
void karst_match_destroy(karst_match* match);

/// The worlds of a match may show only its terrains.
karst_status karst_match_add_terrain(karst_match* match, const char* name, karst_terrain* terrain);
karst_status karst_match_add_world(karst_match* match, const char* name, karst_world* world);
karst_status karst_match_add_arena(karst_match* match, const char* name, karst_arena* arena);
karst_status karst_match_add_edit_queue(karst_match* match, const char* name, karst_edit_queue* queue);
karst_status karst_match_add_rope(karst_match* match, const char* name, karst_rope* rope);
karst_status karst_match_add_projectiles(karst_match* match, const char* name, karst_projectiles* projectiles);
karst_status karst_match_add_loose_search(karst_match* match, const char* name, karst_loose_search* search);
karst_status karst_match_add_falling_islands(karst_match* match, const char* name, karst_falling_islands* falling);
karst_status karst_match_add_characters(karst_match* match, const char* name, karst_character* characters,
                                        size_t count);

/// The game's own state, as bytes and a checksum that the match keeps. The first call with a name adds the part. Set it
/// before the match is snapshotted, summed or saved, and read it back after a restore or a load. A load leaves its
/// checksum 0 until it is set again.
karst_status karst_match_set_state(karst_match* match, const char* name, const uint8_t* bytes, size_t size,
                                   const uint64_t* checksum);
/// The bytes are valid until the match's next call that takes it without const.
karst_status karst_match_state(const karst_match* match, const char* name, const uint8_t** out, size_t* out_size);

karst_status karst_match_snapshot_create(const karst_match* match, karst_match_snapshot** out);
void karst_match_snapshot_destroy(karst_match_snapshot* snapshot);
/// If memory runs out, and again while the earlier parts are put back, the match is left part-way until a restore or a
/// load succeeds.
karst_status karst_match_restore(karst_match* match, const karst_match_snapshot* snapshot);

karst_status karst_match_checksum(const karst_match* match, uint64_t* out);
/// Of each part, in order, to send to a peer whose checksum differs.
karst_status karst_match_checksums(const karst_match* match, uint64_t** out, size_t* out_count);
/// The name of the first part whose checksum is not the peer's. It has no terminator, is valid until a part is added,
/// and has a length of 0 if none differs.
karst_status karst_match_first_difference(const karst_match* match, const uint64_t* theirs, size_t count,
                                          const char** out, size_t* out_length);

karst_status karst_match_save(const karst_match* match, uint8_t** out, size_t* out_size);
/// All parts or none, as a restore. Fails with KARST_INVALID_ARGUMENT if the bytes hold other parts.
karst_status karst_match_load(karst_match* match, const uint8_t* bytes, size_t size, const karst_load_options* options);

#ifdef __cplusplus
}
#endif

#endif
