// Making and destroying terrains and snapshots.
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "capi/reports.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

/// Lends a `shared_ptr` the room inside a handle, and destroys the handle when that comes back.
template <class T>
struct RoomInHandle {
  using value_type = T;

  explicit RoomInHandle(karst_view* owner) : view(owner) {}
  template <class U>
  RoomInHandle(const RoomInHandle<U>& other) : view(other.view) {}

  T* allocate(std::size_t /*count*/) {
    static_assert(sizeof(T) <= sizeof(karst_view::counts));
    return reinterpret_cast<T*>(view->counts);
  }
  void deallocate(T* /*counts*/, std::size_t /*count*/) {
    view->is_snapshot ? Destroy{}(static_cast<karst_snapshot*>(view)) : Destroy{}(static_cast<karst_terrain*>(view));
  }
  template <class U>
  bool operator==(const RoomInHandle<U>& other) const {
    return view == other.view;
  }

  karst_view* view;
};

void start_sharing(karst_view* view, const TerrainView* ground) {
  view->ground = {ground, [](const TerrainView* /*dies_with_the_handle*/) {}, RoomInHandle<std::byte>(view)};
}

void drop_callers_share(karst_view* view) {
  // Moved out first, since the pointer lives in what it may destroy.
  if (view) std::shared_ptr<const TerrainView>(std::move(view->ground)).reset();
}

karst_terrain_options options_to_c(const TerrainOptions& options) {
  return {
      .snap = options.snap.units(), .tolerance = options.tolerance.units(), .max_edit_chunks = options.max_edit_chunks};
}

Result<TerrainOptions> read_options(const karst_terrain_options* options) {
  if (!options) return TerrainOptions{};
  return TerrainOptions{.snap = units(options->snap),
                        .tolerance = units(options->tolerance),
                        .max_edit_chunks = options->max_edit_chunks};
}

}  // namespace

karst_status capi::give_terrain(Terrain& terrain, Allocator* allocator, karst_terrain** out) {
  KARST_GET(handle, make_handle<karst_terrain>(allocator));
  KARST_CHECK(start_reports(**handle, terrain));
  *out = handle->release();
  (*out)->value = std::move(terrain);
  start_sharing(*out, &(*out)->value);
  return KARST_OK;
}

karst_status capi::give_snapshot(Result<Snapshot> snapshot, Allocator* allocator, karst_snapshot** out) {
  KARST_CHECK(snapshot);
  KARST_GET(handle, make_handle<karst_snapshot>(allocator));
  *out = handle->release();
  (*out)->is_snapshot = true;
  (*out)->value = std::move(*snapshot);
  start_sharing(*out, &(*out)->value);
  return KARST_OK;
}

const karst_view* karst_terrain_view(const karst_terrain* terrain) { return terrain; }
const karst_view* karst_snapshot_view(const karst_snapshot* snapshot) { return snapshot; }

void karst_terrain_options_init(karst_terrain_options* options) {
  if (options) *options = options_to_c(TerrainOptions());
}

karst_status karst_view_options(const karst_view* view, karst_terrain_options* out) {
  KARST_NEED(view);
  KARST_NEED(out);
  *out = options_to_c(view->ground->options());
  return KARST_OK;
}

karst_status karst_terrain_create(const karst_terrain_options* options, const karst_allocator* allocator,
                                  karst_terrain** out) {
  KARST_NEED(out);
  KARST_GET(settings, read_options(options));
  KARST_GET(memory, read_allocator(allocator));
  KARST_GET(terrain, Terrain::create(*settings, *memory));
  return give_terrain(*terrain, *memory, out);
}

karst_status karst_terrain_create_from(const karst_snapshot* snapshot, karst_terrain** out) {
  KARST_NEED(snapshot);
  KARST_NEED(out);
  KARST_GET(terrain, Terrain::create(snapshot->value));
  return give_terrain(*terrain, snapshot->allocator, out);
}

void karst_terrain_destroy(karst_terrain* terrain) { drop_callers_share(terrain); }

karst_status karst_snapshot_create(const karst_terrain* terrain, karst_snapshot** out) {
  KARST_NEED(terrain);
  KARST_NEED(out);
  const karst_status status = give_snapshot(terrain->value.snapshot(), terrain->allocator, out);
  if (status == KARST_OK) (*out)->reports = detail::recent_reports(terrain->value);
  return status;
}

karst_status karst_terrain_restore(karst_terrain* terrain, const karst_snapshot* snapshot, karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED(snapshot);
  return give_report(terrain, terrain->value.restore(snapshot->value), report);
}

void karst_snapshot_destroy(karst_snapshot* snapshot) { drop_callers_share(snapshot); }
