import { _decorator, UIRenderer, type IAssembler, type Texture2D } from 'cc';

type Batcher = Parameters<UIRenderer['fillBuffers']>[0];

/** A mesh must fit one of the batcher's buffers, which by default hold 4,096 vertices. */
export const MAX_CORNERS = 3 * 512;

/** Where a vertex's texture coordinates and colour start, after its x, y and z. */
const UV = 3;
const COLOR = 5;

/** Textured triangles that never change. They are batched with sprites, and drawn with the same material. */
@_decorator.ccclass('KarstGroundMesh')
export class GroundMesh extends UIRenderer {
  /** x, y, u and v for each corner of each triangle. Set it and the texture before the node joins the scene. */
  corners: readonly number[] = [];
  texture: Texture2D | null = null;

  /** Into the batcher's buffer, where the vertices keep their place. */
  private indices = new Uint16Array(0);
  /** The part of the world's matrix that the vertices in that buffer were last placed with. */
  private placedWith: number[] = [];

  protected override _flushAssembler(): void {
    if (this._renderData) return;
    const assembler: IAssembler = {
      updateRenderData: () => {
        if (this.texture) this._renderData?.updateRenderData(this, this.texture);
      },
      updateColor: () => {
        this.writeColor();
      },
      fillBuffers: () => {
        this.submit();
      },
    };
    this._assembler = assembler;
    this.allocate();
    this._updateColor();
  }

  protected override _render(batcher: Batcher): void {
    if (this._assembler) batcher.commitComp(this, this._renderData, this.texture, this._assembler, null);
  }

  private allocate(): void {
    const count = this.corners.length / 4;
    const data = this.requestRenderData();
    data.dataLength = count;
    data.resize(count, count);
    const { chunk, floatStride } = data;
    const order = new Uint16Array(count).map((_, i) => i);
    chunk.setIndexBuffer(order); // On native platforms the engine submits the mesh itself, from this and `data`.
    this.indices = order.map((i) => chunk.vertexOffset + i);
    data.data.forEach((vertex, i) => {
      const [x = 0, y = 0, u = 0, v = 0] = this.corners.slice(4 * i, 4 * i + 4);
      Object.assign(vertex, { x, y });
      chunk.vb.set([u, v], i * floatStride + UV);
    });
  }

  private writeColor(): void {
    if (!this._renderData) return;
    const { chunk, floatStride } = this._renderData;
    const { r, g, b, a } = this.color;
    const channels = [r / 255, g / 255, b / 255, a / 255];
    for (let at = COLOR; at < chunk.vb.length; at += floatStride) chunk.vb.set(channels, at);
  }

  /** The batcher wants vertices in the world's coordinates, and the indices anew in every frame. */
  private submit(): void {
    if (!this._renderData) return;
    const { chunk, data, floatStride } = this._renderData;
    const { m00, m01, m04, m05, m12, m13, m14 } = this.node.worldMatrix;
    const matrix = [m00, m01, m04, m05, m12, m13, m14];
    if (matrix.some((value, i) => value !== this.placedWith[i])) {
      this.placedWith = matrix;
      data.forEach(({ x, y }, i) => {
        chunk.vb.set([m00 * x + m04 * y + m12, m01 * x + m05 * y + m13, m14], i * floatStride);
      });
    }
    chunk.vertexAccessor.appendIndices(chunk.bufferId, this.indices);
  }
}
