// What every call that saves or loads shares.
import { asBytes, byteList, count64, owned, putBytes, putOptional, struct } from './codec.js';
import { lib } from './runtime.js';

export type Bytes = Uint8Array | ArrayBuffer;

export interface LoadOptions {
  /**
   * A few bytes can describe many solid chunks, so a save that has more than this is refused. By default it is 2^20,
   * and 128 more for each byte, which covers whatever this release writes.
   */
  maxChunks?: number;
}

const loadOptions = struct<LoadOptions>('karst_load_options', { maxChunks: count64 });
/** @internal */
export const putLoadOptions = (options: unknown): number =>
  putOptional(loadOptions, options, 'options', lib.karst_load_options_init);
/** @internal */
export const savedBytes = owned(byteList);

/** @internal */
export function bytesArg(value: unknown): [number, number] {
  const data = asBytes(value, 'bytes');
  return [putBytes(data), data.length];
}
