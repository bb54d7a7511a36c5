// Hit, hurt and push boxes for fighting games. A box is any shape.
import { colliderId, fraction } from './answers.js';
import { bytesArg, savedBytes, type Bytes } from './bytes.js';
import {
  ask,
  bits,
  bool,
  choice,
  count64,
  hex64,
  int,
  listOf,
  narrow,
  output,
  put,
  putList,
  putOptional,
  record,
  struct,
  tell,
} from './codec.js';
import { KarstError } from './error.js';
import { shapeField, type ShapeLike } from './formats.js';
import { enums } from './library.js';
import { Resource, pointerOf } from './resource.js';
import { check, enter, leave, lib } from './runtime.js';
import { length, point, xOf, yOf, type Point, type PointLike } from './units.js';

/** Names a fighter of one arena. It is never 0, and goes stale when the fighter is removed. */
export type FighterId = number;

/** Boxes are drawn facing right, towards +x. Facing left negates their x. */
export type Facing = 'right' | 'left';

/**
 * - `hit` strikes the hurt boxes of others.
 * - `hurt` can be struck.
 * - `push` keeps clear of the push boxes of others, and of the walls.
 */
export type HitboxKind = 'hit' | 'hurt' | 'push';

/** One box of an animation frame. */
export interface Hitbox {
  /** By default `hurt`. */
  kind?: HitboxKind;
  /** Relative to the fighter's position. An empty one does nothing. */
  shape: ShapeLike;
  /** A hit or hurt box is swept from the box of the same kind and limb in the frame before. */
  limb?: number;
  /** Two boxes act on each other only if they share a layer, one a bit. By default, all. */
  layers?: number;
  /** Decides which boxes a blow reports when several connect at once. */
  priority?: number;
}

export interface FighterOptions {
  /** Fighters of one team do not strike each other. 0, the default, is no team. */
  team?: number;
  /** Two fighters that push give way in inverse proportion to their weights: 1 (the default) to 65,535. */
  weight?: number;
  /** Neither fighters nor walls move it. */
  immovable?: boolean;
  /** Yours: a whole number below 2^53, which blows repeat. */
  userData?: number;
}

/** An attack that reached a target. */
export interface Blow {
  attacker: FighterId;
  target: FighterId;
  attackerData: number;
  targetData: number;
  /** Indices into the lists given to `Arena.setBoxes`. */
  hitBox: number;
  hurtBox: number;
  /** How far through the frame the boxes met, from 0 to 1. */
  time: number;
  /** A place for a spark. */
  point: Point;
  /** Whether the target struck the attacker in the same step. */
  trade: boolean;
}

/** A fighter that a step moved along x. */
export interface Push {
  fighter: FighterId;
  by: number;
  /** Where it is now. */
  position: Point;
}

export interface ArenaEvents {
  /** By attacker, then target. */
  blows: Blow[];
  /** By fighter. */
  pushes: Push[];
}

/** It has an index and a generation, as a collider's has. */
const fighterId = colliderId;
const putId = (id: FighterId): number => put(fighterId, id, 'id');

const facingOf = choice<Facing>(enums.karst_facing);
const hitboxFields = struct<Hitbox>('karst_hitbox', {
  kind: choice<HitboxKind>(enums.karst_hitbox_kind),
  shape: shapeField,
  limb: bits,
  layers: bits,
  priority: int,
});
const hitbox = {
  size: hitboxFields.size,
  write: (at: number, value: unknown, name: string): void => {
    const { shape = null } = record(value, name); // Null is refused, where a key that is left out would pass.
    lib.karst_hitbox_init(at);
    hitboxFields.write(at, { ...record(value, name), shape }, name);
  },
};

const fighterOptions = struct<FighterOptions>('karst_fighter_options', {
  team: bits,
  weight: int,
  immovable: bool,
  userData: count64,
});

const blow = output<Blow>('karst_blow', {
  attacker: fighterId,
  target: fighterId,
  attackerData: count64,
  targetData: count64,
  hitBox: int,
  hurtBox: int,
  time: fraction,
  point,
  trade: narrow(bool),
});
const push = output<Push>('karst_push', { fighter: fighterId, by: length, position: point });
const arenaEvents = output<ArenaEvents>('karst_arena_events', { blows: listOf(blow), pushes: listOf(push) });

/** An arena at one moment. It never changes, and may outlive the arena. */
export class ArenaSnapshot extends Resource {
  private constructor(pointer: number) {
    super('ArenaSnapshot', pointer, 'karst_arena_snapshot_destroy');
  }

  /** @internal */
  static of(arena: Arena): ArenaSnapshot {
    return new ArenaSnapshot(ask(int, (out) => lib.karst_arena_snapshot_create(arena.pointer, out)));
  }
}

/**
 * The fighters and projectiles of a match. A frame is: set positions and boxes, then `step`.
 * Positions, walls and the corners of boxes must stay below 65,536 px in magnitude.
 */
export class Arena extends Resource {
  constructor() {
    super(
      'Arena',
      ask(int, (out) => lib.karst_arena_create(0, out)),
      'karst_arena_destroy',
    );
  }

  /** A fighter with no boxes, whose first attack has begun. */
  add(position: PointLike, options?: FighterOptions): FighterId {
    const read = (out: number): FighterId => {
      if (Number.isSafeInteger(fighterId.read(out))) return fighterId.read(out);
      check(lib.karst_arena_remove(this.pointer, out));
      throw new KarstError('too_large', 'the arena has run out of ids: one slot has been reused 2^29 times');
    };
    return ask({ ...fighterId, read }, (out) => {
      const at = putOptional(fighterOptions, options, 'options', lib.karst_fighter_options_init);
      return lib.karst_arena_add(this.pointer, xOf(position, 'position'), yOf(position, 'position'), at, out);
    });
  }

  remove(id: FighterId): void {
    tell(() => lib.karst_arena_remove(this.pointer, putId(id)));
  }

  /** Describes a fighter anew; what is left out takes its default. */
  setOptions(id: FighterId, options: FighterOptions): void {
    tell(() =>
      lib.karst_arena_set_options(
        this.pointer,
        putId(id),
        put(fighterOptions, options, 'options', lib.karst_fighter_options_init),
      ),
    );
  }

  /** The boxes of its animation frame, which stay until they are replaced. */
  setBoxes(id: FighterId, boxes: readonly Hitbox[], facing: Facing = 'right'): void {
    tell(() =>
      lib.karst_arena_set_boxes(
        this.pointer,
        putId(id),
        putList(hitbox, boxes, 'boxes'),
        boxes.length,
        facingOf.encode(facing, 'facing'),
      ),
    );
  }

  /** The next step sweeps its boxes along the straight way from where the last one left it. */
  setPosition(id: FighterId, position: PointLike): void {
    const frame = enter();
    try {
      check(
        lib.karst_arena_set_position(this.pointer, putId(id), xOf(position, 'position'), yOf(position, 'position')),
      );
    } finally {
      leave(frame);
    }
  }

  /** Puts it somewhere without passing the places between. */
  teleport(id: FighterId, position: PointLike): void {
    tell(() => lib.karst_arena_teleport(this.pointer, putId(id), xOf(position, 'position'), yOf(position, 'position')));
  }

  /** An attack strikes each target once. This starts a new one, or the next hit of a combo move. */
  beginAttack(id: FighterId): void {
    tell(() => lib.karst_arena_begin_attack(this.pointer, putId(id)));
  }

  /** Where push boxes may be along x. */
  setWalls(left: number, right: number): void {
    tell(() => lib.karst_arena_set_walls(this.pointer, length.encode(left, 'left'), length.encode(right, 'right')));
  }

  contains(id: FighterId): boolean {
    return ask(bool, (out) => lib.karst_arena_contains(this.pointer, putId(id), out));
  }

  position(id: FighterId): Point {
    return ask(point, (out) => lib.karst_arena_position(this.pointer, putId(id), out));
  }

  /** Pushes fighters apart along x, then finds the blows. Boxes must share area: touching does nothing. */
  step(): ArenaEvents {
    return ask(arenaEvents, (out) => lib.karst_arena_step(this.pointer, out));
  }

  /** Copies the fighters, their ids, their motion in this frame, and whom each attack has struck. */
  snapshot(): ArenaSnapshot {
    return ArenaSnapshot.of(this);
  }

  /** From here on, the same calls give the same ids and events as they did after the snapshot. */
  restore(snapshot: ArenaSnapshot): void {
    tell(() =>
      lib.karst_arena_restore(this.pointer, pointerOf(snapshot, ArenaSnapshot, 'snapshot', 'an ArenaSnapshot')),
    );
  }

  /** A hash of all that a snapshot holds, as 16 hexadecimal digits. */
  checksum(): string {
    return ask(hex64, (out) => lib.karst_arena_checksum(this.pointer, out));
  }

  /** The same as bytes. */
  save(): Uint8Array {
    return ask(savedBytes, (out) => lib.karst_arena_save(this.pointer, out, out + 4));
  }

  /** A `restore` from bytes. */
  load(bytes: Bytes): void {
    tell(() => lib.karst_arena_load(this.pointer, ...bytesArg(bytes)));
  }
}
