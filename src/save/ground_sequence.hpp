// Several grounds in one save, each as the chunks in which it differs from the one before. They have no materials.
#pragma once

#include "save/bytes.hpp"
#include "terrain/history/held_map.hpp"

namespace karst::detail {

class GroundWriter {
 public:
  explicit GroundWriter(ByteWriter& out) : out_(out) {}

  /// A checksum takes in only the ground's hash.
  void write(const ChunkMap& ground);

 private:
  ByteWriter& out_;
  HeldMap last_;
};

class GroundReader {
 public:
  /// One limit on chunks holds for all the grounds together.
  GroundReader(ByteReader& in, const LoadOptions& options, Allocator* allocator)
      : in_(in), chunks_left_(in.chunk_limit(options)), last_(ChunkMap{allocator}) {}

  /// Checks the geometry as loading a terrain does.
  HeldMap read();

 private:
  ByteReader& in_;
  std::int64_t chunks_left_;
  HeldMap last_;
};

}  // namespace karst::detail
