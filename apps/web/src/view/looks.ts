import type { Material } from 'karst';
import { Color, ImageSource, Texture } from 'pixi.js';
import { grainTexture, grassTexture, rockTexture, shadeTexture, soilTexture } from '../art/ground';
import type { Level } from '../game/level';

/** How a material is drawn. */
export interface Look {
  texture: Texture;
  /** Pixels of the world to one of the texture. */
  scale: number;
  tint: number;
  /** The colour of its outline. */
  rim: number;
  /** What its original edges have. Dug ones always have the rim. */
  surface: 'grass' | 'rim' | 'bare';
}

const PLAIN = { scale: 1, tint: 0xffffff, rim: 0x3b2027 };
const SOIL_COLOR = 0xb5793aff;

/** The look of a material in the back wall. */
export function inShadow(look: Look): Look {
  return { ...look, tint: new Color(look.tint).multiply(0x66508a).toNumber() };
}

export class Looks {
  readonly grass = grassTexture();
  readonly shade = shadeTexture();
  private readonly soil: Look = { ...PLAIN, texture: soilTexture(), surface: 'grass' };
  private readonly rock: Look = { ...PLAIN, texture: rockTexture(), rim: 0x37324f, surface: 'rim' };
  private readonly grain = grainTexture();
  private picture: Look | undefined;

  /** Call it once nothing uses the last level's picture. */
  setLevel({ picture }: Level): void {
    this.picture?.texture.destroy(true);
    this.picture = undefined;
    if (!picture) return;
    const magFilter = picture.pixelSize > 2 ? 'nearest' : 'linear';
    const texture = new Texture({
      source: new ImageSource({ resource: picture.canvas, magFilter, autoGenerateMipmaps: true }),
    });
    this.picture = { ...PLAIN, texture, scale: picture.pixelSize, surface: 'bare' };
  }

  of({ name, color }: Material): Look {
    if (name === 'picture' && this.picture) return this.picture;
    if (name === 'soil' && color === SOIL_COLOR) return this.soil;
    if (name === 'rock' || name === 'bedrock') return this.rock;
    return { ...PLAIN, texture: this.grain, tint: color >>> 8, surface: 'rim' };
  }
}
