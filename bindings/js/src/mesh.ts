// Triangles for drawing a terrain, one chunk at a time.
import { Copier, Reusable } from './arrays.js';
import { ask, int, put } from './codec.js';
import { chunkId, type ChunkLike } from './edit.js';
import { refuse } from './error.js';
import { layouts } from './library.js';
import type { MaterialId } from './material.js';
import { bytes, check, dirtyScratch, enter, leave, lib, readWord, scratch } from './runtime.js';
import { viewArg, type TerrainView } from './terrain.js';
import { xOf, yOf, type PointLike } from './units.js';

/** The triangles of one material: a range of `Mesh.indices`. */
export interface MeshPart {
  material: MaterialId;
  first: number;
  count: number;
}

/**
 * One chunk's ground. Triangles have positive area, cover it exactly, and meet their neighbours without cracks.
 * Unless it is a `MeshBuffer`, the arrays are yours: each has a buffer of its own, which nothing else touches.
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

/**
 * A mesh whose memory is used again, for a game that copies each mesh to the GPU at once. `buildMesh` overwrites it,
 * and once it has grown to the largest mesh, makes no garbage.
 */
export class MeshBuffer implements Mesh {
  vertices: Float32Array = new Float32Array(0);
  indices: Uint32Array = new Uint32Array(0);
  parts: MeshPart[] = [];
  borders: Float32Array = new Float32Array(0);
  borderMaterials: Uint8Array = new Uint8Array(0);

  private readonly memory = {
    vertices: new Reusable(Float32Array),
    indices: new Reusable(Uint32Array),
    borders: new Reusable(Float32Array),
    borderMaterials: new Reusable(Uint8Array),
    /** By their lengths. */
    parts: [] as MeshPart[][],
  };

  /** @internal */
  resize(vertices: number, indices: number, parts: number, borders: number): this {
    const { memory } = this;
    this.vertices = memory.vertices.take(2 * vertices);
    this.indices = memory.indices.take(indices);
    this.parts = memory.parts[parts] ??= [];
    this.borders = memory.borders.take(4 * borders);
    this.borderMaterials = memory.borderMaterials.take(2 * borders);
    return this;
  }
}

function newMesh(vertices: number, indices: number, borders: number): Mesh {
  return {
    vertices: new Float32Array(2 * vertices),
    indices: new Uint32Array(indices),
    parts: [],
    borders: new Float32Array(4 * borders),
    borderMaterials: new Uint8Array(2 * borders),
  };
}

const vertexCopier = new Copier<Float32Array>(Float32Array);
const indexCopier = new Copier<Uint32Array>(Uint32Array);
const borderCopier = new Copier<Float32Array>(Float32Array);
const materialCopier = new Copier<Uint8Array>(Uint8Array);

/** @internal */
export function copyParts(first: number, count: number, parts: MeshPart[]): void {
  const { size, offsets } = layouts.karst_mesh_part;
  for (let i = 0, at = first; i < count; ++i, at += size) {
    const part = (parts[i] ??= { material: 0, first: 0, count: 0 });
    part.material = bytes[at + offsets.material] ?? 0;
    part.first = readWord(at + offsets.first);
    part.count = readWord(at + offsets.count);
  }
}

/** Copies a `karst_mesh`. */
function readMesh(at: number, originX: number, originY: number, into: MeshBuffer | undefined): Mesh {
  const field = layouts.karst_mesh.offsets;
  const vertices = readWord(at + field.vertexCount);
  const indices = readWord(at + field.indexCount);
  const parts = readWord(at + field.partCount);
  const borders = readWord(at + field.borderCount);
  const room = dirtyScratch(Float32Array.BYTES_PER_ELEMENT * Math.max(2 * vertices, 4 * borders));
  const mesh = into ? into.resize(vertices, indices, parts, borders) : newMesh(vertices, indices, borders);
  copyParts(readWord(at + field.parts), parts, mesh.parts);
  indexCopier.copy(readWord(at + field.indices), mesh.indices);

  // The library converts each of the other arrays in turn, into the same room.
  lib.karst_js_pixels(readWord(at + field.vertices), vertices, originX, originY, room);
  vertexCopier.copy(room, mesh.vertices);
  lib.karst_js_border_ends(readWord(at + field.borders), borders, originX, originY, room);
  borderCopier.copy(room, mesh.borders);
  lib.karst_js_border_materials(readWord(at + field.borders), borders, room);
  materialCopier.copy(room, mesh.borderMaterials);
  return mesh;
}

let builder = 0;

/** @internal The library's mesh builder, which is made on first use and kept. */
export const meshBuilder = (): number => (builder ||= ask(int, (out) => lib.karst_mesh_builder_create(0, out)));

const zero = { x: 0, y: 0 };

/**
 * The chunk's mesh; an empty chunk has an empty one. It costs what the chunk holds.
 * @param origin Is taken from every point. A 32-bit float is exact within 65,536 px of it, so on a larger map give a
 * corner of the chunk.
 * @param into Is overwritten and returned, in place of a new mesh.
 */
export function buildMesh(terrain: TerrainView, chunk: ChunkLike, origin: PointLike = zero, into?: MeshBuffer): Mesh {
  if (into !== undefined && !(into instanceof MeshBuffer)) refuse('into', 'a MeshBuffer', into);
  const frame = enter();
  try {
    const originX = xOf(origin, 'origin');
    const originY = yOf(origin, 'origin');
    const out = scratch(layouts.karst_mesh.size);
    check(lib.karst_mesh_builder_build(meshBuilder(), viewArg(terrain), put(chunkId, chunk, 'chunk'), out));
    return readMesh(out, originX, originY, into);
  } finally {
    leave(frame);
  }
}
