// A blast throws 2,000 sparks, which bounce about its crater. The frames make no garbage.
import { Projectiles, SeededRandom, Terrain, blast, init, rect } from 'karst';

await init();
const terrain = new Terrain();
terrain.fill(rect([0, 100], [400, 200]));
blast(terrain, [200, 100], 40);

const random = new SeededRandom(7);
const positions = Float64Array.from({ length: 4000 }, (_, i) => (i % 2 === 0 ? 200 : 110));
const velocities = positions.map(() => random.between(-400, 400) / 100);
const sparks = new Projectiles({ rebound: { bounce: 70 } });
sparks.addMany(positions, velocities);

let loudest = 0;
let drawn = 0;
const draw = (places) => (drawn += places.length / 2);
for (let frame = 0; frame < 120; ++frame) {
  const hits = sparks.step(terrain);
  for (let i = 0; i < hits.count; ++i) loudest = Math.max(loudest, hits.speeds[i]);
  draw(sparks.positions()); // x, y, x, y
}
console.log(`${drawn} sparks drawn; the hardest hit was at ${loudest.toFixed(1)} px a tick.`);
