// Many values at once, between typed arrays and the library's memory. Nothing here makes garbage.
import { isTypedArray, refuse, within } from './error.js';
import { bytes, lib, scratch, words } from './runtime.js';
import { coordinateLimit, unitsPerPixel, xOf, yOf } from './units.js';

/** Lengths in pixels. A 32-bit float is exact below 65,536 px, and a 64-bit one everywhere. */
export type Floats = Float32Array | Float64Array;

/** @internal How many points a `PointList` has. */
export function countPoints(list: unknown, name: string): number {
  if (Array.isArray(list)) return list.length;
  if (isTypedArray(list) && list.length % 2 === 0) return list.length / 2;
  return refuse(name, 'an array of points, or a typed array of x, y, x, y', list);
}

/** @internal Copies the first `count` points of a `PointList` to scratch memory, and gives the address. */
export function putPoints(list: unknown, count: number, name: string, limit = coordinateLimit): number {
  const at = scratch(8 * count);
  const first = at >> 2;
  let i = 0;
  if (isTypedArray(list)) {
    const most = limit * unitsPerPixel;
    for (const target = words; i < count; ++i) {
      const x = Math.floor((list[2 * i] ?? NaN) * unitsPerPixel + 0.5);
      const y = Math.floor((list[2 * i + 1] ?? NaN) * unitsPerPixel + 0.5);
      if (!(Math.abs(x) < most && Math.abs(y) < most)) break; // The loop below says what is wrong with it.
      target[first + 2 * i] = x;
      target[first + 2 * i + 1] = y;
    }
  }
  try {
    for (; i < count; ++i) {
      const point = isTypedArray(list) ? list.subarray(2 * i, 2 * i + 2) : (list as unknown[])[i];
      const x = xOf(point, '', limit);
      const y = yOf(point, '', limit);
      words[first + 2 * i] = x;
      words[first + 2 * i + 1] = y;
    }
  } catch (error) {
    throw within(`${name}[${i}]`, error, i);
  }
  return at;
}

/** @internal Copies `count` points, which lie `stride` bytes apart, into an array of x, y, x, y in pixels. */
export function copyPoints<T extends Floats>(at: number, count: number, into: T, stride = 8): T {
  const source = words;
  const unit = 1 / unitsPerPixel;
  for (let i = 0, word = at >> 2; i < count; ++i, word += stride >> 2) {
    into[2 * i] = (source[word] ?? 0) * unit;
    into[2 * i + 1] = (source[word + 1] ?? 0) * unit;
  }
  return into;
}

/** The name of a typed array's kind, in any realm. */
const kindOf = (value: unknown): string => (isTypedArray(value) ? value[Symbol.toStringTag] : '');

/** @internal Checks that a caller's buffer is a typed array of one of the kinds, with room for `length` elements. */
export function checkBuffer(buffer: unknown, kinds: readonly string[], length: number, name: string): void {
  if (kinds.includes(kindOf(buffer)) && (buffer as Floats).length >= length) return;
  refuse(name, `a ${kinds.join(' or ')} with room for ${length} elements`, buffer);
}

/** @internal For `checkBuffer`. */
export const floatKinds = ['Float32Array', 'Float64Array'];
/** @internal For `checkBuffer`. */
export const byteKinds = ['Uint8Array'];

const maxViews = 4096;

/** @internal The memory of a result that is written again and again, such as one array of a `MeshBuffer`. */
export class Reusable<T extends { readonly length: number; subarray(begin: number, end: number): T }> {
  private all: T;
  /** By their lengths. They are kept because a new view would be garbage. */
  private views: (T | undefined)[] = [];
  private viewCount = 0;

  constructor(private readonly Kind: new (length: number) => T) {
    this.all = new Kind(0);
  }

  /** An array of exactly that length. It may share its memory with those taken before. */
  take(length: number): T {
    const view = this.views[length];
    return view?.length === length ? view : this.makeView(length);
  }

  private makeView(length: number): T {
    // An empty array may be one that was transferred to a worker, of which no view can be made.
    const isTooSmall = length > this.all.length || this.all.length === 0;
    if (isTooSmall) this.all = new this.Kind(Math.max(length, 2 * this.all.length, 1));
    if (isTooSmall || this.viewCount === maxViews) {
      this.views = [];
      this.viewCount = 0;
    }
    ++this.viewCount;
    return (this.views[length] = this.all.subarray(0, length));
  }
}

/**
 * @internal Copies from the library's memory into typed arrays of one kind. A copy needs a view of exactly its source,
 * so views are kept by their lengths: there is no garbage as long as the source stays at one address.
 */
export class Copier<T extends Float32Array | Uint32Array | Uint8Array> {
  private views: (T | undefined)[] = [];
  /** The memory that they show. It is replaced when it grows. */
  private memory: Uint8Array | undefined;

  constructor(private readonly Kind: new (buffer: ArrayBuffer, at: number, length: number) => T) {}

  /** Fills all of `into`. */
  copy(at: number, into: T): void {
    const { length } = into;
    if (length === 0) return;
    if (this.memory !== bytes) {
      this.memory = bytes;
      this.views = [];
    }
    let view = this.views[length];
    if (view?.byteOffset !== at) {
      view = new this.Kind(lib.memory.buffer, at, length);
      if (length < maxViews) this.views[length] = view;
    }
    into.set(view);
  }
}
