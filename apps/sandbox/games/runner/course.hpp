// The Runner's level, as plain data and shapes.
#pragma once

#include <array>
#include <vector>

#include "karst/collider.hpp"
#include "karst/shape.hpp"

namespace karst::sandbox::course {

inline constexpr Layers ground_layer = 1;
inline constexpr Layers loop_layer = 2;
inline constexpr Layers runner_layer = 4;
inline constexpr Layers gem_layer = 8;

inline constexpr Length right_end = 4400_px;
inline constexpr Length gorge_left = 2820_px;
inline constexpr Length gorge_right = 3420_px;
inline constexpr Length water_level = 515_px;
inline constexpr Point goal{4150_px, 420_px};
/// On the ground, from left to right. The first is the start.
inline constexpr std::array<Point, 4> checkpoints{
    {{140_px, 400_px}, {1860_px, 460_px}, {2740_px, 430_px}, {3500_px, 430_px}}};

inline constexpr Point loop_centre{1600_px, 332_px};
inline constexpr Length loop_radius = 128_px;
inline constexpr Length loop_thickness = 30_px;

/// Far thinner than the runner goes in a tick.
inline constexpr Length wall_thickness = 1_px;
struct Wall {
  Point foot;
  Length height;
};
inline constexpr std::array<Wall, 3> walls{
    {{{1940_px, 460_px}, 64_px}, {{2480_px, 400_px}, 80_px}, {{3700_px, 430_px}, 56_px}}};

inline constexpr Length spike_width = 16_px;
inline constexpr Length spike_height = 24_px;
struct Spikes {
  Point left;
  int count = 0;
};
inline constexpr std::array<Spikes, 3> spikes{{{{2030_px, 460_px}, 5}, {{2560_px, 400_px}, 3}, {{3790_px, 430_px}, 4}}};

inline constexpr Point platform_size{112_px, 16_px};
/// Swings to either side of `middle`, which is where the centre of its top is on average.
struct Platform {
  Point middle;
  Point swing;
  int period = 1;  ///< In ticks.
};
inline constexpr std::array<Platform, 5> platforms{{{{1310_px, 320_px}, {0_px, 44_px}, 260},
                                                    {{1990_px, 310_px}, {80_px, 0_px}, 320},
                                                    {{2950_px, 430_px}, {70_px, 0_px}, 280},
                                                    {{3140_px, 400_px}, {0_px, 50_px}, 240},
                                                    {{3300_px, 420_px}, {-50_px, 20_px}, 280}}};

/// Where a platform is at a time.
Point position(const Platform& platform, std::int64_t tick);

/// The height of the hills, as if the gorge were not there.
Length ground_level(Length x);
/// Whether there is ground, and not the gorge.
bool has_ground(Length x);

Result<Shape> hills();
/// A whole ring, whose inside touches the ground.
Result<Shape> loop();
Result<Shape> outline(const Spikes& row);
std::vector<Point> gems();

}  // namespace karst::sandbox::course
