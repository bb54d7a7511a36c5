#include "capi/convert.hpp"

#include <array>
#include <bit>

#include "capi/handles.hpp"

namespace karst::capi {

namespace {

using MaterialWords = std::array<std::uint64_t, 4>;
static_assert(std::bit_cast<MaterialWords>(MaterialSet{0, 65, 255}) == MaterialWords{1, 2, 0, std::uint64_t{1} << 63U});

}  // namespace

MaterialSet from_c(const karst_material_set* only) {
  if (!only) return MaterialSet::all();
  MaterialWords words{};
  for (std::size_t i = 0; i < words.size(); ++i)
    words[i] = only->words[2 * i] | std::uint64_t{only->words[2 * i + 1]} << 32U;
  return std::bit_cast<MaterialSet>(words);
}

karst_material_set to_c(const MaterialSet& set) {
  const auto words = std::bit_cast<MaterialWords>(set);
  karst_material_set halves{};
  for (std::size_t i = 0; i < 2 * words.size(); ++i)
    halves.words[i] = static_cast<std::uint32_t>(words[i / 2] >> (i % 2 * 32));
  return halves;
}

karst_hit to_c(const Hit& hit) {
  return {.time = {hit.time.numerator, hit.time.denominator},
          .found = hit.found,
          .material = hit.material,
          .point = to_c(hit.point),
          .normal = to_c(hit.normal)};
}

karst_hit to_c(const ShapeHit& hit) {
  karst_hit converted = to_c(static_cast<const Hit&>(hit));
  converted.stop = to_c(hit.stop);
  return converted;
}

karst_nearest to_c(const Nearest& nearest) {
  return {.found = nearest.found,
          .inside = nearest.inside,
          .point = to_c(nearest.point),
          .distance = nearest.distance.units(),
          .material = nearest.material,
          .normal = to_c(nearest.normal)};
}

Result<Edit> read_edit(const karst_edit& edit) {
  if (!edit.shape) return invalid("edit.shape: must not be null");
  if (!is_constant(edit.kind, KARST_EDIT_ERASE)) return invalid("edit.kind: not one of its constants");
  const auto material = read_material_id(edit.material);
  KARST_TRY(material);
  return Edit{static_cast<EditKind>(edit.kind), edit.shape->value, *material, from_c(edit.only)};
}

Result<Tasks> read_tasks(const karst_task_runner* tasks) {
  if (!tasks) return Tasks{};
  if (!tasks->run) return invalid("tasks.run: must not be null");
  return Tasks{{.workers = tasks->workers, .run = tasks->run, .context = tasks->context}};
}

}  // namespace karst::capi
