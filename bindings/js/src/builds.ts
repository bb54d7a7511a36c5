// Where the package keeps its WebAssembly.
import type { WasmFile, WasmSource } from './init.js';

/** Bundlers find assets by this very pattern, with a literal name. */
export const urlOf = (file: WasmFile): URL =>
  file === 'karst.wasm' ? new URL('./karst.wasm', import.meta.url) : new URL('./karst-simd.wasm', import.meta.url);

export function unzip({ gzippedBase64 }: { gzippedBase64: string }): WasmSource {
  const gzipped = Uint8Array.from(atob(gzippedBase64), (character) => character.charCodeAt(0));
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream('gzip')));
}

/** Some bundlers move this module and leave the files behind, so a script holds a copy of the plain build. */
export const importPlain = (): Promise<WasmSource> => import('./embedded.js').then(unzip);
