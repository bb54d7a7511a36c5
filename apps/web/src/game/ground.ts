import { box2dV2Options, buildMesh, ColliderTracker, Terrain } from 'karst';
import type { ChunkColliders, ChunkId, EditReport, GroundCollider, Mesh, Snapshot } from 'karst';
import { Stopwatch } from './stopwatch';

/** Pixels to the physics engine's metre. */
export const METRE = 32;

/** The terrain, and the meshes and colliders that follow from it, by chunk key. */
export class Ground {
  readonly terrain = new Terrain();
  readonly meshes = new Map<number, Mesh>();
  readonly colliders = new Map<number, GroundCollider[]>();
  readonly editTime = new Stopwatch();
  triangleCount = 0;

  private readonly tracker = new ColliderTracker(box2dV2Options('chains', { metre: METRE }));
  private readonly stale = new Map<number, ChunkId>();

  /** An edit that changes something counts towards the time per edit, with its new triangles. */
  edit(apply: (terrain: Terrain) => EditReport): EditReport {
    const start = performance.now();
    const report = apply(this.terrain);
    this.remesh(report);
    if (report.changed.length > 0) this.editTime.add(performance.now() - start);
    return report;
  }

  restore(snapshot: Snapshot): void {
    this.remesh(this.terrain.restore(snapshot));
  }

  /** The chunks whose colliders changed since the last call. */
  updateColliders(): ChunkColliders[] {
    const changes = this.tracker.update(this.terrain);
    for (const { chunk, colliders } of changes) {
      if (colliders.length > 0) this.colliders.set(chunk.key, colliders);
      else this.colliders.delete(chunk.key);
      this.stale.set(chunk.key, chunk);
    }
    return changes;
  }

  /** The chunks whose overlays are to be drawn anew since the last call. */
  takeStale(): ChunkId[] {
    const chunks = [...this.stale.values()];
    this.stale.clear();
    return chunks;
  }

  /** Follows a change of the terrain that was not made through `edit`. */
  remesh({ changed }: EditReport): void {
    for (const chunk of changed) {
      const mesh = buildMesh(this.terrain, chunk);
      this.triangleCount += (mesh.indices.length - (this.meshes.get(chunk.key)?.indices.length ?? 0)) / 3;
      if (mesh.indices.length > 0) this.meshes.set(chunk.key, mesh);
      else this.meshes.delete(chunk.key);
      this.stale.set(chunk.key, chunk);
    }
  }
}
