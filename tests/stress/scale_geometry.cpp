// Larger maps, brushes and shapes.
#include "karst/karst.hpp"
#include "stress/scale.hpp"
#include "support/ground.hpp"

namespace karst::test {
namespace {

using Points = std::vector<Point>;

/// 4096 x 2048 px with 2,000 craters, or so many times that.
Terrain shelled(int times) {
  const Point size{px(widened(4096, times)), px(widened(2048, times))};
  Terrain terrain;
  must(terrain.fill(rect({}, size)));
  Random random(1);
  for (int i = 0; i < 2000 * times; ++i) {
    const Point at{random.between(0, size.x), random.between(0, size.y)};
    must(terrain.dig(circle(at, px(random.between(8, 40)), 32)));
  }
  return terrain;
}

template <class Use>
Job on_map(int times, const Use& use) {
  return [map = must(shelled(times).snapshot()), use] { use(map); };
}

void draw(const TerrainView& terrain, std::span<const ChunkId> chunks) {
  MeshBuilder meshes;
  for (const ChunkId id : chunks) must(meshes.build(terrain, id));
}

Job dig(const Shape& brush) {
  return on_map(1, [brush](const Snapshot& map) {
    Terrain terrain = must(Terrain::create(map));
    draw(terrain, must(terrain.dig(brush)).changed);
  });
}

/// A ring whose corners lie by turns on two circles.
Points gear(int corners, Length radius, Length tooth, Point centre = {}) {
  Points ring;
  for (int i = 0; i < corners; ++i)
    ring.push_back(to_world({centre, turns(i, corners)}, {radius + tooth * (i % 2), 0_px}));
  return ring;
}

Job unite(std::vector<Points> rings) {
  return
      [rings = std::move(rings)] { must(polygons(std::vector<Path>(rings.begin(), rings.end()), FillRule::non_zero)); };
}

Job move_edges(const Shape& shape, Length distance) {
  return [=] { must(offset(shape, distance)); };
}

/// Triangles that stand on one slanted line, with bases that all overlap there and sides that do not cross.
Job nested_on_a_slope(int times) {
  std::vector<Points> rings;
  for (int i = 1; i <= 300 * times; ++i)
    rings.push_back({Point{-30 * i, -10 * i}, Point{30 * i, 10 * i}, Point{0, 50 * i}});
  return unite(rings);
}

/// A hairline that runs to and fro across the world, and is refused.
Job zigzag(int times) {
  Points ring;
  const int turns = 90 * times;
  for (int i = 0; i < 2 * turns; ++i) {
    const int k = i < turns ? i : 2 * turns - 1 - i;
    ring.push_back({px(k % 2 == 0 ? -500'000 : 500'000), px(k * 500) + units(i < turns ? 0 : 9)});
  }
  return [brush = must(polygon(ring))] {
    if (Terrain().fill(brush).error().code != ErrorCode::too_large) throw std::runtime_error("it was not refused");
  };
}

/// Rows of solid chunks that lie far apart, and take a few bytes each in a save.
Terrain lone_rows(int times) {
  Terrain terrain;
  for (int i = 0; i < 3 * times; ++i) must(terrain.fill(rect({-1'040'000_px, px(4096 * i)}, {2'080'000_px, 64_px})));
  return terrain;
}

/// The same in pairs, each astride the border between two blocks of chunks.
Terrain paired_rows(int times) {
  Terrain terrain;
  for (int i = 0; i < times; ++i) must(terrain.fill(rect({-1'040'000_px, px(4096 * i + 256)}, {2'080'000_px, 128_px})));
  return terrain;
}

Job read(const Result<Array<std::uint8_t>>& saved) {
  return [bytes = std::vector(saved->begin(), saved->end())] {
    Terrain terrain;
    must(save_kind(bytes) == SaveKind::delta ? Status(apply_delta(terrain, bytes).error()) : load(bytes).error());
  };
}

Job follow(int times, GroundColliderKind kind) {
  return on_map(times, [kind](const Snapshot& map) {
    ColliderTracker tracker = must(ColliderTracker::create({.kind = kind}));
    must(tracker.update(map));
  });
}

}  // namespace

std::vector<ScaleCase> geometry_cases() {
  return {
      {"map/edits", [](int n) -> Job { return [n] { shelled(n); }; }},
      {"map/meshes", [](int n) { return on_map(n, [](const Snapshot& map) { draw(map, must(map.chunks())); }); }},
      {"map/outline", [](int n) { return on_map(n, [](const Snapshot& map) { must(map.outline()); }); }},
      {"map/islands", [](int n) { return on_map(n, [](const Snapshot& map) { must(find_islands(map)); }); }},
      {"map/chains", [](int n) { return follow(n, GroundColliderKind::chains); }},
      {"map/pieces", [](int n) { return follow(n, GroundColliderKind::pieces); }},
      {"map/save", [](int n) { return on_map(n, [](const Snapshot& map) { must(load(must(save(map)))); }); }},
      {"map/lone-rows", [](int n) { return read(save(lone_rows(n))); }},
      {"map/lone-rows-delta", [](int n) { return read(save_delta(Terrain(), lone_rows(n))); }},
      {"map/paired-rows", [](int n) { return read(save(paired_rows(n))); }},
      {"brush/radius",
       [](int n) {
         return dig(must(circle({2048_px, 1024_px}, px(100 * n))));
       }},
      {"brush/sides",
       [](int n) {
         return dig(must(circle({2048_px, 1024_px}, 1000_px, 500 * n)));
       }},
      {"brush/teeth",
       [](int n) {
         return dig(must(polygon(gear(1000 * n, 100_px, 10_px, {999_px, 999_px}))));
       }},
      {"brush/teeth-in-a-chunk",
       [](int n) {
         return dig(must(polygon(gear(1000 * n, 20_px, 10_px, {32_px, 32_px}))));
       }},
      {"brush/zigzag", zigzag},
      {"shape/union",
       [](int n) {
         return unite({gear(10000 * n, px(999 * n), 9_px), gear(10000 * n, px(999 * n), 9_px, {99_px, 0_px})});
       }},
      {"shape/collinear", nested_on_a_slope},
      {"shape/pieces",
       [](int n) -> Job {
         return [shape = must(polygon(gear(10000 * n, 999_px, 500_px)))] { must(convex_pieces(shape)); };
       }},
      {"shape/grow", [](int n) { return move_edges(must(polygon(gear(1000 * n, px(1000 * n), 5_px))), 10_px); }},
      {"shape/grow-far", [](int n) { return move_edges(must(polygon(gear(1000, 1000_px, 5_px))), px(10 * n)); }},
      {"shape/shrink-curve",
       [](int n) {
         return move_edges(must(capsule({}, {300_px, 300_px}, 200_px, 300 * n)), -220_px);
       }},
  };
}

}  // namespace karst::test
