// karst/rapier: ground and falling islands in Rapier 2D.
import type * as Rapier from '@dimforge/rapier2d-compat';
import { boxAround, meanOf, placePoint } from '../engine-frame.js';
import { box2dV3Options, type GroundColliderOptions, type PhysicsScale } from '../ground-colliders.js';
import { GroundPhysics, type GroundPhysicsOptions } from '../ground-physics.js';
import type { EngineCollider, EngineMass, EngineMotion, EnginePart, PhysicsEngine } from '../physics-engine.js';
import type { Terrain } from '../terrain.js';
import type { Box, Point } from '../units.js';

export interface RapierOptions extends GroundPhysicsOptions {
  /** Rapier's collision groups, for the ground and the islands. By default they meet everything. */
  collisionGroups?: number;
}

/** Rapier's module, or its default export. */
export type RapierModule = Omit<typeof Rapier, 'default'>;

/** Rapier's limits, for colliders that you make yourself. */
export function rapierOptions(kind: 'chains' | 'pieces', scale: Partial<PhysicsScale> = {}): GroundColliderOptions {
  // Rapier's tolerance for contacts is Box2D's, and it finds no normal for a much shorter edge.
  const options = { ...box2dV3Options(kind, scale), minLoopPoints: 3 };
  if (kind === 'chains') return options;
  // It drops a polygon's corner that turns by under 1.5 degrees, and fails if two are left. Across the diagonal of a
  // chunk, a triangle of 3/4 px turns by 1.9 degrees.
  return { ...options, minWidth: Math.max(options.minWidth, 0.75) };
}

const flatten = (points: readonly Point[]) => new Float32Array(points.flatMap(({ x, y }) => [x, y]));

/** Each has its memberships in the upper 16 bits, and the groups that it meets in the lower. */
const groupsMeet = (a: number, b: number) => ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;

class RapierEngine implements PhysicsEngine<Rapier.RigidBody, Rapier.Collider> {
  readonly groundOptions: GroundColliderOptions;
  readonly islandOptions: GroundColliderOptions;
  readonly pixelsPerMetre: number;

  constructor(
    private readonly rapier: RapierModule,
    private readonly world: Rapier.World,
    private readonly pixelsPerUnit: number,
    private readonly groups: number,
  ) {
    this.pixelsPerMetre = pixelsPerUnit * world.lengthUnit;
    this.groundOptions = rapierOptions('chains', { metre: this.pixelsPerMetre });
    this.islandOptions = rapierOptions('pieces', { metre: this.pixelsPerMetre });
  }

  gravity(): Point {
    return this.world.gravity;
  }

  createBody(kind: 'fixed' | 'dynamic', { x, y }: Point, angle: number): Rapier.RigidBody {
    return this.world.createRigidBody(this.rapier.RigidBodyDesc[kind]().setTranslation(x, y).setRotation(angle));
  }

  destroyBody(body: Rapier.RigidBody): void {
    this.world.removeRigidBody(body);
  }

  addCollider(body: Rapier.RigidBody, collider: EngineCollider): Rapier.Collider {
    const shape = collider.solid ? this.rapier.ColliderDesc.convexHull(flatten(collider.points)) : this.chain(collider);
    if (!shape) throw new Error('karst: Rapier refused a convex piece');
    const { friction, restitution } = collider.surface;
    shape.setDensity(0).setFriction(friction).setRestitution(restitution).setCollisionGroups(this.groups);
    return this.world.createCollider(shape, body);
  }

  /**
   * An oriented polyline keeps each contact's normal between those of the edges that meet there, so that nothing
   * catches. It has no ghost vertices, so an open one goes on for half a pixel along its neighbours instead.
   */
  private chain({ points, ghosts }: EngineCollider): Rapier.ColliderDesc {
    const stub = (ghost: Point, end = ghost): Point => {
      const [dx, dy] = [ghost.x - end.x, ghost.y - end.y];
      const share = Math.min(0.5, 0.5 / this.pixelsPerUnit / Math.hypot(dx, dy));
      return { x: end.x + share * dx, y: end.y + share * dy };
    };
    const line = ghosts
      ? [stub(ghosts.before, points[0]), ...points, stub(ghosts.after, points[points.length - 1])]
      : points;
    const edges = (ghosts ? line.slice(1) : line).flatMap((_, i) => [i, (i + 1) % line.length]);
    return this.rapier.ColliderDesc.polyline(flatten(line), new Uint32Array(edges), this.rapier.PolylineFlags.ORIENTED);
  }

  removeCollider(_body: Rapier.RigidBody, collider: Rapier.Collider): void {
    this.world.removeCollider(collider, true);
  }

  finishColliders(body: Rapier.RigidBody, mass: EngineMass | null): void {
    if (!mass) return;
    body.setAdditionalMassProperties(mass.mass, mass.centre, mass.inertia, false);
    body.recomputeMassPropertiesFromColliders();
  }

  exists(body: Rapier.RigidBody): boolean {
    return body.isValid();
  }

  identify(body: Rapier.RigidBody): number {
    return body.handle;
  }

  motion(body: Rapier.RigidBody): EngineMotion {
    let jointed = false;
    const note = () => (jointed = true);
    this.world.impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, note);
    this.world.multibodyJoints.forEachJointHandleAttachedToRigidBody(body.handle, note);
    const [position, angle, velocity, spin] = [body.translation(), body.rotation(), body.linvel(), body.angvel()];
    return { position, angle, velocity, spin, asleep: body.isEnabled() && body.isSleeping(), jointed };
  }

  place(body: Rapier.RigidBody, position: Point, angle: number): void {
    body.setTranslation(position, true);
    body.setRotation(angle, true);
  }

  setVelocity(body: Rapier.RigidBody, velocity: Point, spin: number): void {
    body.setLinvel(velocity, false);
    body.setAngvel(spin, false);
  }

  setAwake(body: Rapier.RigidBody, awake: boolean): void {
    if (awake) body.wakeUp();
    else body.sleep();
  }

  setFrozen(body: Rapier.RigidBody, frozen: boolean): void {
    body.setEnabled(!frozen);
  }

  bodiesIn({ min, max }: Box): Rapier.RigidBody[] {
    const found: (Rapier.Collider | null)[] = []; // Until the next step Rapier also lists removed ones, as null.
    const half = { x: (max.x - min.x) / 2, y: (max.y - min.y) / 2 };
    this.world.collidersWithAabbIntersectingAabb(meanOf([min, max]), half, (collider) => found.push(collider) > 0);
    return found.flatMap((collider) => collider?.parent() ?? []).filter((body) => body.isDynamic() && body.isEnabled());
  }

  movingBodies(): Rapier.RigidBody[] {
    const found: (Rapier.RigidBody | null)[] = [];
    this.world.forEachActiveRigidBody((body) => found.push(body));
    return found.flatMap((body) => (body?.isDynamic() && body.isEnabled() ? body : []));
  }

  parts(body: Rapier.RigidBody): EnginePart[] {
    return this.solids(body).flatMap((collider) => {
      const [offset, turn] = [collider.translationWrtParent() ?? { x: 0, y: 0 }, collider.rotationWrtParent() ?? 0];
      // A collider's own place in the world lags behind a body that was moved since the last step.
      const inWorld = (centre: Point) =>
        placePoint(body.translation(), body.rotation(), placePoint(offset, turn, centre));
      const centres = this.centresOf(collider.shape);
      return centres.map((centre) => ({ centre: inWorld(centre), area: collider.volume() / centres.length }));
    });
  }

  /** Rapier gives no bounds, but the nearest point to one that is far along an axis is the farthest that way. */
  bounds(body: Rapier.RigidBody): Box {
    this.world.propagateModifiedBodyPositionsToColliders();
    const far = 16384 / this.pixelsPerUnit;
    const extremes = this.solids(body).flatMap((collider) => {
      const { x, y } = collider.translation();
      const probes = [-far, far].flatMap((by) => [
        { x: x + by, y },
        { x, y: y + by },
      ]);
      return probes.flatMap((probe) => collider.projectPoint(probe, true)?.point ?? []);
    });
    return boxAround(extremes);
  }

  private solids(body: Rapier.RigidBody): Rapier.Collider[] {
    return Array.from({ length: body.numColliders() }, (_, i) => body.collider(i)).filter(
      (collider) => collider.isEnabled() && !collider.isSensor() && groupsMeet(collider.collisionGroups(), this.groups),
    );
  }

  /** A point inside each convex part of a shape, in its own frame. Lines, meshes and fields have none. */
  private centresOf(shape: Rapier.Shape): Point[] {
    const { rapier } = this;
    const centred = [rapier.Ball, rapier.Capsule, rapier.Cuboid, rapier.RoundCuboid];
    if (centred.some((kind) => shape instanceof kind)) return [{ x: 0, y: 0 }];
    if (shape instanceof rapier.Triangle || shape instanceof rapier.RoundTriangle) {
      return [meanOf([shape.a, shape.b, shape.c])];
    }
    if (shape instanceof rapier.ConvexPolygon || shape instanceof rapier.RoundConvexPolygon) {
      const { vertices } = shape;
      const corner = (_: unknown, i: number) => ({ x: vertices[2 * i] ?? 0, y: vertices[2 * i + 1] ?? 0 });
      return [meanOf(Array.from({ length: vertices.length / 2 }, corner))];
    }
    if (!(shape instanceof rapier.Compound)) return [];
    const { shapes, positions, rotations } = shape;
    return shapes.flatMap((part, i) =>
      this.centresOf(part).map((centre) => placePoint(positions[i] ?? { x: 0, y: 0 }, rotations[i] ?? 0, centre)),
    );
  }
}

/** Puts a terrain into a Rapier world. `rapier` is the module, once its `init` has finished. */
export function rapierGround(
  rapier: RapierModule,
  world: Rapier.World,
  terrain: Terrain,
  { collisionGroups = 0xffffffff, ...options }: RapierOptions = {},
): GroundPhysics<Rapier.RigidBody> {
  return new GroundPhysics(
    new RapierEngine(rapier, world, options.scale?.metre ?? 32, collisionGroups),
    terrain,
    options,
  );
}
