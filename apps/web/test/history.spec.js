import assert from 'node:assert';
import { expect, test } from '@playwright/test';
import { History } from '../src/game/history';

function record(count, isCheckpoint) {
  const history = new History();
  const alive = new Set();
  for (let id = 0; id < count; id++) {
    alive.add(id);
    history.record({ id, dispose: () => assert.ok(alive.delete(id)) }, isCheckpoint(id));
  }
  return { history, alive };
}

test('a long game keeps a minute of moments and 100 checkpoints before it, and frees the rest', () => {
  const { history, alive } = record(5000, (id) => id % 10 === 0);
  expect(alive.size).toBe(3600 + 100);

  const undone = [];
  for (let moment; (moment = history.takeCheckpoint()); moment.dispose()) undone.push(moment.id);
  expect(undone).toEqual(Array.from({ length: 460 }, (_, i) => 4990 - 10 * i));
  expect(alive.size).toBe(0);
});

test('a rewind frees what it passes, and stops short of what is out of reach', () => {
  const { history, alive } = record(6, () => false);
  const reachable = ({ id }) => id >= 3;
  expect([2, 2, 2].map((count) => history.takeLatest(count, reachable)?.id)).toEqual([4, 3, undefined]);
  expect([...alive]).toEqual([0, 1, 2, 3, 4]);
});

test('with no checkpoint, an undo leaves the moments to rewind', () => {
  const { history } = record(3, () => false);
  expect(history.takeCheckpoint()).toBeUndefined();
  expect(history.takeLatest().id).toBe(2);
});
