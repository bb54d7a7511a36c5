// The entry for browsers and bundlers.
import { importPlain, urlOf } from './builds.js';
import { initWith, unpack, type InitOptions, type InitResult, type WasmFile, type WasmSource } from './init.js';

export * from './api.js';

async function fetchBeside(file: WasmFile): Promise<WasmSource> {
  const url = urlOf(file);
  const bytes = (await unpack(await fetch(url))) as ArrayBuffer;
  // A development server answers with its index page for a file that it does not know.
  if (new DataView(bytes).getUint32(0) !== 0x0061736d) throw new Error(`karst: ${url.href} is not WebAssembly`);
  return bytes;
}

/** Loads and starts the WebAssembly. Await it before any other call. Later calls share the first one's result. */
export function init(options: InitOptions = {}): Promise<InitResult> {
  return initWith(options, (file) => fetchBeside(file).catch(importPlain));
}
