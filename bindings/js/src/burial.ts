// Bodies of a physics engine that lie in the ground: whether one is buried, and where to lift it to.
import { ask, bool, long, output, put, putList, putOptional, struct } from './codec.js';
import { heading } from './collider-codecs.js';
import { materialSet, type MaterialId } from './material.js';
import { lib } from './runtime.js';
import { viewArg, type TerrainView } from './terrain.js';
import { box, corners, length, point, size, unitsPerPixel, type Box, type Point, type PointLike } from './units.js';

/** One solid shape of a body, in the ground's frame. */
export interface BodyPart {
  centre: PointLike;
  /** In px², or any unit that the body's parts share. By default the parts count alike. */
  area?: number;
  /** The materials that it collides with; by default all. */
  solid?: readonly MaterialId[];
}

export interface LiftOptions {
  /** Only its direction counts; by default +y. With (0, 0) no direction is down. */
  gravity?: PointLike;
  /** 0 to 4,096 px; by default 256. */
  maxLift?: number;
}

export interface Lift {
  /** Whether there is room. If not, freeze the body until it is buried no more. */
  found: boolean;
  /** Apply it in either case: it also takes a body out of indestructible ground that it was pressed into. */
  move: Point;
}

const partFields = struct<BodyPart>('karst_body_part', {
  area: long(unitsPerPixel ** 2, size),
  centre: point,
  solid: materialSet,
});
const bodyPart = {
  size: partFields.size,
  write: (at: number, value: unknown, name: string) => {
    lib.karst_body_part_init(at);
    partFields.write(at, value, name);
  },
};
const liftOptions = struct<LiftOptions>('karst_lift_options', { gravity: heading, maxLift: length });
const lift = output<Lift>('karst_lift', { found: bool, move: point });

/** Whether at least half of a body, by area, is in parts whose centres lie in ground that they collide with. */
export function isBuried(terrain: TerrainView, parts: readonly BodyPart[]): boolean {
  return ask(bool, (out) =>
    lib.karst_is_buried(viewArg(terrain), putList(bodyPart, parts, 'parts'), parts.length, out),
  );
}

/**
 * The shortest move found that takes a buried body's `bounds` clear of the ground. It never leads through
 * indestructible ground, nor out through the floor that the body lay on.
 * `earlier` is the ground before the edits that buried it, as a tracker gives it, or `terrain` if that is not known.
 */
export function findLift(
  terrain: TerrainView,
  earlier: TerrainView,
  parts: readonly BodyPart[],
  bounds: Box<PointLike>,
  options?: LiftOptions,
): Lift {
  return ask(lift, (out) =>
    lib.karst_find_lift(
      viewArg(terrain),
      viewArg(earlier, 'earlier'),
      putList(bodyPart, parts, 'parts'),
      parts.length,
      put(box, corners(bounds), 'bounds'),
      putOptional(liftOptions, options, 'options', lib.karst_lift_options_init),
      out,
    ),
  );
}
