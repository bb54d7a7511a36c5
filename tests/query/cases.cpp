#include "query/cases.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "geometry/shapes/shape_data.hpp"
#include "terrain/state.hpp"

namespace karst::test {

Shape outline_of(std::initializer_list<std::pair<std::int32_t, std::int32_t>> corners) {
  std::vector<Point> points;
  for (const auto& [x, y] : corners) points.emplace_back(x, y);
  return *polygon(points);
}

Shape block(std::int32_t left, std::int32_t top, std::int32_t right, std::int32_t bottom) {
  return outline_of({{left, top}, {right, top}, {right, bottom}, {left, bottom}});
}

Shape united(const Shape& a, const Shape& b) { return *boolean(BooleanOp::unite, a, b); }
Shape without(const Shape& a, const Shape& b) { return *boolean(BooleanOp::subtract, a, b); }

Terrain new_terrain(int shift) {
  Terrain terrain = *detail::TerrainAccess::create({}, shift);
  EXPECT_TRUE(terrain.add_material({"rock"}));
  EXPECT_TRUE(terrain.add_material({"ice"}));
  return terrain;
}

void place(Terrain& terrain, const Shape& shape, MaterialId material) { EXPECT_TRUE(terrain.place(shape, material)); }

Dice::Dice() : engine_(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()))) {}

std::int32_t Dice::roll(std::int32_t low, std::int32_t high) {
  return low + static_cast<std::int32_t>(engine_() % static_cast<std::uint64_t>(high - low + 1));
}

Point Dice::point(std::int32_t reach) { return Point{roll(-reach, reach), roll(-reach, reach)}; }

Point Dice::way(std::int32_t reach) {
  if (roll(0, 1) == 0) return point(reach);
  const Point step = point(1);
  const std::int32_t length = roll(1, reach);
  return Point{step.x * length, step.y * length};
}

Shape Dice::shape(std::int32_t reach) {
  Shape made;
  const bool square = roll(0, 2) == 0;
  for (std::int32_t parts = roll(1, 3); parts > 0 || made.empty(); --parts) {
    std::vector<Point> corners(static_cast<std::size_t>(roll(3, 6)));
    for (Point& corner : corners) corner = point(reach);
    const Shape part = square ? block(corners[0].x, corners[0].y, corners[1].x, corners[1].y) : *polygon(corners);
    made = *boolean(BooleanOp::exclusive_or, made, part);
  }
  return made;
}

Shape Dice::convex(std::int32_t reach) {
  for (;;) {
    std::vector<Point> corners(static_cast<std::size_t>(roll(3, 6)));
    for (Point& corner : corners) corner = point(reach);
    if (Shape made = *polygon(corners, FillRule::non_zero); made.is_convex()) return made;
  }
}

Terrain Dice::terrain(int shift, std::int32_t reach) {
  Terrain made = new_terrain(shift);
  for (std::int32_t edits = roll(1, 5); edits > 0; --edits) {
    const auto material = static_cast<MaterialId>(roll(0, 3));
    const Shape brush =
        roll(0, 3) == 0 ? block(0, roll(-1, 1) * 8, roll(-1, 1) * 8, roll(-reach, reach)) : shape(reach);
    EXPECT_TRUE(material == no_material ? made.dig(brush) : made.place(brush, material));
  }
  return made;
}

}  // namespace karst::test
