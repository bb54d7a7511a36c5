// Draws a terrain from karst's textured meshes, strips and back wall.
import { buildBackWall, buildGround, buildStrip, chunksToRedraw, drawnChunks, noMaterial } from 'karst';
import type { ChunkId, MaterialId, MeshPart, Snapshot, StripOptions, Terrain, TexturedMesh } from 'karst';
import { Container, Mesh, MeshGeometry, Texture } from 'pixi.js';
import { GRASS_REACH, SHADE_REACH } from '../art/ground';
import { ChunkLayer } from './chunk-layer';
import { inShadow, type Look, type Looks } from './looks';

const GRASS: StripOptions = {
  outer: GRASS_REACH,
  inner: GRASS_REACH,
  edges: 'original',
  spread: Math.PI / 3,
  upright: true,
};
const SHADE: StripOptions = { outer: SHADE_REACH, inner: 0, edges: 'dug' };

function batched({ vertices, uvs, indices }: TexturedMesh, texture: Texture, tint = 0xffffff): Mesh[] {
  if (indices.length === 0) return [];
  const geometry = new MeshGeometry({ positions: vertices, uvs, indices });
  geometry.batchMode = 'batch';
  return [new Mesh({ geometry, texture, tint })];
}

/** One material of a mesh whose texture coordinates are in pixels, since each material's tile has its own size. */
function tiled(mesh: TexturedMesh, { first, count }: MeshPart, { texture, scale, tint }: Look): Mesh[] {
  const uvs = mesh.uvs.map((value, i) => value / scale / (i % 2 ? texture.height : texture.width));
  return batched({ ...mesh, uvs, indices: mesh.indices.slice(first, first + count) }, texture, tint);
}

/** The level, or one falling piece, which has no back wall and so casts no shade on one. */
export class GroundView extends Container {
  private readonly layers = {
    wall: new ChunkLayer(),
    shade: new ChunkLayer(),
    solid: new ChunkLayer(),
    rim: new ChunkLayer(),
    grass: new ChunkLayer(),
  };
  private drawn: Snapshot | undefined;

  constructor(
    private readonly terrain: Terrain,
    private readonly looks: Looks,
    private readonly kind: 'level' | 'piece',
  ) {
    super({ isRenderGroup: true });
    this.addChild(...Object.values(this.layers));
  }

  /** Draws what has changed since the last call. */
  update(): void {
    const chunks = this.drawn ? chunksToRedraw(this.drawn, this.terrain) : drawnChunks(this.terrain);
    if (chunks.length === 0) return;
    for (const chunk of chunks) this.drawChunk(chunk);
    this.drawn?.dispose();
    this.drawn = this.terrain.snapshot();
  }

  /** Frees what it has drawn, so that the next update draws everything. */
  clear(): void {
    for (const layer of Object.values(this.layers)) layer.clear();
    this.drawn?.dispose();
    this.drawn = undefined;
  }

  private drawChunk(chunk: ChunkId): void {
    const { terrain, layers } = this;
    const ground = buildGround(terrain, chunk);
    const parts = ground.parts.map((part) => ({ ...part, look: this.lookOf(part.material) }));
    const solid = parts.flatMap((part) => tiled(ground, part, part.look));
    const rims = parts.flatMap(({ material, look }) => this.rim(chunk, material, look));
    const grassy = parts.filter(({ look }) => look.surface === 'grass').map(({ material }) => material);
    layers.solid.replace(chunk.key, solid);
    layers.rim.replace(chunk.key, rims);
    layers.grass.replace(chunk.key, this.strip(chunk, { ...GRASS, materials: grassy }, this.looks.grass));
    if (this.kind === 'piece') return;

    // Solid ground that has no outline hides all of the wall behind it.
    const hidden = parts.length > 0 && buildStrip(terrain, chunk).indices.length === 0;
    layers.wall.replace(chunk.key, hidden ? [] : this.wall(chunk));
    layers.shade.replace(chunk.key, this.strip(chunk, SHADE, this.looks.shade));
  }

  private wall(chunk: ChunkId): Mesh[] {
    const wall = buildBackWall(this.terrain, chunk);
    return wall.parts.flatMap((part) => tiled(wall, part, inShadow(this.lookOf(part.material))));
  }

  private rim(chunk: ChunkId, material: MaterialId, { surface, rim }: Look): Mesh[] {
    // Rock and plain materials are also outlined against the materials beside them.
    const others = Array.from({ length: this.terrain.materialCount() + 1 }, (_, id) => id);
    const beyond = surface === 'rim' ? others : [noMaterial];
    const edges = surface === 'bare' ? 'dug' : 'all';
    const mesh = buildStrip(this.terrain, chunk, { outer: 0.8, inner: 2.2, materials: [material], beyond, edges });
    return batched(mesh, Texture.WHITE, rim);
  }

  private strip(chunk: ChunkId, options: StripOptions, texture: Texture): Mesh[] {
    return batched(buildStrip(this.terrain, chunk, options, { textureSize: [texture.width, texture.height] }), texture);
  }

  private lookOf(material: MaterialId): Look {
    return this.looks.of(this.terrain.material(material));
  }
}
