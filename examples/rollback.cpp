// Three peers in one process. Each gets the players' inputs late, guesses them meanwhile, and rolls back when a guess
// was wrong. The third joins from bytes in the middle of the match, and all end with one checksum.
#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <karst/karst.hpp>
#include <map>
#include <memory>
#include <string>

namespace {

using namespace karst::literals;

struct Input {
  int run = 0;
  bool dig = false;
  bool operator==(const Input&) const = default;
};
using Inputs = std::array<Input, 2>;

template <class T>
T must(karst::Result<T> result) {
  if (!result) {
    std::fprintf(stderr, "%s\n", result.error().message);
    std::exit(EXIT_FAILURE);
  }
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

class Game {
 public:
  /// Everything that the next frame depends on is a part of the match.
  Game() {
    must(match.add("ground", terrain_));
    must(match.add("world", world_));
    must(match.add("queue", queue_));
    must(match.add("players", players_));
  }
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  void build_level() {
    must(terrain_->fill(karst::rect({0_px, 0_px}, {800_px, 600_px})));
    must(world_.add(terrain_));
    for (const int i : {0, 1})
      players_[i] = {must(karst::Hull::upright(12_px, 24_px)), {karst::px(300 + 200 * i), 0_px}};
  }

  void step(const Inputs& inputs) {
    for (const int i : {0, 1}) {
      if (!inputs[i].dig) continue;
      must(queue_.push(karst::EditKind::dig, karst::circle(players_[i].position, 22_px)));
      must(world_.add(karst::circle({}, 3_px), {players_[i].position}, {.kind = karst::ColliderKind::sensor}));
    }
    must(queue_.run(*terrain_, 200));
    for (const int i : {0, 1}) must(mover_.step(world_, players_[i], {.run = inputs[i].run}));
    const karst::ContactEvents events = must(world_.step());
    // A digger's flares burn out once they no longer touch what they did.
    for (const karst::ContactEvent& ended : events.ended) {
      if (world_.contains(ended.b)) must(world_.remove(ended.b));
    }
  }

  karst::Match match;

 private:
  std::shared_ptr<karst::Terrain> terrain_ = std::make_shared<karst::Terrain>();
  karst::World world_;
  karst::EditQueue queue_;
  karst::Mover mover_;
  std::array<karst::Character, 2> players_;
};

class Peer {
 public:
  /// Plays on to a frame, guessing that a player whose input has not come does nothing.
  void play_until(int end) {
    for (; frame_ < end; ++frame_) {
      before_[frame_] = must(game.match.snapshot());
      game.step(inputs_[frame_]);
    }
  }

  void receive(int frame, int player, Input input) {
    if (std::exchange(inputs_[frame][player], input) == input || frame >= frame_) return;
    must(game.match.restore(before_.at(frame)));
    play_until(std::exchange(frame_, frame));
    ++rollbacks;
  }

  /// The match as it was before a frame, of which all earlier inputs must have come.
  karst::Array<std::uint8_t> save_before(int frame) {
    must(game.match.restore(before_.at(frame)));
    auto bytes = must(game.match.save());
    play_until(std::exchange(frame_, frame));
    return bytes;
  }

  void join(int frame, std::span<const std::uint8_t> bytes) {
    must(game.match.load(bytes));
    frame_ = frame;
  }

  Game game;
  int rollbacks = 0;

 private:
  int frame_ = 0;
  std::map<int, Inputs> inputs_;
  std::map<int, karst::MatchSnapshot> before_;  ///< A real game drops those whose inputs have all come.
};

Input input_of(int player, int frame) {
  return {(frame / (25 + 10 * player) % 3 - 1) * 100, frame % (11 + 6 * player) == 0};
}

}  // namespace

int main() {
  constexpr int frames = 240;
  constexpr int joins_at = 120;
  constexpr int longest_delay = 7;
  constexpr std::array<std::array<int, 2>, 3> delay{{{0, 3}, {7, 0}, {5, 2}}};  // By peer, then player.

  std::array<Peer, 3> peers;
  for (const int i : {0, 1}) peers[i].game.build_level();
  for (int now = 0; now < frames + longest_delay; ++now) {
    if (now == joins_at) peers[2].join(now - longest_delay, peers[0].save_before(now - longest_delay));
    for (const int i : {0, 1, 2}) {
      for (const int player : {0, 1}) {
        const int sent = now - delay[i][player];
        if (sent >= 0 && sent < frames) peers[i].receive(sent, player, input_of(player, sent));
      }
      if (i < 2 || now >= joins_at) peers[i].play_until(std::min(now + 1, frames));
    }
  }

  const auto theirs = must(peers[0].game.match.checksums());
  for (const Peer& peer : peers) {
    const karst::Match& match = peer.game.match;
    std::printf("%d rollbacks, checksum %016" PRIx64 "\n", peer.rollbacks, match.checksum());
    const std::string part(must(match.first_difference(theirs)));
    if (!part.empty()) std::printf("The peers differ in %s.\n", part.c_str());
    if (!part.empty() || peer.rollbacks == 0) return 1;
  }
  return 0;
}
