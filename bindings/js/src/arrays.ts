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

interface Viewable<T> extends ArrayLike<number> {
  subarray(begin: number, end: number): T;
}

const maxViews = 4096;

/** The length rounded up to a multiple of 32. */
const inWholeBlocks = (length: number): number => (length + 31) & ~31;

/** @internal The memory of a result that is written again and again, such as one array of a `MeshBuffer`. */
export class Reusable<T extends Viewable<T>> {
  /** The last array taken is the start of this one, whose length is in whole blocks. */
  all: T;
  /** By their lengths. They are kept because a new view would be garbage. */
  private views: (T | undefined)[] = [];
  private viewCount = 0;

  constructor(private readonly Kind: new (length: number) => T) {
    this.all = new Kind(0);
  }

  /** An array of exactly that length. It may share its memory with those taken before. */
  take(length: number): T {
    // Memory that was transferred to a worker has the length 0, and so is replaced even for an empty array.
    if (length >= this.all.length) {
      this.all = new this.Kind(inWholeBlocks(Math.max(length + 1, 2 * this.all.length)));
      this.dropViews();
    }
    const view = this.views[length];
    if (view !== undefined) return view;
    if (this.viewCount === maxViews) this.dropViews();
    ++this.viewCount;
    return (this.views[length] = this.all.subarray(0, length));
  }

  private dropViews(): void {
    this.views = [];
    this.viewCount = 0;
  }
}

interface ArrayKind<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): T;
  new (buffer: ArrayBuffer, at: number, length: number): T;
}

// One function serves all kinds of array. V8 is slow to look it up where several kinds pass.
// eslint-disable-next-line @typescript-eslint/unbound-method
const { set } = Uint8Array.prototype;

/**
 * @internal Copies from the library's memory into typed arrays of one kind. A copy needs a view of exactly its source,
 * so views are kept: there is no garbage as long as the sources lie at a few addresses.
 */
export class Copier<T extends Viewable<T>> {
  /** By their addresses, and then by their lengths. */
  private readonly views = new Map<number, (T | undefined)[]>();
  /** The memory that they show. It is replaced when it grows. */
  private memory: Uint8Array | undefined;
  private lastAddress = 0;
  private viewsThere: (T | undefined)[] = [];

  constructor(private readonly Kind: ArrayKind<T>) {}

  /** A new array, with a buffer of its own. */
  copy(at: number, length: number): T {
    const copy = new this.Kind(length);
    if (length > 0) set.call(copy, this.viewOf(at, length));
    return copy;
  }

  /** Overwrites an array taken from `into`. Copying whole blocks takes few views, which so stay in the cache. */
  copyInto(at: number, length: number, into: Reusable<T>): T {
    const copy = into.take(length);
    if (length > 0) set.call(into.all, this.viewOf(at, inWholeBlocks(length)));
    return copy;
  }

  private viewOf(at: number, length: number): T {
    if (at !== this.lastAddress || bytes !== this.memory) this.turnTo(at);
    const view = this.viewsThere[length];
    if (view !== undefined) return view;
    return this.makeView(at, length);
  }

  private turnTo(at: number): void {
    if (bytes !== this.memory) this.views.clear();
    this.memory = bytes;
    this.lastAddress = at;
    this.viewsThere = this.views.get(at) ?? [];
    this.views.set(at, this.viewsThere);
  }

  /** It is shorter than asked if the memory ends within its last block. */
  private makeView(at: number, length: number): T {
    const most = (bytes.length - at) / this.Kind.BYTES_PER_ELEMENT;
    const view = new this.Kind(lib.memory.buffer, at, Math.min(length, most));
    if (length < maxViews) this.viewsThere[length] = view;
    return view;
  }
}
