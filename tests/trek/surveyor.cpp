#include "trek/surveyor.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace karst::test {
namespace {

constexpr int sample_gap = units_per_pixel / 8;
/// Ground to stand on is at least this many samples wide.
constexpr int tread = 12;
constexpr int longest_step = 64;
constexpr double void_depth = 40 * units_per_pixel;

}  // namespace

Surveyor::Surveyor(const Oracle& ground, const Character& walker)
    : ground_(ground),
      body_(walker.hull.corners()),
      width_(walker.hull.bounds().max.x - walker.hull.bounds().min.x),
      climb_(walker.options.climb.units() - 2.0 * sample_gap),
      slope_(std::tan(std::ldexp(walker.options.max_slope.turn, -31) * std::numbers::pi - 0.03)) {}

std::optional<std::vector<double>> Surveyor::profile(Point at, int direction, int samples, double lift) const {
  const Point raised = at - Point{0, static_cast<std::int32_t>(lift)};
  if (ground_.blocks(body_, at, raised) ||
      ground_.blocks(body_, raised, raised + Point{direction * samples * sample_gap, 0}))
    return {};
  std::vector<double> heights;
  for (int i = 0; i <= samples; ++i)
    heights.push_back(at.y - raised.y -
                      ground_.fall(body_, raised + Point{direction * i * sample_gap, 0}, lift + void_depth));
  return heights;
}

/// The least slope at which the ground rises to a place, measured from anywhere within a foot's width behind it.
double Surveyor::slope_behind(Point at, int direction) const {
  const int samples = static_cast<int>(std::max(width_, 2 * climb_ + units_per_pixel)) / sample_gap;
  const auto heights = profile(at, -direction, samples, 4);
  // A drop or a chasm anywhere under the foot is no slope.
  if (!heights || *std::min_element(heights->begin(), heights->end()) < -samples * sample_gap * slope_) return 0;
  double least = slope_;
  for (int i = samples / 2; i <= samples; ++i) least = std::min(least, -(*heights)[i] / (i * sample_gap));
  return std::max(least, 0.0);
}

bool Surveyor::must_get_on(Point at, int direction) const {
  const double behind = slope_behind(at, direction);
  // The first sample may be past the foot of the step.
  const auto allowed = [&](int run) { return run == 0 ? 2 : climb_ + behind * (run - 1) * sample_gap; };
  for (int run = 0; run <= longest_step; ++run) {
    const auto heights = profile(at, direction, run + tread, allowed(run) + tread * sample_gap * slope_);
    if (!heights) continue;
    // The slope counts only as far as the top of the step, and not over what falls away behind that.
    const auto top = std::max_element(heights->begin(), heights->begin() + run + 1);
    if (*top > allowed(static_cast<int>(top - heights->begin()))) return false;
    const auto too_steep = [&](double a, double b) { return std::abs(b - a) > sample_gap * slope_; };
    if (std::adjacent_find(heights->begin() + run, heights->end(), too_steep) == heights->end()) return true;
  }
  return false;
}

bool Surveyor::must_keep_feet_down(Point from, Point to) const {
  const int samples = std::abs(to.x - from.x) / sample_gap + longest_step;
  const auto heights = profile(from, to.x > from.x ? 1 : -1, samples, std::max(from.y - to.y, 0) + climb_ + 512);
  if (!heights) return false;
  double fallen = 0;
  int gentle = tread;
  for (int i = 1; i <= samples; ++i) {
    const double drop = (*heights)[i - 1] - (*heights)[i];
    if ((*heights)[i] < 1 - void_depth) return false;
    if (std::abs(drop) <= sample_gap * slope_) {
      if (++gentle < tread) fallen += std::max(drop, 0.0);
      continue;
    }
    fallen = (gentle >= tread ? 0 : fallen) + std::abs(drop);
    gentle = 0;
    if (fallen > climb_) return false;
  }
  return gentle >= tread;
}

}  // namespace karst::test
