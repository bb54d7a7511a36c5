// The parts of a match, snapshotted, restored, summed and saved together: for rollback, late joiners and saved games.
import { bytesArg, putLoadOptions, savedBytes, type Bytes, type LoadOptions } from './bytes.js';
import { character, gameCharacter, type Character } from './character.js';
import { ask, byteList, hex64, int, listOf, owned, put, putList, record, tell, text } from './codec.js';
import { EditQueue } from './edit-queue.js';
import { KarstError, refuse } from './error.js';
import { FallingIslands } from './falling-islands.js';
import { Arena } from './hitbox.js';
import { LooseSearch } from './islands.js';
import { Projectiles } from './projectiles.js';
import { Resource, pointerOf } from './resource.js';
import { Rope } from './rope.js';
import { bytes as memory, lib, readWord, scratch, writeWord } from './runtime.js';
import { Terrain } from './terrain.js';
import { World } from './world.js';

/** A hash of all that some characters are, as 16 hexadecimal digits. The game's own fields on them are left out. */
export function charactersChecksum(characters: readonly Character[]): string {
  return ask(hex64, (out) => lib.karst_characters_checksum(...charactersArg(characters), 0, out));
}

export function saveCharacters(characters: readonly Character[]): Uint8Array {
  return ask(savedBytes, (out) => lib.karst_save_characters(...charactersArg(characters), 0, out, out + 4));
}

export function loadCharacters(bytes: Bytes): Character[] {
  return ask(owned(listOf(character)), (out) => lib.karst_load_characters(...bytesArg(bytes), 0, out, out + 4));
}

function charactersArg(characters: readonly Character[]): [number, number] {
  return [putList(gameCharacter, characters, 'characters'), characters.length];
}

/** The game's own state, as a part of a match. */
export interface OwnPart {
  /** Up to 16 hexadecimal digits. */
  checksum(): string;
  save(): Uint8Array;
  /** It must change nothing if it throws. */
  load(bytes: Uint8Array): void;
}

/** An array of characters may grow and shrink. Those in it keep their identity, and the game's own fields. */
export type MatchPart =
  Terrain | World | Arena | EditQueue | Rope | Projectiles | LooseSearch | FallingIslands | Character[] | OwnPart;

function asOwnPart(part: Character[] | OwnPart): OwnPart {
  if (Array.isArray(part)) {
    return {
      checksum: () => charactersChecksum(part),
      save: () => saveCharacters(part),
      load: (bytes) => {
        const loaded = loadCharacters(bytes);
        loaded.forEach((each, i) => (part[i] = Object.assign(part[i] ?? each, each)));
        part.length = loaded.length;
      },
    };
  }
  const expected = 'a part of a match, or an object with checksum, save and load';
  const { checksum, save, load } = record(part, 'part', expected);
  return [checksum, save, load].every((member) => typeof member === 'function') ? part : refuse('part', expected, part);
}

const checksumArg = {
  size: hex64.size,
  write: (at: number, value: unknown, name: string): void => {
    if (typeof value !== 'string' || !/^[\da-f]{1,16}$/iu.test(value))
      refuse(name, 'up to 16 hexadecimal digits', value);
    const digits = value.padStart(16, '0');
    writeWord(at, parseInt(digits.slice(8), 16));
    writeWord(at + 4, parseInt(digits.slice(0, 8), 16));
  },
};

/** As C takes it: UTF-8 and a zero byte. */
function nameArg(name: string): number {
  const at = put(text, name, 'name');
  if (name.includes('\0')) refuse('name', 'a string without U+0000', name);
  const length = readWord(at + 4);
  const copy = scratch(length + 1);
  memory.copyWithin(copy, readWord(at), readWord(at) + length);
  memory[copy + length] = 0;
  return copy;
}

function adderFor(part: Resource): (match: number, name: number, pointer: number) => number {
  if (part instanceof Terrain) return lib.karst_match_add_terrain;
  if (part instanceof World) return lib.karst_match_add_world;
  if (part instanceof Arena) return lib.karst_match_add_arena;
  if (part instanceof EditQueue) return lib.karst_match_add_edit_queue;
  if (part instanceof Rope) return lib.karst_match_add_rope;
  if (part instanceof Projectiles) return lib.karst_match_add_projectiles;
  if (part instanceof LooseSearch) return lib.karst_match_add_loose_search;
  if (part instanceof FallingIslands) return lib.karst_match_add_falling_islands;
  return refuse('part', 'something that a match can hold', part);
}

/** All parts of a match at one moment. */
export class MatchSnapshot extends Resource {
  private constructor(pointer: number) {
    super('MatchSnapshot', pointer, 'karst_match_snapshot_destroy');
  }

  /** @internal */
  static of(match: number): MatchSnapshot {
    return new MatchSnapshot(ask(int, (out) => lib.karst_match_snapshot_create(match, out)));
  }
}

/** A list of named parts. Peers must add the same names in the same order. Its worlds may show only its terrains. */
export class Match extends Resource {
  private readonly resources: Resource[] = [];
  /** The library keeps a copy of the bytes of these, which is brought up to date around each call. */
  private readonly ownParts = new Map<string, OwnPart>();

  constructor() {
    super(
      'Match',
      ask(int, (out) => lib.karst_match_create(0, out)),
      'karst_match_destroy',
    );
  }

  add(name: string, part: MatchPart): this {
    if (part instanceof Resource) {
      tell(() => adderFor(part)(this.pointer, nameArg(name), part.pointer));
      this.resources.push(part);
    } else {
      if (this.ownParts.has(name))
        throw new KarstError('invalid_argument', 'name: the match has a part of that name already');
      const own = asOwnPart(part);
      this.store(name, own);
      this.ownParts.set(name, own);
    }
    return this;
  }

  snapshot(): MatchSnapshot {
    return MatchSnapshot.of(this.upToDate());
  }

  /** All parts or none. It gives no edit report: `chunksToRedraw` and the trackers find what changed. */
  restore(snapshot: MatchSnapshot): void {
    const pointer = pointerOf(snapshot, MatchSnapshot, 'snapshot', 'a MatchSnapshot');
    this.replace((match) => lib.karst_match_restore(match, pointer));
  }

  /** Of all parts together, as 16 hexadecimal digits. */
  checksum(): string {
    const match = this.upToDate();
    return ask(hex64, (out) => lib.karst_match_checksum(match, out));
  }

  /** Of each part, in order, to send to a peer whose checksum differs. */
  checksums(): string[] {
    const match = this.upToDate();
    return ask(owned(listOf(hex64)), (out) => lib.karst_match_checksums(match, out, out + 4));
  }

  /** The name of the first part whose checksum is not the peer's, or null. */
  firstDifference(theirs: readonly string[]): string | null {
    const match = this.upToDate();
    const name = ask(text, (out) =>
      lib.karst_match_first_difference(match, putList(checksumArg, theirs, 'theirs'), theirs.length, out, out + 4),
    );
    return name === '' ? null : name;
  }

  save(): Uint8Array {
    const match = this.upToDate();
    return ask(savedBytes, (out) => lib.karst_match_save(match, out, out + 4));
  }

  /** All parts or none. From here on, the same calls give the same ids, events and answers as in the saved match. */
  load(bytes: Bytes, options?: LoadOptions): void {
    this.replace((match) => lib.karst_match_load(match, ...bytesArg(bytes), putLoadOptions(options)));
  }

  private store(name: string, part: OwnPart): void {
    const [bytes, checksum] = [part.save(), part.checksum()];
    tell(() =>
      lib.karst_match_set_state(
        this.pointer,
        nameArg(name),
        ...bytesArg(bytes),
        put(checksumArg, checksum, 'checksum'),
      ),
    );
  }

  /** The match's pointer, once the library has the game's own parts as they are now. */
  private upToDate(): number {
    for (const [name, part] of this.ownParts) this.store(name, part);
    if (this.resources.some((part) => part.disposed))
      throw new KarstError('disposed', 'a part of this Match has been disposed of');
    return this.pointer;
  }

  /** Makes a call that replaces all parts. If one of the game's own then refuses its bytes, all go back. */
  private replace(call: (match: number) => number): void {
    const apply = (replaceAll: typeof call): void => {
      tell(() => replaceAll(this.pointer));
      for (const [name, part] of this.ownParts)
        part.load(ask(byteList, (out) => lib.karst_match_state(this.pointer, nameArg(name), out, out + 4)));
    };
    const before = this.snapshot();
    try {
      apply(call);
    } catch (error) {
      apply((match) => lib.karst_match_restore(match, before.pointer));
      throw error;
    } finally {
      before.dispose();
    }
  }
}
