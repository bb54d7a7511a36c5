// Digging, filling and painting.
#include "capi/convert.hpp"
#include "capi/handles.hpp"
#include "capi/reports.hpp"

using namespace karst;
using namespace karst::capi;

namespace {

karst_status apply_one(karst_terrain* terrain, EditKind kind, const karst_shape* shape, std::uint32_t material,
                       const karst_material_set* only, karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED(shape);
  KARST_GET(id, read_material_id(material));
  return give_report(terrain, terrain->value.apply(Edit{kind, shape->value, *id, from_c(only)}), report);
}

karst_status apply_batch(decltype(apply_unsnapped) apply, karst_terrain* terrain, const karst_edit* edits,
                         std::size_t count, const karst_task_runner* tasks, karst_edit_report* report) {
  KARST_NEED(terrain);
  KARST_NEED_ARRAY(edits, count);
  KARST_GET(runner, read_tasks(tasks));
  KARST_GET(batch, read_list<Edit>(edits, count, terrain->allocator, read_edit));
  return give_report(terrain, apply(terrain->value, *batch, runner->get()), report);
}

}  // namespace

karst_status karst_terrain_dig(karst_terrain* terrain, const karst_shape* shape, const karst_material_set* only,
                               karst_edit_report* report) {
  return apply_one(terrain, EditKind::dig, shape, default_material, only, report);
}

karst_status karst_terrain_fill(karst_terrain* terrain, const karst_shape* shape, uint32_t material,
                                karst_edit_report* report) {
  return apply_one(terrain, EditKind::fill, shape, material, nullptr, report);
}

karst_status karst_terrain_paint(karst_terrain* terrain, const karst_shape* shape, uint32_t material,
                                 const karst_material_set* only, karst_edit_report* report) {
  return apply_one(terrain, EditKind::paint, shape, material, only, report);
}

karst_status karst_terrain_place(karst_terrain* terrain, const karst_shape* shape, uint32_t material,
                                 const karst_material_set* only, karst_edit_report* report) {
  return apply_one(terrain, EditKind::place, shape, material, only, report);
}

karst_status karst_terrain_erase(karst_terrain* terrain, const karst_shape* shape, const karst_material_set* only,
                                 karst_edit_report* report) {
  return apply_one(terrain, EditKind::erase, shape, default_material, only, report);
}

void karst_edit_init(karst_edit* edit) {
  if (edit) *edit = {.kind = KARST_EDIT_DIG, .material = default_material};
}

karst_status karst_terrain_apply(karst_terrain* terrain, const karst_edit* edits, size_t count,
                                 const karst_task_runner* tasks, karst_edit_report* report) {
  const auto apply = [](Terrain& ground, ListView<Edit> batch, const TaskRunner* runner) {
    return ground.apply(batch, runner);
  };
  return apply_batch(apply, terrain, edits, count, tasks, report);
}

karst_status karst_apply_unsnapped(karst_terrain* terrain, const karst_edit* edits, size_t count,
                                   const karst_task_runner* tasks, karst_edit_report* report) {
  return apply_batch(apply_unsnapped, terrain, edits, count, tasks, report);
}
