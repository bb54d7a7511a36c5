// The tarball of `npm pack`, installed in an empty folder outside the checkout.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { runInNewContext } from 'node:vm';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { compile, game, install, launchChromium, run, serve, source, tsc, write } from './game.mjs';

const options = { root: game, logLevel: 'warn', server: { host: '127.0.0.1' }, preview: { host: '127.0.0.1' } };
let browser;
let printedByNode;

before(async () => {
  install();
  writeFileSync(join(game, 'index.html'), '<!doctype html><script type="module" src="/dig.mjs"></script>');
  printedByNode = run(process.execPath, ['dig.mjs']);
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  rmSync(game, { recursive: true });
});

/** Opens the page, checks that it digs as Node does, and gives the names of the WebAssembly files that it loaded. */
async function dig(url, prepare) {
  const page = await browser.newPage();
  try {
    const loaded = [];
    page.on('response', (response) => {
      if (response.headers()['content-type'] === 'application/wasm') loaded.push(response.url().split('/').pop());
    });
    await prepare?.(page);
    const printed = page.waitForEvent('console', { predicate: (message) => message.type() === 'log', timeout: 90000 });
    const failed = new Promise((_, reject) => page.on('pageerror', reject));
    const [message] = await Promise.all([Promise.race([printed, failed]), page.goto(url)]);
    assert.equal(message.text(), printedByNode);
    return loaded.join();
  } finally {
    await page.close();
  }
}

const installed = (path) => join(game, 'node_modules/karst', path);
const pageOf = (script) => `<!doctype html><script type="module" src="${script}"></script>`;

/** The example with no `await` at its top, which CommonJS and Parcel's modules cannot have. */
function digInFunction() {
  const [imports, body] = readFileSync(join(game, 'dig.mjs'), 'utf8').split('await init();');
  return `${imports} init().then(() => { ${body} });`;
}

test('it digs a map from Node', () => {
  const [area, solid, chunks] = printedByNode.split(' ');
  // The strip and its round ends, less the half disc and the corner beside it that lie above the map.
  const dug = 100 * 300 * Math.SQRT2 + 50 ** 2 * (Math.PI / 2 - (1 / 2 - Math.PI / 8));
  assert.ok(Math.abs(960 * 570 - dug - area) < 100, area);
  assert.deepEqual([solid, chunks], ['false', '135']);
  assert.equal(run(process.execPath, ['walk.mjs']), '159\n100'); // Its corners rest on the crater's sides.
  assert.equal(run(process.execPath, ['duel.mjs']), 'a blow in frame 13, at x = 90');
  const [left, triangles] = run(process.execPath, ['bullets.mjs']).split(' ').map(Number);
  assert.ok(left < 4000 * 99 && left > 4000 * 90 && triangles > 0, `${left} px² are left`);
});

test('a CommonJS project in TypeScript compiles and runs', () => {
  const program = `import { init, rect } from 'karst/host';
    export const area = (wasm: object): Promise<number> => init({ wasm }).then(() => rect([0, 0], [2, 3]).area);
    // @ts-expect-error: the declarations were found.
    export const wrong = () => rect(0, 0);`;
  writeFileSync(join(game, 'area.cts'), program);
  assert.equal(compile('--module', 'node16', '--moduleResolution', 'node16', 'area.cts'), '');
  const main = `require('./area.cjs').area(require('fs').readFileSync(require.resolve('karst/karst.wasm')))
    .then((area) => console.log(String(area)));`;
  assert.equal(run(process.execPath, ['--input-type=commonjs', '-e', main]), '6');
});

test('its declarations need no DOM, however modules are resolved', () => {
  const program = `import { Terrain, circle, init } from 'karst';
    import type { Mesh } from 'karst/host';
    export const ready: Promise<{ simd: boolean }> = init();
    export const key = (): number => new Terrain().dig(circle([0, 0], 5)).changed[0].key;
    export const vertices = (mesh: Mesh): Float32Array => mesh.vertices;
    // @ts-expect-error: only a shape will do.
    new Terrain().dig({ area: 1 });`;
  writeFileSync(join(game, 'typed.ts'), program);
  for (const [module, resolution] of [
    ['nodenext', 'nodenext'],
    ['esnext', 'node'],
  ]) {
    assert.equal(compile('--noEmit', '--module', module, '--moduleResolution', resolution, 'typed.ts'), '');
  }
});

test("it digs a map from Vite's development server", async (t) => {
  const server = await (await vite.createServer(options)).listen();
  t.after(() => server.close());
  await dig(server.resolvedUrls.local[0]);
});

test('it digs a map from a site that Vite built, even if the files are missing or SIMD is', async (t) => {
  await vite.build(options);
  const server = await vite.preview(options);
  t.after(() => server.close());
  assert.match(await dig(server.resolvedUrls.local[0]), /^karst-simd-[^,]*\.wasm$/);
  assert.match(
    await dig(server.resolvedUrls.local[0], (page) => page.addInitScript('WebAssembly.validate = () => false')),
    /^karst-(?!simd)[^,]*$/,
  );
  assert.equal(
    await dig(server.resolvedUrls.local[0], (page) =>
      page.route('**/*.wasm', (route) => route.fulfill({ body: '<!doctype html>' })),
    ),
    '',
  );
});

test('one file digs a map from a plain page, and the example page digs under the mouse', async (t) => {
  cpSync(installed('dist/karst.esm.js'), join(game, 'plain/karst.esm.js'));
  write('plain/dig.js', readFileSync(join(game, 'dig.mjs'), 'utf8').replace("'karst'", "'./karst.esm.js'"));
  write('plain/index.html', pageOf('dig.js'));
  cpSync(join(game, 'page.html'), join(game, 'plain/page.html'));
  const url = await serve(t, 'plain');
  assert.equal(await dig(url), '');
  assert.equal(await dig(url, (page) => page.addInitScript('WebAssembly.validate = () => false')), '');

  const page = await browser.newPage();
  await page.goto(new URL('page.html', url).href);
  const alpha = 'document.querySelector("canvas").getContext("2d").getImageData(300, 200, 1, 1).data[3]';
  await page.waitForFunction(`${alpha} === 255`);
  assert.ok(await page.evaluate(`import('./karst.esm.js').then(({ init }) => init()).then(({ simd }) => simd)`));
  await page.click('canvas', { position: { x: 300, y: 200 } });
  assert.equal(await page.evaluate(alpha), 0);
  await page.close();
});

test('it digs a map from a site that webpack built', async (t) => {
  const output = { path: join(game, 'webpack') };
  const stats = await promisify(webpack)({
    mode: 'production',
    context: game,
    entry: './dig.mjs',
    output,
    performance: false,
  });
  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
  write('webpack/index.html', '<!doctype html><script src="main.js"></script>');
  assert.match(await dig(await serve(t, 'webpack')), /^\w+\.wasm$/);
});

// package.json pins @lezer/lr for Parcel, which cannot read a package.json with 1.4.14.
test('it digs a map from a site that Parcel built, which finds karst/host too', async (t) => {
  write(
    'for-parcel/dig.js',
    `import { rect as hostRect } from 'karst/host'; window.rect = hostRect; ${digInFunction()}`,
  );
  write('for-parcel/index.html', pageOf('dig.js'));
  // The game has no Parcel of its own, so it is given the configuration that it would have by default.
  const [parcel, config] = ['parcel', '@parcel/config-default'].map((name) =>
    createRequire(import.meta.url).resolve(name),
  );
  run(process.execPath, [
    parcel,
    'build',
    'for-parcel/index.html',
    '--dist-dir',
    'parcel',
    '--config',
    config,
    '--no-cache',
    '--no-autoinstall',
  ]);
  assert.match(await dig(await serve(t, 'parcel')), /^karst-simd\.\w+\.wasm$/);
});

test('it digs a map from a site that esbuild built', async (t) => {
  await esbuild.build({
    absWorkingDir: game,
    entryPoints: ['dig.mjs'],
    bundle: true,
    format: 'esm',
    outdir: 'esbuild',
  });
  write('esbuild/index.html', pageOf('dig.js'));
  await dig(await serve(t, 'esbuild'));
});

test('it digs a map from a Node program that esbuild made into one file, of either kind', async () => {
  write('program.js', `${digInFunction()} init().then(({ simd }) => console.log(String(simd)));`);
  for (const [format, outfile] of [
    ['cjs', 'server/main.cjs'],
    ['esm', 'server/main.mjs'],
  ]) {
    const { warnings } = await esbuild.build({
      absWorkingDir: game,
      entryPoints: ['program.js'],
      bundle: true,
      platform: 'node',
      format,
      outfile,
    });
    assert.deepEqual([warnings, run(process.execPath, [outfile])], [[], `${printedByNode}\ntrue`]);
  }
});

test('`using` disposes of a terrain, as TypeScript compiles it', () => {
  const program = `import { Terrain, init } from 'karst';
    await init();
    let kept: Terrain;
    {
      using terrain = new Terrain();
      kept = terrain;
    }
    console.log(String(kept.disposed));`;
  write('using.ts', program);
  assert.equal(
    run(process.execPath, [
      tsc,
      '--strict',
      '--lib',
      'es2022,esnext.disposable,dom',
      '--target',
      'es2022',
      '--module',
      'nodenext',
      'using.ts',
    ]),
    '',
  );
  assert.equal(run(process.execPath, ['using.js']), 'true');
});

test("WeChat finds the package by its `main`, and the manual's copy of that file starts", async () => {
  // WeChat's npm build and its `require` both add .js to any other name.
  const { main } = JSON.parse(readFileSync(installed('package.json')));
  assert.match(main, /\.js$/);
  const manual = readFileSync(join(source, '../../docs/javascript.md'), 'utf8');
  assert.ok(manual.includes(`node_modules/karst/${main.slice(2)}`));
  cpSync(installed(main), join(game, 'wechat', basename(main)));
  cpSync(installed('dist/karst.wasm'), join(game, 'wechat/wasm/karst.wasm'));

  const read = (path) => readFileSync(join(game, 'wechat', path));
  const require = (path) => runInNewContext(`${read(path)}; module.exports`, { module: {} });
  const WXWebAssembly = { instantiate: (path, imports) => WebAssembly.instantiate(read(path), imports) };
  const [snippet] = /^const karst = require.*\n.*/m.exec(manual);
  const start = 'const start = () => karst.rect([0, 0], [2, 3]).area;';
  assert.equal(await runInNewContext(start + snippet, { require, WXWebAssembly }), 6);
});
