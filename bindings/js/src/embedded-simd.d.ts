/** karst-simd.wasm, which tools/bundle.mjs writes here. */
export const gzippedBase64: string;
