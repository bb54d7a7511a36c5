// The pieces that the SVG pictures of `run` and of `clip` share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "files/text_writer.hpp"
#include "karst/shape.hpp"

namespace karst::io {

/// "#rrggbb", from 0xRRGGBBAA.
std::string hex_color(std::uint32_t color);

/// The attributes that give `property` a colour, as ` fill="#b5793a"` does.
std::string svg_paint(std::string_view property, std::uint32_t color, std::string_view opacity = "");

class SvgWriter : public TextWriter {
 public:
  /// Starts a picture of `view` that is `zoom` times as large. Coordinates are divided by 2^shift.
  SvgWriter(std::ostream& out, const Box& view, unsigned shift, double zoom = 1);

  /// Starts a path; `line` and `ring` then add to it. Its title is escaped.
  void begin_path(std::string_view attributes);
  void line(std::span<const Point> points, Point offset = {});
  void ring(std::span<const Point> points, Point offset = {});
  void end_path(std::string_view title);

  void shape(const Shape& region, std::string_view attributes, std::string_view title, Point offset = {});
  void finish();

 private:
  unsigned shift_;
};

}  // namespace karst::io
