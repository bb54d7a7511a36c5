// Triangles for drawing a terrain, one chunk at a time.
import { Copier, Reusable } from './arrays.js';
import { int } from './codec.js';
import { chunkFields, type ChunkLike } from './edit.js';
import { refuse } from './error.js';
import { layouts } from './library.js';
import type { MaterialId } from './material.js';
import { bytes, check, dirtyScratch, enter, leave, lib, readWord } from './runtime.js';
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

  /** @internal Becomes a copy of a `karst_js_mesh`. */
  read(at: number): this {
    const { memory } = this;
    const vertices = readWord(at + field.vertexCount);
    const indices = readWord(at + field.indexCount);
    const parts = readWord(at + field.partCount);
    const borders = readWord(at + field.borderCount);
    this.vertices = vertexCopier.copyInto(readWord(at + field.vertices), 2 * vertices, memory.vertices);
    this.indices = indexCopier.copyInto(readWord(at + field.indices), indices, memory.indices);
    this.parts = copyParts(readWord(at + field.parts), parts, (memory.parts[parts] ??= []));
    this.borders = borderCopier.copyInto(readWord(at + field.borders), 4 * borders, memory.borders);
    const materials = readWord(at + field.borderMaterials);
    this.borderMaterials = materialCopier.copyInto(materials, 2 * borders, memory.borderMaterials);
    return this;
  }
}

const { size: meshSize, offsets: field } = layouts.karst_js_mesh;

const vertexCopier = new Copier<Float32Array>(Float32Array);
const indexCopier = new Copier<Uint32Array>(Uint32Array);
const borderCopier = new Copier<Float32Array>(Float32Array);
const materialCopier = new Copier<Uint8Array>(Uint8Array);

/** @internal Overwrites `parts`, using the objects that it has again, and returns it. */
export function copyParts(first: number, count: number, parts: MeshPart[]): MeshPart[] {
  const { size, offsets } = layouts.karst_mesh_part;
  for (let i = 0, at = first; i < count; ++i, at += size) {
    const part = (parts[i] ??= { material: 0, first: 0, count: 0 });
    part.material = bytes[at + offsets.material] ?? 0;
    part.first = readWord(at + offsets.first);
    part.count = readWord(at + offsets.count);
  }
  return parts;
}

/** Copies a `karst_js_mesh` into new arrays. */
function readMesh(at: number): Mesh {
  const borders = readWord(at + field.borderCount);
  const parts = readWord(at + field.partCount);
  return {
    vertices: vertexCopier.copy(readWord(at + field.vertices), 2 * readWord(at + field.vertexCount)),
    indices: indexCopier.copy(readWord(at + field.indices), readWord(at + field.indexCount)),
    parts: copyParts(readWord(at + field.parts), parts, new Array<MeshPart>(parts)),
    borders: borderCopier.copy(readWord(at + field.borders), 4 * borders),
    borderMaterials: materialCopier.copy(readWord(at + field.borderMaterials), 2 * borders),
  };
}

/**
 * The chunk's mesh; an empty chunk has an empty one. It costs what the chunk holds.
 * @param origin Is taken from every point. A 32-bit float is exact within 65,536 px of it, so on a larger map give a
 * corner of the chunk.
 * @param into Is overwritten and returned, in place of a new mesh.
 */
export function buildMesh(terrain: TerrainView, chunk: ChunkLike, origin?: PointLike, into?: MeshBuffer): Mesh {
  if (into !== undefined && !(into instanceof MeshBuffer)) refuse('into', 'a MeshBuffer', into);
  const frame = enter();
  try {
    const originX = origin === undefined ? 0 : xOf(origin, 'origin');
    const originY = origin === undefined ? 0 : yOf(origin, 'origin');
    const view = viewArg(terrain);
    const { x, y } = chunkFields(chunk, 'chunk');
    const out = dirtyScratch(meshSize);
    check(lib.karst_js_build_mesh(view, int.encode(x, 'chunk.x'), int.encode(y, 'chunk.y'), originX, originY, out));
    return into ? into.read(out) : readMesh(out);
  } finally {
    leave(frame);
  }
}
