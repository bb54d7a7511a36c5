import type { PointData } from 'pixi.js';

/** What the pointers on the canvas mean. Points are in CSS pixels from its corner. */
export interface GestureListener {
  strokeStart(at: PointData, rightButton: boolean): void;
  strokeMove(to: PointData): void;
  /** A stroke is `mistaken` if it was only the first finger of a pinch. */
  strokeEnd(mistaken: boolean): void;
  moveView(from: PointData, to: PointData, magnification: number): void;
  hover(at: PointData | undefined): void;
}

/** A finger that has moved less than this, or been down for less time, when a second one lands was not meant to draw. */
const PINCH_SLACK = 100;
const PINCH_MILLISECONDS = 300;

function distance(a: PointData, b: PointData): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function middle(a: PointData, b: PointData): PointData {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** One pointer draws. Two fingers, the middle button, Shift and the wheel move the view. */
export function listenToGestures(canvas: HTMLCanvasElement, listener: GestureListener): void {
  const pointers = new Map<number, PointData>();
  let stroke: { travelled: number; began: number } | undefined;

  const place = (event: MouseEvent): PointData => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
    if (stroke) {
      listener.strokeEnd(stroke.travelled < PINCH_SLACK || event.timeStamp - stroke.began < PINCH_MILLISECONDS);
    }
    const draws = pointers.size === 1 && event.button !== 1 && !event.shiftKey;
    stroke = draws ? { travelled: 0, began: event.timeStamp } : undefined;
    if (stroke) listener.strokeStart(place(event), event.button === 2);
  });

  canvas.addEventListener('pointermove', (event) => {
    const [from, to] = [pointers.get(event.pointerId), place(event)];
    listener.hover(event.pointerType === 'touch' ? undefined : to);
    if (!from) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (stroke) {
      stroke.travelled += distance(from, to);
      listener.strokeMove(to);
    } else if (other) {
      const spread = Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1);
      listener.moveView(middle(from, other), middle(to, other), spread);
    } else {
      listener.moveView(from, to, 1);
    }
  });

  for (const end of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(end, (event) => {
      if (!pointers.delete(event.pointerId) || !stroke) return;
      stroke = undefined;
      listener.strokeEnd(false);
    });
  }

  canvas.addEventListener('pointerleave', () => {
    listener.hover(undefined);
  });
  canvas.addEventListener('contextmenu', (event) => {
    event.preventDefault();
  });
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      listener.moveView(place(event), place(event), Math.exp(-pixels / 600));
    },
    { passive: false },
  );
}
