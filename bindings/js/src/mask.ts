// Ground from a picture: pixels traced to smooth slopes, within one pixel of their own outline.
import { asBytes, ask, int, put, putBytes, record, struct, whole } from './codec.js';
import { editReport, type EditReport } from './edit.js';
import { refuse } from './error.js';
import { defaultMaterial, noMaterial, type MaterialId } from './material.js';
import { lib } from './runtime.js';
import { Shape } from './shape.js';
import { terrainArg, type Terrain } from './terrain.js';
import { length, point, type PointLike } from './units.js';

/** Pixel (i, j) covers the square from (i, j) to (i + 1, j + 1). */
export interface Mask {
  /** Row after row, one material each, with `noMaterial` for empty space. */
  pixels: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
  /** From the start of one row to the next; by default, the width. */
  stride?: number;
  /** Where the corner (0, 0) lies. */
  position?: PointLike;
  /** The side of a pixel: at least 1/2 px, and by default 1. */
  pixelSize?: number;
}

const maxSide = 2 ** 20;
const count = {
  ...int,
  write: (at: number, value: unknown, name: string) => {
    int.write(at, whole(value, name, 0, 2 ** 31 - 1), name);
  },
};
const maskFields = struct('karst_mask', {
  pixels: int,
  pixelCount: int,
  stride: count,
  width: int,
  height: int,
  position: point,
  pixelSize: length,
});

function putMask(mask: Mask): number {
  const { pixels, width = null, height = null, ...rest } = record(mask, 'mask');
  const data = asBytes(pixels, 'mask.pixels');
  const fields = { ...rest, width, height, pixels: putBytes(data), pixelCount: data.length };
  return put(maskFields, fields, 'mask', lib.karst_mask_init);
}

/** The outline of all pixels that are not empty, whatever their material. */
export function traceMask(mask: Mask): Shape {
  return Shape.make((out) => lib.karst_trace_mask(putMask(mask), 0, out));
}

/** Places each material of the mask, all or none. Ground under the empty pixels stays. */
export function placeMask(terrain: Terrain, mask: Mask): EditReport {
  return ask(editReport, (out) => lib.karst_place_mask(terrainArg(terrain), putMask(mask), 0, out));
}

/** Red, green, blue and alpha for each pixel, as a canvas's `ImageData` has them. */
export interface ImageLike {
  readonly data: Uint8Array | Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
}

/**
 * The mask that a scene makes of a PNG: a pixel is solid if its alpha is at least half. If that is true of every
 * pixel, it is solid if it is at least half white.
 */
export function maskFromImage(image: ImageLike, material: MaterialId = defaultMaterial): Mask {
  const data = asBytes(record(image, 'image').data, 'image.data');
  const width = whole(image.width, 'image.width', 0, maxSide);
  const height = whole(image.height, 'image.height', 0, maxSide);
  whole(material, 'material', 1, 255);
  if (data.length !== 4 * width * height) refuse('image.data.length', `${4 * width * height}`, data.length);

  const channel = (pixel: number, index: number) => data[4 * pixel + index] ?? 0;
  const byAlpha = new Uint8Array(width * height).map((_, i) => (channel(i, 3) >= 128 ? material : noMaterial));
  if (byAlpha.includes(noMaterial)) return { pixels: byAlpha, width, height };
  const isLight = (i: number) => 77 * channel(i, 0) + 150 * channel(i, 1) + 29 * channel(i, 2) >= 255 * 128;
  return { pixels: byAlpha.map((_, i) => (isLight(i) ? material : noMaterial)), width, height };
}
