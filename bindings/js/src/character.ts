// A platformer character and its outline. All of it is plain data, which survives `JSON.stringify` exactly.
import { colliderOrNone, type ColliderId } from './answers.js';
import {
  array,
  ask,
  bits,
  bool,
  choice,
  finite,
  long,
  put,
  record,
  scalar,
  struct,
  writeList,
  type Codec,
} from './codec.js';
import { refuse } from './error.js';
import { shapeArg, type ShapeLike } from './formats.js';
import { enums } from './library.js';
import { materialId, type MaterialId } from './material.js';
import { call, lib, readWord, writeWord } from './runtime.js';
import {
  angle,
  box,
  corners,
  distance,
  length,
  part,
  point,
  unitsPerPixel,
  type Box,
  type Point,
  type PointLike,
} from './units.js';

/** A point or a convex polygon of up to 32 corners, within 4,096 px of the position of whatever has it. */
export interface Hull {
  readonly corners: readonly Readonly<Point>[];
}

const maxHullCorners = 32;

/** @internal */
export const hull: Codec<Hull> = {
  size: 4 + maxHullCorners * point.size,
  read: (at) => ({ corners: Array.from({ length: readWord(at) }, (_, i) => point.read(at + 4 + i * point.size)) }),
  write: (at, value, name) => {
    const list = array(record(value, name, 'a Hull').corners, `${name}.corners`);
    if (list.length > maxHullCorners) refuse(`${name}.corners`, `at most ${maxHullCorners}`, list, 'too_large');
    writeWord(at, list.length);
    writeList(at + 4, point, list, `${name}.corners`);
  },
};

export const Hull = {
  /** A box whose origin is the middle of its +y side: the feet, when y points down. A size of 0 by 0 is a point. */
  upright(width: number, height: number): Hull {
    return ask(hull, (out) =>
      lib.karst_hull_upright(distance.encode(width, 'width'), distance.encode(height, 'height'), out),
    );
  },
  box(bounds: Box<PointLike>): Hull {
    return ask(hull, (out) => lib.karst_hull_box(put(box, corners(bounds), 'box'), out));
  },
  /** The shape must be one convex ring. */
  convex(shape: ShapeLike): Hull {
    return ask(hull, (out) => lib.karst_hull_convex(shapeArg(shape), out));
  },
};

/** The direction against gravity. A positive run goes towards +x, or towards +y if up is along x. */
export type Up = 'negative_y' | 'positive_y' | 'negative_x' | 'positive_x';

/**
 * Speeds are in pixels per tick, accelerations per tick², and angles in radians.
 * The defaults suit a character 24 px high at 60 ticks a second, with y pointing down.
 */
export interface CharacterOptions {
  up: Up;
  /** The layers of the colliders that it meets. */
  mask: number;
  /** A collider that it never meets; usually its own. */
  ignore: ColliderId | null;
  /** The highest step that it walks up, or down without falling. */
  climb: number;
  /** The steepest slope that it stands on: 0 to π/2. */
  maxSlope: number;
  /** Ground that appears over it may push it by its own size, or by this if that is more, and crushes it otherwise. */
  pushOut: number;
  gravity: number;
  maxFallSpeed: number;
  runSpeed: number;
  jumpSpeed: number;
  /** How fast the speed comes to the one asked for. The default is at once. */
  groundAcceleration: number;
  airAcceleration: number;
  /** Whether it keeps to the surface through loops, along walls and under ceilings. The rest apply only then. */
  followSurface: boolean;
  /** Below this speed it falls off a surface that is steeper than `maxSlope`. */
  stickSpeed: number;
  /** A sharper corner stops it if concave, and launches it if convex: 0 to π/3. */
  maxTurn: number;
  /** The speed lost each tick with no run input. */
  friction: number;
  /** The speed that a vertical surface takes or gives each tick. */
  slopePull: number;
}

/**
 * The game may write any of it between ticks: `position` to teleport, `velocity` to throw it. The mover replaces
 * fields and never writes into them, so `{ ...character }` is a snapshot as long as you do the same.
 */
export interface Character {
  /** Change it through `Mover.setHull`, which checks for room. */
  hull: Hull;
  position: Point;
  options: CharacterOptions;
  /** Its own, without that of the ground that carries it. */
  velocity: Point;
  /** The part of a unit that it has yet to travel. */
  remainder: Point;
  /** When following the surface: its speed along it. */
  groundSpeed: number;
  /** What it stood on at the end of the last tick; null in the air. */
  ground: ColliderId | null;
  groundMaterial: MaterialId;
  /** Out of that ground, of any length; (0, 0) in the air. */
  groundNormal: Point;
}

const speed = long(unitsPerPixel * 2 ** 16, finite);

const velocity: Codec<Point> = {
  size: 2 * speed.size,
  read: (at) => ({ x: speed.read(at), y: speed.read(at + speed.size) }),
  write: (at, value, name) => {
    speed.write(at, part(value, 'x', name), `${name}.x`);
    speed.write(at + speed.size, part(value, 'y', name), `${name}.y`);
  },
};

/** Its integers may lie beyond the coordinate limit. */
const anyLength: Codec<Point> = {
  ...point,
  write: (at, value, name) => {
    length.write(at, part(value, 'x', name), `${name}.x`);
    length.write(at + length.size, part(value, 'y', name), `${name}.y`);
  },
};

/** Other angles wrap around, so degrees given by mistake could pass for a valid slope. */
function angleUpTo(parts: number): Codec<number> {
  const most = Math.PI / parts + 1e-9; // The limit itself may have been rounded up on its way out.
  return scalar(angle.decode, (value, name) =>
    finite(value, name) >= 0 && (value as number) <= most
      ? angle.encode(value, name)
      : refuse(name, `radians from 0 to π/${parts}`, value),
  );
}

const characterOptions = struct<CharacterOptions>('karst_character_options', {
  gravity: speed,
  maxFallSpeed: speed,
  runSpeed: speed,
  jumpSpeed: speed,
  groundAcceleration: speed,
  airAcceleration: speed,
  stickSpeed: speed,
  friction: speed,
  slopePull: speed,
  up: choice<Up>(enums.karst_up),
  mask: bits,
  ignore: colliderOrNone,
  climb: length,
  maxSlope: angleUpTo(2),
  pushOut: length,
  followSurface: bool,
  maxTurn: angleUpTo(3),
});

/** @internal */
export const character = struct<Character>('karst_character', {
  options: characterOptions,
  velocity,
  remainder: velocity,
  groundSpeed: speed,
  position: point,
  ground: colliderOrNone,
  groundNormal: anyLength,
  groundMaterial: materialId,
  hull,
});

/** @internal */
export const putCharacter = (value: unknown): number => put(character, value, 'character', lib.karst_character_init);

/** A character at rest. */
export function createCharacter(
  outline: Hull,
  position: PointLike,
  options: Partial<CharacterOptions> = {},
): Character {
  return call(() => character.read(putCharacter({ hull: outline, position, options })));
}
