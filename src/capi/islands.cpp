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
  KARST_GET(loose, find_loose(*view->ground, *report, *shapes, read_loose_options(options)));
  KARST_GET(islands, make_array<karst_island>(loose->islands, view->allocator, island_to_c));
  *out = {.steps = loose->steps,
          .islands = islands->release(),
          .island_count = loose->islands.size(),
          .complete = loose->complete};
  return KARST_OK;
}

void karst_crumb_options_init(karst_crumb_options* options) {
  constexpr CrumbOptions defaults;
  if (options) *options = {.min_twice_area = defaults.min_twice_area, .min_thickness = defaults.min_thickness.units()};
}

karst_status karst_remove_crumbs(karst_terrain* terrain, const karst_chunk_id* chunks, size_t count,
                                 const karst_crumb_options* options, karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED_ARRAY(chunks, count);
  KARST_GET(settings, read_options(options));
  return give_report(terrain, remove_crumbs(terrain->value, from_c(chunks, count), *settings), report);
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
