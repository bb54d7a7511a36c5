import { ask, hex64, int, listOf, owned, put, putList, putOptional, struct, tell, text } from './codec.js';
import { chunkId, edit, editReport, type ChunkId, type ChunkLike, type Edit, type EditReport } from './edit.js';
import { refuse } from './error.js';
import { shapeArg, type ShapeLike } from './formats.js';
import { defaultMaterial, material, materialId, materialSet, type Material, type MaterialId } from './material.js';
import { Adopted, Resource, pointerOf } from './resource.js';
import { check, dirtyScratch, enter, leave, lib, readWord } from './runtime.js';
import { Shape } from './shape.js';
import { area, bounds, box, corners, length, xOf, yOf, type Box, type PointLike } from './units.js';

/** Settings that affect results. They are part of the checksum and of a save. */
export interface TerrainOptions {
  /** Brush corners are rounded to multiples of this: 1/256 px (the default) to 64 px. */
  snap: number;
  /** How far a slanted outline may move, in all, when a crowded chunk is simplified: 0 to 16 px, by default 1/8. */
  tolerance: number;
  /** An edit that spans more chunks than this is refused: 1 to 2^24, by default 2^20. */
  maxEditChunks: number;
}

const terrainOptions = struct<TerrainOptions>('karst_terrain_options', {
  snap: length,
  tolerance: length,
  maxEditChunks: int,
});

const idOf = (id: MaterialId): number => materialId.encode(id, 'material');
const putMaterial = (value: Partial<Material>): number => put(material, value, 'material', lib.karst_material_init);

/** @internal */
export const putOnly = (only: unknown): number => putOptional(materialSet, only, 'only');

/** What can be read from a `Terrain` or a `Snapshot`. */
export abstract class TerrainView extends Resource {
  /** @internal */
  abstract get view(): number;

  options(): TerrainOptions {
    return ask(terrainOptions, (out) => lib.karst_view_options(this.view, out));
  }

  /** Materials have the ids 1 to this. */
  materialCount(): number {
    return ask(int, (out) => lib.karst_view_material_count(this.view, out));
  }

  material(id: MaterialId): Material {
    return ask(material, (out) => lib.karst_view_material(this.view, idOf(id), out));
  }

  /** The first material of that name, or `noMaterial`. */
  findMaterial(name: string): MaterialId {
    return ask(int, (out) => {
      const at = put(text, name, 'name');
      return lib.karst_view_find_material(this.view, readWord(at), readWord(at + 4), out);
    });
  }

  /** In px², of one material or of all. No geometry is read. */
  area(id?: MaterialId): number {
    return ask(area, (out) =>
      id === undefined
        ? lib.karst_view_twice_area(this.view, out)
        : lib.karst_view_material_twice_area(this.view, idOf(id), out),
    );
  }

  /** 16 hexadecimal digits over the options and the ground, the same on every platform. No geometry is read. */
  checksum(): string {
    return ask(hex64, (out) => lib.karst_view_checksum(this.view, out));
  }

  /** The least box around all ground, or null if there is none. Visits every chunk. */
  bounds(): Box | null {
    return ask(bounds, (out) => lib.karst_view_bounds(this.view, out));
  }

  chunkAt(point: PointLike): ChunkId {
    return ask(chunkId, (out) => lib.karst_view_chunk_at(this.view, xOf(point, 'point'), yOf(point, 'point'), out));
  }

  chunkBounds(chunk: ChunkLike): Box {
    return ask(box, (out) => lib.karst_view_chunk_bounds(this.view, put(chunkId, chunk, 'chunk'), out));
  }

  /** A string that differs whenever the chunk's mesh does, restores included. */
  revision(chunk: ChunkLike): string {
    return ask(hex64, (out) => lib.karst_view_revision(this.view, put(chunkId, chunk, 'chunk'), out));
  }

  /** In order, the chunks that hold ground: all of them, or those whose bounds meet a box. */
  chunks(within?: Box<PointLike>): ChunkId[] {
    return ask(owned(listOf(chunkId)), (out) =>
      lib.karst_view_chunks(this.view, within === undefined ? 0 : put(box, corners(within), 'box'), out, out + 4),
    );
  }

  /** The whole outline of one material or of all, joined across chunks. Visits every chunk. */
  outline(id?: MaterialId): Shape {
    return Shape.make((out) =>
      id === undefined
        ? lib.karst_view_outline(this.view, out)
        : lib.karst_view_material_outline(this.view, idOf(id), out),
    );
  }
}

/** A terrain at one moment. It shares its chunks with the terrain, never changes, and may outlive it. */
export class Snapshot extends TerrainView {
  private constructor(pointer: number) {
    super('Snapshot', pointer, 'karst_snapshot_destroy');
  }

  /** @internal */
  static of(terrain: Terrain): Snapshot {
    return Snapshot.make((out) => lib.karst_snapshot_create(terrain.pointer, out));
  }

  /** @internal Takes the snapshot that a call gives. */
  static make(body: (out: number) => number): Snapshot {
    return new Snapshot(ask(int, body));
  }

  /** @internal */
  get view(): number {
    return lib.karst_snapshot_view(this.pointer);
  }
}

function createTerrain(source: unknown): number {
  if (source instanceof Adopted) return source.pointer;
  if (source instanceof Terrain)
    refuse('source', 'options or a Snapshot (to copy a terrain, give its snapshot)', source);
  return ask(int, (out) =>
    source instanceof Snapshot
      ? lib.karst_terrain_create_from(source.pointer, out)
      : lib.karst_terrain_create(
          putOptional(terrainOptions, source, 'options', lib.karst_terrain_options_init),
          0,
          out,
        ),
  );
}

/**
 * Ground that can be dug, filled and painted, with no bounds but the coordinate limit.
 * An edit costs what its shape touches. Its `only` lists the materials that it may change.
 */
export class Terrain extends TerrainView {
  /** Every query needs it, and it never changes. */
  private readonly viewPointer: number;

  /** An empty terrain, or one that goes on from a snapshot. */
  constructor(source?: Partial<TerrainOptions> | Snapshot) {
    super('Terrain', createTerrain(source), 'karst_terrain_destroy');
    this.viewPointer = lib.karst_terrain_view(this.pointer);
  }

  /** @internal */
  static adopt(pointer: number): Terrain {
    return new Terrain(new Adopted(pointer) as object);
  }

  /** @internal */
  get view(): number {
    this.checkAlive();
    return this.viewPointer;
  }

  /** Defines the next id. */
  addMaterial(description: Partial<Material>): MaterialId {
    return ask(int, (out) => lib.karst_terrain_add_material(this.pointer, putMaterial(description), out));
  }

  /**
   * Describes a material anew; what is left out takes its default.
   * One that has been put down can be made indestructible, which visits every chunk, but not destructible again.
   */
  setMaterial(id: MaterialId, description: Partial<Material>): void {
    tell(() => lib.karst_terrain_set_material(this.pointer, idOf(id), putMaterial(description)));
  }

  /** Empties the shape, except for indestructible materials. */
  dig(shape: ShapeLike, only?: readonly MaterialId[]): EditReport {
    // This is `ask` written out, since V8 cannot inline a callback that so many calls share.
    const frame = enter();
    try {
      const out = dirtyScratch(editReport.size);
      check(lib.karst_terrain_dig(this.pointer, shapeArg(shape), putOnly(only), out));
      return editReport.read(out);
    } finally {
      leave(frame);
    }
  }

  /** Adds material where the shape is empty. */
  fill(shape: ShapeLike, id: MaterialId = defaultMaterial): EditReport {
    return ask(editReport, (out) => lib.karst_terrain_fill(this.pointer, shapeArg(shape), idOf(id), out));
  }

  /** Changes the material where the shape is solid, except for indestructible materials. */
  paint(shape: ShapeLike, id: MaterialId, only?: readonly MaterialId[]): EditReport {
    return ask(editReport, (out) =>
      lib.karst_terrain_paint(this.pointer, shapeArg(shape), idOf(id), putOnly(only), out),
    );
  }

  /** Makes the whole shape one material, whatever was there. */
  place(shape: ShapeLike, id: MaterialId = defaultMaterial, only?: readonly MaterialId[]): EditReport {
    return ask(editReport, (out) =>
      lib.karst_terrain_place(this.pointer, shapeArg(shape), idOf(id), putOnly(only), out),
    );
  }

  /** Empties the shape, whatever was there. */
  erase(shape: ShapeLike, only?: readonly MaterialId[]): EditReport {
    return ask(editReport, (out) => lib.karst_terrain_erase(this.pointer, shapeArg(shape), putOnly(only), out));
  }

  /** Applies all of the edits in order, or none; the error's index names the one at fault. */
  apply(edits: Edit | readonly Edit[]): EditReport {
    const list: readonly unknown[] = Array.isArray(edits) ? edits : [edits];
    return ask(editReport, (out) =>
      lib.karst_terrain_apply(this.pointer, putList(edit, list, 'edits'), list.length, 0, out),
    );
  }

  /** Takes constant time. Later edits copy only what they touch. */
  snapshot(): Snapshot {
    return Snapshot.of(this);
  }

  /** Takes on a snapshot's ground, materials and options, and reports what differs. */
  restore(snapshot: Snapshot): EditReport {
    return ask(editReport, (out) =>
      lib.karst_terrain_restore(this.pointer, pointerOf(snapshot, Snapshot, 'snapshot', 'a Snapshot'), out),
    );
  }
}

/** `Terrain.apply` without snapping and simplification: for the parts of a level, which must meet exactly. */
export function applyUnsnapped(terrain: Terrain, edits: readonly Edit[]): EditReport {
  return ask(editReport, (out) =>
    lib.karst_apply_unsnapped(terrainArg(terrain), putList(edit, edits, 'edits'), edits.length, 0, out),
  );
}

/** @internal */
export const terrainArg = (value: unknown): number => pointerOf(value, Terrain, 'terrain', 'a Terrain');

/** @internal */
export function viewArg(value: unknown, name = 'terrain'): number {
  return value instanceof TerrainView ? value.view : refuse(name, 'a Terrain or a Snapshot', value);
}
