// A ledge is cut off, falls in Box2D 3, and becomes ground again.
import createBox2d from 'box2d3-wasm';
import { Terrain, circle, init, rect } from 'karst';
import { box2dGround } from 'karst/box2d3';

const [b2] = await Promise.all([createBox2d({ pthreadCount: 0 }), init()]);
const terrain = new Terrain();
terrain.fill(rect([0, 0], [400, 300]));
terrain.dig(rect([100, 20], [300, 100]));

const world = b2.b2CreateWorld(b2.b2DefaultWorldDef());
const physics = box2dGround(b2, world, terrain, { scale: { metre: 32, flipY: true } });
physics.dig(circle([130, 10], 25));
for (let frame = 0; frame < 600; ++frame) {
  physics.sync();
  b2.b2World_Step(world, 1 / 60, 4);
  if (physics.settle() > 0) console.log('settled');
}
physics.dispose();
