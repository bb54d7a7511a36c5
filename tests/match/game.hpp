// A match with every kind of part, which seeded calls change in every way.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "karst/karst.hpp"
#include "support/must.hpp"
#include "support/random.hpp"

namespace karst::test {

class MatchGame {
 public:
  /// Its parts are empty, as a joiner's are.
  explicit MatchGame(Allocator* allocator = nullptr);
  MatchGame(const MatchGame&) = delete;
  MatchGame& operator=(const MatchGame&) = delete;

  void build_level();
  /// Makes one call, or ends the frame. Gives every id, event and error that came of it.
  std::vector<std::uint64_t> act(Random& random);

  std::shared_ptr<Terrain> ground;
  std::shared_ptr<Terrain> raft;
  World world;
  Arena arena;
  EditQueue queue;
  std::array<Character, 2> players;
  Rope rope;
  Projectiles shots;
  FallingIslands pieces;
  Match match;

 private:
  void change_world(Random& random);
  void change_arena(Random& random);
  void end_frame(Random& random);
  template <class T>
  const Result<T>& note(const Result<T>& result) {
    seen_.push_back(static_cast<std::uint64_t>(result.error().code));
    return result;  // NOLINT(bugprone-return-const-ref-from-parameter): used within the expression.
  }

  Mover mover_;
  std::vector<std::uint64_t> seen_;
};

}  // namespace karst::test
