// A stand-in for the engine's 2D batcher: shared buffers of vertices, and indices that are submitted in every frame.
import assert from 'node:assert/strict';

/** x, y, z, u, v, r, g, b, a. */
const STRIDE = 9;
/** A buffer has 144 KB by default. */
const CAPACITY = (144 * 1024) / (4 * STRIDE);

const buffers = [];
let submitted = [];

export class RenderData {
  floatStride = STRIDE;
  data = [];

  set dataLength(length) {
    this.data = Array.from({ length }, () => ({ x: 0, y: 0 }));
  }
  resize(vertices, indices) {
    assert.ok(vertices <= CAPACITY && indices <= 4 * CAPACITY, 'the engine would give this mesh no buffer');
    if (!(buffers.at(-1)?.used + vertices <= CAPACITY))
      buffers.push({ used: 0, floats: new Float32Array(CAPACITY * STRIDE) });
    const buffer = buffers.at(-1);
    this.chunk = {
      bufferId: buffers.length - 1,
      vertexOffset: buffer.used,
      vb: buffer.floats.subarray(STRIDE * buffer.used, STRIDE * (buffer.used += vertices)),
      setIndexBuffer: ({ length }) => assert.equal(length, indices),
      vertexAccessor: {
        appendIndices: (id, list) =>
          list.forEach((index) => submitted.push(buffers[id].floats.subarray(STRIDE * index))),
      },
    };
  }
  updateRenderData(_component, texture) {
    this.texture = texture;
  }
}

export function drawAll(renderers) {
  const triangles = [];
  const commitComp = (component, data, texture, assembler) => {
    assert.equal(data.texture, texture, 'the engine would batch this mesh with those of another texture');
    submitted = [];
    assembler.fillBuffers(component);
    for (let i = 0; i < submitted.length; i += 3) {
      const points = submitted.slice(i, i + 3).map(([x, y, , u, v]) => ({ x, y, u, v }));
      const color = Array.from(submitted[i].subarray(5, 9), (channel) => Math.round(255 * channel));
      triangles.push({ node: component.node, texture, points, color });
    }
  };
  for (const renderer of renderers) renderer._render({ commitComp });
  return triangles;
}
