// What the trackers, burial and the falling islands share in passing values to the library and back.
import { ask, bool, choice, finite, int, listOf, long, output, put, putOptional, struct, type Codec } from './codec.js';
import { chunkId } from './edit.js';
import type { ChunkColliders, GroundCollider, GroundColliderKind } from './ground-colliders.js';
import type { GroundColliderOptions, PhysicsScale } from './ground-colliders.js';
import { enums } from './library.js';
import { materialId, materialSet } from './material.js';
import { lib, writeWord } from './runtime.js';
import { length, part, point, size, unitsPerPixel, type Point } from './units.js';

export const colliderKind = choice<GroundColliderKind>(enums.karst_ground_collider_kind);
const physicsScale = struct<PhysicsScale>('karst_physics_scale', { metre: length, flipY: bool });
export const colliderOptions = struct<GroundColliderOptions>('karst_ground_collider_options', {
  minArea: long(unitsPerPixel ** 2, size),
  kind: colliderKind,
  scale: physicsScale,
  only: materialSet,
  minEdge: length,
  minWidth: length,
  maxCorners: int,
  minLoopPoints: int,
});

export const putColliderOptions = (options: unknown): number =>
  putOptional(colliderOptions, options, 'options', lib.karst_ground_collider_options_init);

export function putScale(scale: Partial<PhysicsScale>): number {
  return put(physicsScale, scale, 'scale', (defaults) => {
    physicsScale.write(defaults, { metre: 32 }, '');
  });
}

/** A direction of any length, such as an engine's gravity. It is scaled up, so that rounding does not turn it. */
export const heading: Codec<Point> = {
  ...point,
  write: (at, value, name) => {
    const [x, y] = [finite(part(value, 'x', name), `${name}.x`), finite(part(value, 'y', name), `${name}.y`)];
    const most = Math.max(Math.abs(x), Math.abs(y)) || 1;
    writeWord(at, Math.round((x / most) * 2 ** 30));
    writeWord(at + 4, Math.round((y / most) * 2 ** 30));
  },
};

const groundCollider = output<GroundCollider>('karst_ground_collider', {
  points: listOf(point),
  before: point,
  after: point,
  material: materialId,
  closed: bool,
});
const chunkAndCount = {
  size: chunkId.size + int.size,
  read: (at: number) => ({ chunk: chunkId.read(at), count: int.read(at + chunkId.size) }),
};

/** Reads a list that C gives by index, through its call for a chunk and its call for a collider. */
export function readChunks(
  chunkCount: number,
  readChunk: (chunk: number, out: number, outCount: number) => number,
  readCollider: (chunk: number, collider: number, out: number) => number,
): ChunkColliders[] {
  return Array.from({ length: chunkCount }, (_, i) => {
    const { chunk, count } = ask(chunkAndCount, (out) => readChunk(i, out, out + chunkId.size));
    const collider = (_: unknown, k: number) => ask(groundCollider, (out) => readCollider(i, k, out));
    return { chunk, colliders: Array.from({ length: count }, collider) };
  });
}
