// Triangles for drawing a terrain, one chunk at a time.
import { ask, byte, indexList, int, listOf, output, pointed, put } from './codec.js';
import { chunkId, type ChunkLike } from './edit.js';
import type { MaterialId } from './material.js';
import { lib, readWord } from './runtime.js';
import { viewArg, type TerrainView } from './terrain.js';
import { point, unitsPerPixel, xOf, yOf, type PointLike } from './units.js';

/** The triangles of one material: a range of `Mesh.indices`. */
export interface MeshPart {
  material: MaterialId;
  first: number;
  count: number;
}

/**
 * One chunk's ground. Triangles have positive area, cover it exactly, and meet their neighbours without cracks.
 * The arrays are yours: each has a buffer of its own, which nothing else touches.
 */
export interface Mesh {
  /** x, y, x, y. */
  vertices: Float32Array;
  /** Three for each triangle. */
  indices: Uint32Array;
  /** By ascending material. */
  parts: MeshPart[];
  /**
   * The outline, for grass or scorch marks: from x, from y, to x and to y of each edge. For the direction (dx, dy) the
   * outward normal is (dy, -dx). An edge between two materials comes once for each. Chunk seams are not borders.
   */
  borders: Float32Array;
  /** Two for each of those edges: its material, and what lies beyond, which is `noMaterial` on the open surface. */
  borderMaterials: Uint8Array;
}

const meshPart = output<MeshPart>('karst_mesh_part', { material: byte, first: int, count: int });
const borderSize = output('karst_border_edge', { from: point, to: point, material: byte, outside: byte }).size;
const span = pointed((first, count) => ({ first, count }));
const rawMesh = output('karst_mesh', { vertices: span, indices: indexList, parts: listOf(meshPart), borders: span });

/** Made on first use, and kept. */
let builder = 0;

/**
 * The chunk's mesh; an empty chunk has an empty one. It costs what the chunk holds.
 * @param origin Is taken from every point. A 32-bit float is exact within 65,536 px of it, so on a larger map give a
 * corner of the chunk.
 */
export function buildMesh(terrain: TerrainView, chunk: ChunkLike, origin: PointLike = { x: 0, y: 0 }): Mesh {
  const originX = xOf(origin, 'origin');
  const originY = yOf(origin, 'origin');
  const copyPoint = (at: number, to: Float32Array, index: number): void => {
    to[index] = (readWord(at) - originX) / unitsPerPixel;
    to[index + 1] = (readWord(at + 4) - originY) / unitsPerPixel;
  };

  builder ||= ask(int, (out) => lib.karst_mesh_builder_create(0, out));
  const raw = ask(rawMesh, (out) =>
    lib.karst_mesh_builder_build(builder, viewArg(terrain), put(chunkId, chunk, 'chunk'), out),
  );

  const vertices = new Float32Array(2 * raw.vertices.count);
  for (let i = 0; i < raw.vertices.count; ++i) copyPoint(raw.vertices.first + i * point.size, vertices, 2 * i);
  const borders = new Float32Array(4 * raw.borders.count);
  const borderMaterials = new Uint8Array(2 * raw.borders.count);
  for (let i = 0, at = raw.borders.first; i < raw.borders.count; ++i, at += borderSize) {
    copyPoint(at, borders, 4 * i);
    copyPoint(at + point.size, borders, 4 * i + 2);
    borderMaterials[2 * i] = byte.read(at + 2 * point.size);
    borderMaterials[2 * i + 1] = byte.read(at + 2 * point.size + 1);
  }
  return { vertices, indices: raw.indices, parts: raw.parts, borders, borderMaterials };
}
