// Planck, a port of Box2D, with one static body of chains for each chunk of the ground.
import type { ChunkColliders, GroundCollider, Point } from 'karst';
import { Chain, Vec2, World, type Body, type Shape } from 'planck';
import { METRE, type Ground } from './ground';

export const toMetres = ({ x, y }: Point): Point => ({ x: x / METRE, y: y / METRE });
export const toPixels = ({ x, y }: Point): Point => ({ x: x * METRE, y: y * METRE });

function chainOf({ points, before, after, closed }: GroundCollider): Shape {
  const chain = new Chain(points.map(toMetres), closed);
  if (!closed) {
    chain.setPrevVertex(new Vec2(toMetres(before)));
    chain.setNextVertex(new Vec2(toMetres(after)));
  }
  return chain;
}

export class Physics {
  readonly world = new World({ gravity: { x: 0, y: 26 } });
  private readonly groundBodies = new Map<number, Body>();

  constructor(private readonly ground: Ground) {}

  followGround(): void {
    const changes = this.ground.updateColliders();
    for (const change of changes) this.replaceGround(change);
    // New ground wakes no body by itself.
    if (changes.length > 0) for (const body of this.dynamicBodies()) body.setAwake(true);
  }

  /** Whether any body was awake. */
  step(seconds: number): boolean {
    this.followGround();
    if (!this.dynamicBodies().some((body) => body.isAwake())) return false;
    this.world.step(seconds, 6, 2);
    return true;
  }

  /** Adds to each body the velocity, in pixels a second, that is given for its centre. */
  push(velocityAt: (centre: Point) => Point | undefined): void {
    for (const body of this.dynamicBodies()) {
      const added = velocityAt(toPixels(body.getWorldCenter()));
      const { x, y } = toPixels(body.getLinearVelocity());
      if (added) body.setLinearVelocity(toMetres({ x: x + added.x, y: y + added.y }));
    }
  }

  private dynamicBodies(): Body[] {
    const bodies: Body[] = [];
    for (let body = this.world.getBodyList(); body; body = body.getNext()) if (body.isDynamic()) bodies.push(body);
    return bodies;
  }

  private replaceGround({ chunk, colliders }: ChunkColliders): void {
    const old = this.groundBodies.get(chunk.key);
    if (old) this.world.destroyBody(old);
    this.groundBodies.delete(chunk.key);
    if (colliders.length === 0) return;
    const body = this.world.createBody();
    for (const collider of colliders) body.createFixture(chainOf(collider), { friction: 0.5 });
    this.groundBodies.set(chunk.key, body);
  }
}
