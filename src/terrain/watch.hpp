// How a world learns that a terrain of its has changed, without asking each of them.
#pragma once

#include <atomic>
#include <cstdint>

#include "karst/terrain.hpp"

namespace karst::detail {

/// The watches that have been raised, as a stack. Terrains that are edited on different threads may share one.
using RaisedWatches = std::atomic<TerrainWatch*>;

/// One party's interest in one view. It must not move while it watches.
struct TerrainWatch {
  /// Where it goes when the view changes, unless it is `raised` already. Its owner lowers it, and empties that stack.
  RaisedWatches* inbox = nullptr;
  TerrainWatch* next_raised = nullptr;
  bool raised = false;
  /// For the watch's owner, to tell its watches apart.
  std::uint32_t index = 0;

  /// The view's list, or null if it watches none.
  TerrainWatchers* list = nullptr;
  TerrainWatch* previous = nullptr;
  TerrainWatch* next = nullptr;
};

/// Several threads may start and stop watching one view at once.
void start_watching(TerrainWatch& watch, const TerrainView& view);
void stop_watching(TerrainWatch& watch);

/// For a view that is being destroyed, which a `shared_ptr` that owns nothing does not prevent.
void end_watches(TerrainWatchers& watchers);

void raise_watch(TerrainWatch& watch);
void raise_watches(TerrainWatchers& watchers);

/// Tells whoever watches a view that it is about to change.
inline void notify(TerrainWatchers& watchers) {
  if (watchers.first.load(std::memory_order_relaxed)) raise_watches(watchers);
}

}  // namespace karst::detail
