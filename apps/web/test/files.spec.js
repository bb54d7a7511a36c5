import { readFile } from 'node:fs/promises';
import * as karst from 'karst';
import { BLUE, CLEAR, download, drop, flag, opened, pick, png, RED, saveOf } from './files.js';
import { expect, test } from './support.js';

test.beforeAll(() => karst.init());

test('a dropped PNG becomes ground in its own colours, which Undo takes back and brings again', async ({
  page,
  player,
}) => {
  const hills = await player.checksum();
  await drop(page, 'flag.png', flag());
  await opened(page, 'flag.png');
  expect(await player.solid([200, 99], [200, 101], [799, 399], [801, 399])).toEqual([false, true, true, false]);
  expect([await player.color([200, 250]), await player.color([600, 250])]).toEqual([RED.slice(0, 3), BLUE.slice(0, 3)]);
  expect(await player.hero()).toEqual({ x: 400, y: 100 });

  await player.drag([200, 250]);
  expect(await player.sees([200, 250])).toBe('tunnel');
  expect((await download(page)).name).toBe('flag.karst');

  await player.press('Reset');
  expect(await player.checksum()).toBe(hills);
  expect(await player.sees([520, 480])).toBe('soil');
  await player.press('Undo');
  expect(await player.solid([200, 250])).toEqual([false]);
  expect(await player.color([600, 250])).toEqual(BLUE.slice(0, 3));
});

test('a colour painting on white or on black gives its shapes as ground, and a small one is magnified', async ({
  page,
  player,
}) => {
  const [yellow, navy] = [
    [250, 230, 60, 255],
    [10, 20, 90, 255],
  ];
  for (const paper of [255, 0]) {
    const colorAt = (x, y) =>
      y < 20 || y >= 36 || x < 8 || x >= 72 ? [paper, paper, paper, 255] : x < 40 ? yellow : navy;
    await pick(page, `on ${paper}`, png(80, 40, colorAt));
    await opened(page, `on ${paper}`);
    expect(await player.solid([200, 220], [440, 220], [320, 150], [30, 220])).toEqual([true, true, false, false]);
  }
  expect(await player.color([200, 220])).toEqual(yellow.slice(0, 3));
});

test('a save with a tunnel into a cave looks the same after a reload', async ({ page, player }) => {
  await player.drag([900, 300], [700, 620], [860, 720]);
  const dug = await player.checksum();
  const view = await player.picture();
  const { name, bytes } = await download(page);
  expect(karst.load(bytes).checksum()).toBe(dug);

  await player.start();
  await pick(page, name, bytes);
  await opened(page, 'hills.karst');
  expect(await player.checksum()).toBe(dug);
  expect([await player.sees([760, 525]), await player.sees([880, 750])]).toEqual(['tunnel', 'tunnel']);
  const { data } = await player.picture();
  expect(data.filter((value, i) => Math.abs(value - view.data[i]) > 8).length).toBeLessThan(100);
});

test('a save of version 1 opens whole, with a wall behind its cave, and Rewind stops at it', async ({
  page,
  player,
}) => {
  const hills = await player.checksum();
  const bytes = await readFile(new URL('data/version-1.karst', import.meta.url));
  const saved = karst.load(bytes).checksum();
  await drop(page, 'old.karst', bytes);
  await opened(page, 'old.karst');
  expect(await player.checksum()).toBe(saved);
  expect([await player.sees([250, 375]), await player.sees([600, 380])]).toEqual(['tunnel', 'rock']);

  await player.drag([450, 300]);
  expect(await player.checksum()).not.toBe(saved);
  await page.keyboard.down('r');
  await expect.poll(() => player.checksum()).toBe(saved);
  await player.tick(600, { rewind: true });
  await page.keyboard.up('r');
  expect(await player.checksum()).toBe(saved);
  await player.press('Undo');
  expect(await player.checksum()).toBe(hills);

  await drop(page, 'empty.karst', saveOf(karst.rect([0, 0], [0, 0])));
  await opened(page, 'empty.karst');
  expect(await player.hero()).toBeUndefined();
  await player.rightDrag([480, 300]);
  await expect.poll(() => player.hero()).toBeDefined();
});

test('a bad file is named with its fault in plain words, and nothing is lost', async ({ page, player }) => {
  const hills = await player.checksum();
  await player.drag([400, 480]);
  const dug = await player.checksum();

  const good = saveOf(karst.circle([0, 0], 100));
  const huge = flag();
  huge.writeUInt32BE(50000, 16);
  const files = {
    'empty.png': [Buffer.alloc(0), 'it is empty'],
    'notes.karst': [Buffer.from('dig here'), 'neither a PNG nor a .karst file'],
    'cut.png': [flag().subarray(0, 900), 'damaged or cut short'],
    'garbled.png': [flag().fill(7, 24, 200), 'damaged or cut short'],
    'huge.png': [huge, '50000 × 400 pixels'],
    'clear.png': [png(8, 8, () => CLEAR), 'no ground'],
    'dots.png': [png(400, 400, (x, y) => (x % 2 || y % 2 ? CLEAR : RED)), 'too finely detailed'],
    'blur.png': [png(64, 64, (x, y) => [4 * x, 4 * y, 128, 255]), 'cannot be told from its sky'],
    'cut.karst': [good.subarray(0, 60), 'damaged or cut short'],
    'garbled.karst': [Buffer.from(good).fill(7, 60, 64), 'it is damaged or cut short. Try another copy of it.$'],
    'delta.karst': [Buffer.from(karst.saveDelta(new karst.Terrain(), karst.load(good))), 'not a level'],
    'vast.karst': [saveOf(karst.rect([0, 0], [9000, 9000])), 'chunks'],
    'far.karst': [saveOf(karst.circle([900000, 0], 10)), 'from the origin'],
  };
  for (const [name, [bytes, fault]] of Object.entries(files)) {
    await drop(page, name, bytes);
    await expect(page.getByRole('status')).toContainText(new RegExp(`^Could not open ${name}: .*${fault}`));
    expect(await player.checksum()).toBe(dug);
  }
  expect(await player.sees([400, 480])).toBe('tunnel');
  await player.press('Undo');
  expect(await player.checksum()).toBe(hills);
});
