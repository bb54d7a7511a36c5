// A bundler takes in every script that a module imports, so this stands apart from what browser.ts uses.
import { importPlain, unzip } from './builds.js';
import type { WasmFile, WasmSource } from './init.js';

/** Either build, from a script that holds a copy of it. */
export const importEmbedded = (file: WasmFile): Promise<WasmSource> =>
  file === 'karst.wasm' ? importPlain() : import('./embedded-simd.js').then(unzip);
