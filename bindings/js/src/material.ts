import { array, bits, bool, count64, finite, scalar, struct, text, whole, type Codec } from './codec.js';
import { within } from './error.js';
import { readWord, writeWord } from './runtime.js';

/** 1 to 255 name a material; 0 is empty space. */
export type MaterialId = number;

export const noMaterial = 0;
/** Every terrain starts with this one, named "soil". */
export const defaultMaterial = 1;

export interface Material {
  /** At most 255 bytes of UTF-8. */
  name: string;
  /** Dig, fill and paint leave it alone. */
  indestructible: boolean;
  /** Characters report touching it. */
  hazard: boolean;
  /** 0xRRGGBBAA. The library only stores it. */
  color: number;
  /** Yours: a whole number below 2^53. */
  userData: number;
  /** What a pixel of it costs a blast, where air costs 1: from 1/256 to 16,384, in steps of 1/65,536. */
  hardness: number;
  /** Indestructible ground anchors its island unless this is set. */
  canFall: boolean;
}

const hardnessOne = 65536;

/** A value far out of range saturates, and the library refuses it. It must not become 0, which C takes for 1. */
const hardness = scalar(
  (steps) => steps / hardnessOne,
  (value, name) => Math.min(Math.max(Math.round(finite(value, name) * hardnessOne), 1), 2 ** 31 - 1),
);

/** @internal */
export const material = struct<Material>('karst_material', {
  userData: count64,
  name: text,
  color: bits,
  indestructible: bool,
  hazard: bool,
  hardness,
  canFall: bool,
});

/** @internal */
export const materialId = scalar(Number, (value, name) => whole(value, name, 0, 255));

/** @internal */
export const materialSet: Codec<readonly MaterialId[]> = {
  size: 32,
  read: (at) => Array.from({ length: 256 }, (_, id) => id).filter((id) => readWord(at + 4 * (id >> 5)) & (1 << id)),
  write: (at, value, name) => {
    const ids = array(value, name);
    for (let word = 0; word < 8; ++word) writeWord(at + 4 * word, 0);
    let i = 0;
    try {
      for (; i < ids.length; ++i) {
        const id = materialId.encode(ids[i], '');
        const word = at + 4 * (id >> 5); // Id i is bit i % 32 of word i / 32. A shift takes that remainder itself.
        writeWord(word, readWord(word) | (1 << id));
      }
    } catch (error) {
      throw within(`${name}[${i}]`, error);
    }
  },
};
