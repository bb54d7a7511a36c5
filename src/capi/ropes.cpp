// Ropes.
#include "capi/bytes.hpp"
#include "capi/characters.hpp"
#include "capi/convert.hpp"
#include "capi/effects.hpp"
#include "capi/handles.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

karst_status give_rope_events(const Result<RopeEvents>& result, karst_rope_events* events) {
  KARST_CHECK(result);
  if (events) *events = to_c(*result);
  return KARST_OK;
}

}  // namespace

karst_status karst_rope_create(const karst_allocator* allocator, karst_rope** out) {
  return create_handle(allocator, out);
}

void karst_rope_destroy(karst_rope* rope) { Destroy()(rope); }

karst_status karst_rope_attach(karst_rope* rope, const karst_view* terrain, int32_t anchor_x, int32_t anchor_y,
                               int32_t end_x, int32_t end_y, const karst_material_set* only,
                               karst_rope_events* events) {
  KARST_NEED(rope);
  KARST_NEED(terrain);
  return give_rope_events(
      rope->value.attach(*terrain->ground, Point{anchor_x, anchor_y}, Point{end_x, end_y}, from_c(only)), events);
}

karst_status karst_rope_release(karst_rope* rope) {
  KARST_NEED(rope);
  rope->value.release();
  return KARST_OK;
}

karst_status karst_rope_move_end(karst_rope* rope, const karst_view* terrain, int32_t x, int32_t y,
                                 karst_rope_events* events) {
  KARST_NEED(rope);
  KARST_NEED(terrain);
  return give_rope_events(rope->value.move_end(*terrain->ground, Point{x, y}), events);
}

karst_status karst_rope_update(karst_rope* rope, const karst_view* terrain, karst_rope_events* events) {
  KARST_NEED(rope);
  KARST_NEED(terrain);
  return give_rope_events(rope->value.update(*terrain->ground), events);
}

karst_status karst_rope_get_info(const karst_rope* rope, karst_rope_info* out) {
  KARST_NEED(rope);
  KARST_NEED(out);
  const std::span<const Point> points = rope->value.points();
  *out = {mirror<karst_point>(points.data()), points.size(), rope->value.taut_length().units(),
          rope->value.length().units()};
  return KARST_OK;
}

karst_status karst_rope_pay_out(karst_rope* rope, int32_t amount) {
  KARST_NEED(rope);
  rope->value.pay_out(units(amount));
  return KARST_OK;
}

karst_status karst_rope_restrain(const karst_rope* rope, const karst_velocity* velocity, karst_velocity* out) {
  KARST_NEED(rope);
  KARST_NEED(velocity);
  KARST_NEED(out);
  *out = to_c(rope->value.restrain(from_c(*velocity)));
  return KARST_OK;
}

karst_status karst_grip_of(const karst_character* character, karst_point* out) {
  KARST_NEED(character);
  KARST_NEED(out);
  KARST_GET(state, read_character(*character));
  *out = to_c(grip_of(*state));
  return KARST_OK;
}

karst_status karst_rope_restore(karst_rope* rope, const karst_rope* snapshot) {
  KARST_NEED(rope);
  KARST_NEED(snapshot);
  return finish(rope->value.restore(snapshot->value));
}

karst_status karst_rope_checksum(const karst_rope* rope, uint64_t* out) {
  KARST_NEED(rope);
  KARST_NEED(out);
  *out = rope->value.checksum();
  return KARST_OK;
}

karst_status karst_rope_save(const karst_rope* rope, uint8_t** out, size_t* out_size) {
  KARST_NEED(rope);
  KARST_NEED(out);
  KARST_NEED(out_size);
  return give_bytes(rope->value.save(), rope->allocator, out, out_size);
}

karst_status karst_rope_load(karst_rope* rope, const uint8_t* bytes, size_t size) {
  KARST_NEED(rope);
  KARST_NEED_ARRAY(bytes, size);
  return finish(rope->value.load({bytes, size}));
}
