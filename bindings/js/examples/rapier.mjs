// A ledge is cut off, falls in Rapier, and becomes ground again.
import RAPIER from '@dimforge/rapier2d-compat';
import { Terrain, circle, init, rect } from 'karst';
import { rapierGround } from 'karst/rapier';

await Promise.all([init(), RAPIER.init()]);
const terrain = new Terrain();
terrain.fill(rect([0, 0], [400, 300]));
terrain.dig(rect([100, 20], [300, 100]));

const world = new RAPIER.World({ x: 0, y: -10 });
const physics = rapierGround(RAPIER, world, terrain, { scale: { metre: 32, flipY: true } });
physics.dig(circle([130, 10], 25));
for (let frame = 0; frame < 600; ++frame) {
  physics.sync();
  world.step();
  if (physics.settle() > 0) console.log('settled');
}
physics.dispose();
