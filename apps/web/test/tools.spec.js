/* global karst, playground */
import { download } from './files.js';
import { expect, test } from './support.js';

test.beforeAll(async () => (await import('karst')).init());

const pieces = (page) => page.evaluate(() => playground.game.pieces.all.length);
const area = (page) => page.evaluate(() => playground.game.ground.terrain.area());

test('a blast digs a crater, is stopped by rock, and throws the miner', async ({ player }) => {
  const untouched = await player.checksum();
  await player.press('Blast');
  await player.drag([640, 425]);
  expect(await player.solid([640, 425], [560, 400], [640, 480], [640, 530])).toEqual([false, false, true, true]);
  await player.tick(120);
  expect(await player.sees([600, 390])).toBe('tunnel');
  await player.press('Undo');
  expect(await player.checksum()).toBe(untouched);

  const start = await player.hero();
  await player.drag([start.x - 40, start.y + 10]);
  await player.tick(120);
  expect((await player.hero()).x).toBeGreaterThan(start.x + 60);
});

test('a piece that is cut off falls, is saved, becomes ground again, and rewinds', async ({ page, player }) => {
  const untouched = await player.checksum();
  // Cut, fall a little and save in one go, so that no frame lets it settle first.
  const falling = await page.evaluate(() => {
    const { game } = playground;
    game.startStroke('dig', { x: 590, y: 100 }, 10);
    game.moveStroke({ x: 590, y: 200 });
    game.endStroke(true);
    for (let i = 0; i < 10; i++) game.tick({ run: 0, jump: false, rewind: false });
    const [piece] = game.pieces.all;
    return { piece: piece.terrain.area(), ground: game.ground.terrain.area(), saved: karst.load(game.save()).area() };
  });
  expect(falling.piece).toBeGreaterThan(1000);
  expect(falling.saved - falling.ground).toBeCloseTo(falling.piece, -1);

  await player.tick(600);
  expect(await pieces(page)).toBe(0);
  expect(await player.solid([555, 150], [640, 150])).toEqual([false, true]);
  expect((await area(page)) - falling.ground).toBeCloseTo(falling.piece, -2);
  const { load } = await import('karst');
  expect(load((await download(page)).bytes).checksum()).toBe(await player.checksum());

  await player.tick(600, { rewind: true });
  expect([await player.checksum(), await pieces(page)]).toEqual([untouched, 0]);
});

test('the miner climbs a rope, lets go with a jump, and has it again after a rewind', async ({ page, player }) => {
  const roped = () => page.evaluate(() => playground.game.hero.rope.attached());
  await player.press('Rope');
  await player.drag([900, 100]);
  await expect(page.getByRole('status')).toContainText('reaches no ground');
  expect(await roped()).toBe(false);

  const [hook] = await player.onScreen([640, 160]);
  await page.mouse.move(hook.x, hook.y);
  await page.mouse.down();
  await player.tick(120);
  await page.mouse.up();
  const { x, y } = await player.hero();
  expect(Math.hypot(x - 650, y - 190)).toBeLessThan(70);
  expect(await roped()).toBe(true);

  await player.tick(1, { jump: true });
  await player.tick(200);
  expect(await roped()).toBe(false);
  expect((await player.hero()).y).toBeGreaterThan(260);
  const regained = await page.evaluate(() => {
    const { game } = playground;
    for (let i = 0; i < 300 && !game.hero.rope.attached(); i++) game.tick({ run: 0, jump: false, rewind: true });
    return game.hero.rope.attached();
  });
  expect(regained).toBe(true);
});
