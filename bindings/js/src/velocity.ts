// Speeds in pixels for each tick, which the library counts in 2^-24 px.
import { finite, long, type Codec } from './codec.js';
import { part, unitsPerPixel, type Point } from './units.js';

/** @internal */
export const finePerPixel = unitsPerPixel * 2 ** 16;

/** @internal */
export const speed = long(finePerPixel, finite);

/** @internal */
export const velocity: Codec<Point> = {
  size: 2 * speed.size,
  read: (at) => ({ x: speed.read(at), y: speed.read(at + speed.size) }),
  write: (at, value, name) => {
    speed.write(at, part(value, 'x', name), `${name}.x`);
    speed.write(at + speed.size, part(value, 'y', name), `${name}.y`);
  },
};
