// Keeps a physics engine in step with a terrain, by the core's rules for colliders, waking, burial and falling islands.
import { BurialWatch, type Burial } from './burial-watch.js';
import { allowKeys, finite } from './codec.js';
import type { EditReport } from './edit.js';
import { EngineBody } from './engine-body.js';
import { EngineFrame, placePoint } from './engine-frame.js';
import { KarstError, refuse } from './error.js';
import { FallingIslands, box2dFallingOptions, type IslandChange, type IslandId } from './falling-islands.js';
import type { ShapeLike } from './formats.js';
import { ColliderTracker, type ChunkColliders, type PhysicsScale } from './ground-colliders.js';
import { LooseSearch } from './islands.js';
import type { MaterialId } from './material.js';
import type { EngineCollider, PhysicsEngine, PhysicsSurface } from './physics-engine.js';
import { terrainArg, type Snapshot, type Terrain } from './terrain.js';
import { coordinateLimit, type Box, type Point, type PointLike, type Pose } from './units.js';

export interface GroundPhysicsOptions {
  /** The pixels in one of the engine's units, by default 32, and whether its y runs against the terrain's. */
  scale?: Partial<PhysicsScale>;
  /** By material. */
  surfaces?: Readonly<Record<MaterialId, Partial<PhysicsSurface>>>;
  /** The materials that are solid; by default all. */
  only?: readonly MaterialId[];
  /** Whether `dig` lets what it cuts off fall, as by default. */
  falls?: boolean;
  /** Ground that meets one of these never falls. Nor does the main body of the ground, or indestructible ground. */
  anchors?: readonly ShapeLike[];
  /** An island vanishes when it leaves this. By default, at 90 km or the coordinate limit. */
  bounds?: Box<PointLike>;
  /** What happens to a body that lies in the ground; by default `lift`. */
  burial?: Burial;
  /** The longest lift: 0 to 4,096 px, by default 256. */
  maxLift?: number;
}

/** A falling island at one moment. */
export interface IslandView<Body> {
  id: IslandId;
  body: Body;
  /** In its own frame. It is the adapter's, and lasts until the island next changes. */
  ground: Snapshot;
  /** Where to draw that, in the terrain's pixels. */
  pose: Pose;
}

interface Island<Body> {
  held: EngineBody<Body>;
  ground: Snapshot;
  pivot: Point;
}

const defaultSurface: PhysicsSurface = { friction: 0.6, restitution: 0, density: 1 };

function checkRange(value: unknown, name: string, least: number, most: number): void {
  if (finite(value, name) < least || (value as number) > most) refuse(name, `${least} to ${most}`, value);
}

function checkOptions(options: GroundPhysicsOptions): void {
  allowKeys(options, 'options', ['scale', 'surfaces', 'only', 'falls', 'anchors', 'bounds', 'burial', 'maxLift']);
  const { surfaces = {}, anchors = [], burial = 'lift', maxLift = 0 } = options;
  if (!['lift', 'freeze', 'report'].includes(burial)) refuse('options.burial', 'lift, freeze or report', burial);
  if (!Array.isArray(anchors)) refuse('options.anchors', 'an array of shapes', anchors);
  checkRange(maxLift, 'options.maxLift', 0, 4096);
  for (const [material, surface] of Object.entries(surfaces)) {
    const name = `options.surfaces[${material}]`;
    if (!/^\d+$/.test(material)) refuse('options.surfaces', "materials' ids as keys", material);
    allowKeys(surface, name, Object.keys(defaultSurface));
    const { friction, restitution, density } = { ...defaultSurface, ...surface };
    checkRange(friction, `${name}.friction`, 0, 100);
    checkRange(restitution, `${name}.restitution`, 0, 10);
    checkRange(density, `${name}.density`, 0.001, 100000);
  }
}

/**
 * A terrain in a physics engine: a fixed body for each chunk, and a dynamic one for each island that falls.
 * Edit the terrain as you like, and call `sync` before each step. Make no call on this from inside a step.
 */
export class GroundPhysics<Body> {
  /** What `sync` has yet to search after a very large cut. Snapshot and save it with the islands. */
  readonly search: LooseSearch;
  private readonly frame: EngineFrame;
  private readonly tracker: ColliderTracker;
  private readonly falling: FallingIslands;
  private readonly burials: BurialWatch<Body>;
  private readonly chunks = new Map<number, EngineBody<Body>>();
  private readonly held = new Map<IslandId, Island<Body>>();

  /** The terrain stays yours. The ground is in the engine once this returns. */
  constructor(
    private readonly engine: PhysicsEngine<Body>,
    readonly terrain: Terrain,
    private readonly options: GroundPhysicsOptions = {},
  ) {
    terrainArg(terrain);
    checkOptions(options);
    const { only, surfaces = {}, burial = 'lift', maxLift = 256 } = options;
    const scale = { metre: 32, flipY: false, ...options.scale };
    const shared = { scale, ...(only && { only }) };
    const reach = Math.min(90000 * engine.pixelsPerMetre, coordinateLimit - 2);
    this.frame = new EngineFrame(scale);
    this.burials = new BurialWatch(engine, this.frame, { burial, maxLift, only });
    this.tracker = new ColliderTracker({ ...engine.groundOptions, ...shared });
    this.falling = new FallingIslands({
      ...box2dFallingOptions({ metre: engine.pixelsPerMetre }),
      colliders: { ...engine.islandOptions, ...shared },
      bounds: options.bounds ?? { min: [-reach, -reach], max: [reach, reach] },
    });
    this.search = new LooseSearch();
    for (const id of Object.keys(surfaces).map(Number)) this.falling.setDensity(id, this.surfaceOf(id).density);
    this.followGround();
  }

  /**
   * Replaces the colliders that edits and restores have changed, wakes the bodies there, and deals with buried ones.
   * It also goes on with an unfinished `search`, which may change the terrain.
   * @returns The bodies that it newly found buried.
   */
  sync(): Body[] {
    this.checkAlive();
    if (!this.search.finished())
      this.changeIslands((falling) => falling.runSearch(this.terrain, this.search, this.options.anchors));
    const woken = this.followGround();
    this.changeIslands(() => undefined);
    return this.burials.check(woken.concat(this.engine.movingBodies()), this.terrain, () => this.tracker.earlier());
  }

  /** Digs the ground and the islands, and lets what that cuts off fall. Gives the report of the dig in the ground. */
  dig(shape: ShapeLike, only?: readonly MaterialId[]): EditReport {
    return this.changeIslands((falling) => {
      const report = this.terrain.dig(shape, only);
      falling.dig(shape, only);
      if (this.options.falls ?? true) this.detachLoose(report);
      return report;
    });
  }

  /** Lets fall what an edit of your own, such as a `blast`, has just cut off. */
  dropLoose(report: EditReport): void {
    this.changeIslands(() => {
      this.detachLoose(report);
    });
  }

  /** Makes ground again of each island that sleeps on the ground, and says how many there were. */
  settle(): number {
    const gravity = this.frame.toPixels(this.engine.gravity());
    return this.changeIslands((falling) => {
      for (let count = 0; ; count++) {
        const settled = falling.findSettled(this.terrain, gravity);
        if (settled === null) return count;
        falling.stamp(this.terrain, settled, gravity);
      }
    });
  }

  /**
   * For any other call on the islands, such as `add`, `snapshot` or `restoreWithGround`. They first learn where their
   * bodies are, and the bodies then follow them. An island whose body the game has destroyed is removed.
   */
  changeIslands<T>(change: (falling: FallingIslands) => T): T {
    const { engine, falling, options } = this;
    this.checkAlive();
    this.held.forEach(({ held: { body } }, id) => {
      const state = engine.exists(body) ? this.frame.islandBody(engine.motion(body)) : null;
      const frozen = state !== null && this.burials.isFrozen(body);
      const solid = frozen || options.burial === 'report' ? [] : options.only;
      if (state) falling.moveAgainst(this.terrain, id, { ...state, pinned: state.pinned || frozen }, solid);
      else falling.remove(id);
    });
    try {
      return change(falling);
    } finally {
      const { removed, changed } = falling.update();
      for (const id of removed) this.removeIsland(id);
      for (const island of changed) this.followIsland(island);
    }
  }

  /** The islands that are falling, or lie loose. */
  islands(): IslandView<Body>[] {
    const views: IslandView<Body>[] = [];
    this.held.forEach(({ held: { body }, ground, pivot }, id) => {
      const state = this.engine.exists(body) ? this.frame.islandBody(this.engine.motion(body)) : null;
      if (!state) return;
      const position = placePoint(state.position, state.angle, { x: -pivot.x, y: -pivot.y });
      views.push({ id, body, ground, pose: { position, angle: state.angle, mirrored: false } });
    });
    return views;
  }

  /** Takes its bodies out of the engine, and thaws the frozen ones. Call it before you destroy the engine's world. */
  dispose(): void {
    if (this.tracker.disposed) return;
    this.burials.thawAll();
    for (const id of Array.from(this.held.keys())) this.removeIsland(id);
    for (const chunk of Array.from(this.chunks.values())) chunk.destroy();
    this.chunks.clear();
    this.tracker.dispose();
    this.falling.dispose();
    this.search.dispose();
    this.engine.dispose?.();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  private checkAlive(): void {
    if (this.tracker.disposed) throw new KarstError('disposed', 'this GroundPhysics has been disposed of');
  }

  private surfaceOf(material: MaterialId): PhysicsSurface {
    return { ...defaultSurface, ...this.options.surfaces?.[material] };
  }

  private convert({ colliders }: ChunkColliders, origin: Point, solid: boolean): EngineCollider[] {
    return colliders.map((collider) => this.frame.collider(collider, origin, solid, this.surfaceOf(collider.material)));
  }

  private detachLoose(report: EditReport): void {
    this.search.add(this.terrain, report);
    this.falling.runSearch(this.terrain, this.search, this.options.anchors);
  }

  /** Gives the bodies that it woke. */
  private followGround(): Body[] {
    const { engine, tracker } = this;
    this.checkAlive();
    for (const change of tracker.update(this.terrain)) this.followChunk(change);
    let woken: Body[] = [];
    for (const box of tracker.wake()) woken = woken.concat(engine.bodiesIn(this.frame.boxToEngine(box)));
    for (const body of woken) engine.setAwake(body, true);
    return woken;
  }

  /** A chunk's body lies at its corner, which keeps its points precise in 32-bit floats, and is never moved. */
  private followChunk(change: ChunkColliders): void {
    const { engine, chunks } = this;
    const { key } = change.chunk;
    let held = chunks.get(key);
    if (change.colliders.length === 0) {
      held?.destroy();
      chunks.delete(key);
      return;
    }
    const corner = this.terrain.chunkBounds(change.chunk).min;
    if (!held || !engine.exists(held.body)) {
      held = new EngineBody(engine, engine.createBody('fixed', this.frame.toEngine(corner), 0));
      chunks.set(key, held);
    }
    held.replace(key, this.convert(change, corner, engine.groundOptions.kind === 'pieces'));
    engine.finishColliders(held.body, null);
  }

  private followIsland({ island, added, moved, replacesAll, colliders, mass }: IslandChange): void {
    const { engine, frame } = this;
    const { id, pivot, body: state } = island;
    const [position, angle] = [frame.toEngine(state.position), frame.turn(state.angle)];
    const known = this.held.get(id);
    const held = known?.held ?? new EngineBody(engine, engine.createBody('dynamic', position, angle));
    known?.ground.dispose();
    this.held.set(id, { held, pivot, ground: this.falling.ground(id) });

    if (known) this.disturb(held.body);
    if (known && moved) engine.place(held.body, position, angle);
    if (replacesAll) held.clear();
    for (const chunk of colliders) held.replace(chunk.chunk.key, this.convert(chunk, pivot, true));
    engine.finishColliders(held.body, frame.mass(mass));
    engine.setVelocity(held.body, frame.toEngine(state.velocity), frame.turn(state.spin));
    engine.setAwake(held.body, !(added && state.asleep));
  }

  private removeIsland(id: IslandId): void {
    const island = this.held.get(id);
    if (!island) return;
    if (this.engine.exists(island.held.body)) this.disturb(island.held.body);
    island.held.destroy();
    island.ground.dispose();
    this.held.delete(id);
  }

  /** Before an island's body changes or goes: not every engine wakes what lies on it. */
  private disturb(body: Body): void {
    const { engine } = this;
    this.burials.thaw(body);
    if (engine.parts(body).length === 0) return;
    const { min, max } = this.frame.boxToPixels(engine.bounds(body));
    const around = { min: { x: min.x - 1, y: min.y - 1 }, max: { x: max.x + 1, y: max.y + 1 } };
    for (const other of engine.bodiesIn(this.frame.boxToEngine(around))) engine.setAwake(other, true);
  }
}
