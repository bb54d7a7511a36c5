/** Why a call failed. All but the last two are the C++ library's `ErrorCode`s. */
export type ErrorCode =
  | 'out_of_memory'
  | 'invalid_argument'
  | 'out_of_range'
  | 'too_large'
  | 'unknown_material'
  | 'stale_handle'
  | 'no_room'
  | 'damaged_data'
  | 'newer_version'
  | 'wrong_base'
  | 'disposed'
  | 'not_initialized';

/** What every call throws when it fails. A failed call changes nothing. */
export class KarstError extends Error {
  override readonly name = 'KarstError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Where the input is a list, the index of the element or byte at fault; otherwise -1. */
    readonly index = -1,
  ) {
    super(message);
  }
}

/** @internal Without `instanceof`, which fails for arrays from another realm, as a mini-game host's are. */
export const isTypedArray = (value: unknown): value is Float32Array => ArrayBuffer.isView(value) && 'length' in value;

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return 'a BigInt';
  if (typeof value !== 'object' || value === null) return String(value);
  if (isTypedArray(value)) return `a typed array of length ${value.length}`;
  return Array.isArray(value) ? `an array of length ${value.length}` : 'an object';
}

/** @internal */
export function refuse(
  name: string,
  expected: string,
  value: unknown,
  code: ErrorCode = 'invalid_argument',
  index = -1,
): never {
  throw new KarstError(code, `${name}: expected ${expected}, got ${describe(value)}`, index);
}

/** @internal Puts the name of a list or an object before the place that an error within it names. */
export function within(name: string, error: unknown, index?: number): unknown {
  return error instanceof KarstError ? new KarstError(error.code, name + error.message, index ?? error.index) : error;
}

/** @internal */
export const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** The names in the library's messages that the package does not have in camel case. */
const otherNames: Partial<Record<string, string>> = {
  corner_count: 'corners.length',
  max_colliders: '2^24 colliders',
  max_ground_speed: '4096 px a tick',
  max_speed: '2^21 px a tick',
  min_twice_area: 'minArea',
};

/** @internal A message of the library's, with the names that a caller of the package knows. */
export function inTypeScript(message: string): string {
  return message.replace(/::/g, '.').replace(/[a-z]+(_[a-z]+)+/g, (name) => otherNames[name] ?? camelCase(name));
}
