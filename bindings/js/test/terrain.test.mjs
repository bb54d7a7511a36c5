import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import * as karst from 'karst';
import { anyRing, ground, refuses, ringArea, triangleArea } from './support.mjs';

const { ColliderTracker, Terrain, buildMesh, circle, polygon, rect } = karst;
const places = (chunks) => chunks.map(({ x, y }) => [x, y]);

test('materials keep their descriptions, in any script', () => {
  const terrain = new Terrain({ snap: 0.5 });
  const lava = {
    name: '熔岩 100% 🌋\0é',
    indestructible: true,
    hazard: true,
    color: 0xff0000ff,
    userData: 2 ** 53 - 1,
    hardness: 2.5,
    canFall: true,
  };
  assert.equal(terrain.addMaterial(lava), 2);
  terrain.setMaterial(1, { name: 'sand' });
  assert.deepEqual(terrain.material(2), lava);
  assert.deepEqual(
    [lava.name, 'sand', 'soil'].map((name) => terrain.findMaterial(name)),
    [2, 1, 0],
  );
  assert.equal(terrain.materialCount(), 2);
  assert.deepEqual(terrain.options(), { snap: 0.5, tolerance: 0.125, maxEditChunks: 2 ** 20 });
});

test('each edit treats indestructible ground and `only` its own way', () => {
  const expected = {
    dig: [0, 100, 0],
    fill: [100, 100, 100],
    paint: [0, 100, 100],
    place: [0, 0, 300],
    erase: [0, 0, 0],
  };
  const all = rect([0, 0], [30, 10]);
  const start = new Terrain();
  start.fill(rect([0, 0], [10, 10]));
  start.fill(rect([10, 0], [10, 10]), start.addMaterial({ indestructible: true }));
  const clay = start.addMaterial({});
  const areasAfter = (edit) => {
    const terrain = new Terrain(start.snapshot());
    edit(terrain);
    return [1, 2, 3].map((id) => terrain.area(id));
  };
  for (const [kind, areas] of Object.entries(expected)) {
    const rest = kind === 'dig' || kind === 'erase' ? [] : [clay];
    assert.deepEqual(
      areasAfter((terrain) => terrain[kind](all, ...rest)),
      areas,
      kind,
    );
    assert.deepEqual(
      areasAfter((terrain) => terrain.apply({ kind, shape: all, material: clay })),
      areas,
      kind,
    );
    assert.equal(areasAfter((terrain) => terrain[kind](all, ...rest, [2, 255]))[0], 100, kind);
  }
});

test('chunks have bounds, revisions and distinct keys', () => {
  const terrain = new Terrain();
  assert.equal(terrain.bounds(), null);
  const { changed } = terrain.fill(rect([-5, -5], [10, 10]));
  assert.deepEqual(places(changed), [
    [-1, -1],
    [0, -1],
    [-1, 0],
    [0, 0],
  ]);
  assert.equal(new Set(changed.map(({ key }) => key)).size, 4);
  assert.deepEqual(terrain.chunks(), changed);
  assert.deepEqual(terrain.chunks({ min: [1, 1], max: [2, 2] }), [terrain.chunkAt([1, 1])]);
  assert.deepEqual(terrain.chunkBounds(changed[0]), { min: { x: -64, y: -64 }, max: { x: 0, y: 0 } });
  assert.ok(terrain.outline().equals(rect([-5, -5], [10, 10])) && terrain.outline(1).equals(terrain.outline()));
  const before = changed.map((chunk) => terrain.revision(chunk));
  terrain.dig(rect([1, 1], [2, 2]));
  assert.deepEqual(
    changed.map((chunk, i) => terrain.revision(chunk) === before[i]),
    [true, true, true, false],
  );
});

test('the meshes of the changed chunks always cover each material exactly', () => {
  const edit = fc.tuple(fc.constantFrom('dig', 'fill', 'paint', 'place'), anyRing, fc.constantFrom(1, 2));
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1 }), (edits) => {
      const terrain = new Terrain();
      terrain.addMaterial({ name: 'clay' });
      const meshes = new Map();
      for (const [kind, ring, material] of edits) {
        const { changed } = terrain.apply({ kind, shape: polygon(ring), material });
        for (const chunk of changed) meshes.set(chunk.key, buildMesh(terrain, chunk));
      }
      const areas = [0, 0, 0];
      for (const mesh of meshes.values())
        for (const part of mesh.parts) areas[part.material] += triangleArea(mesh, part);
      assert.deepEqual(areas, [0, terrain.area(1), terrain.area(2)]);
      terrain.dispose();
    }),
  );
});

test('borders name both sides, and an origin keeps far meshes exact', () => {
  const terrain = new Terrain();
  const x = 1000001 + 1 / 256;
  terrain.fill(rect([x, 1], [4, 4]));
  terrain.fill(rect([x + 4, 1], [4, 4]), terrain.addMaterial({}));
  const { vertices, borders, borderMaterials } = buildMesh(terrain, terrain.chunkAt([x, 1]), [1000001, 1]);
  const edges = Array.from({ length: borders.length / 4 }, (_, i) =>
    [...borders.subarray(4 * i, 4 * i + 4), ...borderMaterials.subarray(2 * i, 2 * i + 2)].join(),
  );
  assert.equal(edges.length, 8);
  assert.ok(edges.includes('0.00390625,0,4.00390625,0,1,0') && edges.includes('4.00390625,4,4.00390625,0,2,1'));
  assert.equal(Math.max(...vertices), 8.00390625);
});

test('a snapshot outlives its terrain, and restores another', () => {
  const terrain = ground();
  const snapshot = terrain.snapshot();
  const other = new Terrain(snapshot);
  terrain.dispose();
  other.dig(rect([10, 110], [10, 10]));
  assert.notEqual(other.checksum(), snapshot.checksum());
  assert.deepEqual(other.restore(snapshot).areas, [{ material: 1, area: 100 }]);
  assert.equal(other.checksum(), snapshot.checksum());
});

test('masks place their materials, with a stride, a position and a pixel size', () => {
  const terrain = new Terrain();
  terrain.addMaterial({});
  const mask = { pixels: Uint8Array.of(1, 2, 9, 1, 2), width: 2, height: 2, stride: 3, position: [5, 7], pixelSize: 3 };
  assert.deepEqual(karst.placeMask(terrain, mask).areas, [
    { material: 1, area: 18 },
    { material: 2, area: 18 },
  ]);
  assert.ok(karst.traceMask(mask).equals(rect([5, 7], [6, 6])));
});

test('an image is read by its alpha, or by its lightness if it has none', () => {
  const pixelsOf = (...data) => [
    ...karst.maskFromImage({ data: Uint8ClampedArray.from(data), width: 2, height: 1 }, 7).pixels,
  ];
  assert.deepEqual(pixelsOf(0, 0, 0, 128, 255, 255, 255, 127), [7, 0]);
  assert.deepEqual(pixelsOf(127, 127, 127, 255, 128, 128, 128, 255), [0, 7]);
});

test('a tracker gives all colliders, and then those that change', () => {
  const terrain = ground();
  const tracker = new ColliderTracker(karst.box2dV2Options('pieces', { metre: 50 }));
  const area = (chunks) => chunks.flatMap((c) => c.colliders).reduce((sum, { points }) => sum + ringArea(points), 0);
  assert.equal(area(tracker.update(terrain)), 80000);
  assert.deepEqual(tracker.update(terrain), []);
  terrain.dig(rect([150, 150], [10, 10]));
  const update = tracker.update(terrain.snapshot());
  assert.deepEqual([places(update.map(({ chunk }) => chunk)), area(update)], [[[2, 2]], 64 * 64 - 100]);
  assert.deepEqual(places(tracker.edited()), [[2, 2]]);
  tracker.reset();
  assert.equal(area(tracker.update(terrain)), 79900);
});

test('chains have ghost vertices, and run the other way when y is flipped', () => {
  const terrain = new Terrain();
  terrain.fill(rect([1, 1], [10, 10]));
  for (const flipY of [false, true]) {
    const [chain] = new ColliderTracker({ scale: { flipY }, only: [1] }).update(terrain)[0].colliders;
    assert.deepEqual([ringArea(chain.points), chain.closed, chain.material], [flipY ? -100 : 100, true, 1]);
    assert.deepEqual([chain.before, chain.after], [chain.points.at(-1), chain.points[0]]);
  }
  assert.deepEqual(new ColliderTracker({ only: [2] }).update(terrain), []);
  assert.equal(karst.box2dV3Options('chains').minLoopPoints, 4);
});

test('saves, deltas and digests carry the ground', () => {
  const terrain = ground();
  const base = terrain.snapshot();
  const peer = karst.load(karst.save(terrain).buffer);
  terrain.dig(circle([160, 160], 9));
  const [delta, digest] = [karst.saveDelta(base, terrain), karst.saveDigest(terrain)];
  assert.deepEqual([karst.save(base), delta, digest, new Uint8Array()].map(karst.saveKind), [
    'terrain',
    'delta',
    'digest',
    'none',
  ]);
  assert.deepEqual(karst.firstDifference(peer, digest), { kind: 'chunk', chunk: terrain.chunkAt([160, 160]) });
  assert.deepEqual(karst.firstDifference(peer, new Terrain({ snap: 1 })), { kind: 'options' });
  karst.applyDelta(peer, delta);
  assert.equal(karst.firstDifference(peer, terrain), null);
  refuses(() => karst.applyDelta(peer, delta), 'wrong_base');
  refuses(() => karst.load(karst.save(base).subarray(0, 30)), 'damaged_data');
  refuses(() => karst.load(karst.save(base), { maxChunks: 1 }), 'too_large');
});

test("the C++ library's saves load, and the latest is written back byte for byte", () => {
  const sample = (version) =>
    readFileSync(new URL(`../../../tests/save/data/version-${version}.karst`, import.meta.url));
  assert.equal(karst.load(sample(1)).material(4).name, 'Geröll');
  const bytes = sample(2);
  assert.deepEqual(karst.save(karst.load(bytes)), new Uint8Array(bytes));
});
