import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as karst from 'karst';
import { ground, near, refuses } from './support.mjs';

const { rect } = karst;
const anchors = [rect([0, 290], [400, 10])];
const areasOf = ({ fragments }) => fragments.map(({ terrain }) => terrain.area());

test('a cut island is found, detached and stamped back', () => {
  const terrain = ground();
  const report = terrain.dig(rect([0, 120], [400, 10]));
  const cut = terrain.checksum();
  assert.deepEqual(
    karst.findIslands(terrain, anchors).map(({ area, anchored }) => [area, anchored]),
    [
      [68000, true],
      [8000, false],
    ],
  );
  const { islands, complete } = karst.findLoose(terrain, report, anchors, { wasAnchored: false, budget: 1000 });
  assert.deepEqual([complete, islands.map(({ bounds }) => bounds)], [true, [rect([0, 100], [400, 20]).bounds]]);

  const detached = karst.detach(terrain, JSON.parse(JSON.stringify(islands)));
  assert.deepEqual([areasOf(detached), detached.report.areas], [[8000], [{ material: 1, area: -8000 }]]);
  refuses(() => karst.detach(terrain, islands), 'stale_handle');
  const [{ terrain: body, origin }] = detached.fragments;
  karst.stamp(terrain, body, { position: origin });
  assert.equal(terrain.checksum(), cut);
});

test('erasing indestructible ground frees what it held', () => {
  const terrain = ground();
  const peg = rect([0, 90], [10, 10]);
  terrain.fill(peg, terrain.addMaterial({ indestructible: true }));
  assert.deepEqual(
    karst.findLoose(terrain, terrain.erase(peg)).islands.map(({ area }) => area),
    [80000],
  );
});

test('ground is split, sliced and shattered', () => {
  const terrain = ground();
  terrain.dig(rect([100, 0], [10, 400]));
  assert.deepEqual(areasOf(karst.split(terrain)), [20000]);
  assert.deepEqual(areasOf(karst.slice(terrain, [0, 250], [1, 250])), [14500]);
  const shards = areasOf(karst.shatter(terrain, rect([200, 100], [100, 100]), { cells: 5, seed: 2 ** 40 }));
  assert.equal(shards.length, 5);
  near(
    shards.reduce((a, b) => a + b),
    10000,
    1,
  );
});

test('crumbs go by their area in px²', () => {
  const terrain = ground();
  const { changed } = terrain.fill(rect([10, 10], [3, 3]));
  assert.deepEqual(karst.removeCrumbs(terrain, changed, { minArea: 9 }).areas, []);
  assert.deepEqual(karst.removeCrumbs(terrain, changed, { minArea: 9.01 }).areas, [{ material: 1, area: -9 }]);
});

test("moments are a right triangle's own, about its true centroid", () => {
  for (const [a, b] of [
    [10, 20],
    [-20, -10],
  ]) {
    const terrain = new karst.Terrain();
    terrain.fill(
      karst.polygon([
        [0, 0],
        [a, 0],
        [0, b],
      ]),
    );
    const { area, centroid, inertia } = karst.moments(terrain);
    assert.equal(area, 100);
    near(centroid.x, a / 3, 1e-12);
    near(centroid.y, b / 3, 1e-12);
    near(inertia, (area * (a * a + b * b)) / 18, 1e-9);
    assert.deepEqual(karst.moments(terrain, []), { area: 0, centroid: { x: 0, y: 0 }, inertia: 0 });
  }
});

test('floating ground that an edit did not touch stays, wherever the chunks lie', () => {
  for (const y of [32, 5]) {
    const terrain = new karst.Terrain();
    terrain.fill(karst.rect({ x: 0, y }, { x: 900, y: 500 }));
    terrain.fill(karst.rect({ x: 130, y: y - 30 }, { x: 60, y: 6 }));
    const anchors = [karst.rect({ x: 0, y: 490 }, { x: 900, y: 50 })];
    const dug = terrain.dig(karst.circle({ x: 160, y }, 10));
    terrain.dig(karst.circle({ x: 700, y }, 10));
    assert.deepEqual(karst.findLoose(terrain, dug, anchors).islands, []);
  }
});

test('a search goes on in later frames, and again after a rollback', () => {
  const terrain = new karst.Terrain();
  terrain.fill(karst.rect({ x: 0, y: 0 }, { x: 6000, y: 20 }));
  const anchors = [karst.rect({ x: 0, y: 0 }, { x: 5, y: 20 })];
  const search = new karst.LooseSearch();
  search.add(terrain, terrain.dig(karst.rect({ x: 2990, y: 0 }, { x: 10, y: 20 })));
  assert.equal(search.run(terrain, anchors, { budget: 10 }).complete, false);
  const saved = search.snapshot();
  const play = () => {
    const frames = [];
    while (!search.finished())
      frames.push(search.run(terrain, anchors, { budget: 10 }).islands.map(({ area }) => area));
    return frames;
  };
  const first = play();
  assert.deepEqual(first.flat(), [3000 * 20]);
  search.restore(saved);
  assert.deepEqual(play(), first);

  const bytes = new karst.Match().add('search', saved).save();
  new karst.Match().add('search', search).load(bytes);
  assert.deepEqual([search.checksum(), karst.saveKind(search.save())], [saved.checksum(), 'loose_search']);
  assert.deepEqual(play(), first);

  search.load(saved.save());
  const falling = new karst.FallingIslands();
  let frames = 0;
  for (; !search.finished(); frames++) falling.runSearch(terrain, search, anchors, { budget: 10 });
  assert.deepEqual([frames, terrain.area()], [first.length, 2990 * 20]);
});

test('an old report is right until it is refused, in the terrain and in a snapshot', () => {
  const terrain = new karst.Terrain();
  for (const [x, y, width, height] of [
    [0, 200, 4000, 100],
    [20, 100, 10, 100],
    [35, 150, 20, 5],
  ])
    terrain.fill(rect([x, y], [width, height]));
  const floor = [rect([0, 290], [400, 10])];
  const cut = terrain.dig(rect([18, 150], [14, 10]));
  const fallen = (view) => karst.findLoose(view, cut, floor).islands.map(({ area }) => area);
  const kept = terrain.snapshot();
  for (let later = 0; later < 256; later++) {
    assert.deepEqual(fallen(terrain), [500]);
    if (later < 16) assert.deepEqual(fallen(terrain.snapshot()), [500]);
    terrain.dig(rect([100 + 10 * later, 198], [4, 4]));
  }
  refuses(() => fallen(terrain), 'stale_handle');
  refuses(() => fallen(ground()), 'stale_handle');
  terrain.restore(kept);
  refuses(() => fallen(terrain), 'stale_handle');
  terrain.dispose();
  assert.deepEqual(fallen(kept), [500]);
  assert.deepEqual(cut, JSON.parse(JSON.stringify(cut)));
});

test('an anchored crumb stays, and a resting body joins the ground', () => {
  const terrain = new karst.Terrain();
  const peg = karst.rect({ x: 10, y: 10 }, { x: 1, y: 1 });
  const placed = terrain.fill(peg);
  assert.deepEqual(karst.removeCrumbs(terrain, placed.changed, {}, [peg]).areas, []);
  assert.deepEqual(karst.removeCrumbsNear(terrain, placed).areas, [{ material: 1, area: -1 }]);

  const body = new karst.Terrain();
  body.fill(karst.rect({ x: 0, y: 0 }, { x: 10, y: 10 }));
  terrain.fill(karst.rect({ x: 0, y: 100 }, { x: 100, y: 10 }));
  karst.stamp(terrain, body, { position: { x: 20, y: 89.5 } });
  assert.equal(karst.findIslands(terrain).length, 1);
  karst.stamp(terrain, body, { position: { x: 50, y: 89.5 } }, { reach: 0 });
  assert.equal(karst.findIslands(terrain).length, 2);
});
