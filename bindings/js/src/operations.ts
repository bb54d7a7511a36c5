// Shapes made from others. Crossings are rounded to the grid, which moves an edge by at most 0.003 px and never makes
// edges cross.
import { copyPoints, countPoints, putPoints } from './arrays.js';
import { fillRule, putRings, type FillRule } from './brush.js';
import {
  array,
  ask,
  choice,
  indexList,
  int,
  listOf,
  mapped,
  output,
  owned,
  pointed,
  put,
  putList,
  record,
} from './codec.js';
import { isTypedArray } from './error.js';
import { scaled, shapeArg, toShape, type ShapeLike } from './formats.js';
import { enums } from './library.js';
import { lib } from './runtime.js';
import { Shape } from './shape.js';
import {
  length,
  offsetLimit,
  point,
  pose,
  xOf,
  yOf,
  type Point,
  type PointLike,
  type PointList,
  type PoseLike,
} from './units.js';

export type BooleanOp = 'unite' | 'intersect' | 'subtract' | 'exclusive_or';

const booleanOp = choice<BooleanOp>(enums.karst_boolean_op);

export function boolean(op: BooleanOp, subject: ShapeLike, clip: ShapeLike): Shape {
  return Shape.make((out) =>
    lib.karst_boolean(booleanOp.encode(op, 'op'), shapeArg(subject, 'subject'), shapeArg(clip, 'clip'), 0, out),
  );
}

/** Fills two sets of rings by the rule, as `polygons` does, and combines them in the same pass, with one rounding. */
export function booleanPaths(
  op: BooleanOp,
  subject: readonly PointList[],
  clip: readonly PointList[],
  rule: FillRule = 'even_odd',
): Shape {
  return Shape.make((out) =>
    lib.karst_boolean_paths(
      booleanOp.encode(op, 'op'),
      putRings(subject, 'subject'),
      putRings(clip, 'clip'),
      fillRule.encode(rule, 'rule'),
      0,
      out,
    ),
  );
}

/** What closes the gap where two moved edges part. */
export type Join = 'round' | 'miter' | 'bevel';

const joinKind = choice<Join>(enums.karst_join);

/** The shape grown by a distance, or shrunk by a negative one. */
export function offset(shape: ShapeLike, distance: number, join: Join = 'round'): Shape {
  return Shape.make((out) =>
    lib.karst_offset(shapeArg(shape), length.encode(distance, 'distance'), joinKind.encode(join, 'join'), 0, out),
  );
}

/** All that a shape covers while it moves from one offset to another. */
export function sweep(shape: ShapeLike, from: PointLike, to: PointLike): Shape {
  return Shape.make((out) => lib.karst_sweep(shapeArg(shape), ...way(from, to, offsetLimit), 0, out));
}

/** @internal */
export function way(from: PointLike, to: PointLike, limit?: number): [number, number, number, number] {
  return [xOf(from, 'from', limit), yOf(from, 'from', limit), xOf(to, 'to', limit), yOf(to, 'to', limit)];
}

export function transform(shape: ShapeLike, to: PoseLike): Shape {
  return Shape.make((out) => lib.karst_transform(shapeArg(shape), put(pose, to, 'pose'), 0, out));
}

/** About the origin. A negative factor mirrors. */
export function scale(shape: ShapeLike, x: number, y = x): Shape {
  return scaled(toShape(shape, 'shape'), x, y);
}

/** A point of a local frame in the world. Unlike `Math.sin`, it gives the same bits in every engine. */
export function toWorld(frame: PoseLike, local: PointLike): Point {
  return ask(point, (out) =>
    lib.karst_to_world(put(pose, frame, 'pose'), xOf(local, 'point'), yOf(local, 'point'), out),
  );
}

export function toLocal(frame: PoseLike, world: PointLike): Point {
  return ask(point, (out) =>
    lib.karst_to_local(put(pose, frame, 'pose'), xOf(world, 'point'), yOf(world, 'point'), out),
  );
}

export interface Triangles {
  /** x, y, x, y. A 32-bit float is exact within 65,536 px of the origin. */
  vertices: Float32Array;
  /** Three for each triangle. */
  indices: Uint32Array;
}

const flatPoints = pointed((first, count) => copyPoints(first, count, new Float32Array(2 * count)));
/** @internal */
export const triangles = output<Triangles>('karst_triangles', {
  vertices: owned(flatPoints),
  indices: owned(indexList),
});

/** Triangles of positive area that cover the shape exactly, on its own vertices. */
export function triangulate(shape: ShapeLike): Triangles {
  return ask(triangles, (out) => lib.karst_triangulate(shapeArg(shape), 0, out));
}

const pieces = mapped(
  output('karst_pieces', { points: owned(listOf(point)), ends: owned(listOf(int)) }),
  ({ points, ends }) => ends.map((end, i) => points.slice(ends[i - 1] ?? 0, end)),
);

/** Convex polygons of at most `corners` corners, 3 to 8, that cover the shape exactly. */
export function convexPieces(shape: ShapeLike, corners = 8): Point[][] {
  return ask(pieces, (out) => lib.karst_convex_pieces(shapeArg(shape), int.encode(corners, 'corners'), 0, out));
}

/** The same from triangles of positive area, such as a `Mesh`, or its vertices with the indices of one part. */
export function convexPiecesFromTriangles(
  source: { readonly vertices: PointList; readonly indices: Uint32Array | Uint16Array | readonly number[] },
  corners = 8,
): Point[][] {
  const { vertices, indices } = record(source, 'triangles');
  const list = isTypedArray(indices) ? Array.from(indices) : array(indices, 'triangles.indices');
  const count = countPoints(vertices, 'triangles.vertices');
  return ask(pieces, (out) =>
    lib.karst_convex_pieces_from_triangles(
      putPoints(vertices, count, 'triangles.vertices'),
      count,
      putList(int, list, 'triangles.indices'),
      list.length,
      int.encode(corners, 'corners'),
      0,
      out,
    ),
  );
}
