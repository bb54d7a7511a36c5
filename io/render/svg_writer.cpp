#include "svg_writer.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

#include "files/text.hpp"

namespace karst::io {
namespace {

/// pugixml's calls return false when memory runs out.
void require_memory(bool succeeded) {
  if (!succeeded) throw std::bad_alloc();
}

Attributes with_color(Attributes attributes, const char* color_name, const char* opacity_name, std::uint32_t color) {
  attributes.emplace_back(color_name, hex_color(color));
  if (const std::uint32_t alpha = color & 0xffU; alpha != 0xff)
    attributes.emplace_back(opacity_name, to_string({alpha, 8}));
  return attributes;
}

/// XML has no way to write most control characters, U+FFFE or U+FFFF.
std::string xml_characters(std::string_view text) {
  const std::string valid = valid_utf8(text);
  std::string kept;
  for (std::string_view rest = valid; !rest.empty();) {
    const bool non_character = rest.starts_with("\xef\xbf\xbe") || rest.starts_with("\xef\xbf\xbf");
    const bool control =
        static_cast<unsigned char>(rest[0]) < ' ' && rest[0] != '\t' && rest[0] != '\n' && rest[0] != '\r';
    kept += non_character || control ? "\xef\xbf\xbd" : rest.substr(0, 1);
    rest.remove_prefix(non_character ? 3 : 1);
  }
  return kept;
}

/// pugixml leaves a carriage return in a title as it is, and a reader would turn that into a line feed.
struct SvgOutput final : pugi::xml_writer {
  explicit SvgOutput(std::ostream& stream) : out(stream) {}

  void write(const void* data, std::size_t size) override {
    std::string_view rest(static_cast<const char*>(data), size);
    for (std::size_t at = 0; (at = rest.find('\r')) != std::string_view::npos; rest.remove_prefix(at + 1)) {
      out << rest.substr(0, at) << "&#13;";
    }
    out << rest;
  }

  std::ostream& out;
};

}  // namespace

std::string hex_color(std::uint32_t color) { return '#' + hex_digits(color >> 8U, 6); }

Attributes svg_fill(std::uint32_t color) { return with_color({}, "fill", "fill-opacity", color); }

Attributes svg_pen(std::uint32_t color, Exact width) {
  return with_color({{"fill", "none"}, {"stroke-linecap", "round"}, {"stroke-width", to_string(width)}}, "stroke",
                    "stroke-opacity", color);
}

Attributes svg_stop(int offset, std::uint32_t color) {
  return with_color({{"offset", std::to_string(offset)}}, "stop-color", "stop-opacity", color);
}

SvgWriter::SvgWriter(const Box& view, unsigned shift, double zoom) : shift_(shift) {
  const Point size = view.max - view.min;
  const auto plain = [&](std::int32_t length) { return to_string({length, shift}); };
  const auto zoomed = [&](std::int32_t length) {
    return to_string({std::max(1LL, std::llround(length * zoom)), shift});
  };
  add("svg",
      {{"xmlns", "http://www.w3.org/2000/svg"},
       {"width", zoomed(size.x)},
       {"height", zoomed(size.y)},
       {"viewBox", plain(view.min.x) + ' ' + plain(view.min.y) + ' ' + plain(size.x) + ' ' + plain(size.y)},
       {"stroke-linejoin", "round"}},
      document_.root());
}

pugi::xml_node SvgWriter::add(const char* name, const Attributes& attributes, pugi::xml_node parent) {
  pugi::xml_node element = (parent ? parent : document_.document_element()).append_child(name);
  require_memory(!element.empty());
  for (const auto& [key, value] : attributes) require_memory(element.append_attribute(key).set_value(value.c_str()));
  return element;
}

void SvgWriter::line(std::span<const Point> points, Point offset) {
  Digits digits;
  for (const Point& p : points) {
    path_data_ += &p == points.data() ? 'M' : ' ';
    path_data_ += spell({p.x + offset.x, shift_}, digits);
    path_data_ += ',';
    path_data_ += spell({p.y + offset.y, shift_}, digits);
  }
}

void SvgWriter::ring(std::span<const Point> points, Point offset) {
  line(points, offset);
  if (!points.empty()) path_data_ += "Z ";
}

void SvgWriter::path(Attributes attributes, std::string_view title) {
  attributes.emplace_back("d", std::exchange(path_data_, {}));
  require_memory(add("title", {}, add("path", attributes)).text().set(xml_characters(title).c_str()));
}

void SvgWriter::shape(const Shape& region, Attributes attributes, std::string_view title, Point offset) {
  if (region.empty()) return;
  for (const Ring& each : region.rings()) ring(region.points(each), offset);
  path(std::move(attributes), title);
}

void SvgWriter::write(std::ostream& out) const {
  SvgOutput output(out);
  document_.save(output, "", pugi::format_default, pugi::encoding_utf8);
}

}  // namespace karst::io
