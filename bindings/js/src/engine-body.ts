// A body that karst has made in an engine, with its colliders chunk by chunk.
import type { EngineCollider, PhysicsEngine } from './physics-engine.js';

/** @internal */
export class EngineBody<Body> {
  /** By the chunk's key, and then by the collider's description. */
  private readonly chunks = new Map<number, Map<string, unknown>>();

  constructor(
    private readonly engine: PhysicsEngine<Body>,
    readonly body: Body,
  ) {}

  /** Keeps the colliders that are the same, and with them their contacts. */
  replace(chunk: number, colliders: readonly EngineCollider[]): void {
    const wanted = new Map(colliders.map((collider) => [JSON.stringify(collider), collider]));
    const held = this.chunks.get(chunk) ?? new Map<string, unknown>();
    held.forEach((handle, description) => {
      if (wanted.delete(description)) return;
      this.engine.removeCollider(this.body, handle);
      held.delete(description);
    });
    wanted.forEach((collider, description) => held.set(description, this.engine.addCollider(this.body, collider)));
    if (held.size > 0) this.chunks.set(chunk, held);
    else this.chunks.delete(chunk);
  }

  clear(): void {
    for (const chunk of Array.from(this.chunks.keys())) this.replace(chunk, []);
  }

  destroy(): void {
    if (this.engine.exists(this.body)) this.engine.destroyBody(this.body);
  }
}
