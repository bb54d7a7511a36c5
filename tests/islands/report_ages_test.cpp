// Reports of any age on worn and traced ground, judged by the whole terrain's outline before and after each edit.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

#include "islands/grid_oracle.hpp"
#include "support/ground.hpp"
#include "support/printers.hpp"

#if defined(KARST_TEST_IO)
#include "karst/io/scene.hpp"
#endif

namespace karst::test {
namespace {

/// KARST_REPORT_AGES_SCALE multiplies the number of plays.
int plays(int usual) {
  const char* const scale = std::getenv("KARST_REPORT_AGES_SCALE");
  return usual * (scale ? static_cast<int>(std::strtol(scale, nullptr, 10)) : 1);
}

bool overlap(const Shape& a, const Shape& b) {
  return a.bounds().meets(b.bounds()) && relate(a, b) == Relation::overlapping;
}

/// What one dig has cut loose, or nothing if two remains of floating land are too alike to say which stays.
std::optional<std::vector<Shape>> cut_loose(const std::vector<Shape>& before, const std::vector<Shape>& after,
                                            const Shape& anchor) {
  std::vector<Shape> loose;
  for (const Shape& old : before) {
    if (std::find(after.begin(), after.end(), old) != after.end()) continue;
    std::vector<Shape> free;
    std::copy_if(after.begin(), after.end(), std::back_inserter(free), [&](const Shape& piece) {
      return std::find(before.begin(), before.end(), piece) == before.end() && overlap(old, piece) &&
             !overlap(piece, anchor);
    });
    std::sort(free.begin(), free.end(), [](auto& a, auto& b) { return a.twice_area() < b.twice_area(); });
    if (!free.empty() && !overlap(old, anchor)) {
      const std::int64_t largest = free.back().twice_area();
      free.pop_back();
      if (!free.empty() && 20 * free.back().twice_area() > 19 * largest) return std::nullopt;
    }
    loose.insert(loose.end(), free.begin(), free.end());
  }
  return loose;
}

/// Specks are left out, since rounding can move one clear of where it was.
std::vector<GridIsland> without_specks(std::vector<Island> islands) {
  std::erase_if(islands, [](const Island& island) { return island.twice_area < 2 * 256 * 256; });
  return described(islands);
}

/// Digs craters and detaches nothing. Then each report must give what is left of the pieces that its own dig cut loose.
/// Gives how many pieces that were.
std::size_t check_play(const Shape& level, const Shape& floor, int craters, Random& random) {
  const Pose offset{random.point(16384)};
  const Shape anchors[] = {must(transform(floor, offset))};
  Terrain terrain;
  must(terrain.fill(transform(level, offset)));
  const Box bounds = terrain.bounds();
  std::vector<std::pair<EditReport, std::vector<Shape>>> digs;
  std::vector<Shape> now = island_shapes(terrain);
  for (int i = 0; i < craters; ++i) {
    const Point centre{random.between(bounds.min.x, bounds.max.x), random.between(bounds.min.y, bounds.max.y)};
    const EditReport report = must(terrain.dig(circle(centre, units(random.between(1500, 7000)), 12)));
    const std::vector<Shape> before = std::exchange(now, island_shapes(terrain));
    if (const auto loose = cut_loose(before, now, anchors[0])) digs.emplace_back(report, *loose);
  }

  const Snapshot snapshot = must(terrain.snapshot());
  std::size_t count = 0;
  for (const auto& [report, loose] : digs) {
    std::vector<Island> remains;
    for (const Shape& piece : now) {
      if (std::any_of(loose.begin(), loose.end(), [&](const Shape& fallen) { return overlap(fallen, piece); }))
        remains.push_back({piece.twice_area(), piece.bounds()});
    }
    const LooseIslands found = must(find_loose(snapshot, report, anchors));
    EXPECT_TRUE(found.complete);
    EXPECT_EQ(without_specks({found.islands.begin(), found.islands.end()}), without_specks(remains));
    count += remains.size();
  }
  return count;
}

TEST(ReportAges, EachGivesWhatIsLeftOfItsOwnPiecesOnWornAndFloatingLand) {
  std::size_t pieces = 0;
  for (int seed = 0; seed < plays(12); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Terrain land;
    const auto disc = [&](int least, int most, int sides) {
      const Point centre = random.point(120 * 256);
      return circle(centre, px(random.between(least, most)), sides);
    };
    for (int i = 0; i < 45; ++i) must(land.fill(disc(5, 28, 9)));
    for (int i = 0; i < 60; ++i) must(land.dig(disc(1, 6, 7)));
    pieces += check_play(must(land.outline()), must(rect({-200_px, 90_px}, {400_px, 9_px})), 50, random);
  }
  EXPECT_GT(pieces, 100U);
}

#if defined(KARST_TEST_IO)
TEST(ReportAges, EachGivesWhatIsLeftOfItsOwnPiecesOnTracedMaps) {
  std::size_t pieces = 0;
  for (const std::string name : {"Castle", "Tree", "Ropes", "Bamboo"}) {
    const io::Result<io::Scene> map = io::load_scene("/usr/share/games/hedgewars/Data/Maps/" + name + "/map.png");
    if (!map) GTEST_SKIP() << "hedgewars-data is not installed";
    const Shape outline = must(map->start.outline());
    for (int seed = 0; seed < plays(2); ++seed) {
      SCOPED_TRACE(name + " " + std::to_string(seed));
      Random random(seed);
      const Point corner = outline.points()[random.between(0, static_cast<int>(outline.points().size()) - 1)];
      const Point low = corner - Point{130_px, 130_px};
      const Shape window = must(boolean(BooleanOp::intersect, outline, rect(low, {260_px, 260_px})));
      pieces += check_play(window, must(rect(low + Point{-1_px, 250_px}, {262_px, 20_px})), 50, random);
    }
  }
  EXPECT_GT(pieces, 10U);
}
#endif

}  // namespace
}  // namespace karst::test
