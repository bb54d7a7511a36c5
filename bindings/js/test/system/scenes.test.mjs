// run-scene.mjs against the native `karst run`, which KARST_PROGRAM names.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { buildScene } from '../../examples/scene.mjs';
import '../support.mjs';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const program = process.env.KARST_PROGRAM ?? here('../../../../build/release/karst');
const folder = mkdtempSync(join(tmpdir(), 'karst-'));
const file = join(folder, 'scene.json');
after(() => rmSync(folder, { recursive: true }));

function runNatively(text) {
  writeFileSync(file, text);
  return spawnSync(program, ['run', file, '--json', '-'], { maxBuffer: 1 << 28 });
}

function nativeChecksum(text) {
  const { stdout, stderr, status, error } = runNatively(text);
  assert.equal(status, 0, error ?? String(stderr));
  return JSON.parse(stdout).checksum;
}

function runScene(text, ...flags) {
  writeFileSync(file, text);
  return spawnSync(process.execPath, [here('../../examples/run-scene.mjs'), file, ...flags], { encoding: 'utf8' });
}

const optional = (required, others) => fc.record({ ...required, ...others }, { requiredKeys: Object.keys(required) });
// 512ths round on a tie half of the time, and thousandths have no exact double.
const number = (least, most) =>
  fc
    .constantFrom(1, 512, 1000)
    .chain((parts) => fc.noBias(fc.integer({ min: least * parts, max: most * parts })).map((n) => n / parts));
const point = fc.tuple(number(-90, 150), number(-90, 150));
const ring = fc.array(point, { maxLength: 8 });
const round = (place) => optional({ ...place, radius: number(0, 70) }, { sides: fc.integer({ min: 3, max: 300 }) });
const filled = (rings) =>
  optional(rings, { fill_rule: fc.constantFrom('even_odd', 'non_zero', 'positive', 'negative') });
const shape = fc.oneof(
  fc.record({ rect: fc.tuple(number(-90, 50), number(-90, 50), number(0, 200), number(0, 200)) }),
  round({ circle: point }),
  round({ capsule: fc.tuple(point, point) }),
  filled({ polygon: ring }),
  filled({ rings: fc.array(ring, { maxLength: 3 }) }),
);
const names = ['clay', 'soil', 'rock'];
const material = fc.constantFrom(...names);
const color = fc.constantFrom('#fA0', '#b5793a', '#00000080');
const frame = fc.integer({ min: 0, max: 2 });
const snapshotName = fc.constantFrom('a', '__proto__');
const edit = fc.oneof(
  ...['dig', 'paint', 'place', 'erase'].map((verb) =>
    optional({ [verb]: shape }, { material, frame, only: fc.subarray(names) }),
  ),
  optional({ fill: shape }, { material, frame }),
  optional({ snapshot: snapshotName }, { frame }),
  optional({ restore: snapshotName }, { frame }),
);
const scene = optional(
  {
    materials: fc.tuple(
      ...names.map((name) =>
        optional(
          { name: fc.constant(name) },
          { indestructible: fc.boolean(), hazard: fc.boolean(), color, user_data: fc.maxSafeNat() },
        ),
      ),
    ),
    terrain: fc.array(optional({ shape }, { material, at: point }), { maxLength: 4 }),
    edits: fc
      .array(edit, { minLength: 8, maxLength: 40, size: 'max' })
      .map((edits) => [{ snapshot: 'a' }, { snapshot: '__proto__' }, ...edits]),
    frames: fc.constant(3),
  },
  { options: optional({}, { snap: number(1, 3), tolerance: number(0, 2) }) },
);

test('random scenes have the native checksum', () => {
  const agrees = (json) => {
    const terrain = buildScene(json);
    assert.equal(terrain.checksum(), nativeChecksum(JSON.stringify(json)));
    terrain.dispose();
  };
  fc.assert(fc.property(scene, agrees), { numRuns: 150 });
});

test('so has ground that is nibbled until it is simplified', () => {
  const bite = (_, i) => ({
    [i % 3 ? 'dig' : 'fill']: { circle: [(i * 37.71) % 90, (i * 11.37) % 70], radius: 1 + (i % 5) },
  });
  const json = { terrain: [{ shape: { rect: [0, 0, 90, 70] } }], edits: Array.from({ length: 1500 }, bite) };
  assert.equal(buildScene(json).checksum(), nativeChecksum(JSON.stringify(json)));
});

test('the program prints the checksum alone, from any text that karst run takes', () => {
  const text =
    '\ufeff{"materials": [{"name": "a // b"}], /* " */ "terrain": [{"shape": {"circle": [1, 2], "radius": 30}}]} // end';
  const others = [
    '{}',
    '\ufeff\ufeff{\r\n// \u2028 {\r"materials": [{"name": "\\"name\\": {"}, {"name": "name"}]}\r\n',
    Buffer.from(text, 'utf16le'),
    Buffer.from(text.slice(1), 'utf16le').swap16(),
  ];
  for (const [bytes, ...flags] of [[text, '--no-simd'], ...others.map((other) => [other])]) {
    const { stdout, stderr, status } = runScene(bytes, ...flags);
    assert.deepEqual([stdout, stderr, status], [`${nativeChecksum(bytes)}\n`, '', 0]);
  }
});

test('the program names what it cannot run', () => {
  const cases = [
    ['{"terrain": [{"file": "map.png"}]}', 'terrain[0].file: "file" is not supported'],
    ['{"edit": []}', 'edit: unknown key'],
    ['{"edits": [{"dig": {"circle": [0, 0], "radius": -1}}]}', 'edits[0].dig: radius: expected'],
    ['{"edits": [{"restore": "then"}]}', 'edits[0].restore: unknown snapshot'],
    ['{"edits": [{"snapshot": "a", "frame": 0}]}', 'edits[0].frame: frame 0 never comes'],
    ['{"frames": 1000001}', 'frames: expected a whole number from 0 to 1000000'],
    ['{', ''],
  ];
  for (const [text, message] of cases) {
    const { stdout, stderr, status } = runScene(text);
    assert.deepEqual([stdout, status], ['', 2]);
    assert.ok(stderr.startsWith(`${file}: ${message}`), stderr);
  }
});

test('the program refuses what karst run refuses', () => {
  const material = (keys) => `{"materials": [{"name": "a", ${keys}}]}`;
  const cases = [
    [material('"color": "red"'), 'materials[0].color: expected a color'],
    [material('"color": "#1234"'), 'materials[0].color: expected a color'],
    [material('"color": 255'), 'materials[0].color: expected a color'],
    [material('"user_data": -1'), 'materials[0].user_data: expected a whole number'],
    [material('"user_data": 9007199254740992'), 'materials[0].user_data: expected a whole number'],
    [material('\n"n\\u0061me": "b"'), 'Parse error on line 2'],
    ['{"materials": [{"name": "\\ud800"}]}', 'materials[0].name: half of a surrogate pair'],
    ['{"background": ["#fff", "blue"]}', 'background[1]: expected a color'],
    ['{"options": {"tolerance": -0.001}}', 'options.tolerance: expected a number that is not negative'],
    [Buffer.from('{"materials": [{"name": "é"}]}', 'latin1'), 'The encoded data was not valid'],
  ];
  for (const [text, message] of cases) {
    assert.equal(runNatively(text).status, 2, message);
    const { stdout, stderr, status } = runScene(text);
    assert.deepEqual([stdout, status], ['', 2], message);
    assert.ok(stderr.startsWith(`${file}: ${message}`), stderr);
  }
});
