/** A minute of ticks in which something moved. */
const MAX_MOMENTS = 3600;
/** Beyond that minute, only so many checkpoints are kept. */
const MAX_OLD_CHECKPOINTS = 100;

interface Entry<Moment> {
  moment: Moment;
  checkpoint: boolean;
}

/** The past, as a stack. Rewinding takes a few moments at a time, and undoing all of them up to a checkpoint. */
export class History<Moment extends { dispose(): void }> {
  private readonly old: Entry<Moment>[] = [];
  private readonly recent: Entry<Moment>[] = [];

  record(moment: Moment, checkpoint: boolean): void {
    this.recent.push({ moment, checkpoint });
    const expired = this.recent.length > MAX_MOMENTS ? this.recent.shift() : undefined;
    if (expired?.checkpoint) this.old.push(expired);
    else expired?.moment.dispose();
    if (this.old.length > MAX_OLD_CHECKPOINTS) this.old.shift()?.moment.dispose();
  }

  /** Goes back by up to `count` moments, but never to one that is not `reachable`. The caller disposes of the last. */
  takeLatest(count = 1, reachable: (moment: Moment) => boolean = () => true): Moment | undefined {
    let taken: Moment | undefined;
    for (let i = 0; i < count; i++) {
      const stack = this.recent.length > 0 ? this.recent : this.old;
      const next = stack.at(-1)?.moment;
      if (!next || !reachable(next)) break;
      stack.pop();
      taken?.dispose();
      taken = next;
    }
    return taken;
  }

  /** With no checkpoint, it takes nothing. */
  takeCheckpoint(): Moment | undefined {
    const later = this.recent.findLastIndex((entry) => entry.checkpoint) + 1;
    if (later === 0 && this.old.length === 0) return undefined;
    for (const entry of this.recent.splice(later)) entry.moment.dispose();
    return this.takeLatest();
  }
}
