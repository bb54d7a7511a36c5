// Each statement draws random numbers in one fixed order: compilers differ in the order of function arguments.
// A scene is never changed once its checksum is released. New behaviour gets a new scene.
#include "replay/scenes.hpp"

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "karst/karst.hpp"
#include "support/random.hpp"
#include "terrain/state.hpp"

namespace karst::test {
namespace {

template <class T>
T must(Result<T> result) {
  if (!result) {
    std::fprintf(stderr, "karst-replay: %s\n", result.error().message);
    std::exit(EXIT_FAILURE);
  }
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

class Log {
 public:
  template <class... Values>
  void add(Values... values) {
    (add_one(values), ...);
  }
  void add_points(std::span<const Point> points) {
    for (const Point p : points) add_one(p);
  }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

 private:
  void add_one(Point p) { add(p.x, p.y); }
  template <class Number>
  void add_one(Number value) {
    hash_ = detail::hash_next(hash_, static_cast<std::uint64_t>(value));
  }

  std::uint64_t hash_ = 0;
};

constexpr MaterialId bedrock = 3;

Terrain new_terrain(int shift = detail::default_chunk_shift) {
  Terrain terrain = must(detail::TerrainAccess::create({}, shift));
  must(terrain.add_material({.name = "spikes", .hazard = true}));
  must(terrain.add_material({.name = "bedrock", .indestructible = true}));
  return terrain;
}

Shape crater(Random& random, std::int32_t reach, std::int32_t radius) {
  const Point from = random.point(reach);
  const Point to = from + random.point(radius);
  const Length size = units(random.between(radius / 4, radius));
  return must(capsule(from, to, size, random.between(5, 24)));
}

Terrain shelled(Random& random, int craters) {
  Terrain terrain = new_terrain();
  must(terrain.fill(rect({-300_px, 0_px}, {600_px, 300_px})));
  must(terrain.place(transform(rect({-320_px, 0_px}, {640_px, 30_px}), {{0_px, 250_px}, 3_deg}), bedrock));
  for (int i = 0; i < craters; ++i) must(terrain.dig(crater(random, 76800, 6000)));
  return terrain;
}

std::uint64_t booleans() {
  Random random(1);
  Log log;
  for (int i = 0; i < 80; ++i) {
    const std::int32_t reach = (1 << (2 + i % 27)) - 1;
    const Shape subject = must(polygon(random.points(12, reach), static_cast<FillRule>(i % 4)));
    const Shape clip = must(polygon(random.points(9, reach)));
    const Shape result = must(boolean(static_cast<BooleanOp>(i / 4 % 4), subject, clip));
    log.add_points(result.points());
    if (reach < 1 << 18) log.add_points(must(offset(result, units(i % 2 == 0 ? reach / 8 : -reach / 16))).points());
  }
  return log.hash();
}

std::uint64_t mixed_edits(int shift, std::int32_t reach, std::int32_t radius) {
  Random random(2);
  Log log;
  Terrain terrain = new_terrain(shift);
  for (int i = 0; i < 1500; ++i) {
    const auto kind = static_cast<EditKind>(random.between(0, 11) % 5);
    const Shape shape = i % 7 == 0 ? must(polygon(random.points(5, reach))) : crater(random, reach, radius);
    const auto material = static_cast<MaterialId>(i % 16 == 0 ? bedrock : random.between(1, 2));
    const EditReport report = must(terrain.apply({kind, shape, material}));
    log.add(terrain.checksum(), report.changed.size());
    for (const AreaChange& change : report.areas) log.add(change.material, change.twice_area);
  }
  log.add_points(must(terrain.outline()).points());
  return log.hash();
}

/// Enough cuts in one chunk to simplify it and to pin its edges.
std::uint64_t nibbling() {
  Terrain terrain = new_terrain();
  must(terrain.fill(convex_hull(std::array{Point{0, 0}, Point{16000, 5000}, Point{16000, 16000}, Point{0, 11003}})));
  for (std::int32_t i = 0; i < 600; ++i) {
    must(terrain.dig(circle(Point{13 * i, 4 * i}, 3_px, 12)));
    must(terrain.dig(rect(Point{0, 9000}, Point{3 * i, 8000})));
  }
  return terrain.checksum();
}

std::uint64_t islands() {
  Random random(3);
  Log log;
  Terrain terrain = shelled(random, 150);
  for (int i = 0; i < 150; ++i) {
    const EditReport report = must(terrain.dig(crater(random, 76800, 6000)));
    const LooseIslands loose = must(find_loose(terrain, report));
    const Detached detached = must(detach(terrain, loose.islands));
    for (const Fragment& fragment : detached.fragments) {
      const Moments m = moments(fragment.terrain);
      log.add(fragment.terrain.checksum(), m.centroid, m.twelve_inertia.high, m.twelve_inertia.low);
      must(stamp(terrain, fragment.terrain, {fragment.origin + Point{0, 3000}, degrees(i % 20)}));
    }
    log.add(terrain.checksum());
  }
  const Detached shards = must(shatter(terrain, circle({0_px, 150_px}, 120_px), {.cells = 9, .seed = 4}));
  for (const Fragment& shard : shards.fragments) log.add(shard.terrain.checksum(), shard.origin);
  return log.hash();
}

std::uint64_t queries() {
  Random random(4);
  Log log;
  const Terrain terrain = shelled(random, 300);
  const Shape box = must(rect({}, {5_px, 7_px}));
  for (int i = 0; i < 400; ++i) {
    const Point from = random.point(80000);
    const Point to = random.point(80000);
    const Hit ray = must(cast_ray(terrain, from, to));
    const ShapeHit cast = must(cast_shape(terrain, box, from, to));
    log.add(locate(terrain, from).where, relate(terrain, box, to), ray.point, ray.normal.unit, ray.material, cast.stop);
    log.add(must(nearest(terrain, from)).point);
  }
  return log.hash();
}

std::uint64_t movers() {
  Random random(5);
  Log log;
  const auto terrain = std::make_shared<Terrain>(shelled(random, 120));
  World world;
  must(world.add(terrain));
  const ColliderId paddle = must(world.add(rect({-50_px, -4_px}, {100_px, 8_px})));
  std::vector<Character> characters(12);
  for (int i = 0; i < 12; ++i) {
    characters[i].hull =
        i % 3 == 0 ? Hull() : must(i % 3 == 1 ? Hull::upright(10_px, 20_px) : Hull::convex(circle({}, 8_px, 7)));
    characters[i].position = {px(40 * i - 230), -90_px};
    if (i >= 8) characters[i].options = i % 2 == 0 ? platformer_preset() : runner_preset();
    if (i % 4 == 3) characters[i].options.follow_surface = true;
    characters[i].options.top_down = i == 4;
  }
  Mover mover;
  for (int frame = 0; frame < 400; ++frame) {
    if (frame % 8 == 0)
      must(terrain->apply({frame % 24 == 0 ? EditKind::fill : EditKind::dig, crater(random, 60000, 5000), 2}));
    must(world.set_pose(paddle, {{px(frame / 2 - 100), -30_px}, turns(frame, 2000)}));
    for (Character& character : characters) {
      const std::int32_t inward = character.position.x < 0 ? 25 : -25;
      if (random.one_in(200)) must(throw_character(character, {units(inward * 30), -6_px}));
      const CharacterEvents events =
          must(mover.step(world, character, {random.between(-75, 75) + inward, random.one_in(30)}));
      log.add(character.position, character.velocity.x.fine, character.velocity.y.fine, events.hazard, events.crushed,
              events.landing_speed.fine, events.impact_speed.fine, mover.contacts().size());
    }
    log.add(must(world.step()).begun.size());
  }
  return log.hash();
}

std::uint64_t saves() {
  Random random(6);
  Log log;
  Terrain terrain = shelled(random, 200);
  const Snapshot base = must(terrain.snapshot());
  Terrain loaded = must(load(must(save(base))));
  for (int i = 0; i < 20; ++i) must(terrain.dig(crater(random, 76800, 6000)));
  const Array<std::uint8_t> delta = must(save_delta(base, terrain));
  for (const std::uint8_t byte : delta) log.add(byte);
  must(apply_delta(loaded, delta));
  must(terrain.restore(base));
  log.add(loaded.checksum(), terrain.checksum());
  return log.hash();
}

/// Shelled ground with hard, soft and indestructible veins.
Terrain veined(Random& random) {
  Terrain terrain = shelled(random, 200);
  const MaterialId rock = must(terrain.add_material({.name = "rock", .hardness = Hardness::ratio(7, 2)}));
  const MaterialId snow = must(terrain.add_material({.name = "snow", .hardness = Hardness::ratio(1, 3)}));
  for (int i = 0; i < 20; ++i)
    for (const MaterialId id : {rock, snow, bedrock}) must(terrain.paint(crater(random, 76800, 4000), id));
  return terrain;
}

std::uint64_t blasts() {
  Random random(7);
  Log log;
  Terrain terrain = veined(random);
  for (int i = 0; i < 150; ++i) {
    const Point centre = random.point(76800);
    const Length radius = units(random.between(0, 12000));
    log.add(must(blast_strength(terrain, centre, radius, centre + random.point(6000))).units());
    must(blast(terrain, centre, radius, {.scorch = static_cast<MaterialId>(i % 3)}));
    log.add(terrain.checksum());
  }
  return log.hash();
}

std::uint64_t sights() {
  Random random(8);
  Log log;
  const Terrain terrain = veined(random);
  for (int i = 0; i < 200; ++i) {
    const Point eye = random.point(76800);
    const Length radius = units(random.between(0, i % 10 == 0 ? 3000000 : 60000));
    const Shape seen = must(sight(terrain, eye, radius, {degrees(7 * i), degrees(i % 2 == 0 ? 180 : i)}));
    log.add_points(seen.points());
  }
  return log.hash();
}

std::uint64_t ropes() {
  Random random(9);
  Log log;
  Terrain terrain = veined(random);
  Rope rope;
  for (int i = 0; i < 1500; ++i) {
    if (!rope.attached() || i % 100 == 0) {
      const Point anchor = random.point(76800);
      if (!rope.attach(terrain, anchor, anchor + random.point(20000))) continue;
    }
    const Point way = random.point(12000);
    rope.pay_out(units(way.x / 2));
    log.add(rope.restrain({units(way.x), units(way.y)}).x.fine);
    if (i % 8 == 0) must(blast(terrain, rope.points()[1] + random.point(2000), units(1500)));
    const RopeEvents events = must(rope.move_end(terrain, rope.points().back() + way));
    log.add(events.blocked, rope.checksum());
  }
  return log.hash();
}

std::uint64_t projectiles() {
  Random random(10);
  Log log;
  Terrain terrain = veined(random);
  Projectiles batch;
  must(batch.set_options({.wind = {units(3), Speed()}}));
  must(batch.set_rebound(bedrock, {90, 5}));
  for (int i = 0; i < 200; ++i) {
    const Velocity velocity = launch_velocity(units(random.between(0, 4000)), degrees(11 * i));
    must(batch.add({random.point(76800), velocity, units(i % 3 * 400), i % 5 == 0}));
  }
  for (int tick = 0; tick < 120; ++tick) {
    for (const ProjectileHit& hit : must(batch.step(terrain))) {
      log.add(hit.index, hit.speed.fine, reflected(with_length(hit.position, 9_px), hit.normal));
      if (hit.index % 20 == 0) must(blast(terrain, hit.position, 6_px));
    }
    log.add(batch.checksum());
  }
  return log.hash();
}

/// What an adapter is told: edges, lifts, and islands that are moved by a rule in place of an engine.
std::uint64_t physics() {
  Random random(12);
  Log log;
  Terrain terrain = new_terrain();
  must(terrain.fill(rect({-150_px, -150_px}, {300_px, 300_px})));
  EdgeTracker edges = must(EdgeTracker::create(box2d_v2_options(GroundColliderKind::chains)));
  FallingIslands falling = must(FallingIslands::create(box2d_falling_options()));
  for (int i = 0; i < 300; ++i) {
    const Shape brush = crater(random, 38400, 7000);
    const EditReport report = must(i % 3 == 0 ? terrain.fill(brush) : terrain.dig(brush));
    must(falling.dig(brush));
    must(falling.drop_loose(terrain, report));
    if (falling.ids().size() > 3) must(falling.stamp(terrain, falling.ids()[0], Point{0, 1}));
    for (const IslandChange& change : must(falling.update()).changed) {
      log.add(change.mass.centre_x, change.mass.gyration, change.island.body.velocity, change.colliders.size());
      IslandBody body = change.island.body;
      body.position += random.point(2000);
      body.angle += degrees(random.between(0, 40));
      body.spin = random.between(-spin_one, spin_one);
      must(falling.move(change.island.id, body));
    }
    for (const GroundEdge& edge : must(edges.update(terrain)).added) log.add(edge.id, edge.before, edge.from, edge.to);
    const BodyPart part{brush.points()[0]};
    const Box bounds{part.centre - Point{900, 900}, part.centre + Point{900, 900}};
    log.add(falling.checksum(), must(find_lift(terrain, edges.earlier(), {&part, 1}, bounds)).move);
  }
  return log.hash();
}

}  // namespace

std::vector<Replay> replays() {
  return {{"booleans", booleans},
          {"edits", [] { return mixed_edits(detail::default_chunk_shift, 30000, 8000); }},
          {"edits-in-tiny-chunks", [] { return mixed_edits(3, 20, 8); }},
          {"nibbling", nibbling},
          {"islands", islands},
          {"queries", queries},
          {"movers", movers},
          {"blasts", blasts},
          {"sight", sights},
          {"ropes", ropes},
          {"projectiles", projectiles},
          {"physics", physics},
          {"saves", saves}};
}

}  // namespace karst::test
