// Worlds, characters and arenas give through C what they give through C++.
#include "capi/twins.hpp"
#include "karst/brush.hpp"
#include "karst/hitbox.hpp"
#include "karst/mover.hpp"

namespace karst::test {
namespace {

class CWorld : public testing::Test {
 protected:
  CWorld() {
    for (int i = 0; i < 12; ++i) terrain.edit(random);
    EXPECT_TRUE(answer<karst_collider_id>(karst_world_add_terrain, c, terrain.view(), nullptr, nullptr) ==
                must(cpp.add(terrain.cpp)));
    for (int i = 0; i < 16; ++i) add_collider(i);
  }

  void add_collider(int number) {
    const TwinShape shape = random_shape(random, 4, 6000);
    const Point at = random.point(TwinTerrain::reach);
    const karst_pose pose{{at.x, at.y}, KARST_DEGREES(number), number % 2};
    const karst_collider_options options{.user_data = 77ULL << number * 3,
                                         .kind = number % 4,
                                         .layers = 1U + number % 3,
                                         .mask = 1U + number % 7,
                                         .facing = {1, -2},
                                         .material = 2,
                                         .touching_counts = number % 2};
    const ColliderOptions cpp_options{static_cast<ColliderKind>(options.kind),
                                      options.layers,
                                      options.mask,
                                      Point{1, -2},
                                      2,
                                      number % 2 == 1,
                                      options.user_data};
    const karst_collider_id id =
        ids.emplace_back(answer<karst_collider_id>(karst_world_add_shape, c, shape.c.get(), &pose, &options));
    EXPECT_TRUE(id == must(cpp.add(shape.cpp, {at, degrees(number), number % 2 == 1}, cpp_options)));

    const auto o = answer<karst_collider_options>(karst_world_options, c, &id);
    EXPECT_TRUE((ColliderOptions{static_cast<ColliderKind>(o.kind), o.layers, o.mask, Point{o.facing.x, o.facing.y},
                                 static_cast<MaterialId>(o.material), o.touching_counts == 1, o.user_data}) ==
                cpp_options);
    const auto p = answer<karst_pose>(karst_world_pose, c, &id);
    EXPECT_TRUE(p.position == at && p.angle == pose.angle && p.mirrored == pose.mirrored);
    EXPECT_TRUE(same(c_shape(karst_world_shape, c, &id).get(), shape.cpp));
  }

  void change_a_collider() {
    const karst_collider_id id = ids[random.between(0, 15)];
    const ColliderId cpp_id{id.index, id.generation};
    const Point at = must(cpp.pose(cpp_id)).position + random.point(2000);
    const karst_pose pose{{at.x, at.y}, KARST_DEGREES(at.x), 0};
    const TwinShape shape = random_shape(random, 4, 6000);
    switch (random.between(0, 3)) {
      case 0:
        ok(karst_world_set_position(c, &id, at.x, at.y));
        return must(cpp.set_position(cpp_id, at));
      case 1:
        ok(karst_world_set_pose(c, &id, &pose));
        return must(cpp.set_pose(cpp_id, {at, degrees(at.x)}));
      case 2:
        ok(karst_world_teleport(c, &id, &pose));
        return must(cpp.teleport(cpp_id, {at, degrees(at.x)}));
      default:
        ok(karst_world_set_shape(c, &id, shape.c.get()));
        return must(cpp.set_shape(cpp_id, shape.cpp));
    }
  }

  /// Returns how many events there were.
  std::size_t step() {
    const auto same_contact = [](const auto& a, const auto& b) { return a.a == b.a && a.b == b.b; };
    const auto same_event = [&](const karst_contact_event& a, const ContactEvent& b) {
      return same_contact(a, b) && a.user_data_a == b.user_data_a && a.user_data_b == b.user_data_b;
    };
    karst_contact* coming = nullptr;
    const auto coming_count = answer<std::size_t>(karst_world_find_contacts, c, &coming);
    const auto events = answer<karst_contact_events>(karst_world_step, c);
    const ContactEvents expected = must(cpp.step());
    EXPECT_TRUE(same_list(events.begun, events.begun_count, expected.begun, same_event));
    EXPECT_TRUE(same_list(events.ended, events.ended_count, expected.ended, same_event));
    const karst_contact* contacts = nullptr;
    const auto count = answer<std::size_t>(karst_world_contacts, c, &contacts);
    EXPECT_TRUE(same_list(contacts, count, cpp.contacts(), same_contact) &&
                same_list(coming, coming_count, cpp.contacts(), same_contact));
    karst_free(coming);
    EXPECT_EQ(answer<std::uint64_t>(karst_world_frame, c), cpp.frame());
    return events.begun_count + events.ended_count;
  }

  Random random{8};
  TwinTerrain terrain;
  Held<karst_world> world = hold(karst_world_destroy, karst_world_create, nullptr);
  Held<karst_mover> mover = hold(karst_mover_destroy, karst_mover_create, nullptr);
  karst_world* c = world.get();
  World cpp;
  Mover cpp_mover;
  std::vector<karst_collider_id> ids;
};

TEST_F(CWorld, ContactsAndRollbackAgree) {
  const auto start = hold(karst_world_snapshot_destroy, karst_world_snapshot_create, c);
  const WorldSnapshot cpp_start = must(cpp.snapshot());
  std::size_t events = 0;
  for (int frame = 0; frame < 60; ++frame) {
    change_a_collider();
    events += step();
  }
  EXPECT_GT(events, 10U);

  ok(karst_world_remove(c, &ids[3]));
  EXPECT_EQ(answer<karst_bool>(karst_world_contains, c, &ids[3]), 0);
  EXPECT_EQ(karst_world_remove(c, &ids[3]), KARST_STALE_HANDLE);
  EXPECT_EQ(answer<std::size_t>(karst_world_size, c), 16U);
  ok(karst_world_restore(c, start.get()));
  must(cpp.restore(cpp_start));
  ok(karst_world_set_options(c, &ids[2], nullptr));
  must(cpp.set_options({ids[2].index, ids[2].generation}, {}));
  step();
  karst_collider_id* all = nullptr;
  const auto count = answer<std::size_t>(karst_world_colliders, c, &all);
  EXPECT_TRUE(same_list(all, count, must(cpp.colliders())));
  karst_free(all);
}

TEST_F(CWorld, QueriesAgree) {
  for (int round = 0; round < 256; ++round) {
    const karst_collider_id own = ids[round % 13];
    const karst_collider_filter filter{1U + round % 3, round & 1, round & 2, round & 4, round & 8, own};
    const ColliderFilter seen{filter.mask,         filter.solids != 0,  filter.one_ways != 0,
                              filter.sensors != 0, filter.hazards != 0, {own.index, own.generation}};
    const TwinShape probe = random_shape(random, 4, 3000);
    const Point p = random.point(TwinTerrain::reach), q = random.point(TwinTerrain::reach);
    const int rule = random.between(0, 1);
    const auto agree = [](const auto& a, const auto& b) { return same(a, b) && a.collider == b.collider; };

    EXPECT_TRUE(agree(answer<karst_hit>(karst_world_cast_ray, c, p.x, p.y, q.x, q.y, rule, &filter),
                      must(cpp.cast_ray(p, q, seen, static_cast<Boundary>(rule)))));
    EXPECT_TRUE(agree(answer<karst_hit>(karst_world_cast_shape, c, probe.c.get(), p.x, p.y, q.x, q.y, &filter),
                      must(cpp.cast_shape(probe.cpp, p, q, seen))));
    EXPECT_TRUE(agree(answer<karst_nearest>(karst_world_nearest, c, p.x, p.y, 4000, &filter),
                      must(cpp.nearest(p, units(4000), seen))));
    EXPECT_EQ(answer<karst_bool>(karst_world_line_of_sight, c, p.x, p.y, q.x, q.y, rule, &filter),
              cpp.line_of_sight(p, q, seen, static_cast<Boundary>(rule)));

    karst_collider_location* places = nullptr;
    const auto place_count = answer<std::size_t>(karst_world_locate, c, p.x, p.y, &filter, &places);
    EXPECT_TRUE(same_list(places, place_count, must(cpp.locate(p, seen)), [](const auto& a, const auto& b) {
      return a.collider == b.collider && a.where == static_cast<int>(b.where) && a.material == b.material;
    }));
    karst_free(places);
    karst_collider_relation* met = nullptr;
    const auto met_count = answer<std::size_t>(karst_world_relate, c, probe.c.get(), p.x, p.y, &filter, &met);
    EXPECT_TRUE(same_list(met, met_count, must(cpp.relate(probe.cpp, p, seen)), [](const auto& a, const auto& b) {
      return a.collider == b.collider && a.relation == static_cast<int>(b.relation) && a.material == b.material;
    }));
    karst_free(met);
  }
}

struct TwinHull {
  Hull cpp;
  karst_hull c;
};

/// Points, boxes, and polygons of up to the most corners.
TwinHull make_hull(int number) {
  const karst_box point{{3, -4}, {3, -4}};
  if (number % 4 == 0)
    return {must(Hull::box({Point{3, -4}, Point{3, -4}})), answer<karst_hull>(karst_hull_box, &point)};
  if (number % 4 == 1)
    return {must(Hull::upright(units(901), units(1500))), answer<karst_hull>(karst_hull_upright, 901, 1500)};
  const int sides = max_hull_corners - (number / 4) % 30;
  return {must(Hull::convex(circle({}, units(999), sides))),
          answer<karst_hull>(karst_hull_convex, c_shape(karst_circle, 0, 0, 999, sides, nullptr).get())};
}

TEST_F(CWorld, MovesAgree) {
  const auto same_contact = [](const karst_move_contact& a, const MoveContact& b) {
    return a.collider == b.collider && a.material == b.material && a.position == b.position && a.normal == b.normal;
  };
  for (int round = 0; round < 200; ++round) {
    TwinHull hull = make_hull(round);
    if (round % 4 == 3) std::reverse(hull.c.corners, hull.c.corners + hull.c.corner_count);
    const karst_collider_id own = ids[round % 16];
    const karst_move_options options{1U + round % 3, own, random.between(0, 1), random.between(0, 1)};
    const MoveOptions cpp_options{options.mask, {own.index, own.generation}, options.slide == 1, options.drop == 1};
    const Point p = random.point(TwinTerrain::reach), by = random.point(TwinTerrain::reach);

    const bool fits = must(cpp_mover.fits(cpp, hull.cpp, p, cpp_options));
    EXPECT_EQ(answer<karst_bool>(karst_mover_fits, mover.get(), c, &hull.c, p.x, p.y, &options), fits);
    karst_move_result move{};
    const karst_status status = karst_mover_move(mover.get(), c, &hull.c, p.x, p.y, by.x, by.y, &options, &move);
    const auto expected = cpp_mover.move(cpp, hull.cpp, p, by, cpp_options);
    if (fits) {
      EXPECT_TRUE(move.position == expected->position && move.hazard == expected->hazard &&
                  same_list(move.path, move.path_count, expected->path) &&
                  same_list(move.contacts, move.contact_count, expected->contacts, same_contact));
      continue;
    }
    expect_same_error(status, expected.error());
    karst_point freed{};
    const auto room = cpp_mover.push_out(cpp, hull.cpp, p, units(4000), cpp_options);
    EXPECT_EQ(karst_mover_push_out(mover.get(), c, &hull.c, p.x, p.y, 4000, &options, &freed),
              static_cast<int>(room.error().code));
    EXPECT_TRUE(freed == *room);
  }
}

bool same_motion(const karst_character& a, const Character& b) {
  return a.position == b.position && a.velocity.x == b.velocity.x.fine && a.velocity.y == b.velocity.y.fine &&
         a.remainder.x == b.remainder.x.fine && a.remainder.y == b.remainder.y.fine &&
         a.ground_speed == b.ground_speed.fine && a.ground == b.ground && a.ground_material == b.ground_material &&
         a.ground_velocity.x == b.ground_velocity.x.fine && a.ground_velocity.y == b.ground_velocity.y.fine &&
         a.wall_left == b.wall_left && a.wall_right == b.wall_right && a.rolling == b.rolling && a.thrown == b.thrown &&
         a.pushing == b.pushing && a.push.x == b.push.x.fine && a.ground_normal == b.ground_normal &&
         same_list(a.hull.corners, a.hull.corner_count, b.hull.corners());
}

/// Gives each option a value of its own.
void tune(karst_character_options& c, CharacterOptions& cpp, int round, karst_collider_id own) {
  c = {3000001,   70000000, 50000003, 60000001, 4000001,           2000001, 20000001,  500001,           1500001,
       round % 4, 1,        own,      700,      KARST_DEGREES(40), 2000,    round % 3, KARST_DEGREES(55)};
  cpp = {.up = static_cast<Up>(round % 4),
         .mask = 1,
         .ignore = {own.index, own.generation},
         .climb = units(700),
         .max_slope = degrees(40),
         .push_out = units(2000),
         .gravity = Speed(3000001),
         .max_fall_speed = Speed(70000000),
         .run_speed = Speed(50000003),
         .jump_speed = Speed(60000001),
         .ground_acceleration = Speed(4000001),
         .air_acceleration = Speed(2000001),
         .follow_surface = round % 3 != 0,
         .stick_speed = Speed(20000001),
         .max_turn = degrees(55),
         .friction = Speed(500001),
         .slope_pull = Speed(1500001)};
  if (round % 4 != 0) return;
  round % 8 == 0 ? karst_runner_preset(&c) : karst_platformer_preset(&c);
  cpp = round % 8 == 0 ? runner_preset() : platformer_preset();
  c.surfaces[1] = {.grip = 300001, .conveyor = -9000001, .material = 1, .run_percent = 70, .jump_percent = 120};
  cpp.surfaces[1] = {
      .material = 1, .grip = Speed(300001), .conveyor = Speed(-9000001), .run_percent = 70, .jump_percent = 120};
}

CharacterEvents events_of(const karst_character_events& e) {
  return {e.jumped == 1,   e.landed == 1,   e.hit_wall == 1,  e.hit_ceiling == 1,     e.hazard == 1,
          e.crushed == 1,  e.at_limit == 1, e.hit_slope == 1, e.wall_jumped == 1,     e.wall_sliding == 1,
          e.launched == 1, e.slipped == 1,  e.braking == 1,   Speed(e.landing_speed), Speed(e.impact_speed)};
}

TEST_F(CWorld, CharactersAgree) {
  int grounded = 0;
  for (int round = 0; round < 40; ++round) {
    karst_character hero = made_by(karst_character_init);
    Character cpp_hero{.position = random.point(TwinTerrain::reach)};
    hero.position = {cpp_hero.position.x, cpp_hero.position.y};
    if (round % 5 != 0) tune(hero.options, cpp_hero.options, round, ids[round % 16]);
    for (int tick = 0; tick < 40; ++tick) {
      if (tick % 20 == 5) {
        const TwinHull hull = make_hull(round + tick);
        EXPECT_EQ(karst_mover_set_hull(mover.get(), c, &hero, &hull.c),
                  static_cast<int>(cpp_mover.set_hull(cpp, cpp_hero, hull.cpp).error().code));
      }
      if (random.one_in(4)) change_a_collider();
      const CharacterInput input{random.between(-1, 1) * 90, random.one_in(9), random.one_in(9), random.one_in(2),
                                 random.one_in(9)};
      const karst_character_input c_input{input.run, input.jump, input.drop, input.hold_jump, input.roll};
      if (tick == 30) {
        const karst_velocity velocity{70000001, -50000001};
        EXPECT_EQ(karst_character_throw(&hero, &velocity), KARST_OK);
        must(throw_character(cpp_hero, {Speed(velocity.x), Speed(velocity.y)}));
      }
      const auto e = answer<karst_character_events>(karst_mover_step, mover.get(), c, &hero, &c_input);
      ASSERT_TRUE(events_of(e) == must(cpp_mover.step(cpp, cpp_hero, input)));
      ASSERT_TRUE(same_motion(hero, cpp_hero));
      const karst_point* path = nullptr;
      const auto count = answer<std::size_t>(karst_mover_path, mover.get(), &path);
      ASSERT_TRUE(same_list(path, count, cpp_mover.path()));
      grounded += cpp_hero.grounded();
      step();
    }
  }
  EXPECT_GT(grounded, 50);
}

bool same_blow(const karst_blow& a, const Blow& b) {
  return Blow{{a.attacker.index, a.attacker.generation},
              {a.target.index, a.target.generation},
              a.attacker_data,
              a.target_data,
              a.hit_box,
              a.hurt_box,
              {a.time.numerator, a.time.denominator},
              Point{a.point.x, a.point.y},
              a.trade == 1} == b;
}

TEST(CArena, BlowsAndPushesAgree) {
  Random random(9);
  const auto arena = hold(karst_arena_destroy, karst_arena_create, nullptr);
  karst_arena* c = arena.get();
  Arena cpp;
  ok(karst_arena_set_walls(c, -5000, 4000));
  must(cpp.set_walls(units(-5000), units(4000)));
  std::vector<karst_fighter_id> ids;
  for (std::uint16_t i = 1; i <= 4; ++i) {
    const karst_fighter_options options{.user_data = 5ULL << i * 10, .team = i % 3U, .weight = i, .immovable = i == 2};
    ids.push_back(answer<karst_fighter_id>(karst_arena_add, c, i * 100, 7, nullptr));
    ok(karst_arena_set_options(c, &ids.back(), &options));
    must(cpp.add(Point{i * 100, 7}, {options.team, i, i == 2, options.user_data}));
  }

  std::size_t blows = 0, pushes = 0;
  for (int frame = 0; frame < 80; ++frame) {
    const karst_fighter_id id = ids[frame % 4];
    const FighterId cpp_id{id.index, id.generation};
    std::vector<TwinShape> shapes;
    std::vector<karst_hitbox> boxes;
    std::vector<Hitbox> cpp_boxes;
    for (int i = 0; i < 6; ++i) {
      const TwinShape& shape = shapes.emplace_back(random_shape(random, 4, 1500));
      const karst_hitbox box{shape.c.get(), i % 3, static_cast<std::uint32_t>(random.between(0, 2)),
                             static_cast<std::uint32_t>(random.between(1, 3)), random.between(-2, 2)};
      boxes.push_back(box);
      cpp_boxes.push_back({static_cast<HitboxKind>(box.kind), shape.cpp, box.limb, box.layers, box.priority});
    }
    const int facing = random.between(0, 1);
    ok(karst_arena_set_boxes(c, &id, boxes.data(), boxes.size(), facing));
    must(cpp.set_boxes(cpp_id, cpp_boxes, static_cast<Facing>(facing)));
    const Point at{random.between(-5000, 5000), random.between(0, 500)};
    ok((frame % 3 == 0 ? karst_arena_teleport : karst_arena_set_position)(c, &id, at.x, at.y));
    must(frame % 3 == 0 ? cpp.teleport(cpp_id, at) : cpp.set_position(cpp_id, at));
    ok(karst_arena_begin_attack(c, &id));
    must(cpp.begin_attack(cpp_id));

    const auto before = hold(karst_arena_snapshot_destroy, karst_arena_snapshot_create, c);
    ok(karst_arena_remove(c, &id));
    EXPECT_EQ(answer<karst_bool>(karst_arena_contains, c, &id), 0);
    ok(karst_arena_restore(c, before.get()));

    const auto events = answer<karst_arena_events>(karst_arena_step, c);
    const ArenaEvents expected = must(cpp.step());
    EXPECT_TRUE(same_list(events.blows, events.blow_count, expected.blows, same_blow));
    EXPECT_TRUE(same_list(events.pushes, events.push_count, expected.pushes, [](const karst_push& a, const Push& b) {
      return a.fighter.index == b.fighter.index && a.by == b.by.units() && a.position == b.position;
    }));
    EXPECT_TRUE(answer<karst_point>(karst_arena_position, c, &id) == must(cpp.position(cpp_id)));
    blows += events.blow_count;
    pushes += events.push_count;
  }
  EXPECT_GT(blows, 10U);
  EXPECT_GT(pushes, 10U);
}

}  // namespace
}  // namespace karst::test
