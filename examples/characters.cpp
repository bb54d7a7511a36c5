// A platformer that pushes a crate over ice and is thrown by a blast, and a runner that takes a loop.
#include <cstdio>
#include <karst/karst.hpp>
#include <memory>
#include <vector>

using namespace karst::literals;

namespace {

void play_sounds(const karst::Mover& mover, const karst::CharacterEvents& events) {
  if (events.landed && events.landing_speed > karst::Speed(6_px)) {
    for (const karst::CharacterContact& contact : mover.contacts())
      std::printf("thud on material %d at x = %d units\n", contact.material, contact.point.x);
  }
}

bool platformer(karst::World& world, karst::Mover& mover, karst::MaterialId ice) {
  karst::Character hero{*karst::Hull::upright(12_px, 24_px), {0_px, 0_px}, karst::platformer_preset()};
  hero.options.surfaces[0] = {.material = ice, .grip = 0.05_px};

  std::vector<karst::Character> crates{*karst::add_crate(world, *karst::Hull::upright(20_px, 20_px), {40_px, 0_px})};
  for (int tick = 0; tick < 200; ++tick) {
    if (tick == 100 && !karst::throw_character(hero, {-4_px, -8_px})) return false;
    if (!mover.step_crates(world, crates, {&hero, 1})) return false;
    const auto events = mover.step(world, hero, {.run = tick < 100 ? 100 : 0});
    if (!events || !world.step()) return false;
    play_sounds(mover, *events);
  }
  return crates[0].position.x > (140_px).units() && hero.position.x < (40_px).units() &&
         world.remove(crates[0].options.ignore);
}

constexpr karst::Layers loop_layer = 2;

/// Gives each loop that is painted in a level a collider of its own.
bool take_out_loops(karst::Terrain& level, karst::MaterialId track, karst::World& world) {
  const auto everywhere = karst::rect(level.bounds().min, level.bounds().max - level.bounds().min);
  karst::Terrain loops;
  if (!loops.fill(level.outline(track)) || !level.erase(everywhere, {track})) return false;
  const auto islands = karst::find_islands(loops);
  auto rings = karst::detach(loops, *islands);
  if (!rings) return false;
  for (karst::Fragment& ring : rings->fragments) {
    const auto terrain = std::make_shared<karst::Terrain>(std::move(ring.terrain));
    if (!world.add(terrain, {ring.origin}, {.layers = loop_layer})) return false;
  }
  return true;
}

bool runner(karst::Terrain& level, karst::World& world, karst::Mover& mover) {
  const karst::Point centre{600_px, -100_px};
  const auto ring =
      karst::boolean(karst::BooleanOp::subtract, karst::circle(centre, 120_px), karst::circle(centre, 100_px));
  const auto track = level.add_material({.name = "track"});
  if (!track || !level.fill(ring, *track) || !take_out_loops(level, *track, world)) return false;

  karst::Character hero{*karst::Hull::convex(karst::circle({0_px, -10_px}, 10_px, 16)), {}, karst::runner_preset()};
  hero.options.loops = loop_layer;

  bool was_upside_down = false;
  for (int tick = 0; tick < 240; ++tick) {
    if (!mover.step(world, hero, {.run = 100})) return false;
    was_upside_down = was_upside_down || hero.ground_normal.y > 0;
  }
  return was_upside_down && hero.position.x > (720_px).units();
}

}  // namespace

int main() {
  const auto ground = std::make_shared<karst::Terrain>();
  const auto ice = ground->add_material({.name = "ice"});
  karst::World world;
  if (!ice || !ground->fill(karst::rect({-500_px, 0_px}, {2500_px, 50_px})) ||
      !ground->paint(karst::rect({60_px, 0_px}, {60_px, 4_px}), *ice) || !world.add(ground))
    return 1;

  karst::Mover mover;
  return platformer(world, mover, *ice) && runner(*ground, world, mover) ? 0 : 1;
}
