import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as karst from 'karst';
import './support.mjs';

const { Hull, Mover, World, addCrate, createCharacter, platformerPreset, rect, runnerPreset, throwCharacter } = karst;

function stage(options) {
  const world = new World();
  const floor = world.add(rect([-1000, 0], [2000, 50]));
  const mover = new Mover();
  const hero = createCharacter(Hull.upright(12, 24), [0, 0], options);
  const tick = (input) => {
    const events = mover.step(world, hero, input);
    world.step();
    return events;
  };
  return { world, floor, mover, hero, tick };
}

test('a step tells what the character touches, and how hard it hit', () => {
  const { world, floor, mover, hero, tick } = stage();
  const wall = world.add(rect([10, -90], [10, 90]));
  tick({ run: 1 });
  assert.equal(tick({ run: 1 }).impactSpeed, 3);
  assert.deepEqual([hero.wallLeft, hero.wallRight], [false, true]);
  assert.deepEqual(
    mover.contacts().map(({ collider, point, normal }) => [collider, point.x, point.y, normal.x, normal.y]),
    [
      [wall, 10, -12, -1, 0],
      [floor, 4, 0, 0, -1],
    ],
  );
});

test('with the platformer preset a held jump is higher than a tap', () => {
  const height = (holdJump) => {
    const { hero, tick } = stage(platformerPreset());
    tick({ jump: true });
    while (hero.velocity.y < 0) tick({ holdJump });
    return -hero.position.y;
  };
  assert.deepEqual([height(true), height(false)], [68, 18.5]);
});

test('a throw carries a character sideways in either mode, and survives JSON', () => {
  for (const options of [{}, runnerPreset()]) {
    const { hero, tick } = stage(options);
    hero.name = 'kept';
    throwCharacter(hero, [5, -8]);
    for (let i = 0; i < 10; ++i) {
      Object.assign(hero, JSON.parse(JSON.stringify(hero)));
      tick({ run: -1 });
    }
    assert.deepEqual([hero.position.x, hero.thrown, hero.name], [50, true, 'kept']);
  }
});

test('a conveyor carries, and options out of range are refused by name', () => {
  const { floor, hero, tick } = stage();
  hero.options.surfaces = [{ collider: floor, conveyor: 2 }];
  tick();
  assert.deepEqual([hero.position.x, hero.velocity.x, hero.groundVelocity.x], [2, 0, 2]);
  hero.options.coyote = -1;
  assert.throws(tick, /coyote/);
  assert.throws(() => stage({ surfaces: Array(9).fill({ material: 1 }) }), /surfaces/);
});

test('a character pushes a crate', () => {
  const { world, mover, hero, tick } = stage({ pushSpeed: 1 });
  const crate = addCrate(world, Hull.upright(20, 20), [16, 0]);
  for (let i = 0; i < 11; ++i) {
    assert.equal(mover.stepCrates(world, [crate], [hero])[0].crushed, false);
    tick({ run: 1 });
  }
  assert.deepEqual([hero.position.x, crate.position.x], [10, 26]);
});
