// What the parts of a match build their bytes from.
//
// A part has one function that writes all of its state, in an order that depends on that state alone. `save_part` makes
// bytes of it and `sum_part` a checksum, so the two cannot come to cover different things. To load, a part reads into a
// new state, checks all that its calls would have checked, calls `ByteReader::finish`, and only then swaps it in.
#pragma once

#include <cstdint>

#include "karst/transform.hpp"
#include "save/bytes.hpp"

namespace karst::detail {

/// The save of what write(ByteWriter&) writes.
template <class Write>
Result<Array<std::uint8_t>> save_part(SaveKind kind, Allocator* allocator, Write&& write) {
  ByteWriter out(kind, allocator);
  write(out);
  return out.finish();
}

/// The checksum of the same. Allocates nothing.
template <class Write>
std::uint64_t sum_part(SaveKind kind, Write&& write) {
  ByteWriter out(kind);
  write(out);
  return out.sum();
}

void write_point(ByteWriter& out, Point point);
/// Both coordinates are below `limit` in magnitude.
Point read_point(ByteReader& in, std::int32_t limit = coordinate_limit);
/// For a direction, of which every value is valid.
Point read_any_point(ByteReader& in);

void write_pose(ByteWriter& out, const Pose& pose);
/// Its position is below the coordinate limit.
Pose read_pose(ByteReader& in);

void write_material_set(ByteWriter& out, const MaterialSet& set);
MaterialSet read_material_set(ByteReader& in);

/// For an id with an `index` and a `generation`.
template <class Id>
void write_id(ByteWriter& out, Id id) {
  out.varint(id.index);
  out.varint(id.generation);
}
template <class Id>
Id read_id(ByteReader& in) {
  return {in.varint32(), in.varint32()};
}

void write_shape(ByteWriter& out, const Shape& shape);
/// Checks exactly that the rings are those of a valid shape.
Shape read_shape(ByteReader& in, Allocator* allocator);

/// A whole save within another. A checksum takes in only the terrain's own.
void write_terrain(ByteWriter& out, const TerrainView& terrain);
/// The chunks that it holds are taken off `budget.max_chunks`, so that one budget bounds many terrains.
Terrain read_terrain(ByteReader& in, LoadOptions& budget, Allocator* allocator);

/// Fails the reader with the error of reading a save that lies within its own, from the byte `start`.
void fail_within(ByteReader& in, Error error, std::size_t start);

}  // namespace karst::detail
