import type { FallingSnapshot, Point, Rope, Snapshot } from 'karst';
import type { HeroState } from './hero';
import type { Level } from './level';

/** Everything at one tick. Snapshots share their chunks with the terrain, so one for each tick is cheap. */
export interface Moment {
  level: Level;
  ground: Snapshot;
  pieces: FallingSnapshot;
  hero: HeroState | undefined;
  rope: Rope;
  balls: Float32Array;
  dispose(): void;
}

export function momentOf(parts: Omit<Moment, 'dispose'>): Moment {
  const dispose = (): void => {
    for (const part of [parts.ground, parts.pieces, parts.rope]) part.dispose();
  };
  return { ...parts, dispose };
}

/** A pile trembles long after it seems to rest. Rewinding through that would show nothing, so less is not recorded. */
const VISIBLE_MOVE = 2;

/** Whether a list of places looks different from an earlier one. */
export function visiblyMoved(before: readonly Point[], now: readonly Point[]): boolean {
  return (
    before.length !== now.length ||
    now.some(({ x, y }, i) => Math.hypot(x - (before[i]?.x ?? x), y - (before[i]?.y ?? y)) > VISIBLE_MOVE)
  );
}
