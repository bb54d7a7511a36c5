// Ground that has been cut loose. karst's FallingIslands has the rules, and Planck moves the bodies.
import { box2dFallingOptions, FallingIslands, stamp, Terrain } from 'karst';
import type { ColliderId, EditReport, FallingSnapshot, IslandChange, IslandId, Mass, Pose, Shape, World } from 'karst';
import type { Rectangle } from 'pixi.js';
import { Polygon, type Body, type Fixture } from 'planck';
import { METRE, type Ground } from './ground';
import { toMetres, toPixels, type Physics } from './physics';

/** A wider or higher piece stays in the ground, since Planck would crawl under its polygons. */
const MAX_EXTENT = 1200;
/** A piece of less area, in px², vanishes. */
const MIN_AREA = 16;

export interface Piece {
  /** Its ground, in its own frame. */
  readonly terrain: Terrain;
  pose: Pose;
}

interface Simulated extends Piece {
  readonly body: Body;
  /** By chunk key. */
  readonly fixtures: Map<number, Fixture[]>;
  /** What the miner meets. */
  readonly collider: ColliderId;
}

function setMass(body: Body, { area, density, centre, gyration }: Mass): void {
  const mass = (area * density) / METRE ** 2;
  // Planck takes the inertia about the body's origin, and not about its centre of mass.
  const inertia = (mass * (gyration ** 2 + centre.x ** 2 + centre.y ** 2)) / METRE ** 2;
  body.setMassData({ mass, center: toMetres(centre), I: inertia });
}

export class Pieces {
  private readonly falling = new FallingIslands({
    ...box2dFallingOptions({ metre: METRE }),
    minArea: MIN_AREA,
    maxExtent: MAX_EXTENT,
  });
  private readonly pieces = new Map<IslandId, Simulated>();

  constructor(
    private readonly ground: Ground,
    private readonly engine: Physics['world'],
    private readonly solids: World,
  ) {}

  get all(): Piece[] {
    return [...this.pieces.values()];
  }

  /** Digs a brush out of the pieces, and lets fall what it cut from the ground. Whether anything changed. */
  followDig(brush: Shape, dug: EditReport): boolean {
    const met = this.under(brush).length > 0;
    if (!met && dug.changed.length === 0) return false;
    if (met) this.falling.dig(brush);
    this.ground.remesh(this.falling.dropLoose(this.ground.terrain, dug));
    this.sync();
    return true;
  }

  /** Chains are hollow, so a piece that a fill buried would fall through it. It becomes ground first. Whether any did. */
  stampUnder(brush: Shape): boolean {
    const met = this.under(brush);
    for (const id of met) this.stamp(id);
    return met.length > 0;
  }

  /** After a step of the engine: takes over its motion, drops what has left the level, and stamps what has settled. */
  follow(frame: Rectangle): void {
    // The search for a very large piece goes on over several frames.
    const dropped = this.falling.dropLoose(this.ground.terrain);
    if (dropped.changed.length > 0) this.ground.remesh(dropped);
    else if (this.pieces.size === 0) return;
    for (const [id, piece] of this.pieces) {
      const { body } = piece;
      const position = toPixels(body.getPosition());
      const [velocity, spin] = [toPixels(body.getLinearVelocity()), body.getAngularVelocity()];
      this.falling.moveAgainst(this.ground.terrain, id, {
        position,
        angle: body.getAngle(),
        velocity,
        spin,
        asleep: !body.isAwake(),
      });
      piece.pose = this.falling.island(id).pose;
      this.solids.setPose(piece.collider, piece.pose);
      if (position.y > frame.bottom + MAX_EXTENT) this.falling.remove(id);
    }
    this.sync();
    const settled = this.falling.findSettled(this.ground.terrain);
    if (settled !== null) this.stamp(settled);
  }

  /** Fills each piece into another terrain, where it is now. */
  copyInto(terrain: Terrain): void {
    for (const piece of this.pieces.values()) stamp(terrain, piece.terrain, piece.pose);
  }

  snapshot(): FallingSnapshot {
    return this.falling.snapshot();
  }

  restore(snapshot: FallingSnapshot): void {
    this.falling.restore(snapshot);
    this.sync();
  }

  clear(): void {
    for (const id of this.falling.ids()) this.falling.remove(id);
    this.sync();
  }

  private under(brush: Shape): IslandId[] {
    if (this.pieces.size === 0) return [];
    const met = new Set(this.solids.relate(brush).map(({ collider }) => collider));
    return [...this.pieces].filter(([, { collider }]) => met.has(collider)).map(([id]) => id);
  }

  private stamp(id: IslandId): void {
    this.ground.remesh(this.falling.stamp(this.ground.terrain, id));
    this.sync();
  }

  /** Does to the bodies what the islands have gone through. */
  private sync(): void {
    const { removed, changed } = this.falling.update();
    for (const id of removed) this.destroy(id);
    for (const change of changed) this.apply(change);
  }

  private apply({ island, moved, replacesAll, colliders, mass }: IslandChange): void {
    const piece = this.pieces.get(island.id) ?? this.create(island.id);
    const { body, fixtures } = piece;
    const ground = this.falling.ground(island.id);
    piece.terrain.restore(ground);
    ground.dispose();
    piece.pose = island.pose;
    this.solids.teleport(piece.collider, island.pose);

    if (moved) body.setTransform(toMetres(island.body.position), island.body.angle);
    for (const key of replacesAll ? [...fixtures.keys()] : colliders.map(({ chunk }) => chunk.key)) {
      for (const fixture of fixtures.get(key) ?? []) body.destroyFixture(fixture);
      fixtures.delete(key);
    }
    for (const { chunk, colliders: polygons } of colliders) {
      const made = polygons.map(({ points }) => {
        const corners = points.map(({ x, y }) => toMetres({ x: x - island.pivot.x, y: y - island.pivot.y }));
        return body.createFixture(new Polygon(corners), { friction: 0.7 });
      });
      fixtures.set(chunk.key, made);
    }
    setMass(body, mass);
    body.setLinearVelocity(toMetres(island.body.velocity));
    body.setAngularVelocity(island.body.spin);
    body.setAwake(true);
  }

  private create(id: IslandId): Simulated {
    const terrain = new Terrain();
    const collider = this.solids.add(terrain);
    const body = this.engine.createDynamicBody({ angularDamping: 0.4 });
    const piece: Simulated = { terrain, collider, body, fixtures: new Map(), pose: this.solids.pose(collider) };
    this.pieces.set(id, piece);
    return piece;
  }

  private destroy(id: IslandId): void {
    const piece = this.pieces.get(id);
    if (!piece) return;
    this.engine.destroyBody(piece.body);
    this.solids.remove(piece.collider);
    piece.terrain.dispose();
    this.pieces.delete(id);
  }
}
