// Terrains as bytes, the same as the C++ library's. Reading checks everything, so bytes from a stranger are safe.
import { bytesArg, putLoadOptions, savedBytes, type Bytes, type LoadOptions } from './bytes.js';
import { asBytes, ask, choice, int, output } from './codec.js';
import { chunkId, editReport, type ChunkId, type EditReport } from './edit.js';
import { enums } from './library.js';
import { lib } from './runtime.js';
import { Terrain, TerrainView, terrainArg, viewArg } from './terrain.js';

export type { Bytes, LoadOptions };

/** The ground, the options, the materials and the back wall. The same calls give the same bytes. */
export function save(terrain: TerrainView): Uint8Array {
  return ask(savedBytes, (out) => lib.karst_save(viewArg(terrain), out, out + 4));
}

/** A terrain that goes on exactly as the saved one would. */
export function load(bytes: Bytes, options?: LoadOptions): Terrain {
  return Terrain.adopt(ask(int, (out) => lib.karst_load(...bytesArg(bytes), putLoadOptions(options), 0, out)));
}

/** What turns `base` into `target`. For two states of one terrain it costs what differs. */
export function saveDelta(base: TerrainView, target: TerrainView): Uint8Array {
  return ask(savedBytes, (out) => lib.karst_save_delta(viewArg(base, 'base'), viewArg(target, 'target'), out, out + 4));
}

/** Throws `wrong_base` unless the terrain has the checksum of the delta's base. */
export function applyDelta(terrain: Terrain, bytes: Bytes, options?: LoadOptions): EditReport {
  return ask(editReport, (out) =>
    lib.karst_apply_delta(terrainArg(terrain), ...bytesArg(bytes), putLoadOptions(options), out),
  );
}

/** A hash of each chunk, to send to a peer whose checksum differs. */
export function saveDigest(terrain: TerrainView): Uint8Array {
  return ask(savedBytes, (out) => lib.karst_save_digest(viewArg(terrain), out, out + 4));
}

export type SaveKind =
  | 'none'
  | 'terrain'
  | 'delta'
  | 'digest'
  | 'world'
  | 'arena'
  | 'edit_queue'
  | 'characters'
  | 'ropes'
  | 'projectiles'
  | 'pieces'
  | 'match'
  | 'loose_search';

const kindOfSave = choice<SaveKind>(enums.karst_save);

/** What some bytes claim to be, by their start alone. */
export function saveKind(bytes: Bytes): SaveKind {
  return ask(kindOfSave, (out) => lib.karst_save_kind(...bytesArg(asBytes(bytes, 'bytes').subarray(0, 7)), out));
}

/** Why two checksums differ: the options do, or the materials' `hardness` or `canFall`, or this is the first chunk that does. */
export type Difference = { kind: 'options' | 'materials' } | { kind: 'chunk'; chunk: ChunkId };

const difference = output('karst_difference', { kind: choice(enums.karst_difference_kind), chunk: chunkId });

/** Compares with another terrain or with a peer's digest. Null if nothing differs. */
export function firstDifference(mine: TerrainView, theirs: TerrainView | Bytes): Difference | null {
  const { kind, chunk } = ask(difference, (out) =>
    theirs instanceof TerrainView
      ? lib.karst_first_difference(viewArg(mine, 'mine'), theirs.view, out)
      : lib.karst_first_difference_from_digest(viewArg(mine, 'mine'), ...bytesArg(theirs), out),
  );
  if (kind === 'none') return null;
  return kind === 'chunk' ? { kind, chunk } : { kind };
}
