import { colliderId, colliderOrNone, type ColliderId } from './answers.js';
import { character, gameCharacter, hull, updateCharacter, type Character, type Hull } from './character.js';
import {
  ask,
  bits,
  bool,
  byte,
  finite,
  int,
  listOf,
  output,
  put,
  putList,
  putOptional,
  scalar,
  struct,
} from './codec.js';
import { colliderOptions, type ColliderOptions } from './collider.js';
import { refuse } from './error.js';
import type { MaterialId } from './material.js';
import { Resource, pointerOf } from './resource.js';
import { call, check, lib, scratch } from './runtime.js';
import { direction, length, offsetLimit, point, xOf, yOf, type Point, type PointLike } from './units.js';
import { speed } from './velocity.js';
import { World } from './world.js';

export interface MoveOptions {
  /** The layers of the colliders that it meets. */
  mask?: number;
  /** A collider that it never meets; usually its own. */
  ignore?: ColliderId | null;
  /** Whether the rest of a blocked move goes on along the surface, as by default. */
  slide?: boolean;
  /** Whether it passes through one-way solids. */
  drop?: boolean;
}

/** A surface that stopped or turned a move. */
export interface MoveContact {
  collider: ColliderId;
  material: MaterialId;
  /** Where the hull's origin was. */
  position: Point;
  /** Out of the solid, of length 1. */
  normal: Point;
}

export interface MoveResult {
  position: Point;
  /** In the order in which they were met. */
  contacts: MoveContact[];
  /** The corners of the way taken, from the start to `position`. */
  path: Point[];
  /** Whether it touched a hazardous material or a hazard collider along that way. */
  hazard: boolean;
}

export interface CharacterInput {
  /** The part of `runSpeed` to run at, from -1 to 1. It is rounded to hundredths. */
  run?: number;
  /** A press. It is taken if the character stands, or as `coyote`, `jumpBuffer` and `wallJumpSpeed` allow. */
  jump?: boolean;
  /** Lets it fall through one-way solids in this tick. */
  drop?: boolean;
  /** Whether the jump button is still down. Only `releaseSpeed` reads it. */
  holdJump?: boolean;
  /** Starts a roll, which lasts until it is too slow or lands without this input. */
  roll?: boolean;
  /** When top-down: the run towards +y, as `run` is towards +x. */
  runY?: number;
}

/** What happened in one tick. */
export interface CharacterEvents {
  jumped: boolean;
  landed: boolean;
  hitWall: boolean;
  hitCeiling: boolean;
  /** It touched a hazardous material or a hazard collider somewhere along its way. */
  hazard: boolean;
  /** It was squeezed or buried, and has not moved. It goes on once it has room. */
  crushed: boolean;
  /** It was held back at the coordinate limit. */
  atLimit: boolean;
  /** It came down on a slope that is too steep to stand on. */
  hitSlope: boolean;
  /** The jump was off a wall. */
  wallJumped: boolean;
  /** A wall slowed its fall. */
  wallSliding: boolean;
  /** When following: its speed took it off a ramp, a crest or a brink. */
  launched: boolean;
  /** When following: it was too slow for a steep surface, and let go. */
  slipped: boolean;
  /** When following: the input is against its motion. */
  braking: boolean;
  /** How fast it met the ground that it landed on, along the normal and relative to that ground. */
  landingSpeed: number;
  /** The same for the hardest new hit on a wall, a ceiling or a steep slope. */
  impactSpeed: number;
}

/** Something that a character touched. */
export interface CharacterContact {
  collider: ColliderId;
  material: MaterialId;
  point: Point;
  /** Out of the solid, of length 1. */
  normal: Point;
}

const moveOptions = struct<MoveOptions>('karst_move_options', {
  mask: bits,
  ignore: colliderOrNone,
  slide: bool,
  drop: bool,
});
const moveContact = output<MoveContact>('karst_move_contact', {
  collider: colliderId,
  material: byte,
  position: point,
  normal: direction,
});
const moveResult = output<MoveResult>('karst_move_result', {
  contacts: listOf(moveContact),
  path: listOf(point),
  position: point,
  hazard: bool,
});

const run = scalar(
  (percent) => percent / 100,
  (value, name) =>
    Math.abs(finite(value, name)) <= 1 ? Math.round(100 * (value as number)) : refuse(name, '-1 to 1', value),
);
/** @internal */
export const characterInput = struct<CharacterInput>('karst_character_input', {
  run,
  jump: bool,
  drop: bool,
  holdJump: bool,
  roll: bool,
  runY: run,
});
/** @internal */
export const characterEvents = output<CharacterEvents>('karst_character_events', {
  jumped: bool,
  landed: bool,
  hitWall: bool,
  hitCeiling: bool,
  hazard: bool,
  crushed: bool,
  atLimit: bool,
  hitSlope: bool,
  wallJumped: bool,
  wallSliding: bool,
  launched: bool,
  slipped: bool,
  braking: bool,
  landingSpeed: speed,
  impactSpeed: speed,
});
const characterContact = output<CharacterContact>('karst_character_contact', {
  collider: colliderId,
  material: byte,
  point,
  normal: direction,
});

/** @internal */
export const worldArg = (world: World): number => pointerOf(world, World, 'world', 'a World');
const putOptions = (options: unknown): number =>
  putOptional(moveOptions, options, 'options', lib.karst_move_options_init);

function placed(world: World, outline: Hull, position: PointLike): [number, number, number, number] {
  return [worldArg(world), put(hull, outline, 'hull'), xOf(position, 'position'), yOf(position, 'position')];
}

/** @internal Passes a character through the library. The game's own fields on the object are left alone. */
export function advance(state: Character, body: (at: number) => number): void {
  const at = put(gameCharacter, state, 'character');
  check(body(at));
  updateCharacter(state, at);
}

/** Makes a crate: a character with no will of its own, whose `options.ignore` is a new collider in its hull's shape. */
export function addCrate(
  world: World,
  outline: Hull,
  position: PointLike,
  options?: Partial<ColliderOptions>,
): Character {
  return ask(character, (out) =>
    lib.karst_world_add_crate(
      ...placed(world, outline, position),
      putOptional(colliderOptions, options, 'options', lib.karst_collider_options_init),
      out,
    ),
  );
}

/**
 * Moves hulls and characters through a world, never through a wall. It holds only scratch memory, so one serves any
 * number of characters and worlds. A hull may touch a solid but not overlap it.
 */
export class Mover extends Resource {
  constructor() {
    super(
      'Mover',
      ask(int, (out) => lib.karst_mover_create(0, out)),
      'karst_mover_destroy',
    );
  }

  /** Whether a hull there overlaps no solid. */
  fits(world: World, outline: Hull, position: PointLike, options?: MoveOptions): boolean {
    return ask(bool, (out) =>
      lib.karst_mover_fits(this.pointer, ...placed(world, outline, position), putOptions(options), out),
    );
  }

  /** Moves by a displacement. Throws `no_room` if the hull does not fit at the start. */
  move(world: World, outline: Hull, position: PointLike, displacement: PointLike, options?: MoveOptions): MoveResult {
    const by = [
      xOf(displacement, 'displacement', offsetLimit),
      yOf(displacement, 'displacement', offsetLimit),
    ] as const;
    return ask(moveResult, (out) =>
      lib.karst_mover_move(this.pointer, ...placed(world, outline, position), ...by, putOptions(options), out),
    );
  }

  /** The nearest position along the axes and diagonals where the hull fits. Throws `no_room` if none is in reach. */
  pushOut(world: World, outline: Hull, position: PointLike, reach: number, options?: MoveOptions): Point {
    return ask(point, (out) =>
      lib.karst_mover_push_out(
        this.pointer,
        ...placed(world, outline, position),
        length.encode(reach, 'reach'),
        putOptions(options),
        out,
      ),
    );
  }

  /** One tick, which updates `state`. Call it once a frame, after moving the colliders and before `World.step`. */
  step(world: World, state: Character, input: CharacterInput = {}): CharacterEvents {
    return call(() => {
      const events = scratch(characterEvents.size);
      advance(state, (at) =>
        lib.karst_mover_step(
          this.pointer,
          worldArg(world),
          at,
          put(characterInput, input, 'input', lib.karst_character_input_init),
          events,
        ),
      );
      return characterEvents.read(events);
    });
  }

  /** Gives a character another hull, for a crouch or an animation frame. Throws `no_room` if it does not fit. */
  setHull(world: World, state: Character, outline: Hull): void {
    call(() => {
      advance(state, (at) => lib.karst_mover_set_hull(this.pointer, worldArg(world), at, put(hull, outline, 'hull')));
    });
  }

  /** The corners of the way that the last `step` took. Ask before the mover's next call. */
  path(): Point[] {
    return ask(listOf(point), (out) => lib.karst_mover_path(this.pointer, out, out + 4));
  }

  /** What the last `step` ran into, and then the ground and the walls that it ended against. Ask as for `path`. */
  contacts(): CharacterContact[] {
    return ask(listOf(characterContact), (out) => lib.karst_mover_contacts(this.pointer, out, out + 4));
  }

  /**
   * One tick of crates from `addCrate`, which go where `pushers` pushed them in the tick before. It moves their
   * colliders, so call it after moving the others and before stepping the characters. Gives each crate's events.
   */
  stepCrates(world: World, crates: readonly Character[], pushers: readonly Character[]): CharacterEvents[] {
    return call(() => {
      const bodies = putList(gameCharacter, crates, 'crates');
      const others = putList(gameCharacter, pushers, 'pushers');
      const events = scratch(crates.length * characterEvents.size);
      check(
        lib.karst_mover_step_crates(
          this.pointer,
          worldArg(world),
          bodies,
          crates.length,
          others,
          pushers.length,
          events,
        ),
      );
      return crates.map((crate, i) => {
        updateCharacter(crate, bodies + i * character.size);
        return characterEvents.read(events + i * characterEvents.size);
      });
    });
  }
}
