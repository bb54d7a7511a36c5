// Taking ground out of a terrain, and putting it back.
#include "capi/handles.hpp"
#include "capi/islands.hpp"
#include "capi/reports.hpp"

using namespace karst;
using namespace karst::capi;

struct karst_fragments : Handle<Array<Fragment>> {};

namespace {

/// The origin of a fragment that has been taken. No real one is out of range.
constexpr Point taken{INT32_MIN, INT32_MIN};

/// Calls cut(Terrain&) once nothing else can fail.
template <class Cut>
karst_status give_fragments(karst_terrain* terrain, karst_fragments** out, karst_edit_report* report, Cut cut) {
  KARST_GET(handle, make_handle<karst_fragments>(terrain->allocator));
  KARST_GET(detached, cut(terrain->value));
  (*handle)->value = std::move(detached->fragments);
  *out = handle->release();
  return give_report(terrain, detached->report, report);
}

Result<ShatterOptions> read_options(const karst_shatter_options* options) {
  if (!options) return ShatterOptions{};
  return ShatterOptions{.cells = options->cells, .seed = options->seed};
}

}  // namespace

karst_status karst_fragments_count(const karst_fragments* fragments, size_t* out) {
  KARST_NEED(fragments);
  KARST_NEED(out);
  *out = fragments->value.size();
  return KARST_OK;
}

karst_status karst_fragments_take(karst_fragments* fragments, size_t index, karst_terrain** out,
                                  karst_point* out_origin) {
  KARST_NEED(fragments);
  KARST_NEED(out);
  KARST_NEED(out_origin);
  KARST_REFUSE_UNLESS(index < fragments->value.size(), "index: there is no such fragment");
  Fragment& fragment = fragments->value[index];
  KARST_REFUSE_UNLESS(fragment.origin != taken, "index: that fragment has been taken");
  const karst_status status = give_terrain(fragment.terrain, fragments->allocator, out);
  if (status == KARST_OK) *out_origin = to_c(std::exchange(fragment.origin, taken));
  return status;
}

void karst_fragments_destroy(karst_fragments* fragments) { Destroy{}(fragments); }

karst_status karst_detach(karst_terrain* terrain, const karst_island* islands, size_t count, karst_fragments** out,
                          karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED_ARRAY(islands, count);
  KARST_NEED(out);
  KARST_GET(list, read_list<Island>(islands, count, terrain->allocator, read_island));
  return give_fragments(terrain, out, report, [&](Terrain& ground) { return detach(ground, *list); });
}

karst_status karst_split(karst_terrain* terrain, karst_fragments** out, karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED(out);
  return give_fragments(terrain, out, report, split);
}

karst_status karst_slice(karst_terrain* terrain, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y,
                         karst_fragments** out, karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED(out);
  return give_fragments(terrain, out, report, [&](Terrain& ground) {
    return slice(ground, Point{from_x, from_y}, Point{to_x, to_y});
  });
}

void karst_shatter_options_init(karst_shatter_options* options) {
  constexpr ShatterOptions defaults;
  if (options) *options = {.seed = defaults.seed, .cells = defaults.cells};
}

karst_status karst_shatter(karst_terrain* terrain, const karst_shape* region, const karst_shatter_options* options,
                           karst_fragments** out, karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED(region);
  KARST_NEED(out);
  KARST_GET(settings, read_options(options));
  return give_fragments(terrain, out, report,
                        [&](Terrain& ground) { return shatter(ground, region->value, *settings); });
}

karst_status karst_stamp(karst_terrain* terrain, const karst_view* body, const karst_pose* pose,
                         karst_edit_report* report) {
  return karst_stamp_within(terrain, body, pose, StampOptions().reach.units(), report);
}

karst_status karst_stamp_within(karst_terrain* terrain, const karst_view* body, const karst_pose* pose, int32_t reach,
                                karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED(body);
  return give_report(terrain, stamp(terrain->value, *body->ground, from_c(pose), {units(reach)}), report);
}
