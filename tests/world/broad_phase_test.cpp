// What spares the step from testing every pair, against doing just that.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "query/spatial/box_tree.hpp"
#include "world/broad_phase/strip_sweep.hpp"
#include "world/small_convex.hpp"
#include "world/stage.hpp"

namespace karst::test {
namespace {

/// Width and height each go up to a random power of two, so that flat, thin, tiny and huge boxes mix.
Box any_box(Random& random, int place_bits, int size_bits) {
  const Point corner = random.point(1 << place_bits);
  const auto side = [&] { return random.between(0, 1 << random.between(0, size_bits)); };
  const std::int32_t width = side();
  return {corner, corner + Point{width, side()}};
}

RC_GTEST_PROP(BroadPhase, TheSweepFindsEachPairOnce, (std::uint64_t seed)) {
  Random random(seed);
  const int place_bits = random.between(2, 27);
  const int size_bits = random.between(0, place_bits);
  std::vector<detail::SweptBox> boxes(random.between(0, 300));
  for (detail::SweptBox& swept : boxes) {
    if (!random.one_in(10)) swept.box = any_box(random, random.one_in(2) ? place_bits : size_bits, size_bits);
    swept.filter = {static_cast<Layers>(random.between(1, 3)), static_cast<Layers>(random.between(0, 3))};
  }
  std::vector<detail::IndexPair> expected;
  for (std::uint32_t a = 0; a < boxes.size(); ++a) {
    for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
      if (boxes[a].box.meets(boxes[b].box) && (boxes[a].filter.layers & boxes[b].filter.mask) != 0 &&
          (boxes[b].filter.layers & boxes[a].filter.mask) != 0)
        expected.push_back(detail::pair_of(a, b));
    }
  }
  Array<detail::IndexPair> pairs;
  Array<detail::IndexPair> spare;
  RC_ASSERT(detail::StripSweep(nullptr).find_pairs(boxes, pairs) && detail::sort_pairs(pairs, spare, boxes.size()));
  RC_ASSERT(listed(pairs) == expected);
}

std::vector<std::uint32_t> items_near(const detail::BoxTree& tree, const Box& box) {
  std::vector<std::uint32_t> items;
  tree.for_each(box, [&](std::uint32_t item) {
    items.push_back(item);
    return true;
  });
  return items;
}

RC_GTEST_PROP(BroadPhase, TheTreeDependsOnItsBoxesAndNotOnTheirPast, (std::uint64_t seed)) {
  Random random(seed);
  const int bits = random.between(1, 12);
  std::vector<Box> boxes(random.between(1, 40));
  detail::BoxTree tree(nullptr);
  detail::BoxTree anew(nullptr);
  RC_ASSERT(tree.reserve(boxes.size()) && anew.reserve(boxes.size()));
  for (int i = 0; i < 150; ++i) {
    const auto item = static_cast<std::uint32_t>(random.between(0, static_cast<int>(boxes.size()) - 1));
    if (boxes[item].empty()) {
      tree.insert(item, boxes[item] = any_box(random, bits, bits));
    } else if (random.one_in(3)) {
      tree.remove(item);
      boxes[item] = {};
    } else {
      tree.move(item, boxes[item] = any_box(random, bits, bits));
    }
    const Box wanted = any_box(random, bits, bits + 1);
    std::vector<std::uint32_t> expected;
    anew.clear();
    for (std::uint32_t k = 0; k < boxes.size(); ++k) {
      if (!boxes[k].empty()) anew.insert(k, boxes[k]);
      if (boxes[k].meets(wanted)) expected.push_back(k);
    }
    std::vector<std::uint32_t> found = items_near(tree, wanted);
    RC_ASSERT(found == items_near(anew, wanted));
    std::ranges::sort(found);
    RC_ASSERT(found == expected);
  }
}

RC_GTEST_PROP(BroadPhase, BothConvexTestsAgreeWithRelate, (std::uint64_t seed)) {
  Random random(seed);
  const std::int32_t reach = random.one_in(2) ? 3 : detail::SmallConvex::size_limit / 2 - 1;
  for (int i = 0; i < 50; ++i) {
    const Shape a = must(convex_hull(random.points(random.between(3, 12), reach)));
    const Shape b = must(convex_hull(random.points(random.between(3, 12), reach, random.point(2 * reach))));
    detail::SmallConvex first;
    detail::SmallConvex second;
    if (!first.assign(a) || !second.assign(b) || !a.bounds().meets(b.bounds())) continue;
    for (const detail::ConvexTest test : {&detail::convex_contact, detail::fastest_convex_test()}) {
      RC_ASSERT(test(first, second, b.bounds().min - a.bounds().min, true) == (relate(a, b) != Relation::apart));
      RC_ASSERT(test(first, second, b.bounds().min - a.bounds().min, false) == (relate(a, b) == Relation::overlapping));
    }
  }
}

/// Steady courses keep the neighbour list alive for many frames, while other changes and a restore go on around it.
RC_GTEST_PROP(BroadPhase, ADriftingCrowdHasTheContactsOfEveryPair, (std::uint64_t seed)) {
  Stage stage(seed, {.spread = 40});
  stage.add(48);
  const WorldSnapshot start = must(stage.world.snapshot());
  const auto first_items = stage.items;
  for (int frame = 0; frame < 30; ++frame) {
    if (stage.roll(0, 19) == 0) {
      must(stage.world.restore(start));
      stage.items = first_items;
    }
    if (stage.roll(0, 7) != 0) {
      for (auto& [id, item] : stage.items) {
        const Point course{static_cast<int>(id.index % 3) - 1, static_cast<int>(id.index / 3 % 3) - 1};
        must(stage.world.set_position(id, item.pose.position = item.pose.position + course));
      }
    }
    stage.stir(stage.roll(0, 2) / 2);
    must(stage.world.step());
    RC_ASSERT(listed(stage.world.contacts()) == stage.expected_contacts());
  }
}

}  // namespace
}  // namespace karst::test
