// Points, boxes and poses in pixels and radians, and their rounding to the library's integers.
import { finite, long, record, scalar, struct, bool, type Codec, type Reader } from './codec.js';
import { isTypedArray, refuse } from './error.js';
import { readWord, writeWord } from './runtime.js';

/** Every length is rounded to the nearest unit, 1/256 px, with halves going up. Results are exact. */
export const unitsPerPixel = 256;

/** Coordinates must stay below this in magnitude, in pixels. */
export const coordinateLimit = 2 ** 20;

export interface Point {
  x: number;
  y: number;
}

/** Any object with `x` and `y`, such as an engine's own vector, or `[x, y]`. */
export type PointLike = Readonly<Point> | readonly number[] | Float32Array | Float64Array;

/** Points, or a typed array of x, y, x, y. */
export type PointList = readonly PointLike[] | Float32Array | Float64Array;

/** An axis-aligned box that includes its sides. */
export interface Box<P = Point> {
  min: P;
  max: P;
}

/** Where a local frame lies in the world: x is negated if `mirrored`, then it is turned, then moved. */
export interface Pose<P = Point> {
  position: P;
  /** In radians, from +x towards +y. It is rounded to 2^-32 of a turn, and given back from -π to π. */
  angle: number;
  mirrored: boolean;
}

export type PoseLike = Partial<Pose<PointLike>>;

function toUnits(value: unknown, limit: number, name: string, part = ''): number {
  const units = typeof value === 'number' ? Math.floor(value * unitsPerPixel + 0.5) : NaN;
  if (Math.abs(units) < limit * unitsPerPixel) return units;
  finite(value, name + part);
  return refuse(name + part, `less than ${limit} px in magnitude`, value, 'out_of_range');
}

/** @internal A length may span all coordinates. */
export const length = scalar(
  (units) => units / unitsPerPixel,
  (value, name) => toUnits(value, 8 * coordinateLimit, name),
);

/** @internal Checks the sign before rounding can hide it. */
export function size(value: unknown, name: string): number {
  return finite(value, name) < 0 ? refuse(name, 'a number that is not negative', value) : (value as number);
}

/** @internal A length that is not negative. */
export const distance = scalar(length.decode, (value, name) => length.encode(size(value, name), name));

/** @internal */
export const area = long(2 * unitsPerPixel ** 2, size);

/** @internal */
export const angle = scalar(
  (turn) => (turn / 2 ** 31) * Math.PI,
  (value, name) => Math.floor(((finite(value, name) / (2 * Math.PI)) % 1) * 2 ** 32 + 0.5) | 0,
);

const isPair = (value: unknown): value is ArrayLike<unknown> =>
  (Array.isArray(value) || isTypedArray(value)) && value.length === 2;

/** @internal One coordinate of a `PointLike`, as yet unchecked. */
export function part(value: unknown, axis: 'x' | 'y', name: string): unknown {
  if (isPair(value)) return value[axis === 'x' ? 0 : 1];
  return record(value, name, 'a point, as {x, y} or [x, y]')[axis];
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

// An engine puts a fraction on the heap when it passes to a function that is not inlined, or shares a variable with
// what may not be a number. So these two round each form where they read it, and leave `toUnits` only the refusals.

/** @internal The x of a `PointLike`, in units. */
export function xOf(value: unknown, name: string, limit = coordinateLimit): number {
  let units = NaN;
  if (isPair(value)) {
    const x = value[0];
    if (typeof x === 'number') units = Math.floor(x * unitsPerPixel + 0.5);
  } else if (isObject(value)) {
    const { x } = value;
    if (typeof x === 'number') units = Math.floor(x * unitsPerPixel + 0.5);
  }
  return Math.abs(units) < limit * unitsPerPixel ? units | 0 : toUnits(part(value, 'x', name), limit, name, '.x');
}

/** @internal The y of a `PointLike`, in units. */
export function yOf(value: unknown, name: string, limit = coordinateLimit): number {
  let units = NaN;
  if (isPair(value)) {
    const y = value[1];
    if (typeof y === 'number') units = Math.floor(y * unitsPerPixel + 0.5);
  } else if (isObject(value)) {
    const { y } = value;
    if (typeof y === 'number') units = Math.floor(y * unitsPerPixel + 0.5);
  }
  return Math.abs(units) < limit * unitsPerPixel ? units | 0 : toUnits(part(value, 'y', name), limit, name, '.y');
}

/** @internal The points of a `PointList`, as yet unchecked. */
export function pointsOf(value: unknown, name: string): readonly unknown[] {
  if (Array.isArray(value)) return value;
  if (!isTypedArray(value) || value.length % 2 !== 0) {
    refuse(name, 'an array of points, or a typed array of x, y, x, y', value);
  }
  return Array.from({ length: value.length / 2 }, (_, i) => [value[2 * i], value[2 * i + 1]]);
}

/** @internal An offset may lead from any point to any other. */
export const offsetLimit = 2 * coordinateLimit;

/** @internal */
export const point: Codec<Point> = {
  size: 8,
  read: (at) => ({ x: readWord(at) / unitsPerPixel, y: readWord(at + 4) / unitsPerPixel }),
  write: (at, value, name) => {
    writeWord(at, xOf(value, name));
    writeWord(at + 4, yOf(value, name));
  },
};

/** @internal A direction of any length, read with length 1, or as (0, 0). */
export const direction: Reader<Point> = {
  ...point,
  read: (at) => {
    const { x, y } = point.read(at);
    const norm = Math.sqrt(x * x + y * y) || 1; // Unlike Math.hypot, it gives the same bits in every engine.
    return { x: x / norm, y: y / norm };
  },
};

/** @internal */
export const box = struct<Box>('karst_box', { min: point, max: point });

/** @internal Null if it is empty. */
export const bounds: Reader<Box | null> = {
  ...box,
  read: (at) => (readWord(at) > readWord(at + 8) ? null : box.read(at)),
};

/** @internal Takes any object with both corners. */
export const corners = (value: Box<PointLike>): Box<unknown> => {
  const { min = null, max = null } = record(value, 'box');
  return { min, max };
};

/** @internal */
export const pose = struct<Pose>('karst_pose', { position: point, angle, mirrored: bool });
