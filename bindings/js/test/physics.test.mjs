// What an adapter for a physics engine uses: edges, burial and falling islands.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ColliderTracker, EdgeTracker, FallingIslands, Terrain, findIslands, findLift, isBuried, rect } from 'karst';
import { box2dFallingOptions } from 'karst';
import { near, refuses } from './support.mjs';

function slab(corner, size) {
  const terrain = new Terrain();
  terrain.fill(rect(corner, size));
  return terrain;
}

test('a notch replaces only the edge that it cuts', () => {
  const [terrain, edges, chains] = [slab([0, 0], [640, 30]), new EdgeTracker(), new ColliderTracker()];
  const first = edges.update(terrain).added;
  chains.update(terrain);
  terrain.dig(rect([150, 25], [10, 10]));
  const { wake, removed, rejoined, added } = edges.update(terrain);
  const cut = first.find((edge) => edge.id === removed[0]);
  assert.deepEqual([cut.from, cut.to, cut.material], [{ x: 192, y: 30 }, { x: 128, y: 30 }, 1]);
  assert.deepEqual([removed.length, rejoined.length, added.length], [1, 2, 5]);
  chains.update(terrain);
  assert.deepEqual([wake, chains.wake()], Array(2).fill([terrain.chunkBounds({ x: 2, y: 0 })]));
  assert.deepEqual([edges.earlier().area(), chains.earlier().area()], [640 * 30, 640 * 30]);
});

test('a buried ball is lifted through the fill, and not through the nearer floor', () => {
  const [terrain, tracker] = [slab([0, 500], [1000, 10]), new EdgeTracker()];
  const [parts, bounds] = [[{ centre: [500, 494] }], { min: [494, 488], max: [506, 500] }];
  tracker.update(terrain);
  assert.equal(isBuried(terrain, parts), false);
  terrain.fill(rect([400, 400], [200, 100]));
  tracker.update(terrain);
  assert.equal(isBuried(terrain, parts), true);
  assert.equal(isBuried(terrain, [{ centre: [500, 494], solid: [2] }]), false);
  assert.deepEqual(findLift(terrain, tracker.earlier(), parts, bounds, { gravity: [0, 1e-5] }).move, { x: 0, y: -102 });
  assert.equal(findLift(terrain, terrain, parts, bounds, { maxLift: 50 }).found, false);
});

test('an island is cut off, dug in two, settled, stamped and brought back', () => {
  const terrain = slab([0, 0], [600, 200]);
  const falling = new FallingIslands(box2dFallingOptions());
  const anchors = [rect([0, 190], [600, 10])];
  falling.setDensity(1, 2.5);
  terrain.dig(rect([100, 20], [500, 80]));
  const whole = [falling.snapshot(), terrain, terrain.snapshot()];
  falling.dropLoose(terrain, terrain.dig(rect([100, 0], [200, 20])), anchors);

  const [{ island, added, mass, colliders }] = falling.update().changed;
  assert.deepEqual([added, island.body.position, mass.area, mass.density], [true, { x: 450, y: 10 }, 6000, 2.5]);
  near(mass.gyration, Math.sqrt((300 ** 2 + 20 ** 2) / 12), 1e-6);
  assert.equal(colliders.length, 6);

  falling.move(island.id, { position: [450, 89.5], spin: 1 });
  falling.dig(rect([390, 70], [10, 40]));
  const [, part] = falling.update().changed;
  assert.equal(part.parent, island.id);
  near(part.island.body.velocity.y, -105, 0.01);
  assert.equal(falling.ground(part.island.id).area(), 90 * 20);

  const [bytes, sum] = [falling.save(), falling.checksum()];
  assert.equal(falling.findSettled(terrain), null);
  falling.move(part.island.id, { ...part.island.body, asleep: true });
  falling.stamp(terrain, falling.findSettled(terrain));
  assert.deepEqual([findIslands(terrain).length, falling.update().removed], [1, [part.island.id]]);
  refuses(() => falling.island(part.island.id), 'stale_handle');

  falling.restoreWithGround(...whole);
  assert.deepEqual([falling.ids(), terrain.area()], [[], 600 * 200 - 500 * 80]);
  falling.load(bytes);
  assert.equal(falling.checksum(), sum);
});

test('a parent that has lost all its ground stays until the next update', () => {
  const falling = new FallingIslands();
  const parent = falling.add(slab([0, 0], [20, 10]), { position: [100, 0] });
  falling.update();
  falling.setGround(parent, new Terrain().snapshot());
  for (const x of [0, 10]) {
    falling.add(slab([x, 0], [10, 10]), {}, parent);
    assert.deepEqual(
      falling.pending().changed.map(({ island }) => island.body.position.x),
      [105 + x],
    );
  }
  assert.deepEqual(falling.update().removed, [parent]);
});

test('an island stops short of passing through bedrock that is solid to it', () => {
  const terrain = new Terrain();
  terrain.place(rect([-500, 0], [1000, 16]), terrain.addMaterial({ name: 'bedrock', indestructible: true }));
  const falling = new FallingIslands();
  const id = falling.add(slab([0, -60], [120, 60]), {});
  falling.update();

  falling.moveAgainst(terrain, id, { position: [60, -6] });
  const [{ moved, island }] = falling.update().changed;
  assert.deepEqual([moved, island.body.position], [true, { x: 60, y: -27 }]);
  falling.moveAgainst(terrain, id, { position: [60, -6] }, []);
  assert.deepEqual([falling.update().changed, falling.island(id).body.position], [[], { x: 60, y: -6 }]);
});

test('a search that dropLoose leaves unfinished goes on in calls with no report', () => {
  const terrain = slab([0, 0], [6000, 100]);
  const falling = new FallingIslands();
  const dug = terrain.dig(rect([2000, 0], [10, 100]));
  assert.deepEqual(falling.dropLoose(terrain, dug, [], { budget: 10 }).changed, []);
  assert.ok(falling.dropLoose(terrain).changed.length > 0);
  assert.equal(falling.update().changed.length, 1);
});
