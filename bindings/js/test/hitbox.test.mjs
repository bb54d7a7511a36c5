import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Arena, rect } from 'karst';
import { near, refuses } from './support.mjs';

const body = rect([-10, -40], [20, 40]);
const standing = [{ shape: body }, { kind: 'push', shape: body }];
const punching = [...standing, { kind: 'hit', shape: rect([10, -30], [30, 10]) }];

function duel(distance) {
  const arena = new Arena();
  const a = arena.add([0, 0], { userData: 2 ** 40 });
  const b = arena.add([distance, 0], { userData: 7 });
  for (const id of [a, b]) arena.setBoxes(id, standing);
  return { arena, a, b };
}

test('an attack strikes once, until the next begins', () => {
  const { arena, a, b } = duel(40);
  arena.setBoxes(a, punching);
  const [{ time, point, ...blow }, ...others] = arena.step().blows;
  assert.deepEqual(blow, {
    attacker: a,
    target: b,
    attackerData: 2 ** 40,
    targetData: 7,
    hitBox: 2,
    hurtBox: 0,
    trade: false,
  });
  assert.ok(others.length === 0 && time >= 0 && time <= 1 && point.x >= 30 && point.x <= 40);
  assert.deepEqual(arena.step().blows, []);
  arena.beginAttack(a);
  arena.setBoxes(b, punching, 'left');
  assert.deepEqual(
    arena.step().blows.map(({ trade }) => trade),
    [true, true],
  );
});

test('a move is swept and a teleport is not, and a team spares its own', () => {
  const { arena, b } = duel(100);
  const shot = arena.add([50, -20]);
  arena.setBoxes(shot, [{ kind: 'hit', shape: rect([-1, -1], [2, 2]) }]);
  arena.step();
  const before = arena.snapshot();
  const blowsAfter = (act) => {
    arena.restore(before);
    act();
    return arena.step().blows;
  };
  near(blowsAfter(() => arena.setPosition(shot, [150, -20]))[0].time, 0.39, 1e-9);
  assert.deepEqual(
    blowsAfter(() => arena.teleport(shot, [150, -20])),
    [],
  );
  const asAllies = () => {
    for (const id of [shot, b]) arena.setOptions(id, { team: 3 });
    arena.setPosition(shot, [150, -20]);
  };
  assert.deepEqual(blowsAfter(asAllies), []);
});

test('fighters push each other by weight, and walls push them', () => {
  const { arena, a, b } = duel(12);
  arena.setOptions(a, { weight: 3 });
  assert.deepEqual(arena.step().pushes, [
    { fighter: a, by: -2, position: { x: -2, y: 0 } },
    { fighter: b, by: 6, position: { x: 18, y: 0 } },
  ]);
  arena.setWalls(0, 500);
  arena.step();
  assert.deepEqual([arena.position(a).x, arena.position(b).x], [10, 30]);
});

test('bad arguments are named', () => {
  const { arena, a, b } = duel(40);
  refuses(() => arena.setBoxes(a, [{ shape: body }, { kind: 'hit' }]), 'invalid_argument', /^boxes\[1\]\.shape/);
  refuses(() => arena.setBoxes(a, [{ shape: body, layer: 1 }]), 'invalid_argument', /^boxes\[0\]\.layer: unknown/);
  refuses(() => arena.add([0, 0], { weight: 65537 }), 'invalid_argument', /weight/);
  refuses(() => arena.setPosition(a, [65536, 0]), 'out_of_range');
  arena.remove(b);
  assert.deepEqual([arena.contains(a), arena.contains(b)], [true, false]);
  refuses(() => arena.beginAttack(b), 'stale_handle');
});
