// Blasts that hard ground weakens and indestructible ground stops.
//
// A blast's radius is a budget that is spent along each straight line from its centre. A pixel of air costs 1, and a
// pixel of ground its `Material::hardness`. Indestructible ground of any thickness stops it, and so casts a shadow.
//  - A centre inside indestructible ground reaches nothing. One on its surface reaches the open side.
//  - A radius of zero reaches nothing.
//  - Nothing farther away than `max_blast_radius` is reached, however soft the ground.
//
// Each call fails with `invalid_argument` for a negative radius, `too_large` beyond `max_blast_radius`, and
// `out_of_range` if the centre, or anything that is reached, lies at the coordinate limit.
#pragma once

#include <optional>

#include "karst/terrain.hpp"

namespace karst {

inline constexpr Length max_blast_radius = px(16384);

struct BlastOptions {
  /// What the rim is painted with. Without it there is no rim, nor with `no_material`, unless that is the id of a
  /// failed `add_material`.
  std::optional<MaterialId> scorch{};
  /// The rim is what this much more budget would reach, so it is thinner in hard ground and absent in a shadow.
  Length rim = px(4);
  /// The materials that the rim may change.
  MaterialSet scorches = MaterialSet::all();
};

/// Removes what the budget reaches, to within 1/2 px, and scorches the rim, as one edit. The terrain's `snap` does not
/// apply, since it could carry the crater through a shield. It also fails as a `Terrain::paint` of its circle
/// or of its rim does, and with `invalid_argument` for a negative rim. Where all ground has a hardness of 1, it is a
/// dig with `circle`.
Result<EditReport> blast(Terrain& terrain, Point centre, Length radius, const BlastOptions& options = {});

/// The brush that `blast` would dig with: all that it reaches, air included. It ends up to 2 px inside indestructible
/// ground, so that it leaves no film of soil there. Costs the edges within reach, times those that one line crosses.
Result<Shape> blast_shape(const TerrainView& terrain, Point centre, Length radius, Allocator* allocator = nullptr);

/// How much of the budget is left at a point, rounded to a unit: `radius` at the centre, and zero where the blast does
/// not reach. For damage, ask before the blast removes the cover. A line that only grazes ground is not slowed by it.
/// Any point is allowed. Costs the edges along the line, and allocates nothing.
Result<Length> blast_strength(const TerrainView& terrain, Point centre, Length radius, Point point);

}  // namespace karst
