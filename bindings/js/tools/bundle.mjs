// Completes dist/, once tsc and the two builds of the WebAssembly have written to it.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const inDist = (name) => fileURLToPath(new URL(`../dist/${name}`, import.meta.url));

for (const suffix of ['', '-simd']) {
  const embedded = gzipSync(readFileSync(inDist(`karst${suffix}.wasm`)), { level: 9 }).toString('base64');
  writeFileSync(inDist(`embedded${suffix}.js`), `export const gzippedBase64 = '${embedded}';\n`);
}

const bundle = (entry, name, options) =>
  build({ entryPoints: [inDist(entry)], outfile: inDist(name), bundle: true, minify: true, ...options });

// One file for a page with no bundler, and one for hosts that have no ES modules either.
await bundle('standalone.js', 'karst.esm.js', { format: 'esm', target: 'es2020' });
await bundle('host.js', 'karst.cjs', { format: 'cjs', target: 'es2017' });

// TypeScript lets CommonJS import only declarations that are CommonJS too, which it judges by the nearest package.json.
mkdirSync(inDist('commonjs'), { recursive: true });
writeFileSync(inDist('commonjs/package.json'), '{ "type": "commonjs" }\n');
for (const name of readdirSync(inDist(''))) {
  if (name.endsWith('.d.ts')) copyFileSync(inDist(name), inDist(`commonjs/${name}`));
}

// WeChat loads only files whose names end in .js, and its npm build skips a package whose `main` does not.
copyFileSync(inDist('karst.cjs'), inDist('commonjs/karst.js'));
