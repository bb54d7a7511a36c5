// A platformer character and its outline. All of it is plain data, which survives `JSON.stringify` exactly.
import { colliderOrNone, type ColliderId } from './answers.js';
import {
  array,
  ask,
  bits,
  bool,
  choice,
  finite,
  int,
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
import { call, check, lib, readWord, writeWord } from './runtime.js';
import { angle, box, corners, distance, length, part, point, type Box, type Point, type PointLike } from './units.js';
import { speed, velocity } from './velocity.js';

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

/** How one kind of ground acts on a character that stands on it: ice, mud or a conveyor. */
export interface Surface {
  /** The ground must match each of these two that is given. */
  material?: MaterialId;
  collider?: ColliderId | null;
  /** The most by which the feet change the character's speed in a tick. Ice has little. */
  grip?: number;
  /** The speed at which it carries the character, in the direction of a positive run. */
  conveyor?: number;
  /** These scale `runSpeed` and `jumpSpeed`: whole numbers from 0 to 1000. Mud has less than 100. */
  runPercent?: number;
  jumpPercent?: number;
}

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
  /** Whether it keeps to the surface through loops, along walls and under ceilings. The next four apply only then. */
  followSurface: boolean;
  /** Below this speed it falls off a surface that is steeper than `maxSlope`. */
  stickSpeed: number;
  /** The sharpest corner that it takes onto ground steeper than `maxSlope`: 0 to π/3. */
  maxTurn: number;
  /** The speed lost each tick with no run input. */
  friction: number;
  /** The speed that a vertical surface takes or gives each tick. */
  slopePull: number;

  // All that follows is off by default, at zero.
  /** For so many ticks after it has left the ground without jumping, it may still jump. */
  coyote: number;
  /** A jump that cannot be taken is tried again in so many further ticks. */
  jumpBuffer: number;
  /** Once a jump is no longer held, it rises no faster than this. So a short press gives a low jump. */
  releaseSpeed: number;
  /** A head that clips a corner is moved aside by up to this, and slips past. */
  cornerCorrection: number;
  /** While it runs against a wall, it falls no faster than this. */
  wallSlideSpeed: number;
  /** A jump in the air beside a wall goes up at this speed, and away at `wallJumpPush`. */
  wallJumpSpeed: number;
  wallJumpPush: number;
  /** The ticks after a wall jump in which the run input is ignored. */
  wallJumpLock: number;
  /** Whether it keeps the sideways and upward speed of the ground that it leaves. */
  keepMomentum: boolean;
  /** The speed at which it pushes crates. */
  pushSpeed: number;
  /** Whether it is seen from above: it neither falls nor jumps, and slides along walls. Not with `followSurface`. */
  topDown: boolean;
  /** When following: the speed lost each tick to input against its motion. */
  braking: number;
  /** When following: the least speed at which it can roll. */
  rollSpeed: number;
  /** While it rolls, these stand for `friction`, and for `slopePull` on the way down. */
  rollFriction: number;
  rollPull: number;
  /** When following: the ticks after it has slipped off a steep surface in which the run input is ignored. */
  slipLock: number;
  /** Colliders on these layers are loops: rings that it runs into, round and out of. */
  loops: number;
  /** Up to 8. The first that matches the ground applies. */
  surfaces: readonly Surface[];
}

/** What the mover remembers of a character between ticks. A game has no need to read or write it. */
export interface CharacterMemory {
  groundRise: number;
  drift: number;
  bufferedJump: number;
  bufferLeft: number;
  coyoteLeft: number;
  lockLeft: number;
  slideSide: number;
  cling: Point;
  loop: ColliderId | null;
  loopSide: number;
  jumping: boolean;
  onStep: boolean;
  offBrink: boolean;
  nudge: Point;
  nudgedTo: Point;
}

/**
 * The game may write any of it between ticks, such as `position` to teleport it. The mover replaces
 * fields and never writes into them, so `{ ...character }` is a snapshot as long as you do the same.
 */
export interface Character {
  /** Change it through `Mover.setHull`, which checks for room. */
  hull: Hull;
  position: Point;
  options: CharacterOptions;
  /** Its real motion, up and down slopes too, relative to the ground that carries it. */
  velocity: Point;
  /** The part of a unit that it has yet to travel. */
  remainder: Point;
  /** When following the surface: its speed along it. */
  groundSpeed: number;
  /** What was under most of its foot at the end of the last tick; null in the air. */
  ground: ColliderId | null;
  groundMaterial: MaterialId;
  /** Out of that ground, of any length; (0, 0) in the air. */
  groundNormal: Point;
  /** How fast that ground carries it, by moving or as a conveyor. */
  groundVelocity: Point;
  /** Whether it touches a wall on the side of a negative run, and of a positive one. */
  wallLeft: boolean;
  wallRight: boolean;
  rolling: boolean;
  /** Whether it is still out of control after `throwCharacter`. */
  thrown: boolean;
  /** The collider that it runs against, if it has a `pushSpeed`, and how fast it would move that. */
  pushing: ColliderId | null;
  push: Point;
  memory: CharacterMemory;
}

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

const maxSurfaces = 8;

const surface = struct<Surface>('karst_surface', {
  material: materialId,
  collider: colliderOrNone,
  grip: speed,
  conveyor: speed,
  runPercent: int,
  jumpPercent: int,
});

/** Only the entries in use are read. A write goes over the defaults, in which none is. */
const surfaces: Codec<readonly Surface[]> = {
  size: maxSurfaces * surface.size,
  read: (at) =>
    Array.from({ length: maxSurfaces }, (_, i) => surface.read(at + i * surface.size)).filter(
      ({ material, collider }) => material !== 0 || collider !== null,
    ),
  write: (at, value, name) => {
    const list = array(value, name);
    if (list.length > maxSurfaces) refuse(name, `at most ${maxSurfaces}`, list, 'too_large');
    writeList(at, surface, list, name);
  },
};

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
  coyote: int,
  jumpBuffer: int,
  releaseSpeed: speed,
  cornerCorrection: length,
  wallSlideSpeed: speed,
  wallJumpSpeed: speed,
  wallJumpPush: speed,
  wallJumpLock: int,
  keepMomentum: bool,
  pushSpeed: speed,
  topDown: bool,
  braking: speed,
  rollSpeed: speed,
  rollFriction: speed,
  rollPull: speed,
  slipLock: int,
  loops: bits,
  surfaces,
});

const memory = struct<CharacterMemory>('karst_character_memory', {
  groundRise: speed,
  drift: speed,
  bufferedJump: speed,
  bufferLeft: int,
  coyoteLeft: int,
  lockLeft: int,
  slideSide: int,
  cling: anyLength,
  loop: colliderOrNone,
  loopSide: int,
  jumping: bool,
  onStep: bool,
  offBrink: bool,
  nudge: point,
  nudgedTo: point,
});

/** What the library may change. */
const stateFields = {
  velocity,
  remainder: velocity,
  groundSpeed: speed,
  position: point,
  ground: colliderOrNone,
  groundNormal: anyLength,
  groundMaterial: materialId,
  hull,
  groundVelocity: velocity,
  wallLeft: bool,
  wallRight: bool,
  rolling: bool,
  thrown: bool,
  pushing: colliderOrNone,
  push: velocity,
  memory,
};
const changeable = struct<Omit<Character, 'options'>>('karst_character', stateFields);
const keys = ['options', ...Object.keys(stateFields)];

/** @internal */
export const character = struct<Character>('karst_character', { options: characterOptions, ...stateFields });

/** @internal A character that may also have fields of the game's own, which are passed over. */
export const gameCharacter: Codec<Character> = {
  ...character,
  write: (at, value, name) => {
    const all = record(value, name);
    const known: Record<string, unknown> = {};
    for (const key of keys) known[key] = all[key];
    lib.karst_character_init(at);
    character.write(at, { ...known, position: all.position ?? null }, name);
  },
};

/** @internal Takes over what the library has changed. */
export function updateCharacter(state: Character, at: number): void {
  Object.assign(state, changeable.read(at));
}

const putCharacter = (value: unknown): number => put(character, value, 'character', lib.karst_character_init);

/** A character at rest. */
export function createCharacter(
  outline: Hull,
  position: PointLike,
  options: Partial<CharacterOptions> = {},
): Character {
  return call(() => character.read(putCharacter({ hull: outline, position, options })));
}

function preset(write: (at: number) => void): CharacterOptions {
  return ask(characterOptions, (out) => {
    write(out);
    return 0;
  });
}

/** The options of a precise platformer: quick to start and stop, with forgiving jumps, wall jumps and pushing. */
export function platformerPreset(): CharacterOptions {
  return preset(lib.karst_platformer_preset);
}

/** The options of a momentum runner: it follows the surface, brakes, rolls, and takes off from ramps. */
export function runnerPreset(): CharacterOptions {
  return preset(lib.karst_runner_preset);
}

/**
 * Throws a character at a velocity, as a blast does, whatever its mode and options. The run input is ignored until it
 * has landed: a runner then runs on, and any other skids to a halt, unless it jumps.
 */
export function throwCharacter(state: Character, thrownAt: PointLike): void {
  call(() => {
    const at = put(gameCharacter, state, 'character');
    check(lib.karst_character_throw(at, put(velocity, thrownAt, 'velocity')));
    updateCharacter(state, at);
  });
}
