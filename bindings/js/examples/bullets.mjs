// Two thousand bullets over the ground. Only a hit makes garbage: its brush and its report.
import { MeshBuffer, RayHits, Terrain, buildMesh, castRays, circle, init, rect } from 'karst';

await init();
const terrain = new Terrain();
terrain.fill(rect([0, 300], [4000, 100]));

const count = 2000;
const places = Float64Array.from({ length: 2 * count }, (_, i) => (i % 2 === 0 ? i : (i * 37) % 300)); // x, y, x, y
const next = new Float64Array(2 * count);
const hits = new RayHits();
const mesh = new MeshBuffer();
let triangles = 0;
const upload = (chunk, { indices }) => (triangles += indices.length / 3); // A game copies it to the GPU.

for (let frame = 0; frame < 30; ++frame) {
  for (let i = 0; i < count; ++i) {
    next[2 * i] = places[2 * i];
    next[2 * i + 1] = places[2 * i + 1] + 8;
  }
  castRays(terrain, places, next, undefined, hits);
  for (let i = 0; i < count; ++i) {
    if (!hits.found[i]) continue;
    const { changed } = terrain.dig(circle([hits.points[2 * i], hits.points[2 * i + 1]], 3));
    for (const chunk of changed) upload(chunk, buildMesh(terrain, chunk, undefined, mesh));
    next[2 * i + 1] = 0; // It is fired again from the top.
  }
  places.set(next);
}
console.log(terrain.area(), triangles);
terrain.dispose();
