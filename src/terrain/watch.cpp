#include "terrain/watch.hpp"

#include "terrain/state.hpp"

namespace karst::detail {
namespace {

/// Spins, since a list is held for a few instructions for each of its watches.
class WatchersLock {
 public:
  explicit WatchersLock(TerrainWatchers& watchers) : locked_(watchers.locked) {
    while (locked_.exchange(true, std::memory_order_acquire)) {
    }
  }
  WatchersLock(const WatchersLock&) = delete;
  WatchersLock& operator=(const WatchersLock&) = delete;
  ~WatchersLock() { locked_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool>& locked_;
};

}  // namespace

void start_watching(TerrainWatch& watch, const TerrainView& view) {
  assert(!watch.list && watch.inbox);
  watch.list = &TerrainAccess::watchers(view);
  const WatchersLock lock(*watch.list);
  watch.previous = nullptr;
  watch.next = watch.list->first.load(std::memory_order_relaxed);
  if (watch.next) watch.next->previous = &watch;
  watch.list->first.store(&watch, std::memory_order_relaxed);
}

void stop_watching(TerrainWatch& watch) {
  TerrainWatchers* const list = std::exchange(watch.list, nullptr);
  if (!list) return;
  const WatchersLock lock(*list);
  if (watch.next) watch.next->previous = watch.previous;
  if (watch.previous) {
    watch.previous->next = watch.next;
  } else {
    list->first.store(watch.next, std::memory_order_relaxed);
  }
}

void end_watches(TerrainWatchers& watchers) {
  while (TerrainWatch* const watch = watchers.first.load(std::memory_order_relaxed)) stop_watching(*watch);
}

void raise_watch(TerrainWatch& watch) {
  if (std::exchange(watch.raised, true)) return;
  watch.next_raised = watch.inbox->exchange(&watch, std::memory_order_acq_rel);
}

void raise_watches(TerrainWatchers& watchers) {
  const WatchersLock lock(watchers);
  for (TerrainWatch* watch = watchers.first.load(std::memory_order_relaxed); watch; watch = watch->next)
    raise_watch(*watch);
}

}  // namespace karst::detail
