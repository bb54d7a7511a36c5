// The chunks of a save, as records in the order of their ids. Each is a run of uniform chunks, or one chunk.
#pragma once

#include <span>

#include "save/bytes.hpp"
#include "terrain/state.hpp"

namespace karst::detail {

/// A `hash` record is followed by one in a digest. In the back wall nothing follows it: the chunk is as the ground's.
enum class RecordKind : std::uint8_t { run, plain, layered, hash };

struct Record {
  RecordKind kind = RecordKind::run;
  ChunkId first;
  /// The chunks of a run, or the visible edges of a plain or layered chunk.
  std::int32_t count = 0;
  std::size_t at = 0;  ///< Where its bytes start.

  [[nodiscard]] constexpr std::int32_t chunks() const { return kind == RecordKind::run ? count : 1; }
};

/// Writes the listed chunks, whose ids ascend. In a digest a chunk with edges is only its hash.
/// `ground` is given if the state is a back wall.
void write_records(ByteWriter& out, const State& state, std::span<const ChunkId> ids, SaveKind kind,
                   const ChunkTree* ground = nullptr);

/// Closes a list of records that something else follows.
void end_records(ByteWriter& out);
void skip_end_of_records(ByteReader& in);

/// Reads the heads of records. The caller reads what follows each.
class RecordReader {
 public:
  RecordReader(ByteReader& in, int shift) : in_(in), reach_(coordinate_limit >> shift) {}

  /// False at the end of the bytes or of the list, or on a failure. The record's chunks lie in the world, and after all
  /// earlier ones.
  bool next(Record& record);

 private:
  ByteReader& in_;
  std::int32_t reach_;
  ChunkId cursor_;
  bool started_ = false;
};

}  // namespace karst::detail
