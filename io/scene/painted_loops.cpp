#include "painted_loops.hpp"

#include <algorithm>

#include "files/failure.hpp"
#include "karst/boolean.hpp"
#include "karst/brush.hpp"

namespace karst::io {
namespace {

const Where& place() {
  static const Where where{"", "loops"};
  return where;
}

struct BoundedRing {
  Path points;
  Box bounds;
};

/// The widest first, so that a ring comes before its holes and its fragments.
std::vector<BoundedRing> rings_of(const Shape& shape) {
  std::vector<BoundedRing> rings;
  for (const Ring& ring : shape.rings()) {
    rings.push_back({shape.points(ring), {}});
    for (const Point point : shape.points(ring)) rings.back().bounds.include(point);
  }
  std::stable_sort(rings.begin(), rings.end(), [](const BoundedRing& a, const BoundedRing& b) {
    return a.bounds.max.x - a.bounds.min.x > b.bounds.max.x - b.bounds.min.x;
  });
  return rings;
}

}  // namespace

PaintedLoops::PaintedLoops(const Scene& scene, World& world, Layers layers)
    : scene_(scene), world_(world), layers_(layers), seen_checksum_(~scene.terrain.checksum()) {
  place().take(world_.add(ground_));
  refresh();
}

void PaintedLoops::refresh() {
  if (std::exchange(seen_checksum_, scene_.terrain.checksum()) == scene_.terrain.checksum()) return;
  place().take(ground_->restore(place().take(scene_.terrain.snapshot())));
  for (const MaterialId material : scene_.loops) refresh(material);
}

void PaintedLoops::refresh(MaterialId material) {
  const Shape all = place().take(scene_.terrain.outline(material));
  std::vector<std::vector<Path>> paths(loops_.size());
  for (const BoundedRing& ring : rings_of(all)) {
    const auto home = std::find_if(loops_.begin(), loops_.end(), [&](const Loop& loop) {
      return loop.material == material && loop.bounds.contains(ring.bounds.min) &&
             loop.bounds.contains(ring.bounds.max);
    });
    const auto index = static_cast<std::size_t>(home - loops_.begin());
    if (index == loops_.size()) {
      // An edit may bend its outermost edges by a unit or two.
      const Point play{1_px, 1_px};
      const ColliderOptions options{.layers = layers_, .mask = 0, .material = material};
      loops_.push_back(
          {material, {ring.bounds.min - play, ring.bounds.max + play}, place().take(world_.add(Shape(), {}, options))});
      paths.emplace_back();
    }
    paths[index].push_back(ring.points);
  }
  for (std::size_t i = 0; i < loops_.size(); ++i) {
    if (loops_[i].material != material) continue;
    place().take(world_.set_shape(loops_[i].collider, polygons(paths[i])));
    place().take(world_.teleport(loops_[i].collider, {}));  // It has been dug, and has not moved.
  }
  if (!all.empty())
    place().take(ground_->erase(rect(all.bounds().min, all.bounds().max - all.bounds().min), {material}));
}

}  // namespace karst::io
