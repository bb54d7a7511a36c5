import { Container } from 'pixi.js';
import type { Piece } from '../game/pieces';
import { GroundView } from './ground-view';
import type { Looks } from './looks';

/** The falling pieces, each drawn as a terrain of its own. */
export class PiecesView extends Container {
  private readonly views = new Map<Piece, GroundView>();

  constructor(private readonly looks: Looks) {
    super();
  }

  show(pieces: readonly Piece[]): void {
    for (const [piece, view] of this.views) {
      if (pieces.includes(piece)) continue;
      view.clear();
      view.destroy({ children: true });
      this.views.delete(piece);
    }
    for (const piece of pieces) {
      const view = this.views.get(piece) ?? this.addChild(new GroundView(piece.terrain, this.looks, 'piece'));
      this.views.set(piece, view);
      view.update();
      view.position.copyFrom(piece.pose.position);
      view.rotation = piece.pose.angle;
    }
  }
}
