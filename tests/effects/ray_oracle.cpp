#include "ray_oracle.hpp"

#include <algorithm>
#include <cmath>

#include "support/must.hpp"
#include "support/validate.hpp"

namespace karst::test {

std::vector<Shape> outlines_of(const TerrainView& terrain) {
  std::vector<Shape> outlines;
  for (int id = 1; id <= terrain.material_count(); ++id)
    outlines.push_back(must(terrain.outline(static_cast<MaterialId>(id))));
  return outlines;
}

RayOracle::RayOracle(const TerrainView& terrain, const std::vector<Shape>& outlines, Point centre, double range)
    : terrain_(terrain), outlines_(outlines), centre_(centre), range_(range) {
  for (std::size_t m = 0; m < outlines.size(); ++m) {
    for (const Ring& ring : outlines[m].rings()) {
      const std::span<const Point> points = outlines[m].points(ring);
      for (std::size_t i = 0; i < points.size(); ++i) {
        const Point a = points[i] - centre;
        const Point b = points[(i + 1) % points.size()] - centre;
        if (std::max({std::min(a.x, b.x), std::min(a.y, b.y), -std::max(a.x, b.x), -std::max(a.y, b.y)}) > range)
          continue;
        sides_.push_back({1.0 * a.x, 1.0 * a.y, 1.0 * b.x - a.x, 1.0 * b.y - a.y, static_cast<MaterialId>(m + 1)});
      }
    }
  }
}

std::vector<RayOracle::Stretch> RayOracle::stretches(double angle) const {
  struct Crossing {
    double distance;
    MaterialId material;
    bool enters;
  };
  const double ux = std::cos(angle);
  const double uy = std::sin(angle);
  std::vector<Crossing> crossings;
  for (const Side& side : sides_) {
    if ((ux * side.y - uy * side.x > 0) == (ux * (side.y + side.dy) - uy * (side.x + side.dx) > 0)) continue;
    const double closing = ux * side.dy - uy * side.dx;
    const double distance = (side.x * side.dy - side.y * side.dx) / closing;
    if (distance > 0 && distance < range_) crossings.push_back({distance, side.material, closing < 0});
  }
  std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
    return std::abs(a.distance - b.distance) > 1e-7 ? a.distance < b.distance : a.enters < b.enters;
  });
  // A ray that clips a corner by a hair enters and leaves at once, in an order that the sort has lost.
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    for (std::size_t j = i + 1; j < crossings.size() && crossings[j].distance < crossings[i].distance + 1e-7; ++j) {
      if (crossings[i].material != crossings[j].material || crossings[i].enters == crossings[j].enters) continue;
      crossings[i].material = crossings[j].material = no_material;
      break;
    }
  }
  std::erase_if(crossings, [](const Crossing& crossing) { return crossing.material == no_material; });

  MaterialId material = !crossings.empty() && !crossings[0].enters ? crossings[0].material : no_material;
  constexpr std::int64_t fine = 1 << 12;
  for (std::size_t m = 0; crossings.empty() && m < outlines_.size(); ++m) {
    const std::int64_t x = centre_.x * fine + std::llround(ux * range_ / 2 * fine);
    const std::int64_t y = centre_.y * fine + std::llround(uy * range_ / 2 * fine);
    if (winding(rings_of(outlines_[m]), x, y, fine) != 0) material = static_cast<MaterialId>(m + 1);
  }
  std::vector<Stretch> all;
  double from = 0;
  for (const Crossing& crossing : crossings) {
    if (crossing.distance > from + 1e-7) all.push_back({from, crossing.distance, material});
    from = crossing.distance;
    material = crossing.enters ? crossing.material : no_material;
  }
  all.push_back({from, range_, material});
  return all;
}

double RayOracle::cost(MaterialId id) const {
  if (id == no_material) return 1;
  const Material material = terrain_.material(id);
  return material.indestructible ? HUGE_VAL : 1.0 * material.hardness.steps() / Hardness::steps_per_one;
}

double RayOracle::spent(double angle, double distance) const {
  double sum = 0;
  for (const Stretch& stretch : stretches(angle))
    if (stretch.from < distance - 1e-6) sum += (std::min(stretch.to, distance) - stretch.from) * cost(stretch.material);
  return sum;
}

double RayOracle::reach(double angle, double budget) const {
  for (const Stretch& stretch : stretches(angle)) {
    const double price = (stretch.to - stretch.from) * cost(stretch.material);
    if (price >= budget) return stretch.from + budget / cost(stretch.material);
    budget -= price;
  }
  return range_;
}

double RayOracle::clear(double angle, const MaterialSet& solid) const {
  for (const Stretch& stretch : stretches(angle))
    if (stretch.material != no_material && solid.contains(stretch.material)) return stretch.from;
  return range_;
}

bool star_agrees_near(const Extent& extent, Point offset, double tolerance, bool inside) {
  const double distance = std::hypot(offset.x, offset.y);
  const double angle = std::atan2(offset.y, offset.x);
  const double spread = distance > tolerance ? std::asin(tolerance / distance) : std::acos(-1.0);
  for (const int steps : {1, 8, 300}) {
    for (int step = -steps; step <= steps; ++step) {
      // The part of this ray that lies in the disc. The odd shift keeps it off the corners of the grid.
      const double turn = spread * step / (steps + 0.01) + 1e-9;
      const double half = std::sqrt(std::max(0.0, std::pow(tolerance, 2) - std::pow(distance * std::sin(turn), 2)));
      const double middle = distance * std::cos(turn);
      const double end = extent(angle + turn);
      if (inside ? end >= middle - half : end <= middle + half) return true;
    }
  }
  return false;
}

}  // namespace karst::test
