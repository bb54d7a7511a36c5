// A drag of a finger or a mouse, as a chain of brushes.
import { int, put, struct } from './codec.js';
import { layouts } from './library.js';
import { call, lib, putWords, readWords, scratch } from './runtime.js';
import { Shape } from './shape.js';
import { distance, xOf, yOf, type PointLike } from './units.js';

export interface StrokeOptions {
  /** By default 8 px. */
  radius?: number;
  /** As for `circle`. */
  sides?: number;
  /** A sample closer than this to the end of the last capsule is held back; by default 1 px. More makes fewer edits. */
  minDistance?: number;
}

const strokeOptions = struct<StrokeOptions>('karst_stroke_options', {
  radius: distance,
  sides: int,
  minDistance: distance,
});

const strokeWords = layouts.karst_js_stroke.size / 4;

/**
 * Turns pointer samples into capsules, each of which starts with the very circle that the last one ended with, so that
 * they leave no gap: `terrain.dig(stroke.moveTo(pointer))`. An empty shape makes an edit that does nothing.
 * Keep one for each finger. It needs no disposal.
 */
export class Stroke {
  private state: readonly number[];
  private started = false;

  /** A radius or a number of sides that `circle` refuses is refused by the first sample at the latest. */
  constructor(options: StrokeOptions = {}) {
    this.state = call(() => {
      const at = scratch(4 * strokeWords);
      lib.karst_js_stroke_init(put(strokeOptions, options, 'options', lib.karst_stroke_options_init), at);
      return readWords(at, strokeWords);
    });
  }

  /** Whether a stroke has started and is not finished. */
  get active(): boolean {
    return this.started;
  }

  /** A circle for the first sample, then a capsule to each that is far enough, and the empty shape for the others. */
  moveTo(sample: PointLike): Shape {
    const [x, y] = [xOf(sample, 'sample'), yOf(sample, 'sample')];
    return this.advance(true, (at, out) => lib.karst_js_stroke_move_to(at, x, y, out));
  }

  /** The capsule to a sample that was held back, or the empty shape. The next sample starts a new stroke. */
  finish(): Shape {
    return this.advance(false, (at, out) => lib.karst_js_stroke_finish(at, out));
  }

  /** A stroke that goes on as this one would, for rollback. */
  copy(): Stroke {
    return Object.assign(new Stroke(), { state: this.state, started: this.started });
  }

  private advance(started: boolean, body: (at: number, out: number) => number): Shape {
    let next = this.state;
    const shape = Shape.make((out) => {
      const at = putWords(next);
      const status = body(at, out);
      next = readWords(at, strokeWords);
      return status;
    });
    this.state = next;
    this.started = started;
    return shape;
  }
}
