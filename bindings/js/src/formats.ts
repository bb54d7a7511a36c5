// Other libraries' polygons, in and out.
import { fillRings, type FillRule } from './brush.js';
import { array, finite, record, scalar } from './codec.js';
import { KarstError, isTypedArray, refuse } from './error.js';
import { lib } from './runtime.js';
import { Shape } from './shape.js';
import { point, unitsPerPixel, type PointLike } from './units.js';

/** A polygon of PolyBool: rings of `[x, y]`, filled even-odd. */
export interface PolyBoolPolygon {
  regions: [number, number][][];
  inverted: boolean;
}

export interface PolyBoolLike {
  readonly regions: readonly (readonly PointLike[])[];
  readonly inverted?: boolean;
}

export interface ClipperPoint {
  X: number;
  Y: number;
}

/** Clipper's `Paths`, or one `Path`. */
export type ClipperLike = readonly (readonly ClipperPoint[])[] | readonly ClipperPoint[];

/** What any call takes as a shape. The others are converted at each call, Clipper's with the default arguments. */
export type ShapeLike = Shape | PolyBoolLike | ClipperLike;

/** Refuses an inverted polygon, which is all of the plane outside its regions. */
export function fromPolyBool(polygon: PolyBoolLike): Shape {
  const { regions, inverted } = record(polygon, 'polygon');
  if (inverted) {
    throw new KarstError(
      'invalid_argument',
      'the polygon is inverted, so it has no bounds; subtract its regions from a rectangle that is large enough',
    );
  }
  return fillRings(regions, 'even_odd', 'regions');
}

export function toPolyBool(shape: ShapeLike): PolyBoolPolygon {
  const rings = toShape(shape, 'shape').rings();
  return { regions: rings.map(({ points }) => points.map(({ x, y }) => [x, y])), inverted: false };
}

function checkScale(scale: number): void {
  if (finite(scale, 'scale') <= 0) refuse('scale', 'a positive number', scale);
}

/** @param scale How many of Clipper's integers make a pixel. */
export function fromClipper(paths: ClipperLike, scale = 1, rule: FillRule = 'even_odd'): Shape {
  checkScale(scale);
  const write = (at: number, value: unknown, name: string): void => {
    const { X, Y } = record(value, name, "Clipper's {X, Y}");
    point.write(at, [finite(X, `${name}.X`) / scale, finite(Y, `${name}.Y`) / scale], name);
  };
  const isOnePath = array(paths, 'paths').length > 0 && !Array.isArray(paths[0]);
  return fillRings(isOnePath ? [paths] : paths, rule, 'paths', { ...point, write });
}

/**
 * Paths of whole numbers, with outer rings of positive area as Clipper has them. They are exact at a scale that is a
 * multiple of 256. Below 256, the shape is made valid again where rounding folds it.
 */
export function toClipper(shape: ShapeLike, scale = 1): ClipperPoint[][] {
  checkScale(scale);
  const source = toShape(shape, 'shape');
  // Shrunk so that a unit is one of Clipper's integers, it is rounded by the library.
  const shrinks = scale < unitsPerPixel;
  const rings = (shrinks ? scaled(source, scale / unitsPerPixel, scale / unitsPerPixel) : source).rings();
  const toInteger = (pixels: number): number => {
    const integer = Math.floor(pixels * (shrinks ? unitsPerPixel : scale) + 0.5);
    if (!Number.isSafeInteger(integer)) refuse('scale', 'one that keeps the paths below 2^53', scale, 'out_of_range');
    return integer;
  };
  return rings.map(({ points }) => points.map(({ x, y }) => ({ X: toInteger(x), Y: toInteger(y) })));
}

/** A factor as a ratio of 32-bit integers, to 30 bits. */
function ratio(factor: number, name: string): [number, number] {
  if (Math.abs(finite(factor, name)) > 2 ** 30) refuse(name, 'at most 2^30 in magnitude', factor, 'out_of_range');
  let denominator = 2 ** 30;
  while (Math.abs(factor) * denominator > 2 ** 30) denominator /= 2;
  return [Math.round(factor * denominator), denominator];
}

/** @internal */
export function scaled(shape: Shape, x: number, y: number): Shape {
  return Shape.make((out) => lib.karst_scale(shape.handle, ...ratio(x, 'x'), ...ratio(y, 'y'), 0, out));
}

/** Whether it is a ring, or rings, in a form that `polygon` or `polygons` takes. */
function isPoints(value: unknown): boolean {
  let first = value;
  for (let depth = 0; depth < 3 && Array.isArray(first); ++depth) first = first[0];
  if (isTypedArray(first)) return true;
  if (first === value) return false;
  return typeof first === 'number' || (typeof first === 'object' && first !== null && 'x' in first && !('X' in first));
}

/** @internal */
export function toShape(value: unknown, name: string): Shape {
  if (value instanceof Shape) return value;
  const expected = "a Shape, PolyBool's {regions} or Clipper's paths";
  if (isPoints(value)) refuse(name, `${expected} (polygon or polygons makes a Shape of points)`, value);
  if (Array.isArray(value)) return fromClipper(value as ClipperLike);
  return 'regions' in record(value, name, expected)
    ? fromPolyBool(value as PolyBoolLike)
    : refuse(name, expected, value);
}

/** @internal */
export const shapeArg = (value: unknown, name = 'shape'): number => toShape(value, name).handle;

/** @internal A `const karst_shape*` in a struct. The library never gives one there. */
export const shapeField = scalar<ShapeLike>((word) => refuse('the library', 'no shape', word), shapeArg);
