// The fields that the parts of a match are written in.
#include "save/fields.hpp"

#include <gtest/gtest.h>

#include <random>

#include "save/saved.hpp"
#include "support/printers.hpp"

namespace karst::test {
namespace {

using namespace detail;

template <class Write>
Bytes written(Write write) {
  return to_bytes(save_part(SaveKind::world, nullptr, write));
}

TEST(Fields, ComeBackAsTheyWereWritten) {
  const Pose pose{Point{-5, coordinate_limit - 1}, degrees(200), true};
  const MaterialSet some{0, 63, 64, 255};
  Terrain terrain;
  must(terrain.fill(circle({}, 20_px)));
  const Bytes bytes = written([&](ByteWriter& out) {
    out.signed_varint(INT64_MIN);
    write_pose(out, pose);
    write_material_set(out, some);
    write_terrain(out, terrain);
  });
  ByteReader in(SaveKind::world, bytes);
  LoadOptions budget{10};
  EXPECT_EQ(in.signed_varint(INT64_MIN, INT64_MAX, ""), INT64_MIN);
  EXPECT_EQ(read_pose(in), pose);
  EXPECT_EQ(read_material_set(in), some);
  EXPECT_EQ(read_terrain(in, budget, nullptr).checksum(), terrain.checksum());
  EXPECT_EQ(budget.max_chunks, 6);
  EXPECT_TRUE(in.finish());
}

TEST(Fields, BytesLeftOverAndOverlongListsAreRefused) {
  const Bytes bytes = written([](ByteWriter& out) { out.varint(1000); });
  EXPECT_EQ(ByteReader(SaveKind::world, bytes).finish().error().code, ErrorCode::damaged_data);
  ByteReader in(SaveKind::world, bytes);
  EXPECT_EQ(in.count(1), 0U);
  EXPECT_FALSE(in.ok());
}

/// Rings on a tiny grid touch, overlap and cross in every way.
TEST(Fields, AShapeIsReadOnlyIfItIsValid) {
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::vector<Point>> rings(1 + random() % 2);
    for (auto& ring : rings) {
      ring.resize(3 + random() % 2);
      for (Point& p : ring) p = Point{static_cast<int>(random() % 6), static_cast<int>(random() % 6)};
    }
    const Bytes raw = written([&](ByteWriter& out) {
      out.varint(rings.size());
      Point cursor;
      for (const auto& ring : rings) {
        out.varint(ring.size());
        for (const Point p : ring) write_point(out, p - std::exchange(cursor, p));
      }
    });
    const std::vector<Path> paths(rings.begin(), rings.end());
    const Shape filled = must(polygons(paths));
    ByteReader in(SaveKind::world, raw);
    if (const Shape shape = read_shape(in, nullptr); in.finish()) {
      ++accepted;
      ASSERT_EQ(shape.twice_area(), filled.twice_area()) << round;
      ASSERT_EQ(shape.rings().size(), filled.rings().size()) << round;
    }
    const Bytes bytes = written([&](ByteWriter& out) { write_shape(out, filled); });
    ByteReader again(SaveKind::world, bytes);
    ASSERT_EQ(read_shape(again, nullptr), filled) << round;
  }
  EXPECT_GT(accepted, 200);
  EXPECT_LT(accepted, 1500);
}

}  // namespace
}  // namespace karst::test
