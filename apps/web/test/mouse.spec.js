/* global karst, playground */
import { PNG } from 'pngjs';
import { expect, test } from './support.js';

test('the mouse digs and fills, rock stays, and Undo takes back a stroke at a time', async ({ page, player }) => {
  const [soil, rock, sky] = [
    [520, 480],
    [640, 480],
    [1100, 200],
  ];
  const untouched = await player.checksum();
  expect([await player.sees(soil), await player.sees(rock), await player.sees(sky)]).toEqual(['soil', 'rock', 'sky']);
  expect(await player.sees([700, 332])).toBe('grass');

  await player.drag([400, 480], rock);
  expect(await player.solid(soil, rock, [520, 600])).toEqual([false, true, true]);
  expect([await player.sees(soil), await player.sees(rock)]).toEqual(['tunnel', 'rock']);
  await expect(page.locator('#edit-time')).toHaveText(/^\d+ µs per edit/);
  const dug = await player.checksum();

  await player.rightDrag([1050, 200], [1150, 200]);
  await player.press('Fill');
  await player.drag(soil);
  expect(await player.solid(sky, soil, [410, 480])).toEqual([true, true, false]);
  expect([await player.sees(sky), await player.sees(soil)]).toEqual(['soil', 'soil']);

  await player.drag([800, 500]); // It changes nothing, so it is no step of Undo.
  await player.press('Undo');
  await page.keyboard.press('Control+z');
  expect(await player.checksum()).toBe(dug);
  expect([await player.sees(sky), await player.sees(soil)]).toEqual(['sky', 'tunnel']);
  await player.press('Undo');
  expect(await player.checksum()).toBe(untouched);
});

test('balls rest on the ground, fall down a new shaft, and rewind with it', async ({ page, player }) => {
  const untouched = await player.checksum();
  await player.drag([800, 400], [800, 420]);
  await player.press('Pour');
  const [spout] = await player.onScreen([800, 410]);
  await page.mouse.move(spout.x, spout.y);
  await page.mouse.down();
  await page.waitForFunction(() => playground.game.balls.count >= 3);
  await page.mouse.up();
  await player.tick(600);
  await page.waitForFunction(() => playground.game.balls.states.every(({ velocity }) => velocity.y === 0));
  const resting = await player.balls();
  for (const { y } of resting) expect(y).toBeLessThan(490);
  const [red, green] = await player.color([resting[0].x, resting[0].y]);
  expect(red).toBeGreaterThan(green + 80);

  await player.press('Dig');
  await player.drag([800, 420], [850, 720]);
  await player.tick(120);
  await page.waitForFunction(() => playground.game.balls.states.every(({ y }) => y > 650));
  expect(await player.balls()).toHaveLength(resting.length);

  await page.keyboard.down('r');
  await player.tick(600, { rewind: true });
  await expect.poll(() => player.checksum()).toBe(untouched);
  await page.keyboard.up('r');
  expect(await player.balls()).toEqual([]);
  expect(await player.sees([825, 580])).toBe('soil');
});

test('Rewind acts at once on a pile of 150 balls that has lain for a minute', async ({ page, player }) => {
  await player.drag([800, 320], [800, 600]);
  const moved = await page.evaluate(() => {
    const { game } = playground;
    const idle = { run: 0, jump: false, rewind: false };
    game.startStroke('pour', { x: 800, y: 250 }, 1);
    while (game.balls.count < 150) game.tick(idle);
    game.endStroke(true);
    for (let i = 0; i < 3600; i++) game.tick(idle);
    const before = game.balls.states;
    for (let i = 0; i < 30; i++) game.tick({ ...idle, rewind: true });
    return game.balls.states.map(({ x, y }, i) => Math.hypot(x - before[i].x, y - before[i].y));
  });
  expect(Math.max(...moved), 'in half a second, by more than a ball').toBeGreaterThan(16);
});

test('Space presses the button that has the focus, and Enter holds Rewind', async ({ page, player }) => {
  const [untouched, start] = [await player.checksum(), await player.hero()];
  await player.drag([400, 480]);
  const fill = page.getByRole('button', { name: 'Fill' });
  await fill.press('Space');
  await expect(fill).toHaveAttribute('aria-pressed', 'true');
  await player.frame();
  expect((await player.hero()).y).toBeCloseTo(start.y, 0);

  await page.getByRole('button', { name: 'Rewind' }).focus();
  await page.keyboard.down('Enter');
  await expect.poll(() => player.checksum()).toBe(untouched);
  await page.keyboard.up('Enter');
  await expect(page.locator('.held')).toHaveCount(0);
});

test('the miner jumps, walks, falls into a hole, and is lifted out of a fill', async ({ page, player }) => {
  const start = await player.hero();
  const [red, green] = await player.color([start.x, start.y - 29]);
  expect(Math.min(red, green), 'a yellow helmet').toBeGreaterThan(130);

  await player.press('Dig'); // A click leaves Space to the miner.
  await page.keyboard.down('Space');
  await page.waitForFunction((y) => playground.game.hero.state.character.position.y < y - 40, start.y);
  await page.keyboard.up('Space');

  await player.drag([690, 320], [690, 380]);
  await page.keyboard.down('ArrowLeft');
  await page.waitForFunction(() => playground.game.hero.state.character.position.y > 400);
  await page.keyboard.up('ArrowLeft');
  const { x, y } = await player.hero();
  expect(Math.abs(x - 690)).toBeLessThan(60);
  expect(await player.solid([x, y - 1])).toEqual([false]);

  await player.tick(60);
  const fallen = await player.hero();
  await player.rightDrag([fallen.x, fallen.y], [690, 330]);
  await player.tick(60);
  const lifted = await player.hero();
  expect(await player.solid([fallen.x, fallen.y - 16], [lifted.x, lifted.y - 16])).toEqual([true, false]);
  expect(Math.hypot(lifted.x - fallen.x, lifted.y - fallen.y)).toBeLessThan(200);
  await player.tick(10, { run: -1 });
  expect((await player.hero()).x).toBeLessThan(lifted.x - 5);
});

test('each overlay draws in its colour, follows edits and goes away', async ({ page, player }) => {
  const [{ x, y }] = await player.onScreen([300, 510]);
  const count = async (matches) => {
    await player.frame();
    const { data } = PNG.sync.read(await page.screenshot({ clip: { x, y, width: 100, height: 100 } }));
    return data.filter((_, i) => i % 4 === 0 && matches(data[i], data[i + 1], data[i + 2])).length;
  };
  const overlays = {
    Colliders: (r, g, b) => b > r + 60,
    Chunks: (r, g, b) => g > 190 && b < 100,
    Triangles: (r, g, b) => r > 200 && b > 135,
  };
  await player.press('Colliders');
  expect(await count(overlays.Colliders), 'solid ground has no chains').toBe(0);
  await player.drag([400, 610]);
  expect(await count(overlays.Colliders)).toBeGreaterThan(50);
  await player.press('Colliders');
  expect(await count(overlays.Colliders)).toBe(0);

  for (const name of ['Chunks', 'Triangles']) {
    const plain = await count(overlays[name]);
    await player.press(name);
    expect(await count(overlays[name]), name).toBeGreaterThan(plain + 50);
    await player.press(name);
    expect(await count(overlays[name]), name).toBe(plain);
  }
});

test('the wheel zooms around the mouse, and the brush shrinks with it', async ({ page, player }) => {
  const [at] = await player.onScreen([400, 600]);
  const before = await player.zoom();
  await page.mouse.move(at.x, at.y);
  await page.mouse.wheel(0, -800);
  await expect.poll(() => player.zoom()).toBeGreaterThan(3 * before);
  await page.mouse.click(at.x, at.y);
  const hole = await page.evaluate(() => karst.nearest(playground.game.ground.terrain, [400, 600]));
  expect(hole.inside).toBe(false);
  expect(Math.abs(hole.distance - 28 / (await player.zoom()))).toBeLessThan(3);
});
