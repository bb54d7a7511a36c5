import assert from 'node:assert/strict';
import test from 'node:test';
import * as karst from 'karst';
import { Projectiles, Rope, blast, blastStrength, rect, sight, sightFan } from 'karst';
import { ground, near, refuses, triangleArea } from './support.mjs';

test('hard ground weakens a blast, steel stops it, and a rim is scorched', () => {
  const terrain = ground();
  const [rock, steel, ash] = [{ hardness: 4 }, { indestructible: true }, {}].map((kind) => terrain.addMaterial(kind));
  terrain.place(rect([0, 210], [400, 50]), rock);
  terrain.place(rect([110, 195], [1, 10]), steel);
  assert.equal(blastStrength(terrain, [100, 200], 30, [100, 212]), 12);
  assert.equal(blastStrength(terrain, [100, 200], 30, [115, 200]), 0);
  near(karst.blastShape(terrain, [100, 200], 30).bounds.max.y, 215, 0.5);
  assert.ok(blast(terrain, [100, 200], 30, { scorch: ash, rim: 2 }).changed.length > 0);
  const materialAt = (x) => karst.locate(terrain, [x, 200]).material;
  assert.deepEqual([67, 69, 71, 115].map(materialAt), [1, ash, 0, 1]);
  refuses(() => blast(terrain, [0, 0], -1), 'invalid_argument', /radius/);
  refuses(() => blast(terrain, [0, 0], 1, { scorch: 9 }), 'unknown_material', /scorch/);
});

test('sight is a shape and a fan, in a circle or a cone', () => {
  const terrain = ground();
  terrain.dig(rect([100, 150], [100, 100]));
  const room = sight(terrain, [150, 200], 500, { halfAngle: 7 });
  assert.equal(room.area, 10000);
  assert.equal(triangleArea(sightFan(room, [150, 200])), 10000);
  assert.equal(sight(terrain, [150, 200], 500, { direction: Math.PI / 4, halfAngle: Math.PI / 4 }).area, 2500);
  assert.equal(sight(terrain, [50, 200], 500).area, 0);
  const edge = { from: { x: 0, y: 100 }, to: { x: 64, y: 100 }, material: 1 };
  assert.deepEqual(karst.occluders(terrain, { min: [10, 90], max: [20, 110] }), [edge]);
});

test('a rope wraps, restrains, comes back from bytes and lets go', () => {
  const terrain = ground();
  const rope = new Rope();
  rope.attach(terrain, [30, 100], [-40, 100]);
  assert.deepEqual(rope.moveEnd(terrain, [-40, 130]), { blocked: false, caught: false, letGo: false });
  assert.deepEqual(rope.points()[1], { x: 0, y: 100 });
  rope.payOut(10);
  assert.deepEqual([rope.tautLength(), rope.length()], [80, 80]);
  near(rope.restrain([-4, 3]).x, 0, 1e-6);

  const [loaded, snapshot] = [new Rope(), rope.snapshot()];
  loaded.load(rope.save());
  assert.equal(loaded.checksum(), rope.checksum());
  blast(terrain, [30, 100], 5);
  assert.ok(rope.update(terrain).letGo && !rope.attached());
  rope.restore(snapshot);
  assert.equal(rope.checksum(), loaded.checksum());
  rope.release();
  assert.deepEqual(rope.points(), []);
});

test('a character swings on a rope', () => {
  const [terrain, world, mover, rope] = [ground(), new karst.World(), new karst.Mover(), new Rope()];
  world.add(terrain);
  const hero = karst.createCharacter(karst.Hull.upright(8, 16), [140, 388]);
  rope.attach(terrain, [200, 300], karst.gripOf(hero));
  for (let tick = 0; tick < 45; ++tick) assert.ok(!rope.swing(mover, world, terrain, hero).rope.letGo);
  near(hero.position.x, 260, 2);
  assert.deepEqual(rope.points().at(-1), karst.gripOf(hero));
});

test('projectiles fly as their preview says, and report their hits', () => {
  const terrain = ground();
  const shots = new Projectiles({ gravity: [0, 0.5] });
  shots.setRebound(1, { bounce: 0 });
  const grenade = { position: [50, 0], velocity: karst.launchVelocity(2, 0), radius: 4, userData: 2 ** 32 - 1 };
  const path = shots.preview(terrain, grenade, 500);
  assert.equal(shots.add(grenade), 0);
  shots.addMany(Float32Array.of(10, 90, 20, 200), Float64Array.of(-0.25, 20, 0, 0), { sticky: true });
  assert.deepEqual([...shots.velocities()], [2, 0, -0.25, 20, 0, 0]);

  const hits = shots.step(terrain);
  assert.deepEqual([hits.count, ...hits.indices, ...hits.normals, ...hits.materials], [2, 1, 2, 0, -1, 0, 0, 1, 1]);
  near(hits.speeds[0], 20.25, 0.01);
  const joiner = new Projectiles();
  joiner.load(shots.save());
  for (let tick = 1; tick < path.length / 2; ++tick) {
    shots.step(terrain);
    joiner.step(terrain);
    assert.deepEqual(shots.positions().subarray(0, 2), path.subarray(2 * tick, 2 * tick + 2));
  }
  assert.equal(joiner.checksum(), shots.checksum());
  assert.deepEqual([...shots.states()], [1, 2, 3]);
  assert.equal(shots.userData()[0], 2 ** 32 - 1);

  const snapshot = shots.snapshot();
  shots.set(0, { radius: 1 });
  shots.setVelocities(Float64Array.of(1, -2, 3, 4, 5, 6));
  assert.deepEqual([shots.get(0).radius, shots.get(0).velocity, shots.get(0).state], [1, { x: 1, y: -2 }, 'resting']);
  shots.remove(0);
  assert.deepEqual([...shots.velocities()], [5, 6, 3, 4]);
  shots.restore(snapshot);
  refuses(() => shots.add({ radius: 300 }), 'invalid_argument', /radius/);
  refuses(() => shots.setVelocities(Float64Array.of(0, 0, NaN, 0, 0, 0)), 'invalid_argument', /velocities\[1]/);
  refuses(() => shots.remove(3), 'invalid_argument', /index/);
  assert.equal(shots.checksum(), joiner.checksum());
  shots.clear();
  assert.deepEqual([shots.count(), shots.options().gravity.y], [0, 0.5]);
});

test('the sums on points, and the numbers by chance, are those of C++', () => {
  assert.equal(karst.distanceBetween([1, 1], [4, 5]), 5);
  assert.deepEqual(karst.withLength([3, 4], 10), { x: 6, y: 8 });
  assert.deepEqual(karst.scaledBy([3, 4], -1, 2), { x: -1.5, y: -2 });
  assert.deepEqual(karst.reflected([500, 0], [0.6, 0.8]), { x: 140, y: -480 });
  assert.deepEqual(karst.interpolated([0, 0], [8, 4], 3, 4), { x: 6, y: 3 });
  const random = new karst.SeededRandom(0);
  assert.deepEqual([random.between(0, 0xffff), random.between(0, 0xffff)], [0xcdaf, 0x65f4]);
});
