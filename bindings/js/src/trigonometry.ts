// Unlike `Math.sin`, `Math.atan2` and `Math.hypot`, these give the same bits in every engine, and as C++ does.
import { ask } from './codec.js';
import { call, lib } from './runtime.js';
import { angle, length, offsetLimit, point, xOf, yOf, type Point, type PointLike } from './units.js';

/** The library's sines and cosines count in these parts of 1. */
const trigOne = 2 ** 30;

export function sine(radians: number): number {
  return call(() => lib.karst_sine(angle.encode(radians, 'angle'))) / trigOne;
}

export function cosine(radians: number): number {
  return call(() => lib.karst_cosine(angle.encode(radians, 'angle'))) / trigOne;
}

const partsOf = (displacement: PointLike): [number, number] => [
  xOf(displacement, 'displacement', offsetLimit),
  yOf(displacement, 'displacement', offsetLimit),
];

/** The direction of a displacement, from -π to π; zero for (0, 0). */
export function angleOf(displacement: PointLike): number {
  return angle.decode(call(() => lib.karst_angle_of(...partsOf(displacement))));
}

/** The length of a displacement, rounded to 1/256 px. */
export function lengthOf(displacement: PointLike): number {
  return length.decode(call(() => lib.karst_length_of(...partsOf(displacement))));
}

/** The displacement of that length in that direction. */
export function polar(distance: number, radians: number): Point {
  return ask(point, (out) => lib.karst_polar(length.encode(distance, 'length'), angle.encode(radians, 'angle'), out));
}
