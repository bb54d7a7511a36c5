// `crowd`, in karst and in Box2D 2.4.
#include "crowd.hpp"

#include <box2d/b2_broad_phase.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <vector>

#include "in_metres.hpp"
#include "karst/world.hpp"

namespace karst::bench {
namespace {

class KarstStack {
 public:
  explicit KarstStack(const Crowd& crowd) {
    for (int i = 0; i < walker_count; ++i)
      ids_.push_back(must(world_.add(crowd.shapes[i], {crowd.walkers[i].position})));
  }
  void move(int index, Point position) {
    if (const Status moved = world_.set_position(ids_[index], position); !moved) fail(moved.error());
  }
  std::size_t count_overlaps() {
    must(world_.step());
    return world_.contacts().size();
  }

 private:
  World world_;
  std::vector<ColliderId> ids_;
};

/// Box2D's broad phase, used as its own contact manager does: a pair is kept while the fat boxes overlap.
/// It does none of a b2World's other work, and reports no events.
class Box2dStack {
 public:
  explicit Box2dStack(const Crowd& crowd) : bodies_(walker_count) {
    for (int i = 0; i < walker_count; ++i) {
      Body& body = bodies_[i];
      std::vector<b2Vec2> corners;
      for (const Point corner : crowd.shapes[i].points()) corners.push_back(metres(corner));
      body.shape.Set(corners.data(), static_cast<int32>(corners.size()));
      body.shape.m_radius = 0;
      body.place.Set(b2Vec2_zero, 0);
      body.shape.ComputeAABB(&body.local_bounds, body.place, 0);
      body.put(metres(crowd.walkers[i].position));
      body.proxy = broad_phase_.CreateProxy(body.bounds, &body);
    }
  }

  void move(int index, Point position) {
    Body& body = bodies_[index];
    const b2Vec2 displacement = metres(position) - body.place.p;
    body.put(metres(position));
    broad_phase_.MoveProxy(body.proxy, body.bounds, displacement);
  }

  std::size_t count_overlaps() {
    broad_phase_.UpdatePairs(this);
    std::size_t overlaps = 0;
    for (Body& a : bodies_) {
      std::erase_if(a.partners, [&](const Body* b) { return !broad_phase_.TestOverlap(a.proxy, b->proxy); });
      for (const Body* b : a.partners)
        if (b2TestOverlap(a.bounds, b->bounds) && b2TestOverlap(&a.shape, 0, &b->shape, 0, a.place, b->place))
          ++overlaps;
    }
    return overlaps;
  }

  /// Called by `UpdatePairs`, also for pairs that are known already.
  static void AddPair(void* first, void* second) {
    std::vector<const Body*>& partners = static_cast<Body*>(std::min(first, second))->partners;
    const auto* other = static_cast<const Body*>(std::max(first, second));
    if (std::find(partners.begin(), partners.end(), other) == partners.end()) partners.push_back(other);
  }

 private:
  struct Body {
    b2Transform place;
    b2AABB local_bounds;
    b2AABB bounds;
    int32 proxy = 0;
    std::vector<const Body*> partners;
    b2PolygonShape shape;

    void put(b2Vec2 position) {
      place.p = position;
      bounds = {local_bounds.lowerBound + position, local_bounds.upperBound + position};
    }
  };

  static b2Vec2 metres(Point p) { return in_metres<b2Vec2>(p); }

  std::vector<Body> bodies_;
  b2BroadPhase broad_phase_;
};

const bool registered =
    add_row("crowd/karst", time_crowd<KarstStack>) && add_row("crowd/box2d", time_crowd<Box2dStack>);

}  // namespace
}  // namespace karst::bench
