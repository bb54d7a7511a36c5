// Terrains as bytes: whole saves, deltas between two states, and digests that locate a desync.
//
// The bytes are the same on every platform; docs/save-format.md describes them. Reading checks everything, the
// geometry too, so bytes from a stranger are safe. It fails with `damaged_data` (the index is the byte at fault),
// `newer_version`, `invalid_argument` for another kind of save, `too_large` or `out_of_memory`.
//
// Writing fails with `out_of_memory`, or `too_large` for 4 GiB or more. It only reads the
// terrain, and takes memory from its allocator. To save without holding up a game, hand a snapshot to another thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "karst/terrain.hpp"

namespace karst {

/// The version that this release writes, and the latest that it reads.
inline constexpr int save_version = 2;

/// What a save holds. Those from `world` on are the parts of a match, and the whole.
enum class SaveKind : std::uint8_t {
  none,
  terrain,
  delta,
  digest,
  world,
  arena,
  edit_queue,
  characters,
  ropes,
  projectiles,
  pieces,
  match,
  loose_search,
};

/// How many bytes `save_kind` needs.
inline constexpr std::size_t save_signature_size = 7;

/// What some bytes claim to be, by their start alone.
SaveKind save_kind(std::span<const std::uint8_t> bytes);

struct LoadOptions {
  /// As `max_chunks`: 2^20, and 128 more for each byte of the save. Whatever this release writes is within that.
  static constexpr std::int64_t by_size = -1;

  /// A few bytes can describe a long run of solid chunks, so no more chunks than this are built, and a save
  /// that has more is refused with `too_large`. All other time and memory is in proportion to the bytes.
  std::int64_t max_chunks = by_size;
};

/// The ground, the options, the materials, and what drawing.hpp remembers of the terrain's past. The same calls give
/// the same bytes on every platform. To compare the ground alone, compare checksums.
Result<Array<std::uint8_t>> save(const TerrainView& terrain);

/// A terrain with the checksum of the one that was saved, which goes on exactly as that one would.
Result<Terrain> load(ListView<std::uint8_t> bytes, const LoadOptions& options = {}, Allocator* allocator = nullptr);

/// What turns `base` into `target`, options and materials included. For two states of one terrain it costs what
/// differs. Fails with `invalid_argument` if their chunk sizes differ.
Result<Array<std::uint8_t>> save_delta(const TerrainView& base, const TerrainView& target);

/// Applies all of a delta or nothing, and reports as a restore does.
/// Fails with `wrong_base` unless the terrain has the checksum of the delta's base.
Result<EditReport> apply_delta(Terrain& terrain, ListView<std::uint8_t> bytes, const LoadOptions& options = {});

/// A hash of each chunk, to send to a peer whose checksum differs: about 9 bytes for each chunk with an outline.
Result<Array<std::uint8_t>> save_digest(const TerrainView& terrain);

/// Why two checksums differ.
struct Difference {
  enum class Kind : std::uint8_t {
    none,     ///< They do not.
    options,  ///< The options or the chunk sizes differ, so the chunks were not compared.
    chunk,
    materials,  ///< Some material's `hardness` or `can_fall` differs, so the chunks were not compared.
  };

  Kind kind = Kind::none;
  ChunkId chunk;  ///< The first chunk that differs, by row and then column.

  friend constexpr bool operator==(const Difference&, const Difference&) = default;
};

/// Allocates nothing. Costs what differs for two states of one terrain, and otherwise visits every chunk.
Difference first_difference(const TerrainView& mine, const TerrainView& theirs);

/// The same against a peer's digest. Costs the digest's bytes and the chunks of `mine`.
Result<Difference> first_difference(const TerrainView& mine, ListView<std::uint8_t> digest);

}  // namespace karst
