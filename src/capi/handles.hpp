// The opaque types that more than one file looks into.
#pragma once

#include <cstddef>
#include <memory>

#include "capi/lent_chunks.hpp"
#include "capi/ownership.hpp"
#include "karst/c/terrain.h"
#include "karst/terrain.hpp"
#include "karst/world.hpp"

struct karst_shape : karst::capi::Handle<karst::Shape> {};
struct karst_world : karst::capi::Handle<karst::World> {};

/// What a terrain and a snapshot have in common. Worlds share their ownership with the caller.
struct karst_view {
  karst::Allocator* allocator = nullptr;
  bool is_snapshot = false;
  /// The caller's share. The handle is destroyed with the last one.
  std::shared_ptr<const karst::TerrainView> ground;
  /// Holds the counts of `ground`, since a `shared_ptr` has no way to report that memory ran out.
  alignas(std::max_align_t) std::byte counts[64];
};

struct karst_terrain : karst_view {
  karst::Terrain value;
  karst::capi::LentChunks lent_chunks;
};

struct karst_snapshot : karst_view {
  karst::Snapshot value;
  karst::detail::RecentReports reports;
};

namespace karst::capi {

/// Ends a C function with a handle. A terrain is moved from only on success.
karst_status give_shape(Result<Shape> shape, Allocator* allocator, karst_shape** out);
karst_status give_terrain(Terrain& terrain, Allocator* allocator, karst_terrain** out);
karst_status give_snapshot(Result<Snapshot> snapshot, Allocator* allocator, karst_snapshot** out);

}  // namespace karst::capi
