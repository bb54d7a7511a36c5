// Exact questions about shapes and terrains. A shape answers as if made of `defaultMaterial`.
import { answers, boundary, normal, reach, relation, where } from './answers.js';
import type { Boundary, Hit, Location, Nearest, Relation, ShapeHit } from './answers.js';
import { allowKeys, ask, bool, output, put } from './codec.js';
import { shapeArg, type ShapeLike } from './formats.js';
import { defaultMaterial, noMaterial, type MaterialId } from './material.js';
import { way } from './operations.js';
import { check, enter, leave, lib, readWord, scratch } from './runtime.js';
import { TerrainView, putOnly } from './terrain.js';
import { length, offsetLimit, point, xOf, yOf, type Point, type PointLike } from './units.js';

export type Target = ShapeLike | TerrainView;

export interface QueryOptions {
  /** Of a terrain: the materials that are solid. The others count as empty space. */
  only?: readonly MaterialId[];
}

export interface BoundaryOptions extends QueryOptions {
  /** By default it is excluded. */
  boundary?: Boundary;
}

/** @internal */
export const plainKeys = ['only'];
/** @internal */
export const boundaryKeys = ['only', 'boundary'];
/** @internal */
export const boundaryOf = (options: BoundaryOptions): number =>
  boundary.encode(options.boundary ?? 'excluded', 'options.boundary');

/** @internal The default of every `options`, shared so that a call makes none. */
export const noOptions: BoundaryOptions = {};

/** Where a point lies. It is on the boundary only between solid and empty space. */
export function locate(target: Target, at: PointLike, options: QueryOptions = noOptions): Location {
  allowKeys(options, 'options', plainKeys);
  const isTerrain = target instanceof TerrainView;
  const read = (out: number): Location => {
    const [place, material] = [readWord(out) & 255, readWord(out) >> 8];
    return { where: where.decode(place), material: isTerrain ? material : place === 0 ? noMaterial : defaultMaterial };
  };
  return ask({ ...where, read }, (out) =>
    isTerrain
      ? lib.karst_view_locate(target.view, put(point, at, 'point'), 1, putOnly(options.only), out)
      : lib.karst_shape_locate(shapeArg(target, 'target'), put(point, at, 'point'), 1, out),
  );
}

export function contains(target: Target, at: PointLike, options: BoundaryOptions = noOptions): boolean {
  allowKeys(options, 'options', boundaryKeys);
  const frame = enter();
  try {
    const x = xOf(at, 'point');
    const y = yOf(at, 'point');
    const out = scratch(bool.size);
    check(
      target instanceof TerrainView
        ? lib.karst_view_contains(target.view, x, y, boundaryOf(options), putOnly(options.only), out)
        : lib.karst_shape_contains(shapeArg(target, 'target'), x, y, boundaryOf(options), out),
    );
    return bool.read(out);
  } finally {
    leave(frame);
  }
}

/** @internal */
export function movedShape(shape: ShapeLike, offset: PointLike): [number, number, number] {
  return [shapeArg(shape), xOf(offset, 'offset', offsetLimit), yOf(offset, 'offset', offsetLimit)];
}

/** How `shape`, moved by `offset`, lies to the target. */
export function relate(
  target: Target,
  shape: ShapeLike,
  offset: PointLike = [0, 0],
  options: QueryOptions = noOptions,
): Relation {
  allowKeys(options, 'options', plainKeys);
  return ask(relation, (out) =>
    target instanceof TerrainView
      ? lib.karst_view_relate(target.view, ...movedShape(shape, offset), putOnly(options.only), out)
      : lib.karst_shape_relate(shapeArg(target, 'target'), ...movedShape(shape, offset), out),
  );
}

/**
 * Where the segment first goes on into the solid, or null. Grazing a corner, running along a surface and leaving one
 * are no hits, unless the boundary is included.
 */
export function castRay(
  target: Target,
  from: PointLike,
  to: PointLike,
  options: BoundaryOptions = noOptions,
): Hit | null {
  allowKeys(options, 'options', boundaryKeys);
  const frame = enter();
  try {
    const fromX = xOf(from, 'from');
    const fromY = yOf(from, 'from');
    const toX = xOf(to, 'to');
    const toY = yOf(to, 'to');
    const edge = boundaryOf(options);
    const out = scratch(answers.hit.size);
    check(
      target instanceof TerrainView
        ? lib.karst_view_cast_ray(target.view, fromX, fromY, toX, toY, edge, putOnly(options.only), out)
        : lib.karst_shape_cast_ray(shapeArg(target, 'target'), fromX, fromY, toX, toY, edge, out),
    );
    return answers.hit.read(out);
  } finally {
    leave(frame);
  }
}

/** Whether no point of the segment is solid. */
export function lineOfSight(
  target: Target,
  from: PointLike,
  to: PointLike,
  options: BoundaryOptions = noOptions,
): boolean {
  allowKeys(options, 'options', boundaryKeys);
  const frame = enter();
  try {
    const fromX = xOf(from, 'from');
    const fromY = yOf(from, 'from');
    const toX = xOf(to, 'to');
    const toY = yOf(to, 'to');
    const edge = boundaryOf(options);
    const out = scratch(bool.size);
    check(
      target instanceof TerrainView
        ? lib.karst_view_line_of_sight(target.view, fromX, fromY, toX, toY, edge, putOnly(options.only), out)
        : lib.karst_shape_line_of_sight(shapeArg(target, 'target'), fromX, fromY, toX, toY, edge, out),
    );
    return bool.read(out);
  } finally {
    leave(frame);
  }
}

/** Where `shape`, as its offset goes from `from` to `to`, first goes on to overlap the solid, or null. It may be concave. */
export function castShape(
  target: Target,
  shape: ShapeLike,
  from: PointLike,
  to: PointLike,
  options: QueryOptions = noOptions,
): ShapeHit | null {
  allowKeys(options, 'options', plainKeys);
  return ask(answers.shapeHit, (out) => {
    const cast = [shapeArg(shape), ...way(from, to, offsetLimit)] as const;
    return target instanceof TerrainView
      ? lib.karst_view_cast_shape(target.view, ...cast, putOnly(options.only), out)
      : lib.karst_shape_cast_shape(shapeArg(target, 'target'), ...cast, out);
  });
}

/** The nearest point of the surface, from inside or outside, or null if none is within the distance. */
export function nearest(
  target: Target,
  at: PointLike,
  within = Infinity,
  options: QueryOptions = noOptions,
): Nearest | null {
  allowKeys(options, 'options', plainKeys);
  const around = [xOf(at, 'point'), yOf(at, 'point'), reach.encode(within, 'within')] as const;
  return ask(answers.nearest, (out) =>
    target instanceof TerrainView
      ? lib.karst_view_nearest(target.view, ...around, putOnly(options.only), out)
      : lib.karst_shape_nearest(shapeArg(target, 'target'), ...around, out),
  );
}

export interface Penetration {
  /** The least distance that ends the overlap, rounded up. */
  depth: number;
  /** The direction of that distance, out of the target. */
  normal: Point;
  /** A move on the grid that does end the overlap. */
  push: Point;
}

const penetrationFields = output<Penetration>('karst_penetration', { depth: length, normal, push: point });

/** How deep the convex `shape`, moved by `offset`, lies in the convex `target`, or null unless they overlap. */
export function penetration(target: ShapeLike, shape: ShapeLike, offset: PointLike = [0, 0]): Penetration | null {
  const found = ask(penetrationFields, (out) =>
    lib.karst_shape_penetration(shapeArg(target, 'target'), ...movedShape(shape, offset), out),
  );
  return found.depth > 0 ? found : null;
}
