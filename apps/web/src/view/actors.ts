import type { Point } from 'karst';
import { Container, Graphics, Sprite } from 'pixi.js';
import { BALL_COLORS, ballTexture, Miner } from '../art/figures';
import { BALL_RADIUS, type BallState } from '../game/balls';
import type { Flash, Game } from '../game/game';
import type { HeroState } from '../game/hero';

/** The balls, the miner, his rope and the flash of a blast. */
export class Actors extends Container {
  private readonly texture = ballTexture();
  private readonly sprites: Sprite[] = [];
  private readonly rope = this.addChild(new Graphics());
  private readonly miner = this.addChild(new Miner());
  private readonly flash = this.addChild(new Graphics());

  show({ balls, hero, flash }: Game): void {
    this.showBalls(balls.states);
    this.showMiner(hero.state);
    this.showRope(hero.rope.points());
    this.showFlash(flash);
  }

  private showRope(points: Point[]): void {
    const [hook] = points;
    this.rope.visible = hook !== undefined;
    if (!hook) return;
    this.rope.clear().poly(points, false).stroke({ color: 0x2b2140, width: 5, join: 'round' });
    this.rope.poly(points, false).stroke({ color: 0xffe9b8, width: 3, join: 'round' });
    this.rope.circle(hook.x, hook.y, 4).fill(0xd8dbe8).stroke({ color: 0x2b2140, width: 1.5 });
  }

  private showFlash(flash: Flash | undefined): void {
    this.flash.visible = flash !== undefined;
    if (flash) this.flash.clear().poly(flash.outline).fill({ color: 0xffe08a, alpha: flash.glow });
  }

  private showBalls(balls: BallState[]): void {
    balls.forEach(({ x, y, serial }, i) => {
      const size = 2 * BALL_RADIUS + 1;
      const sprite = (this.sprites[i] ??= this.addChildAt(
        new Sprite({ texture: this.texture, anchor: 0.5, width: size, height: size }),
        0,
      ));
      sprite.position.set(x, y);
      sprite.tint = BALL_COLORS[serial % BALL_COLORS.length] ?? 0;
    });
    for (const spare of this.sprites.splice(balls.length)) spare.destroy();
  }

  private showMiner(hero: HeroState | undefined): void {
    this.miner.visible = hero !== undefined;
    if (!hero) return;
    const { position, velocity, ground } = hero.character;
    const stride = velocity.x === 0 ? 0 : position.x / 9;
    this.miner.position.copyFrom(position);
    this.miner.pose(hero.facing, ground === null && velocity.y !== 0 ? 1 : stride);
  }
}
