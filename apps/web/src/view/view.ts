import { Container, WebGLRenderer } from 'pixi.js';
import { scenery, SCENERY_HEIGHT, SKY_COLOR } from '../art/scenery';
import type { Game } from '../game/game';
import type { Level } from '../game/level';
import { Actors } from './actors';
import { Camera } from './camera';
import { GroundView } from './ground-view';
import { Looks } from './looks';
import { Overlays, type OverlayChoice } from './overlays';
import { PiecesView } from './pieces-view';

function hasGraphicsCard(): boolean {
  const gl = document.createElement('canvas').getContext('webgl', { failIfMajorPerformanceCaveat: true });
  if (!gl) return false;
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  const name = String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return !/SwiftShader|llvmpipe/.test(name);
}

/** In software, smooth edges and dense pixels would each make a frame several times as slow. */
const ACCELERATED = hasGraphicsCard();

/** The whole picture. It renders only when something has changed, which spares a phone's battery. */
export class View {
  readonly camera = new Camera();
  private readonly root = new Container();
  private readonly world = this.root.addChild(new Container({ isRenderGroup: true }));
  private readonly scenery = this.world.addChild(scenery());
  private readonly looks = new Looks();
  private readonly ground: GroundView;
  private readonly pieces = new PiecesView(this.looks);
  private readonly overlays: Overlays;
  private readonly actors = new Actors();
  private level: Level | undefined;
  private drawnRevision = -1;

  static async create(canvas: HTMLCanvasElement, game: Game, choice: OverlayChoice): Promise<View> {
    const renderer = new WebGLRenderer();
    const antialias = ACCELERATED && devicePixelRatio < 2;
    await renderer.init({ canvas, background: SKY_COLOR, antialias, skipExtensionImports: true });
    // PixiJS's shader has a branch for each texture that a batch may hold, and no layer here uses many.
    renderer.limits.maxBatchableTextures = 4;
    return new View(renderer, game, choice);
  }

  private constructor(
    private readonly renderer: WebGLRenderer,
    private readonly game: Game,
    choice: OverlayChoice,
  ) {
    this.ground = new GroundView(game.ground.terrain, this.looks, 'level');
    this.overlays = new Overlays(game.ground, choice);
    this.world.addChild(this.ground, this.pieces, this.overlays, this.actors);

    const { canvas } = renderer;
    const resize = (): void => {
      this.camera.resize(canvas.clientWidth, canvas.clientHeight);
      renderer.resize(canvas.clientWidth, canvas.clientHeight, Math.min(devicePixelRatio, ACCELERATED ? 2 : 1));
      this.invalidate();
      this.draw();
    };
    resize();
    new ResizeObserver(resize).observe(canvas);
    canvas.addEventListener('webglcontextrestored', resize);
  }

  invalidate(): void {
    this.drawnRevision = -1;
  }

  redrawOverlays(): void {
    for (const chunk of this.game.ground.terrain.chunks()) this.overlays.drawChunk(chunk);
    this.invalidate();
  }

  /** Whether it rendered. */
  draw(): boolean {
    const { game, camera } = this;
    const stale = game.ground.takeStale();
    if (stale.length === 0 && game.revision === this.drawnRevision) return false;
    this.drawnRevision = game.revision;

    const entering = game.level !== this.level;
    if (entering) this.enter(game.level);
    for (const chunk of entering ? game.ground.terrain.chunks() : stale) this.overlays.drawChunk(chunk);
    this.ground.update();
    this.pieces.show(game.pieces.all);
    this.actors.show(game);
    this.world.scale.set(camera.zoom);
    this.world.position.copyFrom(camera.toStage({ x: 0, y: 0 }));
    this.renderer.render(this.root);
    return true;
  }

  private enter(level: Level): void {
    const { frame, massive } = level;
    this.level = level;
    this.camera.frame(frame, this.game.hero.state?.character.position);
    this.ground.clear();
    this.pieces.show([]);
    this.looks.setLevel(level);
    this.overlays.clear();
    // Massive ground covers all that is below the horizon. Behind other levels it lies lower, to show more sky.
    const height = massive ? SCENERY_HEIGHT : 0.55 * SCENERY_HEIGHT;
    const scale = Math.max(frame.height, frame.width / 4) / height;
    this.scenery.scale.set(scale);
    this.scenery.position.set(frame.x, frame.bottom - scale * height);
  }
}
