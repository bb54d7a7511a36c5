// karst/box2d3: ground and falling islands in Box2D 3, as the package box2d3-wasm builds it.
import type createBox2d from 'box2d3-wasm';
import { boxAround, placePoint } from '../engine-frame.js';
import { box2dV3Options, type GroundColliderOptions } from '../ground-colliders.js';
import { GroundPhysics, type GroundPhysicsOptions } from '../ground-physics.js';
import type { EngineCollider, EngineMass, EngineMotion, EnginePart, PhysicsEngine } from '../physics-engine.js';
import type { Terrain } from '../terrain.js';
import type { Box, Point } from '../units.js';

/** What the default export of box2d3-wasm gives. */
export type Box2dModule = Awaited<ReturnType<typeof createBox2d>>;
export type Box2dWorld = ReturnType<Box2dModule['b2CreateWorld']>;
export type Box2dBody = ReturnType<Box2dModule['b2CreateBody']>;
type ShapeId = ReturnType<Box2dModule['b2CreatePolygonShape']>;
type Vector = InstanceType<Box2dModule['b2Vec2']>;
type Collider = { chain: ReturnType<Box2dModule['b2CreateChain']> } | { polygon: ShapeId | null };

export interface Box2dOptions extends GroundPhysicsOptions {
  /** For the ground and the islands, in 32 bits. By default they are in category 1, and meet everything. */
  filter?: { categoryBits: number; maskBits: number };
}

/** Box2D's objects live in its own memory, also those that a getter returns. This reads one, and frees it. */
function take<Held extends { delete(): void }, T>(held: Held, read: (held: Held) => T): T {
  try {
    return read(held);
  } finally {
    held.delete();
  }
}

const pointOf = ({ x, y }: Point): Point => ({ x, y });

function assign(vector: Vector, { x, y }: Point): Vector {
  vector.x = x;
  vector.y = y;
  return vector;
}

class Box2dEngine implements PhysicsEngine<Box2dBody, Collider> {
  readonly groundOptions: GroundColliderOptions;
  readonly islandOptions: GroundColliderOptions;
  /** Definitions and arguments, which are made once and filled in for each call. */
  private readonly scratch;

  constructor(
    private readonly b2: Box2dModule,
    private readonly world: Box2dWorld,
    readonly pixelsPerMetre: number,
    private readonly filter: Box2dOptions['filter'],
  ) {
    this.groundOptions = box2dV3Options('chains', { metre: pixelsPerMetre });
    this.islandOptions = box2dV3Options('pieces', { metre: pixelsPerMetre });
    this.scratch = {
      vector: new b2.b2Vec2(),
      rotation: new b2.b2Rot(),
      box: new b2.b2AABB(),
      mass: new b2.b2MassData(),
      body: b2.b2DefaultBodyDef(),
      chain: b2.b2DefaultChainDef(),
      shape: b2.b2DefaultShapeDef(),
      query: b2.b2DefaultQueryFilter(),
    };
    const { chain, shape, query } = this.scratch;
    query.setCategoryBits64(query.getMaskBits64()); // The default mask has every bit.
    shape.updateBodyMass = false;
    shape.enableSensorEvents = true;
    Object.assign(chain.filter, filter);
    Object.assign(shape.filter, filter);
  }

  dispose(): void {
    for (const held of Object.values(this.scratch)) held.delete();
  }

  gravity(): Point {
    return take(this.b2.b2World_GetGravity(this.world), pointOf);
  }

  createBody(kind: 'fixed' | 'dynamic', position: Point, angle: number): Box2dBody {
    const { b2 } = this;
    const definition = this.scratch.body;
    definition.type = kind === 'fixed' ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
    assign(definition.position, position);
    definition.rotation = this.rotation(angle);
    return b2.b2CreateBody(this.world, definition);
  }

  /** Box2D's own sine and arc tangent are approximations, which would turn an island as it is stamped. */
  private rotation(angle: number) {
    return Object.assign(this.scratch.rotation, { c: Math.cos(angle), s: Math.sin(angle) });
  }

  destroyBody(body: Box2dBody): void {
    this.b2.b2DestroyBody(body);
  }

  addCollider(body: Box2dBody, { points, ghosts, solid, material, surface }: EngineCollider): Collider {
    const { b2 } = this;
    const { chain, shape } = this.scratch;
    const { friction, restitution, density } = surface;
    if (!solid) {
      chain.SetPoints(ghosts ? [ghosts.before, ...points, ghosts.after] : points);
      chain.SetMaterials([{ friction, restitution, userMaterialId: material }]);
      chain.isLoop = ghosts === null;
      return { chain: b2.b2CreateChain(body, chain) };
    }
    shape.density = density;
    Object.assign(shape.material, { friction, restitution, userMaterialId: BigInt(material) });
    const polygon = take(b2.b2ComputeHull(points), (hull) => (hull.count < 3 ? null : b2.b2MakePolygon(hull, 0)));
    return { polygon: polygon && take(polygon, () => b2.b2CreatePolygonShape(body, shape, polygon)) };
  }

  removeCollider(_body: Box2dBody, collider: Collider): void {
    if ('chain' in collider) this.b2.b2DestroyChain(collider.chain);
    else if (collider.polygon) this.b2.b2DestroyShape(collider.polygon, false);
  }

  finishColliders(body: Box2dBody, mass: EngineMass | null): void {
    if (!mass) return;
    const data = Object.assign(this.scratch.mass, { mass: mass.mass, rotationalInertia: mass.inertia });
    assign(data.center, mass.centre);
    // Only this measures the body's extents, without which it would neither be swept nor fall asleep as it should.
    this.b2.b2Body_ApplyMassFromShapes(body);
    this.b2.b2Body_SetMassData(body, data);
  }

  exists(body: Box2dBody): boolean {
    return this.b2.b2Body_IsValid(body);
  }

  /** The generation has 16 bits. */
  identify({ index1, generation }: Box2dBody): number {
    return index1 * 2 ** 16 + generation;
  }

  private pose(body: Box2dBody): { position: Point; angle: number } {
    const angle = take(this.b2.b2Body_GetRotation(body), ({ c, s }) => Math.atan2(s, c));
    return { position: take(this.b2.b2Body_GetPosition(body), pointOf), angle };
  }

  motion(body: Box2dBody): EngineMotion {
    const { b2 } = this;
    return {
      ...this.pose(body),
      velocity: take(b2.b2Body_GetLinearVelocity(body), pointOf),
      spin: b2.b2Body_GetAngularVelocity(body),
      asleep: b2.b2Body_IsEnabled(body) && !b2.b2Body_IsAwake(body),
      jointed: b2.b2Body_GetJointCount(body) > 0,
    };
  }

  place(body: Box2dBody, position: Point, angle: number): void {
    this.b2.b2Body_SetTransform(body, assign(this.scratch.vector, position), this.rotation(angle));
  }

  setVelocity(body: Box2dBody, velocity: Point, spin: number): void {
    this.b2.b2Body_SetLinearVelocity(body, assign(this.scratch.vector, velocity));
    this.b2.b2Body_SetAngularVelocity(body, spin);
  }

  setAwake(body: Box2dBody, awake: boolean): void {
    this.b2.b2Body_SetAwake(body, awake);
  }

  setFrozen(body: Box2dBody, frozen: boolean): void {
    if (frozen) this.b2.b2Body_Disable(body);
    else this.b2.b2Body_Enable(body);
  }

  private readonly isDynamic = (body: Box2dBody): boolean =>
    this.exists(body) &&
    this.b2.b2Body_IsEnabled(body) &&
    this.b2.b2Body_GetType(body) === this.b2.b2BodyType.b2_dynamicBody;

  bodiesIn({ min, max }: Box): Box2dBody[] {
    const { box, query } = this.scratch;
    assign(box.lowerBound, min);
    assign(box.upperBound, max);
    const shapes: ShapeId[] = [];
    this.b2.b2World_OverlapAABB(
      this.world,
      box,
      query,
      ({ shapeId }: { shapeId: ShapeId }) => shapes.push(shapeId) > 0,
    );
    return shapes.map((shape) => this.b2.b2Shape_GetBody(shape)).filter(this.isDynamic);
  }

  /** Box2D has no list of its bodies, only of those that the last step moved. */
  movingBodies(): Box2dBody[] {
    return take(this.b2.b2World_GetBodyEvents(this.world), (events) =>
      Array.from({ length: events.moveCount }, (_, i) => take(events.GetMoveEvent(i), ({ bodyId }) => bodyId)),
    ).filter(this.isDynamic);
  }

  parts(body: Box2dBody): EnginePart[] {
    const { position, angle } = this.pose(body);
    return this.solids(body).map((shape) => {
      const density = this.b2.b2Shape_GetDensity(shape);
      return take(this.b2.b2Shape_ComputeMassData(shape), ({ center, mass }) => ({
        centre: placePoint(position, angle, center),
        area: density > 0 ? mass / density : 0,
      }));
    });
  }

  bounds(body: Box2dBody): Box {
    const corners = (shape: ShapeId) =>
      take(this.b2.b2Shape_GetAABB(shape), (box) => [pointOf(box.lowerBound), pointOf(box.upperBound)]);
    return boxAround(this.solids(body).flatMap(corners));
  }

  private solids(body: Box2dBody): ShapeId[] {
    const { b2 } = this;
    const lines: unknown[] = [b2.b2ShapeType.b2_segmentShape, b2.b2ShapeType.b2_chainSegmentShape];
    const { categoryBits = 1, maskBits = -1 } = this.filter ?? {};
    const meetsGround = (shape: ShapeId) =>
      take(b2.b2Shape_GetFilter(shape), (own) => {
        // With the default mask the ground also meets the categories above the 32 bits that can be read here.
        const isInMask = this.filter === undefined || (own.categoryBits & maskBits) !== 0;
        return isInMask && (own.maskBits & categoryBits) !== 0;
      });
    return (b2.b2Body_GetShapes(body, b2.b2Body_GetShapeCount(body)) as ShapeId[]).filter(
      (shape) => !b2.b2Shape_IsSensor(shape) && !lines.includes(b2.b2Shape_GetType(shape)) && meetsGround(shape),
    );
  }
}

/** Puts a terrain into a Box2D world. Each of its shapes has its material as `userMaterialId`. */
export function box2dGround(
  box2d: Box2dModule,
  world: Box2dWorld,
  terrain: Terrain,
  { filter, ...options }: Box2dOptions = {},
): GroundPhysics<Box2dBody> {
  return new GroundPhysics(new Box2dEngine(box2d, world, options.scale?.metre ?? 32, filter), terrain, options);
}
