// The pieces that the results of `run` and of `clip` share.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "files/text_writer.hpp"
#include "karst/query.hpp"
#include "karst/triangulate.hpp"

namespace karst::io {

std::string_view name_of(karst::Where where);

/// Writes one JSON object whose large members are lists, with an item on each line.
class ResultWriter : public TextWriter {
 public:
  /// Coordinates are divided by 2^shift.
  ResultWriter(std::ostream& out, unsigned shift) : TextWriter(out), shift_(shift) {}

  /// Each starts a member, and ends the one before.
  TextWriter& member(std::string_view key);
  void list(std::string_view key);
  /// Starts an item of the list.
  TextWriter& item();
  void finish();

  void point(Point p);
  void points(std::span<const Point> all);

  // Each writes any number of items. `head` is the members that come before their geometry.
  void polygons(std::string_view head, const Shape& shape);
  void triangles(std::string_view head, std::span<const Point> vertices, std::span<const std::uint32_t> indices);
  void pieces(std::string_view head, const ConvexPieces& all);

 private:
  void end_member();
  void piece(std::string_view head, std::span<const Point> corners);

  unsigned shift_;
  bool has_members_ = false;
  bool in_list_ = false;
  bool has_items_ = false;
};

}  // namespace karst::io
