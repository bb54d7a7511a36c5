// A world of Box2D 3 that is destroyed with its owner.
#pragma once

#include <box2d/box2d.h>

namespace karst::bench {

struct OwnedWorld {
  explicit OwnedWorld(float gravity = 10) {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = {0, gravity};
    world = b2CreateWorld(&definition);
  }
  OwnedWorld(const OwnedWorld&) = delete;
  OwnedWorld& operator=(const OwnedWorld&) = delete;
  ~OwnedWorld() { b2DestroyWorld(world); }

  [[nodiscard]] b2BodyId create_fixed() const {
    const b2BodyDef fixed = b2DefaultBodyDef();
    return b2CreateBody(world, &fixed);
  }

  b2WorldId world{};
};

/// A loop needs four points, so a triangle is given as an open chain that overlaps itself.
inline b2ChainId create_loop(b2BodyId body, const b2Vec2* points, int count) {
  const b2Vec2 around[] = {points[2], points[0], points[1], points[2], points[0], points[1]};
  b2ChainDef definition = b2DefaultChainDef();
  definition.isLoop = count > 3;
  definition.points = definition.isLoop ? points : around;
  definition.count = definition.isLoop ? count : 6;
  return b2CreateChain(body, &definition);
}

}  // namespace karst::bench
