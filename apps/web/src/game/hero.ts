import { castRay, castShape, createCharacter, findLift, gripOf, Hull, KarstError, Mover } from 'karst';
import { platformerPreset, rect, Rope, throwCharacter } from 'karst';
import type { Character, Point, Terrain, World } from 'karst';
import type { Level } from './level';

const WIDTH = 18;
const HEIGHT = 32;
/** The preset suits a character of 12 by 24 px. The miner is half as wide again, and a third taller. */
const SCALED = { climb: 6, cornerCorrection: 12, jumpSpeed: 9.5, wallJumpSpeed: 9 };
/** How far he is lifted out of ground that covers him. If that is not enough, he starts afresh. */
const MAX_LIFT = 1024;
const ROPE_REACH = 600;
const SHORTEST_ROPE = 40;
/** These two are in pixels a tick. */
const CLIMB_SPEED = 2;
const LEAP_OFF_ROPE = 5;

/** Never written to, so the history holds it as it is. */
export interface HeroState {
  readonly character: Character;
  readonly facing: number;
  readonly jumpHeld: boolean;
}

export interface HeroInput {
  run: number;
  jump: boolean;
  climb: boolean;
}

/** The miner and his rope. While there is no ground to stand on, there is no state. */
export class Hero {
  state: HeroState | undefined;
  readonly rope = new Rope();
  private readonly mover = new Mover();

  /** `solids` holds the terrain, and whatever else he meets. */
  constructor(
    private readonly terrain: Terrain,
    private readonly solids: World,
  ) {}

  /** Stands the miner on the highest ground, as near to the level's middle as there is any. */
  spawn({ frame }: Level): void {
    this.state = undefined;
    this.rope.release();
    const bounds = this.terrain.bounds();
    if (!bounds) return;
    const body = rect([-WIDTH / 2, -HEIGHT], [WIDTH, HEIGHT]);
    const middle = frame.x + frame.width / 2;
    for (let i = 0; i * WIDTH < frame.width + 2 * WIDTH; i++) {
      const x = middle + (i % 2 ? -1 : 1) * Math.ceil(i / 2) * WIDTH;
      const hit = castShape(this.terrain, body, [x, bounds.min.y - 1], [x, frame.bottom]);
      if (!hit) continue;
      const character = createCharacter(Hull.upright(WIDTH, HEIGHT), hit.stop, { ...platformerPreset(), ...SCALED });
      this.state = { character, facing: 1, jumpHeld: false };
      return;
    }
  }

  /** Throws the rope towards a point, and beyond. Whether it caught hold of ground. */
  hook(aim: Point): boolean {
    if (!this.state) return false;
    const grip = gripOf(this.state.character);
    const scale = ROPE_REACH / (Math.hypot(aim.x - grip.x, aim.y - grip.y) || 1);
    const hit = castRay(this.terrain, grip, [grip.x + scale * (aim.x - grip.x), grip.y + scale * (aim.y - grip.y)]);
    if (!hit || hit.time === 0) return false;
    // A hook just inside the ground lets go when that is dug away. One in the air would hold for ever.
    this.rope.attach(this.terrain, [hit.point.x - hit.normal.x / 8, hit.point.y - hit.normal.y / 8], grip);
    return true;
  }

  /** Adds the velocity, in pixels a tick, that is given for his middle. */
  push(velocityAt: (centre: Point) => Point | undefined): void {
    if (!this.state) return;
    const character = { ...this.state.character };
    const added = velocityAt({ x: character.position.x, y: character.position.y - HEIGHT / 2 });
    if (!added) return;
    throwCharacter(character, [character.velocity.x + added.x, character.velocity.y + added.y]);
    this.state = { ...this.state, character };
  }

  /** Whether anything changed that can be seen. */
  step(input: HeroInput, level: Level): boolean {
    if (!this.state) return false;
    const before = this.state;
    const character = { ...before.character };
    const roped = this.rope.attached();
    const crushed = this.move(character, input, input.jump && !before.jumpHeld);
    const stuck = crushed && !this.lift(character);
    this.state = { character, facing: Math.sign(input.run) || before.facing, jumpHeld: input.jump };
    const [from, to] = [before.character.position, character.position];
    if (stuck || to.y > level.frame.bottom + 4 * HEIGHT) {
      this.spawn(level);
      return true;
    }
    return from.x !== to.x || from.y !== to.y || input.run === -before.facing || roped !== this.rope.attached();
  }

  /** One tick on foot or on the rope, which a jump lets go of. Whether he is crushed. */
  private move(character: Character, { run, jump: holdJump, climb }: HeroInput, jump: boolean): boolean {
    const { rope, mover, solids } = this;
    if (jump && rope.attached()) {
      rope.release();
      const { x, y } = character.velocity;
      if (character.ground === null) throwCharacter(character, [x, y - LEAP_OFF_ROPE]);
    }
    if (!rope.attached()) return mover.step(solids, character, { run, jump, holdJump }).crushed;
    if (climb && rope.length() > SHORTEST_ROPE) rope.payOut(-CLIMB_SPEED);
    return rope.swing(mover, solids, this.terrain, character, { run }).character.crushed;
  }

  /** Takes him out of the fill or the fallen piece that covers him. Whether there was room. */
  private lift(character: Character): boolean {
    const { mover, solids, terrain } = this;
    const { x, y } = character.position;
    const bounds = { min: [x - WIDTH / 2, y - HEIGHT], max: [x + WIDTH / 2, y] };
    const { move } = findLift(terrain, terrain, [{ centre: [x, y - HEIGHT / 2] }], bounds, { maxLift: MAX_LIFT });
    try {
      // The lift knows the terrain alone, so he may still have to get clear of a piece.
      const position = mover.pushOut(solids, character.hull, [x + move.x, y + move.y], 8 * HEIGHT);
      Object.assign(character, createCharacter(character.hull, position, character.options));
    } catch (error) {
      if (error instanceof KarstError && error.code === 'no_room') return false;
      throw error;
    }
    this.rope.release();
    return true;
  }
}
