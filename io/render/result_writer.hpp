// JSON with exact numbers and with geometry, for results of up to hundreds of megabytes.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "files/number_text.hpp"
#include "karst/query.hpp"
#include "karst/triangulate.hpp"

namespace karst::io {

std::string_view name_of(karst::Where where);

/// The text as a JSON string, which is also a safe way to show it on a terminal.
std::string json_string(std::string_view text);

/// Streams one object through RapidJSON's writer. Inside an object, each value follows a `key`.
class ResultWriter {
 public:
  /// The name of the material that a piece of geometry has, if it has one.
  using MaterialName = std::optional<std::string_view>;

  /// Opens the object. Coordinates are divided by 2^shift.
  ResultWriter(std::ostream& out, unsigned shift);
  ResultWriter(const ResultWriter&) = delete;
  ResultWriter& operator=(const ResultWriter&) = delete;
  ~ResultWriter();
  /// Closes the object, and hands the last of the text to the stream.
  void finish();

  ResultWriter& key(std::string_view name);
  /// `body` writes the members.
  template <class Body>
  void object(const Body& body) {
    begin_object();
    body();
    end_object();
  }
  /// `body` writes the items.
  template <class Body>
  void array(const Body& body) {
    begin_array();
    body();
    end_array();
  }

  void null();
  void boolean(bool value);
  void number(Exact value);
  /// Bytes that are not UTF-8 become U+FFFD.
  void string(std::string_view text);
  void point(Point p);
  void points(std::span<const Point> all);
  /// An array of all the rings, each outer one before its holes.
  void rings(const Shape& shape);

  // Each writes any number of items into an open array.
  void polygons(MaterialName material, const Shape& shape);
  void triangles(MaterialName material, std::span<const Point> vertices, std::span<const std::uint32_t> indices);
  void pieces(MaterialName material, const ConvexPieces& all);

 private:
  struct State;

  void begin_object();
  void end_object();
  void begin_array();
  void end_array();
  void piece(MaterialName material, std::span<const Point> corners);

  std::unique_ptr<State> state_;
  unsigned shift_;
};

}  // namespace karst::io
