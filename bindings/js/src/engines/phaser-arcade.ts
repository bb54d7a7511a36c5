// Stops the bodies of Phaser's Arcade physics at the ground. Arcade knows only boxes, so karst's mover takes its steps.
import type * as Phaser from 'phaser';
import { Hull } from '../character.js';
import { KarstError } from '../error.js';
import { Mover, type MoveContact } from '../mover.js';
import type { Terrain } from '../terrain.js';
import type { Point } from '../units.js';
import { World } from '../world.js';

type Body = Phaser.Physics.Arcade.Body;

/** A surface is a floor or a ceiling if its normal's y is at least this long: up to 50 degrees from level. */
const leastLevel = 0.64;
/** How far a body is pushed out of new ground, in pixels. */
const pushReach = 256;

/** Sets `blocked`, and bounces the velocity, as Arcade does at a wall of its own. */
function block(body: Body, { normal }: MoveContact): void {
  const axis = Math.abs(normal.y) >= leastLevel ? 'y' : 'x';
  const sides = axis === 'y' ? (['down', 'up'] as const) : (['right', 'left'] as const);
  body.blocked[sides[normal[axis] < 0 ? 0 : 1]] = true;
  body.blocked.none = false;
  if (body.velocity[axis] * normal[axis] < 0) body.velocity[axis] *= -body.bounce[axis];
}

/** @internal */
export class ArcadeCollisions {
  readonly bodies = new Set<Body>();
  private readonly world = new World();
  private readonly mover = new Mover();

  constructor(terrain: Terrain) {
    this.world.add(terrain);
  }

  /** Call it after each of Arcade's steps. */
  readonly step = (): void => {
    this.world.step();
    for (const body of this.bodies) {
      if (body.enable && body.moves && body.width > 0 && body.height > 0) this.retrace(body);
    }
  };

  dispose(): void {
    this.mover.dispose();
    this.world.dispose();
  }

  /** Takes the body's last step again, across and then down, so that it walks up a slope and does not creep down one. */
  private retrace(body: Body): void {
    const { mover, world } = this;
    const { prev, position, width, height } = body;
    const hull = Hull.upright(width, height);
    const start = this.clearPlace(hull, { x: prev.x + width / 2, y: prev.y + height });
    if (start) {
      const across = mover.move(world, hull, start, [position.x - prev.x, 0]);
      const fall = [0, position.y - prev.y];
      let down = mover.move(world, hull, across.position, fall, { slide: false });
      const isSteep = ({ normal }: MoveContact) => Math.abs(normal.y) < leastLevel;
      if (down.contacts.some(isSteep)) down = mover.move(world, hull, across.position, fall);
      position.set(down.position.x - width / 2, down.position.y - height);
      for (const contact of across.contacts.concat(down.contacts)) block(body, contact);
    } else {
      position.copy(prev);
      body.velocity.reset();
      body.embedded = true;
    }
    body.updateCenter();
  }

  /** Where the hull's feet are, or the nearest place that is clear of ground, or null if none is in reach. */
  private clearPlace(hull: Hull, feet: Point): Point | null {
    try {
      return this.mover.fits(this.world, hull, feet) ? feet : this.mover.pushOut(this.world, hull, feet, pushReach);
    } catch (error) {
      if (error instanceof KarstError && ['no_room', 'out_of_range'].includes(error.code)) return null;
      throw error;
    }
  }
}
