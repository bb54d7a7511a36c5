// Matches, and the parts that C needs an adapter for.
#include "karst/c/match.h"

#include <algorithm>

#include "capi/bytes.hpp"
#include "capi/effects.hpp"
#include "capi/falling_islands.hpp"
#include "capi/islands.hpp"
#include "capi/match_parts.hpp"
#include "karst/match.hpp"

using namespace karst;
using namespace karst::capi;

namespace karst::capi {

/// The caller's array of characters as a part.
struct CharacterPart {
  Allocator* allocator = nullptr;
  std::span<karst_character> characters;

  /// A character that cannot be read counts as the default one. Every other call refuses it.
  [[nodiscard]] std::uint64_t checksum() const {
    std::uint64_t sum = 0;
    for (const karst_character& character : characters) {
      const Character read = *read_character(character);
      sum = characters_checksum({&read, 1}, sum);
    }
    return sum;
  }
  [[nodiscard]] Result<Array<std::uint8_t>> save() const { return save_characters(*snapshot(), allocator); }
  Status load(std::span<const std::uint8_t> bytes) const { return restore(*load_characters(bytes, allocator)); }
  [[nodiscard]] Result<Array<Character>> snapshot() const { return read_characters(characters, allocator); }
  Status restore(const Array<Character>& list) const {
    KARST_TRY(list.status());
    if (list.size() != characters.size()) return invalid("the match has another number of characters");
    std::transform(list.begin(), list.end(), characters.begin(), [](const Character& each) { return to_c(each); });
    return {};
  }
};

/// The game's own bytes as a part.
struct StatePart {
  Allocator* allocator = nullptr;
  Array<char> name;
  Array<std::uint8_t> bytes;
  std::uint64_t sum = 0;

  [[nodiscard]] std::uint64_t checksum() const { return sum; }
  [[nodiscard]] std::span<const std::uint8_t> save() const { return bytes; }
  Status load(std::span<const std::uint8_t> from, std::uint64_t from_sum = 0) {
    if (!bytes.assign(from)) return detail::out_of_memory;
    sum = from_sum;
    return {};
  }
  [[nodiscard]] Result<StatePart> snapshot() const {
    StatePart copy{.bytes = Array<std::uint8_t>(allocator)};
    KARST_TRY(copy.restore(*this));
    return copy;
  }
  Status restore(const StatePart& other) { return load(other.bytes, other.sum); }
};

}  // namespace karst::capi

struct karst_match : Handle<Match> {
  Array<Owned<CharacterPart>> characters;
  Array<Owned<StatePart>> states;
  /// Their lists of changes point into what a restore replaces.
  Array<karst_falling_islands*> falling;
};
struct karst_match_snapshot : Handle<MatchSnapshot> {};

namespace {

StatePart* find_state(const karst_match& match, std::string_view name) {
  for (const Owned<StatePart>& state : match.states) {
    if (std::string_view(state->name.data(), state->name.size()) == name) return state.get();
  }
  return nullptr;
}

/// Adds a part that the handle owns.
template <class Part>
karst_status add_owned(karst_match& match, const char* name, Owned<Part> part, Array<Owned<Part>>& list) {
  if (!list.reserve(list.size() + 1)) return fail(detail::out_of_memory);
  KARST_CHECK(match.value.add(name, *part));
  list.push_reserved(std::move(part));
  return KARST_OK;
}

karst_status finish_replacing(const karst_match& match, const Status& status) {
  for (karst_falling_islands* falling : match.falling) falling->changed = {};
  return finish(status);
}

}  // namespace

karst_status karst_match_create(const karst_allocator* allocator, karst_match** out) {
  KARST_NEED(out);
  if (const karst_status status = create_handle(allocator, out); status != KARST_OK) return status;
  karst_match& match = **out;
  match.characters = Array<Owned<CharacterPart>>(match.allocator);
  match.states = Array<Owned<StatePart>>(match.allocator);
  match.falling = Array<karst_falling_islands*>(match.allocator);
  return KARST_OK;
}

void karst_match_destroy(karst_match* match) { Destroy{}(match); }

karst_status karst_match_add_terrain(karst_match* match, const char* name, karst_terrain* terrain) {
  KARST_NEED(match);
  KARST_NEED(name);
  KARST_NEED(terrain);
  return finish(match->value.add(name, std::shared_ptr<Terrain>(terrain->ground, &terrain->value)));
}

karst_status karst_match_add_world(karst_match* match, const char* name, karst_world* world) {
  KARST_NEED(match);
  KARST_NEED(name);
  KARST_NEED(world);
  return finish(match->value.add(name, world->value));
}

karst_status karst_match_add_arena(karst_match* match, const char* name, karst_arena* arena) {
  KARST_NEED(match);
  KARST_NEED(name);
  KARST_NEED(arena);
  return finish(match->value.add(name, arena->value));
}

karst_status karst_match_add_edit_queue(karst_match* match, const char* name, karst_edit_queue* queue) {
  KARST_NEED(match);
  KARST_NEED(name);
  KARST_NEED(queue);
  return finish(match->value.add(name, queue->value));
}

karst_status karst_match_add_rope(karst_match* match, const char* name, karst_rope* rope) {
  KARST_NEED(match);
  KARST_NEED(name);
  KARST_NEED(rope);
  return finish(match->value.add(name, rope->value));
}

karst_status karst_match_add_projectiles(karst_match* match, const char* name, karst_projectiles* projectiles) {
  KARST_NEED(match);
  KARST_NEED(name);
  KARST_NEED(projectiles);
  return finish(match->value.add(name, projectiles->value));
}

karst_status karst_match_add_loose_search(karst_match* match, const char* name, karst_loose_search* search) {
  KARST_NEED(match);
  KARST_NEED(name);
  KARST_NEED(search);
  return finish(match->value.add(name, search->value));
}

karst_status karst_match_add_falling_islands(karst_match* match, const char* name, karst_falling_islands* falling) {
  KARST_NEED(match);
  KARST_NEED(name);
  KARST_NEED(falling);
  if (!match->falling.reserve(match->falling.size() + 1)) return fail(detail::out_of_memory);
  KARST_CHECK(match->value.add(name, falling->value));
  match->falling.push_reserved(falling);
  return KARST_OK;
}

karst_status karst_match_add_characters(karst_match* match, const char* name, karst_character* characters,
                                        size_t count) {
  KARST_NEED(match);
  KARST_NEED(name);
  KARST_NEED_ARRAY(characters, count);
  KARST_GET(part, make_handle<CharacterPart>(match->allocator));
  (*part)->characters = {characters, count};
  return add_owned(*match, name, *std::move(part), match->characters);
}

karst_status karst_match_set_state(karst_match* match, const char* name, const uint8_t* bytes, size_t size,
                                   const uint64_t* checksum) {
  KARST_NEED(match);
  KARST_NEED(name);
  KARST_NEED_ARRAY(bytes, size);
  KARST_NEED(checksum);
  // The bytes may be those that the state itself has lent.
  Array<std::uint8_t> copy(match->allocator);
  if (!copy.assign({bytes, size})) return fail(detail::out_of_memory);
  if (!find_state(*match, name)) {
    KARST_GET(part, make_handle<StatePart>(match->allocator));
    const std::string_view letters = name;
    (*part)->name = Array<char>(match->allocator);
    if (!(*part)->name.assign({letters.data(), letters.size()})) return fail(detail::out_of_memory);
    if (const karst_status status = add_owned(*match, name, *std::move(part), match->states); status != KARST_OK)
      return status;
  }
  StatePart& state = *find_state(*match, name);
  state.bytes = std::move(copy);
  state.sum = *checksum;
  return KARST_OK;
}

karst_status karst_match_state(const karst_match* match, const char* name, const uint8_t** out, size_t* out_size) {
  KARST_NEED(match);
  KARST_NEED(name);
  KARST_NEED(out);
  KARST_NEED(out_size);
  const StatePart* const state = find_state(*match, name);
  KARST_REFUSE_UNLESS(state, "name: no state of that name has been set");
  *out = state->bytes.data();
  *out_size = state->bytes.size();
  return KARST_OK;
}

karst_status karst_match_snapshot_create(const karst_match* match, karst_match_snapshot** out) {
  KARST_NEED(match);
  KARST_NEED(out);
  KARST_GET(snapshot, match->value.snapshot());
  return give_handle(*std::move(snapshot), match->allocator, out);
}

void karst_match_snapshot_destroy(karst_match_snapshot* snapshot) { Destroy{}(snapshot); }

karst_status karst_match_restore(karst_match* match, const karst_match_snapshot* snapshot) {
  KARST_NEED(match);
  KARST_NEED(snapshot);
  return finish_replacing(*match, match->value.restore(snapshot->value));
}

karst_status karst_match_checksum(const karst_match* match, uint64_t* out) {
  KARST_NEED(match);
  KARST_NEED(out);
  *out = match->value.checksum();
  return KARST_OK;
}

karst_status karst_match_checksums(const karst_match* match, uint64_t** out, size_t* out_count) {
  KARST_NEED(match);
  KARST_NEED(out);
  KARST_NEED(out_count);
  return give_array(match->value.checksums(), match->allocator, out, out_count, [](std::uint64_t sum) { return sum; });
}

karst_status karst_match_first_difference(const karst_match* match, const uint64_t* theirs, size_t count,
                                          const char** out, size_t* out_length) {
  KARST_NEED(match);
  KARST_NEED_ARRAY(theirs, count);
  KARST_NEED(out);
  KARST_NEED(out_length);
  KARST_GET(name, match->value.first_difference({theirs, count}));
  *out = name->empty() ? "" : name->data();
  *out_length = name->size();
  return KARST_OK;
}

karst_status karst_match_save(const karst_match* match, uint8_t** out, size_t* out_size) {
  KARST_NEED(match);
  KARST_NEED(out);
  KARST_NEED(out_size);
  return give_bytes(match->value.save(), match->allocator, out, out_size);
}

karst_status karst_match_load(karst_match* match, const uint8_t* bytes, size_t size,
                              const karst_load_options* options) {
  KARST_NEED(match);
  KARST_NEED_ARRAY(bytes, size);
  return finish_replacing(*match, match->value.load({bytes, size}, read_load_options(options)));
}
