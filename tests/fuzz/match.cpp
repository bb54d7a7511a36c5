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

void check_reason_and_place(const Error& error, const Bytes& bytes) {
  require(error.code != ErrorCode::out_of_memory && *error.message != '\0', "a refusal has no reason");
  require(error.code != ErrorCode::damaged_data || (error.index >= 0 && error.index <= std::ssize(bytes)),
          "damage has no place in the bytes");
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

/// A bridge on a steel pier, with a cut in each state that a search can hold it in.
struct CutBridge {
  CutBridge() {
    const MaterialId steel = must(ground.add_material({.name = "steel", .indestructible = true}));
    must(ground.fill(rect({}, {1200_px, 20_px})));
    must(ground.place(rect({}, {9_px, 30_px}), steel));
  }
  void cut(int x) { must(search.add(must(ground.dig(circle({px(x), 10_px}, 14_px, 6))))); }

  Terrain ground;
  std::vector<Shape> anchors{must(rect({0_px, 25_px}, {20_px, 9_px}))};
  LooseSearch search;
};

void fuzz_search(const Bytes& bytes) {
  CutBridge game;
  game.cut(1000);
  const std::uint64_t before = game.search.checksum();
  if (const Error error = game.search.load(bytes, {.max_chunks = 500}).error(); error.code != ErrorCode::none) {
    check_reason_and_place(error, bytes);
    return require(game.search.checksum() == before, "a refused load changed the search");
  }
  const Bytes saved = copy_of(game.search.save());
  LooseSearch joiner;
  require(joiner.load(saved).ok() && copy_of(joiner.save()) == saved, "a search does not round-trip");
  for (const std::int64_t budget : {std::int64_t{3}, INT64_MAX}) {
    const Result<LooseIslands> mine = game.search.run(game.ground, game.anchors, {budget});
    const Result<LooseIslands> theirs = joiner.run(game.ground, game.anchors, {budget});
    require(std::equal(mine->islands.begin(), mine->islands.end(), theirs->islands.begin(), theirs->islands.end()) &&
                game.search.checksum() == joiner.checksum(),
            "a loaded search has another future");
  }
}

void add_search_seeds(std::vector<Bytes>& seeds) {
  CutBridge game;
  game.cut(1000);
  game.cut(20);
  must(game.ground.fill(rect({900_px, 5_px}, {150_px, 5_px})));
  const std::array<ChunkId, 2> own_list{{{3, 0}, {2, 0}}};
  must(game.search.add({own_list, {}}));
  for (int frame = 0; frame < 8; ++frame) {
    seeds.push_back(copy_of(game.search.save()));
    must(game.search.run(game.ground, game.anchors, {.budget = 8}));
  }
}

}  // namespace

void fuzz_match(Input input) {
  if (input.size() < shortest_save) return;
  const Bytes bytes = resealed({input.begin(), input.end()});
  if (save_kind(bytes) == SaveKind::loose_search) return fuzz_search(bytes);
  MatchGame game;
  game.build_level();
  const std::uint64_t before = game.match.checksum();
  if (const Error error = load_part(game, bytes).error(); error.code != ErrorCode::none) {
    check_reason_and_place(error, bytes);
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
  add_search_seeds(seeds);
  return seeds;
}

}  // namespace karst::test
