import { contains, type Point, type Terrain } from 'karst';
import type { Rectangle } from 'pixi.js';
import { Circle, type Body } from 'planck';
import { METRE } from './ground';
import { toMetres, type Physics } from './physics';

export const BALL_RADIUS = 8;
/** Past this, a new ball takes the place of the oldest. */
const MAX_BALLS = 200;

export interface BallState extends Point {
  /** Counts the balls poured, and so picks the colour. */
  serial: number;
  velocity: Point;
  spin: number;
}

export class Balls {
  private balls: { body: Body; serial: number }[] = [];
  private poured = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly world: Physics['world'],
  ) {}

  /** Whether there was room for one. */
  pour(at: Point): boolean {
    // Side by side in turn, so that they neither collide at birth nor stack up in a column.
    const place = { x: at.x + ((this.poured % 3) - 1) * 2.1 * BALL_RADIUS + Math.sin(this.poured), y: at.y };
    if (contains(this.terrain, place)) {
      this.poured++;
      return false;
    }
    this.add({ ...place, serial: this.poured++, velocity: { x: 0, y: 2 }, spin: 0 });
    const excess = this.balls.length - MAX_BALLS;
    this.removeIf((_, index) => index < excess);
    return true;
  }

  removeLost(frame: Rectangle): void {
    this.removeIf((body) => body.isAwake() && isLost(body, this.terrain, frame));
  }

  get count(): number {
    return this.balls.length;
  }

  get states(): BallState[] {
    return this.balls.map(({ body, serial }) => {
      const [position, velocity] = [body.getPosition(), body.getLinearVelocity()];
      const spin = body.getAngularVelocity();
      return { x: position.x * METRE, y: position.y * METRE, serial, velocity: { x: velocity.x, y: velocity.y }, spin };
    });
  }

  /** The states, packed, since the history keeps them for thousands of ticks. */
  capture(): Float32Array {
    return Float32Array.from(this.states.flatMap((s) => [s.x, s.y, s.serial, s.velocity.x, s.velocity.y, s.spin]));
  }

  restore(captured: Float32Array): void {
    this.clear();
    for (let i = 0; i < captured.length; i += 6) {
      const [x = 0, y = 0, serial = 0, vx = 0, vy = 0, spin = 0] = captured.subarray(i, i + 6);
      this.add({ x, y, serial, velocity: { x: vx, y: vy }, spin });
    }
  }

  clear(): void {
    this.removeIf(() => true);
  }

  private add(state: BallState): void {
    const body = this.world.createDynamicBody({
      position: toMetres(state),
      linearVelocity: state.velocity,
      angularVelocity: state.spin,
      angularDamping: 1.2,
    });
    body.createFixture(new Circle(BALL_RADIUS / METRE), { density: 1, friction: 0.3, restitution: 0.3 });
    this.balls.push({ body, serial: state.serial });
  }

  private removeIf(isGone: (body: Body, index: number) => boolean): void {
    this.balls = this.balls.filter(({ body }, index) => !(isGone(body, index) && this.world.destroyBody(body)));
  }
}

/** Chains are hollow, so a ball that a fill has buried would fall through the ground. It is removed instead. */
function isLost(body: Body, terrain: Terrain, frame: Rectangle): boolean {
  const { x, y } = body.getPosition();
  return y * METRE > frame.bottom + 4 * BALL_RADIUS || contains(terrain, [x * METRE, y * METRE]);
}
