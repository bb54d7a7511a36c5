// Connected pieces of ground: finding what hangs on nothing, taking it out as a body, and putting it back.
//
// Ground is connected only along a shared length, whatever the materials, and never at a point. An island is
// anchored if it holds indestructible material that cannot fall, overlaps an anchor shape, or shares a length of
// outline with one. Meeting an anchor only at points does not count.
//
// Only a `LooseSearch` keeps state between calls. Calls that take a `TerrainView` only read it; calls that take a
// `Terrain` are edits, and change nothing when they fail. Memory comes from the terrain's allocator, and any call that
// returns a `Result` can fail with `out_of_memory`.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>

#include "karst/save.hpp"
#include "karst/terrain.hpp"
#include "karst/transform.hpp"

namespace karst {

namespace detail {
struct LooseQueue;
struct LooseSearchAccess;
}  // namespace detail

/// A plain value that describes one island. It names that ground in any terrain or snapshot that has it, and is
/// stale once any of it is changed or more is joined to it. Edits elsewhere do not matter.
struct Island {
  /// Opaque: how `detach` finds the ground again.
  struct Key {
    ChunkId chunk;
    std::uint64_t first = 0;
    std::uint64_t whole = 0;

    friend constexpr auto operator<=>(const Key&, const Key&) = default;
  };

  std::int64_t twice_area = 0;  ///< In square units.
  Box bounds;
  bool anchored = false;
  Key key;

  friend constexpr bool operator==(const Island&, const Island&) = default;
};

/// All islands, largest first. Visits every chunk once.
Result<Array<Island>> find_islands(const TerrainView& terrain, std::span<const Shape> anchors = {});

struct LooseOptions {
  /// The most steps that one call takes, beyond a fixed allowance for the changed chunks. A step visits one connected
  /// part of one chunk, or is as much work on edges and anchors. The default keeps a call under 4 ms.
  std::int64_t budget = 4096;
  /// Take it that ground was meant to be where it was before the edit. If it floated, its largest piece then stays, and
  /// so the largest side of a cut need not be searched. When false, all that the edit touched needs an anchor.
  bool was_anchored = true;
};

struct LooseIslands;

/// Finds loose ground within a budget for each frame, however large the pieces and whatever is edited meanwhile.
/// Its results depend only on the calls, so they are the same on every peer.
///
/// It is a small value and a part of a `Match`. A copy is its snapshot. Copies share their work, so one thread at a
/// time may use a search and its copies. While it is unfinished it holds the ground that it searches and the anchors,
/// whose allocators must outlive it. A call that fails changes nothing.
class LooseSearch : public Fallible {
 public:
  /// With nothing to do. Allocates nothing.
  LooseSearch() noexcept = default;
  explicit LooseSearch(Allocator* allocator) noexcept : allocator_(allocator) {}
  LooseSearch(const LooseSearch& other) noexcept;
  LooseSearch(LooseSearch&& other) noexcept
      : Fallible(other), allocator_(other.allocator_), queue_(std::exchange(other.queue_, nullptr)) {}
  LooseSearch& operator=(LooseSearch other) noexcept;
  ~LooseSearch();

  /// Adds what an edit, a restore or a delta changed. Add reports in the order of their changes, those of fills too.
  Status add(const EditReport& report);

  /// Searches as `find_loose` does, and goes on with what earlier calls left. Each island is one of the terrain as it
  /// is now, ready to be detached. The anchors and `was_anchored` apply to the reports added since the last call.
  /// Fails as `find_loose` does.
  Result<LooseIslands> run(const TerrainView& terrain, std::span<const Shape> anchors = {},
                           const LooseOptions& options = {});

  /// Whether `run` has nothing to do.
  [[nodiscard]] bool finished() const;

  /// A copy, and assigning it back, as a `Match` asks for them. Both take constant time.
  [[nodiscard]] Result<LooseSearch> snapshot() const;
  Status restore(const LooseSearch& snapshot);
  /// A hash of all that a snapshot holds, the same on every platform. Allocates nothing.
  [[nodiscard]] std::uint64_t checksum() const;
  /// The same as bytes, and a `restore` from them. They fail as `karst::save` and `karst::load` do. An unfinished
  /// search is about as large as a save of its terrain, and `load` takes its earlier steps again.
  Result<Array<std::uint8_t>> save() const;
  Status load(ListView<std::uint8_t> bytes, const LoadOptions& options = {});

 private:
  friend struct detail::LooseSearchAccess;
  Allocator* allocator_ = nullptr;
  detail::LooseQueue* queue_ = nullptr;
};

struct LooseIslands {
  Array<Island> islands;  ///< Largest first. None is anchored.
  /// False if the budget ran out. The islands are loose all the same, and `rest` finds the others.
  bool complete = true;
  std::int64_t steps = 0;  ///< Taken in all, those in the changed chunks included.
  /// The search as this call left it, to be run in later frames.
  LooseSearch rest{};

  friend void mark_failed(LooseIslands& loose, const Error& cause) {
    mark_failed(loose.islands, cause);
    mark_failed(loose.rest, cause);
    loose.complete = false;
  }
};

/// The islands that an edit, a restore or a delta left without an anchor. Ground that it did not touch stays, and
/// which ground falls does not depend on where the chunks lie. All sides of a cut are searched in lockstep, so cutting
/// a piece off costs about twice that piece, however large the rest is.
/// The report may be of any age: it gives what is left of the islands that its own edit cut loose.
/// A restore that goes back, or to another terrain's ground, gives none. Floating ground that is new in a delta stays.
/// Fails with `invalid_argument` for a negative budget, or `stale_handle` for another terrain's report.
Result<LooseIslands> find_loose(const TerrainView& terrain, const EditReport& report,
                                std::span<const Shape> anchors = {}, const LooseOptions& options = {});

struct CrumbOptions {
  /// Islands with less than this go. It is twice the area, in square units; the default is 4 px².
  std::int64_t min_twice_area = 2 * 4 * units_per_pixel * units_per_pixel;
  /// Ground thinner than this goes too, attached or not: 0 (none does) to 16 px. That can cut islands loose.
  Length min_thickness;
};

/// Removes the crumbs that have ground in some chunks, and the slivers there. Indestructible material stays, and so do
/// the crumbs that hold any or meet an anchor, and the slivers within `min_thickness` of an anchor.
/// Fails with `invalid_argument` for an option out of range.
Result<EditReport> remove_crumbs(Terrain& terrain, ListView<ChunkId> chunks, const CrumbOptions& options = {},
                                 std::span<const Shape> anchors = {});

/// The same around the shapes of the edit that gave a report. That is quicker, and spares the rest of their chunks.
/// Fails also with `stale_handle` for another terrain's report.
Result<EditReport> remove_crumbs_near(Terrain& terrain, const EditReport& report, const CrumbOptions& options = {},
                                      std::span<const Shape> anchors = {});

/// One island as a terrain of its own, with the materials, options and allocator of the one it came from.
struct Fragment {
  Terrain terrain;
  /// Where its (0, 0) lay in that terrain: a chunk corner near the island, so that nothing is rounded.
  Point origin;
};

struct Detached {
  Array<Fragment> fragments;
  EditReport report;  ///< Of the terrain that they left.

  friend void mark_failed(Detached& detached, const Error& cause) {
    mark_failed(detached.fragments, cause);
    mark_failed(detached.report, cause);
  }
};

/// Moves islands out of the terrain, exactly, into one fragment each in the same order. Costs their chunks.
/// Fails with `stale_handle`, or `invalid_argument` for an island that is listed twice; the index names it.
Result<Detached> detach(Terrain& terrain, ListView<Island> islands);

/// Detaches every island but the largest, largest first: for a fragment that has been dug. Visits every chunk.
Result<Detached> split(Terrain& terrain);

/// Cuts along the whole line through two points, and detaches each island of what lies on the side that from→to
/// turns towards with a positive angle: the +y side of a line that runs towards +x. Indestructible material stays.
/// Area changes only by the rounding of crossings. Visits every chunk.
/// Fails with `invalid_argument` if the points are equal, `out_of_range`, or `too_large` as an edit does.
Result<Detached> slice(Terrain& terrain, Point from, Point to);

inline constexpr int max_shatter_cells = 1024;

struct ShatterOptions {
  int cells = 8;  ///< 1 to `max_shatter_cells`.
  std::uint64_t seed = 0;
};

/// Breaks the ground within a region along the Voronoi cells of seeded points, and detaches each island of each
/// cell. Indestructible material stays. Area changes only by the rounding of crossings.
/// Fails with `invalid_argument` for a number of cells out of range, or as an edit does.
Result<Detached> shatter(Terrain& terrain, ShapeArg region, const ShatterOptions& options = {});

struct StampOptions {
  /// The gap that is closed to join a body to the ground is less than this: 0 (it never moves) to 16 px.
  Length reach = px(1);
};

/// Fills the ground's empty space with a body at a pose, material by material with the same ids. A body that would
/// only meet the ground at points, or miss it by less than `reach`, is moved just into it, so that the two join.
/// A fragment goes back exactly where it came from at `Pose{fragment.origin}`. One that was cut from beside slanted
/// indestructible ground can leave a gap of under a unit along that.
/// Fails with `invalid_argument` for a reach out of range, or as an edit does.
Result<EditReport> stamp(Terrain& ground, const TerrainView& body, const Pose& pose, const StampOptions& options = {});

/// The integer high · 2^64 + low.
struct WideInteger {
  std::int64_t high = 0;
  std::uint64_t low = 0;

  /// Rounded, for a physics engine.
  template <std::floating_point Real>
  [[nodiscard]] constexpr Real as() const {
    constexpr Real word = Real{4294967296} * Real{4294967296};
    if (high < 0) return -(static_cast<Real>(~high) * word + static_cast<Real>(~low) + 1);
    return static_cast<Real>(high) * word + static_cast<Real>(low);
  }
  friend constexpr bool operator==(WideInteger, WideInteger) = default;
};

/// Exact integrals over an area, in units, scaled so that they are integers. They are taken about the rounded
/// centroid c, so they lose nothing when turned into floats.
struct Moments {
  std::int64_t twice_area = 0;
  Point centroid;     ///< Rounded to the nearest unit. The true one is at c + (six_x, six_y) / (3 · twice_area).
  WideInteger six_x;  ///< 6 ∫ (x − c.x) dA
  WideInteger six_y;  ///< 6 ∫ (y − c.y) dA
  WideInteger twelve_inertia;  ///< 12 ∫ |p − c|² dA: the rotational inertia at a density of 1.

  friend constexpr bool operator==(const Moments&, const Moments&) = default;
};

/// Of all ground, or of some materials; all zero if there is none. Visits every chunk and allocates nothing.
Moments moments(const TerrainView& terrain, const MaterialSet& only = MaterialSet::all());

}  // namespace karst
