// Projectiles and their hits between typed arrays and the library's memory. Nothing here makes garbage: the loops read
// and write words themselves, since a fraction that passes from one function to another is put on the heap.
import { Reusable, copyPoints, type Floats } from './arrays.js';
import { refuse } from './error.js';
import { layouts } from './library.js';
import { bytes, words } from './runtime.js';
import { finePerPixel } from './velocity.js';

const hitLayout = layouts.karst_projectile_hit;
const trigOne = 2 ** 30;

/** Copies `count` speeds, which lie `stride` bytes apart, to every `step`th element from `first` on. */
function copySpeeds(at: number, count: number, stride: number, into: Float64Array, first: number, step: number): void {
  const source = words;
  for (let i = 0, word = at >> 2; i < count; ++i, word += stride >> 2) {
    into[first + i * step] = ((source[word + 1] ?? 0) * 2 ** 32 + ((source[word] ?? 0) >>> 0)) / finePerPixel;
  }
}

/** @internal As x, y, x, y. */
export function copyVelocities(at: number, count: number, stride: number, into: Float64Array): Float64Array {
  copySpeeds(at, count, stride, into, 0, 2);
  copySpeeds(at + 8, count, stride, into, 1, 2);
  return into;
}

/** @internal The other way. */
export function writeVelocities(values: Floats, count: number, at: number, stride: number): void {
  const target = words;
  for (let i = 0; i < 2 * count; ++i) {
    const fine = Math.round((values[i] ?? NaN) * finePerPixel);
    if (!(Math.abs(fine) < 2 ** 62)) refuse(`velocities[${i >> 1}]`, 'finite and not huge', values[i]);
    const word = (at + (i >> 1) * stride + (i & 1) * 8) >> 2;
    target[word] = fine % 2 ** 32;
    target[word + 1] = Math.floor(fine / 2 ** 32);
  }
}

/** @internal */
export function copyBytes(at: number, stride: number, into: Uint8Array): Uint8Array {
  for (let i = 0; i < into.length; ++i) into[i] = bytes[at + i * stride] ?? 0;
  return into;
}

/** @internal */
export function copyWords(at: number, stride: number, into: Uint32Array): Uint32Array {
  for (let i = 0; i < into.length; ++i) into[i] = words[(at + i * stride) >> 2] ?? 0;
  return into;
}

/**
 * The bounces, landings, stickings and burials of one step, in the order of index and then of time. Each array has an
 * entry for each hit. The next step overwrites them.
 */
export class ProjectileHits {
  count = 0;
  indices: Uint32Array = new Uint32Array(0);
  userData: Uint32Array = new Uint32Array(0);
  /** Where the centres were, as x, y, x, y. */
  positions: Float64Array = new Float64Array(0);
  /** Out of the ground, as x, y, x, y. It is (0, 0) for one that is buried. */
  normals: Float64Array = new Float64Array(0);
  /** How fast they came towards the surface. */
  speeds: Float64Array = new Float64Array(0);
  materials: Uint8Array = new Uint8Array(0);

  private readonly memory = {
    indices: new Reusable(Uint32Array),
    userData: new Reusable(Uint32Array),
    positions: new Reusable(Float64Array),
    normals: new Reusable(Float64Array),
    speeds: new Reusable(Float64Array),
    materials: new Reusable(Uint8Array),
  };

  /** @internal Copies `count` of C's `karst_projectile_hit`. */
  copy(first: number, count: number): this {
    const { memory } = this;
    const { offsets, size } = hitLayout;
    this.count = count;
    this.indices = copyWords(first + offsets.index, size, memory.indices.take(count));
    this.userData = copyWords(first + offsets.userData, size, memory.userData.take(count));
    this.positions = copyPoints(first + offsets.position, count, memory.positions.take(2 * count), size);
    this.materials = copyBytes(first + offsets.material, size, memory.materials.take(count));
    this.speeds = memory.speeds.take(count);
    copySpeeds(first + offsets.speed, count, size, this.speeds, 0, 1);
    const normals = (this.normals = memory.normals.take(2 * count));
    for (let i = 0; i < 2 * count; ++i) {
      normals[i] = (words[((first + (i >> 1) * size + offsets.normal) >> 2) + (i & 1)] ?? 0) / trigOne;
    }
    return this;
  }
}
