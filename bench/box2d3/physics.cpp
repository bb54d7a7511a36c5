// `physics_box2d3`: `physics`, with Box2D 3.
#include "physics.hpp"

#include "karst/box2d3.hpp"
#include "owned_world.hpp"

namespace karst::bench {
namespace {

struct Box2d3 : OwnedWorld {
  using Adapter = box2d3::Adapter;
  using Vector = b2Vec2;
  struct Loops {
    b2BodyId body{};
    std::vector<b2ChainId> chains;
  };

  void step() const { b2World_Step(world, 1.0F / 60, 1); }

  static void clear(Loops& loops) {
    for (const b2ChainId chain : loops.chains) b2DestroyChain(chain);
    loops.chains.clear();
  }
  void add(Loops& loops, const std::vector<b2Vec2>& points) const {
    if (B2_IS_NULL(loops.body)) loops.body = create_fixed();
    loops.chains.push_back(create_loop(loops.body, points.data(), static_cast<int>(points.size())));
  }
};

const bool registered = add_physics_rows<Box2d3>("physics_box2d3");

}  // namespace
}  // namespace karst::bench
