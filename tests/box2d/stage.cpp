#include "stage.hpp"

namespace karst::test {

Stage::Stage(const Options& options)
    : world({0, options.scale.flip_y ? -10.0F : 10.0F}), adapter(must(Adapter::create(world.handle, options))) {}

Body Stage::ball(Point centre, Length radius, const b2Filter& filter, bool sensor) {
  const PhysicsScale& scale = adapter.options().scale;
  const Body body = world.create_body(b2::to_box2d(scale, centre));
  body.add_circle({0, 0}, to_metres(scale, {radius, radius}).x, filter, sensor);
  return body;
}

Body Stage::crate(Point centre, Length half_side, float friction) {
  const PhysicsScale& scale = adapter.options().scale;
  const Body body = world.create_body(b2::to_box2d(scale, centre));
  body.add_square(to_metres(scale, {half_side, half_side}).x, friction);
  return body;
}

IslandId Stage::slab(Point size, const Pose& pose) {
  Terrain terrain;
  must(terrain.fill(rect({}, size)));
  return must(adapter.add_island(std::move(terrain), pose));
}

Frame Stage::run(int frames) {
  Frame last;
  for (int i = 0; i < frames; ++i) {
    const Result<Frame> frame = adapter.advance(ground, adapter.options().step);
    EXPECT_EQ(frame->steps, 1) << frame.error().message;
    last = *frame;
  }
  return last;
}

void Stage::fence(Point corner, Point size) {
  const Point thickness{16_px, 16_px};
  const Result<Shape> frame =
      boolean(BooleanOp::subtract, rect(corner - thickness, size + thickness + thickness), rect(corner, size));
  EXPECT_TRUE(ground.place(frame, *ground.add_material({.name = "bedrock", .indestructible = true})));
}

Length Stage::between(Length least, Length most) { return least + units(random() % ((most - least).units() + 1U)); }

INSTANTIATE_TEST_SUITE_P(, EitherWayUp, ::testing::Bool(),
                         [](const auto& flip) { return flip.param ? "y_flipped" : "y_kept"; });

}  // namespace karst::test
