// How values lie in the WebAssembly's memory. Every value from a caller is checked here, on its way in.
import { KarstError, camelCase, isTypedArray, refuse, within } from './error.js';
import { layouts } from './library.js';
import { bytes, call, check, lib, readLong, readText, readWord, scratch, writeWord } from './runtime.js';

export interface Reader<T> {
  readonly size: number;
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
  // Unlike `Object.keys`, this loop makes no garbage.
  for (const key in record(value, name)) {
    if (!keys.includes(key) && Object.prototype.hasOwnProperty.call(value, key)) {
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

/** One of `enums`: the names of a C enumeration, in the order of their values. */
export function choice<const T extends string>(names: readonly T[]): Scalar<T> {
  return scalar(
    (word) => names[word] ?? refuse('the library', 'a known value', word),
    (value, name) => {
      const index = names.indexOf(value as T);
      return index >= 0 ? index : refuse(name, `one of "${names.join('", "')}"`, value);
    },
  );
}

/** The same as a scalar, for a field of one byte. */
export function narrow<T>({ decode, encode }: Scalar<T>): Codec<T> {
  return {
    size: 1,
    read: (at) => decode(bytes[at] ?? 0),
    write: (at, value, name) => {
      bytes[at] = encode(value, name);
    },
  };
}

export const byte = narrow(scalar(Number, (value, name) => whole(value, name, 0, 255)));

/** A 64-bit integer that counts parts of which `perUnit` make one. */
export function long(perUnit: number, encode: Scalar<number>['encode']): Codec<number> {
  return {
    size: 8,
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
export const hex64: Reader<string> = { size: 8, read: (at) => hexWord(at + 4) + hexWord(at) };

export const named = <R extends Reader<unknown>>(field: string, reader: R): R => ({ ...reader, field });

export function mapped<T, U>(reader: Reader<T>, convert: (value: T) => U): Reader<U> {
  return { ...reader, read: (at) => convert(reader.read(at)) };
}

/** A pointer, and then a count. */
export function pointed<T>(read: (first: number, count: number) => T): Reader<T> {
  return { size: 8, read: (at) => read(readWord(at), readWord(at + 4)) };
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

export type StructName = keyof typeof layouts;

interface Layout {
  readonly size: number;
  readonly offsets: Partial<Record<string, number>>;
  readonly sizes: Partial<Record<string, number>>;
}

interface Member {
  readonly key: string;
  readonly offset: number;
  readonly reader: Reader<unknown>;
}

/** Finds each key's field in the C struct. A reader may span several fields, as a pointer and its count. */
function membersOf(name: StructName, readers: Record<string, Reader<unknown>>): Member[] {
  const { offsets, sizes }: Layout = layouts[name];
  const ends = Object.entries(offsets).map(([field, offset = 0]) => offset + (sizes[field] ?? 0));
  return Object.entries(readers).map(([key, reader]) => {
    const offset = offsets[camelCase(reader.field ?? key)];
    if (offset === undefined || !ends.includes(offset + reader.size)) {
      throw new Error(`${name} has no field for ${key} that takes ${reader.size} bytes`);
    }
    return { key, offset, reader };
  });
}

/** A C struct that the library writes. Each key is the name of a field in camel case; other fields are not read. */
export function output<T>(name: StructName, fields: { [K in keyof T]-?: Reader<T[K]> }): Reader<T> {
  const members = membersOf(name, fields);
  const read = (at: number): T => {
    const value: Record<string, unknown> = {};
    for (const { key, offset, reader } of members) value[key] = reader.read(at + offset);
    return value as T;
  };
  return { size: layouts[name].size, read };
}

/** One that callers write too. A key that is left out leaves its field alone, and an unknown key is refused. */
export function struct<T>(name: StructName, fields: { [K in keyof T]-?: Codec<T[K]> }): Codec<T> {
  const members = membersOf(name, fields);
  const keys = Object.keys(fields);
  const write = (at: number, value: unknown, valueName: string): void => {
    allowKeys(value, valueName, keys);
    try {
      for (const { key, offset, reader } of members) {
        const field = (value as Record<string, unknown>)[key];
        if (field !== undefined) (reader as Codec<unknown>).write(at + offset, field, key);
      }
    } catch (error) {
      throw within(`${valueName}.`, error);
    }
  };
  return { ...output<T>(name, fields), write };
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

/**
 * Makes a call that writes one value through a pointer, and gives the value. The closure is garbage, so a call that
 * games make thousands of times a frame uses `enter` and `leave` instead.
 */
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
