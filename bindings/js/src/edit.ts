// An edit as a value, and what it reports.
import {
  allowKeys,
  byte,
  choice,
  int,
  finite,
  long,
  putList,
  named,
  putOptional,
  record,
  struct,
  type Codec,
  type Reader,
} from './codec.js';
import { within } from './error.js';
import { shapeArg, type ShapeLike } from './formats.js';
import { enums, layouts } from './library.js';
import { defaultMaterial, materialId, materialSet, type MaterialId } from './material.js';
import { readLong, readWord, scratch, writeWord } from './runtime.js';
import { unitsPerPixel } from './units.js';

/** Names one square of a terrain, by column and row. Ask `chunkBounds` where it lies. */
export interface ChunkLike {
  readonly x: number;
  readonly y: number;
}

export interface ChunkId extends ChunkLike {
  /** Differs for each chunk: the key for a `Map` of meshes or bodies. */
  readonly key: number;
}

/** @internal A caller's chunk, whose fields are as yet unchecked. */
export const chunkFields = (value: unknown, name: string): Record<string, unknown> =>
  record(value, name, 'a chunk, as {x, y}');

/** @internal */
export const chunkId: Codec<ChunkId> = {
  size: 8,
  read: (at) => {
    const x = readWord(at);
    const y = readWord(at + 4);
    return { x, y, key: y * 2 ** 26 + x }; // Even the smallest chunks number under 2^26 in a row.
  },
  write: (at, value, name) => {
    const { x, y } = chunkFields(value, name);
    try {
      int.write(at, x, '.x');
      int.write(at + 4, y, '.y');
    } catch (error) {
      throw within(name, error);
    }
  },
};

/** See the methods of `Terrain` with these names. */
export type EditKind = 'dig' | 'fill' | 'paint' | 'place' | 'erase';

export interface Edit {
  kind: EditKind;
  shape: ShapeLike;
  /** What fill, paint and place put down. */
  material?: MaterialId;
  /** The materials that the edit may change. Fill and place always take empty space. */
  only?: readonly MaterialId[];
}

const editKeys = ['kind', 'shape', 'material', 'only'];
const kindOfEdit = choice<EditKind>(enums.karst_edit_kind);
const editFields = struct('karst_edit', { shape: int, only: int, kind: kindOfEdit, material: materialId });

/** @internal */
export const edit = {
  size: editFields.size,
  write: (at: number, value: unknown, name: string): void => {
    allowKeys(value, name, editKeys);
    const { shape, only, kind = null, material = defaultMaterial } = record(value, name);
    const pointers = { shape: shapeArg(shape, `${name}.shape`), only: putOptional(materialSet, only, `${name}.only`) };
    editFields.write(at, { ...pointers, kind, material }, name);
  },
};

export interface AreaChange {
  material: MaterialId;
  /** The signed change, in px². */
  area: number;
}

/**
 * What a call changed. The lists are yours to keep. A call that takes the report throws `stale_handle` once the terrain
 * has forgotten the change: after 256 more, or after 16 if they are large. A `LooseSearch` keeps it for good.
 */
export interface EditReport {
  /** By row and then column, the chunks whose mesh is out of date. */
  changed: ChunkId[];
  /** The materials whose area changed, by ascending id. */
  areas: AreaChange[];
}

const twiceAreaPerPixel = 2 * unitsPerPixel ** 2;
const areaChange = struct<AreaChange>('karst_area_change', {
  material: byte,
  area: named('twice_area', long(twiceAreaPerPixel, finite)),
});

const field = layouts.karst_edit_report.offsets;

/**
 * The key of a report's serial number, by which the library finds the ground on either side of its change. It is not
 * enumerable, so that a report stays plain data, which compares and serialises the same on every peer.
 */
const serialKey = Symbol('serial');

/** @internal Every edit gives one, so it is read with object literals, which are quicker to make than `output`'s. */
export const editReport: Reader<EditReport> = {
  size: layouts.karst_edit_report.size,
  read: (at) => {
    const changed = new Array<ChunkId>(readWord(at + field.changedCount));
    for (let i = 0; i < changed.length; ++i) changed[i] = chunkId.read(readWord(at + field.changed) + chunkId.size * i);
    const areas = new Array<AreaChange>(readWord(at + field.areaCount));
    const { material, twiceArea } = layouts.karst_area_change.offsets;
    for (let i = 0, change = readWord(at + field.areas); i < areas.length; ++i, change += areaChange.size) {
      areas[i] = { material: byte.read(change + material), area: readLong(change + twiceArea) / twiceAreaPerPixel };
    }
    // V8 leaves room in an empty literal for a few more properties, and in any other for none.
    const report = {} as EditReport;
    report.changed = changed;
    report.areas = areas;
    if (changed.length > 0) Object.defineProperty(report, serialKey, { value: readWord(at + field.serial) });
    return report;
  },
};

/** @internal */
export function putReport(report: EditReport): number {
  record(report, 'report', 'the report of an edit');
  const at = scratch(editReport.size);
  const { changed, changedCount, areas, areaCount } = field;
  writeWord(at + changed, putList(chunkId, report.changed, 'report.changed'));
  writeWord(at + changedCount, report.changed.length);
  writeWord(at + areas, putList(areaChange, report.areas, 'report.areas'));
  writeWord(at + areaCount, report.areas.length);
  const serial = (report as { [serialKey]?: number })[serialKey];
  writeWord(at + field.serial, serial ?? 0);
  writeWord(at + field.seal, serial === undefined ? 0 : ~serial);
  return at;
}
