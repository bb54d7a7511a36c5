// From a PNG file to pixels that are solid or not.
import { KarstError, maskFromImage, type ImageMask, type Mask, type MaterialId } from 'karst';
import { blankCanvas } from '../art/canvas';

/** A larger picture is refused before it is decoded. */
const MAX_FILE_SIDE = 16384;
/** A larger one is scaled down, to the size of texture that phones take. */
const MAX_SIDE = 4096;
const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const HEADER_SIZE = 24;

export interface Picture {
  canvas: HTMLCanvasElement;
  mask: ImageMask;
  /** The ground's mean colour, as 0xRRGGBBAA. */
  color: number;
}

/** What the reader took for air, where that is a guess. */
export function describeReading({ rule, background, looksLikeInk }: ImageMask): string | undefined {
  if (rule === 'background') return `The colour #${(background >>> 8).toString(16).padStart(6, '0')} is empty.`;
  if (looksLikeInk) return 'Among greys, white is ground and black is empty. If it is ink on paper, invert it.';
  return undefined;
}

export function isPng(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, i) => bytes[i] === byte);
}

async function decode(bytes: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  const damaged = new Error('the PNG is damaged or cut short');
  // Some browsers show what there is of a truncated file, so look for the chunk that ends it.
  if (bytes.length < HEADER_SIZE || !new TextDecoder('latin1').decode(bytes).includes('IEND')) throw damaged;
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [width, height] = [header.getUint32(16), header.getUint32(20)];
  if (Math.max(width, height) > MAX_FILE_SIDE) {
    throw new Error(`it is ${width} × ${height} pixels, and the limit is ${MAX_FILE_SIDE} a side`);
  }
  return createImageBitmap(new Blob([bytes], { type: 'image/png' })).catch(() => Promise.reject(damaged));
}

function meanColor({ data }: ImageData, { pixels }: Mask): number {
  let [count, red, green, blue] = [0, 0, 0, 0];
  for (let i = 0; i < pixels.length; i++) {
    if (!pixels[i]) continue;
    count++;
    red += data[4 * i] ?? 0;
    green += data[4 * i + 1] ?? 0;
    blue += data[4 * i + 2] ?? 0;
  }
  if (count === 0) throw new Error('it shows no ground. Paint on a transparent or flat background');
  return (((red / count) << 24) | ((green / count) << 16) | ((blue / count) << 8) | 255) >>> 0;
}

function maskOf(pixels: ImageData, material: MaterialId): ImageMask {
  try {
    return maskFromImage(pixels, material);
  } catch (error) {
    if (!(error instanceof KarstError) || error.code !== 'invalid_argument') throw error;
    throw new Error('its ground cannot be told from its sky. Paint on a transparent or flat background', {
      cause: error,
    });
  }
}

export async function readPicture(bytes: Uint8Array<ArrayBuffer>, material: MaterialId): Promise<Picture> {
  const image = await decode(bytes);
  const scale = Math.min(1, MAX_SIDE / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const pen = blankCanvas(width, height);
  pen.drawImage(image, 0, 0, width, height);
  image.close();
  const pixels = pen.getImageData(0, 0, width, height);
  const mask = maskOf(pixels, material);
  return { canvas: pen.canvas, mask, color: meanColor(pixels, mask) };
}
