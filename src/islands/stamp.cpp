#include "core/errors.hpp"
#include "karst/islands.hpp"
#include "terrain/history/draft.hpp"

namespace karst {

Result<EditReport> stamp(Terrain& ground, const TerrainView& body, const Pose& pose) {
  KARST_TRY(body.status());
  Allocator* const allocator = detail::TerrainAccess::state(ground).allocator;
  Result<Terrain> draft = detail::create_draft(ground);
  KARST_TRY(draft);
  // Outlines of materials share their vertices where they meet, so they still meet once those are rounded.
  for (int id = 1; id <= body.material_count(); ++id) {
    const auto material = static_cast<MaterialId>(id);
    if (body.twice_area(material) == 0) continue;
    const Result<Shape> posed = transform(body.outline(material), pose, allocator);
    KARST_TRY(detail::edit_verbatim(*draft, EditKind::fill, posed, material));
  }
  return detail::commit_draft(ground, *draft);
}

}  // namespace karst
