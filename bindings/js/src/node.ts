// The entry for Node. It has the declarations of browser.ts.
import { readFile } from 'node:fs/promises';
import { importEmbedded } from './both-builds.js';
import { urlOf } from './builds.js';
import { initWith, type InitOptions, type InitResult, type WasmFile, type WasmSource } from './init.js';

export * from './api.js';

/** It is `async` so that it rejects, and does not throw, in a CommonJS bundle, where this module has no URL. */
const readBeside = async (file: WasmFile): Promise<WasmSource> => await readFile(urlOf(file));

export function init(options: InitOptions = {}): Promise<InitResult> {
  return initWith(options, (file) => readBeside(file).catch(() => importEmbedded(file)));
}
