// Shapes made from numbers. A size of zero gives the empty shape, and a negative one is refused.
import { countPoints, putPoints } from './arrays.js';
import { array, choice, int, put, putList, struct, writeList } from './codec.js';
import { within } from './error.js';
import { enums } from './library.js';
import { lib, scratch } from './runtime.js';
import { Shape } from './shape.js';
import { distance, part, point, pointsOf, size, xOf, yOf, type PointLike, type PointList } from './units.js';

/** Which winding numbers count as inside. A ring of positive shoelace area winds +1. */
export type FillRule = 'even_odd' | 'non_zero' | 'positive' | 'negative';

/** @internal */
export const fillRule = choice<FillRule>(enums.karst_fill_rule);
const radiusOf = (radius: number): number => distance.encode(radius, 'radius');

/** Both corners are rounded, and not the size, so rectangles that meet in your numbers meet exactly. */
export function rect(corner: PointLike, extent: PointLike): Shape {
  const x = xOf(corner, 'corner');
  const y = yOf(corner, 'corner');
  const far = (axis: 'x' | 'y') =>
    (part(corner, axis, 'corner') as number) + size(part(extent, axis, 'extent'), `extent.${axis}`);
  const end = [far('x'), far('y')];
  const name = 'the far corner';
  const [width, height] = [xOf(end, name) - x, yOf(end, name) - y];
  return Shape.fromNumbers((out) => lib.karst_rect(x, y, width, height, 0, out));
}

/**
 * The polygon whose corner k lies k/sides of a turn from +x.
 * @param sides 3 to 65,536. By default, enough to stay within 1/4 px of the circle.
 */
export function circle(centre: PointLike, radius: number, sides = 0): Shape {
  const x = xOf(centre, 'centre');
  const y = yOf(centre, 'centre');
  const units = radiusOf(radius);
  int.encode(sides, 'sides');
  return Shape.fromNumbers((out) => lib.karst_circle(x, y, units, sides, 0, out));
}

/** The convex hull of two such circles. Capsules that share an end leave no gap. */
export function capsule(from: PointLike, to: PointLike, radius: number, sides = 0): Shape {
  const fromX = xOf(from, 'from');
  const fromY = yOf(from, 'from');
  const toX = xOf(to, 'to');
  const toY = yOf(to, 'to');
  const units = radiusOf(radius);
  int.encode(sides, 'sides');
  return Shape.fromNumbers((out) => lib.karst_capsule(fromX, fromY, toX, toY, units, sides, 0, out));
}

/** The least convex shape that holds the points; empty if they lie in a line. */
export function convexHull(points: PointList): Shape {
  const count = countPoints(points, 'points');
  return Shape.make((out) => lib.karst_convex_hull(putPoints(points, count, 'points'), count, 0, out));
}

/** What one ring encloses. It may cross itself, repeat points and run either way. */
export function polygon(ring: PointList, rule: FillRule = 'even_odd'): Shape {
  const count = countPoints(ring, 'ring');
  return Shape.make((out) =>
    lib.karst_polygon(putPoints(ring, count, 'ring'), count, fillRule.encode(rule, 'rule'), 0, out),
  );
}

/** What several rings enclose. */
export function polygons(rings: readonly PointList[], rule: FillRule = 'even_odd'): Shape {
  return fillRings(rings, rule, 'rings');
}

const paths = struct('karst_paths', { points: int, pointCount: int, ends: int, ringCount: int });

/** @internal Copies rings to scratch memory, and gives the address of their `karst_paths`. */
export function putRings(value: unknown, name: string, corner = point): number {
  const rings = Array.from(array(value, name), (ring, i) => pointsOf(ring, `${name}[${i}]`));
  const points = scratch(point.size * rings.reduce((sum, ring) => sum + ring.length, 0));
  let pointCount = 0;
  const ends = rings.map((ring, i) => {
    try {
      writeList(points + point.size * pointCount, corner, ring, '');
    } catch (error) {
      throw within(`${name}[${i}]`, error, i);
    }
    return (pointCount += ring.length);
  });
  return put(paths, { points, pointCount, ends: putList(int, ends, name), ringCount: ends.length }, name);
}

/** @internal */
export function fillRings(value: unknown, rule: FillRule, name: string, corner = point): Shape {
  return Shape.make((out) => lib.karst_polygons(putRings(value, name, corner), fillRule.encode(rule, 'rule'), 0, out));
}
