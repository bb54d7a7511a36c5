import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as karst from 'karst';
import './support.mjs';

function painted(colorAt, width = 40, height = 30) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set([...colorAt(i % width, Math.floor(i / width)), 255], 4 * i);
  return { data, width, height };
}

test('the flat background of an opaque image is air, and dark ground is ground', () => {
  const image = painted((x, y) => (y < 10 || (x === 20 && y === 20) ? [0, 0, 0] : [12, 6, 2]));
  const mask = karst.maskFromImage(image, 1, { position: [5, 0], pixelSize: 2 });
  assert.deepEqual([mask.rule, mask.background, mask.looksLikeInk], ['background', 0x000000ff, false]);
  assert.ok(karst.traceMask(mask).equals(karst.rect([5, 20], [80, 40])));
});

test('ink on paper is pointed out, and `empty` settles it', () => {
  const image = painted((x, y) => (y < 20 ? [255, 255, 255] : [0, 0, 0]));
  assert.ok(karst.maskFromImage(image).looksLikeInk);
  const mask = karst.maskFromImage(image, 1, { empty: 0xffffffff });
  assert.ok(karst.traceMask(mask).equals(karst.rect([0, 20], [40, 10])));
});

test('an image without a flat background is refused with the remedy', () => {
  const noise = painted((x, y) => [(x * 97 + y * 57) % 256, (x * x * 31 + y) % 256, (y * y * 71 + x) % 256]);
  assert.throws(() => karst.maskFromImage(noise), { code: 'invalid_argument', message: /no flat background.*"empty"/ });
});

test('ground that was loaded can be made indestructible afterwards', () => {
  const terrain = new karst.Terrain();
  karst.placeMask(terrain, karst.maskFromImage(painted((x, y) => (y < 10 ? [0, 0, 0] : [90, 60, 20]))));
  terrain.setMaterial(1, { name: 'bedrock', indestructible: true });
  assert.deepEqual(terrain.dig(karst.circle([20, 20], 8)).areas, []);
});
