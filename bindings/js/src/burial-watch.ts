// Finds an engine's bodies that lie in the ground, and lifts or freezes them.
import { findLift, isBuried, type BodyPart } from './burial.js';
import { isInRange, type EngineFrame } from './engine-frame.js';
import type { MaterialId } from './material.js';
import type { PhysicsEngine } from './physics-engine.js';
import type { Snapshot, TerrainView } from './terrain.js';
import type { Point } from './units.js';

/**
 * - `lift`: the body moves to the nearest place found where it is clear of ground, and is frozen if there is none.
 * - `freeze`: it stays where it is until it is dug out.
 * - `report`: nothing is done to it.
 */
export type Burial = 'lift' | 'freeze' | 'report';

/** Some engines cannot measure a frozen body, so its parts are kept. */
interface Frozen<Body> {
  body: Body;
  position: Point;
  parts: BodyPart[];
}

/** @internal */
export class BurialWatch<Body> {
  private readonly frozen = new Map<unknown, Frozen<Body>>();

  constructor(
    private readonly engine: PhysicsEngine<Body>,
    private readonly frame: EngineFrame,
    private readonly rules: { burial: Burial; maxLift: number; only: readonly MaterialId[] | undefined },
  ) {}

  isFrozen(body: Body): boolean {
    return this.frozen.has(this.engine.identify(body));
  }

  thaw(body: Body): void {
    if (!this.frozen.delete(this.engine.identify(body)) || !this.engine.exists(body)) return;
    this.engine.setFrozen(body, false);
    this.engine.setAwake(body, true);
  }

  thawAll(): void {
    for (const { body } of Array.from(this.frozen.values())) this.thaw(body);
  }

  /** Thaws the bodies that have been dug out or that the game has moved, and gives the suspects that are buried. */
  check(suspects: readonly Body[], terrain: TerrainView, earlier: () => Snapshot): Body[] {
    const { engine } = this;
    for (const { body, position, parts } of Array.from(this.frozen.values())) {
      const now = engine.exists(body) ? engine.motion(body).position : null;
      const hasStayed = now !== null && Math.hypot(now.x - position.x, now.y - position.y) < 0.01;
      if (!hasStayed || !isBuried(terrain, parts)) this.thaw(body);
    }

    const distinct = new Map(suspects.map((body) => [engine.identify(body), body]));
    const buried = Array.from(distinct.values()).filter(
      (body) => !this.isFrozen(body) && isBuried(terrain, this.partsOf(body)),
    );
    if (this.rules.burial === 'report') return buried;
    for (const body of buried) {
      engine.setVelocity(body, { x: 0, y: 0 }, 0);
      if (this.rules.burial === 'freeze' || !this.lift(body, terrain, earlier())) this.freeze(body);
    }
    return buried;
  }

  private partsOf(body: Body): BodyPart[] {
    const parts = this.engine.parts(body);
    const whole = parts.reduce((sum, { area }) => sum + area, 0);
    const { only } = this.rules;
    // Only the shares count. They are scaled to where the library's rounding of an area does not change them.
    const share = (area: number) => (whole > 0 && whole < Infinity ? (1e4 * area) / whole : 1);
    return parts
      .map(({ centre, area }) => ({
        centre: this.frame.toPixels(centre),
        area: share(area),
        ...(only && { solid: only }),
      }))
      .filter(({ centre }) => isInRange(centre));
  }

  /** Says whether there was room. It disposes of `earlier`. */
  private lift(body: Body, terrain: TerrainView, earlier: Snapshot): boolean {
    const { engine, frame } = this;
    try {
      const bounds = frame.boxToPixels(engine.bounds(body));
      if (!isInRange(bounds.min) || !isInRange(bounds.max)) return false;
      const options = { gravity: frame.toPixels(engine.gravity()), maxLift: this.rules.maxLift };
      const { found, move } = findLift(terrain, earlier, this.partsOf(body), bounds, options);
      const [{ position, angle }, by] = [engine.motion(body), frame.toEngine(move)];
      engine.place(body, { x: position.x + by.x, y: position.y + by.y }, angle);
      return found;
    } finally {
      earlier.dispose();
    }
  }

  private freeze(body: Body): void {
    const { engine } = this;
    this.frozen.set(engine.identify(body), { body, position: engine.motion(body).position, parts: this.partsOf(body) });
    engine.setFrozen(body, true);
  }
}
