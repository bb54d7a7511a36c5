import { save, type Terrain } from 'karst';
import { Rectangle } from 'pixi.js';

/** Meshes are 32-bit floats, which are exact up to here. */
const MAX_COORDINATE = 65536;

/** How a game starts. It is plain data, so the history can hold any number of levels without disposing of them. */
export interface Level {
  /** What a save of it is called. */
  name: string;
  /** The ground, as a save. */
  bytes: Uint8Array;
  /** What the camera shows. Whatever falls out of it is gone. */
  frame: Rectangle;
  /** Whether the ground fills much of the frame, as land does and an island does not. */
  massive: boolean;
  /** The colours of the material named "picture". */
  picture?: { canvas: HTMLCanvasElement; pixelSize: number; note?: string | undefined };
}

/** The ground, and some sky over it. */
function frameOf(terrain: Terrain): Rectangle {
  const { min, max } = terrain.bounds() ?? { min: { x: 0, y: 0 }, max: { x: 960, y: 540 } };
  if (Math.max(-min.x, -min.y, max.x, max.y) > MAX_COORDINATE) {
    throw new Error(`it has ground over ${MAX_COORDINATE} px from the origin, which is as far as this page draws`);
  }
  const sky = Math.max(120, 0.15 * (max.y - min.y));
  const margin = Math.max(0, 320 - (max.x - min.x)) / 2;
  return new Rectangle(min.x - margin, min.y - sky, max.x - min.x + 2 * margin, max.y - min.y + sky);
}

/**
 * Builds a level in a scratch terrain, which it disposes of. How the level is framed follows from its ground alone, so
 * a save of it opens as it looked.
 */
export function buildLevel(terrain: Terrain, build: (terrain: Terrain) => Pick<Level, 'name' | 'picture'>): Level {
  try {
    const built = build(terrain);
    const frame = frameOf(terrain);
    return { ...built, frame, massive: terrain.area() > 0.4 * frame.width * frame.height, bytes: save(terrain) };
  } finally {
    terrain.dispose();
  }
}
