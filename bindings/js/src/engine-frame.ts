// Conversions between a terrain's pixels and an engine's units and axes.
import type { IslandBody, Mass } from './falling-islands.js';
import type { GroundCollider, PhysicsScale } from './ground-colliders.js';
import type { EngineCollider, EngineMass, EngineMotion, PhysicsSurface } from './physics-engine.js';
import { coordinateLimit, type Box, type Point } from './units.js';

/** @internal */
export function boxAround(points: readonly Point[]): Box {
  const box = { min: { x: Infinity, y: Infinity }, max: { x: -Infinity, y: -Infinity } };
  for (const { x, y } of points) {
    box.min = { x: Math.min(box.min.x, x), y: Math.min(box.min.y, y) };
    box.max = { x: Math.max(box.max.x, x), y: Math.max(box.max.y, y) };
  }
  return box;
}

/** @internal Where a point of a body lies in the world, in any units. */
export function placePoint(position: Point, angle: number, { x, y }: Point): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: position.x + x * cos - y * sin, y: position.y + x * sin + y * cos };
}

/** @internal It lies inside a convex polygon. */
export function meanOf(points: readonly Point[]): Point {
  const mean = (axis: 'x' | 'y') => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean('x'), y: mean('y') };
}

/** @internal False for what is not a number, too. */
export const isInRange = ({ x, y }: Point): boolean => Math.max(Math.abs(x), Math.abs(y)) < coordinateLimit - 1;

/** @internal */
export class EngineFrame {
  private readonly metre: number;
  /** -1 where the engine's y runs against the terrain's, and its angles therefore the other way round. */
  private readonly sign: number;

  constructor({ metre, flipY }: PhysicsScale) {
    this.metre = metre;
    this.sign = flipY ? -1 : 1;
  }

  toEngine({ x, y }: Point, origin: Point = { x: 0, y: 0 }): Point {
    return { x: (x - origin.x) / this.metre, y: (this.sign * (y - origin.y)) / this.metre };
  }

  toPixels({ x, y }: Point): Point {
    return { x: x * this.metre, y: this.sign * y * this.metre };
  }

  /** For an angle or a spin, in either direction. */
  turn(radians: number): number {
    return this.sign * radians;
  }

  boxToEngine({ min, max }: Box): Box {
    return boxAround([this.toEngine(min), this.toEngine(max)]);
  }

  boxToPixels({ min, max }: Box): Box {
    return boxAround([this.toPixels(min), this.toPixels(max)]);
  }

  collider(from: GroundCollider, origin: Point, solid: boolean, surface: PhysicsSurface): EngineCollider {
    const convert = (point: Point) => this.toEngine(point, origin);
    const ghosts = from.closed ? null : { before: convert(from.before), after: convert(from.after) };
    return { points: from.points.map(convert), ghosts, solid, material: from.material, surface };
  }

  /** Null if the body has left the coordinates, or its motion is not made of numbers. */
  islandBody({ position, angle, velocity, spin, asleep, jointed }: EngineMotion): IslandBody | null {
    const body = { position: this.toPixels(position), velocity: this.toPixels(velocity), asleep, pinned: jointed };
    const isSound = isInRange(body.position) && isInRange(body.velocity) && Number.isFinite(angle + spin);
    return isSound ? { ...body, angle: this.turn(angle), spin: this.turn(spin) } : null;
  }

  /** Solvers multiply inverse masses with each other, so the mass is kept where those products stay normal floats. */
  mass({ area, density, centre, gyration }: Mass): EngineMass {
    const mass = Math.min(Math.max((area * density) / this.metre ** 2, 1e-9), 1e13);
    const leastRadius = 0.002; // That of the smallest collider.
    return { mass, centre: this.toEngine(centre), inertia: mass * Math.max(gyration / this.metre, leastRadius) ** 2 };
  }
}
