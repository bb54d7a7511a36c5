// Everything that a terrain or a snapshot holds, and the way in for the modules that derive things from it.
#pragma once

#include <array>
#include <cstdint>

#include "karst/terrain.hpp"
#include "terrain/chunk_tree.hpp"

namespace karst::detail {

class EditRecorder;
struct MaterialTable;
struct Provenance;

struct Lineage {
  RefCount refs;
};

/// The ground alone, without the options and materials that give it meaning. Plain data.
struct ChunkMap {
  Allocator* allocator = nullptr;
  int shift = default_chunk_shift;
  ChunkTree tree;
  /// The sum of each chunk's hash mixed with its id.
  std::uint64_t hash_sum = 0;

  [[nodiscard]] std::int32_t chunk_size() const { return 1 << shift; }
  [[nodiscard]] ChunkId chunk_at(Point p) const { return {p.x >> shift, p.y >> shift}; }
  [[nodiscard]] Point origin(ChunkId id) const { return Point{id.x * chunk_size(), id.y * chunk_size()}; }
  /// The chunks whose squares, sides included, meet a box.
  [[nodiscard]] ChunkRange chunks_meeting(const Box& box) const {
    const auto before = [this](std::int32_t v) { return static_cast<std::int32_t>((std::int64_t{v} - 1) >> shift); };
    return {{before(box.min.x), before(box.min.y)}, chunk_at(box.max)};
  }
};

/// Plain data. Its owner, an Editor or a SharedState, holds a reference to all that it points to.
struct State : ChunkMap {
  TerrainOptions options;
  /// Null while there is only the default material.
  const MaterialTable* materials = nullptr;
  /// What was laid down, for drawing. Null while nothing has been.
  const Provenance* provenance = nullptr;
  /// Stands for the terrain that numbered the revisions. Null in a state that no terrain has edited.
  const Lineage* lineage = nullptr;
  /// What a terrain recalls of its latest changes. Null in a snapshot.
  const EditRecorder* recorder = nullptr;
  /// No slot has a higher revision.
  std::uint64_t last_revision = 0;
  int material_count = 1;
  MaterialSet indestructible;
  /// The indestructible materials that cannot fall, and so hold their islands in place.
  MaterialSet anchors;
  MaterialSet hazards;
  /// A hash of each material's `hardness` and `can_fall`, for the checksum. It is 0 while all have the defaults.
  std::uint64_t material_hash = 0;
  /// The materials that have been put down, and so may lie in a chunk or its layers.
  MaterialSet used;
  /// Why `add_material` last failed, or null. The id that it gave is `no_material`, which has no room for an error.
  const char* material_failure = nullptr;
  /// Twice the area of each material. Entry 0 stays 0.
  std::array<std::int64_t, 256> areas{};
};

/// The error for an id that is none of a state's materials. For `no_material` it names the failure that gave it, or
/// those that could have.
Error not_a_material(const State& state, MaterialId id, const char* message);

/// Whether a set was built up with `no_material` as one of its members, and not cut down from `MaterialSet::all`.
bool lists_no_material(const MaterialSet& set);

/// Refuses a set that lists the id of a failed `add_material`. Until one has failed, `no_material` in a set does no
/// harm.
inline Status check_set(const State& state, const MaterialSet& set) {
  if (!state.material_failure || !lists_no_material(set)) return {};
  return Error{ErrorCode::unknown_material, state.material_failure};
}

void sort_unique(Array<ChunkId>& ids);

/// Appends, in no order, the chunks in which two trees hold other ground. Costs the nodes that they do not share.
[[nodiscard]] bool list_other_ground(const ChunkTree& a, const ChunkTree& b, Array<ChunkId>& out);

/// Gives a state another table, whose reference it takes over, and derives the count, the sets and the hash from it.
void set_materials(State& state, const MaterialTable* table);

/// Counts one more owner, or one less, of what a state points to.
void retain(const State& state);
void release(State& state, ChunkPool& pool);
/// Takes null.
void release(const Lineage* lineage, Allocator* allocator);

struct TerrainAccess {
  static const State& state(const TerrainView& view) { return *view.state_; }
  static TerrainWatchers& watchers(const TerrainView& view) { return view.watchers_; }
  /// The terrain's editor, made on first use. Null when memory runs out. Every change starts here, so this tells the
  /// terrain's watchers.
  static Editor* editor(Terrain& terrain);
  /// Gives a terrain that has no editor one that goes on from a state, in a lineage of its own.
  static Editor* start(Terrain& terrain, const State& state);
  /// `Terrain::create` with chunks of 2^shift units, from `min_chunk_shift` to `max_chunk_shift`.
  static Result<Terrain> create(const TerrainOptions& options, int shift, Allocator* allocator = nullptr);
};

/// The status of a view, and of a set of its materials.
inline Status check_view(const TerrainView& view, const MaterialSet& set) {
  return view.status() ? check_set(TerrainAccess::state(view), set) : view.status();
}

}  // namespace karst::detail
