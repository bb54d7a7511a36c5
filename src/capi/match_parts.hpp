// The handles that only a match shares with their own files, and lists of characters.
#pragma once

#include "capi/characters.hpp"
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "karst/edit_queue.hpp"
#include "karst/hitbox.hpp"

struct karst_arena : karst::capi::Handle<karst::Arena> {};
struct karst_edit_queue : karst::capi::Handle<karst::EditQueue> {};

namespace karst::capi {

inline Result<Array<Character>> read_characters(std::span<const karst_character> characters, Allocator* allocator) {
  return read_list<Character>(characters.data(), characters.size(), allocator, read_character);
}

}  // namespace karst::capi
