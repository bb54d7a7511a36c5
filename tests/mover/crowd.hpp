// Characters and crates that meet one another in one world.
#pragma once

#include <cstdlib>

#include "mover/stage.hpp"
#include "support/random.hpp"

namespace karst::test {

inline Hull round_hull(int width, int height) {
  const Length radius = px(std::min(width, height)) / 2;
  const Length reach = px(width) / 2 - radius;
  return must(Hull::convex(capsule({-reach, -radius}, {reach, radius - px(height)}, radius, 16)));
}

/// A world in which a game gives each character a collider, names it in `ignore`, and moves it after the step.
struct Crowd {
  enum class Kind : std::uint8_t { character, crate, without_collider };

  std::size_t add(const Hull& hull, Point position, Kind kind = Kind::character) {
    Character one = kind == Kind::crate ? must(add_crate(world, hull, position)) : Character{hull, position};
    if (kind == Kind::character) {
      const Shape shape = hull.is_point() ? between({-1_px, -2_px}, {1_px, 0_px}) : must(convex_hull(hull.corners()));
      one.options.ignore = must(world.add(shape, {position}));
    }
    order.push_back(all.size());
    all.push_back(one);
    kinds.push_back(kind);
    inputs.emplace_back();
    jumped.push_back(false);
    return all.size() - 1;
  }
  ColliderId add_solid(int left, int top, int right, int bottom) {
    return must(world.add(between({px(left), px(top)}, {px(right), px(bottom)})));
  }
  void move(ColliderId id, Point by) { must(world.set_position(id, must(world.pose(id)).position + by)); }

  void move_collider(std::size_t i) {
    if (all[i].options.ignore) must(world.set_position(all[i].options.ignore, all[i].position));
  }

  /// One frame. Gives those that were crushed.
  std::vector<std::size_t> play() {
    std::vector<std::size_t> crushed;
    std::vector<Character> crates;
    std::vector<Character> others;
    for (const std::size_t i : order) (kinds[i] == Kind::crate ? crates : others).push_back(all[i]);
    std::vector<CharacterEvents> events(crates.size());
    must(mover.step_crates(world, crates, others, events));
    std::size_t crate = 0;
    for (const std::size_t i : order) {
      if (kinds[i] == Kind::crate) {
        all[i] = crates[crate];
        if (events[crate++].crushed) crushed.push_back(i);
        continue;
      }
      const CharacterEvents own = must(mover.step(world, all[i], inputs[i]));
      if (own.crushed) crushed.push_back(i);
      jumped[i] = own.jumped;
      if (!moves_colliders_last) move_collider(i);
    }
    for (const std::size_t i : order) move_collider(i);
    must(world.step());
    return crushed;
  }

  [[nodiscard]] bool has_unseen() const {
    return std::find(kinds.begin(), kinds.end(), Kind::without_collider) != kinds.end();
  }
  /// A push may take a frame to pass from each to the next. One through a character without a collider is seen late.
  [[nodiscard]] int lag(int speed) const {
    return speed * static_cast<int>(all.size()) + (has_unseen() && all.size() > 2 ? 20 + speed : 0);
  }
  void shuffle(Random& random) {
    for (std::size_t i = order.size(); i > 1; --i)
      std::swap(order[i - 1], order[random.between(0, static_cast<int>(i) - 1)]);
  }

  World world;
  Mover mover;
  std::vector<Character> all;
  std::vector<Kind> kinds;
  std::vector<CharacterInput> inputs;
  /// In the last frame.
  std::vector<bool> jumped;
  std::vector<std::size_t> order;
  /// As a game does that steps its characters on several threads.
  bool moves_colliders_last = false;
};

using Kind = Crowd::Kind;
inline const std::vector<std::size_t> nobody;

inline int rounds(int usual) { return std::getenv("KARST_LONG_STACKS") ? 20 * usual : usual; }

}  // namespace karst::test
