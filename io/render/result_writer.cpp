#include "result_writer.hpp"

#include <array>
#include <utility>

namespace karst::io {

std::string_view name_of(karst::Where where) {
  if (where == karst::Where::boundary) return "boundary";
  return where == karst::Where::inside ? "inside" : "outside";
}

void ResultWriter::end_member() {
  if (std::exchange(in_list_, false)) *this << (has_items_ ? "\n]" : "]");
}

TextWriter& ResultWriter::member(std::string_view key) {
  end_member();
  return *this << (std::exchange(has_members_, true) ? ",\n\"" : "{\n\"") << key << "\":";
}

void ResultWriter::list(std::string_view key) {
  member(key) << "[";
  in_list_ = true;
  has_items_ = false;
}

TextWriter& ResultWriter::item() { return *this << (std::exchange(has_items_, true) ? ",\n" : "\n"); }

void ResultWriter::finish() {
  end_member();
  *this << "\n}\n";
  flush();
}

void ResultWriter::point(Point p) { *this << "[" << Exact{p.x, shift_} << "," << Exact{p.y, shift_} << "]"; }

void ResultWriter::points(std::span<const Point> all) {
  *this << "[";
  for (const Point& p : all) {
    if (&p != all.data()) *this << ",";
    point(p);
  }
  *this << "]";
}

void ResultWriter::polygons(std::string_view head, const Shape& shape) {
  const std::span<const Ring> rings = shape.rings();
  for (std::size_t i = 0; i < rings.size(); ++i) {
    if (!rings[i].is_hole()) item() << "{" << head << "\"rings\":[";
    points(shape.points(rings[i]));
    *this << (i + 1 < rings.size() && rings[i + 1].is_hole() ? "," : "]}");
  }
}

void ResultWriter::piece(std::string_view head, std::span<const Point> corners) {
  item() << "{" << head << "\"points\":";
  points(corners);
  *this << "}";
}

void ResultWriter::triangles(std::string_view head, std::span<const Point> vertices,
                             std::span<const std::uint32_t> indices) {
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    piece(head, std::array{vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]});
  }
}

void ResultWriter::pieces(std::string_view head, const ConvexPieces& all) {
  for (std::size_t i = 0; i < all.size(); ++i) piece(head, all[i]);
}

}  // namespace karst::io
