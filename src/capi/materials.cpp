// Materials, and sets of them.
#include "capi/convert.hpp"
#include "capi/handles.hpp"

using namespace karst;
using namespace karst::capi;

static_assert(KARST_HARDNESS_ONE == Hardness::steps_per_one);

namespace {

Result<std::string_view> read_name(const char* name, std::size_t length) {
  if (!name && length > 0) return invalid("name: must not be null");
  return length == KARST_ZERO_TERMINATED ? std::string_view(name) : std::string_view(name, length);
}

Result<Material> read_material(const karst_material& material) {
  const auto name = read_name(material.name, material.name_length);
  KARST_TRY(name);
  return Material{.name = *name,
                  .indestructible = material.indestructible != 0,
                  .hazard = material.hazard != 0,
                  .color = material.color,
                  .user_data = material.user_data,
                  .hardness = material.hardness == 0 ? Hardness() : Hardness::from_steps(material.hardness),
                  .can_fall = material.can_fall != 0};
}

karst_material material_to_c(const Material& material) {
  return {.user_data = material.user_data,
          .name = material.name.empty() ? "" : material.name.data(),
          .name_length = material.name.size(),
          .color = material.color,
          .indestructible = material.indestructible,
          .hazard = material.hazard,
          .hardness = material.hardness.steps(),
          .can_fall = material.can_fall};
}

}  // namespace

void karst_material_init(karst_material* material) {
  if (!material) return;
  *material = material_to_c({});
  material->name_length = KARST_ZERO_TERMINATED;
}

karst_status karst_material_set_insert(karst_material_set* set, uint32_t material) {
  KARST_NEED(set);
  KARST_CHECK(read_material_id(material));
  set->words[material / 32] |= 1U << material % 32;
  return KARST_OK;
}

karst_status karst_material_set_erase(karst_material_set* set, uint32_t material) {
  KARST_NEED(set);
  KARST_CHECK(read_material_id(material));
  set->words[material / 32] &= ~(1U << material % 32);
  return KARST_OK;
}

karst_status karst_terrain_add_material(karst_terrain* terrain, const karst_material* material, uint32_t* out) {
  KARST_NEED(terrain);
  KARST_NEED(material);
  KARST_NEED(out);
  KARST_GET(description, read_material(*material));
  KARST_GET(id, terrain->value.add_material(*description));
  *out = *id;
  return KARST_OK;
}

karst_status karst_terrain_set_material(karst_terrain* terrain, uint32_t id, const karst_material* material) {
  KARST_NEED(terrain);
  KARST_NEED(material);
  KARST_GET(material_id, read_material_id(id));
  KARST_GET(description, read_material(*material));
  return finish(terrain->value.set_material(*material_id, *description));
}

karst_status karst_view_material_count(const karst_view* view, uint32_t* out) {
  KARST_NEED(view);
  KARST_NEED(out);
  *out = view->ground->material_count();
  return KARST_OK;
}

karst_status karst_view_material(const karst_view* view, uint32_t id, karst_material* out) {
  KARST_NEED(view);
  KARST_NEED(out);
  if (id == no_material || id > static_cast<std::uint32_t>(view->ground->material_count()))
    return fail({ErrorCode::unknown_material, "id: not one of the terrain's materials"});
  *out = material_to_c(view->ground->material(static_cast<MaterialId>(id)));
  return KARST_OK;
}

karst_status karst_view_find_material(const karst_view* view, const char* name, size_t name_length, uint32_t* out) {
  KARST_NEED(view);
  KARST_NEED(out);
  KARST_GET(wanted, read_name(name, name_length));
  *out = view->ground->find_material(*wanted);
  return KARST_OK;
}
