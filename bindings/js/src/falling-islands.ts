// Islands that fall as bodies in a physics engine: cut off, dug, split, settled, and stamped back into the ground.
// The engine moves the bodies. An adapter passes each body's state to `moveAgainst`, and does what `update` says.
import { bytesArg, putLoadOptions, savedBytes, type Bytes, type LoadOptions } from './bytes.js';
import { ask, bool, count64, finite, hex64, int, listOf, long, named, output, put, putList } from './codec.js';
import { putOptional, scalar, struct, tell } from './codec.js';
import { colliderOptions, heading, putScale, readChunks } from './collider-codecs.js';
import { editReport, putReport, type EditReport } from './edit.js';
import { shapeArg, type ShapeLike } from './formats.js';
import type { ChunkColliders, GroundColliderOptions, PhysicsScale } from './ground-colliders.js';
import { island as foundIsland, putAnchors, putLooseOptions } from './island-args.js';
import { LooseSearch, type Island, type LooseOptions } from './islands.js';
import { materialId, type MaterialId } from './material.js';
import { Resource, pointerOf } from './resource.js';
import { lib, readWord } from './runtime.js';
import { Snapshot, putOnly, terrainArg, viewArg, type Terrain, type TerrainView } from './terrain.js';
import { angle, area, box, length, point, pose, size, unitsPerPixel } from './units.js';
import type { Box, Point, PointLike, Pose, PoseLike } from './units.js';

/** Ids ascend from 1. One is given twice only if a `restore` has gone back to a time before it. */
export type IslandId = number;

/** The state of an island's body, in the ground's pixels and axes. */
export interface IslandBody<P = Point> {
  /** Of the body's origin. */
  position: P;
  /** In radians, from +x towards +y. */
  angle: number;
  /** Of its centre of mass, in px/s. */
  velocity: P;
  /** In radians a second. */
  spin: number;
  asleep: boolean;
  /** Whether something depends on where its origin lies in the island, as a joint does. That then stays. */
  pinned: boolean;
}

export interface FallingIsland {
  id: IslandId;
  /** Where its ground lies in the terrain's frame. Draw it there. */
  pose: Pose;
  /** The point of its ground that is the body's origin. */
  pivot: Point;
  body: IslandBody;
}

/**
 * From the exact moments of each material. With `metre` pixels to the metre, the mass is `area * density / metre ** 2`
 * kg, and the inertia about the centre is the mass times `(gyration / metre) ** 2`.
 */
export interface Mass {
  /** In px². */
  area: number;
  /** The mean, in kg/m². */
  density: number;
  /** The centre of mass, in pixels from the body's origin along the island's own axes. */
  centre: Point;
  /** The radius of gyration, in pixels. */
  gyration: number;
}

/** What to do to one island's body. Then give it the `mass`, and the velocity and spin in `island.body`. */
export interface IslandChange {
  island: FallingIsland;
  /** The island that a new one came off, for its body to take settings from, or 0. That may be gone by now. */
  parent: IslandId;
  /** Make its body. */
  added: boolean;
  /** Put the body where `island.body` says. It is set whenever `added` is. */
  moved: boolean;
  /** Remove all of its colliders first. */
  replacesAll: boolean;
  /** They replace those of their chunks, and are in the island's own frame: subtract `island.pivot`. */
  colliders: ChunkColliders[];
  mass: Mass;
}

/** What to do in the engine, in this order. */
export interface IslandChanges {
  removed: IslandId[];
  changed: IslandChange[];
}

export interface FallingOptions<Colliders = GroundColliderOptions, P = Point> {
  /** By default convex pieces that are not welded. */
  colliders: Colliders;
  /** An island with less area vanishes: 0 to 256 px². */
  minArea: number;
  /** An island that is wider or higher stays in the ground; by default 65,536 px. */
  maxExtent: number;
  /** An island vanishes when its body's origin leaves this. */
  bounds: Box<P>;
  /** An island rests on ground that is within this: 0 to 256 px, by default 3. */
  restGap: number;
  /** How far a resting island is pressed into the ground when it is stamped: 0 to 16 px. */
  stampDepth: number;
}

const spinPerRadian = 2 ** 20 / (2 * Math.PI);
const spin = scalar(
  (word) => word / spinPerRadian,
  (value, name) => Math.round(Math.max(1 - 2 ** 31, Math.min(finite(value, name) * spinPerRadian, 2 ** 31 - 1))),
);
const density = long(1e9, size);
const fine = long(unitsPerPixel * 2 ** 16, finite);

const islandBody = struct<IslandBody>('karst_island_body', {
  position: point,
  angle,
  velocity: point,
  spin,
  asleep: bool,
  pinned: bool,
});
const fallingIsland = output<FallingIsland>('karst_falling_island', {
  id: count64,
  pose,
  pivot: point,
  body: islandBody,
});
const mass = output<Mass>('karst_mass', {
  area: named('twice_area', area),
  density,
  centre: named('centre_x', { size: 16, read: (at: number) => ({ x: fine.read(at), y: fine.read(at + 8) }) }),
  gyration: fine,
});
const islandChange = output('karst_island_change', {
  island: fallingIsland,
  parent: count64,
  mass,
  chunkCount: int,
  added: bool,
  moved: bool,
  replacesAll: bool,
});
const islandChanges = output('karst_island_changes', { removed: listOf(count64), changedCount: int });
const fallingOptions = struct<FallingOptions>('karst_falling_options', {
  colliders: colliderOptions,
  minArea: long(unitsPerPixel ** 2, size),
  maxExtent: length,
  bounds: box,
  restGap: length,
  stampDepth: length,
});

const putId = (id: IslandId, name = 'island'): number => put(count64, id, name);

function gravityArg(gravity: PointLike): [number, number] {
  const at = put(heading, gravity, 'gravity');
  return [readWord(at), readWord(at + 4)];
}

/** The limits and gaps of Box2D 2.4 and 3. */
export function box2dFallingOptions(scale: Partial<PhysicsScale> = {}): FallingOptions {
  return ask(fallingOptions, (out) => lib.karst_box2d_falling_options(putScale(scale), out));
}

/** All falling islands at one moment: their ground, ids and bodies. */
export class FallingSnapshot extends Resource {
  private constructor(pointer: number) {
    super('FallingSnapshot', pointer, 'karst_falling_snapshot_destroy');
  }

  /** @internal */
  static of(falling: FallingIslands): FallingSnapshot {
    return new FallingSnapshot(ask(int, (out) => lib.karst_falling_snapshot_create(falling.pointer, out)));
  }
}

const snapshotArg = (value: unknown): number => pointerOf(value, FallingSnapshot, 'snapshot', 'a FallingSnapshot');

/** A call that takes the id of an island that is gone throws `stale_handle`. */
export class FallingIslands extends Resource {
  constructor(options?: Partial<FallingOptions<Partial<GroundColliderOptions<Partial<PhysicsScale>>>, PointLike>>) {
    const create = (out: number) =>
      lib.karst_falling_islands_create(
        putOptional(fallingOptions, options, 'options', lib.karst_falling_options_init),
        0,
        out,
      );
    super('FallingIslands', ask(int, create), 'karst_falling_islands_destroy');
  }

  /** In kg/m²: 0.001 to 100,000. Each material starts at 1. */
  setDensity(material: MaterialId, value: number): void {
    tell(() =>
      lib.karst_falling_islands_set_density(
        this.pointer,
        materialId.encode(material, 'material'),
        put(density, value, 'density'),
      ),
    );
  }

  /**
   * Detaches what an edit cut loose, and lets each island fall from rest. Gives the report of that second change.
   * What the budget leaves of the search is kept for the next call. So call it in every frame, with no report if there
   * was no edit.
   */
  dropLoose(
    terrain: Terrain,
    report?: EditReport,
    anchors: readonly ShapeLike[] = [],
    options?: LooseOptions,
  ): EditReport {
    return ask(editReport, (out) =>
      lib.karst_falling_islands_drop_loose(
        this.pointer,
        terrainArg(terrain),
        report === undefined ? 0 : putReport(report),
        putAnchors(anchors),
        anchors.length,
        putLooseOptions(options),
        out,
      ),
    );
  }

  /** The same for a search of your own, which shares one budget among all the reports that you add to it. */
  runSearch(
    terrain: Terrain,
    search: LooseSearch,
    anchors: readonly ShapeLike[] = [],
    options?: LooseOptions,
  ): EditReport {
    return ask(editReport, (out) =>
      lib.karst_falling_islands_run_search(
        this.pointer,
        terrainArg(terrain),
        pointerOf(search, LooseSearch, 'search', 'a LooseSearch'),
        putAnchors(anchors),
        anchors.length,
        putLooseOptions(options),
        out,
      ),
    );
  }

  /** The same for islands that you have found. */
  drop(terrain: Terrain, islands: readonly Island[]): EditReport {
    return ask(editReport, (out) =>
      lib.karst_falling_islands_drop(
        this.pointer,
        terrainArg(terrain),
        putList(foundIsland, islands, 'islands'),
        islands.length,
        out,
      ),
    );
  }

  /**
   * Makes a copy of some ground an island. A fragment's pose is `{ position: fragment.origin }`. With a parent, the pose
   * is in the parent's frame, and it moves as that part of the parent did.
   */
  add(ground: TerrainView, at: PoseLike, parent: IslandId = 0): IslandId {
    return ask(count64, (out) =>
      lib.karst_falling_islands_add(
        this.pointer,
        viewArg(ground, 'ground'),
        put(pose, at, 'pose'),
        putId(parent, 'parent'),
        out,
      ),
    );
  }

  /**
   * Takes what the engine made of a body; what is left out is zero. Tell it of each before a call that depends on where
   * they are. A body beyond the coordinate limit is refused: `remove` its island.
   */
  move(island: IslandId, body: Partial<IslandBody<PointLike>>): void {
    tell(() => lib.karst_falling_islands_move(this.pointer, putId(island), put(islandBody, body, 'body')));
  }

  /**
   * As `move`, but the island goes no deeper than `restGap` into indestructible ground among `only`. An engine
   * can squeeze it through. It stops short instead, and the next `update` moves its body there.
   */
  moveAgainst(
    terrain: TerrainView,
    island: IslandId,
    body: Partial<IslandBody<PointLike>>,
    only?: readonly MaterialId[],
  ): void {
    tell(() =>
      lib.karst_falling_islands_move_against(
        this.pointer,
        viewArg(terrain),
        putId(island),
        put(islandBody, body, 'body'),
        putOnly(only),
      ),
    );
  }

  /** Digs a shape, given in the terrain's frame, out of every island that it meets. */
  dig(shape: ShapeLike, only?: readonly MaterialId[]): void {
    tell(() => lib.karst_falling_islands_dig(this.pointer, shapeArg(shape), putOnly(only)));
  }

  /** The oldest island that is asleep and rests on the ground. Stamping these in turn takes a pile from the bottom up. */
  findSettled(terrain: TerrainView, gravity: PointLike = [0, 1]): IslandId | null {
    const id = ask(count64, (out) =>
      lib.karst_falling_islands_find_settled(this.pointer, viewArg(terrain), ...gravityArg(gravity), out),
    );
    return id === 0 ? null : id;
  }

  /** Fills an island into the ground, which it joins if it rests on it, and removes it. */
  stamp(terrain: Terrain, island: IslandId, gravity: PointLike = [0, 1]): EditReport {
    return ask(editReport, (out) =>
      lib.karst_falling_islands_stamp(this.pointer, terrainArg(terrain), putId(island), ...gravityArg(gravity), out),
    );
  }

  remove(island: IslandId): void {
    tell(() => lib.karst_falling_islands_remove(this.pointer, putId(island)));
  }

  /** Splits the islands that have fallen apart, removes those that vanish, and says what has changed for the engine. */
  update(): IslandChanges {
    return this.readChanges(lib.karst_falling_islands_update);
  }

  /** The same, but it leaves islands whose ground was edited as they are, so a parent is still there for its next part. */
  pending(): IslandChanges {
    return this.readChanges(lib.karst_falling_islands_pending);
  }

  private readChanges(list: (falling: number, out: number) => number): IslandChanges {
    const falling = this.pointer;
    const { removed, changedCount } = ask(islandChanges, (out) => list(falling, out));
    const changed = Array.from({ length: changedCount }, (_, i) => {
      const { chunkCount, ...change } = ask(islandChange, (out) => lib.karst_falling_islands_change(falling, i, out));
      const colliders = readChunks(
        chunkCount,
        (...rest) => lib.karst_falling_islands_chunk(falling, i, ...rest),
        (...rest) => lib.karst_falling_islands_collider(falling, i, ...rest),
      );
      return { ...change, colliders };
    });
    return { removed, changed };
  }

  /** Oldest first. */
  ids(): IslandId[] {
    return ask(listOf(count64), (out) => lib.karst_falling_islands_ids(this.pointer, out, out + 4));
  }

  island(island: IslandId): FallingIsland {
    return ask(fallingIsland, (out) => lib.karst_falling_islands_island(this.pointer, putId(island), out));
  }

  /** An island's ground, in its own frame, to draw. Dispose of it, and ask again when `update` lists the island. */
  ground(island: IslandId): Snapshot {
    return Snapshot.make((out) => lib.karst_falling_islands_ground(this.pointer, putId(island), out));
  }

  /** For any edit of an island: go on from its `ground` in a terrain, and set a snapshot of the result. */
  setGround(island: IslandId, ground: Snapshot): void {
    tell(() =>
      lib.karst_falling_islands_set_ground(
        this.pointer,
        putId(island),
        pointerOf(ground, Snapshot, 'ground', 'a Snapshot'),
      ),
    );
  }

  /** The options and densities are not part of it. */
  snapshot(): FallingSnapshot {
    return FallingSnapshot.of(this);
  }

  /** Islands that have come since are removed, and those that have gone come back under their ids. */
  restore(snapshot: FallingSnapshot): void {
    tell(() => lib.karst_falling_islands_restore(this.pointer, snapshotArg(snapshot)));
  }

  /** Restores the terrain with them, both or neither, so that no ground is doubled or lost. */
  restoreWithGround(snapshot: FallingSnapshot, terrain: Terrain, ground: Snapshot): EditReport {
    return ask(editReport, (out) =>
      lib.karst_falling_islands_restore_with_ground(
        this.pointer,
        snapshotArg(snapshot),
        terrainArg(terrain),
        pointerOf(ground, Snapshot, 'ground', 'a Snapshot'),
        out,
      ),
    );
  }

  /** 16 hexadecimal digits over their ground, ids and bodies, the same on every platform. */
  checksum(): string {
    return ask(hex64, (out) => lib.karst_falling_islands_checksum(this.pointer, out));
  }

  save(): Uint8Array {
    return ask(savedBytes, (out) => lib.karst_falling_islands_save(this.pointer, out, out + 4));
  }

  /** As `restore`, from the bytes of `save`. */
  load(bytes: Bytes, options?: LoadOptions): void {
    tell(() => lib.karst_falling_islands_load(this.pointer, ...bytesArg(bytes), putLoadOptions(options)));
  }
}
