// Judges from the outline alone where a walker must get on and must keep its feet down. It samples the height at which
// the body rests, every eighth of a pixel, and shares no code with the mover. It keeps a margin, and says "must" only
// where `climb` and `max_slope` leave no doubt.
#pragma once

#include <optional>
#include <vector>

#include "karst/character.hpp"
#include "mover/oracle.hpp"

namespace karst::test {

class Surveyor {
 public:
  /// With y down.
  Surveyor(const Oracle& ground, const Character& walker);

  /// Whether the ground just ahead is a walkable slope or a step that can be climbed, with room above it.
  [[nodiscard]] bool must_get_on(Point at, int direction) const;
  /// Whether the ground from one place to a little beyond another falls only by walkable slopes and low steps.
  [[nodiscard]] bool must_keep_feet_down(Point from, Point to) const;

 private:
  /// The heights above `at` where the body rests, if it is lifted, carried sideways by so many samples, and let down.
  [[nodiscard]] std::optional<std::vector<double>> profile(Point at, int direction, int samples, double lift) const;
  [[nodiscard]] double slope_behind(Point at, int direction) const;

  const Oracle& ground_;
  std::span<const Point> body_;
  double width_;
  /// A little less than the walker's, in units and as a tangent.
  double climb_;
  double slope_;
};

}  // namespace karst::test
