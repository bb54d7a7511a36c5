#include "mirror.hpp"

#include <cmath>
#include <stdexcept>

#include "geometry/shapes/shape_data.hpp"
#include "karst/boolean.hpp"
#include "karst/brush.hpp"
#include "support/must.hpp"
#include "terrain/state.hpp"

namespace karst::test {

Point OwnedCollider::at(std::ptrdiff_t i) const {
  const std::ptrdiff_t count = std::ssize(points);
  if (i < 0) return before;
  if (i == count) return after;
  return points[i % count];
}

Mirror::Mirror(const GroundColliderOptions& options, Allocator* allocator)
    : tracker(must(ColliderTracker::create(options, allocator))) {}

std::vector<ChunkId> Mirror::follow(const Terrain& terrain) { return apply(must(tracker.update(terrain))); }

std::vector<ChunkId> Mirror::apply(std::span<const ChunkColliders> changes) {
  std::vector<ChunkId> given;
  for (const ChunkColliders& change : changes) {
    std::vector<OwnedCollider> fresh;
    for (const GroundCollider& c : change.colliders)
      fresh.push_back({{c.points.begin(), c.points.end()}, c.before, c.after, c.material, c.closed});
    if (!given.empty() && given.back() >= change.chunk) throw std::runtime_error("chunks out of order");
    if (chunks[change.chunk] == fresh) throw std::runtime_error("an unchanged chunk was given");
    chunks[change.chunk] = fresh;
    if (fresh.empty()) chunks.erase(change.chunk);
    given.push_back(change.chunk);
  }
  return given;
}

std::vector<OwnedCollider> Mirror::all() const {
  std::vector<OwnedCollider> flat;
  for (const auto& [id, colliders] : chunks) flat.insert(flat.end(), colliders.begin(), colliders.end());
  return flat;
}

RandomGround::RandomGround(std::uint32_t seed, int shift, int edits)
    : terrain(must(detail::TerrainAccess::create({}, shift))), random_(seed), size_(1 << shift), extent_(3 * size_) {
  must(terrain.add_material({.name = "rock"}));
  must(terrain.add_material({.name = "ice"}));
  if (seed % 4 != 0) must(terrain.fill(rect(Point{-extent_, -extent_}, Point{2 * extent_, 3 * extent_ / 2})));
  for (int i = 0; i < edits; ++i) edit();
}

void RandomGround::edit() {
  Point centre = point();
  if (between(0, 2) == 0) centre.x = centre.x / size_ * size_ + between(-1, 1);
  if (between(0, 2) == 0) centre.y = centre.y / size_ * size_ + between(-1, 1);
  const int radius = std::max(2, 2 * size_ >> between(0, 7));
  const auto near = [&](int reach) { return centre + Point{between(-reach, reach), between(-reach, reach)}; };

  Shape shape;
  switch (between(0, 3)) {
    case 0:
      shape = must(circle(centre, units(radius), between(3, 32)));
      break;
    case 1:
      shape = must(rect(centre, Point{between(1, radius), between(1, 2 * size_)}));
      break;
    case 2:
      shape = must(polygon(std::vector{centre, near(2), near(2 * size_)}));
      break;
    default:
      shape = must(polygon(std::vector{near(radius), near(radius), near(radius), near(radius), near(radius)}));
  }
  const EditKind kinds[] = {EditKind::dig, EditKind::dig, EditKind::fill, EditKind::place, EditKind::paint};
  must(terrain.apply({kinds[between(0, 4)], shape, static_cast<MaterialId>(between(1, 3))}));
}

GroundColliderOptions RandomGround::options(GroundColliderKind kind) {
  const auto limit = [this] { return between(0, std::max(4, size_ >> between(2, 8))); };
  GroundColliderOptions options;
  options.kind = kind;
  options.min_edge = units(limit());
  options.min_width = units(limit());
  options.min_area = between(0, 1) == 0 ? 0 : std::int64_t{limit()} * limit();
  options.max_corners = between(3, 8);
  options.min_loop_points = between(3, 5);
  return options;
}

RandomGround any_ground() {
  const auto seed = *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
  const int shift = *rc::gen::element(3, 4, 6, 14);
  return {seed, shift, *rc::gen::inRange(1, 80)};
}

std::int64_t twice_area_of(const OwnedCollider& collider) {
  std::int64_t sum = 0;
  for (std::ptrdiff_t i = 0; i < collider.edge_count(); ++i) sum += detail::cross(collider.at(i), collider.at(i + 1));
  return sum;
}

int winding(std::span<const OwnedCollider> colliders, Point p) {
  int sum = 0;
  for (const OwnedCollider& collider : colliders) {
    for (std::ptrdiff_t i = 0; i < collider.edge_count(); ++i) {
      const Point a = collider.at(i);
      const Point b = collider.at(i + 1);
      if (a.y <= p.y && p.y < b.y && detail::orient(a, b, p) > 0) ++sum;
      if (b.y <= p.y && p.y < a.y && detail::orient(a, b, p) < 0) --sum;
    }
  }
  return sum;
}

double length(Point p) { return std::sqrt(static_cast<double>(detail::dot(p, p))); }

double distance_to_outline(const Shape& shape, Point p) {
  double least = HUGE_VAL;
  detail::for_each_edge(shape, [&](Point a, Point b) {
    const bool beside = detail::dot(p - a, b - a) > 0 && detail::dot(p - b, a - b) > 0;
    least = std::min(least, beside ? std::abs(static_cast<double>(detail::orient(a, b, p))) / length(b - a)
                                   : std::min(length(p - a), length(p - b)));
  });
  return least;
}

}  // namespace karst::test
