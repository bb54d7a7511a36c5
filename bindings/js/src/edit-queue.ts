// Spreading a burst of edits over several frames, the same way on every machine.
import { bytesArg, savedBytes, type Bytes } from './bytes.js';
import { ask, byte, count64, hex64, int, listOf, mapped, output, put, tell, whole } from './codec.js';
import { edit, editReport, type Edit, type EditReport } from './edit.js';
import type { KarstError } from './error.js';
import { shapeArg, type ShapeLike } from './formats.js';
import { Resource, pointerOf } from './resource.js';
import { lib, libraryError } from './runtime.js';
import { terrainArg, viewArg, type Terrain, type TerrainView } from './terrain.js';

/** The work of editing with a shape, counted from the ground and never from a clock. A small crater is 100 to 200. */
export function editWork(terrain: TerrainView, shape: ShapeLike): number {
  return ask(count64, (out) => lib.karst_edit_work(viewArg(terrain), shapeArg(shape), out));
}

/** An edit that the terrain refused. */
export interface RefusedEdit {
  /** What `EditQueue.push` returned. */
  number: number;
  error: KarstError;
}

/** What one `EditQueue.run` did. */
export interface QueueReport {
  /** Of all applied edits together. */
  edits: EditReport;
  /** In order. */
  refused: RefusedEdit[];
  applied: number;
  /** Of the applied and the refused edits. */
  work: number;
}

const refusedEdit = mapped(
  output('karst_refused_edit', { number: count64, code: byte, message: int, index: count64 }),
  ({ number, code, message, index }): RefusedEdit => ({ number, error: libraryError(code, message, index) }),
);
const queueReport = output<QueueReport>('karst_queue_report', {
  applied: count64,
  work: count64,
  edits: editReport,
  refused: listOf(refusedEdit),
});

/** The waiting edits of a queue at one moment. */
export class EditQueueSnapshot extends Resource {
  private constructor(pointer: number) {
    super('EditQueueSnapshot', pointer, 'karst_edit_queue_snapshot_destroy');
  }

  /** @internal */
  static of(queue: EditQueue): EditQueueSnapshot {
    return new EditQueueSnapshot(ask(int, (out) => lib.karst_edit_queue_snapshot_create(queue.pointer, out)));
  }
}

/** Edits that wait their turn, first in, first out. The ground ends the same whatever the budgets. */
export class EditQueue extends Resource {
  constructor() {
    super(
      'EditQueue',
      ask(int, (out) => lib.karst_edit_queue_create(0, out)),
      'karst_edit_queue_destroy',
    );
  }

  /** Gives the edit's number; they count up from 0. */
  push(next: Edit): number {
    return ask(count64, (out) => lib.karst_edit_queue_push(this.pointer, put(edit, next, 'edit'), out));
  }

  /**
   * Applies the oldest edits whose `editWork` fits the budget, and always the first. One that the terrain refuses is
   * dropped and reported, and the others go on. Running out of memory throws, and drops nothing.
   */
  run(terrain: Terrain, budget: number): QueueReport {
    return ask(queueReport, (out) =>
      lib.karst_edit_queue_run(this.pointer, terrainArg(terrain), whole(budget, 'budget', 0, 2 ** 31 - 1), 0, out),
    );
  }

  /** How many edits wait. */
  size(): number {
    return ask(int, (out) => lib.karst_edit_queue_size(this.pointer, out));
  }

  /** The number of the oldest waiting edit. All edits with a lower number have left the queue. */
  firstNumber(): number {
    return ask(count64, (out) => lib.karst_edit_queue_first_number(this.pointer, out));
  }

  /** Drops all waiting edits. Their numbers are not used again. */
  clear(): void {
    tell(() => lib.karst_edit_queue_clear(this.pointer));
  }

  /** For rollback, beside the terrain's snapshot. It costs the number of waiting edits. */
  snapshot(): EditQueueSnapshot {
    return EditQueueSnapshot.of(this);
  }

  /** Numbers are restored too. */
  restore(snapshot: EditQueueSnapshot): void {
    tell(() =>
      lib.karst_edit_queue_restore(
        this.pointer,
        pointerOf(snapshot, EditQueueSnapshot, 'snapshot', 'an EditQueueSnapshot'),
      ),
    );
  }

  /** A hash of all that a snapshot holds, as 16 hexadecimal digits. */
  checksum(): string {
    return ask(hex64, (out) => lib.karst_edit_queue_checksum(this.pointer, out));
  }

  /** The same as bytes. */
  save(): Uint8Array {
    return ask(savedBytes, (out) => lib.karst_edit_queue_save(this.pointer, out, out + 4));
  }

  /** A `restore` from bytes. */
  load(bytes: Bytes): void {
    tell(() => lib.karst_edit_queue_load(this.pointer, ...bytesArg(bytes)));
  }
}
