// The surface of the ground as single edges for a physics engine, kept up to date edge by edge.
import { ask, byte, int, listOf, output, tell } from './codec.js';
import { putColliderOptions } from './collider-codecs.js';
import { chunkId, type ChunkId } from './edit.js';
import type { GroundColliderOptions, PhysicsScale } from './ground-colliders.js';
import type { MaterialId } from './material.js';
import { Resource } from './resource.js';
import { lib } from './runtime.js';
import { Snapshot, viewArg, type TerrainView } from './terrain.js';
import { box, point, type Box, type Point } from './units.js';

/** A one-sided edge, in the terrain's pixels and axes. In the engine's axes the ground is on its left. */
export interface GroundEdge {
  /** Names it until it is removed, and may then be given again. Ids stay near the number of edges, so use an array. */
  id: number;
  /** The chunk that holds its ground. */
  chunk: ChunkId;
  /** The ghost vertex: where the edge that leads to `from` starts. */
  before: Point;
  from: Point;
  to: Point;
  /** The ghost vertex: where the edge that goes on from `to` ends. */
  after: Point;
  material: MaterialId;
}

/** What to do in the engine, in this order. */
export interface EdgeChanges {
  /** The places to wake bodies in, and to look for buried ones. */
  wake: Box[];
  removed: number[];
  /** Edges of which only the ghosts changed. An engine without ghost vertices ignores them. */
  rejoined: GroundEdge[];
  added: GroundEdge[];
}

const edges = listOf(
  output<GroundEdge>('karst_ground_edge', {
    id: int,
    chunk: chunkId,
    before: point,
    from: point,
    to: point,
    after: point,
    material: byte,
  }),
);
const edgeChanges = output<EdgeChanges>('karst_edge_changes', {
  wake: listOf(box),
  removed: listOf(int),
  rejoined: edges,
  added: edges,
});

/** Follows a terrain through edits and restores, and gives the edges that changed. */
export class EdgeTracker extends Resource {
  /** Uses `scale`, `only`, `minEdge` and `minArea`. The `kind` must be `chains`. */
  constructor(options?: Partial<GroundColliderOptions<Partial<PhysicsScale>>>) {
    const create = (out: number) => lib.karst_edge_tracker_create(putColliderOptions(options), 0, out);
    super('EdgeTracker', ask(int, create), 'karst_edge_tracker_destroy');
  }

  /** What differs from the edges last given; the first call adds all. It costs the outline that changed. */
  update(terrain: TerrainView): EdgeChanges {
    return ask(edgeChanges, (out) => lib.karst_edge_tracker_update(this.pointer, viewArg(terrain), out));
  }

  /** The ground as it was before the last `update`, for `findLift`. Dispose of it. */
  earlier(): Snapshot {
    return Snapshot.make((out) => lib.karst_edge_tracker_earlier(this.pointer, out));
  }

  /** Forgets what it has given, so that the next `update` adds all and removes none. */
  reset(): void {
    tell(() => lib.karst_edge_tracker_reset(this.pointer));
  }
}
