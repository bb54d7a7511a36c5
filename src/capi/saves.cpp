// Saves, deltas and digests.
#include "karst/c/saves.h"
#include "capi/bytes.hpp"
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "capi/reports.hpp"
#include "karst/save.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

karst_difference difference_to_c(const Difference& difference) {
  return {.kind = static_cast<karst_difference_kind>(difference.kind), .chunk = to_c(difference.chunk)};
}

}  // namespace

karst_status karst_save_kind(const uint8_t* bytes, size_t size, int32_t* out) {
  KARST_NEED_ARRAY(bytes, size);
  KARST_NEED(out);
  *out = static_cast<std::int32_t>(save_kind({bytes, size}));
  return KARST_OK;
}

void karst_load_options_init(karst_load_options* options) {
  if (options) *options = {.max_chunks = LoadOptions{}.max_chunks};
}

karst_status karst_save(const karst_view* view, uint8_t** out, size_t* out_size) {
  KARST_NEED(view);
  KARST_NEED(out);
  KARST_NEED(out_size);
  return give_bytes(save(*view->ground), view->allocator, out, out_size);
}

karst_status karst_load(const uint8_t* bytes, size_t size, const karst_load_options* options,
                        const karst_allocator* allocator, karst_terrain** out) {
  KARST_NEED_ARRAY(bytes, size);
  KARST_NEED(out);
  KARST_GET(memory, read_allocator(allocator));
  KARST_GET(terrain, load({bytes, size}, read_load_options(options), *memory));
  return give_terrain(*terrain, *memory, out);
}

karst_status karst_save_delta(const karst_view* base, const karst_view* target, uint8_t** out, size_t* out_size) {
  KARST_NEED(base);
  KARST_NEED(target);
  KARST_NEED(out);
  KARST_NEED(out_size);
  return give_bytes(save_delta(*base->ground, *target->ground), target->allocator, out, out_size);
}

karst_status karst_apply_delta(karst_terrain* terrain, const uint8_t* bytes, size_t size,
                               const karst_load_options* options, karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED_ARRAY(bytes, size);
  return give_report(terrain, apply_delta(terrain->value, {bytes, size}, read_load_options(options)), report);
}

karst_status karst_save_digest(const karst_view* view, uint8_t** out, size_t* out_size) {
  KARST_NEED(view);
  KARST_NEED(out);
  KARST_NEED(out_size);
  return give_bytes(save_digest(*view->ground), view->allocator, out, out_size);
}

karst_status karst_first_difference(const karst_view* mine, const karst_view* theirs, karst_difference* out) {
  KARST_NEED(mine);
  KARST_NEED(theirs);
  KARST_NEED(out);
  *out = difference_to_c(first_difference(*mine->ground, *theirs->ground));
  return KARST_OK;
}

karst_status karst_first_difference_from_digest(const karst_view* mine, const uint8_t* digest, size_t size,
                                                karst_difference* out) {
  KARST_NEED(mine);
  KARST_NEED_ARRAY(digest, size);
  KARST_NEED(out);
  KARST_GET(difference, first_difference(*mine->ground, std::span(digest, size)));
  *out = difference_to_c(*difference);
  return KARST_OK;
}
