// What the player says of a game: a dead end, a hint, and how a win compares with the best.
"use strict";

(() => {
  // A move is shown for less time in a long route, so that the whole takes about so long.
  const WATCHING = { slowest: 850, quickest: 120, whole: 25_000 };

  puzzlepress.Coach = class {
    constructor(player) {
      const { game, controls, data } = player;
      Object.assign(this, { player, game, controls, wording: data.wording, interruptions: 0 });
      this.hints = data.hints && new puzzlepress.Hints(game, data.hints);
    }

    /** The reader has done something, so a route being shown stops, and what was about to be said is stale. */
    interrupt() {
      clearTimeout(this.nextWatched);
      this.interruptions++;
    }

    async withHints(callback, onFailure = () => this.controls.sayNotLoaded()) {
      const { hints, interruptions } = this;
      if (!hints.distanceOf) await hints.load().catch(onFailure);
      if (hints.distanceOf && interruptions === this.interruptions) callback();
    }

    comment() {
      const { game, hints, wording } = this;
      const { move } = game.history.at(-1);
      if (game.position.isGoal) return this.tellWin();
      if (!game.legalIn().length) this.adviseUndoing(wording.stuck, wording.undoAtLeast, this.movesSinceAChoice);
      else if (move) this.controls.say(puzzlepress.fill(wording.made, { move: this.player.describe(move) }), "");
      else this.player.invite();
      if (!move || !hints?.knowsEveryState || hints.isUnsolvable) return;
      const tellIfDead = () => hints.movesAstray && this.adviseUndoing(wording.dead, wording.undo, hints.movesAstray);
      this.withHints(tellIfDead, () => {});
    }

    get movesSinceAChoice() {
      const { history } = this.game;
      const choice = history.findLastIndex(({ position }) => this.game.legalIn(position).length > 1);
      return choice < 0 ? 0 : history.length - 1 - choice;
    }

    adviseUndoing(sentence, advice, moves) {
      if (!moves) return this.controls.say(sentence);
      const goBack = [this.wording.goBack, () => this.player.act("undo", moves)];
      this.controls.say(puzzlepress.sentences(sentence, puzzlepress.wording(advice, { count: moves })), "news", [goBack]);
    }

    hint() {
      if (this.hints.isUnsolvable) this.controls.say(this.wording.unsolvable);
      else this.withHints(() => this.tellHint());
    }

    tellHint() {
      const { hints, wording, controls } = this;
      const { next } = hints;
      const move = next?.move ?? (hints.knowsEveryState ? null : hints.moveBack);
      if (!move) return this.adviseUndoing(hints.knowsEveryState ? wording.dead : wording.offRoute, wording.undo, hints.movesAstray);
      // Off a proved route, the way back to it need not be the best from here.
      const isProved = hints.knowsEveryState || (hints.best.proved && !hints.movesAstray);
      const sentence = next ? wording[isProved ? "hint" : "foundHint"] : wording.rejoin;
      controls.say(puzzlepress.fill(sentence, { move: this.player.describe(move), length: next && this.player.lengthOf(next.length) }));
      this.player.hand?.point(move);
      controls.markHinted(controls.labelOf(move.name));
    }

    tellWin() {
      const { wording, game, player, controls } = this;
      const best = this.hints?.best;
      const solved = puzzlepress.fill(wording.solved, { length: player.lengthOf(game.length) });
      if (!best) return controls.say(solved);
      if (game.length.cost <= best.cost) return controls.say(puzzlepress.sentences(solved, best.proved ? wording.perfect : wording.unbeaten));
      const provedBetter = player.data.priced ? wording.cheaper : wording.shorter;
      const amounts = { length: player.lengthOf(best), cost: game.interpreter.amount(best.cost) };
      const comparison = puzzlepress.fill(best.proved ? provedBetter : wording.foundBetter, amounts);
      controls.say(puzzlepress.sentences(solved, comparison), "news", [[wording.watch, () => this.withHints(() => this.watch())]]);
    }

    watch() {
      const { game, player, hints, wording, controls } = this;
      const pause = puzzlepress.clamp(WATCHING.whole / hints.best.moves, WATCHING.quickest, WATCHING.slowest);
      const step = () => {
        if (!player.figure.isConnected) return;
        const { move } = hints.next;
        const motion = player.hand?.motionOf(move);
        game.make(move);
        player.show(motion);
        goOn();
      };
      const goOn = () => {
        if (game.position.isGoal) return controls.say(puzzlepress.fill(wording.watched, { length: player.lengthOf(game.length) }));
        controls.say(wording.watching);
        this.nextWatched = setTimeout(step, pause);
      };
      // The address keeps the reader's own game, until they make a move of this one.
      game.rewind(Infinity);
      player.show();
      goOn();
    }
  };
})();
