// Projectiles.
#include <cstddef>

#include "capi/bytes.hpp"
#include "capi/convert.hpp"
#include "capi/effects.hpp"
#include "capi/handles.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

// The list and the hits are lent without a copy.
#define KARST_LENT(C, Cpp, field) \
  static_assert(offsetof(C, field) == offsetof(Cpp, field) && sizeof(C::field) == sizeof(Cpp::field))
KARST_LENT(karst_projectile, Projectile, position);
KARST_LENT(karst_projectile, Projectile, velocity);
KARST_LENT(karst_projectile, Projectile, radius);
KARST_LENT(karst_projectile, Projectile, sticky);
KARST_LENT(karst_projectile, Projectile, state);
KARST_LENT(karst_projectile, Projectile, touching);
KARST_LENT(karst_projectile, Projectile, user_data);
KARST_LENT(karst_projectile, Projectile, remainder);
KARST_LENT(karst_projectile_hit, ProjectileHit, speed);
KARST_LENT(karst_projectile_hit, ProjectileHit, index);
KARST_LENT(karst_projectile_hit, ProjectileHit, user_data);
KARST_LENT(karst_projectile_hit, ProjectileHit, position);
KARST_LENT(karst_projectile_hit, ProjectileHit, normal);
KARST_LENT(karst_projectile_hit, ProjectileHit, material);
#undef KARST_LENT
static_assert(static_cast<int>(ProjectileState::lost) == KARST_PROJECTILE_LOST);

Result<Projectile> projectile_from_c(const karst_projectile& given) {
  return Projectile{from_c(given.position),
                    from_c(given.velocity),
                    units(given.radius),
                    given.sticky != 0,
                    static_cast<ProjectileState>(given.state),
                    given.touching,
                    given.user_data,
                    from_c(given.remainder)};
}

karst_projectile_options projectile_options_to_c(const ProjectileOptions& options) {
  return {to_c(options.gravity),
          to_c(options.wind),
          options.rest_speed.fine,
          {options.rebound.bounce, options.rebound.friction},
          to_c(options.only)};
}

}  // namespace

karst_status karst_projectiles_create(const karst_allocator* allocator, karst_projectiles** out) {
  return create_handle(allocator, out);
}

void karst_projectiles_destroy(karst_projectiles* projectiles) { Destroy()(projectiles); }

void karst_projectile_options_init(karst_projectile_options* options) {
  if (options) *options = projectile_options_to_c({});
}

karst_status karst_projectiles_options(const karst_projectiles* projectiles, karst_projectile_options* out) {
  KARST_NEED(projectiles);
  KARST_NEED(out);
  *out = projectile_options_to_c(projectiles->value.options());
  return KARST_OK;
}

karst_status karst_projectiles_set_options(karst_projectiles* projectiles, const karst_projectile_options* options) {
  KARST_NEED(projectiles);
  if (!options) return finish(projectiles->value.set_options({}));
  return finish(projectiles->value.set_options({from_c(options->gravity),
                                                from_c(options->wind),
                                                {options->rebound.bounce, options->rebound.friction},
                                                Speed(options->rest_speed),
                                                from_c(&options->only)}));
}

karst_status karst_projectiles_set_rebound(karst_projectiles* projectiles, uint32_t material,
                                           const karst_rebound* rebound) {
  KARST_NEED(projectiles);
  KARST_NEED(rebound);
  KARST_GET(id, read_material_id(material));
  return finish(projectiles->value.set_rebound(*id, {rebound->bounce, rebound->friction}));
}

karst_status karst_projectiles_add(karst_projectiles* projectiles, const karst_projectile* added, size_t count) {
  KARST_NEED(projectiles);
  KARST_NEED_ARRAY(added, count);
  KARST_GET(list, read_list<Projectile>(added, count, projectiles->allocator, projectile_from_c));
  return finish(projectiles->value.add(*list));
}

karst_status karst_projectiles_set(karst_projectiles* projectiles, size_t first, const karst_projectile* values,
                                   size_t count) {
  KARST_NEED(projectiles);
  KARST_NEED_ARRAY(values, count);
  KARST_GET(list, read_list<Projectile>(values, count, projectiles->allocator, projectile_from_c));
  return finish(projectiles->value.set(first, *list));
}

karst_status karst_projectiles_remove(karst_projectiles* projectiles, size_t index) {
  KARST_NEED(projectiles);
  return finish(projectiles->value.remove(index));
}

karst_status karst_projectiles_clear(karst_projectiles* projectiles) {
  KARST_NEED(projectiles);
  projectiles->value.clear();
  return KARST_OK;
}

karst_status karst_projectiles_list(const karst_projectiles* projectiles, const karst_projectile** out,
                                    size_t* out_count) {
  KARST_NEED(projectiles);
  KARST_NEED(out);
  KARST_NEED(out_count);
  *out = mirror<karst_projectile>(projectiles->value.list().data());
  *out_count = projectiles->value.list().size();
  return KARST_OK;
}

karst_status karst_projectiles_step(karst_projectiles* projectiles, const karst_view* terrain,
                                    const karst_projectile_hit** out_hits, size_t* out_count) {
  KARST_NEED(projectiles);
  KARST_NEED(terrain);
  KARST_NEED(out_hits);
  KARST_NEED(out_count);
  KARST_GET(hits, projectiles->value.step(*terrain->ground));
  *out_hits = mirror<karst_projectile_hit>(hits->data());
  *out_count = hits->size();
  return KARST_OK;
}

karst_status karst_projectiles_preview(const karst_projectiles* projectiles, const karst_view* terrain,
                                       const karst_projectile* projectile, karst_point* out_path, size_t ticks,
                                       size_t* out_count) {
  KARST_NEED(projectiles);
  KARST_NEED(terrain);
  KARST_NEED(projectile);
  KARST_NEED_ARRAY(out_path, ticks);
  KARST_NEED(out_count);
  KARST_GET(path, projectiles->value.preview(*terrain->ground, *projectile_from_c(*projectile),
                                             {mirror<Point>(out_path), ticks}));
  *out_count = path->size();
  return KARST_OK;
}

karst_status karst_projectiles_restore(karst_projectiles* projectiles, const karst_projectiles* snapshot) {
  KARST_NEED(projectiles);
  KARST_NEED(snapshot);
  return finish(projectiles->value.restore(snapshot->value));
}

karst_status karst_projectiles_checksum(const karst_projectiles* projectiles, uint64_t* out) {
  KARST_NEED(projectiles);
  KARST_NEED(out);
  *out = projectiles->value.checksum();
  return KARST_OK;
}

karst_status karst_projectiles_save(const karst_projectiles* projectiles, uint8_t** out, size_t* out_size) {
  KARST_NEED(projectiles);
  KARST_NEED(out);
  KARST_NEED(out_size);
  return give_bytes(projectiles->value.save(), projectiles->allocator, out, out_size);
}

karst_status karst_projectiles_load(karst_projectiles* projectiles, const uint8_t* bytes, size_t size) {
  KARST_NEED(projectiles);
  KARST_NEED_ARRAY(bytes, size);
  return finish(projectiles->value.load({bytes, size}));
}

karst_status karst_launch_velocity(const karst_speed* speed, karst_angle direction, karst_velocity* out) {
  KARST_NEED(speed);
  KARST_NEED(out);
  *out = to_c(launch_velocity(Speed(*speed), Angle{direction}));
  return KARST_OK;
}
