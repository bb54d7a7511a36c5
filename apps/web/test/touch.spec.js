/* global playground */
import { CLEAR, drop, opened, png, RED } from './files.js';
import { expect, test } from './support.js';

const PORTRAIT = { width: 360, height: 640 };
test.use({ viewport: PORTRAIT, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });

test('a finger digs, fills, pours and rewinds', async ({ page, player }) => {
  const untouched = await player.checksum();
  await player.swipe([700, 590], [780, 590], [880, 580]);
  expect(await player.solid([760, 590], [800, 480])).toEqual([false, true]);
  expect(await player.sees([760, 590])).toBe('tunnel');

  await page.getByRole('button', { name: 'Fill' }).tap();
  await player.swipe([740, 590]);
  expect(await player.solid([740, 590], [860, 580])).toEqual([true, false]);
  expect(await player.sees([740, 590])).toBe('soil');

  await page.getByRole('button', { name: 'Pour' }).tap();
  await player.touch('touchStart', ...(await player.onScreen([860, 580])));
  await page.waitForFunction(() => playground.game.balls.count >= 2);
  await player.touch('touchEnd');

  await player.touch('touchStart', await player.middleOf('Rewind'));
  await expect.poll(() => player.checksum()).toBe(untouched);
  await player.touch('touchEnd');
  expect(await player.balls()).toEqual([]);
  expect(await page.evaluate(() => [scrollX, scrollY, visualViewport.scale])).toEqual([0, 0, 1]);
});

test('two fingers zoom and dig nothing though the first slides, and two thumbs walk and jump at once', async ({
  page,
  player,
}) => {
  const [untouched, zoom] = [await player.checksum(), await player.zoom()];
  const [first, second] = await player.onScreen([760, 420], [840, 420]);
  await player.touch('touchStart', { x: first.x - 28, y: first.y });
  await player.touch('touchMove', first);
  await player.frame();
  await player.touch('touchStart', first, second);
  await player.touch('touchMove', first, { x: 2 * second.x - first.x, y: second.y });
  await player.touch('touchEnd');
  await expect.poll(() => player.zoom()).toBeCloseTo(2 * zoom, 1);
  expect(await player.checksum()).toBe(untouched);

  const start = await player.hero();
  const [left, jump] = [await player.middleOf('Walk left'), await player.middleOf('Jump')];
  await player.touch('touchStart', left);
  await player.touch('touchStart', left, jump);
  await page.waitForFunction((x) => {
    const { position, velocity } = playground.game.hero.state.character;
    return position.x < x - 20 && velocity.y < -1;
  }, start.x);
  await player.touch('touchEnd');
  await page.waitForFunction(() => playground.game.hero.state.character.velocity.x === 0);
  expect(await player.checksum()).toBe(untouched);
});

test('the view follows the miner through a walk, a fall off the level and a rewind', async ({ page, player }) => {
  const shown = async (what) => {
    await player.frame();
    expect(await player.seesMiner(), what).toBe(true);
  };
  const start = await player.hero();
  await player.tick(200, { run: 1 });
  expect((await player.hero()).x).toBeGreaterThan(start.x + 400);
  await shown('after a walk');
  await player.tick(200, { rewind: true });
  expect((await player.hero()).x).toBe(start.x);
  await shown('after a rewind');

  await page.evaluate(() => {
    const { game } = playground;
    while (game.hero.state.character.position.x < 1620) game.tick({ run: 1, jump: false, rewind: false });
  });
  await shown('beyond the edge');
  await player.tick(200);
  expect((await player.hero()).x).toBeCloseTo(start.x, -1);
  await shown('back at the start');
});

test('a map of 3000 × 700 px fills the stage, with the miner clear of the buttons', async ({ page, player }) => {
  await drop(
    page,
    'wide.png',
    png(3000, 700, (x, y) => (y < 200 ? CLEAR : RED)),
  );
  await opened(page, 'wide.png');
  await player.frame();
  const { x, y } = await player.hero();
  const [feet, foot] = await player.onScreen([x, y], [x, 700]);
  expect(await player.seesMiner()).toBe(true);
  expect(foot.y - feet.y).toBeGreaterThan(250);
  expect(feet.y).toBeLessThan((await player.middleOf('Jump')).y - 100);
});

test('every control is large enough for a finger and fits a small phone either way up, and touches land true after turning it', async ({
  page,
  player,
}) => {
  for (const size of [
    { width: 320, height: 520 },
    { width: 568, height: 300 },
  ]) {
    await page.setViewportSize(size);
    await player.frame();
    const boxes = await page
      .locator('button, #radius, #figures')
      .evaluateAll((all) => all.map((control) => ({ name: control.id, ...control.getBoundingClientRect().toJSON() })));
    for (const a of boxes) {
      const fits = a.left >= 0 && a.top >= 0 && a.right <= size.width && a.bottom <= size.height;
      expect(
        fits && Math.min(a.width, a.height) >= (a.name === 'figures' ? 0 : 44),
        `${a.name} at ${size.width} px`,
      ).toBe(true);
      const met = boxes.filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
      expect(met.map(({ name }) => name)).toEqual([a.name]);
    }
  }
  await player.swipe([790, 560]);
  expect(await player.solid([790, 560], [790, 470])).toEqual([false, true]);
  expect(await player.sees([790, 560])).toBe('tunnel');
});
