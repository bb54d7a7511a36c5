// Characters walk, run and jump over the painted maps of Debian's hedgewars-data, fresh and shelled.
// KARST_TREKS=N sets how many treks each hull makes on each, and then takes every map instead of four.
#include <cstdlib>
#include <filesystem>

#include "karst/io/scene.hpp"
#include "mover/stage.hpp"
#include "support/random.hpp"
#include "trek/surveyor.hpp"

namespace karst::test {
namespace {

const std::filesystem::path map_folder = "/usr/share/games/hedgewars/Data/Maps";
const char* const long_run = std::getenv("KARST_TREKS");

std::vector<std::string> map_names() {
  if (!long_run || !std::filesystem::exists(map_folder)) return {"Castle", "Cheese", "Hydrant", "Mushrooms"};
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(map_folder))
    if (std::filesystem::exists(entry.path() / "map.png")) names.push_back(entry.path().filename().string());
  std::sort(names.begin(), names.end());
  return names;
}

class Trek : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const std::filesystem::path path = map_folder / GetParam() / "map.png";
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "install hedgewars-data";
    io::Result<io::Scene> scene = io::load_scene(path);
    ASSERT_TRUE(scene);
    terrain_ = std::make_shared<Terrain>(std::move(scene->terrain));
    must(world_.add(terrain_));
    must(mirror_.add(terrain_, {.mirrored = true}));
    bounds_ = terrain_->bounds();
    if (bounds_.empty()) GTEST_SKIP() << "the map has no ground";
  }

  /// Where a hull comes down from a random free place, if there is ground there.
  std::optional<Point> drop(const Hull& hull) {
    const Point at{random_.between(bounds_.min.x, bounds_.max.x), random_.between(bounds_.min.y - 9000, bounds_.max.y)};
    const Result<MoveResult> fall = mover_.move(world_, hull, at, {0_px, 600_px}, {.slide = false});
    return fall && !fall->contacts.empty() ? std::optional(fall->position) : std::nullopt;
  }

  void shell() {
    for (int i = 0; i < 900; ++i)
      if (const std::optional<Point> at = drop(Hull())) must(terrain_->dig(circle(*at, px(random_.between(3, 40)))));
  }

  Character random_character(const Hull& hull) {
    Character hero{hull};
    const int kind = random_.between(0, 5);
    if (kind < 3) hero.options.run_speed = units(random_.between(128, 1536));
    if (kind == 3) hero.options = platformer_preset();
    if (kind == 4) hero.options = runner_preset();
    if (kind == 5) make_runner(hero.options);
    if (random_.one_in(4)) hero.options.climb = px(random_.between(2, 8));
    if (random_.one_in(4)) hero.options.max_slope = degrees(random_.between(35, 60));
    return hero;
  }

  /// The part of the outline around the character.
  const Oracle& ground_near(Point at) {
    if (!band_ || std::abs(at.y - band_middle_) > (100_px).units()) {
      band_middle_ = at.y;
      band_ = outline_.band(at.y - (320_px).units(), at.y + (320_px).units());
    }
    return *band_;
  }

  /// One tick, which must be safe, must keep the feet down, and must be the same in a mirror.
  CharacterEvents tick(Character& hero, Character& twin, CharacterInput input) {
    const Character before = hero;
    const CharacterEvents events = must(mover_.step(world_, hero, input));
    const Oracle& ground = ground_near(before.position);
    const std::span<const Point> path = mover_.path();
    for (std::size_t leg = 1; leg < path.size(); ++leg)
      EXPECT_FALSE(ground.blocks(hero.hull.corners(), path[leg - 1], path[leg])) << "passes through ground";
    EXPECT_FALSE(events.crushed);
    grounded_ticks_ += hero.grounded() ? 1 : 0;

    if (before.grounded() && !hero.grounded() && !events.jumped && !events.launched && !events.slipped) {
      EXPECT_FALSE(Surveyor(ground, hero).must_keep_feet_down(before.position, hero.position))
          << "leaves walkable ground from " << before.position << " to " << hero.position
          << ground.describe(before.position);
    }
    input.run = -input.run;
    must(mover_.step(mirror_, twin, input));
    EXPECT_EQ(twin.position, (Point{-hero.position.x, hero.position.y}))
        << "mirrored, from " << before.position << ground.describe(before.position);
    return events;
  }

  /// Holds a direction, or none. If the character gets nowhere in the end, it must stand still, and for a reason.
  void hold(Character& hero, Character& twin, int direction, bool jumps) {
    constexpr int ticks = 240;
    constexpr int watched = 80;
    Box range;
    int landings = 0;
    for (int i = 0; i < ticks && hero.position.y < bounds_.max.y && !HasFailure(); ++i) {
      const bool jump = jumps && i < ticks / 3 && random_.one_in(20);
      const CharacterEvents events = tick(hero, twin, {.run = 100 * direction, .jump = jump, .hold_jump = true});
      if (i < ticks - watched) continue;
      range.include(hero.position);
      landings += events.landed ? 1 : 0;
      if (i + 1 < ticks || std::max(range.max.x - range.min.x, range.max.y - range.min.y) > (12_px).units()) continue;
      EXPECT_LE(landings, 1) << "jitters at " << hero.position << outline_.describe(hero.position);
      if (range.min != range.max) continue;
      EXPECT_TRUE(hero.grounded()) << "hangs at " << hero.position << outline_.describe(hero.position);
      EXPECT_FALSE(direction != 0 && Surveyor(ground_near(hero.position), hero).must_get_on(hero.position, direction))
          << "is stuck at " << hero.position << outline_.describe(hero.position);
      ++halts_;
    }
  }

  void trek_all_hulls() {
    outline_ = Oracle(must(terrain_->outline()));
    band_.reset();
    const long treks = long_run ? std::strtol(long_run, nullptr, 10) : 8;
    for (const Hull& hull :
         {Hull(), box_hull(), capsule_hull(), must(Hull::convex(circle({0_px, -10_px}, 10_px, 16)))}) {
      for (long made = 0, tries = 0; made < treks && tries < 100 * treks && !HasFailure(); ++tries) {
        const std::optional<Point> start = drop(hull);
        if (!start) continue;
        ++made;
        Character hero = random_character(hull);
        Character twin = hero;
        hero.position = *start;
        twin.position = Point{-start->x, start->y};
        const int direction = random_.one_in(2) ? 1 : -1;
        const bool jumps = random_.one_in(2);
        SCOPED_TRACE(testing::Message() << "from " << *start << " towards " << direction << ", corners "
                                        << hull.corners().size() << ", follows " << hero.options.follow_surface
                                        << ", run " << in_px(hero.options.run_speed) << ", climb " << hero.options.climb
                                        << ", slope " << hero.options.max_slope.turn / degrees(1).turn);
        for (const int held : {direction, 0, -direction}) hold(hero, twin, held, jumps);
      }
    }
  }

  std::shared_ptr<Terrain> terrain_;
  World world_;
  World mirror_;
  Box bounds_;
  Mover mover_;
  Random random_{1};
  Oracle outline_{Shape()};
  std::optional<Oracle> band_;
  std::int32_t band_middle_ = 0;
  int halts_ = 0;
  int grounded_ticks_ = 0;
};
INSTANTIATE_TEST_SUITE_P(Maps, Trek, testing::ValuesIn(map_names()), [](const auto& map) { return map.param; });

TEST_P(Trek, IsSafeGetsOnAndStandsStillOnFreshAndShelledGround) {
  trek_all_hulls();
  shell();
  trek_all_hulls();
  // Some maps of the long run are bare platforms, with nothing to halt at.
  EXPECT_GT(long_run ? grounded_ticks_ : halts_, 0);
}

TEST_P(Trek, TakesTheSamePathsOverACopyThatLiesElsewhereOnTheChunkGrid) {
  const Point shift = random_.point(9000);
  const auto copy = std::make_shared<Terrain>();
  must(copy->fill(transform(terrain_->outline(), {shift})));
  World shifted;
  must(shifted.add(copy, {-shift}));
  const long treks = long_run ? std::strtol(long_run, nullptr, 10) : 8;
  for (const Hull& hull : {Hull(), box_hull(), capsule_hull()}) {
    for (long tries = 0; tries < 2 * treks; ++tries) {
      Character hero = random_character(hull);
      const std::optional<Point> start = drop(hull);
      if (!start) continue;
      hero.position = *start;
      Character twin = hero;
      const int run = random_.one_in(2) ? 100 : -100;
      for (int i = 0; i < 200; ++i) {
        const CharacterInput input{.run = run, .jump = random_.one_in(50), .hold_jump = true};
        must(mover_.step(world_, hero, input));
        must(mover_.step(shifted, twin, input));
        ASSERT_LT(length_of(twin.position - hero.position), 0.5_px) << "from " << *start << ", tick " << i;
      }
    }
  }
}

}  // namespace
}  // namespace karst::test
