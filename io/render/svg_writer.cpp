#include "svg_writer.hpp"

#include <cmath>

namespace karst::io {

std::string hex_color(std::uint32_t color) { return '#' + hex_digits(color >> 8U, 6); }

std::string svg_paint(std::string_view property, std::uint32_t color, std::string_view opacity) {
  std::string text = ' ' + std::string(property) + "=\"" + hex_color(color) + "\"";
  const std::uint32_t alpha = color & 0xffU;
  if (alpha == 0xff) return text;
  const std::string key = opacity.empty() ? std::string(property) + "-opacity" : std::string(opacity);
  return text + " " + key + "=\"" + to_string({alpha, 8}) + "\"";
}

SvgWriter::SvgWriter(std::ostream& out, const Box& view, unsigned shift, double zoom) : TextWriter(out), shift_(shift) {
  const Point size = view.max - view.min;
  const auto zoomed = [&](std::int32_t length) { return Exact{std::max(1LL, std::llround(length * zoom)), shift}; };
  *this << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\""
        << zoomed(size.x) << "\" height=\"" << zoomed(size.y) << "\" viewBox=\"" << Exact{view.min.x, shift} << " "
        << Exact{view.min.y, shift} << " " << Exact{size.x, shift} << " " << Exact{size.y, shift}
        << "\" stroke-linejoin=\"round\">\n";
}

void SvgWriter::begin_path(std::string_view attributes) { *this << "<path" << attributes << " d=\""; }

void SvgWriter::line(std::span<const Point> points, Point offset) {
  for (const Point& p : points) {
    *this << (&p == points.data() ? "M" : " ") << Exact{p.x + offset.x, shift_} << "," << Exact{p.y + offset.y, shift_};
  }
}

void SvgWriter::ring(std::span<const Point> points, Point offset) {
  line(points, offset);
  if (!points.empty()) *this << "Z\n";
}

void SvgWriter::end_path(std::string_view title) { *this << "\"><title>" << xml_text(title) << "</title></path>\n"; }

void SvgWriter::shape(const Shape& region, std::string_view attributes, std::string_view title, Point offset) {
  if (region.empty()) return;
  begin_path(attributes);
  for (const Ring& each : region.rings()) ring(region.points(each), offset);
  end_path(title);
}

void SvgWriter::finish() {
  *this << "</svg>\n";
  flush();
}

}  // namespace karst::io
