#include "games/runner/course.hpp"

#include <algorithm>

#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "karst/transform.hpp"

namespace karst::sandbox::course {
namespace {

/// The crests, the troughs and the ends of the level stretches. Half a cosine wave joins each to the next.
constexpr std::array<Point, 15> profile{{{0_px, 400_px},
                                         {240_px, 400_px},
                                         {520_px, 335_px},
                                         {800_px, 440_px},
                                         {1080_px, 370_px},
                                         {1400_px, 460_px},
                                         {2160_px, 460_px},
                                         {2400_px, 400_px},
                                         {2620_px, 400_px},
                                         {2730_px, 430_px},
                                         {3880_px, 430_px},
                                         {3980_px, 445_px},
                                         {4110_px, 420_px},
                                         {4300_px, 420_px},
                                         {right_end, 420_px}}};
constexpr Length floor_level = 720_px;

Point on_loop(Length radius, Angle angle) { return to_world({loop_centre, angle}, {radius, 0_px}); }

}  // namespace

Point position(const Platform& platform, std::int64_t tick) {
  const std::int64_t phase = sine(turns(tick, platform.period));
  return platform.middle +
         Point{units(platform.swing.x * phase / trig_one), units(platform.swing.y * phase / trig_one)};
}

Length ground_level(Length x) {
  const auto to = std::find_if(profile.begin() + 1, profile.end() - 1, [&](Point key) { return key.x >= x.units(); });
  const Point from = *(to - 1);
  const Angle along = turns(std::clamp(x.units(), from.x, to->x) - from.x, 2 * (to->x - from.x));
  const std::int64_t eased = (std::int64_t{trig_one} - cosine(along)) / 2;
  return units(from.y + (to->y - from.y) * eased / trig_one);
}

bool has_ground(Length x) { return x < gorge_left || x > gorge_right; }

Result<Shape> hills() {
  std::vector<Point> ring{{right_end, floor_level}, {0_px, floor_level}};
  for (Length x; x <= right_end; x = x + 10_px) ring.emplace_back(x, ground_level(x));
  const std::array<Point, 8> gorge{{{gorge_left, 0_px},
                                    {gorge_right, 0_px},
                                    {gorge_right, 460_px},
                                    {gorge_right + 30_px, 520_px},
                                    {gorge_right - 20_px, floor_level},
                                    {gorge_left + 20_px, floor_level},
                                    {gorge_left - 30_px, 520_px},
                                    {gorge_left, 460_px}}};
  return boolean(BooleanOp::subtract, polygon(ring), polygon(gorge));
}

Result<Shape> loop() {
  return boolean(BooleanOp::subtract, circle(loop_centre, loop_radius + loop_thickness, 64),
                 circle(loop_centre, loop_radius, 64));
}

Result<Shape> outline(const Spikes& row) {
  std::vector<Point> ring{row.left};
  for (int i = 0; i < row.count; ++i) {
    ring.push_back(ring.back() + Point{spike_width.units() / 2, -spike_height.units()});
    ring.push_back(ring.back() + Point{spike_width.units() / 2, spike_height.units()});
  }
  return polygon(ring);
}

std::vector<Point> gems() {
  std::vector<Point> all;
  for (const Length first : {420_px, 980_px, 2260_px, 3900_px})
    for (int i = 0; i < 5; ++i) all.emplace_back(first + 44_px * i, ground_level(first + 44_px * i) - 24_px);
  for (int i = 0; i < 9; ++i) all.push_back(on_loop(loop_radius - 24_px, degrees(30 - 30 * i)));
  for (const Platform& platform : platforms)
    for (int i = -1; i <= 1; ++i) all.push_back(platform.middle + Point{36_px * i, i == 0 ? -96_px : -82_px});
  return all;
}

}  // namespace karst::sandbox::course
