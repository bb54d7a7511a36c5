import * as Phaser from 'phaser';
import { circle, init } from 'karst';
import { Ground } from 'karst/phaser';

class Level extends Phaser.Scene {
  preload() {
    this.load.svg('level', 'level.svg');
  }
  create() {
    const grass = { edges: 'original', spread: 1, upright: true, outer: 3, inner: 7, tint: 0x6cb33f };
    const ground = new Ground(this, 'level', { strips: [{ edges: 'dug', tint: 0x3a2415 }, grass] });
    for (const x of [90, 440]) this.matter.add.gameObject(this.add.circle(x, 20, 9, 0xe8443a), { shape: 'circle' });
    const dig = (pointer) => pointer.isDown && ground.dig(circle([pointer.worldX, pointer.worldY], 24));
    this.input.on('pointerdown', dig).on('pointermove', dig);
  }
}

await init();
const physics = { default: 'matter', matter: { enableSleeping: true } };
export const game = new Phaser.Game({ width: 640, height: 400, backgroundColor: '#bfe3f5', physics, scene: Level });
