// The one instance of the WebAssembly, its memory, and the frame around each call into it.
import { KarstError, inTypeScript } from './error.js';
import { enums, layouts, type Library } from './library.js';

/** Valid inside `call`. */
export let lib: Library;

// Growing the memory replaces these views, and any call into the library may grow it. So read them anew after each.
export let bytes: Uint8Array;
export let words: Int32Array;

function renewViews(): void {
  const { buffer } = lib.memory;
  bytes = new Uint8Array(buffer);
  words = new Int32Array(buffer);
}

export const imports = { env: { emscripten_notify_memory_growth: renewViews } };

const scratchSize = 1 << 16;
let scratchTop = 0;
let scratchEnd = 0;
const postponed: (() => void)[] = [];
let depth = 0;

export function start(exports: unknown): void {
  if (typeof (exports as Partial<Library> | undefined)?.karst_js_simd !== 'function') {
    throw new KarstError('invalid_argument', "init: this is not an instance of karst's WebAssembly");
  }
  // V8 keeps the exports in a hash table, which each call would search. It gives a prototype a fixed layout.
  lib = Object.create(exports as Library) as Library;
  renewViews();
  lib._initialize();
  scratchTop = allocate(scratchSize);
  scratchEnd = scratchTop + scratchSize;
}

function allocate(size: number): number {
  const block = size < 2 ** 31 ? lib.malloc(size) : 0;
  if (block === 0) throw new KarstError('out_of_memory', `out of memory: there is no room for ${size} bytes`);
  return block;
}

/** Begins a call, in which `lib` and `scratch` may be used. Give what it returns to `leave`, in a `finally`. */
export function enter(): number {
  if (scratchEnd === 0) throw new KarstError('not_initialized', 'karst is not ready: call init() and await it first');
  ++depth;
  return scratchTop;
}

/** Ends a call, and takes back its scratch memory. */
export function leave(frame: number): void {
  scratchTop = frame;
  if (--depth === 0 && postponed.length > 0) for (const action of postponed.splice(0)) action();
}

/** Runs `body` between `enter` and `leave`. Calls nest. */
export function call<T>(body: () => T): T {
  const frame = enter();
  try {
    return body();
  } finally {
    leave(frame);
  }
}

/** Runs `action` once no call holds pointers. A getter of an argument can run the caller's code within one. */
export function outsideCalls(action: () => void): void {
  if (depth === 0) action();
  else postponed.push(action);
}

/** Memory that lasts until the end of the call, for what will overwrite all of it. */
export function dirtyScratch(size: number): number {
  if (size > scratchEnd - scratchTop) return largeScratch(size);
  const at = scratchTop;
  scratchTop += (size + 7) & ~7; // The next block is aligned to 8 bytes too.
  return at;
}

function largeScratch(size: number): number {
  const at = allocate(Math.ceil(size / 8) * 8);
  postponed.push(() => {
    lib.free(at);
  });
  return at;
}

/** The same, zeroed. */
export function scratch(size: number): number {
  const at = dirtyScratch(size);
  const end = (at + size + 3) >> 2;
  // `fill` is slow to start.
  if (size > 256) words.fill(0, at >> 2, end);
  else for (let word = at >> 2; word < end; ++word) words[word] = 0;
  return at;
}

/** `at` is a multiple of 4, as the address of every such field is. */
export const readWord = (at: number): number => words[at >> 2] ?? 0;

export function writeWord(at: number, value: number): void {
  words[at >> 2] = value;
}

/** A plain array, which is much quicker to make than a typed one. */
export function readWords(at: number, count: number): number[] {
  const copy = new Array<number>(count);
  for (let i = 0; i < count; ++i) copy[i] = readWord(at + 4 * i);
  return copy;
}

/** Copies to scratch memory, and gives the address. */
export function putWords(data: readonly number[]): number {
  const at = scratch(4 * data.length);
  // For a plain array this is quicker than `words.set`.
  for (let i = 0, target = words; i < data.length; ++i) target[(at >> 2) + i] = data[i] ?? 0;
  return at;
}

/** Exact below 2^53, and rounded beyond. */
export const readLong = (at: number): number => readWord(at + 4) * 2 ** 32 + (readWord(at) >>> 0);

/** UTF-8, without `TextDecoder`, which some hosts lack. A save may hold any bytes: those are read as Latin-1. */
export function readText(at: number, length: number): string {
  const codes = Array.from(bytes.subarray(at, at + length));
  try {
    return decodeURIComponent(codes.map((code) => `%${code.toString(16).padStart(2, '0')}`).join(''));
  } catch {
    return codes.map((code) => String.fromCharCode(code)).join('');
  }
}

/** An error of the library's, whose message lies at `text`. */
export function libraryError(status: number, text: number, index: number): KarstError {
  const message = inTypeScript(readText(text, bytes.indexOf(0, text) - text));
  const place = index < 0 ? '' : ` (at index ${index})`;
  const code = enums.karst_status[status];
  return new KarstError(code === undefined || code === 'ok' ? 'invalid_argument' : code, message + place, index);
}

/** Throws the library's last error unless the status is success. */
export function check(status: number): void {
  if (status !== 0) throw lastError(status);
}

/** The same for a call that was made for one element of a list, whose index the error takes. */
export function checkElement(status: number, index: number): void {
  if (status !== 0) throw lastError(status, index);
}

function lastError(status: number, element?: number): KarstError {
  const error = lib.karst_last_error();
  const { message, index } = layouts.karst_error.offsets;
  return libraryError(status, readWord(error + message), element ?? readLong(error + index));
}
