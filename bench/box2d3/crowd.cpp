// `crowd`, in Box2D 3.
#include "crowd.hpp"

#include <box2d/box2d.h>

#include <algorithm>

#include "in_metres.hpp"

namespace karst::bench {
namespace {

/// Box2D's tree and distance, used as its own world does: a proxy is enlarged when its shape leaves the fat box, the
/// enlarged part of the tree is rebuilt once a frame, and a pair is kept while the fat boxes overlap. It does none of a
/// world's other work, and reports no events.
class Box2d3Stack {
 public:
  explicit Box2d3Stack(const Crowd& crowd) : bodies_(walker_count), tree_(b2DynamicTree_Create()) {
    for (int i = 0; i < walker_count; ++i) {
      Body& body = bodies_[i];
      std::vector<b2Vec2> corners;
      for (const Point corner : crowd.shapes[i].points()) corners.push_back(in_metres<b2Vec2>(corner));
      body.shape = b2MakeProxy(corners.data(), static_cast<int>(corners.size()), 0);
      body.local_bounds = b2MakeAABB(corners.data(), static_cast<int>(corners.size()), 0);
      body.put(in_metres<b2Vec2>(crowd.walkers[i].position));
      body.fatten({0, 0});
      body.proxy = b2DynamicTree_CreateProxy(&tree_, body.fat, 1, static_cast<std::uint64_t>(i));
      moved_.push_back(i);
    }
    b2DynamicTree_Rebuild(&tree_, true);
  }
  Box2d3Stack(const Box2d3Stack&) = delete;
  Box2d3Stack& operator=(const Box2d3Stack&) = delete;
  ~Box2d3Stack() { b2DynamicTree_Destroy(&tree_); }

  void move(int index, Point position) {
    Body& body = bodies_[index];
    const b2Vec2 displacement = in_metres<b2Vec2>(position) - body.position;
    body.put(in_metres<b2Vec2>(position));
    if (b2AABB_Contains(body.fat, body.bounds)) return;
    body.fatten(displacement);
    b2DynamicTree_EnlargeProxy(&tree_, body.proxy, body.fat);
    moved_.push_back(index);
  }

  std::size_t count_overlaps() {
    b2DynamicTree_Rebuild(&tree_, false);
    for (const int index : moved_) {
      asking_ = index;
      b2DynamicTree_Query(&tree_, bodies_[index].fat, 1, add_pair, this);
    }
    moved_.clear();
    std::size_t overlaps = 0;
    for (Body& a : bodies_) {
      std::erase_if(a.partners, [&](const Body* b) { return !b2AABB_Overlaps(a.fat, b->fat); });
      for (const Body* b : a.partners) overlaps += b2AABB_Overlaps(a.bounds, b->bounds) && overlap(a, *b) ? 1 : 0;
    }
    return overlaps;
  }

 private:
  struct Body {
    b2Vec2 position{};
    b2AABB local_bounds{};
    b2AABB bounds{};
    b2AABB fat{};
    int proxy = 0;
    std::vector<const Body*> partners;
    b2ShapeProxy shape{};

    void put(b2Vec2 at) {
      position = at;
      bounds = {local_bounds.lowerBound + at, local_bounds.upperBound + at};
    }
    /// With version 2.4's margin and its look ahead, which suit this workload better than a world's margin alone.
    void fatten(b2Vec2 displacement) {
      const b2Vec2 margin{0.1F, 0.1F};
      fat = {bounds.lowerBound - margin + b2Min(4.0F * displacement, {0, 0}),
             bounds.upperBound + margin + b2Max(4.0F * displacement, {0, 0})};
    }
  };

  static bool add_pair(int /*proxy*/, std::uint64_t found, void* context) {
    auto& self = *static_cast<Box2d3Stack*>(context);
    const auto other = static_cast<int>(found);
    if (other == self.asking_) return true;
    std::vector<const Body*>& partners = self.bodies_[std::min(other, self.asking_)].partners;
    const Body* partner = &self.bodies_[std::max(other, self.asking_)];
    if (std::find(partners.begin(), partners.end(), partner) == partners.end()) partners.push_back(partner);
    return true;
  }

  static bool overlap(const Body& a, const Body& b) {
    const b2DistanceInput input{a.shape, b.shape, {a.position, b2Rot_identity}, {b.position, b2Rot_identity}, false};
    b2SimplexCache cache{};
    return b2ShapeDistance(&input, &cache, nullptr, 0).distance < 10 * FLT_EPSILON;
  }

  std::vector<Body> bodies_;
  b2DynamicTree tree_;
  std::vector<int> moved_;
  int asking_ = 0;
};

const bool registered = add_row("crowd/box2d3", time_crowd<Box2d3Stack>);

}  // namespace
}  // namespace karst::bench
