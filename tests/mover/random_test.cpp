// Random moves over shelled ground and platforms. KARST_MOVER_MOVES sets how many each test makes.
#include <cstdlib>
#include <random>

#include "mover/oracle.hpp"
#include "mover/stage.hpp"
#include "terrain/state.hpp"

namespace karst::test {
namespace {

constexpr int moves_per_level = 500;

int level_count() {
  const char* moves = std::getenv("KARST_MOVER_MOVES");
  return static_cast<int>((moves ? std::strtol(moves, nullptr, 10) : 20000) / moves_per_level);
}

/// A walled yard of 400 by 300 cells. Odd seeds have cells of a pixel. Even ones have cells of a unit and tiny chunks,
/// so that touching and rounding are everywhere.
class Yard {
 public:
  explicit Yard(int seed) : random_(static_cast<std::uint32_t>(seed)), cell_(seed % 2 == 1 ? units_per_pixel : 1) {
    *terrain_ = must(detail::TerrainAccess::create({.tolerance = {}}, cell_ == 1 ? 5 : 14));
    must(world.add(terrain_));
    must(terrain_->fill(between(Point{-1, -1}, cells(400, 300) + Point{1, 1})));
    must(terrain_->dig(between({}, cells(400, 170))));
    for (int i = 0; i < 25; ++i) shell();
    for (int i = 0; i < 3; ++i) add_platform();
    survey();
  }

  int pick(int low, int high) { return low + static_cast<int>(random_() % static_cast<std::uint32_t>(high - low + 1)); }
  int length(int low, int high) { return pick(low * cell_, high * cell_); }
  Point anywhere() { return Point{length(0, 400), length(0, 300)}; }
  /// Mostly a few cells, and now and then a unit or many times the yard.
  int stride() {
    const int most = pick(0, 9) == 0 ? pick(0, 1) == 0 ? 2 : 3000 * cell_ : 12 * cell_;
    return pick(-most, most);
  }

  Hull hull() {
    const int kind = pick(0, 3);
    if (kind == 0) return {};
    if (kind < 3) return box_hull(units(length(0, 14) + 1), units(length(0, 24) + 1));
    std::vector<Point> corners{{}, cells(3, -9), cells(-3, -9)};
    for (int i = 0; i < 4; ++i) corners.emplace_back(length(-8, 8), length(-20, 0));
    return must(Hull::convex(convex_hull(corners)));
  }

  Point free_place(const Hull& hull) {
    while (true)
      if (const Point p = anywhere(); must(mover.fits(world, hull, p))) return p;
  }

  void shell() {
    const Point at{length(45, 355), length(130, 250)};
    const int kind = pick(0, 7);
    if (kind == 0) {
      must(terrain_->fill(between(at, at + Point{1, length(1, 40)})));
    } else if (kind == 1) {
      must(terrain_->fill(circle(at, units(length(2, 20)), pick(3, 12))));
    } else {
      must(terrain_->dig(circle(at, units(length(4, 40)), pick(3, 32))));
    }
  }
  void survey() { ground_ = Oracle(must(terrain_->outline())); }

  void move_platforms(bool turning) {
    for (Platform& platform : platforms_) {
      Pose pose = must(world.pose(platform.id));
      if (!Box{{}, cells(400, 300)}.contains(pose.position + platform.velocity)) platform.velocity = -platform.velocity;
      pose.position = pose.position + platform.velocity;
      if (turning) pose.angle = pose.angle + degrees(pick(-2, 6));
      must(world.set_pose(platform.id, pose));
      platform.oracle = Oracle(must(transform(platform.shape, pose)));
    }
  }

  [[nodiscard]] bool ground_blocks(const Hull& hull, Point from, Point to) const {
    return ground_.blocks(hull.corners(), from, to);
  }
  [[nodiscard]] bool blocks(const Hull& hull, Point from, Point to) const {
    return ground_blocks(hull, from, to) ||
           std::any_of(platforms_.begin(), platforms_.end(),
                       [&](const Platform& platform) { return platform.oracle.blocks(hull.corners(), from, to); });
  }
  /// Also where a point might pass between solids that touch, which the oracle does not judge.
  [[nodiscard]] bool may_block(const Hull& hull, Point from, Point to) const {
    if (blocks(hull, from, to)) return true;
    return hull.is_point() && (ground_.has_corner_on(from, to) ||
                               std::any_of(platforms_.begin(), platforms_.end(), [&](const Platform& platform) {
                                 return platform.oracle.has_corner_on(from, to) ||
                                        platform.oracle.blocks(speck_.corners(), from, to);
                               }));
  }
  [[nodiscard]] bool is_near_solid(const Hull& hull, Point at, int gap) const {
    std::vector<Point> grown;
    for (const Point corner : hull.corners())
      for (const Point by : {Point{gap, gap}, Point{-gap, gap}, Point{gap, -gap}, Point{-gap, -gap}})
        grown.push_back(corner + by);
    return blocks(must(Hull::convex(convex_hull(grown))), at, at);
  }

  World world;
  Mover mover;

 private:
  struct Platform {
    ColliderId id;
    Shape shape;
    Point velocity;
    Oracle oracle;
  };

  [[nodiscard]] Point cells(int x, int y) const { return Point{x * cell_, y * cell_}; }

  void add_platform() {
    const Shape shape = pick(0, 1) == 0 ? between({}, Point{length(0, 70) + 1, length(0, 9) + 1})
                                        : must(circle({}, units(length(5, 25)), pick(3, 9)));
    const Pose pose{anywhere()};
    platforms_.push_back({must(world.add(shape, pose)), shape, Point{length(-6, 6), length(-6, 6)},
                          Oracle(must(transform(shape, pose)))});
  }

  std::mt19937 random_;
  int cell_;
  std::shared_ptr<Terrain> terrain_ = std::make_shared<Terrain>();
  Oracle ground_{Shape()};
  std::vector<Platform> platforms_;
  Hull speck_ = must(Hull::box({Point{-1, -1}, Point{1, 1}}));
};

void check_move(Yard& yard, const Hull& hull, Point& at) {
  const Point way{yard.pick(0, 5) == 0 ? 0 : yard.stride(), yard.pick(0, 5) == 0 ? 0 : yard.stride()};
  SCOPED_TRACE(testing::Message() << "from " << at << " by " << way << ", corners " << hull.corners().size());
  const MoveResult result = must(yard.mover.move(yard.world, hull, at, way, {.slide = yard.pick(0, 3) != 0}));
  ASSERT_EQ(result.path.front(), at);
  ASSERT_EQ(result.path.back(), result.position);
  for (std::size_t i = 1; i < result.path.size(); ++i)
    ASSERT_FALSE(yard.blocks(hull, result.path[i - 1], result.path[i]));
  if (result.contacts.empty()) {
    ASSERT_EQ(result.position, at + way);
  } else {
    ASSERT_TRUE(yard.may_block(hull, at, at + way)) << "stopped on a free way";
    ASSERT_TRUE(yard.is_near_solid(hull, result.contacts[0].position, 3)) << "stopped short";
  }
  at = result.position;
}

TEST(RandomMoves, NeverOverlapTunnelOrStopOnAFreeWay) {
  for (int seed = 0; seed < level_count(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Yard yard(seed);
    Hull hull;
    Point at;
    for (int i = 0; i < moves_per_level; ++i) {
      if (i % 25 == 0) at = yard.free_place(hull = yard.hull());
      const Point spot = yard.anywhere();
      if (must(yard.mover.fits(yard.world, hull, spot))) {
        ASSERT_FALSE(yard.blocks(hull, spot, spot));
      } else {
        ASSERT_TRUE(yard.may_block(hull, spot, spot));
      }
      ASSERT_NO_FATAL_FAILURE(check_move(yard, hull, at));
    }
  }
}

Character random_character(Yard& yard) {
  Character character{yard.hull()};
  character.position = yard.free_place(character.hull);
  character.options = {.climb = units(yard.length(0, 6)),
                       .max_slope = degrees(yard.pick(0, 9) == 0 ? yard.pick(0, 90) : 50),
                       .gravity = units(yard.length(0, 1) + 1),
                       .jump_speed = units(yard.length(0, 12)),
                       .follow_surface = yard.pick(0, 4) == 0};
  return character;
}

/// With nothing else moving, a character that got nowhere must have had no room. One that has just turned round may
/// move by under two units within its remainder, which is bounded, so that cannot go on.
void check_not_stuck(const Yard& yard, const Character& before, const Character& after, int run) {
  if (after.position != before.position || before.options.follow_surface) return;
  const Point at = after.position;
  const std::int64_t crept = after.remainder.x.fine - before.remainder.x.fine;
  if (run != 0 && crept != run * Speed::per_unit) {
    ASSERT_TRUE(yard.may_block(after.hull, at, at + Point{run > 0 ? 1 : -1, 0})) << "cannot run";
  }
  if (after.grounded()) {
    ASSERT_TRUE(yard.may_block(after.hull, at, at + Point{0, 1})) << "stands on nothing";
  } else if (after.remainder.y - before.remainder.y != after.velocity.y) {
    ASSERT_LE(after.velocity.y, Speed{}) << "neither falls nor stands";
  }
}

TEST(RandomCharacters, NeverOverlapTunnelOrGetStuck) {
  for (int seed = 0; seed < level_count(); ++seed) {
    Yard yard(seed);
    Character hero;
    int run = 0;
    for (int i = 0; i < moves_per_level; ++i) {
      if (i % 50 == 0) hero = random_character(yard);
      if (i % 5 == 0) run = yard.pick(0, 4) == 0 ? 0 : yard.stride();
      const bool edited = i % 40 == 39;
      const bool moving = i % 100 >= 50;
      if (edited) {
        yard.shell();
        yard.survey();
      }
      if (moving) yard.move_platforms(seed % 4 >= 2);
      hero.options.run_speed = units(std::abs(run));
      const Character before = hero;
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << i << ", from " << hero.position << ", run "
                                      << run << ", corners " << hero.hull.corners().size());
      const bool buried = yard.ground_blocks(hero.hull, hero.position, hero.position);
      const bool cramped = yard.may_block(hero.hull, hero.position, hero.position);
      const CharacterEvents events =
          must(yard.mover.step(yard.world, hero, {.run = run < 0 ? -100 : 100, .jump = yard.pick(0, 15) == 0}));
      must(yard.world.step());
      if (events.crushed) {
        ASSERT_EQ(hero.position, before.position);
        ASSERT_TRUE(moving || cramped);
        hero = random_character(yard);
        continue;
      }
      const std::span<const Point> path = yard.mover.path();
      for (std::size_t leg = buried ? 2 : 1; leg < path.size(); ++leg) {
        ASSERT_FALSE(moving || cramped ? yard.ground_blocks(hero.hull, path[leg - 1], path[leg])
                                       : yard.blocks(hero.hull, path[leg - 1], path[leg]));
      }
      ASSERT_FALSE(yard.blocks(hero.hull, hero.position, hero.position));
      if (!moving && !cramped) {
        ASSERT_NO_FATAL_FAILURE(check_not_stuck(yard, before, hero, run));
      }
    }
  }
}

TEST(RandomCharacters, StayOnTheirSideOfAThinWallHoweverBothMove) {
  for (int seed = 0; seed < level_count() / 4; ++seed) {
    Yard yard(seed);
    const ColliderId wall = must(yard.world.add(between({0_px, -900_px}, {one_unit, 900_px})));
    Character hero;
    std::int32_t wall_x = 0;
    for (int i = 0; i < moves_per_level; ++i) {
      if (i % 50 == 0) hero = random_character(yard);
      const bool was_left = hero.position.x <= wall_x;
      wall_x = std::clamp(wall_x + yard.stride(), -9, yard.length(400, 410));
      must(yard.world.set_position(wall, Point{wall_x, 0}));
      yard.move_platforms(false);
      hero.options.run_speed = units(std::abs(yard.stride()));
      const CharacterEvents events =
          must(yard.mover.step(yard.world, hero, {.run = yard.pick(-100, 100), .jump = true}));
      must(yard.world.step());
      ASSERT_TRUE(events.crushed || was_left == (hero.position.x <= wall_x)) << "seed " << seed << ", tick " << i;
      if (events.crushed) hero = random_character(yard);
    }
  }
}

}  // namespace
}  // namespace karst::test
