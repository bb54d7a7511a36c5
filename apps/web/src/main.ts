// Starts the playground, and joins the input to the game and the game to the view.
import * as karst from 'karst';
import { BLAST_SCALE, Game, TICKS_PER_SECOND } from './game/game';
import { hills } from './game/hills';
import { Controls } from './ui/controls';
import { showFigures } from './ui/figures';
import { listenToFiles } from './ui/files';
import { listenToGestures } from './ui/gestures';
import { button, element, say, sayFailure } from './ui/page';
import { View } from './view/view';

/** On a machine that cannot keep up, the game slows down. */
const MAX_TICKS_PER_FRAME = 6;

/** However far out the view is, a stroke fills no more chunks than can be drawn. */
const MAX_BRUSH_RADIUS = 400;

function listenToPointers(canvas: HTMLCanvasElement, game: Game, view: View, controls: Controls): void {
  const { camera } = view;
  const radius = (): number => Math.min(controls.radius / camera.zoom, MAX_BRUSH_RADIUS);
  listenToGestures(canvas, {
    strokeStart(at, rightButton) {
      const tool = rightButton ? 'fill' : controls.tool;
      const acted = game.startStroke(tool, camera.toWorld(at), radius());
      say(tool === 'rope' && !acted ? 'The rope reaches no ground that way.' : '');
    },
    strokeMove(to) {
      game.moveStroke(camera.toWorld(to));
    },
    strokeEnd(mistaken) {
      game.endStroke(!mistaken);
    },
    moveView(from, to, magnification) {
      camera.drag(from, to, magnification);
      view.invalidate();
    },
    hover(at) {
      controls.showBrush(at, radius() * camera.zoom * (controls.tool === 'blast' ? BLAST_SCALE : 1));
    },
  });
}

function run(game: Game, view: View, controls: Controls): void {
  let last = performance.now();
  let due = 0;
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    due = Math.min(due + ((now - last) * TICKS_PER_SECOND) / 1000, MAX_TICKS_PER_FRAME);
    last = now;
    // Rounding keeps to one tick a frame on a 60 Hz screen, whose frames come a little early or late.
    for (; due >= 0.5; due--) {
      game.tick(controls.poll());
      // The ground holds still under a brush.
      const brushing = game.toolInUse !== undefined && game.toolInUse !== 'rope';
      if (!brushing && view.camera.follow(game.hero.state?.character.position)) view.invalidate();
    }
    if (view.draw()) showFigures(game);
  };
  showFigures(game);
  requestAnimationFrame(frame);
}

async function start(): Promise<void> {
  await karst.init();
  const canvas = element('canvas', HTMLCanvasElement);
  const game = new Game(hills());
  const controls = new Controls(() => {
    view.redrawOverlays();
  });
  const view = await View.create(canvas, game, controls.overlays);

  listenToPointers(canvas, game, view, controls);
  listenToFiles(game);
  button('undo').addEventListener('click', () => {
    say(game.undo() ? '' : 'There is nothing to undo.');
  });
  button('rope').addEventListener('click', () => {
    say('Aim at ground. Hold to climb, walk to swing, and jump to let go.');
  });
  button('reset').addEventListener('click', () => {
    game.open(hills());
  });
  window.addEventListener('error', (event) => {
    if (event.error) sayFailure('That did not work', event.error);
  });
  run(game, view, controls);

  // For the console, and for the tests.
  Object.assign(window, { karst, playground: { game, camera: view.camera } });
  document.body.dataset.state = 'ready';
  say('');
}

start().catch((error: unknown) => {
  document.body.dataset.state = 'failed';
  sayFailure('The playground needs WebAssembly and WebGL, and could not start', error);
});
