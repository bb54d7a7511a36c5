// Islands, anchors and the options of a search, on their way to the library.
import { bool, count64, hex64, named, putList, putOptional, struct, type Codec } from './codec.js';
import { refuse } from './error.js';
import { shapeArg, type ShapeLike } from './formats.js';
import type { Island, LooseOptions } from './islands.js';
import { lib, writeWord } from './runtime.js';
import { area, box } from './units.js';

const islandKey: Codec<string> = {
  size: 24,
  read: (at) => hex64.read(at + 16) + hex64.read(at + 8) + hex64.read(at),
  write: (at, value, name) => {
    if (typeof value !== 'string' || !/^[0-9a-f]{48}$/.test(value)) refuse(name, "an island's key", value);
    for (let i = 0; i < 6; ++i) writeWord(at + 20 - 4 * i, parseInt(value.slice(8 * i, 8 * i + 8), 16));
  },
};
export const island = struct<Island>('karst_island', {
  area: named('twice_area', area),
  key: islandKey,
  bounds: box,
  anchored: bool,
});

const anchor = {
  size: 4,
  write: (at: number, value: unknown, name: string) => {
    writeWord(at, shapeArg(value, name));
  },
};

export const putAnchors = (anchors: readonly ShapeLike[]): number => putList(anchor, anchors, 'anchors');

const looseOptions = struct<LooseOptions>('karst_loose_options', { budget: count64, wasAnchored: bool });
export const putLooseOptions = (options: unknown): number =>
  putOptional(looseOptions, options, 'options', lib.karst_loose_options_init);
