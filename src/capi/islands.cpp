// Finding islands, measuring ground and removing crumbs.
#include "capi/islands.hpp"
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "capi/reports.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

Result<CrumbOptions> read_options(const karst_crumb_options* options) {
  if (!options) return CrumbOptions{};
  return CrumbOptions{.min_twice_area = options->min_twice_area, .min_thickness = units(options->min_thickness)};
}

/// Fails with `stale_handle` for a list that the terrain lent with a report which it no longer keeps.
Result<std::span<const ChunkId>> read_chunks(const karst_terrain& terrain, const karst_chunk_id* chunks, size_t count) {
  const std::span<const ChunkId> list = from_c(chunks, count);
  if (terrain.lent_chunks.is_stale(list))
    return Error{ErrorCode::stale_handle, "chunks: they are those of a report that is too old"};
  return list;
}

karst_status give_loose(const Result<LooseIslands>& loose, Allocator* allocator, karst_loose_islands* out) {
  KARST_CHECK(loose);
  KARST_GET(islands, make_array<karst_island>(loose->islands, allocator, island_to_c));
  *out = {.steps = loose->steps,
          .islands = islands->release(),
          .island_count = loose->islands.size(),
          .complete = loose->complete};
  return KARST_OK;
}

}  // namespace

karst_status karst_find_islands(const karst_view* view, const karst_shape* const* anchors, size_t anchor_count,
                                karst_island** out, size_t* out_count) {
  KARST_NEED(view);
  KARST_NEED_ARRAY(anchors, anchor_count);
  KARST_NEED(out);
  KARST_NEED(out_count);
  KARST_GET(shapes, read_anchors(anchors, anchor_count, view->allocator));
  return give_array(find_islands(*view->ground, *shapes), view->allocator, out, out_count, island_to_c);
}

void karst_loose_options_init(karst_loose_options* options) {
  constexpr LooseOptions defaults;
  if (options) *options = {.budget = defaults.budget, .was_anchored = defaults.was_anchored};
}

karst_status karst_find_loose(const karst_view* view, const karst_edit_report* changes,
                              const karst_shape* const* anchors, size_t anchor_count,
                              const karst_loose_options* options, karst_loose_islands* out) {
  KARST_NEED(view);
  KARST_NEED(changes);
  KARST_NEED_ARRAY(anchors, anchor_count);
  KARST_NEED(out);
  KARST_GET(shapes, read_anchors(anchors, anchor_count, view->allocator));
  KARST_GET(report, read_report(*view, *changes));
  return give_loose(find_loose(*view->ground, *report, *shapes, read_loose_options(options)), view->allocator, out);
}

karst_status karst_loose_search_create(const karst_allocator* allocator, karst_loose_search** out) {
  return create_handle(allocator, out);
}

karst_status karst_loose_search_add(karst_loose_search* search, const karst_view* view,
                                    const karst_edit_report* changes) {
  KARST_NEED(search);
  KARST_NEED(view);
  KARST_NEED(changes);
  KARST_GET(report, read_report(*view, *changes));
  return finish(search->value.add(*report));
}

karst_status karst_loose_search_run(karst_loose_search* search, const karst_view* view,
                                    const karst_shape* const* anchors, size_t anchor_count,
                                    const karst_loose_options* options, karst_loose_islands* out) {
  KARST_NEED(search);
  KARST_NEED(view);
  KARST_NEED_ARRAY(anchors, anchor_count);
  KARST_NEED(out);
  KARST_GET(shapes, read_anchors(anchors, anchor_count, view->allocator));
  // A copy runs, since the islands would be lost if their array could not be made.
  LooseSearch next = search->value;
  const karst_status status =
      give_loose(next.run(*view->ground, *shapes, read_loose_options(options)), view->allocator, out);
  if (status == KARST_OK) search->value = std::move(next);
  return status;
}

karst_status karst_loose_search_finished(const karst_loose_search* search, karst_bool* out) {
  KARST_NEED(search);
  KARST_NEED(out);
  *out = search->value.finished();
  return KARST_OK;
}

karst_status karst_loose_search_assign(karst_loose_search* search, const karst_loose_search* other) {
  KARST_NEED(search);
  KARST_NEED(other);
  search->value = other->value;
  return KARST_OK;
}

void karst_loose_search_destroy(karst_loose_search* search) { Destroy{}(search); }

void karst_crumb_options_init(karst_crumb_options* options) {
  constexpr CrumbOptions defaults;
  if (options) *options = {.min_twice_area = defaults.min_twice_area, .min_thickness = defaults.min_thickness.units()};
}

karst_status karst_remove_crumbs(karst_terrain* terrain, const karst_chunk_id* chunks, size_t count,
                                 const karst_crumb_options* options, karst_edit_report* report) {
  return karst_remove_crumbs_anchored(terrain, chunks, count, options, nullptr, 0, report);
}

karst_status karst_remove_crumbs_anchored(karst_terrain* terrain, const karst_chunk_id* chunks, size_t count,
                                          const karst_crumb_options* options, const karst_shape* const* anchors,
                                          size_t anchor_count, karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED_ARRAY(chunks, count);
  KARST_NEED_ARRAY(anchors, anchor_count);
  KARST_GET(settings, read_options(options));
  KARST_GET(shapes, read_anchors(anchors, anchor_count, terrain->allocator));
  KARST_GET(list, read_chunks(*terrain, chunks, count));
  return give_report(terrain, remove_crumbs(terrain->value, *list, *settings, *shapes), report);
}

karst_status karst_remove_crumbs_near(karst_terrain* terrain, const karst_edit_report* changes,
                                      const karst_crumb_options* options, const karst_shape* const* anchors,
                                      size_t anchor_count, karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED(changes);
  KARST_NEED_ARRAY(anchors, anchor_count);
  KARST_GET(settings, read_options(options));
  KARST_GET(shapes, read_anchors(anchors, anchor_count, terrain->allocator));
  KARST_GET(edit, read_report(*terrain, *changes));
  return give_report(terrain, remove_crumbs_near(terrain->value, *edit, *settings, *shapes), report);
}

karst_status karst_view_moments(const karst_view* view, const karst_material_set* only, karst_moments* out) {
  KARST_NEED(view);
  KARST_NEED(out);
  const Moments sums = moments(*view->ground, from_c(only));
  *out = {.twice_area = sums.twice_area,
          .centroid = to_c(sums.centroid),
          .six_x = {sums.six_x.high, sums.six_x.low},
          .six_y = {sums.six_y.high, sums.six_y.low},
          .twelve_inertia = {sums.twelve_inertia.high, sums.twelve_inertia.low}};
  return KARST_OK;
}
