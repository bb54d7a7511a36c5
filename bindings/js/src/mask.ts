// Ground from a picture: pixels traced to smooth slopes, within one pixel of their own outline.
import {
  allowKeys,
  asBytes,
  ask,
  bits,
  bool,
  choice,
  int,
  output,
  put,
  putBytes,
  record,
  struct,
  whole,
} from './codec.js';
import { editReport, type EditReport } from './edit.js';
import { refuse } from './error.js';
import { enums } from './library.js';
import { defaultMaterial, type MaterialId } from './material.js';
import { bytes, call, check, lib, scratch } from './runtime.js';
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

/** What `maskFromImage` says of its mask, besides the mask itself. */
const readingKeys = ['rule', 'background', 'looksLikeInk'];

function putMask(mask: Mask): number {
  const { pixels, width = null, height = null, ...others } = record(mask, 'mask');
  const rest: Record<string, unknown> = {};
  for (const key of Object.keys(others)) if (!readingKeys.includes(key)) rest[key] = others[key];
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

export interface ImageOptions {
  /** The colour that is air, as an opaque 0xRRGGBBAA. By default the image decides. */
  empty?: number;
  /** Passes on to the mask. */
  position?: PointLike;
  /** Likewise. From 4 px, every pixel counts as a tile: no edge is taken for soft, and no hole for a speck. */
  pixelSize?: number;
}

/** How ground was told from air: by an alpha of half, by one colour that is air, or, among greys, by half white. */
export type ImageRule = 'alpha' | 'background' | 'brightness';

export interface ImageMask extends Mask {
  pixels: Uint8Array;
  rule: ImageRule;
  /** With the rule `background`, the colour that was taken for air, as 0xRRGGBBAA. Otherwise 0. */
  background: number;
  /** The white that became ground may be paper. Tell the user that an `empty` of white reads it the other way round. */
  looksLikeInk: boolean;
}

const imageFields = struct('karst_image', {
  rgba: int,
  byteCount: int,
  width: int,
  height: int,
  material: int,
  empty: bits,
  position: point,
  pixelSize: length,
});
const imageReading = output<Pick<ImageMask, 'rule' | 'background' | 'looksLikeInk'>>('karst_image_mask', {
  rule: choice<ImageRule>(enums.karst_image_rule),
  background: bits,
  looksLikeInk: bool,
});

/**
 * The mask that a scene makes of a PNG. An image with transparency is read by its alpha. In an opaque one with colours
 * the flat background is air, and one that has none is refused unless `empty` is given. Among greys, white is ground.
 */
export function maskFromImage(
  image: ImageLike,
  material: MaterialId = defaultMaterial,
  options: ImageOptions = {},
): ImageMask {
  const data = asBytes(record(image, 'image').data, 'image.data');
  const width = whole(image.width, 'image.width', 0, maxSide);
  const height = whole(image.height, 'image.height', 0, maxSide);
  whole(material, 'material', 1, 255);
  allowKeys(options, 'options', ['empty', 'position', 'pixelSize']);
  const size = width * height;
  if (data.length !== 4 * size) refuse('image.data.length', `${4 * size}`, data.length);

  return call(() => {
    const fields = { ...options, rgba: putBytes(data), byteCount: data.length, width, height, material };
    const given = put(imageFields, fields, 'options', lib.karst_image_init);
    const [room, out] = [scratch(size), scratch(imageReading.size)];
    check(lib.karst_mask_from_image(given, 0, room, size, out));
    const { position, pixelSize } = options;
    return {
      pixels: bytes.slice(room, room + size),
      width,
      height,
      ...(position === undefined ? {} : { position }),
      ...(pixelSize === undefined ? {} : { pixelSize }),
      ...imageReading.read(out),
    };
  });
}
