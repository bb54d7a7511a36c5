// The package holds all of the C API that has a meaning on the web.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import * as karst from 'karst';
import { omitted } from '../tools/omitted.mjs';
import { ground, near, refuses, ringArea, wasm } from './support.mjs';

/** The code of a folder's files, without comments. */
function codeIn(path, isWanted) {
  const folder = new URL(path, import.meta.url);
  const texts = readdirSync(folder)
    .filter(isWanted)
    .map((name) => readFileSync(new URL(name, folder), 'utf8'));
  return texts.join('\n').replace(/\/\/.*|\/\*[^]*?\*\//g, '');
}

const headers = codeIn('../../../include/karst/c/', () => true);
const declared = new Set(headers.match(/\bkarst_\w+(?=\()/g));
const used = new Set(codeIn('../src/', (name) => /^[^.]+\.ts$/.test(name)).match(/\bkarst_\w+/g));

test('the TypeScript uses every C function, unless tools/omitted.mjs says why not', () => {
  assert.ok(declared.size > 150);
  assert.deepEqual(
    [...declared].filter((name) => !used.has(name) && !(name in omitted)),
    [],
  );
});

test('what is omitted is a C function that is not linked in, and all others are', () => {
  assert.deepEqual(
    Object.keys(omitted).filter((name) => !declared.has(name)),
    [],
  );
  assert.deepEqual(
    [...declared].filter((name) => name in wasm === name in omitted),
    [],
  );
});

test("the version of the rules is the headers'", () => {
  assert.match(
    codeIn('../../../include/karst/', (name) => name === 'version.h'),
    new RegExp(`KARST_RULES_VERSION ${karst.rulesVersion}\\n`),
  );
});

test('whatever can be disposed of has the method that `using` calls', () => {
  const classes = Object.values(karst).filter((value) => value.prototype && 'dispose' in value.prototype);
  assert.ok(classes.length >= 10);
  for (const { prototype } of classes) assert.equal(typeof prototype[Symbol.dispose], 'function');
  const terrain = ground();
  terrain[Symbol.dispose]();
  refuses(() => terrain.area(), 'disposed');
});

test('trigonometry is that of Math, to within its rounding', () => {
  for (let radians = -3.1; radians < 3.1; radians += 0.1) {
    near(karst.sine(radians), Math.sin(radians), 1e-8);
    near(karst.cosine(radians), Math.cos(radians), 1e-8);
    const arm = karst.polar(5000, radians);
    near(arm.x, 5000 * Math.cos(radians), 1 / 256);
    near(karst.angleOf(arm), radians, 1e-6);
    near(karst.lengthOf(arm), 5000, 1 / 128);
  }
  assert.deepEqual([karst.sine(Math.PI / 2), karst.angleOf([0, 0]), karst.lengthOf([3, -4])], [1, 0, 5]);
  near(karst.lengthOf([2e6, -2e6]), 2e6 * Math.SQRT2, 1 / 256);
  refuses(() => karst.sine(NaN), 'invalid_argument', /^angle:/);
});

test('rings are combined in one pass, by their fill rule', () => {
  const square = (x) => Float64Array.of(x, 0, x + 10, 0, x + 10, 10, x, 10);
  const areaBy = (rule) => karst.booleanPaths('subtract', [square(0), square(5)], [square(-8)], rule).area;
  assert.deepEqual([areaBy('even_odd'), areaBy('non_zero')], [80, 130]);
  refuses(() => karst.booleanPaths('unite', [], [[[0, NaN]]]), 'invalid_argument', /^clip\[0\]\[0\]\.y/);
});

test("convex pieces cover a chunk's mesh", () => {
  const terrain = ground();
  terrain.dig(karst.rect([150, 150], [10, 10]));
  const mesh = karst.buildMesh(terrain, terrain.chunkAt([155, 155]));
  const pieces = karst.convexPiecesFromTriangles(mesh, 4);
  assert.ok(pieces.length < mesh.indices.length / 3 && pieces.every((piece) => piece.length <= 4));
  assert.equal(
    pieces.reduce((sum, piece) => sum + ringArea(piece), 0),
    64 * 64 - 100,
  );
  refuses(() => karst.convexPiecesFromTriangles({ ...mesh, indices: [0, 1, 999] }), 'invalid_argument');
});

test('unsnapped edits keep their corners', () => {
  const edits = [{ kind: 'fill', shape: karst.rect([0, 0], [9, 9]) }];
  const [snapped, exact] = [new karst.Terrain({ snap: 4 }), new karst.Terrain({ snap: 4 })];
  snapped.apply(edits);
  karst.applyUnsnapped(exact, edits);
  assert.deepEqual([snapped.area(), exact.area()], [64, 81]);
});
