// Shells, grenades and debris in batches: points and discs that fly, bounce off a terrain and come to rest.
import { Reusable, checkBuffer, copyPoints, countPoints, floatKinds, putPoints, type Floats } from './arrays.js';
import { bytesArg, savedBytes, type Bytes } from './bytes.js';
import { ask, bits, bool, byte, choice, hex64, int, narrow, put, struct, tell, whole } from './codec.js';
import { enums, layouts } from './library.js';
import { materialId, materialSet, type MaterialId } from './material.js';
import { ProjectileHits, copyBytes, copyVelocities, copyWords, writeVelocities } from './projectile-arrays.js';
import { Resource, pointerOf } from './resource.js';
import { bytes, call, check, enter, leave, lib, readWord, scratch, writeWord } from './runtime.js';
import { viewArg, type TerrainView } from './terrain.js';
import { angle, distance, point, type Point, type PointLike } from './units.js';
import { speed, velocity } from './velocity.js';

/** `Projectiles.states` numbers them from 0 in this order. */
export type ProjectileState = 'flying' | 'resting' | 'stuck' | 'buried' | 'lost';

/** Speeds are in pixels for each tick, and each part is at most 65,536. */
export interface Projectile<P = Point> {
  position: P;
  velocity: P;
  /** Zero for a point, and at most 256. */
  radius: number;
  /** Whether it stops at the first ground that it meets, as a shell does. */
  sticky: boolean;
  state: ProjectileState;
  /** The last ground that it met in the last tick, or that holds it. `noMaterial` in the air. */
  touching: MaterialId;
  /** Yours: 32 bits, which come back in its hits. */
  userData: number;
  /** The part of 1/256 px that it has yet to travel. */
  remainder: P;
}

export type ProjectileLike = Partial<Projectile<PointLike>>;

/** How ground throws a projectile back, in whole percent. */
export interface Rebound {
  /** How much of the speed towards the surface comes back: 0 to 100. By default 50. */
  bounce: number;
  /** The coefficient of friction: 0 to 10,000. By default 50. */
  friction: number;
}

export interface ProjectileOptions<P = Point> {
  /** A change of velocity for each tick, as is the wind. By default (0, 0.25). */
  gravity: P;
  wind: P;
  /** Of the materials that have none of their own. */
  rebound: Partial<Rebound>;
  /** A bounce that is no faster than this, plus one tick of gravity, becomes a slide. By default 0.125. */
  restSpeed: number;
  /** The materials that projectiles meet. */
  only: readonly MaterialId[];
}

const { offsets, size: stride } = layouts.karst_projectile;
const projectile = struct<Projectile>('karst_projectile', {
  position: point,
  velocity,
  radius: distance,
  sticky: narrow(bool),
  state: narrow(choice<ProjectileState>(enums.karst_projectile)),
  touching: byte,
  userData: bits,
  remainder: velocity,
});
const rebound = struct<Partial<Rebound>>('karst_rebound', { bounce: int, friction: int });
const projectileOptions = struct<ProjectileOptions>('karst_projectile_options', {
  gravity: velocity,
  wind: velocity,
  rebound,
  restSpeed: speed,
  only: materialSet,
});

const putProjectile = (value: unknown): number =>
  put(projectile, value, 'projectile', (at) => bytes.fill(0, at, at + stride));

/** The velocity of a speed in a direction, the same in every engine. */
export function launchVelocity(perTick: number, radians: number): Point {
  return ask(velocity, (out) =>
    lib.karst_launch_velocity(put(speed, perTick, 'speed'), angle.encode(radians, 'direction'), out),
  );
}

/**
 * A list of projectiles, and the rules that they fly by. Nothing passes through ground at any speed.
 * `step`, `remove` and the calls that give typed arrays make no garbage. Such an array is a copy, which the next call of
 * the same method overwrites.
 */
export class Projectiles extends Resource {
  private readonly hits = new ProjectileHits();
  private readonly memory = {
    positions: new Reusable(Float64Array),
    velocities: new Reusable(Float64Array),
    states: new Reusable(Uint8Array),
    userData: new Reusable(Uint32Array),
    path: new Reusable(Float64Array),
  };
  /** The address of the list, as `count` last found it. */
  private first = 0;

  constructor(options: Partial<ProjectileOptions<PointLike>> = {}) {
    super(
      'Projectiles',
      ask(int, (out) => lib.karst_projectiles_create(0, out)),
      'karst_projectiles_destroy',
    );
    try {
      this.setOptions(options);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  options(): ProjectileOptions {
    return ask(projectileOptions, (out) => lib.karst_projectiles_options(this.pointer, out));
  }

  /** Changes those that are given, such as the wind. */
  setOptions(options: Partial<ProjectileOptions<PointLike>>): void {
    tell(() => lib.karst_projectiles_set_options(this.pointer, this.putOptions(options)));
  }

  /** Gives one material a rebound of its own. What is left out is taken from the options as they are now. */
  setRebound(material: MaterialId, own: Partial<Rebound>): void {
    tell(() => {
      const at = this.putOptions({}) + layouts.karst_projectile_options.offsets.rebound;
      rebound.write(at, own, 'rebound');
      return lib.karst_projectiles_set_rebound(this.pointer, materialId.encode(material, 'material'), at);
    });
  }

  count(): number {
    const frame = enter();
    try {
      const out = scratch(8);
      check(lib.karst_projectiles_list(this.pointer, out, out + 4));
      this.first = readWord(out);
      return readWord(out + 4);
    } finally {
      leave(frame);
    }
  }

  /** Appends one, and gives its index. */
  add(added: ProjectileLike): number {
    tell(() => lib.karst_projectiles_add(this.pointer, putProjectile(added), 1));
    return this.count() - 1;
  }

  /** Appends one for each x, y of the two arrays, and otherwise like `kind`. */
  addMany(positions: Floats, velocities: Floats, kind: ProjectileLike = {}): void {
    const count = countPoints(positions, 'positions');
    checkBuffer(velocities, floatKinds, 2 * count, 'velocities');
    tell(() => {
      const [model, places, list] = [
        putProjectile(kind),
        putPoints(positions, count, 'positions'),
        scratch(count * stride),
      ];
      for (let i = 0, at = list; i < count; ++i, at += stride) {
        bytes.copyWithin(at, model, model + stride);
        writeWord(at + offsets.position, readWord(places + 8 * i));
        writeWord(at + offsets.position + 4, readWord(places + 8 * i + 4));
      }
      writeVelocities(velocities, count, list + offsets.velocity, stride);
      return lib.karst_projectiles_add(this.pointer, list, count);
    });
  }

  get(index: number): Projectile {
    return projectile.read(this.addressOf(index));
  }

  /** Changes the fields that are given. */
  set(index: number, changes: ProjectileLike): void {
    tell(() => {
      const from = this.addressOf(index);
      const changed = put(projectile, changes, 'projectile', (at) => bytes.copyWithin(at, from, from + stride));
      return lib.karst_projectiles_set(this.pointer, index, changed, 1);
    });
  }

  /** Gives each its x, y of the array. */
  setVelocities(velocities: Floats): void {
    const count = this.count();
    checkBuffer(velocities, floatKinds, 2 * count, 'velocities');
    const frame = enter();
    try {
      const list = scratch(count * stride);
      bytes.copyWithin(list, this.first, this.first + count * stride);
      writeVelocities(velocities, count, list + offsets.velocity, stride);
      check(lib.karst_projectiles_set(this.pointer, 0, list, count));
    } finally {
      leave(frame);
    }
  }

  /** The last one takes its index. So remove several in the order of falling indices. */
  remove(index: number): void {
    this.addressOf(index);
    check(lib.karst_projectiles_remove(this.pointer, index));
  }

  clear(): void {
    tell(() => lib.karst_projectiles_clear(this.pointer));
  }

  /** As x, y, x, y. */
  positions(): Float64Array {
    const count = this.count();
    return copyPoints(this.first + offsets.position, count, this.memory.positions.take(2 * count), stride);
  }

  /** As x, y, x, y. */
  velocities(): Float64Array {
    const count = this.count();
    return copyVelocities(this.first + offsets.velocity, count, stride, this.memory.velocities.take(2 * count));
  }

  /** 0 flying, 1 resting, 2 stuck, 3 buried, 4 lost. */
  states(): Uint8Array {
    const into = this.memory.states.take(this.count());
    return copyBytes(this.first + offsets.state, stride, into);
  }

  userData(): Uint32Array {
    const into = this.memory.userData.take(this.count());
    return copyWords(this.first + offsets.userData, stride, into);
  }

  /** One tick for all of them. */
  step(terrain: TerrainView): ProjectileHits {
    const frame = enter();
    try {
      const out = scratch(8);
      check(lib.karst_projectiles_step(this.pointer, viewArg(terrain), out, out + 4));
      return this.hits.copy(readWord(out), readWord(out + 4));
    } finally {
      leave(frame);
    }
  }

  /** Where `step` would take one projectile in so many ticks, or until it no longer flies, as x, y, x, y. */
  preview(terrain: TerrainView, shot: ProjectileLike, ticks: number): Float64Array {
    return call(() => {
      const [path, out] = [scratch(8 * whole(ticks, 'ticks', 0, 2 ** 20)), scratch(4)];
      check(lib.karst_projectiles_preview(this.pointer, viewArg(terrain), putProjectile(shot), path, ticks, out));
      return copyPoints(path, readWord(out), this.memory.path.take(2 * readWord(out)));
    });
  }

  /** For rollback: a copy. */
  snapshot(): Projectiles {
    const source = this.pointer;
    const copy = new Projectiles();
    try {
      tell(() => lib.karst_projectiles_restore(copy.pointer, source));
    } catch (error) {
      copy.dispose();
      throw error;
    }
    return copy;
  }

  restore(snapshot: Projectiles): void {
    tell(() =>
      lib.karst_projectiles_restore(this.pointer, pointerOf(snapshot, Projectiles, 'snapshot', 'a Projectiles')),
    );
  }

  /** Of the rules and the list, as 16 hexadecimal digits. */
  checksum(): string {
    return ask(hex64, (out) => lib.karst_projectiles_checksum(this.pointer, out));
  }

  save(): Uint8Array {
    return ask(savedBytes, (out) => lib.karst_projectiles_save(this.pointer, out, out + 4));
  }

  load(saved: Bytes): void {
    tell(() => lib.karst_projectiles_load(this.pointer, ...bytesArg(saved)));
  }

  private addressOf(index: number): number {
    const checked = whole(index, 'index', 0, this.count() - 1);
    return this.first + checked * stride;
  }

  private putOptions(changes: unknown): number {
    return put(projectileOptions, changes, 'options', (at) => {
      check(lib.karst_projectiles_options(this.pointer, at));
    });
  }
}
