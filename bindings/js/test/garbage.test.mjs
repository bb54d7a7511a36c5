// Without support.mjs, whose guard on each call is garbage itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, locate, rect } from 'karst';
import { busyFrames, garbageOf } from '../bench/garbage.mjs';

await init({ simd: process.env.KARST_BUILD !== 'plain' });

test('garbage is seen where there is some', async () => {
  const square = rect([0, 0], [9, 9]);
  const frame = () => Array.from({ length: 2000 }, (_, x) => locate(square, [x, 1]));
  assert.ok((await garbageOf({ frame, limit: 1e9 })) > 2000 * 32);
});

for (const busy of busyFrames()) {
  test(`${busy.name} leaves under ${busy.limit} bytes a frame`, async () => {
    const bytes = await garbageOf(busy);
    assert.ok(bytes < busy.limit, `it leaves ${bytes}`);
  });
}
