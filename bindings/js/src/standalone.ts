// The entry of karst.esm.js, the one file for a page with no bundler. It has the declarations of browser.ts.
import { importEmbedded } from './both-builds.js';
import { initWith, type InitOptions, type InitResult } from './init.js';

export * from './api.js';

export function init(options: InitOptions = {}): Promise<InitResult> {
  return initWith(options, importEmbedded);
}
