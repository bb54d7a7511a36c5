// Levels from the user's files. Nothing here touches the game, so a bad file costs nothing.
import { applyUnsnapped, boolean, buildMesh, KarstError, load, placeMask, polygons, saveKind, Terrain } from 'karst';
import type { ErrorCode } from 'karst';
import { buildLevel, type Level } from './level';
import { describeReading, isPng, readPicture } from './picture';

const MAX_FILE_MEGABYTES = 64;
/** Each chunk is a few objects in PixiJS, which is what limits a level here. */
const MAX_CHUNKS = 8192;
/** Each edge of the outline is one in Planck too. A painted map has some thousands. */
const MAX_EDGES = 100_000;
/** A smaller picture is magnified, to give the miner room. */
const MIN_PICTURE_SIDE = 640;
const PICTURE_MATERIAL = 2;
/** Where a save gives the version of its format. */
const VERSION_OFFSET = 9;

/** The library's own messages are for programmers. */
const PLAIN_WORDS: Partial<Record<ErrorCode, string>> = {
  damaged_data: 'it is damaged or cut short. Try another copy of it',
  newer_version: 'it was saved by a newer version of karst',
  too_large: `it is too large for this page, which takes ${MAX_CHUNKS} chunks of ground`,
  out_of_memory: 'the browser has too little memory for it',
};

function checkDetail(terrain: Terrain): void {
  let edges = 0;
  for (const chunk of terrain.chunks()) {
    edges += buildMesh(terrain, chunk).borders.length / 4;
    if (edges > MAX_EDGES) throw new Error(`it is too finely detailed: its outline has over ${MAX_EDGES} edges`);
  }
}

async function pictureLevel(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<Level> {
  const { canvas, mask, color } = await readPicture(bytes, PICTURE_MATERIAL);
  const pixelSize = Math.ceil(MIN_PICTURE_SIDE / Math.max(mask.width, mask.height));
  return buildLevel(new Terrain(), (terrain) => {
    terrain.addMaterial({ name: 'picture', color });
    placeMask(terrain, { ...mask, pixelSize });
    checkDetail(terrain);
    return { name, picture: { canvas, pixelSize, note: describeReading(mask) } };
  });
}

/** Version 1 of the format holds no back wall. Closed caves get one by being filled and dug out again. */
function wallCaves(terrain: Terrain): void {
  const outline = terrain.outline();
  const outermost = outline.rings().filter((ring) => ring.depth === 0);
  const shape = boolean('subtract', polygons(outermost.map((ring) => ring.points)), outline);
  const before = terrain.snapshot();
  applyUnsnapped(terrain, [
    { kind: 'fill', shape },
    { kind: 'dig', shape },
  ]);
  // The ground itself must open exactly as it was saved.
  if (terrain.checksum() !== before.checksum()) terrain.restore(before);
  before.dispose();
}

function savedLevel(name: string, bytes: Uint8Array): Level {
  const kind = saveKind(bytes);
  if (kind === 'none') throw new Error('it is neither a PNG nor a .karst file');
  if (kind !== 'terrain') throw new Error('it holds changes to a level or other parts of a game, and not a level');
  return buildLevel(load(bytes, { maxChunks: MAX_CHUNKS }), (terrain) => {
    checkDetail(terrain);
    if (bytes[VERSION_OFFSET] === 1) wallCaves(terrain);
    return { name };
  });
}

/** Goes by the file's content, not by its name. */
export async function readLevel(file: File): Promise<Level> {
  if (file.size === 0) throw new Error('it is empty');
  if (file.size > MAX_FILE_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_FILE_MEGABYTES} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const name = file.name.replace(/(.)\.[^.]*$/, '$1');
  try {
    return isPng(bytes) ? await pictureLevel(name, bytes) : savedLevel(name, bytes);
  } catch (error) {
    const words = error instanceof KarstError && PLAIN_WORDS[error.code];
    throw words ? new Error(words, { cause: error }) : error;
  }
}
