// Playing by keyboard. An arrow makes the move of its name, or moves the piece in hand, or else a cursor that Enter taps.
"use strict";

(() => {
  const { boxes } = puzzlepress;
  const { ARROWS } = puzzlepress.Gestures;

  puzzlepress.BoardKeys = class {
    constructor(player) {
      Object.assign(this, { player, cursor: null });
    }

    /** The way that a move of this name goes, if it is one of the four. */
    wayOf(name) {
      return Object.values(ARROWS)[this.player.data.wording.ways.indexOf(name)];
    }

    get usesCursor() {
      return !this.player.controls.opening.fixed.some((name) => this.wayOf(name));
    }

    /** When the keyboard comes to the board. */
    begin() {
      const { hand, view, controls, data } = this.player;
      if (!this.usesCursor || !hand.targets.length) return;
      this.cursor ??= boxes.middle(hand.targets[0]);
      view.showCursor(this.target);
      controls.say(data.wording.keys, "");
    }

    press(key, isOnBoard) {
      const { player } = this;
      const name = player.data.wording.ways[Object.keys(ARROWS).indexOf(key)];
      if (player.controls.opening.fixed.includes(name)) return player.named(name);
      if (!player.hand) return;
      if (key === "Escape") player.putBack();
      else if (!(key in ARROWS)) this.pick();
      else if (!player.hand.arrow(ARROWS[key])) this.moveCursor(ARROWS[key], isOnBoard);
    }

    get target() {
      return puzzlepress.lowest(this.player.hand.targets, (box) => boxes.apart(boxes.middle(box), this.cursor));
    }

    moveCursor(way, isOnBoard) {
      const { hand, view } = this.player;
      if (!hand.targets.length) return;
      if (!isOnBoard) view.svg.focus({ preventScroll: true });
      const next = this.cursor ? boxes.next(hand.targets, this.cursor, way) : hand.targets[0];
      if (next) this.cursor = boxes.middle(next);
      view.showCursor(this.target);
    }

    pick() {
      const { hand, view, game } = this.player;
      if (!hand.targets.length) return;
      if (hand.picked !== undefined && !hand.handling.hasWalker) {
        this.cursor = boxes.middle(view.boxOf(hand.picked));
        this.player.putBack();
      } else if (this.cursor) hand.tap(hand.pointOn(this.target));
      this.cursor ??= boxes.middle(hand.targets[0]);
      if (!game.position.isGoal && hand.picked === undefined) view.showCursor(this.target);
    }
  };
})();
