import { castShape, createCharacter, Hull, Mover, platformerPreset, rect, World } from 'karst';
import type { Character, Terrain } from 'karst';
import type { Level } from './level';

const WIDTH = 18;
const HEIGHT = 32;
/** The preset suits a character 24 px high, and the miner is a third taller. */
const SCALED = { climb: 6, jumpSpeed: 9.5, wallJumpSpeed: 9 };

/** Never written to, so the history holds it as it is. */
export interface HeroState {
  readonly character: Character;
  readonly facing: number;
  readonly jumpHeld: boolean;
}

/** The miner. While there is no ground to stand on, there is no state. */
export class Hero {
  state: HeroState | undefined;
  private readonly world = new World();
  private readonly mover = new Mover();

  constructor(private readonly terrain: Terrain) {
    this.world.add(terrain);
  }

  /** Stands the miner on the highest ground, as near to the level's middle as there is any. */
  spawn({ frame, focus }: Level): void {
    this.state = undefined;
    const bounds = this.terrain.bounds();
    if (!bounds) return;
    const body = rect([-WIDTH / 2, -HEIGHT], [WIDTH, HEIGHT]);
    const middle = focus?.x ?? frame.x + frame.width / 2;
    for (let i = 0; i * WIDTH < frame.width + 2 * WIDTH; i++) {
      const x = middle + (i % 2 ? -1 : 1) * Math.ceil(i / 2) * WIDTH;
      const hit = castShape(this.terrain, body, [x, bounds.min.y - 1], [x, frame.bottom]);
      if (!hit) continue;
      const character = createCharacter(Hull.upright(WIDTH, HEIGHT), hit.stop, { ...platformerPreset(), ...SCALED });
      this.state = { character, facing: 1, jumpHeld: false };
      return;
    }
  }

  /** Whether anything changed that can be seen. */
  step(input: { run: number; jump: boolean }, level: Level): boolean {
    if (!this.state) return false;
    const before = this.state;
    const character = { ...before.character };
    this.mover.step(this.world, character, {
      run: input.run,
      jump: input.jump && !before.jumpHeld,
      holdJump: input.jump,
    });
    this.world.step();
    this.state = { character, facing: Math.sign(input.run) || before.facing, jumpHeld: input.jump };
    const [from, to] = [before.character.position, character.position];
    if (to.y > level.frame.bottom + 4 * HEIGHT) this.spawn(level);
    return from.x !== to.x || from.y !== to.y || input.run === -before.facing;
  }
}
