#include "effects/near_ground.hpp"

#include "karst/point_maths.hpp"
#include "query/nearest.hpp"

namespace karst::detail {
namespace {

Nearest surface_within(const TerrainSolid& solid, Point point, std::int32_t reach, bool inside) {
  NearestSearch search(point, units(reach));
  search.add_all(solid);
  return search.result(inside);
}

}  // namespace

bool is_near_ground(const TerrainSolid& solid, Point point, std::int32_t reach) {
  return surface_within(solid, point, reach, false).found || solid.locate(point).where == Where::inside;
}

std::optional<Point> way_out(const TerrainSolid& solid, Point point, std::int32_t reach) {
  const Nearest surface = surface_within(solid, point, reach, true);
  for (int step = 0; surface.found && step <= 4; ++step) {
    const Point outside = surface.point + with_length(surface.normal.exact, units(step));
    if (in_range(outside) && solid.locate(outside).where == Where::outside) return outside;
  }
  return std::nullopt;
}

}  // namespace karst::detail
