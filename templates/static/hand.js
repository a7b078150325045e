// What every way of moving pieces has in common. A hand turns gestures into the moves that the player then judges.
"use strict";

/** The subclasses of `Hand`, by the names that `Manner` in handling.py gives them. */
puzzlepress.hands = {};

puzzlepress.Hand = class {
  /** In pixels. A drag that starts this near a piece has taken it. */
  static REACH = 7;

  constructor(player) {
    const { game, view, data } = player;
    Object.assign(this, { player, game, view, handling: data.handling, wording: data.wording });
    this.release();
  }

  /** Forgets what was picked up. */
  release() {}

  /** Whether a drag from here is one of a piece. A finger gives its `way` too, since it may mean to scroll. */
  wants(point, _way) {
    return this.pieceToDrag(point) !== undefined;
  }

  pieceToDrag(point) {
    return this.view.pieceAt(point, puzzlepress.Hand.REACH);
  }

  /** A drag this short was a tap by a shaky hand. */
  isTremor({ x, y }) {
    return Math.hypot(x, y) < Math.min(14 * this.view.pixel, (this.handling.cell || Infinity) / 4);
  }

  /** Whether the key moved a piece. If not, it moves the cursor over `targets`. */
  arrow(_way) {
    return false;
  }

  /** Where the keyboard taps one of the `targets`. */
  pointOn(box) {
    return puzzlepress.boxes.middle(box);
  }

  /** How a move is animated: see `animateBoard`. */
  motionOf(_move) {
    return [this.handling.motion];
  }

  /** A piece that is let go well off the board goes back. One that is just past the edge counts as on it. */
  onTheBoard(point) {
    const { bounds, pixel } = this.view;
    if (puzzlepress.boxes.gap(bounds, point) > 120 * pixel) return null;
    const within = (value, least, size) => puzzlepress.clamp(value, least + 3, least + size - 3);
    return { x: within(point.x, bounds.x, bounds.width), y: within(point.y, bounds.y, bounds.height) };
  }
};
