// What can be seen from a point, for light and fog of war, and the edges that cast shadows.
import { allowKeys, ask, listOf, output, owned, put, putOptional, scalar, struct } from './codec.js';
import { shapeArg, type ShapeLike } from './formats.js';
import { materialId, materialSet, type MaterialId } from './material.js';
import { triangles, type Triangles } from './operations.js';
import { noOptions, plainKeys, type QueryOptions } from './query.js';
import { lib } from './runtime.js';
import { Shape } from './shape.js';
import { putOnly, viewArg, type TerrainView } from './terrain.js';
import { angle, box, corners, distance, point, size, xOf, yOf } from './units.js';
import type { Box, Point, PointLike } from './units.js';

export interface SightOptions {
  /** The middle of the cone, in radians. */
  direction?: number;
  /** How far the cone opens to each side. The default, π or more, sees all round. */
  halfAngle?: number;
  /** The materials that block sight. By default all. */
  only?: readonly MaterialId[];
}

const sightOptions = struct<SightOptions>('karst_sight_options', {
  direction: angle,
  halfAngle: scalar(angle.decode, (value, name) => angle.encode(Math.min(size(value, name), Math.PI), name)),
  only: materialSet,
});

/** All that is seen from the eye within the radius and the cone, with arcs within 1/4 px. Empty from inside ground. */
export function sight(terrain: TerrainView, eye: PointLike, radius: number, options?: SightOptions): Shape {
  return Shape.make((out) =>
    lib.karst_sight(
      viewArg(terrain),
      xOf(eye, 'eye'),
      yOf(eye, 'eye'),
      distance.encode(radius, 'radius'),
      putOptional(sightOptions, options, 'options', lib.karst_sight_options_init),
      0,
      out,
    ),
  );
}

/** Triangles that cover what `sight` gave exactly, and all start at the eye, which is vertex 0. */
export function sightFan(seen: ShapeLike, eye: PointLike): Triangles {
  return ask(triangles, (out) => lib.karst_sight_fan(shapeArg(seen, 'seen'), xOf(eye, 'eye'), yOf(eye, 'eye'), 0, out));
}

/** A piece of the outline. Its solid lies towards +y if it runs towards +x. */
export interface Occluder {
  from: Point;
  to: Point;
  material: MaterialId;
}

const occluderList = owned(
  listOf(output<Occluder>('karst_occluder', { from: point, to: point, material: materialId })),
);

/** The edges between solid and empty space that share a point with the box. */
export function occluders(terrain: TerrainView, within: Box<PointLike>, options: QueryOptions = noOptions): Occluder[] {
  allowKeys(options, 'options', plainKeys);
  return ask(occluderList, (out) =>
    lib.karst_occluders(viewArg(terrain), put(box, corners(within), 'box'), putOnly(options.only), 0, out, out + 4),
  );
}
