import { KarstError, refuse } from './error.js';
import type { Destructor } from './library.js';
import { lib, outsideCalls } from './runtime.js';

interface Holding {
  readonly pointer: number;
  readonly destroy: Destructor;
}

function release({ pointer, destroy }: Holding): void {
  outsideCalls(() => {
    lib[destroy](pointer);
  });
}

const collector = typeof FinalizationRegistry === 'function' ? new FinalizationRegistry(release) : undefined;

declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

// Where the engine has no `using`, compilers turn it into code that looks for this symbol.
if (!Reflect.has(Symbol, 'dispose')) Reflect.set(Symbol, 'dispose', Symbol.for('Symbol.dispose'));

/**
 * Something that lives in the WebAssembly's memory. Dispose of it when you are done, or declare it with `using`. The
 * garbage collector frees what you forget, but late, and not on every host.
 */
export abstract class Resource {
  private holding: Holding | undefined;

  /** @internal */
  protected constructor(
    private readonly kind: string,
    pointer: number,
    destroy: Destructor,
  ) {
    this.holding = { pointer, destroy };
    collector?.register(this, this.holding, this);
  }

  get disposed(): boolean {
    return this.holding === undefined;
  }

  /** Frees its memory. Any later use throws, but disposing again does nothing. */
  dispose(): void {
    if (!this.holding) return;
    collector?.unregister(this);
    release(this.holding);
    this.holding = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  get pointer(): number {
    return this.checkAlive().pointer;
  }

  /** @internal */
  protected checkAlive(): Holding {
    if (!this.holding) throw new KarstError('disposed', `this ${this.kind} has been disposed of`);
    return this.holding;
  }
}

/** @internal The pointer of an argument that must be of one class. */
export function pointerOf(value: unknown, type: { prototype: Resource }, name: string, expected: string): number {
  const isOfType = Object.prototype.isPrototypeOf.call(type.prototype, value as object);
  return isOfType ? (value as Resource).pointer : refuse(name, expected, value);
}

/** @internal Lets a class's constructor take over a pointer that the library gave. */
export class Adopted {
  constructor(readonly pointer: number) {}
}
