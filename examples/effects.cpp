// A grenade, a blast behind a shield, a lamp and a rope. docs/effects.md quotes it.
#include <array>
#include <cstdio>
#include <karst/karst.hpp>
#include <memory>

using namespace karst::literals;

namespace {

bool blast_beside_a_shield(karst::Terrain& terrain) {
  const karst::MaterialId rock = *terrain.add_material({.name = "rock", .hardness = 4});
  const karst::MaterialId steel = *terrain.add_material({.name = "steel", .indestructible = true});
  const karst::MaterialId burnt = *terrain.add_material({.name = "burnt"});
  if (!terrain.place(karst::rect({0_px, 120_px}, {400_px, 10_px}), rock)) return false;
  if (!terrain.place(karst::rect({115_px, 70_px}, {3_px, 45_px}), steel)) return false;

  const karst::Point centre{100_px, 100_px};
  const karst::Length in_the_open = *karst::blast_strength(terrain, centre, 40_px, {70_px, 100_px});  // 10 px
  const karst::Length in_cover = *karst::blast_strength(terrain, centre, 40_px, {125_px, 95_px});     // 0
  const auto report = karst::blast(terrain, centre, 40_px, {.scorch = burnt, .rim = 3_px});
  return report && in_the_open == 10_px && in_cover == 0_px;
}

bool shine_a_torch(const karst::Terrain& terrain) {
  const karst::Point lamp{60_px, 80_px};
  const auto lit = karst::sight(terrain, lamp, 300_px, {.direction = 0_deg, .half_angle = 30_deg});
  const auto fan = karst::sight_fan(lit, lamp);  // Triangles to draw.
  const bool spotted = karst::contains(*lit, {150_px, 90_px}, karst::Boundary::included);
  return fan && !fan->indices.empty() && !spotted;
}

bool throw_a_grenade(karst::Terrain& terrain) {
  karst::Projectiles shots;
  if (!shots.set_options({.wind = {karst::acceleration(20_px, 60), {}}})) return false;
  if (!shots.set_rebound(terrain.find_material("steel"), {.bounce = 90, .friction = 5})) return false;

  const karst::Projectile grenade{
      .position = {200_px, 80_px}, .velocity = karst::launch_velocity(4_px, -60_deg), .radius = 3_px};
  std::array<karst::Point, 300> room;
  const auto aim = shots.preview(terrain, grenade, room);  // Where it will be after each tick.
  if (!aim || !shots.add(grenade)) return false;

  while (shots.list()[0].state == karst::ProjectileState::flying) {
    const auto hits = shots.step(terrain);
    if (!hits) return false;
    for (const karst::ProjectileHit& hit : *hits) std::printf("A bounce off material %d.\n", hit.material);
  }
  const karst::Point rest = shots.list()[0].position;
  return rest == aim->back() && karst::blast(terrain, rest, 25_px);
}

bool wrap_a_rope(karst::Terrain& terrain) {
  if (!terrain.fill(karst::rect({300_px, 0_px}, {80_px, 10_px}))) return false;
  if (!terrain.fill(karst::rect({340_px, 40_px}, {10_px, 10_px}))) return false;

  karst::Rope rope;
  const karst::Point hand{320_px, 80_px};
  const auto hook = karst::cast_ray(terrain, hand, hand + karst::polar(200_px, -90_deg));
  if (!hook->found || !rope.attach(terrain, hook->point, hand)) return false;
  if (!rope.move_end(terrain, {390_px, 80_px})) return false;
  const std::size_t wrapped = rope.points().size();  // 3: the anchor, a corner of the block, and the end.

  if (!karst::blast(terrain, {345_px, 45_px}, 12_px) || !rope.update(terrain)) return false;
  const std::size_t slipped = rope.points().size();  // 2
  return wrapped == 3 && slipped == 2;
}

bool swing_over_a_pit() {
  const auto terrain = std::make_shared<karst::Terrain>();
  karst::World world;
  karst::Mover mover;
  if (!terrain->fill(karst::rect({0_px, 0_px}, {400_px, 10_px})) || !world.add(terrain)) return false;
  karst::Character hero{*karst::Hull::upright(12_px, 24_px), {100_px, 120_px}};

  karst::Rope rope;
  if (!rope.attach(*terrain, {200_px, 10_px}, karst::grip_of(hero))) return false;
  for (int tick = 0; tick < 40; ++tick) {
    rope.pay_out(-0.5_px);  // It climbs as it swings.
    if (!rope.swing(mover, world, *terrain, hero, {.run = 100}) || !world.step()) return false;
  }
  rope.release();
  if (!karst::throw_character(hero, hero.velocity)) return false;  // It flies on, whatever its air control.
  return hero.position.x > (200_px).units() && hero.velocity.x > karst::Speed();
}

bool aim_without_floats() {
  karst::SeededRandom random{2024};
  const karst::Point gun{0_px, 0_px};
  const karst::Point target{300_px, 400_px};
  const karst::Point step = karst::with_length(target - gun, random.between(5_px, 10_px));
  const karst::Point ricochet = karst::scaled_by(karst::reflected(step, {0_px, 1_px}), {1, 2});
  return karst::distance_between(gun, target) == 500_px && ricochet.y < 0;
}

}  // namespace

int main() {
  karst::Terrain terrain;
  if (!terrain.fill(karst::rect({0_px, 100_px}, {400_px, 100_px}))) return 1;
  const bool as_expected = blast_beside_a_shield(terrain) && shine_a_torch(terrain) && throw_a_grenade(terrain) &&
                           wrap_a_rope(terrain) && swing_over_a_pit() && aim_without_floats();
  std::puts(as_expected ? "All went off as planned." : "An effect gave an unexpected result.");
  return as_expected ? 0 : 1;
}
