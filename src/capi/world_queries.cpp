// Questions about all the colliders of a world.
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "karst/c/world.h"

using namespace karst;
using namespace karst::capi;

namespace {

Result<ColliderFilter> read_filter(const karst_collider_filter* filter) {
  if (!filter) return ColliderFilter{};
  return ColliderFilter{.mask = filter->mask,
                        .solids = filter->solids != 0,
                        .one_ways = filter->one_ways != 0,
                        .sensors = filter->sensors != 0,
                        .hazards = filter->hazards != 0,
                        .ignore = from_c(filter->ignore)};
}

template <class T, class C>
karst_status give_with_collider(const Result<T>& answer, C* out) {
  KARST_CHECK(answer);
  *out = to_c(*answer);
  out->collider = to_c(answer->collider);
  return KARST_OK;
}

}  // namespace

void karst_collider_filter_init(karst_collider_filter* filter) {
  constexpr ColliderFilter defaults;
  if (!filter) return;
  *filter = {.mask = defaults.mask,
             .solids = defaults.solids,
             .one_ways = defaults.one_ways,
             .sensors = defaults.sensors,
             .hazards = defaults.hazards};
}

karst_status karst_world_locate(const karst_world* world, int32_t x, int32_t y, const karst_collider_filter* filter,
                                karst_collider_location** out, size_t* out_count) {
  KARST_NEED(world);
  KARST_NEED(out);
  KARST_NEED(out_count);
  KARST_GET(seen, read_filter(filter));
  const auto convert = [](const ColliderLocation& found) {
    return karst_collider_location{to_c(found.collider), static_cast<std::int32_t>(found.where), found.material};
  };
  return give_array(world->value.locate(Point{x, y}, *seen), world->allocator, out, out_count, convert);
}

karst_status karst_world_relate(const karst_world* world, const karst_shape* shape, int32_t x, int32_t y,
                                const karst_collider_filter* filter, karst_collider_relation** out, size_t* out_count) {
  KARST_NEED(world);
  KARST_NEED(shape);
  KARST_NEED(out);
  KARST_NEED(out_count);
  KARST_GET(seen, read_filter(filter));
  const auto convert = [](const ColliderRelation& found) {
    return karst_collider_relation{to_c(found.collider), static_cast<karst_relation>(found.relation), found.material};
  };
  return give_array(world->value.relate(shape->value, Point{x, y}, *seen), world->allocator, out, out_count, convert);
}

karst_status karst_world_cast_ray(const karst_world* world, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y,
                                  karst_boundary boundary, const karst_collider_filter* filter, karst_hit* out) {
  KARST_NEED(world);
  KARST_NEED_CONSTANT(boundary, KARST_BOUNDARY_INCLUDED);
  KARST_NEED(out);
  KARST_GET(seen, read_filter(filter));
  return give_with_collider(
      world->value.cast_ray(Point{from_x, from_y}, Point{to_x, to_y}, *seen, static_cast<Boundary>(boundary)), out);
}

karst_status karst_world_cast_shape(const karst_world* world, const karst_shape* shape, int32_t from_x, int32_t from_y,
                                    int32_t to_x, int32_t to_y, const karst_collider_filter* filter, karst_hit* out) {
  KARST_NEED(world);
  KARST_NEED(shape);
  KARST_NEED(out);
  KARST_GET(seen, read_filter(filter));
  return give_with_collider(world->value.cast_shape(shape->value, Point{from_x, from_y}, Point{to_x, to_y}, *seen),
                            out);
}

karst_status karst_world_line_of_sight(const karst_world* world, int32_t from_x, int32_t from_y, int32_t to_x,
                                       int32_t to_y, karst_boundary boundary, const karst_collider_filter* filter,
                                       karst_bool* out) {
  KARST_NEED(world);
  KARST_NEED_CONSTANT(boundary, KARST_BOUNDARY_INCLUDED);
  KARST_NEED(out);
  KARST_GET(seen, read_filter(filter));
  *out = world->value.line_of_sight(Point{from_x, from_y}, Point{to_x, to_y}, *seen, static_cast<Boundary>(boundary));
  return KARST_OK;
}

karst_status karst_world_nearest(const karst_world* world, int32_t x, int32_t y, int32_t reach,
                                 const karst_collider_filter* filter, karst_nearest* out) {
  KARST_NEED(world);
  KARST_NEED(out);
  KARST_GET(seen, read_filter(filter));
  return give_with_collider(world->value.nearest(Point{x, y}, units(reach), *seen), out);
}
