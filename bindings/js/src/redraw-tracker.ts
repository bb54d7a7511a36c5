import { chunksToRedraw, drawnChunks } from './drawing.js';
import type { ChunkId } from './edit.js';
import { Terrain, type Snapshot } from './terrain.js';

/** Keeps the snapshot of what a renderer last drew, for `chunksToRedraw`. */
export class RedrawTracker {
  private drawn: Snapshot | undefined;

  /** The chunks that may look different since the last call; the first gives all. */
  update(ground: Terrain | Snapshot): ChunkId[] {
    const chunks = this.drawn ? chunksToRedraw(this.drawn, ground) : drawnChunks(ground);
    if (chunks.length === 0) return chunks;
    // A snapshot stays its caller's to dispose of, so it is copied by way of a terrain. That takes constant time.
    const source = ground instanceof Terrain ? ground : new Terrain(ground);
    this.drawn?.dispose();
    this.drawn = source.snapshot();
    if (source !== ground) source.dispose();
    return chunks;
  }

  dispose(): void {
    this.drawn?.dispose();
    this.drawn = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
