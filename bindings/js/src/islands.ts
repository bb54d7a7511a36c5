// Connected pieces of ground: finding what hangs on nothing, taking it out as a body, and putting it back.
// An island is anchored if it holds indestructible material that cannot fall, or overlaps or lies along an anchor shape.
import { bytesArg, putLoadOptions, savedBytes, type Bytes, type LoadOptions } from './bytes.js';
import {
  allowKeys,
  ask,
  bool,
  count64,
  hex64,
  int,
  listOf,
  named,
  output,
  owned,
  put,
  putList,
  putOptional,
  struct,
  tell,
  type Reader,
} from './codec.js';
import { chunkId, editReport, putReport, type ChunkLike, type EditReport } from './edit.js';
import { shapeArg, type ShapeLike } from './formats.js';
import { island, putAnchors, putLooseOptions } from './island-args.js';
import type { MaterialId } from './material.js';
import { way } from './operations.js';
import { Resource, pointerOf } from './resource.js';
import { call, lib, readLong, readWord, scratch } from './runtime.js';
import { Terrain, putOnly, terrainArg, viewArg, type TerrainView } from './terrain.js';
import {
  area,
  length,
  point,
  pose,
  unitsPerPixel,
  type Box,
  type Point,
  type PointLike,
  type PoseLike,
} from './units.js';

/** A plain value that names that ground until any of it is changed or more is joined to it. */
export interface Island {
  /** In px². */
  area: number;
  bounds: Box;
  anchored: boolean;
  /** Opaque: how `detach` finds the ground again. */
  key: string;
}

const islandList = owned(listOf(island));

/** All islands, largest first. Visits every chunk. */
export function findIslands(terrain: TerrainView, anchors: readonly ShapeLike[] = []): Island[] {
  return ask(islandList, (out) =>
    lib.karst_find_islands(viewArg(terrain), putAnchors(anchors), anchors.length, out, out + 4),
  );
}

export interface LooseOptions {
  /** The most steps that one call takes; by default 4,096. A step visits one part of one chunk, or 8 of its edges. */
  budget?: number;
  /** By default the largest piece stays of ground that floated before the edit. If false, it needs an anchor too. */
  wasAnchored?: boolean;
}

export interface LooseIslands {
  /** Largest first. */
  islands: Island[];
  /** False if the budget ran out. A `LooseSearch` finds the others in later frames. */
  complete: boolean;
  steps: number;
}

const looseIslands = output<LooseIslands>('karst_loose_islands', {
  steps: count64,
  islands: islandList,
  complete: bool,
});

/** The islands that an edit left without an anchor. It costs about twice what came loose. */
export function findLoose(
  terrain: TerrainView,
  report: EditReport,
  anchors: readonly ShapeLike[] = [],
  options?: LooseOptions,
): LooseIslands {
  return ask(looseIslands, (out) =>
    lib.karst_find_loose(
      viewArg(terrain),
      putReport(report),
      putAnchors(anchors),
      anchors.length,
      putLooseOptions(options),
      out,
    ),
  );
}

/** Finds loose ground within a budget for each frame, however large the pieces and whatever is edited meanwhile. */
export class LooseSearch extends Resource {
  constructor() {
    super(
      'LooseSearch',
      ask(int, (out) => lib.karst_loose_search_create(0, out)),
      'karst_loose_search_destroy',
    );
  }

  /** Adds what an edit of the terrain changed. */
  add(terrain: TerrainView, report: EditReport): void {
    tell(() => lib.karst_loose_search_add(this.pointer, viewArg(terrain), putReport(report)));
  }

  /** Searches as `findLoose` does, and goes on with what earlier calls left. */
  run(terrain: TerrainView, anchors: readonly ShapeLike[] = [], options?: LooseOptions): LooseIslands {
    return ask(looseIslands, (out) =>
      lib.karst_loose_search_run(
        this.pointer,
        viewArg(terrain),
        putAnchors(anchors),
        anchors.length,
        putLooseOptions(options),
        out,
      ),
    );
  }

  /** Whether `run` has nothing to do. */
  finished(): boolean {
    return ask(bool, (out) => lib.karst_loose_search_finished(this.pointer, out));
  }

  /** A copy, which you dispose of, for rollback beside the terrain's snapshot. It takes constant time. */
  snapshot(): LooseSearch {
    const { pointer } = this;
    const copy = new LooseSearch();
    tell(() => lib.karst_loose_search_assign(copy.pointer, pointer));
    return copy;
  }

  restore(snapshot: LooseSearch): void {
    tell(() =>
      lib.karst_loose_search_assign(this.pointer, pointerOf(snapshot, LooseSearch, 'snapshot', 'a LooseSearch')),
    );
  }

  /** A hash of all that a snapshot holds, as 16 hexadecimal digits. */
  checksum(): string {
    return ask(hex64, (out) => lib.karst_loose_search_checksum(this.pointer, out));
  }

  /** The same as bytes. An unfinished search is about as large as a save of its terrain. */
  save(): Uint8Array {
    return ask(savedBytes, (out) => lib.karst_loose_search_save(this.pointer, out, out + 4));
  }

  /** A `restore` from bytes. */
  load(bytes: Bytes, options?: LoadOptions): void {
    tell(() => lib.karst_loose_search_load(this.pointer, ...bytesArg(bytes), putLoadOptions(options)));
  }
}

export interface CrumbOptions {
  /** Islands with less than this go; by default 4 px². */
  minArea?: number;
  /** Ground thinner than this goes too, attached or not: 0 (none does, the default) to 16 px. */
  minThickness?: number;
}

const crumbOptions = struct<CrumbOptions>('karst_crumb_options', {
  minArea: named('min_twice_area', area),
  minThickness: length,
});

/** Removes the crumbs that have ground in some chunks. Indestructible material stays, and so does anchored ground. */
export function removeCrumbs(
  terrain: Terrain,
  chunks: readonly ChunkLike[],
  options?: CrumbOptions,
  anchors: readonly ShapeLike[] = [],
): EditReport {
  return ask(editReport, (out) =>
    lib.karst_remove_crumbs_anchored(
      terrainArg(terrain),
      putList(chunkId, chunks, 'chunks'),
      chunks.length,
      putOptional(crumbOptions, options, 'options', lib.karst_crumb_options_init),
      putAnchors(anchors),
      anchors.length,
      out,
    ),
  );
}

/** The same around the shapes of the edit that gave a report. That is quicker, and spares the rest of their chunks. */
export function removeCrumbsNear(
  terrain: Terrain,
  report: EditReport,
  options?: CrumbOptions,
  anchors: readonly ShapeLike[] = [],
): EditReport {
  return ask(editReport, (out) =>
    lib.karst_remove_crumbs_near(
      terrainArg(terrain),
      putReport(report),
      putOptional(crumbOptions, options, 'options', lib.karst_crumb_options_init),
      putAnchors(anchors),
      anchors.length,
      out,
    ),
  );
}

/** One island as a terrain of its own, which you dispose of. */
export interface Fragment {
  terrain: Terrain;
  /** Where its (0, 0) lay in the terrain that it came from. */
  origin: Point;
}

export interface Detached {
  fragments: Fragment[];
  /** Of the terrain that they left. */
  report: EditReport;
}

const fragment: Reader<Fragment> = {
  size: 4 + point.size,
  read: (at) => ({ terrain: Terrain.adopt(readWord(at)), origin: point.read(at + 4) }),
};

function takeFragments(body: (fragments: number, report: number) => number): Detached {
  return call(() => {
    const out = scratch(4);
    const report = ask(editReport, (at) => body(out, at));
    const list = readWord(out);
    try {
      const count = ask(int, (at) => lib.karst_fragments_count(list, at));
      const take = (_: unknown, i: number) => ask(fragment, (at) => lib.karst_fragments_take(list, i, at, at + 4));
      return { fragments: Array.from({ length: count }, take), report };
    } finally {
      lib.karst_fragments_destroy(list);
    }
  });
}

/** Moves islands out of the terrain, exactly, into one fragment each in the same order. */
export function detach(terrain: Terrain, islands: readonly Island[]): Detached {
  return takeFragments((out, report) =>
    lib.karst_detach(terrainArg(terrain), putList(island, islands, 'islands'), islands.length, out, report),
  );
}

/** Detaches every island but the largest: for a fragment that has been dug. */
export function split(terrain: Terrain): Detached {
  return takeFragments((out, report) => lib.karst_split(terrainArg(terrain), out, report));
}

/** Cuts along the whole line through two points, and detaches what lies on the +y side of a line that runs towards +x. */
export function slice(terrain: Terrain, from: PointLike, to: PointLike): Detached {
  return takeFragments((out, report) => lib.karst_slice(terrainArg(terrain), ...way(from, to), out, report));
}

export interface ShatterOptions {
  /** 1 to 1,024; by default 8. */
  cells?: number;
  seed?: number;
}

const shatterOptions = struct<ShatterOptions>('karst_shatter_options', { seed: count64, cells: int });

/** Breaks the ground within a region along the Voronoi cells of seeded points, and detaches the pieces. */
export function shatter(terrain: Terrain, region: ShapeLike, options?: ShatterOptions): Detached {
  return takeFragments((out, report) => {
    const at = putOptional(shatterOptions, options, 'options', lib.karst_shatter_options_init);
    return lib.karst_shatter(terrainArg(terrain), shapeArg(region, 'region'), at, out, report);
  });
}

export interface StampOptions {
  /** The gap that is closed to join a body to the ground is less than this: 0 to 16 px, and by default 1. */
  reach?: number;
}

/**
 * Fills the terrain's empty space with a body at a pose. One that rests on the ground is moved just into it, so that
 * the two join. A fragment goes back exactly at `{ position: fragment.origin }`.
 */
export function stamp(terrain: Terrain, body: TerrainView, at: PoseLike, options: StampOptions = {}): EditReport {
  allowKeys(options, 'options', ['reach']);
  const { reach } = options;
  return ask(editReport, (out) => {
    const stamped = [terrainArg(terrain), viewArg(body, 'body'), put(pose, at, 'pose')] as const;
    if (reach === undefined) return lib.karst_stamp(...stamped, out);
    return lib.karst_stamp_within(...stamped, length.encode(reach, 'options.reach'), out);
  });
}

/** What a physics engine needs of a body, at a density of 1. */
export interface Moments {
  /** In px². */
  area: number;
  centroid: Point;
  /** The rotational inertia about the centroid, in px⁴. */
  inertia: number;
}

/** The high half comes first. Summed from the top, a small negative number loses nothing. */
const wide: Reader<number> = {
  size: 16,
  read: (at) => (readLong(at) * 2 ** 32 + (readWord(at + 12) >>> 0)) * 2 ** 32 + (readWord(at + 8) >>> 0),
};
const exactMoments = output('karst_moments', {
  area: named('twice_area', area),
  centroid: point,
  sixX: wide,
  sixY: wide,
  twelveInertia: wide,
});

/** Of all ground, or of some materials; all zero if there is none. Visits every chunk. */
export function moments(terrain: TerrainView, only?: readonly MaterialId[]): Moments {
  const exact = ask(exactMoments, (out) => lib.karst_view_moments(viewArg(terrain), putOnly(only), out));
  // The integrals are about the rounded centroid, which lies this far from the true one.
  const shift = (six: number) => (exact.area === 0 ? 0 : six / 6 / unitsPerPixel ** 3 / exact.area);
  const [dx, dy] = [shift(exact.sixX), shift(exact.sixY)];
  return {
    area: exact.area,
    centroid: { x: exact.centroid.x + dx, y: exact.centroid.y + dy },
    inertia: exact.twelveInertia / 12 / unitsPerPixel ** 4 - exact.area * (dx * dx + dy * dy),
  };
}
