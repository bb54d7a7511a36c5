// From JSON text to RapidJSON's tree, with messages in the words of someone who typed the file.
#pragma once

#include <rapidjson/document.h>

#include <string>
#include <string_view>

#include "json.hpp"

namespace karst::io {

/// RapidJSON does not check what its allocator returns, so this one throws `std::bad_alloc`.
struct JsonAllocator {
  static constexpr bool kNeedFree = true;

  static void* Malloc(std::size_t size) { return Realloc(nullptr, 0, size); }
  static void* Realloc(void* block, std::size_t old_size, std::size_t size);
  static void Free(void* block);
};

/// A parsed document. Every number is a finite double, and the members of each object are sorted by key.
struct JsonTree {
  /// The strings of `root` point into this.
  std::string characters;
  rapid::GenericDocument<rapid::UTF8<>, rapid::MemoryPoolAllocator<JsonAllocator>, JsonAllocator> root;

  /// Throws `Failure` as `JsonDocument` says.
  JsonTree(std::string_view text, const std::string& file);

  /// Such as "edits[12].dig.radius". Searches the whole tree.
  [[nodiscard]] std::string path_to(const JsonValue* target) const;
};

inline std::string_view text_of(const JsonValue& string) { return {string.GetString(), string.GetStringLength()}; }

}  // namespace karst::io
