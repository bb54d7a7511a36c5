// Draws the ground of a terrain or an island as Phaser's meshes, and rebuilds the chunks that change.
import * as Phaser from 'phaser';
import type { TexturedMesh } from '../drawing.js';
import type { ChunkId } from '../edit.js';
import type { MaterialId } from '../material.js';
import { RedrawTracker } from '../redraw-tracker.js';
import type { Snapshot, Terrain, TerrainView } from '../terrain.js';
import type { Point } from '../units.js';

/** @internal A texture, where its corner lies in the level, and the size that it covers. */
export interface Paint {
  texture: string;
  origin: Point;
  size: Point;
  tint: number;
  alpha: number;
}

/** @internal One of the things that are drawn over each other, such as the ground or its grass. */
export interface Layer {
  /** With `uvs` in pixels. */
  build(ground: TerrainView, chunk: ChunkId): TexturedMesh;
  paint(ground: TerrainView, material: MaterialId): Paint;
}

/** No part of a chunk's meshes is farther from its middle, in pixels: half its diagonal, and the widest strip's mitre. */
const chunkReach = 600;

/** Phaser sends every mesh to the GPU in every frame, so one of the still ground says when it is out of sight. */
class ChunkMesh extends Phaser.GameObjects.Mesh2D {
  middle: Point | null = null;

  override willRender(camera: Phaser.Cameras.Scene2D.Camera): boolean {
    const { middle } = this;
    const { centerX, centerY, width, height } = camera.worldView;
    // A circle around the view holds it however the camera is turned. One that draws to a texture has no view.
    const isFar =
      middle && Math.hypot(middle.x - centerX, middle.y - centerY) > Math.hypot(width, height) / 2 + chunkReach;
    return !(isFar && width > 0) && super.willRender(camera);
  }
}

/** @internal */
export class Sheet extends Phaser.GameObjects.Container {
  private readonly tracker = new RedrawTracker();
  private readonly meshes = new Map<number, ChunkMesh[]>();
  private readonly layers: { layer: Layer; container: Phaser.GameObjects.Container }[];

  constructor(
    scene: Phaser.Scene,
    layers: readonly Layer[],
    private readonly isStill: boolean,
  ) {
    super(scene);
    this.layers = layers.map((layer) => ({ layer, container: new Phaser.GameObjects.Container(scene) }));
    this.add(this.layers.map(({ container }) => container));
  }

  draw(ground: Terrain | Snapshot): void {
    for (const chunk of this.tracker.update(ground)) {
      for (const mesh of this.meshes.get(chunk.key) ?? []) mesh.destroy();
      const { min, max } = ground.chunkBounds(chunk);
      const middle = this.isStill ? { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 } : null;
      const meshes = this.layers.flatMap(({ layer, container }) => {
        const built = layer.build(ground, chunk);
        const parts = built.parts.map(({ material, first, count }) =>
          Object.assign(
            this.meshOf(built, built.indices.subarray(first, first + count), layer.paint(ground, material)),
            { middle },
          ),
        );
        container.add(parts);
        return parts;
      });
      if (meshes.length > 0) this.meshes.set(chunk.key, meshes);
      else this.meshes.delete(chunk.key);
    }
  }

  override destroy(fromScene?: boolean): void {
    this.tracker.dispose();
    super.destroy(fromScene);
  }

  /** Phaser wants x, y, u and v for each vertex, and after each triangle the page of its texture. */
  private meshOf({ vertices, uvs }: TexturedMesh, indices: Uint32Array, paint: Paint): ChunkMesh {
    const { texture, origin, size, tint, alpha } = paint;
    const [corners, triangles]: [number[], number[]] = [[], []];
    for (let i = 0; i < vertices.length; i += 2) {
      const [u, v] = [((uvs[i] ?? 0) - origin.x) / size.x, ((uvs[i + 1] ?? 0) - origin.y) / size.y];
      corners.push(vertices[i] ?? 0, vertices[i + 1] ?? 0, u, v);
    }
    for (let i = 0; i < indices.length; i += 3) triangles.push(...indices.subarray(i, i + 3), 0);
    const mesh = new ChunkMesh(this.scene, 0, 0, texture, corners, triangles, true);
    return mesh.setRenderAsTriangles(true).setTint(tint).setAlpha(alpha);
  }
}
