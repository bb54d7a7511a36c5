// Times `finger` with triangles against clipper-lib with poly2tri, then counts each stack's failures in trial games.
// node finger.mjs [--repeats 5] [--games 400] [--no-simd]
import { parseArgs } from 'node:util';
import { init } from 'karst';
import { clock } from './clock.mjs';
import { KarstMap, recipe, strokesPerMap, wander } from './stacks.mjs';

const { values: options } = parseArgs({
  options: {
    repeats: { type: 'string', default: '5' },
    games: { type: 'string', default: '400' },
    'no-simd': { type: 'boolean' },
  },
});
const [repeats, games] = [options.repeats, options.games].map(Number);
if (!(Number.isInteger(repeats) && repeats > 0 && Number.isInteger(games) && games >= 0)) {
  throw new Error('--repeats must be a positive whole number, and --games a whole number');
}
const { simd } = await init(options['no-simd'] ? { simd: false } : {});

// Games give Clipper whole pixels, or scale them up. At 256 it has karst's own grid, and the very same brushes.
const stacks = [
  { name: `karst, ${simd ? 'with' : 'without'} SIMD`, Stack: KarstMap, tolerance: 0 },
  { name: 'clipper-lib + poly2tri, 1/256 px', Stack: recipe(256), tolerance: 1e-4 },
  { name: 'clipper-lib + poly2tri, whole px', Stack: recipe(1), tolerance: 1e-2 },
];

/** The microseconds of all edits, and the area left on all maps. Making a map is not timed. */
function play(Stack, edits) {
  const outcome = { time: 0, area: 0, threw: 0 };
  for (let first = 0; first < edits.length; first += strokesPerMap) {
    const map = new Stack();
    const start = clock();
    for (const edit of edits.slice(first, first + strokesPerMap)) {
      try {
        map.dig(edit);
      } catch {
        ++outcome.threw;
      }
    }
    outcome.time += clock() - start;
    outcome.area += map.area();
    map.dispose();
  }
  return outcome;
}

function time() {
  const strokes = wander(0, 3000);
  const edits = stacks.map(({ Stack }) => strokes.map(Stack.prepare));
  const best = [];
  for (let repeat = 0; repeat < repeats; ++repeat) {
    stacks.forEach(({ Stack }, i) => {
      const outcome = play(Stack, edits[i]);
      if (!(best[i]?.time < outcome.time)) best[i] = outcome;
    });
  }
  console.log(`finger: ${strokes.length} edits with triangles, best of ${repeats}, Node ${process.versions.node}`);
  stacks.forEach(({ name, tolerance }, i) => {
    const { time, area, threw } = best[i];
    if (!(Math.abs(area / best[0].area - 1) <= tolerance)) throw new Error(`${name} leaves another area: ${area}`);
    const each = (time / strokes.length).toFixed(1).padStart(8);
    const ratio = i === 0 ? '' : `; karst is ${(time / best[0].time).toFixed(1)}x as fast`;
    console.log(`  ${name.padEnd(34)}${each} us per edit, ${threw} edits threw${ratio}`);
  });
  if (best[0].threw > 0) process.exitCode = 1;
}

/** A game ends at its first exception. One that lasts is wrong if its last triangles do not add up to its outline. */
function trial(Stack, seed) {
  const edits = wander(seed, strokesPerMap).map(Stack.prepare);
  const map = new Stack();
  try {
    for (const edit of edits) map.dig(edit);
    return Math.abs(map.areaOfTriangles() - map.area()) < 1e-6 ? 'sound' : 'wrong';
  } catch {
    return 'threw';
  } finally {
    map.dispose();
  }
}

function countFailures() {
  console.log(`failures in ${games} games of up to ${strokesPerMap} strokes`);
  for (const { name, Stack } of stacks) {
    const counts = { sound: 0, threw: 0, wrong: 0 };
    for (let seed = 1; seed <= games; ++seed) ++counts[trial(Stack, seed)];
    console.log(`  ${name.padEnd(34)}${counts.threw} threw, ${counts.wrong} ended with wrong triangles`);
    if (Stack === KarstMap && counts.sound < games) process.exitCode = 1;
  }
}

time();
if (games > 0) countFailures();
