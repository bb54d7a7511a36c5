// The bytes of a match and of each of its parts, with the length and the CRC put right. What loads is played on.
#include "fuzz/choices.hpp"
#include "match/game.hpp"
#include "save/handmade.hpp"

namespace karst::test {
namespace {

constexpr std::size_t shortest_save = 18;

Bytes copy_of(const Result<Array<std::uint8_t>>& saved) {
  require(saved.ok(), saved.error().message);
  return {saved->begin(), saved->end()};
}

Status load_part(MatchGame& game, const Bytes& bytes) {
  constexpr LoadOptions small{.max_chunks = 200};
  const std::array<std::shared_ptr<const TerrainView>, 2> terrains{game.ground, game.raft};
  switch (save_kind(bytes)) {
    case SaveKind::world:
      return game.world.load(bytes, terrains);
    case SaveKind::arena:
      return game.arena.load(bytes);
    case SaveKind::edit_queue:
      return game.queue.load(bytes);
    case SaveKind::ropes:
      return game.rope.load(bytes);
    case SaveKind::projectiles:
      return game.shots.load(bytes);
    case SaveKind::pieces:
      return game.pieces.load(bytes, small);
    case SaveKind::characters: {
      const Result<Array<Character>> loaded = load_characters(bytes);
      std::copy_n(loaded->begin(), std::min(loaded->size(), game.players.size()), game.players.begin());
      return loaded.error();
    }
    default:
      return game.match.load(bytes, small);
  }
}

}  // namespace

void fuzz_match(Input input) {
  if (input.size() < shortest_save) return;
  const Bytes bytes = resealed({input.begin(), input.end()});
  MatchGame game;
  game.build_level();
  const std::uint64_t before = game.match.checksum();
  if (const Error error = load_part(game, bytes).error(); error.code != ErrorCode::none) {
    require(error.code != ErrorCode::out_of_memory && *error.message != '\0', "a refusal has no reason");
    require(error.code != ErrorCode::damaged_data || (error.index >= 0 && error.index <= std::ssize(bytes)),
            "damage has no place in the bytes");
    return require(game.match.checksum() == before, "a refused load changed the match");
  }

  const Bytes saved = copy_of(game.match.save());
  MatchGame joiner;
  require(joiner.match.load(saved).ok() && copy_of(joiner.match.save()) == saved, "a match does not round-trip");
  require(game.pieces.update().ok() && joiner.pieces.update().ok(), "the pieces cannot be updated");
  Random random(1);
  Random same(1);
  for (int i = 0; i < 20; ++i) require(game.act(random) == joiner.act(same), "a joiner has other events");
  require(game.match.checksum() == joiner.match.checksum(), "a joiner has another future");
}

std::vector<Bytes> match_seeds() {
  std::vector<Bytes> seeds;
  MatchGame game;
  game.build_level();
  const std::array<std::shared_ptr<const TerrainView>, 2> terrains{game.ground, game.raft};
  Random random(1);
  for (int round = 0; round < 3; ++round) {
    for (int i = 0; i < 45; ++i) game.act(random);
    for (const auto& saved : {game.world.save(terrains), game.arena.save(), game.queue.save(), game.rope.save(),
                              game.shots.save(), game.pieces.save(), save_characters(game.players), game.match.save()})
      seeds.push_back(copy_of(saved));
  }
  return seeds;
}

}  // namespace karst::test
