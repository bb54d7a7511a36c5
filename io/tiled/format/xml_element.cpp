// Tiled's XML files: TMX, TSX and TX. pugixml expands no entities of a DTD, fetches nothing and does not recurse.
#include <algorithm>
#include <pugixml.hpp>

#include "files/text.hpp"
#include "map/names.hpp"
#include "tiled/format/cells.hpp"

namespace karst::io::tiled {
namespace {

constexpr std::string_view white_space = " \t\r\n";

struct XmlDocument {
  std::string file;
  std::string text;
  pugi::xml_document tree;

  [[nodiscard]] Where at_byte(std::ptrdiff_t offset) const {
    return {file, line_and_column(text, static_cast<std::size_t>(offset) + 1)};
  }
};

/// All of an element's own text, which a comment may have cut in two.
std::string content(pugi::xml_node node) {
  std::string text;
  for (const pugi::xml_node part : node.children()) text += part.value();
  return text;
}

bool is_element_besides(pugi::xml_node node, std::initializer_list<std::string_view> names) {
  return node.type() == pugi::node_element && std::find(names.begin(), names.end(), node.name()) == names.end();
}

class XmlElement final : public Element {
 public:
  XmlElement(std::shared_ptr<const XmlDocument> document, pugi::xml_node node)
      : document_(std::move(document)), node_(node) {}

  [[nodiscard]] Where where(const char* attribute) const override {
    Where place = document_->at_byte(node_.offset_debug() - 1);
    place.place += ", <" + kind().substr(0, 60) + (attribute ? std::string(" ") + attribute : "") + ">";
    return place;
  }
  [[nodiscard]] std::string kind() const override { return node_.name(); }

  [[nodiscard]] std::optional<std::string> text(const char* attribute) const override {
    const pugi::xml_attribute found = node_.attribute(attribute);
    if (!found) return std::nullopt;
    for (pugi::xml_attribute other = found.next_attribute(); other; other = other.next_attribute()) {
      if (std::string_view(other.name()) == attribute) where(attribute).fail("is given twice; keep one of the two");
    }
    return found.value();
  }

  [[nodiscard]] std::optional<double> number(const char* attribute) const override {
    const std::optional<std::string> value = text(attribute);
    if (!value || trimmed(*value).empty()) return std::nullopt;
    const std::optional<double> parsed = parse_padded_number(*value);
    if (!parsed) where(attribute).fail("expected a number, found " + in_quotes(*value));
    return parsed;
  }

  [[nodiscard]] std::optional<bool> flag(const char* attribute) const override {
    const std::string value = text(attribute).value_or("");
    if (value.empty()) return std::nullopt;
    const std::optional<bool> parsed = parse_flag(value);
    if (!parsed) where(attribute).fail("expected 0 or 1, found " + in_quotes(value));
    return parsed;
  }

  [[nodiscard]] ElementPtr child(const char* name) const override {
    const pugi::xml_node found = only_child(name);
    return found ? std::make_unique<XmlElement>(document_, found) : nullptr;
  }

  [[nodiscard]] std::vector<ElementPtr> children(const char* name) const override {
    std::vector<ElementPtr> all;
    for (const pugi::xml_node node : node_.children(name)) all.push_back(std::make_unique<XmlElement>(document_, node));
    return all;
  }

  [[nodiscard]] std::vector<ElementPtr> layers() const override {
    std::vector<ElementPtr> all;
    for (const pugi::xml_node node : node_.children()) {
      if (!is_element_besides(node, {"properties", "editorsettings", "tileset"})) continue;
      all.push_back(std::make_unique<XmlElement>(document_, node));
    }
    return all;
  }

  [[nodiscard]] std::vector<Property> properties() const override {
    std::vector<Property> all;
    for (const pugi::xml_node list : node_.children("properties")) {
      for (const pugi::xml_node node : list.children("property")) {
        const std::string value = node.attribute("value").value();
        const std::string type = node.attribute("type").value();
        all.push_back(
            {node.attribute("name").value(), type.empty() ? "string" : type, value.empty() ? content(node) : value});
      }
    }
    return all;
  }

  [[nodiscard]] std::optional<Vec> image() const override {
    const ElementPtr found = child("image");
    if (!found) return std::nullopt;
    return found->vec("width", "height");
  }

  [[nodiscard]] std::string shape() const override {
    for (const char* name : {"polygon", "polyline", "text", "ellipse", "capsule", "point"}) {
      if (node_.child(name)) return name;
    }
    for (const pugi::xml_node node : node_.children()) {
      if (is_element_besides(node, {"properties"})) return node.name();
    }
    return {};
  }

  [[nodiscard]] std::vector<Vec> polygon() const override {
    const XmlElement outline(document_, only_child("polygon"));
    const std::string list = outline.text("points").value_or("");
    std::vector<Vec> points;
    for (std::size_t at = list.find_first_not_of(white_space); at != std::string::npos;) {
      const std::string_view pair = std::string_view(list).substr(at, list.find_first_of(white_space, at) - at);
      const std::size_t comma = pair.find(',');
      const std::optional<double> x = parse_padded_number(pair.substr(0, comma));
      const std::optional<double> y =
          parse_padded_number(comma == std::string_view::npos ? "" : pair.substr(comma + 1));
      if (!x || !y) outline.where("points").fail("expected a point such as \"8,-2.5\", found " + in_quotes(pair));
      points.push_back({*x, *y});
      at = list.find_first_not_of(white_space, at + pair.size());
    }
    return points;
  }

  [[nodiscard]] std::optional<std::vector<ElementPtr>> chunks() const override {
    const XmlElement data = layer_data();
    if (!data.node_.child("chunk")) return std::nullopt;
    return data.children("chunk");
  }

  [[nodiscard]] bool has_cells() const override {
    read_encoding(layer_data());  // An unknown one is refused even with nothing to decode.

    return !(kind() == "chunk" ? node_ : layer_data().node_).first_child().empty();
  }

  [[nodiscard]] std::vector<Gid> cells(std::size_t count) const override {
    const bool is_chunk = kind() == "chunk";
    const XmlElement data = is_chunk ? XmlElement(document_, node_.parent()) : layer_data();
    const XmlElement& owner = is_chunk ? *this : data;
    if (data.has_text("encoding")) return decode_cells(content(owner.node_), read_encoding(data), count, owner);

    std::vector<Gid> all;
    for (const pugi::xml_node tile : owner.node_.children("tile")) {
      all.push_back(static_cast<Gid>(XmlElement(document_, tile).integer("gid", 0, UINT32_MAX, 0)));
    }
    if (all.size() < count) all.resize(count);  // Tiled leaves the rest empty.
    check_cell_count(all.size(), count, owner);
    return all;
  }

 private:
  [[nodiscard]] pugi::xml_node only_child(const char* name) const {
    const pugi::xml_node found = node_.child(name);
    if (const pugi::xml_node second = found.next_sibling(name)) {
      XmlElement(document_, second).fail("is the second in its <" + kind() + ">, which takes only one");
    }
    return found;
  }

  /// Its node is null if the layer has none.
  [[nodiscard]] XmlElement layer_data() const { return {document_, only_child("data")}; }

  std::shared_ptr<const XmlDocument> document_;
  pugi::xml_node node_;
};

}  // namespace

ElementPtr parse_xml(std::string text, const std::string& file) {
  const auto document = std::make_shared<XmlDocument>();
  document->file = file;
  document->text = std::move(text);
  const std::string& source = document->text;
  const pugi::xml_parse_result parsed =
      document->tree.load_buffer(source.data(), source.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) {
    const bool at_end = source.find('>', static_cast<std::size_t>(parsed.offset) + 1) == std::string::npos;
    document->at_byte(parsed.offset)
        .fail(std::string("not valid XML: ") + parsed.description() + (at_end ? "; the file may be cut off" : ""));
  }
  const pugi::xml_node root = document->tree.document_element();
  if (const pugi::xml_node extra = root.next_sibling()) {
    document->at_byte(extra.offset_debug() - 1).fail("not valid XML: more follows the end of the root element");
  }
  return std::make_unique<XmlElement>(document, root);
}

}  // namespace karst::io::tiled
