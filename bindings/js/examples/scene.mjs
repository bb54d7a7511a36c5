// Builds the terrain of a scene of shapes and edits, by the rules of `karst run`. docs/scenes.md describes the format.
import { KarstError, Terrain, capsule, circle, polygons, rect, transform } from 'karst';

export class SceneError extends Error {}

const verbs = ['dig', 'fill', 'paint', 'place', 'erase'];
const fillRules = ['even_odd', 'non_zero', 'positive', 'negative'];

/** A JSON value that knows its place in the file. */
class Value {
  constructor(json, place) {
    this.json = json;
    this.place = place;
  }

  fail(cause) {
    throw new SceneError(this.place ? `${this.place}: ${cause}` : cause);
  }

  /** Runs `body`, and places the library's errors here. */
  within(body) {
    try {
      return body();
    } catch (error) {
      if (error instanceof KarstError) this.fail(error.message);
      throw error;
    }
  }

  allowKeys(keys) {
    if (typeof this.json !== 'object' || this.json === null || Array.isArray(this.json))
      this.fail('expected an object');
    const unknown = Object.keys(this.json).find((key) => !keys.includes(key));
    if (unknown !== undefined) this.at(unknown).fail(`unknown key "${unknown}"; the keys here are ${keys.join(', ')}`);
  }

  whichKey(keys) {
    const found = keys.filter((key) => this.find(key));
    return found.length === 1 ? found[0] : this.fail(`expected exactly one of ${keys.join(', ')}`);
  }

  find(key) {
    return Object.hasOwn(this.json, key) ? new Value(this.json[key], this.place ? `${this.place}.${key}` : key) : null;
  }

  at(key) {
    return this.find(key) ?? this.fail(`the key "${key}" is missing`);
  }

  items(count) {
    if (!Array.isArray(this.json)) this.fail('expected a list');
    if (count !== undefined && this.json.length !== count) this.fail(`expected a list of ${count}`);
    return this.json.map((item, i) => new Value(item, `${this.place}[${i}]`));
  }

  list(key) {
    return this.find(key)?.items() ?? [];
  }

  as(type) {
    // With the flag u, a whole pair is one character outside this range.
    if (typeof this.json === 'string' && /[\ud800-\udfff]/u.test(this.json)) this.fail('half of a surrogate pair');
    return typeof this.json === type ? this.json : this.fail(`expected a ${type}`);
  }

  integer(least, most) {
    const fits = Number.isInteger(this.json) && least <= this.json && this.json <= most;
    return fits ? this.json : this.fail(`expected a whole number from ${least} to ${most}`);
  }

  numbers(count) {
    return this.items(count).map((item) => item.as('number'));
  }

  distance() {
    return this.as('number') >= 0 ? this.json : this.fail('expected a number that is not negative');
  }

  /** As 0xRRGGBBAA. */
  color() {
    const digits = typeof this.json === 'string' && /^#([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.exec(this.json)?.[1];
    if (!digits) this.fail('expected a color such as "#b5793a"');
    return parseInt((digits.length === 3 ? digits.replace(/./g, '$&$&') : digits).padEnd(8, 'f'), 16);
  }

  choice(kind, names) {
    const index = names.indexOf(this.as('string'));
    return index >= 0 ? index : this.fail(`unknown ${kind} "${this.json}"; there are: ${names.join(', ') || 'none'}`);
  }
}

function readShape(value) {
  const round = ['radius', 'sides'];
  const keysOf = { rect: [], circle: round, capsule: round, polygon: ['fill_rule'], rings: ['fill_rule'] };
  value.allowKeys([...Object.keys(keysOf), ...round, 'fill_rule']);
  const kind = value.whichKey(Object.keys(keysOf));
  value.allowKeys([kind, ...keysOf[kind]]);
  const data = value.at(kind);
  const points = (list, count) => list.items(count).map((point) => point.numbers(2));
  return value.within(() => {
    if (kind === 'rect') {
      const [x, y, width, height] = data.numbers(4);
      return rect([x, y], [width, height]);
    }
    if (kind === 'polygon' || kind === 'rings') {
      const rings = (kind === 'polygon' ? [data] : data.items()).map((ring) => points(ring));
      return polygons(rings, fillRules[value.find('fill_rule')?.choice('fill rule', fillRules) ?? 0]);
    }
    const radius = value.at('radius').as('number');
    const sides = value.find('sides')?.integer(3, 65536);
    return kind === 'circle' ? circle(data.numbers(2), radius, sides) : capsule(...points(data, 2), radius, sides);
  });
}

function createTerrain(options) {
  if (!options) return new Terrain();
  options.allowKeys(['snap', 'tolerance']);
  const [snap, tolerance] = ['snap', 'tolerance'].map((key) => options.find(key)?.distance());
  return options.within(() => new Terrain({ snap, tolerance }));
}

/** Defines the materials, and returns their names in the order of their ids. */
function addMaterials(terrain, list) {
  if (!list) return ['soil'];
  if (list.items().length === 0) list.fail('the list is empty; name a material, or leave the list out');
  const names = [];
  for (const entry of list.items()) {
    entry.allowKeys(['name', 'color', 'indestructible', 'can_fall', 'hardness', 'hazard', 'user_data']);
    const name = entry.at('name').as('string');
    if (name === '' || names.includes(name)) entry.at('name').fail('the name is empty or repeated');
    const material = {
      name,
      indestructible: entry.find('indestructible')?.as('boolean'),
      canFall: entry.find('can_fall')?.as('boolean'),
      hardness: entry.find('hardness')?.as('number'),
      hazard: entry.find('hazard')?.as('boolean'),
      color: entry.find('color')?.color(),
      userData: entry.find('user_data')?.integer(0, Number.MAX_SAFE_INTEGER),
    };
    entry.within(() => (names.length === 0 ? terrain.setMaterial(1, material) : terrain.addMaterial(material)));
    names.push(name);
  }
  return names;
}

function layDown(terrain, entry, materialOf) {
  entry.allowKeys(['shape', 'material', 'at', 'file', 'layers', 'colors']);
  for (const key of ['file', 'layers', 'colors']) {
    entry.find(key)?.fail(`"${key}" is not supported here, only shapes and edits; karst run reads files`);
  }
  const shape = readShape(entry.at('shape'));
  const position = entry.find('at')?.numbers(2);
  entry.within(() =>
    terrain.place(position ? transform(shape, { position }) : shape, materialOf(entry.find('material'))),
  );
}

function takeStep(terrain, step, materialOf, snapshots) {
  const kind = step.whichKey([...verbs, 'snapshot', 'restore']);
  const value = step.at(kind);
  if (verbs.includes(kind)) {
    step.allowKeys([kind, 'frame', 'material', ...(kind === 'fill' ? [] : ['only'])]);
    const material = materialOf(step.find('material'));
    const edit = { kind, shape: readShape(value), material, only: step.find('only')?.items().map(materialOf) };
    value.within(() => terrain.apply(edit));
    return;
  }
  step.allowKeys([kind, 'frame']);
  const name = value.as('string');
  if (kind === 'snapshot') {
    snapshots.get(name)?.dispose();
    snapshots.set(name, terrain.snapshot());
  } else {
    if (!snapshots.has(name)) value.choice('snapshot', [...snapshots.keys()]);
    terrain.restore(snapshots.get(name));
  }
}

/** The edits in the order in which they happen. */
function orderedSteps(scene) {
  const frames = scene.find('frames')?.integer(0, 1_000_000) ?? 0;
  const frameOf = (step) => {
    step.allowKeys([...verbs, 'snapshot', 'restore', 'material', 'only', 'frame']);
    const frame = step.find('frame')?.integer(0, 2 ** 31 - 1);
    if (frame >= frames) step.at('frame').fail(`frame ${frame} never comes: the scene has ${frames}, counted from 0`);
    return frame ?? 0;
  };
  const steps = scene.list('edits').map((step) => ({ step, frame: frameOf(step) }));
  return steps.sort((a, b) => a.frame - b.frame).map(({ step }) => step);
}

function checkGradient(value) {
  for (const end of Array.isArray(value.json) ? value.items(2) : [value]) end.color();
}

/** Keys that cannot change the ground. They are not played, and only the colours are checked. */
export const passedOver = ['anchors', 'platforms', 'actors', 'probes', 'background', 'cave_color'];

/** The terrain after all edits. The caller disposes of it. */
export function buildScene(json) {
  const scene = new Value(json, '');
  scene.allowKeys(['materials', 'terrain', 'edits', 'frames', 'options', ...passedOver]);
  for (const key of ['background', 'cave_color']) if (scene.find(key)) checkGradient(scene.at(key));
  const terrain = createTerrain(scene.find('options'));
  const snapshots = new Map();
  try {
    const names = addMaterials(terrain, scene.find('materials'));
    const materialOf = (name) => (name ? name.choice('material', names) + 1 : 1);
    for (const entry of scene.list('terrain')) layDown(terrain, entry, materialOf);
    for (const step of orderedSteps(scene)) takeStep(terrain, step, materialOf, snapshots);
    return terrain;
  } catch (error) {
    terrain.dispose();
    throw error;
  } finally {
    for (const snapshot of snapshots.values()) snapshot.dispose();
  }
}
