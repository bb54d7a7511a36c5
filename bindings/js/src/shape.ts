import { ask, bool, named, output, pointed } from './codec.js';
import { refuse } from './error.js';
import { layouts } from './library.js';
import { call, check, enter, leave, lib, outsideCalls, putWords, readWord, readWords, scratch } from './runtime.js';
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

/** A call that writes a new handle of a shape at `out`. */
type Recipe = (out: number) => number;

/** The library's copy of a shape. Its handle is 0 once it has left the cache. */
interface Copy {
  handle: number;
  readonly points: number;
}

// A shape lives in JavaScript, as a recipe, so that nobody has to dispose of a brush. The library's copies are a cache,
// which drops its older half when it is full. A few shapes may be of any size, so that a large one is not copied for
// each query.
const cache = { copies: [] as Copy[], points: 0 };

const isFull = (): boolean => cache.copies.length >= (cache.points < 1 << 18 ? 1024 : 8);

function makeRoom(): void {
  while (isFull()) {
    for (const copy of cache.copies.splice(0, cache.copies.length >> 1)) {
      lib.karst_shape_destroy(copy.handle);
      copy.handle = 0;
      cache.points -= copy.points;
    }
  }
}

/** Has the library make a copy. It stays in the cache at least until the outermost call ends. */
function makeCopy(recipe: Recipe): Copy {
  const frame = enter();
  try {
    const out = scratch(shapeInfo.size);
    check(recipe(out));
    const handle = readWord(out);
    check(lib.karst_shape_get_info(handle, out));
    const copy = { handle, points: readWord(out + layouts.karst_shape_info.offsets.pointCount) };
    cache.copies.push(copy);
    cache.points += copy.points;
    if (isFull()) outsideCalls(makeRoom);
    return copy;
  } finally {
    leave(frame);
  }
}

const readInfo = (handle: number): ShapeInfo => ask(shapeInfo, (out) => lib.karst_shape_get_info(handle, out));

function recipeOf({ points, rings }: ShapeInfo): Recipe {
  return (out) =>
    lib.karst_js_shape(putWords(points), points.length / pointWords, putWords(rings), rings.length / ringWords, out);
}

const sameWords = (a: readonly number[], b: readonly number[]): boolean =>
  a.length === b.length && a.every((v, i) => v === b[i]);

/**
 * Any number of polygons with holes, always valid. An outer ring has positive shoelace area and is followed by its
 * holes, which have negative area. A shape never changes, and needs no disposal.
 */
export class Shape {
  private constructor(
    private readonly recipe: Recipe,
    private readonly known: { copy: Copy; info: ShapeInfo | undefined },
  ) {}

  /** @internal Makes a call that gives a shape, and keeps its rings. */
  static make(body: Recipe): Shape {
    return call(() => {
      const copy = makeCopy(body);
      const info = readInfo(copy.handle);
      return new Shape(recipeOf(info), { copy, info });
    });
  }

  /**
   * @internal The same for a call that takes nothing but numbers, and so can be repeated at any time. Most such shapes
   * are brushes, whose rings nobody asks for, so those are read only then.
   */
  static fromNumbers(recipe: Recipe): Shape {
    return new Shape(recipe, { copy: makeCopy(recipe), info: undefined });
  }

  /** @internal Valid until the outermost call ends. */
  get handle(): number {
    const { known } = this;
    if (known.copy.handle === 0) known.copy = makeCopy(this.recipe);
    return known.copy.handle;
  }

  private get info(): ShapeInfo {
    return (this.known.info ??= call(() => readInfo(this.handle)));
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
