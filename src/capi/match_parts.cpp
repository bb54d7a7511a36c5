// The bytes and checksums of worlds, arenas, edit queues, searches for loose ground and characters.
#include "capi/match_parts.hpp"

#include "capi/bytes.hpp"
#include "capi/islands.hpp"
#include "karst/c/match.h"

using namespace karst;
using namespace karst::capi;

namespace {

Result<Array<std::shared_ptr<const TerrainView>>> read_terrains(const karst_view* const* terrains, std::size_t count,
                                                                Allocator* allocator) {
  using Shared = std::shared_ptr<const TerrainView>;
  return read_list<Shared>(terrains, count, allocator, [](const karst_view* view) {
    return view ? Result<Shared>(view->ground) : invalid("terrains: an element is null");
  });
}

}  // namespace

karst_status karst_world_save(const karst_world* world, const karst_view* const* terrains, size_t count, uint8_t** out,
                              size_t* out_size) {
  KARST_NEED(world);
  KARST_NEED_ARRAY(terrains, count);
  KARST_NEED(out);
  KARST_NEED(out_size);
  KARST_GET(shown, read_terrains(terrains, count, world->allocator));
  return give_bytes(world->value.save(*shown), world->allocator, out, out_size);
}

karst_status karst_world_load(karst_world* world, const uint8_t* bytes, size_t size, const karst_view* const* terrains,
                              size_t count) {
  KARST_NEED(world);
  KARST_NEED_ARRAY(bytes, size);
  KARST_NEED_ARRAY(terrains, count);
  KARST_GET(shown, read_terrains(terrains, count, world->allocator));
  return finish(world->value.load({bytes, size}, *shown));
}

karst_status karst_world_checksum(const karst_world* world, uint64_t* out) {
  KARST_NEED(world);
  KARST_NEED(out);
  *out = world->value.checksum();
  return KARST_OK;
}

karst_status karst_arena_checksum(const karst_arena* arena, uint64_t* out) {
  KARST_NEED(arena);
  KARST_NEED(out);
  *out = arena->value.checksum();
  return KARST_OK;
}

karst_status karst_arena_save(const karst_arena* arena, uint8_t** out, size_t* out_size) {
  KARST_NEED(arena);
  KARST_NEED(out);
  KARST_NEED(out_size);
  return give_bytes(arena->value.save(), arena->allocator, out, out_size);
}

karst_status karst_arena_load(karst_arena* arena, const uint8_t* bytes, size_t size) {
  KARST_NEED(arena);
  KARST_NEED_ARRAY(bytes, size);
  return finish(arena->value.load({bytes, size}));
}

karst_status karst_edit_queue_checksum(const karst_edit_queue* queue, uint64_t* out) {
  KARST_NEED(queue);
  KARST_NEED(out);
  *out = queue->value.checksum();
  return KARST_OK;
}

karst_status karst_edit_queue_save(const karst_edit_queue* queue, uint8_t** out, size_t* out_size) {
  KARST_NEED(queue);
  KARST_NEED(out);
  KARST_NEED(out_size);
  return give_bytes(queue->value.save(), queue->allocator, out, out_size);
}

karst_status karst_edit_queue_load(karst_edit_queue* queue, const uint8_t* bytes, size_t size) {
  KARST_NEED(queue);
  KARST_NEED_ARRAY(bytes, size);
  return finish(queue->value.load({bytes, size}));
}

karst_status karst_loose_search_checksum(const karst_loose_search* search, uint64_t* out) {
  KARST_NEED(search);
  KARST_NEED(out);
  *out = search->value.checksum();
  return KARST_OK;
}

karst_status karst_loose_search_save(const karst_loose_search* search, uint8_t** out, size_t* out_size) {
  KARST_NEED(search);
  KARST_NEED(out);
  KARST_NEED(out_size);
  return give_bytes(search->value.save(), search->allocator, out, out_size);
}

karst_status karst_loose_search_load(karst_loose_search* search, const uint8_t* bytes, size_t size,
                                     const karst_load_options* options) {
  KARST_NEED(search);
  KARST_NEED_ARRAY(bytes, size);
  return finish(search->value.load({bytes, size}, read_load_options(options)));
}

karst_status karst_characters_checksum(const karst_character* characters, size_t count,
                                       const karst_allocator* allocator, uint64_t* out) {
  KARST_NEED_ARRAY(characters, count);
  KARST_NEED(out);
  KARST_GET(memory, read_allocator(allocator));
  KARST_GET(list, read_characters({characters, count}, *memory));
  *out = characters_checksum(*list);
  return KARST_OK;
}

karst_status karst_save_characters(const karst_character* characters, size_t count, const karst_allocator* allocator,
                                   uint8_t** out, size_t* out_size) {
  KARST_NEED_ARRAY(characters, count);
  KARST_NEED(out);
  KARST_NEED(out_size);
  KARST_GET(memory, read_allocator(allocator));
  return give_bytes(save_characters(*read_characters({characters, count}, *memory), *memory), *memory, out, out_size);
}

karst_status karst_load_characters(const uint8_t* bytes, size_t size, const karst_allocator* allocator,
                                   karst_character** out, size_t* out_count) {
  KARST_NEED_ARRAY(bytes, size);
  KARST_NEED(out);
  KARST_NEED(out_count);
  KARST_GET(memory, read_allocator(allocator));
  return give_array(load_characters({bytes, size}, *memory), *memory, out, out_count,
                    [](const Character& character) { return to_c(character); });
}
