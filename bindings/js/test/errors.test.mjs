import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as karst from 'karst';
import { ground, refuses } from './support.mjs';

const { Hull, Terrain, circle, rect } = karst;
const square = rect([0, 0], [10, 10]);

test('an error names the place and the cause', () => {
  const cases = [
    [() => circle([1, NaN], 5), 'invalid_argument', 'centre.y: expected a finite number, got NaN'],
    [() => circle([1, 1], '5'), 'invalid_argument', 'radius: expected a finite number, got "5"'],
    [() => circle([1, 1], -1e-9), 'invalid_argument', 'radius: expected a number that is not negative'],
    [() => circle([2 ** 24 + 5, 1], 5), 'out_of_range', 'centre.x: expected less than 1048576 px in magnitude'],
    [() => circle([1048570, 1], 50), 'out_of_range', 'corner'],
    [() => rect(0, 0, 10, 10), 'invalid_argument', 'corner: expected a point'],
    [
      () =>
        karst.polygons([
          [],
          [
            [0, 0],
            [Infinity, 1],
          ],
        ]),
      'invalid_argument',
      'rings[1][1].x: expected a finite',
    ],
    [() => karst.fromClipper([[{ x: 1, y: 1 }]]), 'invalid_argument', 'paths[0][0].X: expected a finite'],
    [() => karst.toClipper(square, 1e300), 'out_of_range', 'scale: expected one that keeps'],
    [() => square.equals(karst.toPolyBool(square)), 'invalid_argument', 'other: expected a Shape'],
    [() => ground().dig(square.rings()[0].points), 'invalid_argument', 'polygon or polygons makes a Shape'],
    [() => ground().dig(karst.toPolyBool(square).regions), 'invalid_argument', 'polygon or polygons makes a Shape'],
    [() => ground().dig(new Float32Array(6)), 'invalid_argument', 'polygon or polygons makes a Shape'],
    [() => karst.polygon(new Float32Array(5)), 'invalid_argument', 'x, y, x, y, got a typed array of length 5'],
    [() => karst.polygon(Float32Array.of(0, 0, NaN, 1)), 'invalid_argument', 'ring[1].x: expected a finite number'],
    [() => circle(new Float32Array(3), 1), 'invalid_argument', 'centre: expected a point'],
    [() => circle([1, 1], 5, 3.5), 'invalid_argument', 'sides: expected a whole number, got 3.5'],
    [() => karst.nearest(square, [0, 0], -1), 'invalid_argument', 'within: expected a number that is not negative'],
    [() => new Terrain(ground()), 'invalid_argument', 'to copy a terrain, give its snapshot'],
    [() => karst.boolean('union', square, square), 'invalid_argument', 'op: expected one of "unite", '],
    [() => new Terrain({ snapp: 1 }), 'invalid_argument', 'options.snapp: unknown key; the keys are snap, '],
    [() => new karst.ColliderTracker({ scale: { metre: NaN } }), 'invalid_argument', 'options.scale.metre: expected'],
    [() => ground().fill(square, 257), 'invalid_argument', 'material: expected a whole number from 0 to 255'],
    [() => ground().fill(square, 2), 'unknown_material', 'material'],
    [() => ground().addMaterial({ name: '\ud800' }), 'invalid_argument', 'material.name: expected a well-formed'],
    [() => ground().restore(ground()), 'invalid_argument', 'snapshot: expected a Snapshot'],
    [() => karst.removeCrumbs(ground().snapshot(), []), 'invalid_argument', 'terrain: expected a Terrain'],
    [() => karst.traceMask({ pixels: new Uint8Array(3), width: 2, height: 2 }), 'invalid_argument', 'fewer pixels'],
  ];
  for (const [body, code, text] of cases) refuses(body, code, new RegExp(text.replace(/[[\].]/g, '\\$&')));
});

test("the library's own errors use the package's names", () => {
  const [world, mover] = [new karst.World(), new karst.Mover()];
  const step = (options, state) => () =>
    mover.step(world, { ...karst.createCharacter(Hull.upright(2, 2), [0, 0], options), ...state });
  const cases = [
    [step({ maxFallSpeed: -1 }), 'options.maxFallSpeed: not from 0 to 2^21 px a tick'],
    [step({}, { groundSpeed: 4096.01 }), 'character.groundSpeed: beyond 4096 px a tick'],
    [step({}, { velocity: [2 ** 21 + 1, 0] }), 'character.velocity: beyond 2^21 px a tick'],
    [step({}, { hull: { corners: [] } }), 'hull.corners.length'],
    [() => new karst.ColliderTracker({ minLoopPoints: 2 }).update(ground()), 'minLoopPoints'],
    [() => karst.removeCrumbs(ground(), [], { minThickness: 17 }), 'options.minThickness'],
    [() => new Terrain({ maxEditChunks: 1 }).fill(rect([0, 0], [99, 99])), 'TerrainOptions.maxEditChunks'],
    [() => karst.load(karst.save(ground()), { maxChunks: 1 }), 'LoadOptions.maxChunks'],
    [() => world.add(square, {}, { material: 0 }), 'noMaterial'],
  ];
  for (const [body, text] of cases) assert.throws(body, ({ message }) => message.includes(text), text);
  step({}, { groundSpeed: 4096, velocity: [0, -(2 ** 21)] })();
});

test("a character's angles do not wrap around, and their limits survive a step", () => {
  const [world, mover, hull] = [new karst.World(), new karst.Mover(), Hull.upright(2, 2)];
  for (const key of ['maxSlope', 'maxTurn']) {
    for (const bad of [45, 1.6, -6, 2 * Math.PI, 1e300])
      refuses(() => karst.createCharacter(hull, [0, 0], { [key]: bad }), 'invalid_argument', /expected radians/);
  }
  const hero = karst.createCharacter(hull, [0, 0], { maxSlope: Math.PI / 2, maxTurn: Math.PI / 3 });
  mover.step(world, hero);
  assert.equal(hero.velocity.y, hero.options.gravity);
});

test('a terrain that a getter disposes of lasts until the end of the call', () => {
  const terrain = new Terrain();
  terrain.fill(square);
  const at = {
    get x() {
      terrain.dispose();
      return 5;
    },
    y: 5,
  };
  assert.equal(karst.locate(terrain, at).where, 'inside');
  refuses(() => terrain.area(), 'disposed');
});

test('a batch with one bad edit changes nothing, and names it', () => {
  const terrain = ground();
  const before = terrain.checksum();
  const good = { kind: 'dig', shape: circle([50, 150], 20) };
  for (const bad of [{ kind: 'fill', shape: square, material: 9 }, { shape: square }, { kind: 'dig' }]) {
    assert.throws(() => terrain.apply([good, bad]), { name: 'KarstError', index: 1 });
    assert.equal(terrain.checksum(), before);
  }
});

/** A good call of everything, as [object, method, ...arguments]. */
function everyCall() {
  const [terrain, world, mover, tracker] = [
    ground(),
    new karst.World(),
    new karst.Mover(),
    new karst.ColliderTracker(),
  ];
  const [snapshot, worldSnapshot] = [terrain.snapshot(), world.snapshot()];
  const [stroke, queue] = [new karst.Stroke(), new karst.EditQueue()];
  const queueSnapshot = queue.snapshot();
  const falling = new karst.FallingIslands();
  const island = falling.add(terrain, {});
  const id = world.add(square, { position: [500, 0] });
  const arena = new karst.Arena();
  const fighter = arena.add([0, 0]);
  const arenaSnapshot = arena.snapshot();
  const hull = Hull.upright(2, 2);
  const hero = karst.createCharacter(hull, [0, 0]);
  const [p, q, chunk] = [[1, 2], { x: 30, y: 40 }, { x: 1, y: 2 }];
  const ring = [p, q, [0, 9]];
  const pose = { position: p, angle: 1 };
  const mask = { pixels: Uint8Array.of(1), width: 1, height: 1, stride: 1, position: p, pixelSize: 2 };
  const bytes = karst.save(terrain);
  const of = (object, table) => Object.entries(table).map(([method, values]) => [object, method, ...values]);
  const calls = [
    ...of(karst, {
      rect: [p, q],
      circle: [p, 5, 8],
      capsule: [p, q, 5, 8],
      convexHull: [ring],
      polygon: [ring],
      polygons: [[ring]],
      fromPolyBool: [{ regions: [ring] }],
      fromClipper: [karst.toClipper(square), 2],
      toClipper: [square, 2],
      offset: [square, 1],
      sweep: [square, p, q],
      transform: [square, pose],
      scale: [square, 2, 3],
      blast: [terrain, p, 5, { scorch: 1, rim: 2, scorches: [1] }],
      blastShape: [terrain, p, 5],
      blastStrength: [terrain, p, 5, q],
      sight: [terrain, p, 5, { direction: 1, halfAngle: 1, only: [1] }],
      sightFan: [square, p],
      launchVelocity: [1, 2],
      distanceBetween: [p, q],
      scaledBy: [p, 1, 2],
      withLength: [p, 5],
      reflected: [p, q],
      interpolated: [p, q, 1, 2],
      toWorld: [pose, p],
      toLocal: [pose, p],
      convexPieces: [square, 4],
      buildMesh: [terrain, chunk, p],
      buildGround: [terrain, chunk, { origin: p, textureOrigin: p, textureSize: q }],
      buildBackWall: [terrain, chunk, { origin: p }],
      buildStrip: [terrain, chunk, { outer: 1, inner: 2, materials: [1], facing: 1, spread: 1 }, { origin: p }],
      buildEdges: [terrain, chunk],
      drawnChunks: [terrain, { min: p, max: q }],
      chunksToRedraw: [snapshot, terrain],
      drawingRevision: [terrain, chunk],
      makeOriginal: [terrain, 'keep'],
      traceMask: [mask],
      maskFromImage: [{ data: new Uint8Array(4), width: 1, height: 1 }, 1, { empty: 255, pixelSize: 2 }],
      box2dV2Options: ['chains', { metre: 9 }],
      isBuried: [terrain, [{ centre: p, area: 2, solid: [1] }]],
      findLift: [terrain, snapshot, [{ centre: p }], { min: p, max: q }, { gravity: p, maxLift: 9 }],
      locate: [terrain, p, { only: [1] }],
      contains: [snapshot, p],
      relate: [terrain, square, p],
      castRay: [terrain, p, q],
      lineOfSight: [terrain, p, q],
      castShape: [terrain, square, p, q],
      nearest: [terrain, p],
      penetration: [square, square, p],
      createCharacter: [hull, p, { gravity: 1, maxSlope: 1 }],
      save: [terrain],
      saveDigest: [snapshot],
      load: [bytes, { maxChunks: 99 }],
      firstDifference: [terrain, snapshot],
      applyDelta: [terrain, karst.saveDelta(snapshot, terrain)],
      findIslands: [terrain, [square]],
      findLoose: [terrain, { changed: [chunk], areas: [{ material: 1, area: -1 }] }, [], { budget: 5 }],
      removeCrumbs: [terrain, [chunk], { minArea: 1 }, []],
      removeCrumbsNear: [terrain, { changed: [chunk], areas: [] }, { minArea: 1 }, []],
      moments: [terrain, [1]],
      detach: [terrain, []],
      split: [terrain],
      slice: [terrain, p, q],
      shatter: [terrain, square, { cells: 2, seed: 1 }],
      stamp: [terrain, snapshot, pose],
      placeMask: [terrain, mask],
      editWork: [terrain, square],
      applyUnsnapped: [terrain, [{ kind: 'dig', shape: square }]],
      booleanPaths: ['unite', [ring], [ring]],
      convexPiecesFromTriangles: [{ vertices: ring, indices: [0, 1, 2] }, 4],
      containsPoints: [terrain, ring, { only: [1] }, new Uint8Array(3)],
      locatePoints: [square, ring, {}, new Uint8Array(6)],
      castRays: [terrain, ring, ring, {}, new karst.RayHits()],
      sine: [1],
      cosine: [1],
      angleOf: [p],
      lengthOf: [p],
      polar: [1, 2],
    }),
    ...of(arena, {
      add: [p, { team: 1, weight: 2, userData: 3 }],
      setOptions: [fighter, { weight: 2 }],
      setBoxes: [fighter, [{ shape: square, limb: 1, layers: 2, priority: 3 }], 'left'],
      setPosition: [fighter, p],
      teleport: [fighter, p],
      beginAttack: [fighter],
      setWalls: [0, 99],
      contains: [fighter],
      position: [fighter],
      step: [],
      snapshot: [],
      restore: [arenaSnapshot],
      remove: [fighter],
    }),
    ...of(stroke, { moveTo: [p], copy: [], finish: [] }),
    ...of(queue, {
      push: [{ kind: 'fill', shape: square, material: 1, only: [1] }],
      run: [terrain, 9],
      size: [],
      firstNumber: [],
      clear: [],
      snapshot: [],
      restore: [queueSnapshot],
    }),
    ...of(Hull, { upright: [1, 2], box: [{ min: p, max: q }] }),
    ...of(terrain, {
      options: [],
      materialCount: [],
      material: [1],
      findMaterial: ['soil'],
      area: [1],
      checksum: [],
      bounds: [],
      chunkAt: [p],
      chunkBounds: [chunk],
      revision: [chunk],
      chunks: [{ min: p, max: q }],
      outline: [1],
      addMaterial: [{ color: 1, userData: 1 }],
      setMaterial: [1, {}],
      dig: [square, [1]],
      fill: [square, 1],
      paint: [square, 1],
      place: [square, 1],
      erase: [square],
      apply: [[{ kind: 'dig', shape: square, only: [1] }]],
      snapshot: [],
      restore: [snapshot],
    }),
    ...of(tracker, { update: [terrain], edited: [], reset: [] }),
    ...of(falling, {
      setDensity: [1, 2],
      add: [snapshot, pose, island],
      move: [island, { position: p, angle: 1, velocity: q, spin: 1 }],
      moveAgainst: [terrain, island, { position: p, angle: 1, velocity: q, spin: 1 }, [1]],
      dig: [square, [1]],
      findSettled: [terrain, p],
      island: [island],
      setGround: [island, snapshot],
      stamp: [terrain, island, p],
    }),
    ...of(mover, {
      fits: [world, hull, p],
      move: [world, hull, p, q, { mask: 1 }],
      pushOut: [world, hull, p, 3],
      step: [world, hero, { run: 1 }],
      path: [],
      contacts: [],
      setHull: [world, hero, hull],
      stepCrates: [world, [], [hero]],
    }),
    ...of(world, {
      add: [terrain, pose, { layers: 1 }],
      setPosition: [id, p],
      setPositions: [[id], [p]],
      castRays: [ring, ring],
      setPose: [id, pose],
      teleport: [id, pose],
      setShape: [id, square],
      setOptions: [id, { facing: p }],
      contains: [id],
      size: [],
      colliders: [],
      pose: [id],
      options: [id],
      shape: [id],
      step: [],
      frame: [],
      contacts: [],
      findContacts: [],
      locate: [p, { ignore: id }],
      relate: [square, p],
      castRay: [p, q],
      castShape: [square, p, q],
      lineOfSight: [p, q],
      nearest: [p],
      remove: [id],
      snapshot: [],
      restore: [worldSnapshot],
    }),
  ];
  return {
    calls,
    resources: [terrain, snapshot, world, worldSnapshot, mover, tracker, queue, queueSnapshot, arena, arenaSnapshot],
  };
}

/** Copies of a value, each with one of its numbers replaced. */
function* spoiled(value, bad) {
  if (typeof value === 'number') yield bad;
  if (!Array.isArray(value) && value?.constructor !== Object) return;
  for (const key of Object.keys(value)) {
    for (const part of spoiled(value[key], bad))
      yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: part });
  }
}

test('every number that any call takes is checked', () => {
  let count = 0;
  for (const [object, method, ...values] of everyCall().calls) {
    for (const bad of [NaN, Infinity, -Infinity, '1', 1n, {}]) {
      for (const badValues of spoiled(values, bad)) {
        assert.throws(() => object[method](...badValues), karst.KarstError, `${method} took ${bad}`);
        ++count;
      }
    }
    object[method](...values);
  }
  assert.ok(count > 1000);
});

test('every argument of the wrong kind is refused with a KarstError', () => {
  for (const [object, method, ...values] of everyCall().calls) {
    values.forEach((_, i) => {
      for (const bad of [null, true])
        assert.throws(() => object[method](...values.with(i, bad)), karst.KarstError, `${method} took ${bad} at ${i}`);
    });
  }
});

test('every use of something that has been disposed of throws', () => {
  for (const i of everyCall().resources.keys()) {
    const { calls, resources } = everyCall();
    const resource = resources[i];
    resource.dispose();
    resource.dispose();
    assert.ok(resource.disposed);
    const uses = calls.filter((call) => call.includes(resource));
    assert.ok(uses.length > 0);
    for (const [object, method, ...values] of uses) {
      refuses(
        () => object[method](...values),
        'disposed',
        new RegExp(`this ${resource.constructor.name} has been disposed of`),
      );
    }
  }
});
