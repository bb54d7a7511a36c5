// Shapes and queries give through C what they give through C++.
#include "capi/twins.hpp"
#include "karst/brush.hpp"
#include "karst/character.hpp"
#include "karst/triangulate.hpp"

namespace karst::test {
namespace {

TEST(CShapes, UnitsAgree) {
  EXPECT_EQ(karst_version(), KARST_VERSION);
  EXPECT_EQ(karst_rules_version(), rules_version);
  EXPECT_EQ(KARST_PX(-3), px(-3).units());
  Random random(1);
  for (int whole = -730; whole <= 730; ++whole) {
    const Angle angle = degrees(whole);
    const Point p = random.point(99999);
    ASSERT_EQ(KARST_DEGREES(whole), angle.turn);
    ASSERT_EQ(KARST_SPEED(whole, 60 * 60), acceleration(units(whole), 60).fine);
    ASSERT_EQ(karst_sine(angle.turn), sine(angle));
    ASSERT_EQ(karst_cosine(angle.turn), cosine(angle));
    ASSERT_EQ(karst_angle_of(p.x, p.y), angle_of(p).turn);
    ASSERT_EQ(karst_length_of(p.x, p.y), length_of(p).units());
    ASSERT_TRUE(answer<karst_point>(karst_polar, p.x, angle.turn) == polar(units(p.x), angle));
    const karst_pose c_pose{{5, -7}, angle.turn, whole % 2};
    const Pose pose{Point{5, -7}, angle, whole % 2 != 0};
    ASSERT_TRUE(answer<karst_point>(karst_to_world, &c_pose, p.x, p.y) == to_world(pose, p));
    ASSERT_TRUE(answer<karst_point>(karst_to_local, &c_pose, p.x, p.y) == to_local(pose, p));
  }
}

TEST(CShapes, BooleansOfRingsAgreeForEachOperationAndRule) {
  Random random(2);
  for (int round = 0; round < 64; ++round) {
    const std::vector<Point> points = random.points(24, 1000);
    std::vector<karst_point> flat;
    flat.reserve(points.size());
    for (const Point p : points) flat.push_back({p.x, p.y});
    const Path all(points);
    const Path subject[] = {all.subspan(0, 7), {}, all.subspan(7, 9)}, clip[] = {all.subspan(16)};
    const std::uint32_t subject_ends[] = {7, 7, 16}, clip_ends[] = {8};
    const karst_paths c_subject{flat.data(), 16, subject_ends, 3}, c_clip{&flat[16], 8, clip_ends, 1};
    const int op = round % 4, rule = round / 4 % 4;

    EXPECT_TRUE(same(c_shape(karst_boolean_paths, op, &c_subject, &c_clip, rule, nullptr).get(),
                     must(boolean(static_cast<BooleanOp>(op), subject, clip, static_cast<FillRule>(rule)))));
    EXPECT_TRUE(same(c_shape(karst_polygons, &c_subject, rule, nullptr).get(),
                     must(polygons(subject, static_cast<FillRule>(rule)))));
    EXPECT_TRUE(same(c_shape(karst_convex_hull, flat.data(), flat.size(), nullptr).get(), must(convex_hull(points))));
  }
}

TEST(CShapes, BrushesAndTransformsAgree) {
  Random random(3);
  for (int round = 0; round < 24; ++round) {
    const TwinShape a = random_shape(random, 8, 5000), b = random_shape(random, 8, 5000);
    const Point p = random.point(5000), q = random.point(5000);
    const int size = random.between(1, 900), sides = round + 3;
    const karst_pose pose{{p.x, p.y}, KARST_DEGREES(size), round % 2};
    const auto expect = [](const Held<karst_shape>& c, const Result<Shape>& cpp) { return same(c.get(), must(cpp)); };

    EXPECT_TRUE(expect(c_shape(karst_boolean, round % 4, a.c.get(), b.c.get(), nullptr),
                       boolean(static_cast<BooleanOp>(round % 4), a.cpp, b.cpp)));
    EXPECT_TRUE(expect(c_shape(karst_rect, p.x, p.y, size, sides, nullptr), rect(p, Point{size, sides})));
    EXPECT_TRUE(expect(c_shape(karst_circle, p.x, p.y, size, sides, nullptr), circle(p, units(size), sides)));
    EXPECT_TRUE(
        expect(c_shape(karst_capsule, p.x, p.y, q.x, q.y, size, sides, nullptr), capsule(p, q, units(size), sides)));
    EXPECT_TRUE(expect(c_shape(karst_sweep, a.c.get(), p.x, p.y, q.x, q.y, nullptr), sweep(a.cpp, p, q)));
    EXPECT_TRUE(expect(c_shape(karst_offset, a.c.get(), size - 300, round % 3, nullptr),
                       offset(a.cpp, units(size - 300), static_cast<Join>(round % 3))));
    EXPECT_TRUE(expect(c_shape(karst_transform, a.c.get(), &pose, nullptr),
                       transform(a.cpp, {p, degrees(size), round % 2 == 1})));
    EXPECT_TRUE(expect(c_shape(karst_scale, a.c.get(), -2, 3, 5, 7, nullptr), scale(a.cpp, {-2, 3}, {5, 7})));
  }
}

void expect_pieces_and_free(const karst_pieces& c, const ConvexPieces& cpp) {
  EXPECT_TRUE(same_list(c.points, c.point_count, cpp.points) && same_list(c.ends, c.piece_count, cpp.ends));
  karst_free(c.points);
  karst_free(c.ends);
}

TEST(CShapes, TrianglesAndPiecesAgree) {
  Random random(4);
  for (int corners = 0; corners < 20; ++corners) {
    const TwinShape shape = random_shape(random, corners, 5000);
    const auto c = answer<karst_triangles>(karst_triangulate, shape.c.get(), nullptr);
    const Triangles cpp = must(triangulate(shape.cpp));
    EXPECT_TRUE(same_list(c.vertices, c.vertex_count, cpp.vertices) &&
                same_list(c.indices, c.index_count, cpp.indices));
    EXPECT_EQ(c.indices == nullptr, shape.cpp.empty());
    expect_pieces_and_free(answer<karst_pieces>(karst_convex_pieces, shape.c.get(), 5, nullptr),
                           must(convex_pieces(shape.cpp, 5)));
    expect_pieces_and_free(answer<karst_pieces>(karst_convex_pieces_from_triangles, c.vertices, c.vertex_count,
                                                c.indices, c.index_count, 4, nullptr),
                           must(convex_pieces(cpp.vertices, cpp.indices, 4)));
    karst_free(c.vertices);
    karst_free(c.indices);
  }
}

TEST(CQueries, OnShapesAgree) {
  Random random(5);
  for (int round = 0; round < 400; ++round) {
    // So small a grid makes touching common.
    const TwinShape target = random_shape(random, round % 2 == 0 ? 3 : 7, 8), probe = random_shape(random, 3, 3);
    const karst_shape* c = target.c.get();
    const Point p = random.point(8), q = random.point(8);
    const karst_point c_p{p.x, p.y};
    const int rule = random.between(0, 1);
    const auto boundary = static_cast<Boundary>(rule);

    EXPECT_EQ(answer<std::uint8_t>(karst_shape_locate, c, &c_p, 1U), static_cast<int>(locate(target.cpp, p)));
    EXPECT_EQ(answer<karst_bool>(karst_shape_contains, c, p.x, p.y, rule), contains(target.cpp, p, boundary));
    EXPECT_EQ(answer<karst_relation>(karst_shape_relate, c, probe.c.get(), p.x, p.y),
              static_cast<int>(relate(target.cpp, probe.cpp, p)));
    EXPECT_EQ(answer<karst_bool>(karst_shape_line_of_sight, c, p.x, p.y, q.x, q.y, rule),
              line_of_sight(target.cpp, p, q, boundary));
    EXPECT_TRUE(same(answer<karst_hit>(karst_shape_cast_ray, c, p.x, p.y, q.x, q.y, rule),
                     must(cast_ray(target.cpp, p, q, boundary))));
    EXPECT_TRUE(same(answer<karst_hit>(karst_shape_cast_shape, c, probe.c.get(), p.x, p.y, q.x, q.y),
                     must(cast_shape(target.cpp, probe.cpp, p, q))));
    EXPECT_TRUE(
        same(answer<karst_nearest>(karst_shape_nearest, c, p.x, p.y, 3), must(nearest(target.cpp, p, units(3)))));
    if (const auto expected = penetration(target.cpp, probe.cpp, p)) {
      const auto depth = answer<karst_penetration>(karst_shape_penetration, c, probe.c.get(), p.x, p.y);
      EXPECT_TRUE(depth.depth == expected->depth.units() && same(depth.normal, expected->normal) &&
                  depth.push == expected->push);
    }
  }
}

TEST(CQueries, OnTerrainsAgree) {
  Random random(6);
  TwinTerrain terrain;
  const karst_view* c = terrain.view();
  const Terrain& cpp = *terrain.cpp;
  for (int round = 0; round < 200; ++round) {
    if (round % 5 == 0) terrain.edit(random);
    const TwinShape probe = random_shape(random, 4, 900);
    const TwinSet only(random);
    const Point p = random.point(TwinTerrain::reach), q = random.point(TwinTerrain::reach);
    const karst_point c_p{p.x, p.y};
    const int rule = round % 2;
    const auto boundary = static_cast<Boundary>(rule);

    const auto place = answer<karst_location>(karst_view_locate, c, &c_p, 1U, &only.c);
    EXPECT_TRUE((Location{static_cast<Where>(place.where), place.material}) == locate(cpp, p, only.cpp));
    EXPECT_EQ(answer<karst_bool>(karst_view_contains, c, p.x, p.y, rule, &only.c),
              contains(cpp, p, boundary, only.cpp));
    EXPECT_EQ(answer<karst_relation>(karst_view_relate, c, probe.c.get(), p.x, p.y, &only.c),
              static_cast<int>(relate(cpp, probe.cpp, p, only.cpp)));
    EXPECT_EQ(answer<karst_bool>(karst_view_line_of_sight, c, p.x, p.y, q.x, q.y, rule, &only.c),
              line_of_sight(cpp, p, q, boundary, only.cpp));
    EXPECT_TRUE(same(answer<karst_hit>(karst_view_cast_ray, c, p.x, p.y, q.x, q.y, rule, &only.c),
                     must(cast_ray(cpp, p, q, boundary, only.cpp))));
    EXPECT_TRUE(same(answer<karst_hit>(karst_view_cast_shape, c, probe.c.get(), p.x, p.y, q.x, q.y, &only.c),
                     must(cast_shape(cpp, probe.cpp, p, q, only.cpp))));
    EXPECT_TRUE(same(answer<karst_nearest>(karst_view_nearest, c, p.x, p.y, 3000, &only.c),
                     must(nearest(cpp, p, units(3000), only.cpp))));
  }
}

}  // namespace
}  // namespace karst::test
