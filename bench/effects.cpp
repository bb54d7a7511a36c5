// Blasts, sight and projectiles on the painted map.
#include <memory>

#include "karst/blast.hpp"
#include "karst/brush.hpp"
#include "karst/mover.hpp"
#include "karst/projectiles.hpp"
#include "karst/query.hpp"
#include "karst/sight.hpp"
#include "painted.hpp"

namespace karst::bench {
namespace {

Point random_place(const Box& box, Random& random) {
  return Point{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
}

/// For each square of 100 px, a vein of rock 4 to 12 px thick and a plate of steel 3 px thick, at any angle.
void add_rock_and_steel(Terrain& terrain) {
  const MaterialId rock = must(terrain.add_material({.name = "rock", .hardness = 4}));
  const MaterialId steel = must(terrain.add_material({.name = "steel", .indestructible = true}));
  const Box bounds = terrain.bounds();
  const Point size = bounds.max - bounds.min;
  Random random(21);
  for (int i = size.x / px(100).units() * (size.y / px(100).units()); i > 0; --i) {
    const Point from = random_place(bounds, random);
    const Point to = from + polar(100_px, degrees(random.between(0, 359)));
    must(terrain.paint(capsule(from, to, px(random.between(2, 6))), rock));
    const Pose plate{random_place(bounds, random), degrees(random.between(0, 359))};
    must(terrain.paint(transform(rect({}, {40_px, 3_px}), plate), steel));
  }
}

/// The places and sizes of `craters`, each centred just above the ground that the earlier blasts have left.
const Shelling& shielded_shelling() {
  static const Shelling shelling = [] {
    Terrain terrain = must(Terrain::create(painted_map()));
    add_rock_and_steel(terrain);
    const Box bounds = terrain.bounds();
    Shelling made{"blast_shielded", {}};
    for (const Blast& crater : craters().blasts) {
      const Hit hit =
          must(cast_ray(terrain, Point{crater.centre.x, bounds.min.y - 1}, Point{crater.centre.x, bounds.max.y}));
      made.blasts.push_back({hit.found ? hit.point - Point{0, 1} : crater.centre, crater.radius});
      must(blast(terrain, made.blasts.back().centre, crater.radius));
    }
    return made;
  }();
  return shelling;
}

void time_blasts(benchmark::State& state, const Shelling& shelling, const std::function<void(Terrain&)>& prepare) {
  MeshBuilder meshes;
  const auto play = [&](Terrain& terrain, const Blast& shot) {
    mesh_changes(terrain, must(blast(terrain, shot.centre, shot.radius)), meshes);
  };
  time_shelling(state, shelling.name, shelling, play, prepare);
}

/// The map after `craters`.
const std::shared_ptr<const Terrain>& shelled_ground() {
  static const auto ground = [] {
    Terrain terrain = must(Terrain::create(painted_map()));
    for (const Blast& crater : craters().blasts) must(terrain.dig(crater.brush));
    return std::make_shared<const Terrain>(std::move(terrain));
  }();
  return ground;
}

/// Places in the air within 24 px of the ground, where a game has its eyes and its debris.
std::vector<Point> places_near_ground(std::size_t count) {
  const Terrain& terrain = *shelled_ground();
  const Box bounds = terrain.bounds();
  Random random(22);
  std::vector<Point> places;
  while (places.size() < count) {
    const Point place = random_place(bounds, random);
    const Nearest surface = must(nearest(terrain, place, 24_px));
    if (surface.found && !surface.inside && surface.distance > 0_px) places.push_back(place);
  }
  return places;
}

constexpr Length sight_radius = px(300);

/// Times see(eye), which gives twice the area that is seen. Rays cut the corners, so they agree only roughly.
template <class See>
void time_sight(benchmark::State& state, See see) {
  const std::vector<Point> eyes = places_near_ground(200);
  double twice_area = 0;
  for ([[maybe_unused]] auto iteration : state) {
    twice_area = 0;
    for (const Point eye : eyes) twice_area += static_cast<double>(see(eye));
  }
  count_items(state, static_cast<double>(eyes.size()));
  compare_outcome(state, "sight", twice_area / 2 / units_per_pixel / units_per_pixel, 0.02);
}

void see_exactly(benchmark::State& state) {
  const Terrain& terrain = *shelled_ground();
  time_sight(state, [&](Point eye) { return must(sight(terrain, eye, sight_radius)).twice_area(); });
}

void see_by_rays(benchmark::State& state) {
  const Terrain& terrain = *shelled_ground();
  std::vector<Point> ways(360);
  for (std::size_t i = 0; i < ways.size(); ++i) ways[i] = polar(sight_radius, degrees(i));
  std::vector<Point> ends(ways.size());
  time_sight(state, [&](Point eye) {
    for (std::size_t i = 0; i < ways.size(); ++i) {
      const Hit hit = must(cast_ray(terrain, eye, eye + ways[i]));
      ends[i] = hit.found ? hit.point - eye : ways[i];
    }
    std::int64_t twice_area = 0;
    Point from = ends.back();
    for (const Point to : ends) {
      twice_area += std::int64_t{from.x} * to.y - std::int64_t{from.y} * to.x;
      from = to;
    }
    return twice_area;
  });
}

constexpr int projectile_ticks = 60;

/// 10,000 points that are thrown about near the ground, and keep 80% of their speed at a bounce.
Projectiles thrown_points() {
  Projectiles batch;
  must(batch.set_options({.rebound = {.bounce = 80, .friction = 0}}));
  Random random(23);
  for (const Point place : places_near_ground(10'000)) {
    const Speed speed = units(random.between(px(1).units(), px(8).units()));
    must(batch.add({.position = place, .velocity = launch_velocity(speed, degrees(random.between(0, 359)))}));
  }
  return batch;
}

void step_projectiles(benchmark::State& state) {
  const Projectiles start = thrown_points();
  Projectiles batch;
  std::size_t hits = 0;
  for ([[maybe_unused]] auto iteration : state) {
    must(batch.restore(start));
    hits = 0;
    for (int tick = 0; tick < projectile_ticks; ++tick) hits += must(batch.step(*shelled_ground())).size();
  }
  count_items(state, projectile_ticks);
  state.counters["hits"] = static_cast<double>(hits);
}

/// Each move is the one that a projectile sets out on in that tick, so both rows meet the same ground. The baseline is
/// spared gravity, the bounce and the rest of the tick after it.
void move_each_projectile(benchmark::State& state) {
  Projectiles batch = thrown_points();
  std::vector<std::pair<Point, Point>> moves;
  for (int tick = 0; tick < projectile_ticks; ++tick) {
    for (const Projectile& point : batch.list()) {
      const Speed fall = point.velocity.y + Speed(batch.options().gravity.y.fine / 2);
      moves.emplace_back(point.position,
                         Point{units(point.velocity.x.fine / Speed::per_unit), units(fall.fine / Speed::per_unit)});
    }
    must(batch.step(*shelled_ground()));
  }
  World world;
  must(world.add(shelled_ground()));
  Mover mover;
  const Hull hull;
  std::size_t hits = 0;
  for ([[maybe_unused]] auto iteration : state) {
    hits = 0;
    for (const auto& [from, way] : moves)
      hits += must(mover.move(world, hull, from, way, {.slide = false})).contacts.size();
  }
  count_items(state, projectile_ticks);
  state.counters["hits"] = static_cast<double>(hits);
}

const bool registered =
    add_painted_row("blast/karst", [](benchmark::State& state) { time_blasts(state, craters(), {}); }) &&
    add_painted_row("blast_shielded/karst",
                    [](benchmark::State& state) { time_blasts(state, shielded_shelling(), add_rock_and_steel); }) &&
    add_painted_row("sight/karst", see_exactly) && add_painted_row("sight/rays", see_by_rays) &&
    add_painted_row("projectiles/karst", step_projectiles) &&
    add_painted_row("projectiles/mover", move_each_projectile);

}  // namespace
}  // namespace karst::bench
