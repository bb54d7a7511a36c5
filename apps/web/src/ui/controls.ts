import type { Point } from 'karst';
import type { Input, Tool } from '../game/game';
import type { OverlayChoice } from '../view/overlays';
import { button, element } from './page';

const TOOLS: readonly Tool[] = ['dig', 'fill', 'pour', 'blast', 'rope'];
/** The keys that press whichever button has the focus. */
const PRESSING_KEYS = [' ', 'Enter'];

const HELD_KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  jump: ['Space', 'ArrowUp', 'KeyW'],
  rewind: ['KeyR', 'Backspace'],
};
type Action = keyof typeof HELD_KEYS;
const ACTIONS = Object.keys(HELD_KEYS) as Action[];

/** A button that is held with any number of keys and pointers. */
class HeldButton {
  private readonly holders = new Set<string | number>();
  private unseen = false;

  constructor(private readonly face: HTMLElement) {
    face.addEventListener('pointerdown', (event) => {
      face.setPointerCapture(event.pointerId);
      this.press(event.pointerId);
    });
    for (const end of ['pointerup', 'pointercancel'] as const) {
      face.addEventListener(end, (event) => {
        this.release(event.pointerId);
      });
    }
    face.addEventListener('keydown', (event) => {
      if (PRESSING_KEYS.includes(event.key)) this.press(event.code); // The window sees the key come up.
    });
    face.addEventListener('contextmenu', (event) => {
      event.preventDefault();
    });
  }

  press(holder: string | number): void {
    this.holders.add(holder);
    this.unseen = true;
    this.face.classList.add('held');
  }

  /** With no holder, all let go. */
  release(holder?: string | number): void {
    if (holder === undefined) this.holders.clear();
    else this.holders.delete(holder);
    this.face.classList.toggle('held', this.holders.size > 0);
  }

  /** A press that ended between two ticks still counts for one. */
  poll(): boolean {
    const down = this.unseen || this.holders.size > 0;
    this.unseen = false;
    return down;
  }
}

/** The toolbar, the touch pad and the keyboard. */
export class Controls {
  tool: Tool = 'dig';
  readonly overlays: OverlayChoice = { chunks: false, triangles: false, colliders: false };
  private readonly slider = element('radius', HTMLInputElement);
  private readonly held: Record<Action, HeldButton> = {
    left: new HeldButton(button('left')),
    right: new HeldButton(button('right')),
    jump: new HeldButton(button('jump')),
    rewind: new HeldButton(button('rewind')),
  };

  constructor(onOverlayChange: () => void) {
    for (const tool of TOOLS) {
      button(tool).addEventListener('click', () => {
        this.tool = tool;
        for (const other of TOOLS) button(other).setAttribute('aria-pressed', String(other === tool));
      });
    }
    for (const name of Object.keys(this.overlays) as (keyof OverlayChoice)[]) {
      button(name).addEventListener('click', () => {
        this.overlays[name] = !this.overlays[name];
        button(name).setAttribute('aria-pressed', String(this.overlays[name]));
        onOverlayChange();
      });
    }
    this.listenToKeys();
  }

  /** In pixels of the stage, so that zooming in gives a finer brush. */
  get radius(): number {
    return this.slider.valueAsNumber;
  }

  /** A ring around the mouse. */
  showBrush(at: Point | undefined, radius: number): void {
    const ring = element('ring', HTMLElement);
    const size = `${2 * radius}px`;
    ring.hidden = !at || this.tool === 'pour' || this.tool === 'rope';
    if (at) Object.assign(ring.style, { left: `${at.x}px`, top: `${at.y}px`, width: size, height: size });
  }

  poll(): Input {
    const { left, right, jump, rewind } = this.held;
    return { run: Number(right.poll()) - Number(left.poll()), jump: jump.poll(), rewind: rewind.poll() };
  }

  private listenToKeys(): void {
    window.addEventListener('keydown', (event) => {
      if (event.key.toLowerCase() === 'z' && !event.shiftKey) button('undo').click();
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target === this.slider && event.code.startsWith('Arrow')) return;
      if (event.target instanceof HTMLButtonElement && PRESSING_KEYS.includes(event.key)) return;
      const tool = TOOLS.find((_, i) => event.code === `Digit${i + 1}`);
      if (tool) button(tool).click();
      const action = ACTIONS.find((name) => HELD_KEYS[name].includes(event.code));
      if (!action) return;
      event.preventDefault();
      this.held[action].press(event.code);
    });
    window.addEventListener('keyup', (event) => {
      for (const action of ACTIONS) this.held[action].release(event.code);
    });
    window.addEventListener('blur', () => {
      for (const action of ACTIONS) this.held[action].release();
    });
    // Only the keyboard leaves the focus on a control, so after a click Space jumps and the arrow keys walk.
    for (const type of ['pointerup', 'click'] as const) {
      window.addEventListener(type, (event) => {
        const byKeyboard = type === 'click' && event.detail === 0;
        if (!byKeyboard && document.activeElement instanceof HTMLElement) document.activeElement.blur();
      });
    }
  }
}
