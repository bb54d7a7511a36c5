// Times `artillery` in Node beside karst-bench's row for the same craters, and weighs the garbage of busy frames.
// node near-native.mjs [--repeats 5] [--no-simd] [--native PATH-OF-KARST-BENCH]
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { MeshBuffer, Terrain, buildMesh, circle, init, rect, unitsPerPixel } from 'karst';
import { clock } from './clock.mjs';
import { busyFrames, callsPerFrame, garbageOf } from './garbage.mjs';

const { values: options } = parseArgs({
  options: {
    repeats: { type: 'string', default: '5' },
    'no-simd': { type: 'boolean' },
    native: { type: 'string', default: fileURLToPath(new URL('../../../build/release/karst-bench', import.meta.url)) },
  },
});
const repeats = Number(options.repeats);
if (!(Number.isInteger(repeats) && repeats > 0)) throw new Error('--repeats must be a positive whole number');
const { simd } = await init(options['no-simd'] ? { simd: false } : {});

/** The numbers of C++'s `std::mt19937_64`, with that standard's constants, so that both sides get the same craters. */
function* mersenneTwister(seed) {
  const state = new BigUint64Array(312);
  state[0] = BigInt(seed);
  for (let i = 1; i < 312; ++i) state[i] = 6364136223846793005n * (state[i - 1] ^ (state[i - 1] >> 62n)) + BigInt(i);
  for (let i = 0; ; i = (i + 1) % 312) {
    const joined = (state[i] & ~0x7fffffffn) | (state[(i + 1) % 312] & 0x7fffffffn);
    let value = (state[i] = state[(i + 156) % 312] ^ (joined >> 1n) ^ ((joined & 1n) * 0xb5026f5aa96619e9n));
    value ^= (value >> 29n) & 0x5555555555555555n;
    value ^= (value << 17n) & 0x71d67fffeda60000n;
    value ^= (value << 37n) & 0xfff7eee000000000n;
    yield value ^ (value >> 43n);
  }
}

// As `artillery` in bench/workloads.cpp.
const [width, height, count, sides] = [8192, 2048, 20000, 32];
const random = mersenneTwister(count);
const between = (low, high) =>
  low + Number(random.next().value % BigInt((high - low) * unitsPerPixel + 1)) / unitsPerPixel;
const craters = Array.from({ length: count }, () => ({
  centre: { x: between(0, width), y: between(0, height) },
  radius: between(8, 40),
}));
const brushOf = ({ centre, radius }) => circle(centre, radius, sides);

/**
 * The microseconds of a crater with its meshes, and the area that is left. Natively the brushes are made beforehand.
 * Here they are made a few hundred at a time with the clock stopped, since the package keeps only the latest ready.
 */
function inNode({ buffer, timesBrushes = false } = {}) {
  const terrain = new Terrain();
  terrain.fill(rect([0, 0], [width, height]));
  let time = 0;
  for (let first = 0; first < count; first += 256) {
    const before = clock();
    const brushes = craters.slice(first, first + 256).map(brushOf);
    const start = timesBrushes ? before : clock();
    digAll(terrain, brushes, buffer);
    time += clock() - start;
  }
  const outcome = { time: time / count, area: terrain.area() };
  terrain.dispose();
  return outcome;
}

function digAll(terrain, brushes, buffer) {
  for (const brush of brushes) {
    for (const chunk of terrain.dig(brush).changed) buildMesh(terrain, chunk, undefined, buffer);
  }
}

function natively() {
  const flags = ['--benchmark_filter=^artillery/karst$', '--benchmark_format=json', '--benchmark_min_time=0.3'];
  const [row] = JSON.parse(execFileSync(options.native, flags, { stdio: ['ignore', 'pipe', 'ignore'] })).benchmarks;
  return { time: 1e6 * row.each, area: row.outcome };
}

const buffer = new MeshBuffer();
const rows = [
  { name: 'native', play: natively },
  { name: 'Node', target: 2.5, play: () => inNode() },
  { name: 'Node, into a MeshBuffer', target: 1.7, play: () => inNode({ buffer }) },
  { name: 'The same, and making the brush', play: () => inNode({ buffer, timesBrushes: true }) },
];

const best = [];
for (let repeat = 0; repeat < repeats; ++repeat) {
  rows.forEach(({ play }, i) => {
    const outcome = play();
    if (!(best[i]?.time < outcome.time)) best[i] = outcome;
  });
}
console.log(`artillery: best of ${repeats}, Node ${process.versions.node}, ${simd ? 'with' : 'without'} SIMD`);
rows.forEach(({ name, target }, i) => {
  const { time, area } = best[i];
  if (Math.abs(area - best[0].area) > 1e-3)
    throw new Error(`${name} leaves another area: ${area}, not ${best[0].area}`);
  const ratio = time / best[0].time;
  const verdict = target ? `; the target of ${target}x is ${ratio <= target ? 'met' : 'missed'}` : '';
  console.log(
    `  ${name.padEnd(34)}${time.toFixed(1).padStart(8)} us per crater, ${ratio.toFixed(2)}x native${verdict}`,
  );
});

console.log(`garbage: bytes for a frame of ${callsPerFrame}, with what measuring takes`);
for (const busy of busyFrames())
  console.log(`  ${busy.name.padEnd(34)}${(await garbageOf(busy)).toFixed(0).padStart(8)}`);
