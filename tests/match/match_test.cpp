// Late joiners, rollbacks and desyncs.
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include "match/game.hpp"
#include "support/allocation_failures.hpp"

namespace karst::test {
namespace {

void play(MatchGame& game, Random& random, int actions) {
  for (int i = 0; i < actions; ++i) game.act(random);
}

/// The joins fall anywhere in a frame, also between a removal or an edit and the step that sees it.
TEST(Match, AJoinerHasTheSameIdsEventsAndFuture) {
  for (int seed = 0; seed < 8; ++seed) {
    Random random(seed);
    MatchGame host;
    host.build_level();
    MatchGame guest;
    for (int join = 0; join < 25; ++join) {
      const Array<std::uint8_t> bytes = must(host.match.save());
      must(guest.match.load(bytes));
      ASSERT_TRUE(std::ranges::equal(must(guest.match.save()), bytes)) << seed << " " << join;
      ASSERT_EQ(guest.players, host.players);
      for (int i = random.between(1, 40); i > 0; --i) {
        Random same = random;
        ASSERT_EQ(guest.act(same), host.act(random)) << seed << " " << join;
        ASSERT_EQ(must(guest.match.first_difference(must(host.match.checksums()))), "") << seed << " " << join;
      }
    }
  }
}

TEST(Match, ARollbackHasTheSameFuture) {
  Random random(1);
  MatchGame game;
  game.build_level();
  for (int round = 0; round < 20; ++round) {
    const MatchSnapshot snapshot = must(game.match.snapshot());
    const std::uint64_t then = game.match.checksum();
    Random again = random;
    play(game, random, 30);
    const std::uint64_t later = game.match.checksum();
    ASSERT_NE(later, then);
    must(game.match.restore(snapshot));
    ASSERT_EQ(game.match.checksum(), then);
    play(game, again, 30);
    ASSERT_EQ(game.match.checksum(), later);
  }
}

TEST(Match, NamesThePartInWhichPeersDiffer) {
  MatchGame mine;
  mine.build_level();
  const Array<std::uint64_t> theirs = must(mine.match.checksums());
  const MatchSnapshot start = must(mine.match.snapshot());
  const auto after = [&](const auto& result) {
    EXPECT_TRUE(result.ok());
    std::string name(must(mine.match.first_difference(theirs)));
    must(mine.match.restore(start));
    return name;
  };
  EXPECT_EQ(after(mine.raft->dig(circle({}, 2_px))), "raft");
  EXPECT_EQ(after(mine.world.set_position({1, 1}, Point{0, 1})), "world");
  EXPECT_EQ(after(mine.arena.add({})), "arena");
  EXPECT_EQ(after(mine.queue.push({})), "queue");
  EXPECT_EQ(after(throw_character(mine.players[1], {})), "players");
  EXPECT_EQ(after(mine.shots.remove(0)), "shots");
  EXPECT_EQ(after(Status()), "");
  EXPECT_EQ(mine.match.first_difference({}).error().code, ErrorCode::invalid_argument);
}

/// A part of the game's own, which has only bytes.
struct Score {
  std::uint8_t points = 0;

  [[nodiscard]] std::uint64_t checksum() const { return points; }
  [[nodiscard]] std::vector<std::uint8_t> save() const { return {points}; }
  Status load(std::span<const std::uint8_t> bytes) {
    if (bytes.size() != 1 || bytes[0] > 100) return Error{ErrorCode::damaged_data, "no such score"};
    points = bytes[0];
    return {};
  }
};

TEST(Match, ALoadThatTheLastPartRefusesChangesNoPart) {
  std::array<MatchGame, 2> games;
  std::array<Score, 2> scores{{{101}, {5}}};
  Random random(1);
  for (const int i : {0, 1}) {
    must(games[i].match.add("score", scores[i]));
    games[i].build_level();
    play(games[i], random, 50);
  }
  const std::uint64_t before = games[1].match.checksum();
  const Array<std::uint8_t> bytes = must(games[0].match.save());
  const Error error = games[1].match.load(bytes).error();
  EXPECT_STREQ(error.message, "no such score");
  EXPECT_EQ(error.index, std::ssize(bytes) - 5);
  EXPECT_EQ(games[1].match.checksum(), before);

  const MatchSnapshot snapshot = must(games[1].match.snapshot());
  scores[1].points = 9;
  must(games[1].match.restore(snapshot));
  EXPECT_EQ(scores[1].points, 5);
}

TEST(Match, RefusesOtherPartsBadNamesAndTerrainsThatItDoesNotHold) {
  MatchGame game;
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  EXPECT_EQ(game.match.load(must(Match().save())).error().code, invalid);
  EXPECT_EQ(game.match.load(must(game.arena.save())).error().code, invalid);
  EXPECT_EQ(game.match.restore(MatchSnapshot()).error().code, invalid);
  for (const std::string& name : {std::string(), std::string("world"), std::string(256, 'x')})
    EXPECT_EQ(game.match.add(name, game.arena).error().code, invalid);
  must(game.world.add(std::make_shared<Terrain>()));
  EXPECT_EQ(game.match.save().error().code, invalid);
  game.players[1].options.coyote = -1;
  EXPECT_EQ(save_characters(game.players).error().index, 1);
}

TEST(Match, ALoadThatRunsOutOfMemoryChangesNothing) {
  MatchGame host;
  host.build_level();
  Random random(3);
  play(host, random, 80);
  const Array<std::uint8_t> bytes = must(host.match.save());
  FailingAllocator memory;
  MatchGame guest(memory.get());
  const std::uint64_t before = guest.match.checksum();
  for (std::int64_t granted = 0;; ++granted) {
    memory.fail_after(granted, 1);
    const Status status = guest.match.load(bytes);
    memory.never_fail();
    if (status) break;
    ASSERT_EQ(status.error().code, ErrorCode::out_of_memory) << status.error().message;
    ASSERT_EQ(guest.match.checksum(), before);
  }
  EXPECT_EQ(guest.match.checksum(), host.match.checksum());
}

/// It must open for good. It was saved in the middle of a frame of a `MatchGame`.
TEST(Match, TheSampleOfVersion2OpensAndIsWrittenBackAsItWas) {
  std::ifstream file(KARST_SOURCE_DIR "/tests/save/data/version-2-match.karst", std::ios::binary);
  const std::vector<std::uint8_t> bytes{std::istreambuf_iterator<char>(file), {}};
  MatchGame game;
  must(game.match.load(bytes));
  EXPECT_GT(game.world.size(), 2U);
  EXPECT_EQ(game.players[1].hull.corners().size(), 7U);
  EXPECT_TRUE(std::ranges::equal(must(game.match.save()), bytes));
}

}  // namespace
}  // namespace karst::test
