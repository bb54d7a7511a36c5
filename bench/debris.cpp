// A heap of small pieces that turn and slide on the ground, as terrain colliders and as the same outlines in shapes.
#include <memory>
#include <vector>

#include "harness.hpp"
#include "karst/brush.hpp"
#include "karst/world.hpp"

namespace karst::bench {
namespace {

constexpr int piece_count = 300;
constexpr int pieces_in_a_row = 100;
constexpr int debris_frames = 100;

/// An octagon of 32 px across. Two in three have a bite out of them, and so are concave.
std::shared_ptr<Terrain> make_piece(Random& random) {
  auto piece = std::make_shared<Terrain>();
  must(piece->fill(circle({}, 16_px, 8)));
  if (random.between(0, 2) != 0) must(piece->dig(circle(polar(16_px, degrees(random.between(0, 359))), 7_px, 8)));
  return piece;
}

/// Neighbours are so close that they meet and part as they turn, and the lowest row scrapes the ground.
Pose piece_pose(int piece, int frame) {
  const Point place{px(31 * (piece % pieces_in_a_row)) + units(25 * frame), px(-15 - 31 * (piece / pieces_in_a_row))};
  return {place, degrees((7 * piece + frame * (1 + piece % 3)) % 360)};
}

/// Only `World::step` is timed, unless `with_poses`. Posing a shape costs more than posing a terrain.
void turn_debris(benchmark::State& state, bool as_shapes, bool with_poses) {
  World world;
  const auto ground = std::make_shared<Terrain>();
  must(ground->fill(rect({-100_px, 0_px}, {4000_px, 200_px})));
  must(world.add(ground));
  Random random(1);
  std::vector<ColliderId> ids;
  for (int i = 0; i < piece_count; ++i) {
    const std::shared_ptr<Terrain> piece = make_piece(random);
    ids.push_back(must(as_shapes ? world.add(piece->outline()) : world.add(piece)));
  }
  std::size_t contacts = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    contacts = 0;
    for (int frame = 0; frame < debris_frames; ++frame) {
      if (!with_poses) state.PauseTiming();
      for (int i = 0; i < piece_count; ++i) must(world.set_pose(ids[i], piece_pose(i, frame)));
      if (!with_poses) state.ResumeTiming();
      must(world.step());
      contacts += world.contacts().size();
    }
  }
  count_items(state, debris_frames);
  // A terrain has a corner wherever its outline crosses a seam, which can decide a graze the other way.
  compare_outcome(state, "debris", static_cast<double>(contacts), 1e-3);
}

const bool debris_registered =
    add_row("debris/karst", [](benchmark::State& state) { turn_debris(state, false, false); }) &&
    add_row("debris/shapes", [](benchmark::State& state) { turn_debris(state, true, false); }) &&
    add_row("debris_posed/karst", [](benchmark::State& state) { turn_debris(state, false, true); }) &&
    add_row("debris_posed/shapes", [](benchmark::State& state) { turn_debris(state, true, true); });

}  // namespace
}  // namespace karst::bench
