import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as karst from 'karst';

setFlagsFromString('--wasm-max-mem-pages=512'); // 32 MiB, as a host that runs out would allow.
setFlagsFromString('--expose-gc');
const { ground, refuses, triangleArea, wasm } = await import('./support.mjs');
const { Terrain, buildMesh, circle, rect } = karst;

/** Takes all the memory that there is, in blocks from a size down, and gives a function that returns it. */
function exhaust(largest = 1 << 20, smallest = 8) {
  const blocks = [];
  for (let size = largest; size >= smallest; size /= 2) {
    for (let block; (block = wasm.malloc(size)) !== 0;) blocks.push({ block, size });
  }
  const release = () => blocks.forEach(({ block }) => wasm.free(block));
  return { release, bytes: blocks.reduce((sum, { size }) => sum + size, 0) };
}

function freeBytes() {
  const { release, bytes } = exhaust(1 << 20, 256);
  release();
  return bytes;
}

/** Enough new shapes to push all others out of the cache. */
const churn = () => Array.from({ length: 1100 }, (_, i) => rect([i, 0], [1, 1]));

test('results stay whole when the memory grows, also in the middle of a call', () => {
  const terrain = ground();
  const chunk = terrain.dig(circle([160, 160], 20)).changed[0];
  const results = () => [buildMesh(terrain, chunk), karst.save(terrain), karst.triangulate(terrain.outline())];
  const early = results();
  const before = wasm.memory.buffer;
  const big = karst.convexHull(Array.from({ length: 600000 }, (_, i) => [i % 7, i % 11]));
  assert.ok(before.byteLength === 0 && big.area === 60, 'the memory has grown');
  assert.deepEqual(early, results());
  assert.ok(triangleArea(early[0]) > 0 && early[0].vertices.buffer.byteLength === early[0].vertices.byteLength);
});

test('an old shape acts as it did when it was new', () => {
  const source = ground();
  source.paint(circle([200, 100], 30), source.addMaterial({}));
  const shapes = [source.outline(1), circle([9, 9], 70, 99), rect([0, 0], [0, 0])];
  const outcomes = () =>
    shapes.map((shape) => [karst.triangulate(shape), karst.nearest(shape, [70, 3]), ground().dig(shape)]);
  const fresh = outcomes();
  churn();
  assert.deepEqual(outcomes(), fresh);
});

test('a brush that has left the cache is made again, whatever became of its arguments', () => {
  const centre = { x: 5, y: 5 };
  const brushes = () => [circle(centre, 9), karst.capsule(centre, [40, 0], 3), rect(centre, centre)];
  const expected = brushes().map((brush) => brush.rings());
  const unread = brushes().map(Object.freeze);
  centre.x = 99;
  churn();
  assert.deepEqual(
    unread.map((brush) => brush.rings()),
    expected,
  );
});

test('one call may hold more shapes than the cache, even if they are made during it', () => {
  const terrain = new Terrain();
  terrain.apply(
    churn().map((shape) => ({
      kind: 'fill',
      get shape() {
        return karst.scale(shape, 1, 2);
      },
    })),
  );
  assert.ok(terrain.outline().equals(rect([0, 0], [1100, 2])));
});

test('running out of memory is an error that changes nothing, and all goes on after it', () => {
  const terrain = ground();
  const before = terrain.checksum();
  const crater = circle([200, 200], 90, 4000);
  const { release } = exhaust();
  const mask = { pixels: new Uint8Array(1e6), width: 1000, height: 1000 };
  for (const body of [
    () => terrain.dig(crater),
    () => karst.save(terrain),
    () => new Terrain(),
    () => karst.placeMask(terrain, mask),
  ]) {
    refuses(body, 'out_of_memory', /memory/);
  }
  release();
  assert.equal(terrain.checksum(), before);
  assert.equal(terrain.dig(crater).areas.length, 1);
});

async function collectGarbage() {
  for (let i = 0; i < 3; ++i) {
    runInNewContext('gc')();
    await new Promise((resolve) => setTimeout(resolve));
  }
}

test('neither results nor refusals leak', async () => {
  const use = () => {
    const [terrain, world] = [ground(), new karst.World()];
    const shape = circle([50, 100], 20);
    world.add(shape);
    world.add(terrain);
    [
      terrain.chunks(),
      karst.save(terrain),
      karst.findIslands(terrain),
      karst.convexPieces(shape),
      karst.triangulate(shape),
    ].flat();
    [world.colliders(), world.findContacts(), world.locate([50, 101]), world.relate(shape)].flat();
    refuses(() => karst.load(new Uint8Array(20000)), 'damaged_data');
    for (const fragment of karst.slice(terrain, [0, 200], [1, 200]).fragments) fragment.terrain.dispose();
    terrain.dispose();
    world.dispose();
  };
  const freeAfterUse = async () => {
    for (let i = 0; i < 2048; ++i) use(); // A whole number of the cache's rounds.
    await collectGarbage();
    return freeBytes();
  };
  const before = await freeAfterUse();
  assert.ok(before - (await freeAfterUse()) < 2048 * 16);
});

test("neither do the shapes that are made of other libraries' polygons within a call", () => {
  const terrain = ground();
  const polygon = karst.toPolyBool(circle([0, 0], 9));
  const paths = karst.toClipper(polygon);
  const freeAfterUse = () => {
    for (let i = 0; i < 2048; ++i) terrain.dig(i % 2 ? polygon : paths);
    return freeBytes();
  };
  const before = freeAfterUse();
  assert.ok(before - freeAfterUse() < 2048 * 16);
});

test('the garbage collector frees a terrain that was forgotten', async () => {
  await collectGarbage();
  const before = freeBytes();
  const terrains = Array.from({ length: 20 }, ground);
  const taken = before - freeBytes();
  terrains.length = 0;
  await collectGarbage();
  assert.ok(taken > 100000 && before - freeBytes() < taken / 4);
});
