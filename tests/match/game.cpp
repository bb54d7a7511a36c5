#include "match/game.hpp"

namespace karst::test {
namespace {

constexpr std::int32_t field = 60 * 256;

Shape any_shape(Random& random) {
  if (random.one_in(9)) return {};
  return must(polygon(random.points(random.between(3, 6), 20 * 256)));
}

Pose any_pose(Random& random) {
  return {random.point(field), degrees(random.one_in(2) ? 0 : random.between(0, 359)), random.one_in(5)};
}

}  // namespace

MatchGame::MatchGame(Allocator* allocator)
    : ground(std::make_shared<Terrain>(must(Terrain::create({}, allocator)))),
      raft(std::make_shared<Terrain>(must(Terrain::create({}, allocator)))),
      world(allocator),
      arena(allocator),
      queue(allocator),
      match(allocator) {
  // The world comes before the terrains that it shows, which must not matter.
  must(match.add("world", world));
  must(match.add("ground", ground));
  must(match.add("raft", raft));
  must(match.add("arena", arena));
  must(match.add("queue", queue));
  must(match.add("players", players));
  must(match.add("rope", rope));
  must(match.add("shots", shots));
  must(match.add("pieces", pieces));
}

void MatchGame::build_level() {
  must(ground->fill(rect({-200_px, 30_px}, {400_px, 90_px})));
  must(raft->fill(rect({}, {30_px, 6_px})));
  must(world.add(ground));
  must(world.add(raft));
  players[0] = {must(Hull::upright(8_px, 16_px)), {-20_px, 0_px}, platformer_preset()};
  players[1] = {must(Hull::convex(circle({}, 6_px, 7))), {20_px, 0_px}, runner_preset()};
  players[1].options.surfaces[3] = {.material = 1, .conveyor = 1_px};
  must(rope.attach(*ground, {0_px, -50_px}, {}));
  must(shots.add({.position = {5_px, 5_px}}));
  Terrain rock;
  must(rock.fill(circle({}, 5_px, 5)));
  must(pieces.add(std::move(rock), {{0_px, -90_px}}));
}

std::vector<std::uint64_t> MatchGame::act(Random& random) {
  seen_.clear();
  const std::int32_t choice = random.between(0, 11);
  if (choice < 5) change_world(random);
  if (choice >= 5 && choice < 8) change_arena(random);
  if (choice == 8) {
    const Shape brush = must(circle(random.point(field), 9_px, 8));
    seen_.push_back(*queue.push(static_cast<EditKind>(random.between(0, 1)), brush, 1, {0, 1}));
  }
  if (choice == 9) note(queue.run(random.one_in(3) ? *raft : *ground, 0));
  if (choice > 9) end_frame(random);
  return seen_;
}

void MatchGame::change_world(Random& random) {
  const Array<ColliderId> ids = must(world.colliders());
  // The first is the ground, which stays.
  const ColliderId id = ids.size() < 2 ? ColliderId() : ids[random.between(1, static_cast<int>(ids.size()) - 1)];
  const ColliderOptions options{.kind = static_cast<ColliderKind>(random.between(0, 3)),
                                .touching_counts = random.one_in(2),
                                .user_data = static_cast<std::uint64_t>(random.between(0, 999))};
  const Shape shape = any_shape(random);
  const Pose pose = any_pose(random);
  switch (random.between(0, 8)) {
    case 0:
    case 1: {
      const ColliderId added =
          *note(random.one_in(6) ? world.add(raft, pose, options) : world.add(shape, pose, options));
      seen_.insert(seen_.end(), {added.index, added.generation});
      break;
    }
    case 2:
    case 3:
      note(ids.size() > 6 ? world.remove(id) : Status());
      break;
    case 4:
      note(world.set_position(id, world.pose(id)->position + random.point(900)));
      break;
    case 5:
      note(world.set_pose(id, pose));
      break;
    case 6:
      note(world.teleport(id, pose));
      break;
    case 7:
      note(world.set_shape(id, shape));
      break;
    default:
      note(world.set_options(id, options));
  }
}

void MatchGame::change_arena(Random& random) {
  const FighterId id{static_cast<std::uint32_t>(random.between(0, 3)),
                     static_cast<std::uint32_t>(random.between(1, 2))};
  const std::int32_t choice = random.between(0, 19);
  const Point place = random.point(field / 3);
  if (choice < 3) seen_.push_back(note(arena.add(place, {.weight = 3, .user_data = 7}))->index);
  if (choice == 3) note(arena.remove(id));
  if (choice == 4) note(arena.teleport(id, place));
  if (choice == 5) note(arena.set_walls(-10_px, 40_px));
  if (choice > 5 && choice < 9) note(arena.begin_attack(id));
  if (choice >= 9 && choice < 13) note(arena.set_position(id, place));
  if (choice < 13) return;
  const std::array boxes{Hitbox{HitboxKind::hit, any_shape(random), 1, 3, -2},
                         Hitbox{HitboxKind::hurt, any_shape(random)}, Hitbox{HitboxKind::push, any_shape(random)}};
  note(arena.set_boxes(id, boxes, random.one_in(4) ? Facing::left : Facing::right));
}

void MatchGame::end_frame(Random& random) {
  for (Character& player : players) {
    note(mover_.step(world, player, {.run = random.between(-100, 100), .jump = random.one_in(6)}));
    seen_.insert(seen_.end(), {static_cast<std::uint64_t>(player.position.x), player.ground.index});
  }
  note(rope.move_end(*ground, players[0].position));
  note(shots.step(*ground));
  const ContactEvents contacts = must(world.step());
  for (const auto& events : {contacts.ended, contacts.begun}) {
    seen_.push_back(events.size());
    for (const ContactEvent& e : events)
      seen_.insert(seen_.end(), {e.a.index, e.a.generation, e.b.index, e.b.generation, e.user_data_a, e.user_data_b});
  }
  const ArenaEvents bout = must(arena.step());
  for (const Blow& blow : bout.blows)
    seen_.insert(seen_.end(), {blow.attacker.index, blow.target.index, static_cast<std::uint64_t>(blow.point.x)});
  for (const Push& push : bout.pushes) seen_.push_back(static_cast<std::uint64_t>(push.position.x));
}

}  // namespace karst::test
