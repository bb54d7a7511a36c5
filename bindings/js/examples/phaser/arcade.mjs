// An Arcade sprite walks over ground that is drawn with a tile, and digs with the down key.
import * as Phaser from 'phaser';
import { Terrain, circle, init, polygon } from 'karst';
import { Ground } from 'karst/phaser';

function create() {
  this.add
    .graphics()
    .fillStyle(0xb5793a)
    .fillRect(0, 0, 32, 32)
    .fillStyle(0x9c6230)
    .fillRect(0, 0, 16, 16)
    .generateTexture('soil', 32, 32)
    .destroy();
  const terrain = new Terrain();
  terrain.fill(
    polygon([
      [0, 300],
      [200, 300],
      [400, 220],
      [560, 220],
      [560, 100],
      [640, 100],
      [640, 400],
      [0, 400],
    ]),
  );

  const ground = new Ground(this, 'soil', { terrain });
  const hero = this.physics.add.existing(this.add.rectangle(100, 200, 16, 28, 0x2244aa));
  ground.collide(hero);

  const keys = this.input.keyboard.createCursorKeys();
  this.events.on('update', () => {
    hero.body.setVelocityX(120 * (keys.right.isDown - keys.left.isDown));
    if (keys.up.isDown && hero.body.blocked.down) hero.body.setVelocityY(-300);
  });
  keys.down.on('down', () => ground.dig(circle([hero.x, hero.y + 14], 30)));
}

await init();
const physics = { default: 'arcade', arcade: { gravity: { y: 600 } } };
export const game = new Phaser.Game({
  width: 640,
  height: 400,
  backgroundColor: '#bfe3f5',
  physics,
  scene: { create },
});
