import { builtinResMgr, Color, Node, Texture2D, UITransform } from 'cc';
import { buildGround, buildStrip, RedrawTracker } from 'karst/host';
import type { MeshPart, Pose, Snapshot, Terrain, TexturedMesh } from 'karst/host';
import { GroundMesh, MAX_CORNERS } from './GroundMesh';

export interface Look {
  /** For the materials from 1 on. One that has none is drawn in its colour. */
  textures: readonly (Texture2D | null)[];
  outlineColor: Color;
  outlineWidth: number;
}

/** The widest strip that karst builds, in pixels. */
const MAX_OUTLINE = 512;

function addChild(parent: Node, name: string): Node {
  const node = new Node(name);
  node.layer = parent.layer;
  parent.addChild(node);
  return node;
}

/** Draws the ground of a terrain or of an island. An edit replaces the meshes of the chunks that look different. */
export class GroundDrawing {
  private readonly node: Node;
  private readonly fills: Node;
  private readonly outlines: Node;
  private readonly tracker = new RedrawTracker();
  private readonly meshes = new Map<number, Node[]>();

  constructor(
    parent: Node,
    private readonly look: Look,
  ) {
    this.node = addChild(parent, 'Drawing');
    this.fills = addChild(this.node, 'Fills');
    this.outlines = addChild(this.node, 'Outlines');
  }

  update(ground: Terrain | Snapshot): void {
    const { textures, outlineColor, outlineWidth } = this.look;
    const half = Math.min(outlineWidth, MAX_OUTLINE) / 2;
    for (const chunk of this.tracker.update(ground)) {
      for (const node of this.meshes.get(chunk.key) ?? []) node.destroy();
      const nodes: Node[] = [];
      const fill = buildGround(ground, chunk);
      for (const part of fill.parts) {
        const texture = textures[part.material - 1] ?? null;
        const rgba = texture ? 0xffffffff : ground.material(part.material).color;
        const color = new Color(rgba >>> 24, (rgba >>> 16) & 255, (rgba >>> 8) & 255, rgba & 255);
        nodes.push(...addMeshes(this.fills, fill, part, texture, color));
      }
      if (half >= 1 / 256) {
        const strip = buildStrip(ground, chunk, { outer: half, inner: half });
        nodes.push(...addMeshes(this.outlines, strip, { first: 0, count: strip.indices.length }, null, outlineColor));
      }
      if (nodes.length > 0) this.meshes.set(chunk.key, nodes);
      else this.meshes.delete(chunk.key);
    }
  }

  place({ position, angle }: Pose): void {
    this.node.setPosition(position.x, position.y);
    this.node.angle = (angle * 180) / Math.PI;
  }

  dispose(): void {
    this.tracker.dispose();
    if (this.node.isValid) this.node.destroy();
  }
}

/** As many meshes as a range of triangles needs. */
function addMeshes(
  parent: Node,
  { vertices, uvs, indices }: TexturedMesh,
  { first, count }: Omit<MeshPart, 'material'>,
  tile: Texture2D | null,
  color: Color,
): Node[] {
  tile?.setWrapMode(Texture2D.WrapMode.REPEAT, Texture2D.WrapMode.REPEAT);
  const texture = tile ?? builtinResMgr.get<Texture2D>('white-texture');
  const nodes: Node[] = [];
  for (let start = first; start < first + count; start += MAX_CORNERS) {
    const corners: number[] = [];
    indices.subarray(start, Math.min(start + MAX_CORNERS, first + count)).forEach((index) => {
      const [x, y] = [2 * index, 2 * index + 1];
      // A texture's rows run down, and the terrain's y up.
      corners.push(vertices[x] ?? 0, vertices[y] ?? 0, (uvs[x] ?? 0) / texture.width, -(uvs[y] ?? 0) / texture.height);
    });
    const node = new Node('Mesh');
    node.layer = parent.layer;
    node.addComponent(UITransform);
    Object.assign(node.addComponent(GroundMesh), { corners, texture, color });
    parent.addChild(node);
    nodes.push(node);
  }
  return nodes;
}
