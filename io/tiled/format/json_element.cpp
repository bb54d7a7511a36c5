// Tiled's JSON files, with the forms from before its version 1.2, which key tiles and properties by name.
// As in Tiled, null stands for a missing value, and a number or a flag may be written as a string.
#include <algorithm>
#include <charconv>
#include <cmath>

#include "files/number_text.hpp"
#include "map/names.hpp"
#include "tiled/format/cells.hpp"

namespace karst::io::tiled {
namespace {

/// A value as the XML format would write it. Of a number, only what a name or a flag needs is kept.
std::string as_text(Json value) {
  if (value.is_boolean()) return value.boolean() ? "true" : "false";
  if (!value.is_number()) return value.string();
  return to_string({std::llround(std::clamp(value.number(), -0x1p40, 0x1p40) * 256), 8});
}

double as_number(Json value) {
  if (!value.is_string()) return value.number();
  const std::optional<double> parsed = parse_padded_number(value.string());
  if (!parsed) value.fail_expecting("a number");
  return *parsed;
}

Gid as_gid(Json value) {
  if (value.is_number()) return static_cast<Gid>(value.integer(0, UINT32_MAX));
  const double id = as_number(value);
  if (id < 0 || id > UINT32_MAX || id != std::floor(id)) value.fail_expecting("a tile id");
  return static_cast<Gid>(id);
}

/// `type` is empty where the file gives none.
Property read_property(std::string name, std::string type, const std::optional<Json>& value) {
  const bool is_simple = value && (value->is_string() || value->is_number() || value->is_boolean());
  if (type.empty()) type = !is_simple ? "class" : value->is_string() ? "string" : value->is_number() ? "float" : "bool";
  return {std::move(name), std::move(type), is_simple ? as_text(*value) : ""};
}

class JsonElement final : public Element {
 public:
  JsonElement(std::shared_ptr<const JsonDocument> document, Json value)
      : document_(std::move(document)), value_(value) {}

  [[nodiscard]] Where where(const char* attribute) const override {
    return (attribute ? value_.find(attribute).value_or(value_) : value_).where();
  }

  [[nodiscard]] std::string kind() const override {
    if (value_.find("layers") && value_.find("tilewidth")) return "map";  // Tiled does not look at a map's type.
    if (const std::optional<std::string> type = text("type")) return *type == "tilelayer" ? "layer" : *type;
    if (value_.find("layers")) return "map";
    if (value_.find("object")) return "template";
    return value_.find("tilewidth") ? "tileset" : "";
  }

  [[nodiscard]] std::optional<std::string> text(const char* attribute) const override {
    const std::optional<Json> found = member(attribute);
    return found ? std::optional(as_text(*found)) : std::nullopt;
  }

  [[nodiscard]] std::optional<double> number(const char* attribute) const override {
    if (keyed_id_ && attribute == std::string_view("id")) return keyed_id_;
    const std::optional<Json> found = member(attribute);
    if (!found || (found->is_string() && trimmed(found->string()).empty())) return std::nullopt;
    return as_number(*found);
  }

  [[nodiscard]] std::optional<bool> flag(const char* attribute) const override {
    const std::optional<Json> found = member(attribute);
    if (!found) return std::nullopt;
    const std::optional<bool> parsed = parse_flag(as_text(*found));
    if (!parsed) found->fail_expecting("true or false");
    return parsed;
  }

  [[nodiscard]] ElementPtr child(const char* name) const override {
    const std::optional<Json> found = member(name);
    return found ? element(*found) : nullptr;
  }

  [[nodiscard]] std::vector<ElementPtr> children(const char* name) const override {
    if (name == std::string_view("tile")) {
      const std::optional<Json> tiles = member("tiles");
      if (!tiles || tiles->is_object()) return keyed_tiles();
    }
    std::vector<ElementPtr> all;
    for (const Json& item : list(name + std::string("s"))) all.push_back(element(item));
    return all;
  }

  [[nodiscard]] std::vector<ElementPtr> layers() const override { return children("layer"); }

  [[nodiscard]] std::vector<Property> properties() const override {
    const std::optional<Json> given = keyed_properties_ ? keyed_properties_ : member("properties");
    std::vector<Property> all;
    if (given && given->is_object()) {
      for (const std::string_view key : given->keys())
        all.push_back(read_property(std::string(key), "", given->at(key)));
    } else if (given) {
      for (const Json item : given->items()) {
        const JsonElement property(document_, item);
        all.push_back(
            read_property(property.text("name").value_or(""), property.text("type").value_or(""), item.find("value")));
      }
    }
    return all;
  }

  [[nodiscard]] std::optional<Vec> image() const override {
    if (!member("image")) return std::nullopt;
    return vec("imagewidth", "imageheight");
  }

  [[nodiscard]] std::string shape() const override {
    for (const char* name : {"polygon", "polyline", "text"}) {
      if (member(name)) return name;
    }
    for (const char* name : {"ellipse", "capsule", "point"}) {
      if (flag(name).value_or(false)) return name;
    }
    return {};
  }

  [[nodiscard]] std::vector<Vec> polygon() const override {
    std::vector<Vec> points;
    for (const Json& point : list("polygon")) points.push_back(JsonElement(document_, point).vec("x", "y"));
    return points;
  }

  [[nodiscard]] std::optional<std::vector<ElementPtr>> chunks() const override {
    if (has_cells() || !member("chunks")) return std::nullopt;
    std::vector<ElementPtr> all;
    for (const Json& item : list("chunks")) {
      auto chunk = element(item);
      chunk->layer_ = value_;
      all.push_back(std::move(chunk));
    }
    return all;
  }

  [[nodiscard]] bool has_cells() const override { return member("data").has_value(); }

  [[nodiscard]] std::vector<Gid> cells(std::size_t count) const override {
    const Json data = value_.at("data");
    const Encoding encoding = read_encoding(JsonElement(document_, layer_.value_or(value_)));
    if (data.is_string()) return decode_cells(data.string(), encoding, count, *this);

    check_cell_count(data.size(), count, *this);
    std::vector<Gid> all(count);
    for (std::size_t i = 0; i < count; ++i) all[i] = as_gid(data[i]);
    return all;
  }

 private:
  [[nodiscard]] std::optional<Json> member(std::string_view key) const {
    const std::optional<Json> found = value_.find(key);
    return found && found->is_null() ? std::nullopt : found;
  }
  [[nodiscard]] std::vector<Json> list(std::string_view key) const {
    return member(key) ? value_.list(key) : std::vector<Json>();
  }

  [[nodiscard]] std::unique_ptr<JsonElement> element(const Json& value) const {
    return std::make_unique<JsonElement>(document_, value);
  }

  /// The old form keeps a tile's properties apart from the rest of it, and either half may be missing.
  [[nodiscard]] std::vector<ElementPtr> keyed_tiles() const {
    const std::optional<Json> tiles = member("tiles");
    const std::optional<Json> properties = member("tileproperties");
    std::vector<ElementPtr> all;
    const auto add = [&](std::string_view key, const Json& value) {
      std::uint32_t id = 0;
      const std::from_chars_result parsed = std::from_chars(key.data(), key.data() + key.size(), id);
      if (parsed.ec != std::errc() || parsed.ptr != key.data() + key.size())
        fail("the key " + in_quotes(key) + " is not a tile id");
      auto tile = element(value);
      tile->keyed_id_ = id;
      if (properties) tile->keyed_properties_ = properties->find(key);
      all.push_back(std::move(tile));
    };
    if (tiles) {
      for (const std::string_view key : tiles->keys()) add(key, tiles->at(key));
    }
    if (properties) {
      static const JsonDocument nothing("{}", "");
      for (const std::string_view key : properties->keys()) {
        if (!tiles || !tiles->find(key)) add(key, nothing.root());
      }
    }
    return all;
  }

  std::shared_ptr<const JsonDocument> document_;
  Json value_;
  std::optional<Json> layer_;             ///< Of a chunk.
  std::optional<double> keyed_id_;        ///< Of a tile in the old form.
  std::optional<Json> keyed_properties_;  ///< Likewise.
};

}  // namespace

ElementPtr parse_json(std::string_view text, const std::string& file) {
  const auto document = std::make_shared<const JsonDocument>(text, file);
  return std::make_unique<JsonElement>(document, document->root());
}

}  // namespace karst::io::tiled
