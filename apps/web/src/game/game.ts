import { blast, blastShape, blastStrength, capsule, load, save, Terrain, toWorld, World, type Point } from 'karst';
import { Balls } from './balls';
import { Ground } from './ground';
import { Hero } from './hero';
import { History } from './history';
import type { Level } from './level';
import { momentOf, visiblyMoved, type Moment } from './moment';
import { Physics } from './physics';
import { Pieces } from './pieces';

export const TICKS_PER_SECOND = 60;
const TICKS_PER_BALL = 4;
/** Time runs backwards this many times as fast as forwards. */
const REWIND_SPEED = 2;
/** A blast's radius, in radii of the brush. */
export const BLAST_SCALE = 2;
/** What a blast gives at its centre, in pixels a tick. */
const BLAST_SPEED = 14;
const FLASH_TICKS = 14;
/** A piece's turning is judged by a point this far from its origin. */
const LEVER = 100;

export type Tool = 'dig' | 'fill' | 'pour' | 'blast' | 'rope';

export interface Input {
  /** -1, 0 or 1. */
  run: number;
  jump: boolean;
  rewind: boolean;
}

interface Stroke {
  tool: Tool;
  radius: number;
  at: Point;
  /** Whether it has changed anything, and so has a checkpoint. */
  counted: boolean;
}

/** All that the last blast reached. */
export interface Flash {
  outline: Point[];
  /** Falls from 1 to 0. */
  glow: number;
}

/** The rules. It draws nothing and listens to nothing. */
export class Game {
  readonly ground = new Ground();
  /** What the miner meets: the terrain and the falling pieces. */
  private readonly solids = new World();
  private readonly physics = new Physics(this.ground);
  readonly balls = new Balls(this.ground.terrain, this.physics.world);
  readonly pieces = new Pieces(this.ground, this.physics.world, this.solids);
  readonly hero = new Hero(this.ground.terrain, this.solids);
  flash: Flash | undefined;
  /** Rises whenever there is something new to draw. */
  revision = 0;

  private readonly history = new History<Moment>();
  /** Where the balls and pieces were in the latest moment. */
  private recordedPlaces: Point[] = [];
  private stroke: Stroke | undefined;
  private ticks = 0;
  private edited = false;

  constructor(public level: Level) {
    this.solids.add(this.ground.terrain);
    this.enter(level);
  }

  /** The tool that is being held down. */
  get toolInUse(): Tool | undefined {
    return this.stroke?.tool;
  }

  /** Undo brings back the level before, and Rewind stops short of it. If it throws, nothing has changed. */
  open(level: Level): void {
    this.undoably(() => {
      this.enter(level);
      return true;
    });
  }

  /** The ground as a .karst file, with the falling pieces where they are. */
  save(): Uint8Array {
    const snapshot = this.ground.terrain.snapshot();
    const whole = new Terrain(snapshot);
    try {
      this.pieces.copyInto(whole);
      return save(whole);
    } finally {
      whole.dispose();
      snapshot.dispose();
    }
  }

  /** Whether it has changed anything yet. A blast waits for the stroke's end. */
  startStroke(tool: Tool, at: Point, radius: number): boolean {
    this.stroke = { tool, radius, at, counted: false };
    if (tool !== 'blast') this.advance(this.stroke, at);
    return this.stroke.counted;
  }

  moveStroke(to: Point): void {
    if (this.stroke?.tool === 'dig' || this.stroke?.tool === 'fill') this.advance(this.stroke, to);
    else if (this.stroke) this.stroke.at = to;
  }

  endStroke(keep: boolean): void {
    const { stroke } = this;
    this.stroke = undefined;
    if (keep && stroke?.tool === 'blast') this.advance(stroke, stroke.at);
    if (!keep && stroke?.counted) this.undo();
  }

  /** Whether there was anything to undo. */
  undo(): boolean {
    return this.returnTo(this.history.takeCheckpoint());
  }

  tick({ rewind, ...input }: Input): void {
    this.fadeFlash();
    if (rewind) {
      this.returnTo(this.history.takeLatest(REWIND_SPEED, ({ level }) => level === this.level));
      this.physics.followGround();
      return;
    }
    if (this.stroke?.tool === 'pour' && ++this.ticks % TICKS_PER_BALL === 0) this.advance(this.stroke, this.stroke.at);
    if (this.edited && !this.hero.state) this.hero.spawn(this.level);
    const rolled = this.physics.step(1 / TICKS_PER_SECOND);
    if (rolled) this.balls.removeLost(this.level.frame);
    this.pieces.follow(this.level.frame);
    const walked = this.hero.step({ ...input, climb: this.stroke?.tool === 'rope' }, this.level);
    this.solids.step();
    if (!walked && !rolled && !this.edited) return;

    const places = this.places();
    if (walked || this.edited || visiblyMoved(this.recordedPlaces, places)) {
      this.history.record(this.now(), false);
      this.recordedPlaces = places;
    }
    this.edited = false;
    this.revision++;
  }

  private enter(level: Level): void {
    const loaded = load(level.bytes);
    const snapshot = loaded.snapshot();
    try {
      this.ground.restore(snapshot);
    } finally {
      snapshot.dispose();
      loaded.dispose();
    }
    this.level = level;
    this.stroke = undefined;
    this.balls.clear();
    this.pieces.clear();
    this.hero.spawn(level);
    this.edited = true;
  }

  private advance(stroke: Stroke, to: Point): void {
    const change = (): boolean => this.use(stroke, to);
    const changed = stroke.counted ? change() : this.undoably(change);
    stroke.counted ||= changed;
    stroke.at = to;
    this.edited ||= changed;
  }

  /** Whether it changed anything. */
  private use({ tool, at, radius }: Stroke, to: Point): boolean {
    if (tool === 'pour') return this.balls.pour(to);
    if (tool === 'rope') return this.hero.hook(to);
    if (tool === 'blast') return this.explode(to, BLAST_SCALE * radius);
    const brush = capsule(at, to, radius);
    if (tool === 'dig') {
      const dug = this.ground.edit((terrain) => terrain.dig(brush));
      return this.pieces.followDig(brush, dug);
    }
    const stamped = this.pieces.stampUnder(brush);
    return this.ground.edit((terrain) => terrain.fill(brush)).changed.length > 0 || stamped;
  }

  /** Whether it reached anything, which it does not from inside rock. */
  private explode(centre: Point, radius: number): boolean {
    const { terrain } = this.ground;
    const reached = blastShape(terrain, centre, radius);
    const [ring] = reached.rings();
    if (!ring) return false;
    const dug = this.ground.edit(() => blast(terrain, centre, radius));
    this.pieces.followDig(reached, dug);

    // The shock goes twice as far as the crater, and rock shields from it too.
    const shock = (at: Point, ticks: number): Point | undefined => {
      const share = blastStrength(terrain, centre, 2 * radius, at) / (2 * radius);
      const scale = (share * BLAST_SPEED * ticks) / (Math.hypot(at.x - centre.x, at.y - centre.y) || 1);
      return share > 0 ? { x: scale * (at.x - centre.x), y: scale * (at.y - centre.y) } : undefined;
    };
    this.physics.push((at) => shock(at, TICKS_PER_SECOND));
    this.hero.push((at) => shock(at, 1));
    this.flash = { outline: [...ring.points], glow: 1 };
    return true;
  }

  private fadeFlash(): void {
    if (!this.flash) return;
    this.flash.glow -= 1 / FLASH_TICKS;
    if (this.flash.glow <= 0) this.flash = undefined;
    this.revision++;
  }

  /** Leaves a checkpoint before a change, unless the change says that it did nothing. */
  private undoably(change: () => boolean): boolean {
    const before = this.now();
    let changed = false;
    try {
      changed = change();
      return changed;
    } finally {
      if (changed) this.history.record(before, true);
      else before.dispose();
    }
  }

  private places(): Point[] {
    return [...this.balls.states, ...this.pieces.all.flatMap(({ pose }) => [pose.position, toWorld(pose, [LEVER, 0])])];
  }

  private now(): Moment {
    return momentOf({
      level: this.level,
      ground: this.ground.terrain.snapshot(),
      pieces: this.pieces.snapshot(),
      hero: this.hero.state,
      rope: this.hero.rope.snapshot(),
      balls: this.balls.capture(),
    });
  }

  private returnTo(moment: Moment | undefined): boolean {
    if (!moment) return false;
    this.level = moment.level;
    this.ground.restore(moment.ground);
    this.pieces.restore(moment.pieces);
    this.hero.state = moment.hero;
    this.hero.rope.restore(moment.rope);
    this.balls.restore(moment.balls);
    moment.dispose();
    // The next tick records it again, so that a later rewind can come back as far.
    this.edited = true;
    this.stroke = undefined;
    this.revision++;
    return true;
  }
}
