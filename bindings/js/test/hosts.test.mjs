// The single file for mini-game hosts, in a context with no eval, DOM, fetch, TextDecoder or WebAssembly of its own.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createContext, runInContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import * as reference from 'karst';
import { wasmBytes } from './support.mjs';

function inBareHost(globals = {}) {
  const context = createContext({ module: {} }, { codeGeneration: { strings: false } });
  runInContext(
    "for (const name of ['WebAssembly', 'BigInt', 'FinalizationRegistry', 'WeakRef', 'console']) delete this[name]",
    context,
  );
  Object.assign(context, globals);
  runInContext(readFileSync(new URL('../dist/karst.cjs', import.meta.url), 'utf8'), context);
  return context.module.exports;
}

function play(karst) {
  const terrain = new karst.Terrain();
  terrain.fill(karst.rect([0, 0], [200, 200]), terrain.addMaterial({ name: '泥土𠀋' }));
  const { changed } = terrain.dig(karst.circle([100, 100], 30));
  const copy = karst.load(Uint8Array.from(karst.save(terrain)).buffer);
  return [copy.checksum(), copy.material(2).name, Array.from(karst.buildMesh(copy, changed[0]).vertices)];
}

test("a host's own instantiation is all that is needed", async () => {
  const karst = inBareHost();
  const instantiate = (file, imports) => WebAssembly.instantiate(wasmBytes(file), imports);
  assert.equal((await karst.init({ instantiate })).simd, false);
  assert.deepEqual(play(karst), play(reference));
});

test('no regular expression needs the Unicode tables, which an engine without ICU lacks', () => {
  assert.doesNotMatch(readFileSync(new URL('../dist/karst.cjs', import.meta.url), 'utf8'), /\\p\{/i);
});

test('SIMD is chosen if the engine has it', async () => {
  for (const simd of [true, false]) {
    const karst = inBareHost({ WebAssembly: simd ? WebAssembly : { validate: () => false } });
    const instantiate = (file, imports) => new WebAssembly.Instance(new WebAssembly.Module(wasmBytes(file)), imports);
    assert.equal((await karst.init({ instantiate })).simd, simd);
  }
});

test('it starts from bytes, a module or a response, and only once', async () => {
  const bytes = wasmBytes('karst.wasm');
  for (const wasm of [bytes, new WebAssembly.Module(bytes), Promise.resolve(new Response(bytes))]) {
    const karst = inBareHost({ WebAssembly });
    const [first, second] = await Promise.all([karst.init({ wasm }), karst.init({})]);
    assert.equal(first, second);
    assert.deepEqual(play(karst), play(reference));
  }
});

test('use before the start is refused, and a failed start can be tried again', async () => {
  const karst = inBareHost({ WebAssembly });
  for (const use of [() => new karst.Terrain(), () => karst.circle([0, 0], 1), () => new karst.World()]) {
    assert.throws(use, { code: 'not_initialized' });
  }
  await assert.rejects(karst.init({}), /`wasm`, or an `instantiate`/);
  await assert.rejects(karst.init({ instantiate: () => ({}) }), /not an instance of karst's/);
  const failure = (message) => ({ name: 'KarstError', code: 'not_initialized', message });
  await assert.rejects(karst.init({ wasm: new Response('', { status: 404 }) }), failure(/404/));
  await assert.rejects(karst.init({ wasm: new Uint8Array(9) }), failure(/did not start: CompileError/));
  await karst.init({ wasm: wasmBytes('karst.wasm') });
  assert.equal(karst.rect([0, 0], [2, 3]).area, 6);
});

test('each build is under 600 KB gzipped, and imports one function', (t) => {
  for (const file of ['karst.wasm', 'karst-simd.wasm']) {
    const size = gzipSync(wasmBytes(file)).length;
    t.diagnostic(`${file}: ${size} bytes gzipped`);
    assert.ok(size < 600000, `${file} has ${size} bytes gzipped`);
    assert.equal(WebAssembly.Module.imports(new WebAssembly.Module(wasmBytes(file))).length, 1);
  }
});
