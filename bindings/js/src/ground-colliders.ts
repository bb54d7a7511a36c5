// The ground as shapes that any physics engine accepts, kept up to date one chunk at a time.
import { ask, int, listOf, output, tell } from './codec.js';
import { colliderKind, colliderOptions, putColliderOptions, putScale, readChunks } from './collider-codecs.js';
import { chunkId, type ChunkId } from './edit.js';
import type { MaterialId } from './material.js';
import { Resource } from './resource.js';
import { lib } from './runtime.js';
import { Snapshot, viewArg, type TerrainView } from './terrain.js';
import { box, type Box, type Point } from './units.js';

/** How an engine's axes lie on the terrain's. Both have the same origin. */
export interface PhysicsScale {
  /** The pixels per metre: 1 to 1,024, by default 32. */
  metre: number;
  /** The engine's y runs against the terrain's. Points keep their values, but come in the opposite order. */
  flipY: boolean;
}

/**
 * - `chains`: the open surface alone, with ghost vertices so that nothing catches on a seam. Best for still ground.
 * - `loops`: closed rings around each material of each chunk, for engines without ghost vertices.
 * - `pieces`: convex polygons. A sliver is thickened and not dropped, so pieces may overlap.
 */
export type GroundColliderKind = 'chains' | 'loops' | 'pieces';

/** The defaults give chains and weld nothing. `box2dV2Options` and `box2dV3Options` give an engine's limits. */
export interface GroundColliderOptions<Scale = PhysicsScale> {
  kind: GroundColliderKind;
  scale: Scale;
  /** The materials that are solid. */
  only: readonly MaterialId[];
  /** No edge is shorter, and no two corners of a piece are closer: 0 to 32 px. */
  minEdge: number;
  /** No three corners in a row of a piece fit in a narrower strip: 0 to 32 px. */
  minWidth: number;
  /** Specks and pinholes of less area are left out, and no piece has less: 0 to 256 px². */
  minArea: number;
  /** The most corners of a piece: 3 to 8. */
  maxCorners: number;
  /** The fewest points of a closed chain or a loop: 3 to 8. */
  minLoopPoints: number;
}

function preset(version: 2 | 3, kind: GroundColliderKind, scale: Partial<PhysicsScale>): GroundColliderOptions {
  const options = version === 2 ? lib.karst_box2d_v2_options : lib.karst_box2d_v3_options;
  return ask(colliderOptions, (out) => options(colliderKind.encode(kind, 'kind'), putScale(scale), out));
}

/** The limits of Box2D 2.4, and so of Planck. */
export function box2dV2Options(kind: GroundColliderKind, scale: Partial<PhysicsScale> = {}): GroundColliderOptions {
  return preset(2, kind, scale);
}

export function box2dV3Options(kind: GroundColliderKind, scale: Partial<PhysicsScale> = {}): GroundColliderOptions {
  return preset(3, kind, scale);
}

/** One chain, loop or piece, in the terrain's pixels and axes. In the engine's axes the ground is on its left. */
export interface GroundCollider {
  points: Point[];
  /** The ghost vertices: the points before the first and after the last. */
  before: Point;
  after: Point;
  material: MaterialId;
  /** Whether an edge leads from the last point back to the first. Loops and pieces are always closed. */
  closed: boolean;
}

/** All of one chunk's colliders. They replace those that the chunk had, and there may be none. */
export interface ChunkColliders {
  chunk: ChunkId;
  colliders: GroundCollider[];
}

const colliderUpdate = output('karst_collider_update', { chunkCount: int, edited: listOf(chunkId), wake: listOf(box) });

/** Follows a terrain through edits and restores, and gives the colliders that changed. */
export class ColliderTracker extends Resource {
  private lastEdited: ChunkId[] = [];
  private lastWake: Box[] = [];

  constructor(options?: Partial<GroundColliderOptions<Partial<PhysicsScale>>>) {
    const create = (out: number) => lib.karst_collider_tracker_create(putColliderOptions(options), 0, out);
    super('ColliderTracker', ask(int, create), 'karst_collider_tracker_destroy');
  }

  /** In order, the chunks whose colliders differ from those last given; the first call gives all. It costs what changed. */
  update(terrain: TerrainView): ChunkColliders[] {
    const tracker = this.pointer;
    const { chunkCount, edited, wake } = ask(colliderUpdate, (out) =>
      lib.karst_collider_tracker_update(tracker, viewArg(terrain), out),
    );
    this.lastEdited = edited;
    this.lastWake = wake;
    return readChunks(
      chunkCount,
      (...rest) => lib.karst_collider_tracker_chunk(tracker, ...rest),
      (...rest) => lib.karst_collider_tracker_collider(tracker, ...rest),
    );
  }

  /** The chunks whose ground the last `update` found changed. */
  edited(): ChunkId[] {
    this.checkAlive();
    return this.lastEdited.slice();
  }

  /** The same, joined into few boxes: the places to wake bodies in, and to look for buried ones. */
  wake(): Box[] {
    this.checkAlive();
    return this.lastWake.slice();
  }

  /** The ground as it was before the last `update`, for `findLift`. Dispose of it. */
  earlier(): Snapshot {
    return Snapshot.make((out) => lib.karst_collider_tracker_earlier(this.pointer, out));
  }

  /** Forgets what it has given, so that the next `update` gives all. */
  reset(): void {
    tell(() => lib.karst_collider_tracker_reset(this.pointer));
    this.lastEdited = [];
    this.lastWake = [];
  }
}
