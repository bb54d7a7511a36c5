// The sandbox's games and their past, played without a window.
#include "shell/session.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "framework/ground.hpp"
#include "games/level.hpp"
#include "karst/io/run.hpp"
#include "karst/query.hpp"

namespace karst::sandbox {
namespace {

constexpr std::size_t dig = 0;
constexpr std::size_t artillery = 1;
constexpr const char* demo_level = KARST_SOURCE_DIR "/examples/levels/demo.json";
/// From the start of Artillery, a shot aimed here cuts the hoodoo's neck.
constexpr Vec at_the_neck{287, 291};

nlohmann::json status(const Session& session) { return nlohmann::json::parse(session.report().json()); }
const Terrain& terrain(const Session& session) { return **session.game().ground(); }
bool is_solid(const Session& session, Vec at) { return contains(terrain(session), to_point(at), Boundary::excluded); }

void play(Session& session, int ticks, const Input& input = {}) {
  for (int i = 0; i < ticks; ++i) session.advance(input, false);
}

void drag(Session& session, const std::vector<Vec>& trail, Button Input::*button = &Input::primary) {
  Input input{.pointer = trail.back(), .trail = trail};
  input.*button = {true, true};
  play(session, 1, input);
  play(session, 1);
}

Input holding(Key key, Vec pointer = {}) {
  Input input{.pointer = pointer};
  input.keys[static_cast<std::size_t>(key)].held = true;
  return input;
}

TEST(Sandbox, TheDemonstrationsOfDigAndArtilleryWin) {
  for (const std::size_t game : {dig, artillery}) {
    Session session(built_in_games(), game, true);
    play(session, 600);
    EXPECT_TRUE(status(session)["won"]) << status(session);
  }
}

TEST(Sandbox, BallsDoNotReachTheCartWithoutATunnel) {
  Session session(built_in_games(), dig, false);
  play(session, 300, holding(Key::space));
  EXPECT_GT(status(session)["balls"], 20);
  EXPECT_EQ(status(session)["scored"], 0);
}

TEST(Sandbox, TheBrushReachesFiftyPixelsAndDoesNotJoinSeparateDrags) {
  Session session(built_in_games(), dig, false);
  drag(session, {{200, 300}});
  drag(session, {{500, 300}});
  EXPECT_FALSE(is_solid(session, {249, 300}));
  EXPECT_TRUE(is_solid(session, {251, 300}));
  drag(session, {{200, 300}}, &Input::secondary);
  EXPECT_TRUE(is_solid(session, {200, 300}));
}

TEST(Sandbox, UndoTakesBackOneStrokeAtATime) {
  Session session(built_in_games(), dig, false);
  const std::uint64_t whole = terrain(session).checksum();
  drag(session, {{200, 300}, {300, 320}});
  const std::uint64_t once = terrain(session).checksum();
  drag(session, {{500, 200}, {500, 400}});
  for (const std::uint64_t expected : {once, whole, whole}) {
    session.undo();
    EXPECT_EQ(terrain(session).checksum(), expected);
  }
  EXPECT_NE(once, whole);
}

TEST(Sandbox, RewindGivesBackEachEarlierStateOfEveryGame) {
  for (std::size_t game = 0; game < built_in_games().size(); ++game) {
    Session session(built_in_games(), game, true);
    const auto state = [&] {
      nlohmann::json now = status(session);
      now.erase("edits");  // It counts the edits that were timed, also those taken back.
      return now;
    };
    std::vector<nlohmann::json> past;
    for (int tick = 0; tick < 300; ++tick) {
      past.push_back(state());
      play(session, 1);
    }
    while (session.tick() > 0) {
      session.advance({}, true);
      ASSERT_EQ(state(), past[session.tick()]);
    }
  }
}

TEST(Sandbox, APausedGameMovesOnlyBySteps) {
  Session session(built_in_games(), dig, false);
  session.paused = true;
  play(session, 5);
  EXPECT_EQ(session.tick(), 0);
  session.step();
  play(session, 5);
  EXPECT_EQ(session.tick(), 1);
}

TEST(Sandbox, ACutIslandFallsAndSettlesAndUndoPutsItBack) {
  Session session(built_in_games(), artillery, false);
  play(session, 60);
  const std::uint64_t whole = terrain(session).checksum();
  drag(session, {at_the_neck});
  play(session, 60);
  EXPECT_EQ(status(session)["falling"], 1);
  play(session, 600);
  EXPECT_GT(status(session)["fallen"], 40);
  EXPECT_EQ(status(session)["settled"], 1);
  EXPECT_FALSE(is_solid(session, {560, 265}));
  session.undo();
  EXPECT_EQ(terrain(session).checksum(), whole);
}

TEST(Sandbox, ArtilleryHasAShieldAGrenadeAndARope) {
  Session session(built_in_games(), artillery, true);
  play(session, 520);
  EXPECT_GT(status(session)["bounces"], 1);
  EXPECT_GE(status(session)["rope_points"], 2);
  EXPECT_FALSE(status(session)["grounded"]);
  // A shell has burst over the plate, and has spared the ground under it.
  EXPECT_FALSE(is_solid(session, {240, 425}));
  EXPECT_TRUE(is_solid(session, {234, 438}));
}

TEST(Sandbox, BedrockOutlastsABarrage) {
  Session session(built_in_games(), artillery, false);
  const MaterialId bedrock = terrain(session).find_material("bedrock");
  const auto whole = static_cast<double>(terrain(session).twice_area(bedrock));
  for (int shot = 0; shot < 300; ++shot) {
    drag(session, {{field.x * chance(shot, 1), field.y * chance(shot, 2)}});
    play(session, 12, holding(shot % 50 < 35 ? Key::right : Key::left));
  }
  EXPECT_GT(status(session)["craters"], 100);
  EXPECT_NEAR(static_cast<double>(terrain(session).twice_area(bedrock)), whole, whole / 1000);
  EXPECT_LT(status(session)["hero"][1], field.y);
}

TEST(Sandbox, ALevelGetsTheGroundThatRunGivesAlsoAfterARestart) {
  io::Result<io::Scene> scene = io::load_scene(demo_level);
  ASSERT_TRUE(scene && io::run_scene(*scene));
  Session session({level_entry(demo_level, {})}, 0, false);
  drag(session, {{480, 450}});
  session.restart();
  play(session, scene->frames);
  EXPECT_EQ(terrain(session).checksum(), scene->terrain.checksum());
}

TEST(Sandbox, ZoomKeepsThePlaceUnderThePointer) {
  Session session({level_entry(demo_level, {})}, 0, false);
  const auto under_pointer = [&] {
    const nlohmann::json now = status(session);
    return Camera{{now["camera"][0], now["camera"][1]}, now["zoom"]}.to_world({400, 200});
  };
  const Vec before = under_pointer();
  const float zoom = status(session)["zoom"];
  play(session, 1, {.pointer = {400, 200}, .wheel = 1});
  EXPECT_EQ(status(session)["zoom"], 2 * zoom);
  EXPECT_LT(length(under_pointer() - before), 1);
}

}  // namespace
}  // namespace karst::sandbox
