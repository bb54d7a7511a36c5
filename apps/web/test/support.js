/* global karst, playground */
import { test as base, expect } from '@playwright/test';
import { PNG } from 'pngjs';

export { expect };

/** The colour that the user sees at a point of the window, as [r, g, b]. */
export async function colorOnScreen(page, { x, y }) {
  const clip = { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 };
  return [...PNG.sync.read(await page.screenshot({ clip, scale: 'css' })).data.subarray(0, 3)];
}

/** What a colour shows, among the things in the hills. */
function nameOf([r, g, b]) {
  if (r + g + b < 245) return 'tunnel';
  if (r > 125 && r > g && g > b) return 'soil';
  if (g > r + 30 && g > b + 30) return 'grass';
  if (b > 220 && b >= r) return 'sky';
  if (b > r && Math.abs(r - g) < 20) return 'rock';
  return `rgb(${r} ${g} ${b})`;
}

/** A user of the playground. Points are [x, y] in the terrain's pixels. */
class Player {
  constructor(page) {
    this.page = page;
  }

  async start() {
    await this.page.goto(process.env.PLAYGROUND_URL);
    await expect(this.page.locator('body')).toHaveAttribute('data-state', 'ready');
  }

  /** Plays many ticks at once, without the cost of drawing them. */
  tick(count, input = {}) {
    return this.page.evaluate(
      ([ticks, held]) => {
        for (let i = 0; i < ticks; i++) playground.game.tick({ run: 0, jump: false, rewind: false, ...held });
      },
      [count, input],
    );
  }

  /** The canvas alone, without the text that lies over it. */
  async picture() {
    await this.frame();
    const style = '#stage > :not(canvas) { visibility: hidden }';
    return PNG.sync.read(await this.page.screenshot({ clip: await this.page.locator('canvas').boundingBox(), style }));
  }

  /** Whether the miner is on the stage, from his boots to his helmet. */
  seesMiner() {
    return this.page.evaluate(() => {
      const { width, height } = document.querySelector('canvas').getBoundingClientRect();
      const feet = playground.game.hero.state.character.position;
      const ends = [feet, { x: feet.x, y: feet.y - 32 }].map((point) => playground.camera.toStage(point));
      return ends.every(({ x, y }) => x > 0 && x < width && y > 0 && y < height);
    });
  }

  /** Resolves once a frame has taken in all input so far. */
  frame() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  onScreen(...points) {
    return this.page.evaluate((all) => {
      const { left, top } = document.querySelector('canvas').getBoundingClientRect();
      return all.map(([x, y]) => playground.camera.toStage({ x, y })).map(({ x, y }) => ({ x: left + x, y: top + y }));
    }, points);
  }

  async color(point) {
    await this.frame();
    return colorOnScreen(this.page, (await this.onScreen(point))[0]);
  }

  async sees(point) {
    return nameOf(await this.color(point));
  }

  solid(...points) {
    return this.page.evaluate(
      (all) => all.map((point) => karst.contains(playground.game.ground.terrain, point)),
      points,
    );
  }

  checksum() {
    return this.page.evaluate(() => playground.game.ground.terrain.checksum());
  }

  balls() {
    return this.page.evaluate(() => playground.game.balls.states);
  }

  hero() {
    return this.page.evaluate(() => playground.game.hero.state?.character.position);
  }

  zoom() {
    return this.page.evaluate(() => playground.camera.zoom);
  }

  press(name) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  drag(...points) {
    return this.dragWith('left', points);
  }

  rightDrag(...points) {
    return this.dragWith('right', points);
  }

  /** Leaves the mouse off the canvas, so that its ring is in no picture. */
  async dragWith(button, points) {
    const { mouse } = this.page;
    const [start, ...rest] = await this.onScreen(...points);
    await mouse.move(start.x, start.y);
    await mouse.down({ button });
    for (const { x, y } of rest) await mouse.move(x, y);
    await mouse.up({ button });
    await mouse.move(1, 1);
  }

  /** A real touch event, with all the fingers that are down, at points of the window. */
  async touch(type, ...fingers) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    await this.session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: fingers.map((at, id) => ({ ...at, id })),
    });
  }

  async swipe(...points) {
    const [start, ...rest] = await this.onScreen(...points);
    await this.touch('touchStart', start);
    for (const at of rest) await this.touch('touchMove', at);
    await this.touch('touchEnd');
  }

  async middleOf(name) {
    const { x, y, width, height } = await this.page.getByRole('button', { name, exact: true }).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }
}

export const test = base.extend({
  /** Every test also fails on an uncaught error, a logged one or a missing file. */
  page: async ({ page }, use) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    await use(page);
    expect(faults).toEqual([]);
  },
  player: async ({ page }, use) => {
    const player = new Player(page);
    await player.start();
    await use(player);
  },
});
