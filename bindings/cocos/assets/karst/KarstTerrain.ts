import { _decorator, BufferAsset, Camera, Color, Component, error, Node, PhysicsSystem2D } from 'cc';
import { Texture2D, UITransform, Vec3, type EventTouch, type RigidBody2D } from 'cc';
import { capsule, GroundPhysics, rect, Terrain, type IslandId, type Point, type ShapeLike } from 'karst/host';
import { CocosEngine } from './CocosEngine';
import { GroundDrawing } from './GroundDrawing';
import { loadKarst } from './loadKarst';

const { ccclass, disallowMultiple, menu, property, requireComponent } = _decorator;

/** What exists once karst has started. */
interface Ground {
  node: Node;
  terrain: Terrain;
  physics: GroundPhysics<RigidBody2D>;
  drawing: GroundDrawing;
  islands: Map<IslandId, GroundDrawing>;
}

/**
 * Ground that a touch digs. The terrain's coordinates are the node's own: pixels from its anchor, with y up.
 * Edit the terrain as you like, also in a contact callback. The drawing and the colliders follow in `lateUpdate`.
 */
@ccclass('KarstTerrain')
@menu('karst/Terrain')
@requireComponent(UITransform)
@disallowMultiple
export class KarstTerrain extends Component {
  @property({ type: BufferAsset, tooltip: 'karst.wasm, renamed to karst.bin' })
  wasm: BufferAsset | null = null;

  @property({ tooltip: 'Where karst.wasm lies in a mini-game package' })
  miniGameWasmPath = 'karst.wasm';

  @property({ tooltip: "Start with the node's rectangle full of soil" })
  startFull = true;

  @property({ min: 0, tooltip: 'What a touch digs, in pixels. With 0, touches do nothing.' })
  brushRadius = 30;

  @property({ type: Camera, tooltip: 'Needed only if the camera moves or zooms' })
  camera: Camera | null = null;

  @property({ tooltip: 'What a dig cuts off falls, and becomes ground again where it settles' })
  islandsFall = false;

  @property({ type: [Texture2D], tooltip: 'Tiles for the materials from 1 on. One without is drawn in its colour.' })
  textures: (Texture2D | null)[] = [];

  @property({ tooltip: 'The line along the surface' })
  outlineColor = new Color(70, 40, 30);

  @property({ min: 0 })
  outlineWidth = 3;

  @property({ type: PhysicsSystem2D.PhysicsGroup })
  group: number = PhysicsSystem2D.PhysicsGroup.DEFAULT;

  @property({ min: 0 })
  friction = 0.5;

  @property({ min: 0 })
  restitution = 0;

  private ground: Ground | null = null;
  private loading: Promise<Terrain> | null = null;
  /** The digs that wait for `lateUpdate`, since no body may be made in a contact callback. */
  private readonly digs: ShapeLike[] = [];
  /** Where each finger last dug. */
  private readonly fingers = new Map<number | null, Point>();

  /** The terrain, or null until karst has started and after the component is destroyed. */
  get terrain(): Terrain | null {
    return this.ground?.terrain ?? null;
  }

  /** Gives the terrain once karst has started. The component disposes of it. */
  ready(): Promise<Terrain> {
    return (this.loading ??= loadKarst(this.wasm, this.miniGameWasmPath).then(() => this.createGround()));
  }

  /** Digs as a touch does: at once, or with `islandsFall` in `lateUpdate`, where it digs the islands too. */
  dig(shape: ShapeLike): void {
    if (!this.ground) return;
    if (this.islandsFall) this.digs.push(shape);
    else this.ground.terrain.dig(shape);
  }

  /** From a point of the scene, such as a contact's, to the terrain's coordinates. */
  toTerrain(world: Readonly<Point>): Point {
    const { x, y } = this.transform.convertToNodeSpaceAR(new Vec3(world.x, world.y, 0));
    return { x, y };
  }

  protected override onLoad(): void {
    this.ready().catch((cause: unknown) => {
      if (this.isValid) error(`KarstTerrain on "${this.node.name}" could not start. Is Wasm set? ${String(cause)}`);
    });
  }

  protected override onEnable(): void {
    this.node.on(Node.EventType.TOUCH_START, this.touch, this);
    this.node.on(Node.EventType.TOUCH_MOVE, this.touch, this);
    this.node.on(Node.EventType.TOUCH_END, this.lift, this);
    // A finger that is lifted outside the node's rectangle cancels its touch.
    this.node.on(Node.EventType.TOUCH_CANCEL, this.lift, this);
  }

  protected override onDisable(): void {
    this.node.targetOff(this);
    this.fingers.clear();
  }

  /** Runs before the frame's physics step, and never during one. */
  protected override lateUpdate(): void {
    if (!this.ground) return;
    const { terrain, physics, drawing } = this.ground;
    for (const shape of this.digs.splice(0)) physics.dig(shape);
    physics.settle();
    physics.sync();
    drawing.update(terrain);
    this.drawIslands(this.ground);
  }

  protected override onDestroy(): void {
    if (!this.ground) return;
    const { node, terrain, physics, drawing, islands } = this.ground;
    this.ground = null;
    physics.dispose();
    for (const each of Array.from(islands.values()).concat(drawing)) each.dispose();
    if (node.isValid) node.destroy(); // It is gone already if the whole node is being destroyed.
    terrain.dispose();
  }

  private get transform(): UITransform {
    return this.getComponent(UITransform) ?? this.node.addComponent(UITransform);
  }

  private createGround(): Terrain {
    if (!this.isValid) throw new Error('the KarstTerrain was destroyed before karst had started');
    const node = new Node('Ground');
    node.layer = this.node.layer;
    this.node.insertChild(node, 0);

    const terrain = new Terrain();
    const { width, height, anchorX, anchorY } = this.transform;
    if (this.startFull) terrain.fill(rect([-anchorX * width, -anchorY * height], [width, height]));

    const physics = new GroundPhysics(new CocosEngine(node, this.transform, this), terrain, { scale: { metre: 1 } });
    this.ground = { node, terrain, physics, drawing: new GroundDrawing(node, this), islands: new Map() };
    return terrain;
  }

  private readonly touch = (event: EventTouch): void => {
    if (!this.ground || this.brushRadius <= 0) return;
    const screen = event.getLocation();
    const to = this.toTerrain(this.camera?.screenToWorld(new Vec3(screen.x, screen.y, 0)) ?? event.getUILocation());
    this.dig(capsule(this.fingers.get(event.getID()) ?? to, to, this.brushRadius));
    this.fingers.set(event.getID(), to);
  };

  private readonly lift = (event: EventTouch): void => {
    this.fingers.delete(event.getID());
  };

  private drawIslands({ node, physics, islands }: Ground): void {
    const gone = new Map(islands);
    for (const { id, ground, pose } of physics.islands()) {
      const drawing = islands.get(id) ?? new GroundDrawing(node, this);
      islands.set(id, drawing);
      gone.delete(id);
      drawing.place(pose);
      drawing.update(ground);
    }
    gone.forEach((drawing, id) => {
      drawing.dispose();
      islands.delete(id);
    });
  }
}
