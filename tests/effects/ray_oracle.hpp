// Brute force in floating point: what a ray from one point passes through. It reads only the materials' outlines.
#pragma once

#include <functional>
#include <vector>

#include "karst/terrain.hpp"

namespace karst::test {

/// Of material 1 first.
std::vector<Shape> outlines_of(const TerrainView& terrain);

class RayOracle {
 public:
  /// Rays are followed for `range` units.
  RayOracle(const TerrainView& terrain, const std::vector<Shape>& outlines, Point centre, double range);

  /// What a blast spends on the way to a distance at an angle; infinite behind indestructible ground.
  [[nodiscard]] double spent(double angle, double distance) const;
  /// How far a budget goes.
  [[nodiscard]] double reach(double angle, double budget) const;
  /// The distance to the first solid, or the range.
  [[nodiscard]] double clear(double angle, const MaterialSet& solid) const;

 private:
  struct Side {
    double x, y, dx, dy;
    MaterialId material;
  };
  struct Stretch {
    double from, to;
    MaterialId material;
  };
  [[nodiscard]] std::vector<Stretch> stretches(double angle) const;
  [[nodiscard]] double cost(MaterialId id) const;

  const TerrainView& terrain_;
  const std::vector<Shape>& outlines_;
  Point centre_;
  double range_;
  std::vector<Side> sides_;
};

/// How far a star about the origin extends at an angle.
using Extent = std::function<double(double angle)>;

/// Whether some point within `tolerance` of an offset from the centre is in the star, or with `inside` false, is not.
bool star_agrees_near(const Extent& extent, Point offset, double tolerance, bool inside);

}  // namespace karst::test
