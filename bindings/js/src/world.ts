import { answers, boundary, colliderId, putIds, reach, relation, where } from './answers.js';
import type { Boundary, ColliderId, Hit, Location, Nearest, OfCollider, Relation, ShapeHit } from './answers.js';
import { countPoints, putPoints } from './arrays.js';
import { RayHits, castEach } from './batch.js';
import { bytesArg, savedBytes, type Bytes } from './bytes.js';
import { ask, bool, count64, hex64, int, listOf, output, owned, put, putList, putOptional, tell } from './codec.js';
import { colliderOptions, putFilter, type ColliderFilter, type ColliderOptions } from './collider.js';
import { KarstError, refuse } from './error.js';
import { shapeArg, type ShapeLike } from './formats.js';
import { layouts } from './library.js';
import { materialId, type MaterialId } from './material.js';
import { way } from './operations.js';
import { movedShape, type Target } from './query.js';
import { Resource, pointerOf } from './resource.js';
import { check, checkElement, enter, leave, lib, readWord, scratch } from './runtime.js';
import { Shape } from './shape.js';
import { TerrainView, viewArg } from './terrain.js';
import { offsetLimit, pose, xOf, yOf, type PointLike, type PointList, type Pose, type PoseLike } from './units.js';

/** Two colliders that touch or overlap. */
export interface Contact {
  a: ColliderId;
  b: ColliderId;
}

/** A contact that began or ended. If it ended because a collider was removed, that id is stale by now. */
export interface ContactEvent extends Contact {
  userDataA: number;
  userDataB: number;
}

/** How the contacts differ from those of the step before. */
export interface ContactEvents {
  ended: ContactEvent[];
  begun: ContactEvent[];
}

export interface ColliderRelation {
  collider: ColliderId;
  relation: Relation;
  material: MaterialId;
}

const pair = { a: colliderId, b: colliderId };
const contacts = listOf(output<Contact>('karst_contact', pair));
const events = listOf(output<ContactEvent>('karst_contact_event', { ...pair, userDataA: count64, userDataB: count64 }));
const contactEvents = output<ContactEvents>('karst_contact_events', { ended: events, begun: events });
const locations = listOf(
  output<OfCollider<Location>>('karst_collider_location', { collider: colliderId, where, material: materialId }),
);
const relations = listOf(
  output<ColliderRelation>('karst_collider_relation', { collider: colliderId, relation, material: materialId }),
);

const putId = (id: ColliderId): number => put(colliderId, id, 'id');

const view = {
  size: int.size,
  write: (at: number, terrain: unknown, name: string): void => {
    int.write(at, viewArg(terrain, name), name);
  },
};
const terrainsArg = (terrains: readonly TerrainView[]): [number, number] => [
  putList(view, terrains, 'terrains'),
  terrains.length,
];

const moveTo = (world: number, id: number, position: number): number =>
  lib.karst_world_set_position(world, id, readWord(position), readWord(position + 4));

/** Takes the addresses of C's arrays. If one collider is refused, those before it go back to where they were. */
function moveAll(world: number, ids: number, positions: number, count: number): void {
  const poses = scratch(pose.size * count);
  let i = 0;
  try {
    for (; i < count; ++i) {
      const id = ids + colliderId.size * i;
      checkElement(lib.karst_world_pose(world, id, poses + pose.size * i), i);
      checkElement(moveTo(world, id, positions + 8 * i), i);
    }
  } catch (error) {
    const { position } = layouts.karst_pose.offsets;
    while (i-- > 0) moveTo(world, ids + colliderId.size * i, poses + pose.size * i + position);
    throw error;
  }
}

/** A world at one moment. It records which terrain a collider shows, not its ground. */
export class WorldSnapshot extends Resource {
  private constructor(pointer: number) {
    super('WorldSnapshot', pointer, 'karst_world_snapshot_destroy');
  }

  /** @internal */
  static of(world: World): WorldSnapshot {
    return new WorldSnapshot(ask(int, (out) => lib.karst_world_snapshot_create(world.pointer, out)));
  }
}

/**
 * A set of colliders, each a shape or a terrain with a pose. They may overlap; the world moves none of them.
 * A frame is: change colliders, move characters, `step`. Queries see every change at once.
 */
export class World extends Resource {
  constructor() {
    super(
      'World',
      ask(int, (out) => lib.karst_world_create(0, out)),
      'karst_world_destroy',
    );
  }

  /**
   * A shape is in the collider's own frame. Edits to a terrain are seen at once, and if you dispose of the terrain
   * first, its ground stays until the collider is gone.
   */
  add(body: Target, at: PoseLike = {}, options?: Partial<ColliderOptions<PointLike>>): ColliderId {
    const read = (out: number): ColliderId => {
      if (Number.isSafeInteger(colliderId.read(out))) return colliderId.read(out);
      check(lib.karst_world_remove(this.pointer, out));
      throw new KarstError('too_large', 'the world has run out of ids: one slot has been reused 2^29 times');
    };
    return ask({ ...colliderId, read }, (out) => {
      const rest = [
        put(pose, at, 'pose'),
        putOptional(colliderOptions, options, 'options', lib.karst_collider_options_init),
        out,
      ] as const;
      return body instanceof TerrainView
        ? lib.karst_world_add_terrain(this.pointer, body.view, ...rest)
        : lib.karst_world_add_shape(this.pointer, shapeArg(body), ...rest);
    });
  }

  /** The next step reports the end of its contacts. */
  remove(id: ColliderId): void {
    tell(() => lib.karst_world_remove(this.pointer, putId(id)));
  }

  /** Moves a collider, and with it the characters that ride it or are in its way. */
  setPosition(id: ColliderId, position: PointLike): void {
    const frame = enter();
    try {
      check(
        lib.karst_world_set_position(this.pointer, putId(id), xOf(position, 'position'), yOf(position, 'position')),
      );
    } finally {
      leave(frame);
    }
  }

  /** `setPosition` for each id, all or none. With typed arrays it makes no garbage. Ids need a `Float64Array`. */
  setPositions(ids: readonly ColliderId[] | Float64Array, positions: PointList): void {
    const frame = enter();
    try {
      const first = putIds(ids, 'ids');
      const count = ids.length;
      if (countPoints(positions, 'positions') !== count)
        refuse('positions', `${count} points, one for each id`, positions);
      moveAll(this.pointer, first, putPoints(positions, count, 'positions'), count);
    } finally {
      leave(frame);
    }
  }

  /** Like `setPosition`, with a whole pose. What is left out stays as it is. */
  setPose(id: ColliderId, to: PoseLike): void {
    tell(() => lib.karst_world_set_pose(this.pointer, putId(id), this.putPose(id, to)));
  }

  /** Like `setPose`, but it carries and pushes no character. */
  teleport(id: ColliderId, to: PoseLike): void {
    tell(() => lib.karst_world_teleport(this.pointer, putId(id), this.putPose(id, to)));
  }

  private putPose(id: ColliderId, to: PoseLike): number {
    return put(pose, to, 'pose', (at) => lib.karst_world_pose(this.pointer, putId(id), at));
  }

  setShape(id: ColliderId, shape: ShapeLike): void {
    tell(() => lib.karst_world_set_shape(this.pointer, putId(id), shapeArg(shape)));
  }

  /** What is left out stays as it is. */
  setOptions(id: ColliderId, options: Partial<ColliderOptions<PointLike>>): void {
    const current = (at: number) => {
      check(lib.karst_world_options(this.pointer, putId(id), at));
    };
    tell(() => lib.karst_world_set_options(this.pointer, putId(id), put(colliderOptions, options, 'options', current)));
  }

  contains(id: ColliderId): boolean {
    return ask(bool, (out) => lib.karst_world_contains(this.pointer, putId(id), out));
  }

  size(): number {
    return ask(int, (out) => lib.karst_world_size(this.pointer, out));
  }

  colliders(): ColliderId[] {
    return ask(owned(listOf(colliderId)), (out) => lib.karst_world_colliders(this.pointer, out, out + 4));
  }

  pose(id: ColliderId): Pose {
    return ask(pose, (out) => lib.karst_world_pose(this.pointer, putId(id), out));
  }

  options(id: ColliderId): ColliderOptions {
    return ask(colliderOptions, (out) => lib.karst_world_options(this.pointer, putId(id), out));
  }

  /** In the collider's own frame. Empty for a terrain collider. */
  shape(id: ColliderId): Shape {
    return Shape.make((out) => lib.karst_world_shape(this.pointer, putId(id), out));
  }

  /** Ends the frame: finds the contacts, and reports how they changed. */
  step(): ContactEvents {
    return ask(contactEvents, (out) => lib.karst_world_step(this.pointer, out));
  }

  /** How many steps there have been. */
  frame(): number {
    return ask(count64, (out) => lib.karst_world_frame(this.pointer, out));
  }

  /** The contacts that the last step found. */
  contacts(): Contact[] {
    return ask(contacts, (out) => lib.karst_world_contacts(this.pointer, out, out + 4));
  }

  /** The contacts that a step would find now. */
  findContacts(): Contact[] {
    return ask(owned(contacts), (out) => lib.karst_world_find_contacts(this.pointer, out, out + 4));
  }

  /** The colliders that hold a point or have it on their boundary. */
  locate(point: PointLike, filter?: ColliderFilter): OfCollider<Location>[] {
    return ask(owned(locations), (out) =>
      lib.karst_world_locate(this.pointer, xOf(point, 'point'), yOf(point, 'point'), putFilter(filter), out, out + 4),
    );
  }

  /** The colliders that `shape`, moved by `offset`, touches or overlaps. */
  relate(shape: ShapeLike, offset: PointLike = [0, 0], filter?: ColliderFilter): ColliderRelation[] {
    return ask(owned(relations), (out) =>
      lib.karst_world_relate(this.pointer, ...movedShape(shape, offset), putFilter(filter), out, out + 4),
    );
  }

  /** The first hit, or null. Colliders that lie side by side act as one. */
  castRay(
    from: PointLike,
    to: PointLike,
    filter?: ColliderFilter,
    edge: Boundary = 'excluded',
  ): OfCollider<Hit> | null {
    const frame = enter();
    try {
      const out = scratch(answers.colliderHit.size);
      check(
        lib.karst_world_cast_ray(
          this.pointer,
          xOf(from, 'from'),
          yOf(from, 'from'),
          xOf(to, 'to'),
          yOf(to, 'to'),
          boundary.encode(edge, 'boundary'),
          putFilter(filter),
          out,
        ),
      );
      return answers.colliderHit.read(out);
    } finally {
      leave(frame);
    }
  }

  /** `castRay` from each point of `from` to the point of `to` with the same index. */
  castRays(
    from: PointList,
    to: PointList,
    filter?: ColliderFilter,
    edge: Boundary = 'excluded',
    into = new RayHits(),
  ): RayHits {
    const frame = enter();
    try {
      return castEach(
        lib.karst_world_cast_ray,
        this.pointer,
        from,
        to,
        boundary.encode(edge, 'boundary'),
        putFilter(filter),
        into,
      );
    } finally {
      leave(frame);
    }
  }

  castShape(shape: ShapeLike, from: PointLike, to: PointLike, filter?: ColliderFilter): OfCollider<ShapeHit> | null {
    return ask(answers.colliderShapeHit, (out) =>
      lib.karst_world_cast_shape(this.pointer, shapeArg(shape), ...way(from, to, offsetLimit), putFilter(filter), out),
    );
  }

  /** A one-way solid blocks sight one way only. */
  lineOfSight(from: PointLike, to: PointLike, filter?: ColliderFilter, edge: Boundary = 'excluded'): boolean {
    const frame = enter();
    try {
      const out = scratch(bool.size);
      check(
        lib.karst_world_line_of_sight(
          this.pointer,
          xOf(from, 'from'),
          yOf(from, 'from'),
          xOf(to, 'to'),
          yOf(to, 'to'),
          boundary.encode(edge, 'boundary'),
          putFilter(filter),
          out,
        ),
      );
      return bool.read(out);
    } finally {
      leave(frame);
    }
  }

  /** The nearest point on the outline of any collider, or null if none is within the distance. */
  nearest(point: PointLike, within = Infinity, filter?: ColliderFilter): OfCollider<Nearest> | null {
    return ask(answers.colliderNearest, (out) =>
      lib.karst_world_nearest(
        this.pointer,
        xOf(point, 'point'),
        yOf(point, 'point'),
        reach.encode(within, 'within'),
        putFilter(filter),
        out,
      ),
    );
  }

  /** Snapshot and restore each terrain beside the world. */
  snapshot(): WorldSnapshot {
    return WorldSnapshot.of(this);
  }

  /** Forget the ids made since the snapshot: they will be handed out again. */
  restore(snapshot: WorldSnapshot): void {
    tell(() =>
      lib.karst_world_restore(this.pointer, pointerOf(snapshot, WorldSnapshot, 'snapshot', 'a WorldSnapshot')),
    );
  }

  /** A hash of all that a snapshot holds, as 16 hexadecimal digits. It leaves out the ground of its terrains. */
  checksum(): string {
    return ask(hex64, (out) => lib.karst_world_checksum(this.pointer, out));
  }

  /** A terrain collider is saved as the place of its terrain in `terrains`, which must list all that it shows. */
  save(terrains: readonly TerrainView[] = []): Uint8Array {
    return ask(savedBytes, (out) => lib.karst_world_save(this.pointer, ...terrainsArg(terrains), out, out + 4));
  }

  /** A `restore` from bytes, given this side's terrains in the same order. */
  load(bytes: Bytes, terrains: readonly TerrainView[] = []): void {
    tell(() => lib.karst_world_load(this.pointer, ...bytesArg(bytes), ...terrainsArg(terrains)));
  }
}
