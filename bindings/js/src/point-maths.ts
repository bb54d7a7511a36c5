// Sums on points that round as C++ does, to 1/256 px, and numbers by chance that are the same in every engine.
import { ask, int, whole } from './codec.js';
import { call, check, lib, readWord, scratch, writeWord } from './runtime.js';
import { length, offsetLimit, part, point, xOf, yOf, type Point, type PointLike } from './units.js';

const pair = (value: PointLike, name: string): [number, number] => [
  xOf(value, name, offsetLimit),
  yOf(value, name, offsetLimit),
];

const ratio = (numerator: number, denominator: number): [number, number] => [
  int.encode(numerator, 'numerator'),
  int.encode(denominator, 'denominator'),
];

export function distanceBetween(a: PointLike, b: PointLike): number {
  return length.decode(call(() => lib.karst_distance_between(...pair(a, 'a'), ...pair(b, 'b'))));
}

/** The displacement times a ratio of whole numbers; (0, 0) if the denominator is zero. */
export function scaledBy(displacement: PointLike, numerator: number, denominator = 1): Point {
  return ask(point, (out) =>
    lib.karst_scaled_by(...pair(displacement, 'displacement'), ...ratio(numerator, denominator), out),
  );
}

/** The displacement of a length in the same direction; (0, 0) if there is no direction. */
export function withLength(direction: PointLike, wanted: number): Point {
  return ask(point, (out) =>
    lib.karst_with_length(...pair(direction, 'direction'), length.encode(wanted, 'length'), out),
  );
}

/** The displacement after a bounce off a surface with that normal, of any length. */
export function reflected(displacement: PointLike, normal: PointLike): Point {
  // A normal of length 1 has only 8 bits once it is rounded as a point is, so a short one is first magnified.
  const [x, y] = pair(normal, 'normal');
  const isShort = Math.max(Math.abs(x), Math.abs(y)) < 2 ** 12;
  const magnified = (axis: 'x' | 'y'): number => (part(normal, axis, 'normal') as number) * 2 ** 16;
  const fine = isShort ? pair([magnified('x'), magnified('y')], 'normal') : ([x, y] as const);
  return ask(point, (out) => lib.karst_reflected(...pair(displacement, 'displacement'), ...fine, out));
}

/** The point a part of the way from one to the other. The part is a ratio of whole numbers. */
export function interpolated(from: PointLike, to: PointLike, numerator: number, denominator: number): Point {
  return ask(point, (out) =>
    lib.karst_interpolated(...pair(from, 'from'), ...pair(to, 'to'), ...ratio(numerator, denominator), out),
  );
}

/** Numbers by chance: SplitMix64. It is not for secrets. */
export class SeededRandom {
  /** The halves of its state. Copy both for a snapshot. */
  low: number;
  high: number;

  constructor(seed = 0) {
    this.low = whole(seed, 'seed', 0, Number.MAX_SAFE_INTEGER) % 2 ** 32;
    this.high = Math.floor(seed / 2 ** 32);
  }

  /** A whole number from `least` to `most`, both included. If `most` is less, it is `least`. */
  between(least: number, most: number): number {
    return call(() => {
      const [state, out] = [scratch(8), scratch(4)];
      writeWord(state, this.low);
      writeWord(state + 4, this.high);
      check(lib.karst_random_between(state, int.encode(least, 'least'), int.encode(most, 'most'), out));
      this.low = readWord(state) >>> 0;
      this.high = readWord(state + 4) >>> 0;
      return readWord(out);
    });
  }
}
