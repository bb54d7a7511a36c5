// How values lie in the WebAssembly's memory. Every value from a caller is checked here, on its way in.
import { KarstError, isTypedArray, refuse, within } from './error.js';
import { bytes, call, check, lib, readLong, readText, readWord, scratch, writeWord } from './runtime.js';

export interface Reader<T> {
  readonly size: number;
  readonly align: number;
  /** The C name of the field that it reads, where that is not the key in snake case. */
  readonly field?: string;
  readonly read: (at: number) => T;
}

export interface Codec<T> extends Reader<T> {
  /** `name` is what an error calls the value. */
  readonly write: (at: number, value: unknown, name: string) => void;
}

/** What C passes as a 32-bit argument. */
export interface Scalar<T> extends Codec<T> {
  readonly encode: (value: unknown, name: string) => number;
  readonly decode: (word: number) => T;
}

export function scalar<T>(decode: (word: number) => T, encode: Scalar<T>['encode']): Scalar<T> {
  return {
    size: 4,
    align: 4,
    encode,
    decode,
    read: (at) => decode(readWord(at)),
    write: (at, value, name) => {
      writeWord(at, encode(value, name));
    },
  };
}

export function finite(value: unknown, name: string): number {
  return Number.isFinite(value) ? (value as number) : refuse(name, 'a finite number', value);
}

export function whole(value: unknown, name: string, least: number, most: number): number {
  const fits = Number.isInteger(value) && least <= (value as number) && (value as number) <= most;
  return fits ? (value as number) : refuse(name, `a whole number from ${least} to ${most}`, value);
}

export function record(value: unknown, name: string, expected = 'an object'): Record<string, unknown> {
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value) && !isTypedArray(value);
  return isRecord ? (value as Record<string, unknown>) : refuse(name, expected, value);
}

export function array(value: unknown, name: string): readonly unknown[] {
  return Array.isArray(value) ? value : refuse(name, 'an array', value);
}

/** Refuses a misspelt option, which would otherwise do nothing. */
export function allowKeys(value: unknown, name: string, keys: readonly string[]): void {
  for (const key of Object.keys(record(value, name))) {
    if (!keys.includes(key)) {
      throw new KarstError('invalid_argument', `${name}.${key}: unknown key; the keys are ${keys.join(', ')}`);
    }
  }
}

/** The library knows the true range, and names it. */
export const int = scalar(Number, (value, name) =>
  Number.isInteger(value) ? whole(value, name, -(2 ** 31), 2 ** 31 - 1) : refuse(name, 'a whole number', value),
);

/** JavaScript's bitwise operators give signed numbers, so those are taken too. */
export const bits = scalar(
  (word) => word >>> 0,
  (value, name) => whole(value, name, -(2 ** 31), 2 ** 32 - 1),
);

export const bool = scalar(Boolean, (value, name) =>
  typeof value === 'boolean' ? Number(value) : refuse(name, 'true or false', value),
);

/** The names in the order of the C values. */
export function choice<const T extends string>(names: readonly T[]): Scalar<T> {
  return scalar(
    (word) => names[word] ?? refuse('the library', 'a known value', word),
    (value, name) => {
      const index = names.indexOf(value as T);
      return index >= 0 ? index : refuse(name, `one of "${names.join('", "')}"`, value);
    },
  );
}

export const byte: Reader<number> = { size: 1, align: 1, read: (at) => bytes[at] ?? 0 };

/** A 64-bit integer that counts parts of which `perUnit` make one. */
export function long(perUnit: number, encode: Scalar<number>['encode']): Codec<number> {
  return {
    size: 8,
    align: 8,
    read: (at) => readLong(at) / perUnit,
    write: (at, value, name) => {
      const count = Math.round(encode(value, name) * perUnit);
      if (Math.abs(count) >= 2 ** 62) refuse(name, 'a smaller number', value, 'out_of_range');
      writeWord(at, count % 2 ** 32);
      writeWord(at + 4, Math.floor(count / 2 ** 32));
    },
  };
}

export const count64 = long(1, (value, name) => whole(value, name, 0, Number.MAX_SAFE_INTEGER));

const hexWord = (at: number): string => (readWord(at) >>> 0).toString(16).padStart(8, '0');
export const hex64: Reader<string> = { size: 8, align: 8, read: (at) => hexWord(at + 4) + hexWord(at) };

export const named = <R extends Reader<unknown>>(field: string, reader: R): R => ({ ...reader, field });

export function mapped<T, U>(reader: Reader<T>, convert: (value: T) => U): Reader<U> {
  return { ...reader, read: (at) => convert(reader.read(at)) };
}

/** A pointer, and then a count. */
export function pointed<T>(read: (first: number, count: number) => T): Reader<T> {
  return { size: 8, align: 4, read: (at) => read(readWord(at), readWord(at + 4)) };
}

export function listOf<T>(element: Reader<T>): Reader<T[]> {
  return pointed((first, count) => {
    const list: T[] = [];
    for (let i = 0; i < count; ++i) list.push(element.read(first + i * element.size));
    return list;
  });
}

export const byteList = pointed((first, count) => bytes.slice(first, first + count));
export const indexList = pointed((first, count) => {
  const list = new Uint32Array(count);
  for (let i = 0; i < count; ++i) list[i] = readWord(first + 4 * i);
  return list;
});

/** An array that the library gives away. It is freed once read. */
export function owned<T>(list: Reader<T>): Reader<T> {
  return {
    ...list,
    read: (at) => {
      try {
        return list.read(at);
      } finally {
        lib.karst_free(readWord(at));
      }
    },
  };
}

/** A range and no property escape, which an engine that is built without ICU cannot parse. */
const loneSurrogate = /[\ud800-\udfff]/u;

/** A pointer to UTF-8, and then its length. */
export const text: Codec<string> = {
  ...pointed(readText),
  write: (at, value, name) => {
    if (typeof value !== 'string' || loneSurrogate.test(value)) refuse(name, 'a well-formed string', value);
    const parts = encodeURIComponent(value).match(/%..|./g) ?? [];
    const codes = parts.map((part) => (part.length > 1 ? parseInt(part.slice(1), 16) : part.charCodeAt(0)));
    writeWord(at, putBytes(Uint8Array.from(codes)));
    writeWord(at + 4, codes.length);
  },
};

interface Member {
  key: string;
  offset: number;
  reader: Reader<unknown>;
}

/** Every struct that is described, so that a test can hold them against the C headers. */
export const layouts: { name: string; size: number; members: Member[] }[] = [];

const alignUp = (offset: number, align: number): number => Math.ceil(offset / align) * align;

function layOut(name: string, readers: Record<string, Reader<unknown>>) {
  let end = 0;
  let align = 1;
  const members = Object.entries(readers).map(([key, reader]): Member => {
    const offset = alignUp(end, reader.align);
    end = offset + reader.size;
    align = Math.max(align, reader.align);
    return { key, offset, reader };
  });
  const size = alignUp(end, align);
  layouts.push({ name, size, members });
  const read = (at: number): unknown => {
    const value: Record<string, unknown> = {};
    for (const { key, offset, reader } of members) value[key] = reader.read(at + offset);
    return value;
  };
  return { size, align, members, read };
}

/** A C struct that the library writes, by its fields in order. */
export function output<T>(name: string, fields: { [K in keyof T]-?: Reader<T[K]> }): Reader<T> {
  return layOut(name, fields) as Reader<T>;
}

/** One that callers write too. A key that is left out leaves its field alone, and an unknown key is refused. */
export function struct<T>(name: string, fields: { [K in keyof T]-?: Codec<T[K]> }): Codec<T> {
  const layout = layOut(name, fields);
  const keys = Object.keys(fields);
  const write = (at: number, value: unknown, valueName: string): void => {
    allowKeys(value, valueName, keys);
    try {
      for (const { key, offset, reader } of layout.members) {
        const field = (value as Record<string, unknown>)[key];
        if (field !== undefined) (reader as Codec<unknown>).write(at + offset, field, key);
      }
    } catch (error) {
      throw within(`${valueName}.`, error);
    }
  };
  return { ...(layout as Reader<T>), write };
}

type Writer = Pick<Codec<unknown>, 'size' | 'write'>;

/** Copies a value to scratch memory, over the defaults that `init` writes, and gives its address. */
export function put(writer: Writer, value: unknown, name: string, init?: (at: number) => unknown): number {
  const at = scratch(writer.size);
  init?.(at);
  writer.write(at, value, name);
  return at;
}

/** The same, or the null pointer for `undefined`. */
export function putOptional(writer: Writer, value: unknown, name: string, init?: (at: number) => unknown): number {
  return value === undefined ? 0 : put(writer, value, name, init);
}

export function writeList(at: number, writer: Writer, values: readonly unknown[], name: string): void {
  let i = 0;
  try {
    for (const count = values.length; i < count; ++i) writer.write(at + i * writer.size, values[i], '');
  } catch (error) {
    throw within(`${name}[${i}]`, error, i);
  }
}

export function putList(writer: Writer, values: readonly unknown[], name: string): number {
  const at = scratch(array(values, name).length * writer.size);
  writeList(at, writer, values, name);
  return at;
}

/** Without `instanceof`, which fails for arrays from another realm, as a mini-game host's are. */
export function asBytes(value: unknown, name: string): Uint8Array {
  if (Object.prototype.toString.call(value) === '[object ArrayBuffer]') return new Uint8Array(value as ArrayBuffer);
  const isBytes = ArrayBuffer.isView(value) && (value as Partial<Uint8Array>).BYTES_PER_ELEMENT === 1;
  return isBytes ? (value as Uint8Array) : refuse(name, 'a Uint8Array or an ArrayBuffer', value);
}

export function putBytes(data: Uint8Array): number {
  const at = scratch(data.length);
  bytes.set(data, at);
  return at;
}

/** Makes a call that writes one value through a pointer, and gives the value. */
export function ask<T>(reader: Reader<T>, body: (out: number) => number): T {
  return call(() => {
    const out = scratch(reader.size);
    check(body(out));
    return reader.read(out);
  });
}

/** Makes a call that gives nothing but its status. */
export function tell(body: () => number): void {
  call(() => {
    check(body());
  });
}
