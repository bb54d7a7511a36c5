// One view of Tiled's two formats, so that a single reader serves both. All of it throws `Failure`.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/json.hpp"
#include "tiled/plane.hpp"

namespace karst::io::tiled {

/// A global tile id, with its flip flags.
using Gid = std::uint32_t;

/// A custom property.
struct Property {
  std::string name;
  /// "string", "bool", "color", "file" and so on.
  std::string type;
  /// As the XML format writes it. Empty for a class or a list.
  std::string value;
};

class Element;
using ElementPtr = std::unique_ptr<const Element>;

/// An XML element or a JSON object. Names are those of the TMX format. It keeps its document alive.
class Element {
 public:
  virtual ~Element() = default;

  /// The place of the element, or of one of its attributes. Searches the document, so call it only to fail.
  [[nodiscard]] virtual Where where(const char* attribute) const = 0;
  /// Of a document's root or of a layer: "map", "tileset", "template", "layer", "objectgroup" and so on.
  [[nodiscard]] virtual std::string kind() const = 0;

  [[nodiscard]] virtual std::optional<std::string> text(const char* attribute) const = 0;
  /// Always finite.
  [[nodiscard]] virtual std::optional<double> number(const char* attribute) const = 0;
  [[nodiscard]] virtual std::optional<bool> flag(const char* attribute) const = 0;

  /// Null if there is none.
  [[nodiscard]] virtual ElementPtr child(const char* name) const = 0;
  /// The children named "tileset", "tile" or "object".
  [[nodiscard]] virtual std::vector<ElementPtr> children(const char* name) const = 0;
  /// Of a map or a group, bottom first. Children of an unknown kind are among them.
  [[nodiscard]] virtual std::vector<ElementPtr> layers() const = 0;

  [[nodiscard]] virtual std::vector<Property> properties() const = 0;
  /// Of a tile that has an image of its own: the size of that, or zeros if the file does not say.
  [[nodiscard]] virtual std::optional<Vec> image() const = 0;

  /// Of an object: "ellipse", "polygon" and so on, or empty if it does not say.
  [[nodiscard]] virtual std::string shape() const = 0;
  /// Of an object whose shape is "polygon".
  [[nodiscard]] virtual std::vector<Vec> polygon() const = 0;

  /// Of a tile layer: its chunks, or nothing if it is stored in one piece.
  [[nodiscard]] virtual std::optional<std::vector<ElementPtr>> chunks() const = 0;
  /// Of a tile layer or a chunk. Tiled takes one with no data at all for empty.
  [[nodiscard]] virtual bool has_cells() const = 0;
  /// Of a chunk, or a tile layer in one piece, which must hold exactly `count` cells.
  [[nodiscard]] virtual std::vector<Gid> cells(std::size_t count) const = 0;

  [[noreturn]] void fail(std::string cause) const { where(nullptr).fail(std::move(cause)); }
  /// The value of a library call, which must have succeeded.
  template <class T>
  T take(karst::Result<T> result) const {
    if (!result) where(nullptr).fail(result.error());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
  }
  /// A whole number within bounds. Without a fallback it must be there.
  [[nodiscard]] std::int64_t integer(const char* attribute, std::int64_t least, std::int64_t most,
                                     std::optional<std::int64_t> fallback = std::nullopt) const;
  /// The index of the attribute's value among `names`, or 0 if it is absent.
  [[nodiscard]] std::size_t choice(const char* attribute, std::initializer_list<std::string_view> names) const;
  /// The same, but any other value counts as the first name, as it does in Tiled.
  [[nodiscard]] std::size_t choice_or_first(const char* attribute, std::initializer_list<std::string_view> names) const;
  /// Whether the attribute is there, and not empty.
  [[nodiscard]] bool has_text(const char* attribute) const { return !text(attribute).value_or("").empty(); }
  /// Two numbers that default to 0.
  [[nodiscard]] Vec vec(const char* x, const char* y) const { return {number(x).value_or(0), number(y).value_or(0)}; }
};

/// Tiled allows white space around a number, and a plus sign.
std::optional<double> parse_padded_number(std::string_view text);
/// "true", "false", "yes" or "no" in any case, or a number.
std::optional<bool> parse_flag(std::string_view text);

bool is_gzip(std::string_view bytes);
bool is_xml(std::string_view text);
/// Whether JSON has a key at its top that only Tiled's files have.
bool has_tiled_key(Json root);

/// The root of a file in either format, which must be of the given kind.
ElementPtr parse_document(std::string_view bytes, const std::string& file, const std::string& kind);

ElementPtr parse_xml(std::string text, const std::string& file);
ElementPtr parse_json(std::string_view text, const std::string& file);

}  // namespace karst::io::tiled
