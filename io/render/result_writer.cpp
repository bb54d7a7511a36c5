#include "result_writer.hpp"

// RapidJSON 1.1 adds to the null pointer of an empty stack to see that it must grow, which Clang's sanitizer reports.
#if defined(__clang__)
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
#if defined(__clang__)
#pragma clang attribute pop
#endif

#include <array>
#include <ostream>

#include "files/json_parser.hpp"
#include "files/text.hpp"

namespace karst::io {
namespace {

using Buffer = rapid::GenericStringBuffer<rapid::UTF8<>, JsonAllocator>;
using Writer = rapid::Writer<Buffer, rapid::UTF8<>, rapid::UTF8<>, JsonAllocator>;

void write_string(Writer& writer, std::string_view text) {
  const std::string valid = valid_utf8(text);
  writer.String(valid.c_str(), static_cast<rapid::SizeType>(valid.size()));
}

}  // namespace

std::string_view name_of(karst::Where where) {
  if (where == karst::Where::boundary) return "boundary";
  return where == karst::Where::inside ? "inside" : "outside";
}

std::string json_string(std::string_view text) {
  Buffer buffer;
  Writer writer(buffer);
  write_string(writer, text);
  return buffer.GetString();
}

struct ResultWriter::State {
  explicit State(std::ostream& stream) : out(stream) {}

  void flush() {
    out.write(buffer.GetString(), static_cast<std::streamsize>(buffer.GetSize()));
    buffer.Clear();
  }

  std::ostream& out;
  Buffer buffer;
  Writer writer{buffer};
  int depth = 0;  ///< How many objects are open.
};

ResultWriter::ResultWriter(std::ostream& out, unsigned shift) : state_(std::make_unique<State>(out)), shift_(shift) {
  begin_object();
}

ResultWriter::~ResultWriter() = default;

void ResultWriter::finish() {
  end_object();
  state_->flush();
}

void ResultWriter::begin_object() {
  state_->writer.StartObject();
  if (++state_->depth != 2) return;
  // A line for each polygon, probe and so on keeps a large result fit for `diff` and `grep`. The break goes before the
  // brace, which the writer has just put down together with the comma or the colon.
  if (std::string_view(state_->buffer.GetString(), state_->buffer.GetSize()).ends_with(":{")) return;
  state_->buffer.Pop(1);
  state_->buffer.Put('\n');
  state_->buffer.Put('{');
}

void ResultWriter::end_object() {
  state_->writer.EndObject();
  if (--state_->depth == 0) state_->buffer.Put('\n');
}

void ResultWriter::begin_array() { state_->writer.StartArray(); }

void ResultWriter::end_array() {
  constexpr std::size_t block_size = std::size_t{1} << 16U;
  state_->writer.EndArray();
  if (state_->buffer.GetSize() >= block_size) state_->flush();
}

ResultWriter& ResultWriter::key(std::string_view name) {
  string(name);
  return *this;
}

void ResultWriter::null() { state_->writer.Null(); }
void ResultWriter::boolean(bool value) { state_->writer.Bool(value); }
void ResultWriter::string(std::string_view text) { write_string(state_->writer, text); }

void ResultWriter::number(Exact value) {
  Digits digits;
  const std::string_view text = spell(value, digits);
  state_->writer.RawValue(text.data(), text.size(), rapid::kNumberType);
}

void ResultWriter::point(Point p) {
  array([&] {
    number({p.x, shift_});
    number({p.y, shift_});
  });
}

void ResultWriter::points(std::span<const Point> all) {
  array([&] {
    for (const Point p : all) point(p);
  });
}

void ResultWriter::rings(const Shape& shape) {
  array([&] {
    for (const Ring& ring : shape.rings()) points(shape.points(ring));
  });
}

void ResultWriter::polygons(MaterialName material, const Shape& shape) {
  const std::span<const Ring> all = shape.rings();
  for (std::size_t i = 0; i < all.size();) {
    object([&] {
      if (material) key("material").string(*material);
      key("rings").array([&] {
        points(shape.points(all[i++]));
        while (i < all.size() && all[i].is_hole()) points(shape.points(all[i++]));
      });
    });
  }
}

void ResultWriter::piece(MaterialName material, std::span<const Point> corners) {
  object([&] {
    if (material) key("material").string(*material);
    key("points").points(corners);
  });
}

void ResultWriter::triangles(MaterialName material, std::span<const Point> vertices,
                             std::span<const std::uint32_t> indices) {
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    piece(material, std::array{vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]});
  }
}

void ResultWriter::pieces(MaterialName material, const ConvexPieces& all) {
  for (std::size_t i = 0; i < all.size(); ++i) piece(material, all[i]);
}

}  // namespace karst::io
