#include "view.hpp"

#include <array>

#include "files/failure.hpp"
#include "scene/stage.hpp"

namespace karst::io {
namespace {

void include(Box& box, const Box& other) {
  if (other.empty()) return;
  box.include(other.min);
  box.include(other.max);
}

Box moved(const Box& box, Point offset) { return box.empty() ? box : Box{box.min + offset, box.max + offset}; }

Box grown(const Box& box, Length margin) {
  return box.empty() ? box : Box{box.min - Point{margin, margin}, box.max + Point{margin, margin}};
}

/// Only what sticks out gets a margin, so that a level's picture keeps the level's size.
void make_room(Box& view, const Box& ground, const Box& thing) {
  if (!ground.contains(thing.min) || !ground.contains(thing.max)) include(view, grown(thing, 8_px));
}

}  // namespace

std::uint32_t actor_color(std::size_t index) {
  constexpr std::array<std::uint32_t, 6> palette{0xffd21fff, 0xff4fa3ff, 0x1f4fe0ff,
                                                 0x19d3a2ff, 0xff8a1fff, 0x9b4dffff};
  return palette[index % palette.size()];
}

std::vector<Point> way_of(const Scene::Actor& actor, const Outcome::Track& track) {
  std::vector<Point> way{actor.character.position};
  way.insert(way.end(), track.path.begin(), track.path.end());
  return way;
}

void refuse_failed(const Scene& scene, const Outcome& outcome) {
  Where{}.take(scene.terrain.status());
  Where{}.take(outcome.made.status());
}

Box view_of(const Scene& scene, const Outcome& outcome) {
  refuse_failed(scene, outcome);
  Box ground = scene.image_bounds;
  include(ground, scene.start.bounds());
  include(ground, scene.terrain.bounds());
  Box view = ground;
  for (const Scene::Platform& platform : scene.platforms) make_room(view, ground, platform.shape.bounds());
  for (const Scene::Actor& actor : scene.actors) {
    make_room(view, ground, moved(actor.character.hull.bounds(), actor.character.position));
  }

  // An actor that falls off the level falls a long way.
  const Box near_by = grown(view, 256_px);
  const auto follow = [&](const Box& thing) {
    if (near_by.meets(thing)) make_room(view, ground, thing);
  };
  for (const Scene::Platform& platform : scene.platforms)
    follow(moved(platform.shape.bounds(), travel(platform, scene.frames)));
  for (std::size_t i = 0; i < std::min(scene.actors.size(), outcome.actors.size()); ++i) {
    for (const Point p : outcome.actors[i].path) follow(moved(scene.actors[i].character.hull.bounds(), p));
  }

  if (view.empty()) return {Point(), {64_px, 64_px}};
  const auto down = [](std::int32_t v) { return v & -units_per_pixel; };
  return {Point{down(view.min.x), down(view.min.y)}, Point{-down(-view.max.x), -down(-view.max.y)}};
}

}  // namespace karst::io
