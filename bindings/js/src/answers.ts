// What queries answer, on shapes, terrains and worlds alike.
import { bool, choice, output, scalar, whole, type Codec, type Reader } from './codec.js';
import { isTypedArray, refuse } from './error.js';
import { enums, layouts } from './library.js';
import { materialId, type MaterialId } from './material.js';
import { readLong, readWord, scratch, writeWord } from './runtime.js';
import { direction, distance, length, point, type Point } from './units.js';

export type Where = 'outside' | 'boundary' | 'inside';

/** `touching` is points in common but no area. */
export type Relation = 'apart' | 'touching' | 'overlapping';

/** Whether the outline itself counts as solid. */
export type Boundary = 'excluded' | 'included';

/** Names a collider of one world. It is never 0, and goes stale when the collider is removed. */
export type ColliderId = number;

export interface Location {
  where: Where;
  /** The lowest id of the materials at the point, or `noMaterial` outside. */
  material: MaterialId;
}

export interface Hit {
  /** How far along the way, from 0 to 1. */
  time: number;
  /** The point of contact, rounded, which may put it just inside the solid. */
  point: Point;
  /** Out of the solid, of length 1. A cast that starts inside hits at time 0, with the normal (0, 0). */
  normal: Point;
  material: MaterialId;
}

export interface ShapeHit extends Hit {
  /** An offset next to the place of the hit that the shape reaches with no overlap. */
  stop: Point;
}

export interface Nearest {
  /** Whether the point asked about is inside the solid. */
  inside: boolean;
  point: Point;
  distance: number;
  normal: Point;
  material: MaterialId;
}

/** An answer with the collider that it is about. */
export type OfCollider<Answer> = Answer & { collider: ColliderId };

/** @internal */
export const where = choice<Where>(enums.karst_where);
/** @internal */
export const relation = choice<Relation>(enums.karst_relation);
/** @internal */
export const boundary = choice<Boundary>(enums.karst_boundary);

/** @internal `Infinity` takes in every coordinate. */
export const reach = scalar(Number, (value, name) =>
  typeof value === 'number' && value > 2 ** 22 ? 2 ** 30 : distance.encode(value, name),
);

/** @internal */
export const collidersPerGeneration = 2 ** 24;

/** @internal The generation above the index, so that ids compare with `===`. */
export const colliderId: Codec<ColliderId> = {
  size: 8,
  read: (at) => (readWord(at + 4) >>> 0) * collidersPerGeneration + readWord(at),
  write: (at, value, name) => {
    const id = whole(value, name, 0, Number.MAX_SAFE_INTEGER);
    writeWord(at, id % collidersPerGeneration);
    writeWord(at + 4, Math.floor(id / collidersPerGeneration));
  },
};

const isList = (value: unknown): boolean => Array.isArray(value) || isTypedArray(value);

/** @internal Copies an array or a typed array of ids to scratch memory, with no garbage, and gives the address. */
export function putIds(ids: ArrayLike<ColliderId>, name: string): number {
  if (!isList(ids)) refuse(name, 'an array or a typed array of ids', ids);
  const count = ids.length;
  const at = scratch(colliderId.size * count);
  for (let i = 0; i < count; ++i) {
    const id = ids[i] ?? NaN;
    if (!(Number.isSafeInteger(id) && id >= 0)) refuse(`${name}[${i}]`, 'an id', ids[i], 'invalid_argument', i);
    const generation = Math.floor(id / collidersPerGeneration);
    writeWord(at + colliderId.size * i, (id - generation * collidersPerGeneration) | 0);
    writeWord(at + colliderId.size * i + 4, generation | 0);
  }
  return at;
}

/** @internal */
export const colliderOrNone: Codec<ColliderId | null> = {
  ...colliderId,
  read: (at) => (readWord(at + 4) === 0 ? null : colliderId.read(at)),
  write: (at, value, name) => {
    colliderId.write(at, value ?? 0, name);
  },
};

/** @internal From the exact direction, which comes first. */
export const normal: Reader<Point> = { ...direction, size: 2 * direction.size };

/** @internal */
export const fraction: Reader<number> = { size: 16, read: (at) => readLong(at) / readLong(at + 8) };

/** An answer, or null if its `found` is false. Then nothing more is read. */
function ifFound<T>(name: 'karst_hit' | 'karst_nearest', fields: { [K in keyof T]-?: Reader<T[K]> }): Reader<T | null> {
  const { size, read } = output<T>(name, fields);
  const { found } = layouts[name].offsets;
  return { size, read: (at) => (readWord(at + found) === 0 ? null : read(at)) };
}

const hit = { time: fraction, point, normal, material: materialId };
const shapeHit = { ...hit, stop: point };
const nearest = { inside: bool, point, distance: length, normal, material: materialId };

/** @internal */
export const answers = {
  hit: ifFound<Hit>('karst_hit', hit),
  shapeHit: ifFound<ShapeHit>('karst_hit', shapeHit),
  nearest: ifFound<Nearest>('karst_nearest', nearest),
  colliderHit: ifFound<OfCollider<Hit>>('karst_hit', { ...hit, collider: colliderId }),
  colliderShapeHit: ifFound<OfCollider<ShapeHit>>('karst_hit', { ...shapeHit, collider: colliderId }),
  colliderNearest: ifFound<OfCollider<Nearest>>('karst_nearest', { ...nearest, collider: colliderId }),
};
