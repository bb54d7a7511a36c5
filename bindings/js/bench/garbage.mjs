// What a game's busiest calls leave for the garbage collector. The benchmark prints it, and a test holds it to its limits.
import { GCProfiler, getHeapStatistics } from 'node:v8';
import * as karst from 'karst';

/** The bytes that `body` puts on the heap, also those that are collected meanwhile. */
function allocatedBy(body) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  body();
  const after = getHeapStatistics().used_heap_size;
  const used = (moment) => moment.heapStatistics.usedHeapSize;
  return profiler.stop().statistics.reduce((sum, gc) => sum + used(gc.beforeGC) - used(gc.afterGC), after - before);
}

/** The bytes of one frame, once the engine has optimised it. Unoptimised code puts every fraction on the heap. */
export async function garbageOf({ frame, limit }) {
  let least = Infinity;
  for (let round = 0; round < 100 && least > limit / 4; ++round) {
    const frames = 10;
    const play = () => {
      for (let i = 0; i < frames; ++i) frame();
    };
    least = Math.min(least, allocatedBy(play) / frames);
    await new Promise((resolve) => setTimeout(resolve, 10)); // The optimiser has a thread of its own.
  }
  return least;
}

export const callsPerFrame = 2000;

/** Each is a frame of 2,000 calls or elements, with the most bytes that it may leave. Under 2,000 is none for each. */
export function busyFrames() {
  const terrain = new karst.Terrain();
  terrain.fill(karst.rect([0, 500], [2048, 200]));
  for (let x = 0; x < 2048; x += 50) terrain.dig(karst.circle([x, 500], 20));
  const disc = karst.circle([900, 600], 90);
  const world = new karst.World();
  world.add(terrain);

  const list = (make) => Array.from({ length: callsPerFrame }, (_, i) => make(i));
  const sky = list((i) => ({ x: 20.3 * (i % 100), y: 20.7 * Math.floor(i / 100) }));
  const ends = sky.map(({ x, y }) => [x + 9.1, y + 3.3]);
  const buried = sky.map(({ x, y }) => ({ x, y: y + 400 }));
  const bullet = karst.circle([0, 0], 1, 4);
  const ids = sky.map((position) => world.add(bullet, { position }, { kind: 'sensor' }));
  const flat = (points) => Float64Array.from(points.flatMap(({ x, y }) => [x, y]));
  const [flatIds, flatSky, flatBuried] = [Float64Array.from(ids), flat(sky), flat(buried)];
  const options = { only: [1], boundary: 'included' };
  const filter = { mask: 1, ignore: ids[0] };
  const [answers, hits, mesh] = [new Uint8Array(callsPerFrame), new karst.RayHits(), new karst.MeshBuffer()];
  const chunks = terrain.chunks();

  const none = (name, frame) => ({ name, frame, limit: callsPerFrame });
  const each = (name, act) =>
    none(name, () => {
      for (let i = 0; i < callsPerFrame; ++i) act(i);
    });
  let drift = 1;
  const fly = (move) => () => {
    drift = -drift;
    move();
    world.step();
  };
  const oneByOne = () => {
    for (let i = 0; i < callsPerFrame; ++i) {
      sky[i].x += 1.37 * drift;
      world.setPosition(ids[i], sky[i]);
    }
  };
  const together = () => {
    for (let i = 0; i < callsPerFrame; ++i) flatSky[2 * i] += 1.37 * drift;
    world.setPositions(flatIds, flatSky);
  };
  return [
    each('contains', (i) => karst.contains(terrain, buried[i])),
    each('contains, with options', (i) => karst.contains(terrain, ends[i], options)),
    each('contains, in a shape', (i) => karst.contains(disc, buried[i])),
    each('castRay, missing', (i) => karst.castRay(terrain, sky[i], ends[i])),
    each('lineOfSight', (i) => karst.lineOfSight(terrain, sky[i], buried[i])),
    each('World.castRay, missing', (i) => world.castRay(sky[i], ends[i], filter)),
    each('World.setPosition', (i) => world.setPosition(ids[i], ends[i])),
    each('buildMesh, into a buffer', (i) => karst.buildMesh(terrain, chunks[i % chunks.length], undefined, mesh)),
    none('containsPoints, into a buffer', () => karst.containsPoints(terrain, flatBuried, options, answers)),
    none('castRays, into a buffer', () => karst.castRays(terrain, flatSky, flatBuried, options, hits)),
    { name: 'bullets: setPosition and step', frame: fly(oneByOne), limit: 5000 },
    { name: 'bullets: setPositions and step', frame: fly(together), limit: 5000 },
  ];
}
