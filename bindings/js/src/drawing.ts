// Ground that looks finished: textured meshes, strips along the outline, and the back wall, one chunk at a time.
//
// A terrain remembers what was laid down in it, by a level, `place`, `fill` or `stamp`. That tells original edges from
// dug ones, and gives the back wall. It goes with snapshots, saves and deltas, and is not part of the checksum.
import {
  allowKeys,
  ask,
  bool,
  byte,
  choice,
  hex64,
  indexList,
  int,
  listOf,
  narrow,
  output,
  owned,
  put,
  putOptional,
  record,
  struct,
  tell,
  type Reader,
} from './codec.js';
import { chunkId, type ChunkId, type ChunkLike } from './edit.js';
import { refuse } from './error.js';
import { enums, layouts } from './library.js';
import { materialSet, type MaterialId } from './material.js';
import { copyParts, type MeshPart } from './mesh.js';
import { lib, readWord } from './runtime.js';
import { terrainArg, viewArg, type Terrain, type TerrainView } from './terrain.js';
import {
  angle,
  box,
  corners,
  length,
  point,
  unitsPerPixel,
  xOf,
  yOf,
  type Box,
  type Point,
  type PointLike,
} from './units.js';

/** Triangles in flat arrays, which are yours. */
export interface TexturedMesh {
  /** x, y, x, y. */
  vertices: Float32Array;
  /** For each vertex, its place in the texture: u, v, u, v. */
  uvs: Float32Array;
  /** Three for each triangle. */
  indices: Uint32Array;
  /** By ascending material. */
  parts: MeshPart[];
}

/** How a mesh's numbers are given. */
export interface MeshLayout {
  /** Is taken from every vertex. A 32-bit float is exact within 65,536 px of it. */
  origin?: PointLike;
  /** Where the texture's corner lies in the level. */
  textureOrigin?: PointLike;
  /** The size that the level's picture, or a tile that repeats, covers. Without it, `uvs` are in pixels. */
  textureSize?: PointLike;
}

/** A band along the outline. The defaults give a rim of 4 px inside all ground that faces the air. */
export interface StripOptions {
  /** How far it reaches out of the ground, and how far in: each within 256 px, and their sum positive. */
  outer?: number;
  inner?: number;
  edges?: 'all' | 'original' | 'dug';
  /** It follows the edges that have one of `materials` inside and one of `beyond` outside. */
  materials?: readonly MaterialId[];
  beyond?: readonly MaterialId[];
  /**
   * It follows the edges that face within `spread`, 0 to π, of this direction, which is -π/2 by default: up when y
   * points down. On a piece that has been stamped, the direction has turned with the piece.
   */
  facing?: number;
  spread?: number;
  /** Whether it is measured along `facing`, as grass and shadows are, and not square to each edge. */
  upright?: boolean;
}

/** A stretch of outline. For the direction (dx, dy) the outward normal is (dy, -dx). */
export interface DrawnEdge {
  from: Point;
  to: Point;
  material: MaterialId;
  /** What lies beyond: `noMaterial` on the open surface. */
  outside: MaterialId;
  /** Whether it was laid bare by taking ground away. An edge between two materials never is. */
  dug: boolean;
}

const stripOptions = struct<StripOptions>('karst_strip_options', {
  outer: length,
  inner: length,
  edges: choice<'all' | 'original' | 'dug'>(enums.karst_strip_edges),
  materials: materialSet,
  beyond: materialSet,
  facing: angle,
  spread: angle,
  upright: bool,
});
const drawnEdges = listOf(
  output<DrawnEdge>('karst_drawn_edge', {
    from: point,
    to: point,
    material: byte,
    outside: byte,
    dug: narrow(bool),
  }),
);
const chunkIds = owned(listOf(chunkId));
const backWall = choice<'keep' | 'reset'>(enums.karst_back_wall);

const pixel = { x: unitsPerPixel, y: unitsPerPixel };

/** The library's points as x, y, x, y, measured from an origin in some unit. Both are in the library's own units. */
function readPoints(first: number, count: number, origin: Point, unit: Point): Float32Array {
  const numbers = new Float32Array(2 * count);
  for (let i = 0; i < count; ++i) {
    numbers[2 * i] = (readWord(first + 8 * i) - origin.x) / unit.x;
    numbers[2 * i + 1] = (readWord(first + 8 * i + 4) - origin.y) / unit.y;
  }
  return numbers;
}

function meshReader(layout: MeshLayout): Reader<TexturedMesh> {
  allowKeys(layout, 'layout', ['origin', 'textureOrigin', 'textureSize']);
  const { origin = [0, 0], textureOrigin = [0, 0], textureSize = [1, 1] } = record(layout, 'layout');
  const inUnits = (value: unknown, name: string): Point => ({ x: xOf(value, name), y: yOf(value, name) });
  const vertexOrigin = inUnits(origin, 'layout.origin');
  const uvOrigin = inUnits(textureOrigin, 'layout.textureOrigin');
  const uvUnit = inUnits(textureSize, 'layout.textureSize');
  if (uvUnit.x === 0 || uvUnit.y === 0) refuse('layout.textureSize', 'a size with no side of 0', textureSize);
  const { size, offsets } = layouts.karst_textured_mesh;
  const read = (at: number): TexturedMesh => {
    const count = readWord(at + offsets.vertexCount);
    const parts: MeshPart[] = [];
    copyParts(readWord(at + offsets.parts), readWord(at + offsets.partCount), parts);
    return {
      vertices: readPoints(readWord(at + offsets.vertices), count, vertexOrigin, pixel),
      uvs: readPoints(readWord(at + offsets.uvs), count, uvOrigin, uvUnit),
      indices: indexList.read(at + offsets.indices),
      parts,
    };
  };
  return { size, read };
}

let builder = 0;

/** The library's builder, which is made on first use and kept, and the two arguments that follow it in every call. */
function builderArgs(terrain: TerrainView, chunk: ChunkLike): [number, number, number] {
  builder ||= ask(int, (out) => lib.karst_drawing_builder_create(0, out));
  return [builder, viewArg(terrain), put(chunkId, chunk, 'chunk')];
}

/**
 * A chunk's ground. A vertex's place in the texture is where it lies, except that a piece which was cut off keeps the
 * places that it had, while it falls and once it is stamped back.
 */
export function buildGround(terrain: TerrainView, chunk: ChunkLike, layout: MeshLayout = {}): TexturedMesh {
  return ask(meshReader(layout), (out) => lib.karst_drawing_builder_ground(...builderArgs(terrain, chunk), out));
}

/** Everywhere in a chunk that ground has been: the terrain as it would be had nothing been dug or painted. */
export function buildBackWall(terrain: TerrainView, chunk: ChunkLike, layout: MeshLayout = {}): TexturedMesh {
  return ask(meshReader(layout), (out) => lib.karst_drawing_builder_back_wall(...builderArgs(terrain, chunk), out));
}

/**
 * A quad for each chosen edge of a chunk, mitred to the next, also across chunks. In the texture, v runs from 0 at the
 * outer side to `outer + inner` at the inner. u follows the vertex's position, so no edit makes it slide.
 */
export function buildStrip(
  terrain: TerrainView,
  chunk: ChunkLike,
  options?: StripOptions,
  layout: MeshLayout = {},
): TexturedMesh {
  return ask(meshReader(layout), (out) =>
    lib.karst_drawing_builder_strip(
      ...builderArgs(terrain, chunk),
      putOptional(stripOptions, options, 'options', lib.karst_strip_options_init),
      out,
    ),
  );
}

/** A chunk's outline, split where it turns from original to dug, for ornaments of your own. */
export function buildEdges(terrain: TerrainView, chunk: ChunkLike): DrawnEdge[] {
  return ask(drawnEdges, (out) => lib.karst_drawing_builder_edges(...builderArgs(terrain, chunk), out, out + 4));
}

/** In order, the chunks that have ground or a back wall: all of them, or those whose bounds meet a box. */
export function drawnChunks(terrain: TerrainView, within?: Box<PointLike>): ChunkId[] {
  return ask(chunkIds, (out) =>
    lib.karst_drawn_chunks(viewArg(terrain), within === undefined ? 0 : put(box, corners(within), 'box'), out, out + 4),
  );
}

/**
 * In order, the chunks that may look different from how they did in `drawn`: a snapshot that you took when you last
 * drew. It costs what differs.
 */
export function chunksToRedraw(drawn: TerrainView, terrain: TerrainView): ChunkId[] {
  return ask(chunkIds, (out) => lib.karst_chunks_to_redraw(viewArg(drawn, 'drawn'), viewArg(terrain), out, out + 4));
}

/** For a renderer that keeps only the chunks in view: differs whenever anything drawn of the chunk does, restores included. */
export function drawingRevision(terrain: TerrainView, chunk: ChunkLike): string {
  return ask(hex64, (out) => lib.karst_drawing_revision(viewArg(terrain), put(chunkId, chunk, 'chunk'), out));
}

/**
 * Makes every edge original, for a level that was carved by digging.
 * @param wall Whether caves go on showing the back wall, or it becomes the ground as it is now.
 */
export function makeOriginal(terrain: Terrain, wall: 'keep' | 'reset' = 'keep'): void {
  tell(() => lib.karst_make_original(terrainArg(terrain), backWall.encode(wall, 'wall')));
}
