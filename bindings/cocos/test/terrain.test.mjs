import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildStrip, capsule, circle, contains, nearest, polygon, rect } from 'karst/host';
import { b2 } from './box2d.mjs';
import * as cc from './cc.mjs';
import { makeScene, Quarry } from './scene.mjs';

async function startScene(properties) {
  const stage = makeScene(properties);
  const terrain = await stage.component.ready();
  stage.run();
  return { ...stage, terrain };
}

function seededRandom(seed) {
  return (low, high) => low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;
}

const areaOf = (points) =>
  points.reduce((sum, b, i) => sum + points.at(i - 1).x * b.y - points.at(i - 1).y * b.x, 0) / 2;

const sumOf = (triangles) => triangles.reduce((sum, { points }) => sum + areaOf(points), 0);

/** The batcher's vertices are 32-bit floats in the scene's coordinates. */
function assertDrawingMatches({ scene, node, terrain, component }) {
  const drawn = (name) => cc.render(scene).filter((triangle) => triangle.node.parent.name === name);
  const area = sumOf(drawn('Fills')) / node.scale ** 2;
  assert.ok(Math.abs(area - terrain.area()) < 0.5, `${area} px² drawn of ${terrain.area()}`);
  if (component.outlineWidth === 0) return;
  const corners = terrain
    .chunks()
    .map((chunk) => buildStrip(terrain, chunk, { outer: 1.5, inner: 1.5 }).indices.length);
  assert.equal(
    3 * drawn('Outlines').length,
    corners.reduce((sum, count) => sum + count, 0),
  );
}

/** Asks Box2D about points of the scene, other than those that welding may have moved the surface over. */
function assertFixturesMatch({ node, terrain }, random) {
  for (let i = 0; i < 1500; i++) {
    const point = { x: random(-520, 520), y: random(-360, 360) };
    if (nearest(terrain, point, 1 / node.scale)) continue;
    const { x, y } = node.toWorld(point);
    const fixtures = cc.PhysicsSystem2D.instance.world.QueryAllFixturePoint({ x: x / cc.METRE, y: y / cc.METRE });
    const solid = fixtures.some((fixture) => fixture.GetUserData() instanceof cc.PolygonCollider2D);
    assert.equal(solid, contains(terrain, point), `at ${point.x}, ${point.y}`);
  }
}

test("Box2D's assertions are on", () => {
  const sliver = [0, 1, 1].map((x, i) => ({ x, y: i === 2 ? 0.001 : 0 }));
  assert.throws(() => new b2.b2PolygonShape().Set(sliver));
});

test('the node starts full, drawn on its own layer in the colour of soil', async () => {
  const stage = await startScene();
  assert.deepEqual(stage.terrain.bounds(), { min: { x: -480, y: -320 }, max: { x: 480, y: 320 } });
  assertDrawingMatches(stage);
  const triangles = cc.render(stage.scene);
  assert.ok(triangles.every(({ node }) => node.layer === stage.node.layer));
  assert.deepEqual(
    [triangles[0].color, triangles.at(-1).color],
    [
      [0xb5, 0x79, 0x3a, 255],
      [70, 40, 30, 255],
    ],
  );
});

test('a texture repeats upright from the anchor, and follows the node', async () => {
  const tile = new cc.Texture2D(64, 32);
  const { scene, node, terrain, run } = await startScene({ textures: [tile], outlineWidth: 0 });
  terrain.paint(circle([0, 0], 50), terrain.addMaterial({ name: 'clay', color: 0x102030ff }));
  run();
  cc.render(scene);
  node.setPosition(600, 300);
  const triangles = cc.render(scene);
  assert.deepEqual(tile.wrap, ['repeat', 'repeat']);
  assert.deepEqual(
    new Set(triangles.map(({ texture, color }) => `${texture === tile} ${color}`)),
    new Set(['true 255,255,255,255', 'false 16,32,48,255']),
  );
  for (const { x, y, u, v } of triangles.flatMap(({ texture, points }) => (texture === tile ? points : []))) {
    assert.ok(Math.hypot(64 * u - (x - 600), 32 * v + (y - 300)) < 1e-3);
  }
});

test("a chunk with thousands of edges is split over the batcher's buffers", async () => {
  const stage = await startScene();
  for (let i = 0; i < 400; i++) stage.terrain.dig(rect([1 + 3 * (i % 20), 1 + 3 * Math.floor(i / 20)], [2, 2]));
  stage.run();
  assert.ok(buildStrip(stage.terrain, { x: 0, y: 0 }).indices.length > 4096);
  assertDrawingMatches(stage);
});

test('a sleeping ball falls down a tunnel that a finger digs, with y up', async () => {
  const { addBall, run, touch, terrain } = await startScene();
  const ball = addBall(400, 750);
  run(120);
  assert.ok(Math.abs(ball.position().y - 730) < 1);
  assert.ok(!ball.body.IsAwake());

  touch('start', 400, 715);
  touch('move', 400, 600);
  touch('move', 650, 300);
  touch('end', 650, 300);
  assert.ok(!contains(terrain, [150, -100]) && contains(terrain, [150, 100]));
  run(600);
  const { x, y } = ball.position();
  assert.ok(Math.hypot(x - 650, y - 300) < 21 && y < 300, `the ball is at ${x}, ${y}`);
});

test('each finger digs its own stroke, and a lifted one starts afresh', async () => {
  const { touch, terrain } = await startScene();
  touch('start', 100, 400, 0);
  touch('start', 900, 400, 1);
  touch('move', 100, 600, 0);
  touch('cancel', 100, 600, 0);
  touch('start', 500, 600, 0);
  const dug = [
    [-400, 100],
    [400, 0],
    [0, 200],
    [0, 0],
    [0, 100],
    [-200, 200],
  ].map((point) => !contains(terrain, point));
  assert.deepEqual(dug, [true, true, true, false, false, false]);
});

test('a touch goes through the camera, if there is one', async () => {
  const eye = Object.assign(new cc.Node('Camera'), { scale: 0.5 });
  eye.setPosition(200, 0);
  const { touch, terrain } = await startScene({ camera: eye.addComponent(cc.Camera) });
  touch('start', 500, 400);
  assert.ok(!contains(terrain, [200, 0]) && contains(terrain, [0, 0]));
});

test('touches do nothing before the start, while disabled, or with no brush', async () => {
  const { touch, component } = makeScene();
  touch('start', 500, 400);
  const terrain = await component.ready();
  component.enabled = false;
  touch('start', 500, 400);
  component.enabled = true;
  component.brushRadius = 0;
  touch('start', 500, 400);
  assert.equal(terrain.area(), 960 * 640);
});

test('an edit replaces the fixtures of its chunks alone, and their meshes', async () => {
  const { node, terrain, run } = await startScene();
  const fixtures = () => node.getComponentsInChildren(cc.PolygonCollider2D).filter(({ fixture }) => fixture);
  const meshes = () => node.getComponentsInChildren(cc.UIRenderer);
  const [before, meshesBefore] = [new Set(fixtures().map(({ fixture }) => fixture)), new Set(meshes())];
  terrain.dig(circle([160, 160], 10));
  run(3);
  const changed = new Set(fixtures().flatMap(({ fixture, node }) => (before.has(fixture) ? [] : [node])));
  assert.deepEqual(
    [...changed].map(({ position: { x, y } }) => ({ x, y })),
    [{ x: 128, y: 128 }],
  );
  assert.equal(meshes().filter((mesh) => !meshesBefore.has(mesh)).length, 2);
});

test('a hole that ends on a seam outlines the neighbour too', async () => {
  const stage = await startScene();
  stage.terrain.dig(rect([0, 0], [64, 64]));
  stage.run();
  assertDrawingMatches(stage);
});

test('colliders are reused, and none is left behind', async () => {
  const stage = await startScene();
  const { node, terrain, run } = stage;
  const count = (kind) => node.getComponentsInChildren(kind).length;
  const whole = terrain.snapshot();
  const digAndRestore = () => {
    terrain.dig(capsule([-100, 0], [100, 30], 25));
    run();
    terrain.restore(whole);
    run();
  };
  digAndRestore();
  const [bodies, colliders] = [count(cc.RigidBody2D), count(cc.PolygonCollider2D)];
  for (let i = 0; i < 5; i++) digAndRestore();
  assert.deepEqual([count(cc.RigidBody2D), count(cc.PolygonCollider2D)], [bodies, colliders]);
  assertFixturesMatch(stage, seededRandom(1));
});

test('colliders lie where the ground is while the game steps by hand', async () => {
  const stage = await startScene();
  cc.PhysicsSystem2D.instance.autoSimulation = false;
  stage.terrain.dig(rect([0, 0], [128, 128]));
  stage.run();
  stage.terrain.fill(rect([-128, 320], [256, 64]));
  stage.run();
  assertFixturesMatch(stage, seededRandom(1));
});

for (const byHand of [false, true]) {
  test(`a ball that is filled over is lifted, or frozen until it is dug out${byHand ? ', stepping by hand' : ''}`, async () => {
    const { addBall, run, terrain } = await startScene({ scale: 0.5 });
    const physics = Object.assign(cc.PhysicsSystem2D.instance, { autoSimulation: !byHand });
    const play = (frames) => {
      for (let i = 0; i < frames; i++) {
        run();
        if (byHand) physics.step(1 / 60);
      }
    };
    const ball = addBall(400, 575);
    play(60);
    const ghost = addBall(450, 575, 10, 2);
    terrain.fill(rect([-300, 320], [400, 80]));
    play(60);
    assert.ok(Math.abs(ball.position().y - 610) < 1, `it is at ${ball.position().y}`);
    assert.ok(ghost.position().y < 450);

    terrain.fill(rect([-700, 320], [1000, 500]));
    play(30);
    assert.ok(!ball.body.IsActive() && Math.abs(ball.position().y - 610) < 1);
    terrain.dig(rect([-260, 300], [120, 200]));
    play(90);
    assert.ok(Math.abs(ball.position().y - 560) < 1, `it is at ${ball.position().y}`);
  });
}

test('what a finger cuts off falls, is drawn where it is, and becomes ground again', async () => {
  const stage = await startScene({ islandsFall: true, brushRadius: 20, outlineWidth: 0, scale: 2 });
  const { scene, terrain, touch, run } = stage;
  terrain.dig(rect([200, 200], [280, 100]));
  touch('start', 500 + 2 * 220, 400 + 2 * 310);
  run(20);
  const [area, top] = [
    sumOf(cc.render(scene)) / 4,
    Math.max(...cc.render(scene).flatMap(({ points }) => points.filter(({ x }) => x > 1400).map(({ y }) => y))),
  ];
  assert.ok(
    area > terrain.area() + 4500 && top < 1030 && top > 1015,
    `${area - terrain.area()} px² are falling, at ${top}`,
  );
  run(240);
  assert.ok(contains(terrain, [400, 210]) && !contains(terrain, [400, 310]));
  assert.ok(Math.abs(terrain.area() - area) < 50);
  assertDrawingMatches(stage);
});

test('ground that appears around a sleeping ball wakes it', async () => {
  const { addBall, run, terrain } = await startScene();
  const ball = addBall(400, 731);
  run(120);
  assert.ok(!ball.body.IsAwake());
  terrain.fill(rect([-95, 325], [20, 20]));
  run(30);
  assert.ok(ball.position().x < 397);
});

for (const scale of [1, 0.25, 3]) {
  test(`slivers, specks and scribbles never upset Box2D, at a scale of ${scale}`, async () => {
    const stage = await startScene({ scale });
    const { terrain, node, run, addBall } = stage;
    const random = seededRandom(7);
    for (let i = 0; i < 20; i++) addBall(500 + scale * random(-200, 200), 400 + scale * random(330, 400), 8 * scale);
    for (let i = 0; i < 300; i++) {
      const [x, y] = [random(-200, 200), random(100, 330)];
      const near = (reach) => [x + random(-reach, reach), y + random(-reach, reach)];
      if (i % 3 === 0) terrain.dig(capsule([x, y], near(40), random(0.01, 25)));
      if (i % 3 === 1) terrain.fill(polygon([near(0.1), near(0.1), near(60)]));
      if (i % 3 === 2) terrain.dig(polygon([near(30), near(30), near(1), near(30), near(1)]));
      run();
    }
    assert.ok(node.getComponentsInChildren(cc.PolygonCollider2D).length > 1000);
    assertDrawingMatches(stage);
    assertFixturesMatch(stage, random);
  });
}

test("the manual's script lays rock that a blast leaves, and colliders name their material", async () => {
  const { node, terrain, run } = await startScene();
  const quarry = node.addComponent(Quarry);
  await new Promise(setImmediate);
  quarry.blast({ x: 500, y: 110 });
  run();
  assert.ok(contains(terrain, [0, -290]) && !contains(terrain, [0, -270]));
  const [fixture] = cc.PhysicsSystem2D.instance.world.QueryAllFixturePoint({ x: 510 / cc.METRE, y: 100 / cc.METRE });
  assert.equal(fixture.GetUserData().tag, terrain.findMaterial('rock'));
});

test('destroying the node frees the terrain and the bodies, also before the start', async () => {
  const { node, terrain, component } = await startScene();
  node.destroy();
  assert.ok(terrain.disposed);
  assert.equal(component.terrain, null);
  assert.equal(cc.PhysicsSystem2D.instance.world.GetBodyCount(), 0);

  const early = makeScene();
  early.node.destroy();
  await assert.rejects(early.component.ready(), /destroyed/);
  assert.deepEqual(cc.errors, []);
});
