import { Collider2D, ERigidBody2DType, isValid, Joint2D, Node, PhysicsSystem2D, PolygonCollider2D } from 'cc';
import { Rect, RigidBody2D, Vec2, Vec3, type UITransform } from 'cc';
import type { Box, EngineCollider, EngineMotion, EnginePart, GroundColliderOptions } from 'karst/host';
import type { PhysicsEngine, Point } from 'karst/host';

export interface Surface {
  group: number;
  friction: number;
  restitution: number;
}

/** Cocos gives positions in pixels of the scene, but velocities in metres of this many. */
const METRE = 32;
const DEGREES = 180 / Math.PI;

function boxAround(points: Point[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { min: { x: Math.min(...xs), y: Math.min(...ys) }, max: { x: Math.max(...xs), y: Math.max(...ys) } };
}

const cornersOf = ({ min, max }: Box): Point[] => [min, max, { x: min.x, y: max.y }, { x: max.x, y: min.y }];
const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
const times = ({ x, y }: Point, factor: number): Point => ({ x: x * factor, y: y * factor });

/**
 * Cocos's Box2D, in the coordinates of the terrain's node.
 * Cocos carries a node's move to its body only in the automatic step, so a chunk's body is made where it stays, and is
 * never used for another chunk. A body's spare colliders are disabled, and used again.
 */
export class CocosEngine implements PhysicsEngine<RigidBody2D, PolygonCollider2D> {
  readonly groundOptions: Partial<GroundColliderOptions>;
  readonly islandOptions: Partial<GroundColliderOptions>;
  readonly pixelsPerMetre: number;
  private readonly spare = new Map<RigidBody2D, PolygonCollider2D[]>();

  /** The bodies become children of `parent`, which lies in the frame of `transform`. */
  constructor(
    private readonly parent: Node,
    private readonly transform: UITransform,
    private readonly surface: Surface,
  ) {
    // Cocos hands Box2D a strictly convex polygon of up to 8 corners as it is. Its Box2D welds corners within 1/8 px,
    // and silently turns what collapses into a box of 64 px. These limits, in pixels of the scene, stay clear of that.
    const { x, y } = transform.node.worldScale;
    const pixel = 1 / Math.min(Math.max(Math.min(Math.abs(x), Math.abs(y)), 1 / 32), 16);
    this.groundOptions = {
      kind: 'pieces',
      maxCorners: 8,
      minEdge: pixel / 2,
      minWidth: pixel / 4,
      minArea: pixel ** 2 / 4,
    };
    this.islandOptions = this.groundOptions;
    this.pixelsPerMetre = METRE * pixel;
  }

  gravity(): Point {
    return this.vectorToLocal(PhysicsSystem2D.instance.gravity);
  }

  createBody(kind: 'fixed' | 'dynamic', { x, y }: Point, angle: number): RigidBody2D {
    const node = new Node(kind === 'fixed' ? 'Chunk' : 'Island');
    node.setPosition(x, y);
    node.angle = angle * DEGREES;
    const body = node.addComponent(RigidBody2D);
    body.type = kind === 'fixed' ? ERigidBody2DType.Static : ERigidBody2DType.Dynamic;
    body.group = this.surface.group;
    this.parent.addChild(node);
    this.spare.set(body, []);
    return body;
  }

  destroyBody(body: RigidBody2D): void {
    this.spare.delete(body);
    body.node.destroy();
  }

  addCollider(body: RigidBody2D, { points, material }: EngineCollider): PolygonCollider2D {
    const collider = this.spare.get(body)?.pop() ?? body.node.addComponent(PolygonCollider2D);
    collider.points = points.map(({ x, y }) => new Vec2(x, y));
    collider.tag = material;
    collider.friction = this.surface.friction;
    collider.restitution = this.surface.restitution;
    // Either of these makes the fixtures anew.
    if (collider.enabled) collider.apply();
    else collider.enabled = true;
    return collider;
  }

  removeCollider(body: RigidBody2D, collider: PolygonCollider2D): void {
    collider.enabled = false;
    this.spare.get(body)?.push(collider);
  }

  finishColliders(): void {
    // Cocos has no way to set a mass, and sums it from the colliders.
  }

  exists(body: RigidBody2D): boolean {
    return isValid(body, true) && isValid(body.node, true);
  }

  identify(body: RigidBody2D): RigidBody2D {
    return body;
  }

  /** It asks Box2D, since a node is left behind when the game steps by hand. */
  motion(body: RigidBody2D): EngineMotion {
    const along = this.vectorToLocal(body.getWorldVector(new Vec2(1, 0), new Vec2()));
    return {
      position: this.toLocal(body.getWorldPoint(new Vec2(), new Vec2())),
      angle: Math.atan2(along.y, along.x),
      velocity: this.vectorToLocal(times(body.linearVelocity, METRE)),
      spin: body.angularVelocity,
      asleep: body.enabledInHierarchy && !body.isAwake(),
      jointed: body.getComponent(Joint2D) !== null,
    };
  }

  place({ node }: RigidBody2D, position: Point, angle: number): void {
    const { x, y } = this.toWorld(position);
    const along = this.vectorToWorld({ x: Math.cos(angle), y: Math.sin(angle) });
    node.setWorldPosition(x, y, node.worldPosition.z);
    node.setWorldRotationFromEuler(0, 0, Math.atan2(along.y, along.x) * DEGREES);
    PhysicsSystem2D.instance.physicsWorld.syncSceneToPhysics();
  }

  setVelocity(body: RigidBody2D, velocity: Point, spin: number): void {
    const { x, y } = times(this.vectorToWorld(velocity), 1 / METRE);
    body.linearVelocity = new Vec2(x, y);
    body.angularVelocity = spin;
  }

  setAwake(body: RigidBody2D, awake: boolean): void {
    if (awake) body.wakeUp();
    else body.sleep();
  }

  setFrozen(body: RigidBody2D, frozen: boolean): void {
    body.enabled = !frozen;
  }

  bodiesIn(box: Box): RigidBody2D[] {
    const { min, max } = boxAround(cornersOf(box).map((corner) => this.toWorld(corner)));
    const bodies: RigidBody2D[] = [];
    for (const { body } of PhysicsSystem2D.instance.testAABB(new Rect(min.x, min.y, max.x - min.x, max.y - min.y))) {
      if (body?.type === ERigidBody2DType.Dynamic) bodies.push(body);
    }
    return bodies;
  }

  /** The ground's pieces are solid, so only an edit puts a body inside them. */
  movingBodies(): RigidBody2D[] {
    return [];
  }

  /** A polygon's centre is the mean of its corners. Each collider counts by the area of its bounds. */
  parts(body: RigidBody2D): EnginePart[] {
    const scale = body.node.worldScale;
    return this.solids(body).map((collider) => {
      const corners = collider instanceof PolygonCollider2D ? collider.points : [];
      const centre = (axis: 'x' | 'y') =>
        scale[axis] * corners.reduce((sum, corner) => sum + corner[axis] / corners.length, collider.offset[axis]);
      const { width, height } = collider.worldAABB;
      return {
        centre: this.toLocal(body.getWorldPoint(new Vec2(centre('x'), centre('y')), new Vec2())),
        area: width * height,
      };
    });
  }

  bounds(body: RigidBody2D): Box {
    const corners: Point[] = [];
    for (const { worldAABB } of this.solids(body)) {
      const { xMin, yMin, xMax, yMax } = worldAABB;
      corners.push(...cornersOf({ min: { x: xMin, y: yMin }, max: { x: xMax, y: yMax } }));
    }
    return boxAround(corners.map((corner) => this.toLocal(corner)));
  }

  private solids(body: RigidBody2D): Collider2D[] {
    const { collisionMatrix } = PhysicsSystem2D.instance;
    const defaultGroup: number = PhysicsSystem2D.PhysicsGroup.DEFAULT;
    return body.getComponents(Collider2D).filter(({ enabledInHierarchy, sensor, group }) => {
      const meets = collisionMatrix[group === defaultGroup ? body.group : group] ?? 0;
      return enabledInHierarchy && !sensor && body.enabled && (meets & this.surface.group) !== 0;
    });
  }

  private toWorld({ x, y }: Point): Point {
    return this.transform.convertToWorldSpaceAR(new Vec3(x, y, 0));
  }

  private toLocal({ x, y }: Point): Point {
    return this.transform.convertToNodeSpaceAR(new Vec3(x, y, 0));
  }

  private vectorToWorld(vector: Point): Point {
    return minus(this.toWorld(vector), this.toWorld({ x: 0, y: 0 }));
  }

  private vectorToLocal(vector: Point): Point {
    return minus(this.toLocal(vector), this.toLocal({ x: 0, y: 0 }));
  }
}
