// The terrain colliders of a world, in a tree of their own.
//
// Their ground may be edited or replaced at any time, and may then lie anywhere. So the world watches each terrain, and
// a search visits those that have been edited since the last step wherever it looks.
#pragma once

#include "query/spatial/box_tree.hpp"
#include "terrain/watch.hpp"
#include "world/collider.hpp"
#include "world/small_terrain.hpp"

namespace karst::detail {

/// What the world knows of a terrain's ground, in the terrain's own frame.
struct TerrainMeasure {
  /// Identifies the ground that was measured, so that an edit since then can be told.
  std::uint64_t ground = 0;
  /// Around the chunks that hold any.
  Box chunk_bounds;
  /// None unless it is small.
  SmallOutlineRef outline;

  [[nodiscard]] static std::uint64_t ground_of(const TerrainView& terrain) {
    const State& state = TerrainAccess::state(terrain);
    return state.hash_sum + static_cast<std::uint64_t>(state.shift);
  }
  /// Around the ground when it is turned about (0, 0).
  [[nodiscard]] Box turned_bounds(Turn turn) const;
};

/// If the ground still spans `likely_bounds`, that costs their rim; otherwise it visits every chunk.
/// Fails only with `out_of_memory`.
Result<TerrainMeasure> measure_terrain(const TerrainView& terrain, const Box& likely_bounds, Allocator* allocator);

/// The part of a box, which may be empty, that lies within `world_box` once it is moved.
Box placed_in_world(const Box& box, Point position);

struct TerrainEntry {
  /// The slot of its collider.
  std::uint32_t index = 0;
  const TerrainView* terrain = nullptr;
  /// As of the last step, or of when it was added.
  TerrainMeasure measure;
  /// `measure.turned_bounds(turn)`, which a plain move need not work out again.
  Turn turn;
  Box turned_bounds;
  /// Around that ground in the world, now and before.
  Box bounds;
  Box previous_bounds;
  /// The box of its leaf in the tree, which holds both and leaves room to move. Empty if it has none.
  Box loose_bounds;

  /// Whether the ground differs from what was measured, so that the bounds mean nothing.
  [[nodiscard]] bool edited() const { return TerrainMeasure::ground_of(*terrain) != measure.ground; }
};

/// An entry is named by its place, which changes when another is removed.
class TerrainList {
 public:
  explicit TerrainList(Allocator* allocator) : entries_(allocator), tree_(allocator), watches_(allocator) {}
  TerrainList(const TerrainList&) = delete;
  TerrainList& operator=(const TerrainList&) = delete;
  ~TerrainList() { stop_watching_from(0); }

  /// For the list of a world, while it is empty. That of a snapshot is never searched, and so watches nothing.
  void watch_terrains() { watching_ = true; }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] const TerrainEntry* begin() const { return entries_.begin(); }
  [[nodiscard]] const TerrainEntry* end() const { return entries_.end(); }
  const TerrainEntry& operator[](std::size_t place) const { return entries_[place]; }

  /// Makes room for so many entries, after which no other call needs memory.
  [[nodiscard]] bool reserve(std::size_t count);
  /// The most that it has had room for. The tree keeps the nodes of removed entries, so a copy needs that much too.
  [[nodiscard]] std::size_t room() const { return room_; }
  /// The terrains of both lists must be alive.
  void copy_from(const TerrainList& other);

  /// The new entry is the last, and has yet to be given a pose.
  void add(std::uint32_t index, const TerrainView& terrain, TerrainMeasure measure);
  /// The last entry takes its place.
  void remove(std::uint32_t place);
  void set_measure(std::uint32_t place, TerrainMeasure measure);
  void set_pose(std::uint32_t place, const Pose& pose);
  /// Makes the previous bounds hold all that a turn has swept, given how far its arcs bulge.
  void widen_past(std::uint32_t place, std::int32_t bulge);
  /// Makes where it is also where it was.
  void settle(std::uint32_t place);
  /// For when every edited terrain has been measured again.
  void forget_edits();

  /// Calls visit(place) for each terrain that differs from its measure, in no fixed order.
  template <class Visit>
  void for_each_edited(Visit&& visit) const {
    for (const TerrainWatch* watch = raised_.load(std::memory_order_acquire); watch; watch = watch->next_raised) {
      if (watch->index < size() && entries_[watch->index].edited()) visit(watch->index);
    }
  }

  /// Calls visit(const TerrainEntry&) for those, and for each that meets the box where it is, was, or in between.
  template <class Visit>
  void for_each_near(const Box& box, Visit&& visit) const {
    for_each_edited([&](std::uint32_t place) { visit(entries_[place]); });
    tree_.for_each(box, [&](std::uint32_t place) {
      const TerrainEntry& entry = entries_[place];
      if (joined(entry.bounds, entry.previous_bounds).meets(box) && !was_edited(place)) visit(entry);
      return true;
    });
  }

  /// The same for where they are now, and a region that the visitor may narrow.
  template <class Visit>
  void search(const Region& region, Visit&& visit) const {
    for_each_edited([&](std::uint32_t place) { visit(entries_[place]); });
    tree_.search(region, [&](std::uint32_t place) {
      const TerrainEntry& entry = entries_[place];
      if (!entry.bounds.empty() && region.meets(entry.bounds) && !was_edited(place)) visit(entry);
      return true;
    });
  }

 private:
  [[nodiscard]] bool was_edited(std::uint32_t place) const {
    return watches_[place].raised && entries_[place].edited();
  }
  void watch(std::uint32_t place);
  void stop_watching_from(std::size_t place);
  void set_loose_bounds(std::uint32_t place, const Box& box);

  Array<TerrainEntry> entries_;
  BoxTree tree_;
  /// By place. Those past the last entry watch nothing, but may still be raised.
  Array<TerrainWatch> watches_;
  RaisedWatches raised_{nullptr};
  std::size_t room_ = 0;
  bool watching_ = false;
};

}  // namespace karst::detail
