import { Rectangle, type PointData } from 'pixi.js';

const MAX_ZOOM = 8;
/** Any further out, the miner is too small to play with. */
const PLAYABLE_ZOOM = 0.45;

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Maps the world to the stage, in CSS pixels, and keeps the level and the miner in view. */
export class Camera {
  zoom = 1;
  private center = { x: 0, y: 0 };
  private width = 1;
  private height = 1;
  private level = new Rectangle(0, 0, 1, 1);
  /** The miner's feet. */
  private subject: PointData | undefined;
  /** From when he moves until the view has caught up, or the user moves it. */
  private following = false;

  /** Shows a level: whole if it can be played so, and otherwise the part around the miner. */
  frame(level: Rectangle, subject: PointData | undefined): void {
    this.level = level;
    this.subject = subject;
    this.following = false;
    this.zoom = this.firstZoom();
    this.center = { x: subject?.x ?? level.x + level.width / 2, y: level.y + level.height / 2 };
    if (subject) this.approach(subject, 0.3, 1);
    this.confine();
  }

  resize(width: number, height: number): void {
    const closeness = this.zoom / this.firstZoom();
    const shown = this.subject && new Rectangle(0, 0, this.width, this.height).contains(...this.onStage(this.subject));
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    this.zoom = closeness * this.firstZoom();
    if (this.subject && shown) this.approach(this.subject, 0.3, 1);
    this.confine();
  }

  toWorld({ x, y }: PointData): PointData {
    return {
      x: this.center.x + (x - this.width / 2) / this.zoom,
      y: this.center.y + (y - this.height / 2) / this.zoom,
    };
  }

  toStage(point: PointData): PointData {
    const [x, y] = this.onStage(point);
    return { x, y };
  }

  /** Zooms, and moves so that what was at one point of the stage comes to another. */
  drag(from: PointData, to: PointData, magnification = 1): void {
    const held = this.toWorld(from);
    this.following = false;
    this.zoom *= magnification;
    this.confine();
    const now = this.toWorld(to);
    this.center.x += held.x - now.x;
    this.center.y += held.y - now.y;
    this.confine();
  }

  /** Call it each tick. It goes after the miner whenever he has moved, for whatever reason. Whether the view moved. */
  follow(subject: PointData | undefined): boolean {
    if (subject?.x !== this.subject?.x || subject?.y !== this.subject?.y) this.following = true;
    this.subject = subject;
    if (!subject || !this.following) return false;
    const { x, y } = this.center;
    this.approach(subject, 0.18, 0.15);
    this.approach(subject, 0.36, 1); // However fast he goes, he stays on the stage.
    this.confine();
    this.following = Math.hypot(this.center.x - x, this.center.y - y) * this.zoom > 0.1;
    return this.center.x !== x || this.center.y !== y;
  }

  private onStage({ x, y }: PointData): [number, number] {
    return [(x - this.center.x) * this.zoom + this.width / 2, (y - this.center.y) * this.zoom + this.height / 2];
  }

  /** Goes a share of the way to where a point is within `slack` of the middle, as a fraction of the stage. */
  private approach({ x, y }: PointData, slack: number, share: number): void {
    const [slackX, slackY] = [(slack * this.width) / this.zoom, (slack * this.height) / this.zoom];
    this.center.x += share * (clamp(this.center.x, x - slackX, x + slackX) - this.center.x);
    this.center.y += share * (clamp(this.center.y, y - slackY, y + slackY) - this.center.y);
  }

  private wholeZoom(): number {
    return Math.min(this.width / this.level.width, this.height / this.level.height);
  }

  private firstZoom(): number {
    const whole = this.wholeZoom();
    const filling = Math.max(this.width / this.level.width, this.height / this.level.height);
    // A level of nearly the stage's shape is cropped a little, which looks better than narrow margins.
    const fitting = filling < 1.3 * whole ? filling : whole;
    return fitting >= PLAYABLE_ZOOM ? fitting : clamp(filling, PLAYABLE_ZOOM, 1);
  }

  private confine(): void {
    const { center, subject } = this;
    this.zoom = Math.max(Math.min(this.zoom, MAX_ZOOM), this.wholeZoom());
    // The miner can leave the level, by a jump or a fall, and the view may go with him.
    const reach = this.level.clone();
    if (subject) reach.enlarge(new Rectangle(subject.x - 32, subject.y - 64, 64, 88));
    const [halfWidth, halfHeight] = [this.width / 2 / this.zoom, this.height / 2 / this.zoom];
    const marginX = Math.min(halfWidth, reach.width / 2);
    center.x = clamp(center.x, reach.left + marginX, reach.right - marginX);
    // A level that is lower than the stage stands at its foot, under more sky.
    center.y = clamp(center.y, reach.top + halfHeight, reach.bottom - halfHeight);
  }
}
