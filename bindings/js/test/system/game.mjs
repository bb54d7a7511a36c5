// A game's folder outside the checkout, with the tarball of `npm pack` in it. CHROMIUM names the browser.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const source = fileURLToPath(new URL('../..', import.meta.url));
export const game = realpathSync(mkdtempSync(join(tmpdir(), 'karst game ')));
export const run = (program, values, cwd = game) => execFileSync(program, values, { cwd, encoding: 'utf8' }).trim();
export const tsc = fileURLToPath(import.meta.resolve('typescript/bin/tsc'));
export const compile = (...values) =>
  run(process.execPath, [tsc, '--strict', '--lib', 'es2017', '--target', 'es2017', ...values]);

/** Installs the tarball, and copies the examples beside it. */
export function install() {
  run('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', game], source);
  const [tarball] = readdirSync(game);
  writeFileSync(join(game, 'package.json'), '{"type": "module"}');
  run('npm', ['install', '--silent', '--offline', '--no-audit', `./${tarball}`]);
  cpSync(join(source, 'examples'), game, { recursive: true });
}

export const launchChromium = (args = ['--disable-gpu']) =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? run('sh', ['-c', 'command -v chromium']),
    args: [...args, '--disable-quic'],
  });

const types = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Serves a folder of the game as it is, until the end of a test, and gives the address of its index.html. */
export async function serve(t, folder) {
  const server = createServer((request, response) => {
    const file = join(game, folder, new URL(request.url, 'http://localhost').pathname);
    if (existsSync(file)) response.setHeader('content-type', types[extname(file)]).end(readFileSync(file));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/index.html`;
}

export function write(path, text) {
  mkdirSync(join(game, path, '..'), { recursive: true });
  writeFileSync(join(game, path), text);
}
