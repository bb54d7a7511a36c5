// Levels from the user's files. Nothing here touches the game, so a bad file costs nothing.
import { buildMesh, load, placeMask, polygons, saveKind, Terrain } from 'karst';
import { Rectangle } from 'pixi.js';
import { buildLevel, type Level } from './level';
import { describeReading, isPng, readPicture } from './picture';

const MAX_FILE_MEGABYTES = 64;
/** Each chunk is a few objects in PixiJS, which is what limits a level here. */
const MAX_CHUNKS = 8192;
/** Each edge of the outline is one in Planck too. A painted map has some thousands. */
const MAX_EDGES = 100_000;
/** Meshes are 32-bit floats, which are exact up to here. */
const MAX_COORDINATE = 65536;
/** A smaller picture is magnified, to give the miner room. */
const MIN_PICTURE_SIDE = 640;
const PICTURE_MATERIAL = 2;

function checkDetail(terrain: Terrain): void {
  let edges = 0;
  for (const chunk of terrain.chunks()) {
    edges += buildMesh(terrain, chunk).borders.length / 4;
    if (edges > MAX_EDGES) throw new Error(`it is too finely detailed: its outline has over ${MAX_EDGES} edges`);
  }
}

/** The ground, and some sky over it. */
function frameOf(terrain: Terrain): Rectangle {
  const { min, max } = terrain.bounds() ?? { min: { x: 0, y: 0 }, max: { x: 960, y: 540 } };
  if (Math.max(-min.x, -min.y, max.x, max.y) > MAX_COORDINATE) {
    throw new Error(`it has ground over ${MAX_COORDINATE} px from the origin, which is as far as this page draws`);
  }
  const sky = Math.max(160, 0.3 * (max.y - min.y));
  const margin = Math.max(0, 320 - (max.x - min.x)) / 2;
  return new Rectangle(min.x - margin, min.y - sky, max.x - min.x + 2 * margin, max.y - min.y + sky);
}

async function pictureLevel(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<Level> {
  const { canvas, mask, color } = await readPicture(bytes, PICTURE_MATERIAL);
  const pixelSize = Math.ceil(MIN_PICTURE_SIDE / Math.max(mask.width, mask.height));
  return buildLevel(new Terrain(), (terrain) => {
    terrain.addMaterial({ name: 'picture', color });
    placeMask(terrain, { ...mask, pixelSize });
    checkDetail(terrain);
    return {
      name,
      backdrop: terrain.outline(),
      frame: frameOf(terrain),
      picture: { canvas, pixelSize, note: describeReading(mask) },
    };
  });
}

function savedLevel(name: string, bytes: Uint8Array): Level {
  return buildLevel(load(bytes, { maxChunks: MAX_CHUNKS }), (terrain) => {
    checkDetail(terrain);
    const outermost = terrain
      .outline()
      .rings()
      .filter((ring) => ring.depth === 0);
    return { name, backdrop: polygons(outermost.map((ring) => ring.points)), frame: frameOf(terrain) };
  });
}

/** Goes by the file's content, not by its name. */
export async function readLevel(file: File): Promise<Level> {
  if (file.size === 0) throw new Error('it is empty');
  if (file.size > MAX_FILE_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_FILE_MEGABYTES} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const name = file.name.replace(/(.)\.[^.]*$/, '$1');
  if (isPng(bytes)) return pictureLevel(name, bytes);
  if (saveKind(bytes) === 'none') throw new Error('it is neither a PNG nor a .karst file');
  return savedLevel(name, bytes);
}
