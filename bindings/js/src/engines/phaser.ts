// karst/phaser: a game object that draws a terrain, and keeps the scene's physics in step with it.
import * as Phaser from 'phaser';
import { allowKeys } from '../codec.js';
import { buildBackWall, buildGround, buildStrip, type StripOptions } from '../drawing.js';
import type { EditReport } from '../edit.js';
import { refuse } from '../error.js';
import type { IslandId } from '../falling-islands.js';
import type { ShapeLike } from '../formats.js';
import type { GroundPhysics } from '../ground-physics.js';
import { maskFromImage, placeMask } from '../mask.js';
import type { MaterialId } from '../material.js';
import { Terrain, type TerrainView } from '../terrain.js';
import { unitsPerPixel, xOf, yOf, type Point, type PointLike } from '../units.js';
import { matterGround, type MatterCore, type MatterModules, type MatterOptions } from './matter.js';
import { ArcadeCollisions } from './phaser-arcade.js';
import { Sheet, type Layer, type Paint } from './phaser-sheet.js';

export type { MatterOptions };

/** A band along the outline, such as grass or a rim. */
export interface Strip extends StripOptions {
  /** The key of a texture that is stretched across the band and repeats along it. Its sides must be powers of two. */
  texture?: string;
  /** As 0xRRGGBB. Without a texture it is the band's colour. */
  tint?: number;
  alpha?: number;
}

export interface GroundOptions {
  /** Where the picture's top left corner lies in the scene. */
  position?: PointLike;
  /** A terrain of your own, which stays yours. The texture is then a tile, and is not traced. */
  terrain?: Terrain;
  /** By material, the keys of textures that repeat. Their sides must be powers of two. */
  tiles?: Readonly<Record<MaterialId, string>>;
  /** Drawn in this order. By default a dark rim lines what was dug. */
  strips?: readonly Strip[];
  /** The tint, as 0xRRGGBB, of the wall that shows where ground has been, or false for none. */
  backWall?: number | false;
  /** For a scene with Matter, or false to keep the ground out of it. */
  matter?: MatterOptions | false;
}

const darkRim: Strip = { edges: 'dug', inner: 4, tint: 0x000000, alpha: 0.4 };
const plain: Paint = { texture: '__WHITE', origin: { x: 0, y: 0 }, size: { x: 1, y: 1 }, tint: 0xffffff, alpha: 1 };

function findTexture(scene: Phaser.Scene, key: string, name: string): Phaser.Textures.Texture {
  if (!scene.textures.exists(key)) refuse(name, 'the key of a texture that has been loaded', key);
  return scene.textures.get(key);
}

function wholeTexture(texture: Phaser.Textures.Texture): Paint {
  const { width, height } = texture.getSourceImage();
  return { ...plain, texture: texture.key, size: { x: width, y: height } };
}

function repeating(scene: Phaser.Scene, key: string, name: string, downToo = true): Paint {
  const texture = findTexture(scene, key, name);
  const paint = wholeTexture(texture);
  if (!Phaser.Math.Pow2.IsSize(paint.size.x, paint.size.y)) {
    refuse(name, 'a texture whose sides are powers of two, since Phaser repeats no other', key);
  }
  const { REPEAT, CLAMP_TO_EDGE } = Phaser.Textures.WrapMode;
  texture.setWrap(REPEAT, downToo ? REPEAT : CLAMP_TO_EDGE);
  return paint;
}

function ownColour(ground: TerrainView, material: MaterialId): Paint {
  const { color } = ground.material(material);
  return { ...plain, tint: color >>> 8, alpha: (color & 255) / 255 };
}

/** Multiplies two colours, channel by channel. */
function shade(colour: number, by: number): number {
  const channel = (shift: number) => Math.round((((colour >> shift) & 255) * ((by >> shift) & 255)) / 255) << shift;
  return channel(16) | channel(8) | channel(0);
}

function stripLayer(scene: Phaser.Scene, { texture, tint = 0xffffff, alpha = 1, ...options }: Strip): Layer {
  const base = texture === undefined ? plain : repeating(scene, texture, 'options.strips.texture', false);
  const height = (options.outer ?? 0) + (options.inner ?? 4);
  const paint = { ...base, tint, alpha, size: { x: (base.size.x * height) / base.size.y, y: height } };
  return { build: (ground, chunk) => buildStrip(ground, chunk, options), paint: () => paint };
}

/** Lays the picture's ground as a material of its own, so that ground which is filled in later shows in its colour. */
function trace(terrain: Terrain, texture: Phaser.Textures.Texture, position: Point): MaterialId {
  const image = texture.getSourceImage() as HTMLImageElement;
  const { width, height } = image;
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  if (!context) return refuse('texture', 'a picture that fits a canvas', texture.key);
  context.drawImage(image, 0, 0);
  const material = terrain.addMaterial({ name: 'picture' });
  placeMask(terrain, maskFromImage(context.getImageData(0, 0, width, height), material, { position }));
  return material;
}

/**
 * Ground that can be dug. The terrain's coordinates are the scene's, so do not move, turn or scale this object.
 * Edit `terrain` as you like: the picture and the physics follow.
 */
export class Ground extends Phaser.GameObjects.Container {
  readonly terrain: Terrain;
  /** The terrain in the scene's Matter, with the islands that fall there, or null without Matter. */
  readonly physics: GroundPhysics<MatterJS.BodyType> | null = null;

  /** The ground and its strips. */
  private readonly layers: Layer[];
  private readonly still: Sheet;
  private readonly islands = new Map<IslandId, Sheet>();
  private arcade: ArcadeCollisions | undefined;

  /** Adds itself to the scene. `texture` is the key of a picture, in which what is not transparent is ground. */
  constructor(scene: Phaser.Scene, texture: string, options: GroundOptions = {}) {
    allowKeys(options, 'options', ['position', 'terrain', 'tiles', 'strips', 'backWall', 'matter']);
    if (scene.game.renderer.type !== Phaser.WEBGL) refuse('scene', "a scene with Phaser's WebGL renderer", scene);
    super(scene);
    const { position = [0, 0], tiles = {}, strips = [darkRim], backWall = 0x807880, matter = {} } = options;
    const paints = new Map(
      Object.entries(tiles).map(([id, key]) => [Number(id), repeating(scene, key, 'options.tiles')]),
    );
    const stripLayers = strips.map((strip) => stripLayer(scene, strip));
    const tile = options.terrain && repeating(scene, texture, 'texture');
    this.terrain = options.terrain ?? new Terrain();
    if (!options.terrain) {
      const picture = findTexture(scene, texture, 'texture');
      const name = 'options.position';
      const origin = { x: xOf(position, name) / unitsPerPixel, y: yOf(position, name) / unitsPerPixel };
      paints.set(trace(this.terrain, picture, origin), { ...wholeTexture(picture), origin });
    }

    const paint: Layer['paint'] = (ground, material) => paints.get(material) ?? tile ?? ownColour(ground, material);
    const wall = (tint: number): Layer => ({
      build: buildBackWall,
      paint: (ground, material) => ({ ...paint(ground, material), tint: shade(paint(ground, material).tint, tint) }),
    });
    this.layers = [{ build: buildGround, paint }, ...stripLayers];
    this.still = new Sheet(scene, backWall === false ? this.layers : [wall(backWall), ...this.layers], true);
    this.add(this.still);
    this.still.draw(this.terrain);

    const world = (scene as Partial<Phaser.Scene>).matter?.world;
    if (world && matter !== false) {
      const modules = (Phaser.Physics.Matter as unknown as { Matter: MatterModules }).Matter;
      const physics = matterGround(modules, world.engine as unknown as MatterCore, this.terrain, matter);
      this.physics = physics;
      this.listen(world, Phaser.Physics.Matter.Events.BEFORE_UPDATE, () => physics.sync());
    }
    this.listen(scene.events, Phaser.Scenes.Events.PRE_RENDER, this.draw);
    this.once(Phaser.GameObjects.Events.DESTROY, () => {
      this.physics?.dispose();
      this.arcade?.dispose();
      if (!options.terrain) this.terrain.dispose();
    });
    scene.add.existing(this);
  }

  /** Digs the ground. With Matter it also digs the islands, and lets what it cuts off fall. */
  dig(shape: ShapeLike, only?: readonly MaterialId[]): EditReport {
    return (this.physics ?? this.terrain).dig(shape, only);
  }

  /** Makes the ground stop an Arcade sprite, taken as its body's box, and set its `body.blocked`. */
  collide(sprite: Phaser.GameObjects.GameObject): this {
    const { body } = sprite;
    if (!(body instanceof Phaser.Physics.Arcade.Body))
      refuse('sprite', 'a game object with a dynamic Arcade body', sprite);
    if (!this.arcade) {
      this.arcade = new ArcadeCollisions(this.terrain);
      this.listen(body.world, Phaser.Physics.Arcade.Events.WORLD_STEP, this.arcade.step);
    }
    const { bodies } = this.arcade;
    bodies.add(body);
    sprite.once(Phaser.GameObjects.Events.DESTROY, () => bodies.delete(body));
    return this;
  }

  /** Until this object is destroyed. */
  private listen(emitter: Phaser.Events.EventEmitter, event: string, listener: () => unknown): void {
    emitter.on(event, listener);
    this.once(Phaser.GameObjects.Events.DESTROY, () => emitter.off(event, listener));
  }

  private readonly draw = (): void => {
    this.still.draw(this.terrain);
    const gone = new Map(this.islands);
    for (const { id, ground, pose } of this.physics?.islands() ?? []) {
      const sheet = this.islands.get(id) ?? new Sheet(this.scene, this.layers, false);
      if (!gone.delete(id)) {
        this.islands.set(id, sheet);
        this.add(sheet);
      }
      sheet.setPosition(pose.position.x, pose.position.y).setRotation(pose.angle).draw(ground);
    }
    gone.forEach((sheet, id) => {
      sheet.destroy();
      this.islands.delete(id);
    });
  };
}
