// JSON whose values know where they stand, so that each complaint names its place. All of it throws `Failure`.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "failure.hpp"

namespace karst::io {

class JsonDocument;
struct JsonTree;
struct JsonValue;

using Names = std::vector<std::string_view>;

/// One value of a document, which must outlive it. Reading it as another type than it has fails.
class Json {
 public:
  /// The file, and a path such as "edits[12].dig.radius". Searches the document, so call it only to fail.
  [[nodiscard]] Where where() const;
  [[noreturn]] void fail(std::string cause) const { where().fail(std::move(cause)); }
  /// Fails with "expected WANTED, found ...".
  [[noreturn]] void fail_expecting(std::string_view wanted) const;
  /// The value of a library call, which must have succeeded.
  template <class T>
  T take(karst::Result<T> result) const {
    if (!result) where().fail(result.error());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
  }
  /// What `body` returns. A failure that it does not place in this document is placed at this value.
  template <class Body>
  auto within(const Body& body) const {
    try {
      return body();
    } catch (const Failure& failure) {
      fail_with(failure.error());
    }
  }

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] bool is_string() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_boolean() const;

  [[nodiscard]] bool boolean() const;
  /// Always finite.
  [[nodiscard]] double number() const;
  /// A whole number within bounds that are below 2^53 in magnitude. 3.0 counts as 3.
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] std::string string() const;
  /// The index of the string among `names`. Any other fails, and suggests the nearest.
  [[nodiscard]] std::size_t choice(std::string_view what, std::span<const std::string_view> names) const;

  /// Of an array.
  [[nodiscard]] std::size_t size() const;
  Json operator[](std::size_t index) const;
  [[nodiscard]] std::vector<Json> items() const;

  /// Of an object. `at` fails for a missing key, and `list` gives no items for one.
  [[nodiscard]] std::optional<Json> find(std::string_view key) const;
  [[nodiscard]] Json at(std::string_view key) const;
  [[nodiscard]] std::vector<Json> list(std::string_view key) const;
  /// Sorted.
  [[nodiscard]] std::vector<std::string_view> keys() const;
  /// Fails for any other key, and suggests the nearest of these.
  void allow_keys(const Names& known) const;
  /// Fails for any of these keys, which make no sense beside the key `other`.
  void refuse_keys(const Names& unwanted, std::string_view other) const;
  /// The only one of these keys that the object has.
  [[nodiscard]] std::string_view which_key(const Names& choices) const;

 private:
  friend class JsonDocument;
  Json(const JsonDocument* document, const JsonValue* value) : document_(document), value_(value) {}
  [[noreturn]] void fail_with(const Error& error) const;

  const JsonDocument* document_;
  const JsonValue* value_;
};

class JsonDocument {
 public:
  static constexpr std::size_t max_depth = 100;

  /// Parses UTF-8, with // and /* */ comments. Refuses a repeated key and nesting beyond `max_depth`.
  JsonDocument(std::string_view text, std::string file);
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;
  ~JsonDocument();

  [[nodiscard]] Json root() const;

 private:
  friend class Json;
  std::string file_;
  std::unique_ptr<const JsonTree> tree_;
};

}  // namespace karst::io
