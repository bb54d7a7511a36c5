import assert from 'node:assert/strict';
import test from 'node:test';
import * as karst from 'karst';
import { refuses } from './support.mjs';

const { Terrain, buildBackWall, buildEdges, buildGround, buildStrip, rect } = karst;
const home = { x: 0, y: 0 };
const pairs = (numbers) =>
  [...new Set(Array.from({ length: numbers.length / 2 }, (_, i) => `${numbers[2 * i]},${numbers[2 * i + 1]}`))].sort();

function notched() {
  const terrain = new Terrain();
  terrain.fill(rect([8, 16], [32, 16]));
  terrain.dig(rect([16, 0], [8, 20]));
  return terrain;
}

test('grass keeps to original edges, and the back wall shows in the crater, also after a save', () => {
  const terrain = karst.load(karst.save(notched()));
  const grass = { outer: 2, inner: 3, edges: 'original', spread: Math.PI / 3, upright: true };
  const strip = buildStrip(terrain, home, grass, { textureSize: [8, 5] });
  assert.deepEqual(pairs(strip.uvs), ['1,0', '1,1', '2,0', '2,1', '3,0', '3,1', '5,0', '5,1']);
  assert.deepEqual(strip.parts, [{ material: 1, first: 0, count: 12 }]);
  assert.equal(buildEdges(terrain, home).filter((edge) => edge.dug).length, 3);
  assert.deepEqual(pairs(buildBackWall(terrain, home, { origin: [8, 16] }).vertices), ['0,0', '0,16', '32,0', '32,16']);

  const revision = karst.drawingRevision(terrain, home);
  karst.makeOriginal(terrain);
  assert.ok(buildEdges(terrain, home).every((edge) => !edge.dug));
  assert.notEqual(karst.drawingRevision(terrain, home), revision);
});

test('a stamped piece keeps its place in the picture', () => {
  const [terrain, piece] = [new Terrain(), new Terrain()];
  piece.fill(rect([100, 200], [10, 20]));
  const drawn = terrain.snapshot();
  karst.stamp(terrain, piece, { position: [230, -90], angle: Math.PI / 2 });
  const [chunk] = karst.chunksToRedraw(drawn, terrain);
  const mesh = buildGround(terrain, chunk, { textureOrigin: [100, 200], textureSize: [10, 20] });
  assert.deepEqual(pairs(mesh.vertices), ['10,10', '10,20', '30,10', '30,20']);
  assert.deepEqual(pairs(mesh.uvs), ['0,0', '0,1', '1,0', '1,1']);
  terrain.dig(rect([0, 0], [64, 64]));
  assert.deepEqual([terrain.chunks(), karst.drawnChunks(terrain)], [[], [chunk]]);
});

test('bad options are named', () => {
  refuses(() => buildStrip(notched(), home, { inner: 0 }), 'invalid_argument', /options.inner/);
  refuses(() => buildStrip(notched(), home, { edges: 'new' }), 'invalid_argument', /options.edges/);
  refuses(() => buildGround(notched(), home, { textureSize: [0, 4] }), 'invalid_argument', /textureSize/);
});
