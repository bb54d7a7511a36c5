// A stand-in for the part of the engine that the component uses, over the real Box2D. It keeps the engine's order of
// callbacks and its 32 px to the metre. As there, a collider's fixtures change only on enabling and on `apply`, only the
// automatic step carries moves between nodes and bodies, and a mesh must fit one of the batcher's buffers.
import assert from 'node:assert/strict';
import { RenderData, drawAll } from './batcher.mjs';
import { b2 } from './box2d.mjs';

export const METRE = 32;

const decorator = () => () => {};
export const _decorator = {
  ccclass: decorator,
  menu: decorator,
  property: decorator,
  requireComponent: decorator,
  disallowMultiple: () => {},
};

export const errors = [];
export const error = (...parts) => errors.push(parts.join(' '));

export class Vec2 {
  constructor(x = 0, y = 0) {
    this.set(x, y);
  }
  set(x, y) {
    return Object.assign(this, { x, y });
  }
}

export class Vec3 extends Vec2 {
  z = 0;
}

const RADIANS = Math.PI / 180;
const turned = ({ x, y }, degrees) => {
  const [cos, sin] = [Math.cos(degrees * RADIANS), Math.sin(degrees * RADIANS)];
  return new Vec3(x * cos - y * sin, x * sin + y * cos);
};

export const isValid = (object) => object.isValid;

export class Rect {
  constructor(x, y, width, height) {
    Object.assign(this, { xMin: x, yMin: y, xMax: x + width, yMax: y + height, width, height });
  }
}

export class Color {
  constructor(r = 0, g = 0, b = 0, a = 255) {
    Object.assign(this, { r, g, b, a });
  }
}

export class BufferAsset {
  constructor(bytes) {
    this.buffer = () => new Uint8Array(bytes).buffer;
  }
}

export class Component {
  #enabled = true;
  #loaded = false;
  running = false;
  isValid = true;

  get enabled() {
    return this.#enabled;
  }
  set enabled(enabled) {
    this.#enabled = enabled;
    this.settle();
  }
  get enabledInHierarchy() {
    return this.running;
  }
  getComponent(kind) {
    return this.node.getComponent(kind);
  }
  getComponents(kind) {
    return this.node.components.filter((component) => component instanceof kind);
  }

  /** Makes the callbacks that a change of the component's or its node's state calls for. */
  settle() {
    if (this.node.activeInHierarchy && !this.#loaded) {
      this.#loaded = true;
      this.__preload?.();
      this.onLoad?.();
    }
    const running = this.node.activeInHierarchy && this.#enabled;
    if (running === this.running) return;
    this.running = running;
    if (running) this.onEnable?.();
    else this.onDisable?.();
  }
}

export class Node {
  static EventType = { TOUCH_START: 'start', TOUCH_MOVE: 'move', TOUCH_END: 'end', TOUCH_CANCEL: 'cancel' };

  #active = true;
  #listeners = [];
  parent = null;
  children = [];
  components = [];
  position = new Vec3();
  scale = 1;
  angle = 0;
  /** Whether it has been moved in this frame. */
  moved = false;
  layer = 1;
  isValid = true;

  constructor(name) {
    this.name = name;
  }
  get active() {
    return this.#active;
  }
  set active(active) {
    this.#active = active;
    this.#settle();
  }
  get activeInHierarchy() {
    return this.#active && (this.parent?.activeInHierarchy ?? this.name === 'scene');
  }
  get worldScale() {
    const scale = this.scale * (this.parent?.worldScale.x ?? 1);
    return new Vec3(scale, scale);
  }
  get worldPosition() {
    return this.parent ? this.parent.toWorld(this.position) : this.position;
  }
  get worldAngle() {
    return this.angle + (this.parent?.worldAngle ?? 0);
  }
  get worldMatrix() {
    const [{ x, y }, along] = [this.worldPosition, turned({ x: this.worldScale.x, y: 0 }, this.worldAngle)];
    return { m00: along.x, m01: along.y, m04: -along.y, m05: along.x, m12: x, m13: y, m14: 0 };
  }
  toWorld({ x, y }) {
    const { m00, m01, m04, m05, m12, m13 } = this.worldMatrix;
    return new Vec3(m00 * x + m04 * y + m12, m01 * x + m05 * y + m13);
  }
  toLocal({ x, y }) {
    const [origin, scale] = [this.worldPosition, this.worldScale.x];
    return turned({ x: (x - origin.x) / scale, y: (y - origin.y) / scale }, -this.worldAngle);
  }
  setPosition(x, y) {
    this.position.set(x, y);
    this.moved = true;
  }
  setWorldPosition(x, y) {
    const local = this.parent.toLocal({ x, y });
    this.setPosition(local.x, local.y);
  }
  setWorldRotationFromEuler(_x, _y, degrees) {
    this.angle = degrees - this.parent.worldAngle;
    this.moved = true;
  }
  addChild(child) {
    this.insertChild(child, this.children.length);
  }
  insertChild(child, index) {
    child.parent = this;
    this.children.splice(index, 0, child);
    child.#settle();
  }
  addComponent(Kind) {
    const component = Object.assign(new Kind(), { node: this });
    this.components.push(component);
    component.settle();
    return component;
  }
  getComponent(kind) {
    return this.components.find((component) => component instanceof kind) ?? null;
  }
  getComponentsInChildren(kind) {
    const own = this.components.filter((component) => component instanceof kind);
    return own.concat(...this.children.map((child) => child.getComponentsInChildren(kind)));
  }
  on(type, callback, target) {
    this.#listeners.push({ type, callback, target });
  }
  targetOff(target) {
    this.#listeners = this.#listeners.filter((listener) => listener.target !== target);
  }
  emit(type, ...values) {
    for (const listener of this.#listeners)
      if (listener.type === type) listener.callback.apply(listener.target, values);
  }
  destroy() {
    this.active = false;
    for (const child of this.children) child.destroy();
    for (const component of this.components) {
      component.onDestroy?.();
      component.isValid = false;
    }
    this.isValid = false;
    this.parent.children = this.parent.children.filter((child) => child !== this);
  }
  #settle() {
    for (const component of this.getComponentsInChildren(Component)) component.settle();
  }
}

export class UITransform extends Component {
  width = 100;
  height = 100;
  anchorX = 0.5;
  anchorY = 0.5;

  convertToWorldSpaceAR(point) {
    return this.node.toWorld(point);
  }
  convertToNodeSpaceAR(point) {
    return this.node.toLocal(point);
  }
}

export class Camera extends Component {
  screenToWorld({ x, y }) {
    return this.node.toWorld({ x, y });
  }
}

export class Texture2D {
  static WrapMode = { REPEAT: 'repeat' };

  constructor(width, height) {
    Object.assign(this, { width, height });
  }
  setWrapMode(...modes) {
    this.wrap = modes;
  }
}

const white = new Texture2D(2, 2);
export const builtinResMgr = { get: (name) => ({ 'white-texture': white })[name] };

export class UIRenderer extends Component {
  color = new Color(255, 255, 255);
  _renderData = null;

  __preload() {
    assert.ok(this.getComponent(UITransform));
    this._flushAssembler();
  }
  onEnable() {
    this._assembler.updateRenderData(this);
  }
  requestRenderData() {
    return (this._renderData = new RenderData());
  }
  _updateColor() {
    this._assembler.updateColor(this);
  }
}

/** The triangles that the engine would draw in this frame. */
export const render = (scene) => drawAll(scene.getComponentsInChildren(UIRenderer).filter(({ running }) => running));

export class PhysicsSystem2D {
  static PhysicsGroup = { DEFAULT: 1 };
  static instance = new PhysicsSystem2D();
  world = new b2.b2World({ x: 0, y: -10 });
  gravity = new Vec2(0, -10 * METRE);
  collisionMatrix = { 1: 1, 2: 2 };
  autoSimulation = true;
  bodies = new Set();

  physicsWorld = {
    syncSceneToPhysics: () => {
      for (const { node, body } of this.bodies) {
        const { x, y } = node.worldPosition;
        if (node.moved) body.SetTransformXY(x / METRE, y / METRE, node.worldAngle * RADIANS);
      }
    },
    syncPhysicsToScene: () => {
      for (const { node, body } of this.bodies) {
        node.setWorldPosition(body.GetPosition().x * METRE, body.GetPosition().y * METRE);
        node.setWorldRotationFromEuler(0, 0, body.GetAngle() / RADIANS);
      }
    },
  };

  step(seconds) {
    this.world.Step(seconds, 10, 10);
  }

  testAABB({ xMin, yMin, xMax, yMax }) {
    const box = new b2.b2AABB();
    box.lowerBound.Set(xMin / METRE, yMin / METRE);
    box.upperBound.Set(xMax / METRE, yMax / METRE);
    return this.world.QueryAllAABB(box).map((fixture) => fixture.GetUserData());
  }
}

/** One frame of the engine: the scripts, and then the automatic step. */
export function runFrame(scene) {
  const physics = PhysicsSystem2D.instance;
  for (const component of scene.getComponentsInChildren(Component)) if (component.running) component.lateUpdate?.();
  if (physics.autoSimulation) {
    physics.physicsWorld.syncSceneToPhysics();
    physics.step(1 / 60);
    physics.physicsWorld.syncPhysicsToScene();
  }
  for (const { node } of physics.bodies) node.moved = false;
}

export class Joint2D extends Component {}

export const ERigidBody2DType = { Static: 0, Dynamic: 2 };

export class RigidBody2D extends Component {
  type = ERigidBody2DType.Dynamic;
  group = PhysicsSystem2D.PhysicsGroup.DEFAULT;

  onLoad() {
    const { x, y } = this.node.worldPosition;
    const [position, angle] = [{ x: x / METRE, y: y / METRE }, this.node.worldAngle * RADIANS];
    this.body = PhysicsSystem2D.instance.world.CreateBody({ type: this.type, position, angle });
    PhysicsSystem2D.instance.bodies.add(this);
  }
  onEnable() {
    this.body.SetActive(true);
  }
  onDisable() {
    this.body.SetActive(false);
  }
  onDestroy() {
    if (PhysicsSystem2D.instance.bodies.delete(this)) PhysicsSystem2D.instance.world.DestroyBody(this.body);
  }
  get linearVelocity() {
    return this.body.GetLinearVelocity();
  }
  set linearVelocity(velocity) {
    this.body.SetLinearVelocity(velocity);
  }
  get angularVelocity() {
    return this.body.GetAngularVelocity();
  }
  set angularVelocity(spin) {
    this.body.SetAngularVelocity(spin);
  }
  getWorldPoint({ x, y }, out) {
    this.body.GetWorldPoint({ x: x / METRE, y: y / METRE }, out);
    return out.set(out.x * METRE, out.y * METRE);
  }
  getWorldVector(vector, out) {
    return this.body.GetWorldVector(vector, out);
  }
  isAwake() {
    return this.body.IsAwake();
  }
  wakeUp() {
    this.body.SetAwake(true);
  }
  sleep() {
    this.body.SetAwake(false);
  }
}

export class Collider2D extends Component {
  friction = 0.2;
  restitution = 0;
  group = PhysicsSystem2D.PhysicsGroup.DEFAULT;
  offset = new Vec2();
  fixture = null;

  get worldAABB() {
    const { lowerBound: low, upperBound: high } = this.fixture.GetAABB(0);
    return new Rect(low.x * METRE, low.y * METRE, (high.x - low.x) * METRE, (high.y - low.y) * METRE);
  }
  onLoad() {
    this.body = this.getComponent(RigidBody2D);
  }
  onEnable() {
    const { friction, restitution } = this;
    this.fixture = this.body.body.CreateFixture({
      shape: this.shape(),
      density: 1,
      friction,
      restitution,
      filter: { categoryBits: this.body.group, maskBits: PhysicsSystem2D.instance.collisionMatrix[this.body.group] },
      userData: this,
    });
  }
  onDisable() {
    this.body.body.DestroyFixture(this.fixture);
    this.fixture = null;
  }
  apply() {
    if (!this.running) return;
    this.onDisable();
    this.onEnable();
  }
}

export class CircleCollider2D extends Collider2D {
  radius = 1;

  shape() {
    return new b2.b2CircleShape(this.radius / METRE);
  }
}

export class PolygonCollider2D extends Collider2D {
  points = [new Vec2(-1, -1), new Vec2(1, -1), new Vec2(1, 1), new Vec2(-1, 1)];

  /** The engine partitions any other polygon, with no guard against slivers. Here that is a failure. */
  shape() {
    const { points } = this;
    assert.ok(points.length <= b2.b2_maxPolygonVertices, 'the engine would split this polygon');
    points.forEach((b, i) => {
      const [a, c] = [points.at(i - 1), points[(i + 1) % points.length]];
      assert.ok((b.x - a.x) * (c.y - b.y) > (b.y - a.y) * (c.x - b.x), 'the engine would partition this polygon');
    });
    const scale = this.node.worldScale.x / METRE;
    const shape = new b2.b2PolygonShape().Set(points.map(({ x, y }) => ({ x: x * scale, y: y * scale })));
    assert.equal(shape.m_count, points.length, 'Box2D welded corners');
    return shape;
  }
}
