// Ground of any shape that can be dug, filled and painted.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "karst/edit.hpp"
#include "karst/tasks.hpp"

namespace karst {

namespace detail {
struct State;
struct SharedState;
struct Editor;
struct TerrainAccess;
struct TerrainWatch;

/// Those who are to be told when a view's ground changes. They watch the object, so a copy starts with none.
struct TerrainWatchers {
  TerrainWatchers() = default;
  TerrainWatchers(const TerrainWatchers& /*other*/) noexcept {}
  TerrainWatchers& operator=(const TerrainWatchers&) = delete;

  std::atomic<TerrainWatch*> first{nullptr};
  std::atomic<bool> locked{false};
};
}  // namespace detail

/// Settings that affect results. They are part of the checksum and of a save.
struct TerrainOptions {
  /// Brush corners are rounded to multiples of this: 1 unit to 64 px.
  Length snap = units(1);
  /// How far a slanted outline may move, in all, when a crowded chunk is simplified: 0 (never) to 16 px.
  Length tolerance = units(32);
  /// An edit that spans more chunks than this is refused: 1 to 2^24.
  std::int32_t max_edit_chunks = 1 << 20;

  friend constexpr bool operator==(const TerrainOptions&, const TerrainOptions&) = default;
};

/// What can be read from a `Terrain` or a `Snapshot`. Any number of threads may read one that is not being edited.
class TerrainView : public Fallible {
 public:
  [[nodiscard]] const TerrainOptions& options() const;

  /// Materials have the ids 1 to `material_count()`.
  [[nodiscard]] int material_count() const;
  /// The name stays valid until the materials change. An unknown id gives a default `Material`.
  [[nodiscard]] Material material(MaterialId id) const;
  /// The first material of that name, or `no_material`.
  [[nodiscard]] MaterialId find_material(std::string_view name) const;

  /// Twice the area of one material, or of all, in square units. No geometry is read.
  [[nodiscard]] std::int64_t twice_area(MaterialId id) const;
  [[nodiscard]] std::int64_t twice_area() const;

  /// A hash of the options and the ground, the same on every platform. No geometry is read.
  /// Of the materials' descriptions it takes in only `hardness` and `can_fall`. It leaves out revisions.
  [[nodiscard]] std::uint64_t checksum() const;

  /// The least box around all ground. Visits every chunk.
  [[nodiscard]] Box bounds() const;

  [[nodiscard]] ChunkId chunk_at(Point point) const;
  [[nodiscard]] Box chunk_bounds(ChunkId chunk) const;
  /// A number that differs whenever the chunk's mesh does, restores included. It is 0 for an empty chunk.
  [[nodiscard]] std::uint64_t revision(ChunkId chunk) const;
  /// In order, the chunks that hold ground: all of them, or those whose bounds meet a box.
  Result<Array<ChunkId>> chunks() const;
  Result<Array<ChunkId>> chunks(const Box& box) const;

  /// The whole outline of one material, or of all ground, joined across chunks. Visits every chunk.
  /// A material's outline keeps a straight vertex where another material's ring meets it.
  Result<Shape> outline(MaterialId id) const;
  Result<Shape> outline() const;

 private:
  friend class Snapshot;
  friend class Terrain;
  friend struct detail::TerrainAccess;

  TerrainView() noexcept;
  TerrainView(const TerrainView&) = default;
  ~TerrainView() = default;
  void swap_view(TerrainView& other) noexcept;

  const detail::State* state_;
  mutable detail::TerrainWatchers watchers_;
};

/// A terrain at one moment. It shares its chunks with the terrain, never changes, and may outlive it.
/// Any thread may read, copy or destroy it, also while the terrain is edited.
class Snapshot : public TerrainView {
 public:
  /// A snapshot of a new, empty terrain.
  Snapshot() noexcept = default;
  Snapshot(const Snapshot& other) noexcept;
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(Snapshot other) noexcept;
  ~Snapshot();

 private:
  friend class Terrain;
  const detail::SharedState* shared_ = nullptr;
};

/// Destructible ground with no bounds but the coordinate limit. One thread at a time may edit it.
///
/// An edit costs what its shape touches. It fails, and changes nothing, with its shape's error, `unknown_material`,
/// `out_of_range` (after snapping), `too_large` (see `TerrainOptions::max_edit_chunks`) or `out_of_memory`.
/// Repeating an edit with a convex shape changes nothing.
class Terrain : public TerrainView {
 public:
  /// Empty, with the default options and `default_material`. Allocates nothing.
  Terrain() noexcept = default;
  /// Fails with `invalid_argument` or `out_of_memory`.
  static Result<Terrain> create(const TerrainOptions& options, Allocator* allocator = nullptr);
  /// A terrain that goes on from a snapshot, with its options, materials and allocator.
  static Result<Terrain> create(const Snapshot& snapshot);

  Terrain(Terrain&& other) noexcept;
  Terrain& operator=(Terrain&& other) noexcept;
  ~Terrain();

  /// Defines the next id. Fails with `too_large` for a 256th material or an overlong name, and with
  /// `invalid_argument` for a hardness that is out of range. The id is then `no_material`, and the terrain keeps the
  /// message: from then on, a call that is given that id, also in a set, fails with it as an `unknown_material`.
  Result<MaterialId> add_material(const Material& material);
  /// Describes a material anew. One that has been put down can be made indestructible, which moves no ground but
  /// visits every chunk. It cannot be made destructible again: that is an `invalid_argument`.
  Status set_material(MaterialId id, const Material& material);

  /// See `EditKind` for what each does, and `Edit` for the parameters.
  Result<EditReport> dig(ShapeArg shape, const MaterialSet& only = MaterialSet::all());
  Result<EditReport> fill(ShapeArg shape, MaterialId material = default_material);
  Result<EditReport> paint(ShapeArg shape, MaterialId material, const MaterialSet& only = MaterialSet::all());
  Result<EditReport> place(ShapeArg shape, MaterialId material = default_material,
                           const MaterialSet& only = MaterialSet::all());
  Result<EditReport> erase(ShapeArg shape, const MaterialSet& only = MaterialSet::all());
  Result<EditReport> apply(const Edit& edit);

  /// Applies all of the edits in order, or none; the error's index names the one at fault. With a runner, edits
  /// that lie apart run in parallel. The result is that of applying them one by one, at any thread count.
  Result<EditReport> apply(ListView<Edit> edits, const TaskRunner* tasks = nullptr);

  /// Takes constant time. Later edits copy only what they touch.
  Result<Snapshot> snapshot() const;
  /// Takes on a snapshot's ground, materials and options, and reports what differs. For a snapshot of this
  /// terrain it costs what differs; for another's it visits every chunk.
  /// Fails with `invalid_argument` if the snapshot has another chunk size.
  Result<EditReport> restore(const Snapshot& snapshot);

 private:
  friend struct detail::TerrainAccess;
  detail::Editor* editor_ = nullptr;
};

/// Applies a batch as `Terrain::apply` does, but without the terrain's snapping and simplification: for the parts of a
/// level, which must meet exactly.
Result<EditReport> apply_unsnapped(Terrain& terrain, ListView<Edit> edits, const TaskRunner* tasks = nullptr);

}  // namespace karst
