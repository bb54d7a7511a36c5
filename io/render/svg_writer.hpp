// The pieces that the SVG pictures of `run` and of `clip` share. pugixml holds the document and writes it.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <pugixml.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "files/number_text.hpp"
#include "karst/shape.hpp"

namespace karst::io {

/// Names and their values.
using Attributes = std::vector<std::pair<const char*, std::string>>;

/// "#rrggbb", from 0xRRGGBBAA.
std::string hex_color(std::uint32_t color);

Attributes svg_fill(std::uint32_t color);
/// A line with round ends, and no fill.
Attributes svg_pen(std::uint32_t color, Exact width);
/// One colour of a gradient.
Attributes svg_stop(int offset, std::uint32_t color);

class SvgWriter {
 public:
  /// Starts a picture of `view` that is `zoom` times as large. Coordinates are divided by 2^shift.
  SvgWriter(const Box& view, unsigned shift, double zoom = 1);

  /// Adds an element to the picture, or to `parent`.
  pugi::xml_node add(const char* name, const Attributes& attributes, pugi::xml_node parent = {});

  /// `line` and `ring` collect the parts of a path, and `path` then adds it to the picture.
  void line(std::span<const Point> points, Point offset = {});
  void ring(std::span<const Point> points, Point offset = {});
  /// What XML cannot hold of the title becomes U+FFFD.
  void path(Attributes attributes, std::string_view title);

  void shape(const Shape& region, Attributes attributes, std::string_view title, Point offset = {});
  void write(std::ostream& out) const;

 private:
  pugi::xml_document document_;
  std::string path_data_;
  unsigned shift_;
};

}  // namespace karst::io
