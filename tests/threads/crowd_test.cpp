// This suite also runs under the thread sanitizer.
#include <gtest/gtest.h>

#include <thread>
#include <vector>

#include "karst/brush.hpp"
#include "karst/mover.hpp"
#include "support/must.hpp"

namespace karst::test {
namespace {

/// Four stacks of three run into each other on a lift. Each thread steps its share, and then all colliders are moved.
std::pair<std::vector<Character>, std::uint64_t> ride_lift(std::size_t thread_count) {
  World world;
  const ColliderId lift = must(world.add(rect({-400_px, 0_px}, {800_px, 8_px})));
  std::vector<Character> crowd;
  for (int i = 0; i < 12; ++i) {
    Character one{must(Hull::upright(px(10 + i), 20_px)), {px(24 * (i / 3)), px(-20 * (i % 3))}};
    one.options.ignore = must(world.add(convex_hull(one.hull.corners()), {one.position}));
    crowd.push_back(one);
  }
  std::vector<Mover> movers(thread_count);
  for (int frame = 1; frame <= 30; ++frame) {
    must(world.set_position(lift, {px(frame / 2), px(-2 * frame)}));
    const auto step_share = [&](std::size_t share) {
      for (std::size_t i = share; i < crowd.size(); i += thread_count) {
        const CharacterInput input{.run = i < 6 ? 50 : -50, .jump = frame == 10 && i % 4 == 0};
        EXPECT_FALSE(must(movers[share].step(world, crowd[i], input)).crushed) << frame << ' ' << i;
      }
    };
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (std::size_t share = 0; share < thread_count; ++share) threads.emplace_back(step_share, share);
    for (std::thread& thread : threads) thread.join();
    for (const Character& one : crowd) must(world.set_position(one.options.ignore, one.position));
    must(world.step());
  }
  return {crowd, world.checksum()};
}

TEST(Characters, ThatMeetEachOtherGoTheSameWayOnAnyNumberOfThreads) {
  const auto alone = ride_lift(1);
  for (const std::size_t threads : {2, 5}) EXPECT_TRUE(ride_lift(threads) == alone) << threads;
}

}  // namespace
}  // namespace karst::test
