// From JSON text to a tree, with messages in the words of someone who typed the file. RapidJSON parses the text. Its
// own tree is not used, since that header of its last release does not compile with GCC 14 or Clang 19.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json.hpp"

namespace karst::io {

/// RapidJSON does not check what its allocator returns, so this one throws `std::bad_alloc`.
struct JsonAllocator {
  static constexpr bool kNeedFree = true;

  static void* Malloc(std::size_t size) { return Realloc(nullptr, 0, size); }
  static void* Realloc(void* block, std::size_t old_size, std::size_t size);
  static void Free(void* block);
};

struct JsonMember;

/// It takes 16 bytes, as a map may have millions of cells. Its tree owns what it points to.
struct JsonValue {
  enum class Type : std::uint8_t { null, boolean, number, string, array, object };

  Type type = Type::null;
  /// Of a string, an array or an object.
  std::uint32_t size = 0;
  union {
    bool flag;
    double number = 0;  ///< Always finite.
    const char* characters;
    const JsonValue* first_item;
    const JsonMember* first_member;
  };

  // Each is empty for a value of another type.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::span<const JsonValue> items() const;
  /// Sorted by key.
  [[nodiscard]] std::span<const JsonMember> members() const;
};

struct JsonMember {
  std::string_view key;
  JsonValue value;
};

struct JsonTree {
  JsonValue root;
  // What the values point into.
  std::string characters;
  std::deque<std::vector<JsonValue>> arrays;
  std::deque<std::vector<JsonMember>> objects;

  /// Throws `Failure` as `JsonDocument` says.
  JsonTree(std::string_view text, const std::string& file);

  /// Such as "edits[12].dig.radius". Searches the whole tree.
  [[nodiscard]] std::string path_to(const JsonValue* target) const;
};

}  // namespace karst::io
