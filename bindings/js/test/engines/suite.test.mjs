// One suite for every real engine.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Terrain, capsule, circle, contains, findIslands, polygon, rect } from 'karst';
import { near, refuses } from '../support.mjs';
import { rigs } from './rigs.mjs';

/** Its surface is at y = 200. */
function slab(width = 640) {
  const terrain = new Terrain();
  terrain.fill(rect([0, 200], [width, 200]));
  return terrain;
}

/** A pillar on the slab holds a beam from (120, 100) to (340, 120), which `cut` frees from x = 140 on. */
function gallows() {
  const terrain = slab();
  terrain.fill(rect([100, 100], [20, 100]));
  terrain.fill(rect([120, 100], [220, 20]));
  return terrain;
}
const cut = rect([120, 90], [20, 40]);

function seededRandom(seed) {
  return (low, high) => low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;
}

for (const [name, makeRig] of Object.entries(rigs)) {
  describe(name, () => {
    test('a piece that one search cannot finish falls some syncs later', () => {
      const terrain = new Terrain();
      terrain.fill(rect([0, 0], [6400, 3400]));
      const { physics, run } = makeRig(terrain);
      physics.dig(rect([3300, 0], [10, 3400]));
      assert.deepEqual([physics.islands().length, physics.search.finished()], [0, false]);
      run(2);
      assert.deepEqual([physics.islands().length, terrain.area()], [1, 3300 * 3400]);
    });

    test('bodies come to rest, and wake when the ground under them is dug', () => {
      const { physics, add, run } = makeRig(slab());
      const bodies = [add({ x: 128, y: 150 }), add({ x: 320, y: 150, box: true })];
      const far = add({ x: 560, y: 150, box: true });
      run(240);
      for (const body of bodies) near(body.at().y, 192, 0.6);
      assert.ok([...bodies, far].every((body) => body.asleep()));
      physics.terrain.dig(rect([90, 190], [270, 60]));
      run(1);
      assert.ok(far.asleep());
      run(120);
      for (const body of bodies) near(body.at().y, 242, 0.6);
    });

    test('a box slides over seams and between materials without catching', () => {
      const gain = name === 'Matter' ? 4 : 0; // Matter rocks a box as it passes from piece to piece, which speeds it up.
      for (const speed of [45, 97, 211, 403]) {
        const terrain = slab(2000);
        const ice = terrain.addMaterial({ name: 'ice' });
        for (let x = 70; x < 2000; x += 90) terrain.paint(rect([x, 190], [37, 30]), ice);
        const { add, run } = makeRig(terrain, { surfaces: { 1: { friction: 0 }, [ice]: { friction: 0 } } });
        const box = add({ x: 30, y: 192, box: true, friction: 0, speed: [speed, 0] });
        run(240, () => {
          near(box.speed().x, speed + gain / 2, gain / 2 + 0.5);
          near(box.at().y, 192, 0.25);
        });
      }
    });

    test('a wall and its corner stop a body, also where they lie on seams', () => {
      const terrain = slab();
      terrain.fill(rect([256, 128], [64, 72]));
      const { add, run } = makeRig(terrain);
      const [box, onTop] = [add({ x: 200, y: 192, box: true, speed: [300, 0] }), add({ x: 316, y: 110, box: true })];
      run(120);
      assert.ok(box.at().x < 248.6 && box.at().x > 230, `it is at x = ${box.at().x}`);
      near(onTop.at().y, 120, 0.6);
    });

    test('a body that is filled over is lifted out, unless it does not collide', () => {
      const { physics, add, run } = makeRig(slab());
      const ball = add({ x: 300, y: 192 });
      run(180);
      const ghost = add({ x: 340, y: 180, ghost: true });
      physics.terrain.fill(rect([200, 150], [200, 50]));
      assert.equal(physics.sync().length, 1);
      run(120);
      near(ball.at().y, 142, 0.6);
      assert.ok(ghost.at().y > 400);
    });

    test('a body with no room is frozen until it is dug out', () => {
      const { physics, add, run } = makeRig(slab(), { maxLift: 20 });
      const ball = add({ x: 300, y: 192 });
      run(10);
      physics.terrain.fill(rect([100, 50], [400, 150]));
      run(60);
      near(ball.at().y, 192, 0.6);
      physics.dig(rect([250, 0], [100, 260]));
      run(120);
      near(ball.at().y, 252, 0.6);
    });

    test('no body is lost while the ground around a pile is dug and filled', () => {
      const terrain = slab(400);
      const rock = terrain.addMaterial({ name: 'rock', indestructible: true });
      for (const x of [-100, 400]) terrain.place(rect([x, -900], [100, 1300]), rock);
      terrain.place(rect([-100, 300], [600, 100]), rock);
      const { physics, add, run } = makeRig(terrain);
      const bodies = Array.from({ length: 16 }, (_, i) => add({ x: 40 + 21 * i, y: 150, box: i % 2 === 0 }));
      const random = seededRandom(Number(process.env.KARST_SEED ?? 1));
      for (let edit = 0; edit < 90; ++edit) {
        const [x, y] = [random(0, 400), random(170, 300)];
        const around = (reach) => [x + random(-reach, reach), y + random(-reach, reach)];
        if (edit % 5 === 3) terrain.fill(circle([x, y], random(5, 35)));
        else if (edit % 5 === 4) terrain.fill(polygon([around(0.3), around(0.3), around(70)]));
        else physics.dig(capsule([x, y], around(50), random(0.1, 25)));
        run(4);
        physics.settle();
      }
      run(60);
      for (const { x, y } of bodies.map((body) => body.at())) {
        assert.ok(x > 0 && x < 400 && y < 300 && !contains(terrain, [x, y]), `a body is at ${x}, ${y}`);
      }
    });

    test('a piece falls, carries a box, is dug in two, and settles into the ground', () => {
      const terrain = gallows();
      const { physics, add, run } = makeRig(terrain);
      const box = add({ x: 300, y: 92, box: true });
      run(120);
      physics.dig(cut);
      assert.deepEqual(
        physics.islands().map(({ ground }) => ground.area()),
        [200 * 20],
      );
      run(240);
      near(box.at().y, 172, 1.5);
      const [{ ground, pose }] = physics.islands();
      near(pose.position.y + ground.bounds().max.y, 200, 1);

      physics.dig(rect([200, 150], [20, 49]));
      physics.changeIslands((falling) => falling.dig(rect([200, 150], [20, 60])));
      assert.equal(physics.islands().length, 2);
      const before = physics.islands().reduce((sum, island) => sum + island.ground.area(), terrain.area());
      run(240, () => physics.settle());
      assert.deepEqual([physics.islands().length, findIslands(terrain).length], [0, 1]);
      near(terrain.area(), before, 100);
      near(box.at().y, 172, 1.5);
    });

    test('a piece that topples is drawn where its body lies', () => {
      const terrain = gallows();
      terrain.fill(rect([150, 160], [20, 40]));
      const { physics, run } = makeRig(terrain);
      physics.dig(cut);
      run(300);
      const [{ pose }] = physics.islands();
      near(pose.angle, Math.atan2(40, 165), 0.05);
      assert.equal(physics.settle(), 1);
      assert.ok(contains(terrain, [250, 170]) && !contains(terrain, [250, 190]));
    });

    test('a restore takes a piece back, and one that is destroyed or falls away is forgotten', () => {
      const terrain = gallows();
      const { physics, run, destroy, count } = makeRig(terrain, { bounds: { min: [0, 0], max: [640, 450] } });
      const [ground, islands] = [terrain.snapshot(), physics.changeIslands((falling) => falling.snapshot())];
      physics.dig(cut);
      run(10);
      physics.changeIslands((falling) => falling.restoreWithGround(islands, terrain, ground));
      assert.deepEqual([physics.islands(), terrain.checksum()], [[], ground.checksum()]);

      physics.dig(cut);
      destroy(physics.islands()[0].body);
      run(1);
      physics.dig(rect([500, 190], [20, 220]));
      assert.equal(physics.islands().length, 1);
      run(120);
      assert.deepEqual(
        physics.changeIslands((falling) => falling.ids()),
        [],
      );
      physics.dispose();
      assert.equal(count(), 0);
      refuses(() => physics.sync(), 'disposed');
    });

    test('a needle as long as a chunk is wide falls and lands', () => {
      const { physics, run } = makeRig(slab());
      const needle = new Terrain();
      needle.fill(
        polygon([
          [1, 1],
          [63, 63],
          [32, 32.2],
        ]),
      );
      physics.changeIslands((falling) => falling.add(needle, { position: [100, 130] }));
      run(180);
      const [{ pose }] = physics.islands();
      near(pose.position.y, 200, 3);
    });

    test('a bad option is named', () => {
      refuses(() => makeRig(slab(), { burial: 'dig' }), 'invalid_argument', /options.burial/);
      refuses(() => makeRig(slab(), { surfaces: { 1: { friction: NaN } } }), 'invalid_argument', /\[1\].friction/);
      refuses(() => makeRig(slab(), { anchor: [] }), 'invalid_argument', /anchor/);
    });
  });
}
