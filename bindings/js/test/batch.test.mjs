// Each batch form and each reused buffer gives what the plain call does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as karst from 'karst';
import { anyPoint, ground, refuses } from './support.mjs';

const { MeshBuffer, RayHits, World, buildMesh, circle, rect } = karst;

const terrain = ground();
const rock = terrain.addMaterial({ name: 'rock' });
terrain.paint(circle([100, 150], 60), rock);
terrain.dig(circle([200, 100], 70));

// Whole tens often lie on an outline.
const tens = fc.integer({ min: -2, max: 30 }).map((n) => 10 * n);
const point = fc.oneof(anyPoint, fc.tuple(tens, tens));
const target = fc.constantFrom(terrain, rect([0, 100], [100, 100]));
const only = fc.constantFrom(undefined, [rock]);
const boundary = fc.constantFrom('excluded', 'included');
const form = fc.constantFrom(
  (points) => points,
  (points) => Float64Array.from(points.flat()),
);

test('points are located as one by one', () => {
  const agrees = (solid, points, as, only, boundary) => {
    const located = points.map((p) => karst.locate(solid, p, { only }));
    assert.deepEqual(
      [...karst.locatePoints(solid, as(points), { only })],
      located.flatMap(({ where, material }) => [['outside', 'boundary', 'inside'].indexOf(where), material]),
    );
    const into = new Uint8Array(points.length + 1).fill(9);
    assert.equal(karst.containsPoints(solid, as(points), { only, boundary }, into), into);
    assert.deepEqual([...into], [...points.map((p) => Number(karst.contains(solid, p, { only, boundary }))), 9]);
  };
  fc.assert(fc.property(target, fc.array(point, { size: 'medium' }), form, only, boundary, agrees));
});

function assertHits(hits, singles) {
  const miss = { time: 0, point: { x: 0, y: 0 }, normal: { x: 0, y: 0 }, material: 0 };
  const each = (read) => singles.flatMap((hit) => read(hit ?? miss));
  assert.equal(hits.hitCount, singles.filter(Boolean).length);
  assert.deepEqual(
    [...hits.found],
    each((hit) => Number(hit !== miss)),
  );
  assert.deepEqual(
    [...hits.times],
    each((hit) => hit.time),
  );
  assert.deepEqual(
    [...hits.points],
    each((hit) => [hit.point.x, hit.point.y]),
  );
  assert.deepEqual(
    [...hits.normals],
    each((hit) => [hit.normal.x, hit.normal.y]),
  );
  assert.deepEqual(
    [...hits.materials],
    each((hit) => hit.material),
  );
  assert.deepEqual(
    [...hits.colliders],
    each((hit) => hit.collider ?? 0),
  );
}

test('rays are cast as one by one, whatever the buffer held', () => {
  const world = new World();
  world.add(terrain);
  const ball = world.add(circle([0, 0], 40), { position: [200, 50] });
  const into = new RayHits();
  const agrees = (solid, rays, as, only, boundary, ignore) => {
    const [from, to] = [0, 1].map((end) => as(rays.map((ray) => ray[end])));
    assertHits(
      karst.castRays(solid, from, to, { only, boundary }, into),
      rays.map((ray) => karst.castRay(solid, ...ray, { only, boundary })),
    );
    assertHits(
      world.castRays(from, to, { ignore }, boundary),
      rays.map((ray) => world.castRay(...ray, { ignore }, boundary)),
    );
  };
  const rays = fc.array(fc.tuple(point, point), { size: 'medium' });
  fc.assert(fc.property(target, rays, form, only, boundary, fc.constantFrom(null, ball), agrees));
});

test('a batch names the element at fault', () => {
  const bad = Float32Array.of(0, 0, 1, NaN);
  refuses(() => karst.containsPoints(terrain, bad), 'invalid_argument', /^points\[1\]\.y/);
  refuses(() => karst.castRays(terrain, [[0, 0]], [[2 ** 20, 0]]), 'out_of_range', /^to\[0\]\.x/);
  refuses(() => karst.castRays(terrain, [[0, 0]], []), 'invalid_argument', /^to: expected 1 points/);
  refuses(
    () => karst.locatePoints(terrain, [[0, 0]], {}, new Uint8Array(1)),
    'invalid_argument',
    /^into: .* 2 elements/,
  );
  refuses(() => karst.locatePoints(terrain, new Float32Array(3)), 'invalid_argument', /^points:/);
});

test('positions are set all or none', () => {
  const world = new World();
  // A slot that is used this often has ids beyond 2^32.
  for (let i = 0; i < 300; ++i) {
    world.remove(world.add(rect([0, 0], [1, 1])));
    world.step();
  }
  const ids = [0, 100, 200].map((x) => world.add(rect([0, 0], [10, 10]), { position: [x, 0] }));
  const places = () => ids.map((id) => world.pose(id).position.x);
  world.step();
  const together = Float32Array.of(5, 0, 5.5, 0, 6, 0);
  refuses(() => world.setPositions([ids[0], ids[0], 12345], together), 'stale_handle', /index 2/);
  refuses(() => world.setPositions(ids, Float64Array.of(5, 0, 5, 0, 2 ** 20 - 1, 0)), 'out_of_range', /index 2/);
  refuses(() => world.setPositions([ids[0], 0.5, ids[2]], together), 'invalid_argument', /^ids\[1\]/);
  refuses(() => world.setPositions(ids, [[0, 0]]), 'invalid_argument', /^positions/);
  assert.deepEqual([places(), world.step().begun], [[0, 100, 200], []]);
  world.setPositions(Float64Array.from(ids), together);
  assert.deepEqual([places(), world.step().begun.length], [[5, 5.5, 6], 3]);
});

test("a mesh's points are exact, less the origin, whether they are odd or even in number", () => {
  const sorted = (flat) =>
    Array.from({ length: flat.length / 2 }, (_, i) => `${flat[2 * i]} ${flat[2 * i + 1]}`).sort();
  const into = new MeshBuffer();
  for (let sides = 3; sides <= 40; ++sides) {
    const island = new karst.Terrain();
    const shape = circle([-30.25, 30], 20, sides);
    island.fill(shape);
    const corners = sorted(shape.rings()[0].points.flatMap(({ x, y }) => [x - 0.5, y + 7]));
    for (const buffer of [undefined, into]) {
      const mesh = buildMesh(island, island.chunks()[0], [0.5, -7], buffer);
      assert.deepEqual(sorted(mesh.vertices), corners);
      assert.deepEqual(sorted(mesh.borders), [...corners, ...corners].sort());
      assert.deepEqual([...mesh.borderMaterials], Array(sides).fill([1, 0]).flat());
    }
    island.dispose();
  }
});

test('a reused mesh is the same as a new one, even after it went to a worker', () => {
  const into = new MeshBuffer();
  for (const chunk of [...terrain.chunks(), { x: -9, y: -9 }, ...terrain.chunks().reverse()]) {
    const fresh = buildMesh(terrain, chunk, [3, 4]);
    assert.equal(buildMesh(terrain, chunk, [3, 4], into), into);
    for (const key of Object.keys(fresh)) assert.deepEqual(into[key], fresh[key]);
    if (chunk.x === 3) structuredClone(into.vertices, { transfer: [into.vertices.buffer] });
  }
  refuses(() => buildMesh(terrain, { x: 0, y: 0 }, undefined, {}), 'invalid_argument', /^into/);
});
