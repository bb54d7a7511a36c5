// Seeded digs and fills under a pile of bodies on painted maps, with islands that fall and are stamped.
// KARST_PILE_EDITS sets how many edits each map gets.
#include <cstdlib>
#include <filesystem>

#include "karst/io/scene.hpp"
#include "stage.hpp"

namespace karst::test {
namespace {

class Pile : public ::testing::TestWithParam<const char*>, protected Stage {
 protected:
  Pile() : Stage({.min_area = 4 * 65536}) {}

  /// Drawn hills, or one of the maps of Debian's hedgewars-data.
  bool load_map(const std::string& name) {
    const std::filesystem::path path = "/usr/share/games/hedgewars/Data/Maps/" + name + "/map.png";
    if (name == "Hills") {
      for (int i = 0; i < 80; ++i)
        must(ground.fill(circle({px(15 * i), between(300_px, 500_px)}, between(30_px, 120_px))));
    } else if (std::filesystem::exists(path)) {
      ground = must(Terrain::create((*io::load_scene(path)).start));
    } else {
      return false;
    }
    field = ground.bounds();
    field.min.y -= (150_px).units();
    fence(field.min, field.max - field.min);
    return true;
  }

  void pour() {
    const Point top{(field.min.x + field.max.x) / 2, field.min.y};
    for (int i = 0; i < 60; ++i) {
      const Point at = top + Point{px(i % 12 * 20 - 120), px(20 + i / 12 * 20)};
      bodies.push_back(i % 2 == 0 ? ball(at, px(2 + i % 7)) : crate(at, px(2 + i % 7)));
    }
    run(120);
  }

  void edit() {
    const Point at = where(bodies[random() % bodies.size()]) + Point{between(-30_px, 30_px), between(-15_px, 35_px)};
    const Point to = at + Point{between(-40_px, 40_px), between(-40_px, 40_px)};
    const Shape brush =
        must(random() % 2 == 0 ? circle(at, between(2_px, 36_px)) : capsule(at, to, between(units(20), 9_px)));
    if (random() % 5 < 2) {
      must(ground.fill(boolean(BooleanOp::intersect, brush, rect(field.min, field.max - field.min))));
      return;
    }
    const EditReport report = must(ground.dig(brush));
    must(adapter.dig_islands(brush));
    must(adapter.drop_loose(ground, report));
    dropped = std::max(dropped, adapter.islands().empty() ? 0 : adapter.islands().back().serial);
  }

  void stamp_some() {
    while (const IslandId settled = must(adapter.find_settled(ground))) must(adapter.stamp(ground, settled));
    while (adapter.islands().size() > 8) must(adapter.stamp(ground, adapter.islands()[0]));
  }

  /// Whether no point of an island is deeper in the fence than the core lets it be pressed, with a few units for
  /// rounding. Its centre would not tell: that of a crumb may dip in, and half of a large one may be through.
  [[nodiscard]] bool is_fenced_in(IslandId island) const {
    const Length slop = box2d_falling_options().rest_gap + units(16);
    const Box room{field.min - Point{slop, slop}, field.max + Point{slop, slop}};
    const auto fits = [&](const Shape& shape) {
      const Box bounds = must(transform(shape, must(adapter.pose(island)))).bounds();
      return room.contains(bounds.min) && room.contains(bounds.max);
    };
    const Terrain& terrain = *adapter.terrain(island);
    const Box own = terrain.bounds();
    return fits(must(rect(own.min, own.max - own.min))) || fits(must(terrain.outline()));  // The first is quicker.
  }

  Box field;
  std::vector<Body> bodies;
  std::uint64_t dropped = 0;
};

TEST_P(Pile, LosesNoBodyAndLeavesNoneMovingInTheGround) {
  if (!load_map(GetParam())) GTEST_SKIP() << "hedgewars-data is not installed";
  const char* const asked = std::getenv("KARST_PILE_EDITS");
  const long edits = asked ? std::strtol(asked, nullptr, 10) : 300;
  pour();
  const Box fenced = ground.bounds();
  std::size_t buried = 0;
  for (long i = 0; i < edits; ++i) {
    edit();
    if (i % 10 == 0) stamp_some();
    buried += must(adapter.sync(ground)).buried.size();
    for (const Body body : bodies) {
      ASSERT_TRUE(field.contains(where(body))) << "edit " << i << ": a body is at " << where(body);
      ASSERT_FALSE(body.enabled() && in_ground(body)) << "edit " << i << ": a body is at " << where(body);
    }
    for (const IslandId island : adapter.islands()) {
      const Body body = body_of(island);
      ASSERT_TRUE(is_fenced_in(island)) << "edit " << i << ": an island is at " << where(body);
      ASSERT_TRUE(body.enabled() || field.contains(where(body)))
          << "edit " << i << ": an island is frozen in the fence";
    }
    ASSERT_EQ(ground.bounds(), fenced) << "edit " << i << ": ground was stamped beyond the fence";
    run(2);
  }
  EXPECT_GT(buried, 10U);
  EXPECT_GT(dropped, 2U);
  const auto frozen = std::count_if(bodies.begin(), bodies.end(), [](Body body) { return !body.enabled(); });
  RecordProperty("buried", static_cast<int>(buried));
  RecordProperty("frozen_at_the_end", static_cast<int>(frozen));
  RecordProperty("islands", static_cast<int>(dropped));
}

INSTANTIATE_TEST_SUITE_P(, Pile, ::testing::Values("Hills", "Bamboo", "Castle", "Cave"),
                         [](const auto& map) { return map.param; });

}  // namespace
}  // namespace karst::test
