import { ask, bool, int, named, output, pointed } from './codec.js';
import { refuse } from './error.js';
import { call, lib, outsideCalls, putWords, readWords } from './runtime.js';
import { area, bounds, unitsPerPixel, type Box, type Point } from './units.js';

/** One closed ring of a shape, and its place in the nesting tree. */
export interface Ring {
  /** The first is not repeated at the end. */
  points: Point[];
  /** The index of the ring directly around it, or -1. */
  parent: number;
  /** 0 for an outermost ring, 1 for its holes, 2 for an island in a hole, and so on. */
  depth: number;
  isHole: boolean;
}

const pointWords = 2;
const ringWords = 4;

const copyOf = (stride: number) => pointed((first, count) => readWords(first, stride * count));

interface ShapeInfo {
  area: number;
  points: readonly number[];
  rings: readonly number[];
  bounds: Box | null;
  isConvex: boolean;
}

const shapeInfo = output<ShapeInfo>('karst_shape_info', {
  area: named('twice_area', area),
  points: copyOf(pointWords),
  rings: copyOf(ringWords),
  bounds,
  isConvex: bool,
});

// A shape's data lives in JavaScript, so that nobody has to dispose of a brush. The library's copies are a cache,
// which is emptied when it is full. A few shapes may be of any size, so that a large one is not copied for each query.
const cache = { copies: [] as Copy[], words: 0 };

/** The library's copy of a shape. Its handle is 0 once it has left the cache. */
interface Copy {
  handle: number;
}

const isFull = (): boolean => cache.copies.length >= (cache.words < 1 << 19 ? 1024 : 8);

function makeRoom(): void {
  if (!isFull()) return;
  for (const copy of cache.copies.splice(0)) {
    lib.karst_shape_destroy(copy.handle);
    copy.handle = 0;
  }
  cache.words = 0;
}

function remember(info: ShapeInfo, copy: Copy): Copy {
  cache.copies.push(copy);
  cache.words += info.points.length;
  if (isFull()) outsideCalls(makeRoom); // A call that is under way may hold handles.
  return copy;
}

/** Gives the library a new copy of a shape that has left the cache. */
function rebuild(info: ShapeInfo, copy: Copy): void {
  const { points, rings } = info;
  copy.handle = ask(int, (out) =>
    lib.karst_js_shape(putWords(points), points.length / pointWords, putWords(rings), rings.length / ringWords, out),
  );
  remember(info, copy);
}

const sameWords = (a: readonly number[], b: readonly number[]): boolean =>
  a.length === b.length && a.every((v, i) => v === b[i]);

/**
 * Any number of polygons with holes, always valid. An outer ring has positive shoelace area and is followed by its
 * holes, which have negative area. A shape never changes, and needs no disposal.
 */
export class Shape {
  private constructor(
    private readonly info: ShapeInfo,
    private readonly copy: Copy,
  ) {}

  /** @internal Makes a call that gives a shape. */
  static make(body: (out: number) => number): Shape {
    return call(() => {
      const handle = ask(int, body);
      const info = ask(shapeInfo, (out) => lib.karst_shape_get_info(handle, out));
      return new Shape(info, remember(info, { handle }));
    });
  }

  /** @internal Valid until the outermost call ends. */
  get handle(): number {
    if (this.copy.handle === 0) rebuild(this.info, this.copy);
    return this.copy.handle;
  }

  /** In px². */
  get area(): number {
    return this.info.area;
  }

  /** Null for the empty shape. */
  get bounds(): Box | null {
    const box = this.info.bounds;
    return box && { min: { ...box.min }, max: { ...box.max } };
  }

  get isEmpty(): boolean {
    return this.info.rings.length === 0;
  }

  /** Whether it is one convex ring. */
  get isConvex(): boolean {
    return this.info.isConvex;
  }

  /** A fresh copy of its rings. */
  rings(): Ring[] {
    const { points, rings } = this.info;
    const pixels = (word: number) => (points[word] ?? 0) / unitsPerPixel;
    return Array.from({ length: rings.length / ringWords }, (_, ring) => {
      const [first = 0, count = 0, parent = 0, depth = 0] = rings.slice(ringWords * ring, ringWords * (ring + 1));
      const corner = (_: unknown, i: number) => ({ x: pixels(2 * (first + i)), y: pixels(2 * (first + i) + 1) });
      return { points: Array.from({ length: count }, corner), parent, depth, isHole: depth % 2 === 1 };
    });
  }

  /** Whether both have the same rings. */
  equals(other: Shape): boolean {
    if (!(other instanceof Shape)) refuse('other', 'a Shape', other);
    return sameWords(this.info.rings, other.info.rings) && sameWords(this.info.points, other.info.points);
  }
}
