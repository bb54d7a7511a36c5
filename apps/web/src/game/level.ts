import { save, type Point, type Shape, type Terrain } from 'karst';
import type { Rectangle } from 'pixi.js';

/** How a game starts. It is plain data, so the history can hold any number of levels without disposing of them. */
export interface Level {
  /** What a save of it is called. */
  name: string;
  /** The ground, as a save. */
  bytes: Uint8Array;
  /** The back wall that digging lays bare. Grass grows only outside it. */
  backdrop: Shape;
  /** What the camera may show. Whatever falls out of it is gone. */
  frame: Rectangle;
  /** Where the miner and the camera start. With none, the whole level is shown. */
  focus?: Point;
  /** The colours of the material named "picture". */
  picture?: { canvas: HTMLCanvasElement; pixelSize: number; note?: string | undefined };
}

/** Builds a level in a scratch terrain, which it disposes of. */
export function buildLevel(terrain: Terrain, build: (terrain: Terrain) => Omit<Level, 'bytes'>): Level {
  try {
    return { ...build(terrain), bytes: save(terrain) };
  } finally {
    terrain.dispose();
  }
}
