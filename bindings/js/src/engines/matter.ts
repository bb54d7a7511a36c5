// Ground and falling islands in the Matter that Phaser carries. Its unit is the pixel, and its axes are the terrain's.
/// <reference types="phaser" preserve="true" />
import { boxAround, meanOf, placePoint } from '../engine-frame.js';
import type { GroundColliderOptions } from '../ground-colliders.js';
import { GroundPhysics, type GroundPhysicsOptions } from '../ground-physics.js';
import type { EngineCollider, EngineMass, EngineMotion, EnginePart, PhysicsEngine } from '../physics-engine.js';
import { contains, nearest } from '../query.js';
import type { Terrain } from '../terrain.js';
import type { Box, Point } from '../units.js';

type Body = MatterJS.BodyType;

export interface MatterOptions extends Omit<GroundPhysicsOptions, 'scale'> {
  /** For the ground and the islands. By default it is Matter's. */
  collisionFilter?: Partial<MatterJS.ICollisionFilter>;
}

interface Pair {
  bodyA: Body;
  bodyB: Body;
  isSensor: boolean;
  collision: { normal: Point; depth: number; supports: Point[]; supportCount: number };
}

type PairListener = (event: { pairs: Pair[] }) => void;

/** @internal What the adapter uses of Matter's modules, whose declarations in Phaser lack some of it. */
export interface MatterModules {
  Body: {
    create(options: object): Body;
    set(body: Body, settings: object): void;
    setParts(body: Body, parts: Body[]): void;
    getVelocity(body: Body): Point;
    getAngularVelocity(body: Body): number;
  };
  Composite: {
    add(world: object, body: Body): void;
    remove(world: object, body: Body): void;
    allBodies(world: object): Body[];
    allConstraints(world: object): { bodyA: Body | null; bodyB: Body | null }[];
  };
  Detector: { canCollide(a: object, b: object): boolean };
  Events: Record<'on' | 'off', (engine: object, names: string, listener: PairListener) => void>;
}

/** @internal */
export interface MatterCore {
  world: object;
  gravity: Point;
}

/** Matter's velocities are for a step of this many a second, whatever steps it takes. */
const baseRate = 60;
/** Matter's default density, for each px², stands for 1 kg/m². */
const baseDensity = 0.001;
/** Matter gives every body this many times its true inertia, which keeps piles steady. */
const inertiaScale = 4;
/** Bodies rest less deep in the ground than this, in pixels, so a deeper contact is not one with a seam. */
const seamDepth = 1;
/** A contact whose normal is this far from the surface's, 6 degrees, is one with a seam. */
const seamSine = 0.1;
const contactEvents = 'collisionStart collisionActive';

/** Matter puts a body's position at its centre of mass, so the origin is kept here. */
interface Made {
  colliders: Set<EngineCollider>;
  /** From the centre of mass, along the body's own axes. */
  origin: Point;
}

class MatterEngine implements PhysicsEngine<Body, EngineCollider> {
  /** Matter has only convex shapes, and pushes a body out of a thin one on either side. */
  readonly groundOptions: Partial<GroundColliderOptions> = { kind: 'pieces', minEdge: 1, minWidth: 0.5, minArea: 1 };
  readonly islandOptions = this.groundOptions;
  readonly pixelsPerMetre = 32;
  private readonly made = new Map<Body, Made>();
  private readonly filter: object;

  constructor(
    private readonly matter: MatterModules,
    private readonly core: MatterCore,
    private readonly terrain: Terrain,
    private readonly options: MatterOptions,
  ) {
    this.filter = { category: 1, mask: 0xffffffff, group: 0, ...options.collisionFilter };
  }

  listen(): void {
    this.matter.Events.on(this.core, contactEvents, this.passSeams);
  }

  dispose(): void {
    this.matter.Events.off(this.core, contactEvents, this.passSeams);
  }

  /**
   * A sliding body is sunk a little into the ground, and so meets the side of the next piece. On flat ground such a
   * contact shows by its normal, which is not the surface's. Matter does not solve a pair that is marked as a sensor's.
   */
  private readonly passSeams: PairListener = ({ pairs }) => {
    for (const pair of pairs) {
      const isGround = [pair.bodyA, pair.bodyB].some(({ parent }) => parent.isStatic && this.made.has(parent));
      if (!isGround || pair.bodyA.isSensor || pair.bodyB.isSensor) continue;
      const { normal, depth, supports, supportCount } = pair.collision;
      const flat = depth < seamDepth ? this.flatNormal(meanOf(supports.slice(0, supportCount))) : null;
      pair.isSensor = flat !== null && Math.abs(flat.x * normal.y - flat.y * normal.x) > seamSine;
    }
  };

  /** The normal of the surface by a point, if that keeps within 1/4 px of a straight line for 2 px either way. */
  private flatNormal(at: Point): Point | null {
    const { only } = this.options;
    const surface = nearest(this.terrain, at, seamDepth, only && { only });
    if (!surface) return null;
    const { point, normal } = surface;
    const isSolid = (along: number, out: number) =>
      contains(this.terrain, placePoint(point, Math.atan2(normal.y, normal.x), { x: out, y: along }), only && { only });
    return [-2, 2].every((along) => isSolid(along, -0.25) && !isSolid(along, 0.25)) ? normal : null;
  }

  gravity(): Point {
    return this.core.gravity;
  }

  createBody(kind: 'fixed' | 'dynamic', { x, y }: Point, angle: number): Body {
    const [isStatic, collisionFilter] = [kind === 'fixed', { ...this.filter }];
    const body = this.matter.Body.create({ label: 'karst', position: { x, y }, angle, isStatic, collisionFilter });
    this.made.set(body, { colliders: new Set(), origin: { x: 0, y: 0 } });
    this.matter.Composite.add(this.core.world, body);
    return body;
  }

  destroyBody(body: Body): void {
    this.matter.Composite.remove(this.core.world, body);
    this.made.delete(body);
  }

  addCollider(body: Body, collider: EngineCollider): EngineCollider {
    this.made.get(body)?.colliders.add(collider);
    return collider;
  }

  removeCollider(body: Body, collider: EngineCollider): void {
    this.made.get(body)?.colliders.delete(collider);
  }

  /** Matter takes a body's parts only all at once, and places them rightly only on an upright body at (0, 0). */
  finishColliders(body: Body, mass: EngineMass | null): void {
    const { Body } = this.matter;
    const made = this.made.get(body);
    if (!made) return;
    const { position, angle } = this.pose(body);
    const pieces = Array.from(made.colliders, ({ points, surface }) => ({
      surface,
      part: Body.create({ vertices: points.map(({ x, y }) => ({ x, y })), density: baseDensity * surface.density }),
    }));
    Body.set(body, { isStatic: false, angle: 0, position: { x: 0, y: 0 } });
    Body.setParts(
      body,
      pieces.map(({ part }) => part),
    );
    made.origin = { x: -body.position.x, y: -body.position.y };
    this.place(body, position, angle);
    if (mass && pieces.length > 0) Body.set(body, { inertia: (inertiaScale * body.mass * mass.inertia) / mass.mass });
    else Body.set(body, { isStatic: true });

    // Matter reads the surface of the whole body, so that of the largest piece stands for all.
    const [largest] = pieces.sort((a, b) => b.part.area - a.part.area);
    if (largest) Body.set(body, { friction: largest.surface.friction, restitution: largest.surface.restitution });
  }

  exists(body: Body): boolean {
    return this.allBodies().includes(body);
  }

  identify(body: Body): Body {
    return body;
  }

  private pose(body: Body): { position: Point; angle: number } {
    const { position, angle } = body;
    return { position: placePoint(position, angle, this.made.get(body)?.origin ?? { x: 0, y: 0 }), angle };
  }

  motion(body: Body): EngineMotion {
    const { Body, Composite } = this.matter;
    const { x, y } = Body.getVelocity(body);
    return {
      ...this.pose(body),
      velocity: { x: baseRate * x, y: baseRate * y },
      spin: baseRate * Body.getAngularVelocity(body),
      asleep: body.isSleeping && !body.isStatic,
      jointed: Composite.allConstraints(this.core.world).some(({ bodyA, bodyB }) => bodyA === body || bodyB === body),
    };
  }

  place(body: Body, position: Point, angle: number): void {
    const { x, y } = this.made.get(body)?.origin ?? { x: 0, y: 0 };
    this.matter.Body.set(body, { angle, position: placePoint(position, angle, { x: -x, y: -y }) });
  }

  setVelocity(body: Body, { x, y }: Point, spin: number): void {
    this.matter.Body.set(body, { velocity: { x: x / baseRate, y: y / baseRate }, angularVelocity: spin / baseRate });
  }

  setAwake(body: Body, awake: boolean): void {
    this.matter.Body.set(body, { isSleeping: !awake });
  }

  setFrozen(body: Body, frozen: boolean): void {
    this.matter.Body.set(body, { isStatic: frozen });
  }

  private allBodies(): Body[] {
    return this.matter.Composite.allBodies(this.core.world);
  }

  bodiesIn(box: Box): Body[] {
    const meets = ({ min, max }: Box) =>
      min.x <= box.max.x && max.x >= box.min.x && min.y <= box.max.y && max.y >= box.min.y;
    return this.allBodies().filter((body) => !body.isStatic && meets(body.bounds));
  }

  movingBodies(): Body[] {
    return this.allBodies().filter((body) => !body.isStatic && !body.isSleeping);
  }

  parts(body: Body): EnginePart[] {
    return this.solids(body).map(({ position, area }) => ({ centre: position, area }));
  }

  bounds(body: Body): Box {
    return boxAround(this.solids(body).flatMap(({ vertices }) => vertices ?? []));
  }

  /** The first part of a body that has several is only their hull. */
  private solids(body: Body): Body[] {
    if (!this.matter.Detector.canCollide(body.collisionFilter, this.filter)) return [];
    return body.parts.slice(body.parts.length > 1 ? 1 : 0).filter(({ isSensor }) => !isSensor);
  }
}

/** @internal */
export function matterGround(
  matter: MatterModules,
  core: MatterCore,
  terrain: Terrain,
  options: MatterOptions = {},
): GroundPhysics<Body> {
  const engine = new MatterEngine(matter, core, terrain, options);
  const shared = { ...options, scale: { metre: 1 } };
  delete shared.collisionFilter;
  const physics = new GroundPhysics(engine, terrain, shared);
  engine.listen();
  return physics;
}
