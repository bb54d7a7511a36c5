// Tiled's JSON files, with the forms from before its version 1.2, which key tiles and properties by name.
#include <charconv>

#include "files/json.hpp"
#include "tiled/format/cells.hpp"

namespace karst::io::tiled {
namespace {

/// The material among properties in either form.
std::string material_among(const std::optional<Json>& properties) {
  if (!properties) return {};
  const auto name_in = [](const Json& value) {
    if (!value.is_string()) value.fail_expecting("the name of a material");
    return value.string();
  };
  if (properties->is_object()) {
    for (const std::string_view key : properties->keys()) {
      if (is_material_property(key)) return name_in(properties->at(key));
    }
    return {};
  }
  for (const Json& property : properties->items()) {
    if (!is_material_property(property.at("name").string())) continue;
    if (const std::optional<Json> type = property.find("type"); type && type->string() != "string") {
      type->fail("the material must be a name, of type \"string\", but its type is " + in_quotes(type->string()));
    }
    return name_in(property.at("value"));
  }
  return {};
}

class JsonElement final : public Element {
 public:
  JsonElement(std::shared_ptr<const JsonDocument> document, Json value)
      : document_(std::move(document)), value_(value) {}

  [[nodiscard]] Where where(const char* attribute) const override {
    return (attribute ? value_.find(attribute).value_or(value_) : value_).where();
  }

  [[nodiscard]] std::string kind() const override {
    if (const std::optional<std::string> type = text("type")) return *type == "tilelayer" ? "layer" : *type;
    if (value_.find("layers")) return "map";
    if (value_.find("object")) return "template";
    return value_.find("tilewidth") ? "tileset" : "";
  }

  [[nodiscard]] std::optional<std::string> text(const char* attribute) const override {
    const std::optional<Json> found = value_.find(attribute);
    return found ? std::optional(found->string()) : std::nullopt;
  }

  [[nodiscard]] std::optional<double> number(const char* attribute) const override {
    if (keyed_id_ && attribute == std::string_view("id")) return keyed_id_;
    const std::optional<Json> found = value_.find(attribute);
    return found ? std::optional(found->number()) : std::nullopt;
  }

  [[nodiscard]] std::optional<bool> flag(const char* attribute) const override {
    const std::optional<Json> found = value_.find(attribute);
    return found ? std::optional(found->boolean()) : std::nullopt;
  }

  [[nodiscard]] ElementPtr child(const char* name) const override {
    const std::optional<Json> found = value_.find(name);
    return found ? element(*found) : nullptr;
  }

  [[nodiscard]] std::vector<ElementPtr> children(const char* name) const override {
    if (name == std::string_view("tile")) {
      const std::optional<Json> tiles = value_.find("tiles");
      if (!tiles || tiles->is_object()) return keyed_tiles();
    }
    std::vector<ElementPtr> all;
    for (const Json& item : value_.list(name + std::string("s"))) all.push_back(element(item));
    return all;
  }

  [[nodiscard]] std::vector<ElementPtr> layers() const override { return children("layer"); }

  [[nodiscard]] std::string material_property() const override {
    return material_among(keyed_properties_ ? keyed_properties_ : value_.find("properties"));
  }

  [[nodiscard]] std::optional<Vec> image() const override {
    if (!value_.find("image")) return std::nullopt;
    return vec("imagewidth", "imageheight");
  }

  [[nodiscard]] std::string shape() const override {
    for (const char* name : {"polygon", "polyline", "text"}) {
      if (value_.find(name)) return name;
    }
    for (const char* name : {"ellipse", "capsule", "point"}) {
      if (flag(name).value_or(false)) return name;
    }
    return {};
  }

  [[nodiscard]] std::vector<Vec> polygon() const override {
    std::vector<Vec> points;
    for (const Json& point : value_.list("polygon")) points.push_back({point.at("x").number(), point.at("y").number()});
    return points;
  }

  [[nodiscard]] std::optional<std::vector<ElementPtr>> chunks() const override {
    const std::optional<Json> list = value_.find("chunks");
    if (!list) return std::nullopt;
    std::vector<ElementPtr> all;
    for (const Json& item : list->items()) {
      auto chunk = element(item);
      chunk->layer_ = value_;
      all.push_back(std::move(chunk));
    }
    return all;
  }

  [[nodiscard]] bool has_cells() const override { return value_.find("data").has_value(); }

  [[nodiscard]] std::vector<Gid> cells(std::size_t count) const override {
    const Json data = value_.at("data");
    const Encoding encoding = read_encoding(JsonElement(document_, layer_.value_or(value_)));
    if (data.is_string()) return decode_cells(data.string(), encoding, count, *this);

    check_cell_count(data.size(), count, *this);
    std::vector<Gid> all(count);
    for (std::size_t i = 0; i < count; ++i) all[i] = static_cast<Gid>(data[i].integer(0, UINT32_MAX));
    return all;
  }

 private:
  [[nodiscard]] std::unique_ptr<JsonElement> element(const Json& value) const {
    return std::make_unique<JsonElement>(document_, value);
  }

  /// The old form keeps a tile's properties apart from the rest of it, and either half may be missing.
  [[nodiscard]] std::vector<ElementPtr> keyed_tiles() const {
    const std::optional<Json> tiles = value_.find("tiles");
    const std::optional<Json> properties = value_.find("tileproperties");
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
