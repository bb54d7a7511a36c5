// What `GroundPhysics` asks of a physics engine. An adapter implements this, and only translates.
// Every length here is in the engine's own units and axes, and every time in seconds.
import type { GroundColliderOptions } from './ground-colliders.js';
import type { MaterialId } from './material.js';
import type { Box, Point } from './units.js';

/** How a material behaves in an engine. */
export interface PhysicsSurface {
  /** 0 to 100, by default 0.6. */
  friction: number;
  /** 0 to 10, by default 0. */
  restitution: number;
  /** In kg/m²: 0.001 to 100,000, by default 1. */
  density: number;
}

/** A chain or a convex piece, from its body's origin. The ground is on its left. */
export interface EngineCollider {
  points: Point[];
  /** The ghost vertices of an open chain. Anything closed has none. */
  ghosts: { before: Point; after: Point } | null;
  /** Whether it is a convex piece, and not a chain. */
  solid: boolean;
  material: MaterialId;
  surface: PhysicsSurface;
}

export interface EngineMass {
  mass: number;
  /** From the body's origin. */
  centre: Point;
  /** About the centre. */
  inertia: number;
}

export interface EngineMotion {
  /** Of the body's origin. */
  position: Point;
  angle: number;
  /** Of its centre of mass. */
  velocity: Point;
  spin: number;
  asleep: boolean;
  /** Whether a joint holds it. */
  jointed: boolean;
}

/** A shape of a body that has an area and collides with the ground. */
export interface EnginePart {
  /** In the world. */
  centre: Point;
  /** In any unit that the body's parts share. */
  area: number;
}

/** `Body` is the engine's body, and `Collider` whatever names one of a body's shapes. */
export interface PhysicsEngine<Body, Collider = unknown> {
  /** The limits for the still ground, as chains or pieces, and for the pieces of falling islands. */
  readonly groundOptions: Partial<GroundColliderOptions>;
  readonly islandOptions: Partial<GroundColliderOptions>;
  /** The terrain's pixels in one true metre, from which the gap under a resting body is judged. */
  readonly pixelsPerMetre: number;

  gravity(): Point;

  createBody(kind: 'fixed' | 'dynamic', position: Point, angle: number): Body;
  /** Takes its colliders with it. */
  destroyBody(body: Body): void;
  addCollider(body: Body, collider: EngineCollider): Collider;
  removeCollider(body: Body, collider: Collider): void;
  /** Follows each change of a body's colliders. A fixed body gets no mass. */
  finishColliders(body: Body, mass: EngineMass | null): void;

  /** False once the game has destroyed it. */
  exists(body: Body): boolean;
  /** The same for every handle of one body. */
  identify(body: Body): unknown;
  motion(body: Body): EngineMotion;
  place(body: Body, position: Point, angle: number): void;
  setVelocity(body: Body, velocity: Point, spin: number): void;
  setAwake(body: Body, awake: boolean): void;
  /** A frozen body stays where it is. */
  setFrozen(body: Body, frozen: boolean): void;

  /** The dynamic bodies that may touch a box. One may come more than once. */
  bodiesIn(box: Box): Body[];
  /** The dynamic bodies that may have moved into the ground by themselves. */
  movingBodies(): Body[];
  parts(body: Body): EnginePart[];
  /** Around those parts. */
  bounds(body: Body): Box;

  /** Frees what the adapter holds, once its bodies are destroyed. */
  dispose?(): void;
}
