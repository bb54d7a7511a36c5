// The adapters' examples, from the tarball. KARST_SHOTS names a folder for screenshots of those for Phaser.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import * as esbuild from 'esbuild';
import { compile, game, install, launchChromium, run, serve, source, write } from './game.mjs';

let browser;

before(async () => {
  install();
  for (const name of ['phaser', 'box2d3-wasm', '@dimforge/rapier2d-compat']) {
    const link = join(game, 'node_modules', name);
    assert.ok(!existsSync(link), `${name} is installed for games that do not use it`);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(source, '../../node_modules', name), link);
  }
  browser = await launchChromium(['--use-angle=swiftshader', '--enable-unsafe-swiftshader']);
});

after(async () => {
  await browser?.close();
  rmSync(game, { recursive: true });
});

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

/** In the page: stops the game's clock, so that only `play` moves it on. */
async function takeOver() {
  const { game } = await import('./game.mjs');
  while (!game.scene.scenes[0]?.children.length) await new Promise(requestAnimationFrame);
  game.loop.stop();
  const [scene] = game.scene.scenes;
  if (scene.matter) scene.matter.world.autoUpdate = false;
  let time = 0;
  const play = (frames) => {
    for (let frame = 0; frame < frames; ++frame) {
      scene.matter?.world.step(1000 / 60);
      game[frame + 1 < frames ? 'headlessStep' : 'step']((time += 1000 / 60), 1000 / 60);
    }
  };
  const colourAt = (x, y) => {
    play(1);
    const context = new OffscreenCanvas(640, 400).getContext('2d');
    context.drawImage(game.canvas, 0, 0);
    return context
      .getImageData(x, y, 1, 1)
      .data.slice(0, 3)
      .reduce((colour, channel) => 256 * colour + channel, 0);
  };
  Object.assign(window, { scene, play, colourAt, ground: scene.children.list.find((child) => child.terrain) });
}

async function open(t, name) {
  const outfile = `${name}/game.mjs`;
  await esbuild.build({
    absWorkingDir: game,
    entryPoints: [`phaser/${name}.mjs`],
    bundle: true,
    format: 'esm',
    outfile,
  });
  for (const file of ['index.html', 'level.svg']) cpSync(join(game, 'phaser', file), join(game, name, file));
  cpSync(join(game, 'node_modules/karst/dist/karst-simd.wasm'), join(game, name, 'karst-simd.wasm'));
  const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
  page.setDefaultTimeout(0);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(await serve(t, name));
  await Promise.race([page.evaluate(takeOver), page.waitForEvent('pageerror').then(assert.ifError, () => {})]);
  const shoot = (label) =>
    process.env.KARST_SHOTS && page.screenshot({ path: join(process.env.KARST_SHOTS, `${label}.png`) });
  return { page, shoot, ask: (expression) => page.evaluate(expression) };
}

for (const name of ['rapier', 'box2d3']) {
  test(`the example for ${name} runs in Node`, () => {
    assert.equal(run(process.execPath, [`${name}.mjs`]), 'settled');
  });
}

test("the adapters' declarations have the engines' types", () => {
  write(
    'typed.ts',
    `import RAPIER from '@dimforge/rapier2d-compat';
    import createBox2d from 'box2d3-wasm';
    import type { Terrain } from 'karst';
    import { box2dGround } from 'karst/box2d3';
    import { Ground } from 'karst/phaser';
    import { rapierGround } from 'karst/rapier';
    export async function check(terrain: Terrain, world: RAPIER.World, scene: Phaser.Scene): Promise<number[]> {
      const b2 = await createBox2d();
      const [body] = box2dGround(b2, b2.b2CreateWorld(null), terrain).sync();
      // @ts-expect-error: it is Box2D's body.
      body.mass();
      return [b2.b2Body_GetMass(body), rapierGround(RAPIER, world, terrain).sync()[0].mass(), new Ground(scene, 'a').depth];
    }`,
  );
  const settings = ['--noEmit', '--skipLibCheck', '--lib', 'es2021,dom', '--module', 'esnext'];
  assert.equal(compile(...settings, '--moduleResolution', 'bundler', 'typed.ts'), '');
});

test('in the Phaser game, the mouse digs a shaft for a ball, and cuts off a ledge that falls', async (t) => {
  const { page, ask, shoot } = await open(t, 'game');
  const [sky, soil, grass, wall] = [0xbfe3f5, 0xb5793a, 0x6cb33f, 0x5b391d];
  const ball = 'scene.children.list.find(({ type, x }) => type === "Arc" && Math.abs(x - 440) < 25).y';
  await ask('play(150)');
  near(await ask(ball), 91, 1);
  assert.deepEqual(await ask('[colourAt(20, 20), colourAt(370, 103), colourAt(200, 384)]'), [sky, grass, soil]);
  await shoot('phaser-before');

  await page.mouse.move(440, 100);
  await page.mouse.down();
  await page.mouse.move(440, 160, { steps: 6 });
  await page.mouse.up();
  assert.ok((await ask('ground.physics.islands().length')) >= 1);
  await ask('play(200)');
  await shoot('phaser-after');
  assert.ok((await ask(ball)) > 150);
  assert.deepEqual(await ask('[colourAt(380, 110), colourAt(380, 222)].map((colour) => colour >> 16 > 0x70)'), [
    false,
    true,
  ]);
  assert.equal(await ask('colourAt(440, 105)'), wall);

  await ask('ground.destroy(), play(2)');
  assert.deepEqual(await ask('[ground.terrain.disposed, scene.matter.world.getAllBodies().length]'), [true, 2]);
  await ask('scene.scene.restart(), play(2), scene.scene.restart(), play(2)');
  assert.equal(await ask('colourAt(370, 103)'), grass);
});

test('an Arcade sprite lands, walks up a slope, stays on it, stops at a wall, and digs down', async (t) => {
  const { page, ask, shoot } = await open(t, 'arcade');
  const hero = () => ask('(({ x, y, body }) => ({ x, y, ...body.blocked }))(scene.children.list[1])');
  const hold = async (key, frames) => {
    await page.keyboard.down(key);
    await ask(`play(${frames})`);
    await page.keyboard.up(key);
    await ask('play(30)');
  };
  await ask('play(60)');
  near((await hero()).y, 286, 0.01);
  assert.ok((await hero()).down);

  await hold('ArrowRight', 100);
  const onSlope = await hero();
  near(onSlope.y + 14, 300 - 0.4 * (onSlope.x + 8 - 200), 0.1);
  await ask('play(60)');
  assert.deepEqual(await hero(), onSlope);

  await hold('ArrowRight', 200);
  near((await hero()).x, 552, 0.01);
  await hold('ArrowDown', 30);
  near((await hero()).y, 235, 2);
  assert.deepEqual(
    await ask('[colourAt(8, 360), colourAt(104, 392), colourAt(120, 392)]'),
    [0x9c6230, 0x9c6230, 0xb5793a],
  );
  await shoot('phaser-arcade');
});
