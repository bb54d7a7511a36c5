// A rope from an anchor to a free end, which wraps round the corners of a terrain and unwraps again.
import { bytesArg, savedBytes, type Bytes } from './bytes.js';
import { gameCharacter, type Character } from './character.js';
import { allowKeys, ask, bool, hex64, int, listOf, output, put, tell } from './codec.js';
import { Mover, advance, characterEvents, characterInput, worldArg } from './mover.js';
import type { CharacterEvents, CharacterInput } from './mover.js';
import { noOptions, plainKeys, type QueryOptions } from './query.js';
import { Resource, pointerOf } from './resource.js';
import { call, lib, scratch } from './runtime.js';
import { putOnly, viewArg, type TerrainView } from './terrain.js';
import { length, point, xOf, yOf, type Point, type PointLike } from './units.js';
import { velocity } from './velocity.js';
import type { World } from './world.js';

/** What happened in one call. */
export interface RopeEvents {
  /** Ground was in the end's way, and it has stopped there. */
  blocked: boolean;
  /** New ground lies across the rope, and is now its anchor. */
  caught: boolean;
  /** The ground at the anchor is gone, or new ground covers the end. The rope is no longer attached. */
  letGo: boolean;
}

const ropeEvents = output<RopeEvents>('karst_rope_events', { blocked: bool, caught: bool, letGo: bool });
const ropePoints = output<{ points: Point[] }>('karst_rope_info', { points: listOf(point) });
const ropeSizes = output<{ pointCount: number; tautLength: number; length: number }>('karst_rope_info', {
  pointCount: int,
  tautLength: length,
  length,
});

export interface SwingEvents {
  character: CharacterEvents;
  rope: RopeEvents;
}

const swingEvents = output<SwingEvents>('karst_swing_events', { character: characterEvents, rope: ropeEvents });

/** Where a character holds a rope: the middle of its hull's bounds. */
export function gripOf(holder: Character): Point {
  return ask(point, (out) => lib.karst_grip_of(put(gameCharacter, holder, 'character'), out));
}

/** It is always taut, and never passes through ground. A call that takes the terrain first follows its edits. */
export class Rope extends Resource {
  /** It is not attached. */
  constructor() {
    super(
      'Rope',
      ask(int, (out) => lib.karst_rope_create(0, out)),
      'karst_rope_destroy',
    );
  }

  /**
   * Lays it straight, and pays out just that much. An anchor in or on the ground is thrown from the end, and grips the
   * first ground on the way. One in the air is a fixed peg. Throws `no_room` if both are inside the ground.
   */
  attach(terrain: TerrainView, anchor: PointLike, end: PointLike, options: QueryOptions = noOptions): RopeEvents {
    allowKeys(options, 'options', plainKeys);
    const ends = [xOf(anchor, 'anchor'), yOf(anchor, 'anchor'), xOf(end, 'end'), yOf(end, 'end')] as const;
    return ask(ropeEvents, (out) =>
      lib.karst_rope_attach(this.pointer, viewArg(terrain), ...ends, putOnly(options.only), out),
    );
  }

  release(): void {
    tell(() => lib.karst_rope_release(this.pointer));
  }

  /** Moves the end in a straight line, however much rope is paid out. Does nothing unless it is attached. */
  moveEnd(terrain: TerrainView, to: PointLike): RopeEvents {
    return ask(ropeEvents, (out) =>
      lib.karst_rope_move_end(this.pointer, viewArg(terrain), xOf(to, 'to'), yOf(to, 'to'), out),
    );
  }

  /** Only follows the edits: it slips off corners that are gone. */
  update(terrain: TerrainView): RopeEvents {
    return ask(ropeEvents, (out) => lib.karst_rope_update(this.pointer, viewArg(terrain), out));
  }

  attached(): boolean {
    return ask(ropeSizes, (out) => lib.karst_rope_get_info(this.pointer, out)).pointCount > 0;
  }

  /** The anchor, the corners that it bends round, and the end; none unless it is attached. */
  points(): Point[] {
    return ask(ropePoints, (out) => lib.karst_rope_get_info(this.pointer, out)).points;
  }

  /** The length of that line. */
  tautLength(): number {
    return ask(ropeSizes, (out) => lib.karst_rope_get_info(this.pointer, out)).tautLength;
  }

  /** How much is paid out. */
  length(): number {
    return ask(ropeSizes, (out) => lib.karst_rope_get_info(this.pointer, out)).length;
  }

  /** Pays out more, or with a negative amount reels in, but to no more than twice that amount below `tautLength`. */
  payOut(amount: number): void {
    tell(() => lib.karst_rope_pay_out(this.pointer, length.encode(amount, 'amount')));
  }

  /** The velocity that the rope allows its end for the next tick: unchanged while it is slack. */
  restrain(wanted: PointLike): Point {
    return ask(velocity, (out) => lib.karst_rope_restrain(this.pointer, put(velocity, wanted, 'velocity'), out));
  }

  /**
   * One tick of a character that holds the end, in place of `Mover.step`. The terrain is in the world, unmoved. In the
   * air the character keeps its momentum, and the run input pushes it with a fifth of its gravity.
   */
  swing(mover: Mover, world: World, terrain: TerrainView, holder: Character, input: CharacterInput = {}): SwingEvents {
    return call(() => {
      const events = scratch(swingEvents.size);
      advance(holder, (at) =>
        lib.karst_rope_swing(
          this.pointer,
          pointerOf(mover, Mover, 'mover', 'a Mover'),
          worldArg(world),
          viewArg(terrain),
          at,
          put(characterInput, input, 'input', lib.karst_character_input_init),
          events,
        ),
      );
      return swingEvents.read(events);
    });
  }

  /** For rollback: a copy. */
  snapshot(): Rope {
    const source = this.pointer;
    const copy = new Rope();
    try {
      tell(() => lib.karst_rope_restore(copy.pointer, source));
    } catch (error) {
      copy.dispose();
      throw error;
    }
    return copy;
  }

  restore(snapshot: Rope): void {
    tell(() => lib.karst_rope_restore(this.pointer, pointerOf(snapshot, Rope, 'snapshot', 'a Rope')));
  }

  /** Of all its state, as 16 hexadecimal digits. */
  checksum(): string {
    return ask(hex64, (out) => lib.karst_rope_checksum(this.pointer, out));
  }

  save(): Uint8Array {
    return ask(savedBytes, (out) => lib.karst_rope_save(this.pointer, out, out + 4));
  }

  load(bytes: Bytes): void {
    tell(() => lib.karst_rope_load(this.pointer, ...bytesArg(bytes)));
  }
}
