// tools/bundle.mjs writes this module.
export const gzippedBase64: string;
