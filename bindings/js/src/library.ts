// What the WebAssembly exports: the C API, whose description tools/describe-api.mjs generates from the headers.
import type { Functions } from './capi.generated.js';

export { enums, layouts, rulesVersion } from './capi.generated.js';

/** The name of a function that destroys a handle. */
export type Destructor = Extract<keyof Functions, `${string}_destroy`>;

export interface Library extends Functions {
  readonly memory: { readonly buffer: ArrayBuffer };
  readonly _initialize: () => void;
  readonly malloc: (size: number) => number;
  readonly free: (block: number) => void;
}
