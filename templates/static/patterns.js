// Pieces on a grid. A move carries one from cell to cell, or turns some over where they lie.
"use strict";

puzzlepress.hands.pattern = class extends puzzlepress.hands.carry {
  /** A move has a pattern for each thing that may lie there, and only those that fit, and that end differently, are worth offering. */
  optionsAmong(routes) {
    const legal = routes.map(({ move }) => move).filter((move) => move.isLegal);
    return legal.filter((move, n) => legal.findIndex(({ result }) => result.key === move.result.key) === n);
  }

  judge(routes, piece) {
    const options = this.optionsAmong(routes);
    this.player.judge(options.length ? options : routes.map(({ move }) => move), piece);
  }

  /** A tap on the middle one of several cells changes them at once. */
  needsMoreTaps(options, onward) {
    const isTapped = (move) => move.gestures.some((gesture) => gesture.length === 2);
    return onward.some(({ move }) => move.isLegal && !(options.length && isTapped(move)));
  }

  /** A piece that jumps is not the nearest of its sort to where it lands, so the animation must be told. */
  motionOf(move) {
    const [[, start, end]] = move.gestures;
    const isCarried = end !== undefined && !move.result.sprites[start] !== !move.position.sprites[start];
    return isCarried ? ["glide", { start, end }] : ["fade"];
  }
};
