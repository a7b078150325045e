// One game: the moves made so far, and every move that could be tried next, with the reason if it would be refused.
"use strict";

(() => {
  /** A move as tried in one position. Most are never looked at, so each part is worked out when it is wanted. */
  class Attempt {
    constructor(game, position, rule, number) {
      Object.assign(this, { game, position, rule, number });
    }

    get name() {
      return this.offered?.name ?? this.plainName;
    }

    /** Without the number that tells two legal moves of one name apart. */
    get plainName() {
      return this.position.write(this.rule.name).trim();
    }

    get offered() {
      return this.game.offeredIn(this.position).get(this.number);
    }

    get isLegal() {
      return Boolean(this.offered) && this.offered.reason === undefined && !this.offered.faulty;
    }

    get cost() {
      return this.offered.cost;
    }

    /** Where it leads, or would if it were allowed. */
    get result() {
      this.after ??= this.game.interpreter.at(this.offered?.state ?? this.position.updated(this.rule.updates));
      return this.after;
    }

    get gestures() {
      this.numbers ??= this.rule.gestures.map((gesture) => gesture.flat(Infinity).map((term) => Number(this.position.value(term))));
      return this.numbers;
    }

    /** Of several refused moves that fit a gesture, the one that came nearest to being allowed was probably meant. */
    get nearness() {
      if (this.position.value(this.rule.guard)) return Infinity;
      return this.rule.needs.findIndex(([, condition]) => !this.position.value(condition));
    }

    get reason() {
      const { wording, reasons } = this.position.data;
      if (this.offered) return this.offered.reason ?? wording.limit;
      const need = this.rule.needs[this.nearness];
      if (need) return this.position.write(reasons[need[0]]);
      return puzzlepress.fill(this.nearness < 0 ? wording.notNow : wording.noChange, { move: this.name });
    }
  }

  puzzlepress.Game = class {
    constructor(interpreter) {
      this.interpreter = interpreter;
      this.history = [{ position: interpreter.start, cost: 0n, move: null }];
      this.offers = new WeakMap();
      this.attempts = new WeakMap();
    }

    get position() {
      return this.history.at(-1).position;
    }

    get length() {
      return { moves: this.history.length - 1, cost: this.history.at(-1).cost };
    }

    offeredIn(position) {
      if (!this.offers.has(position)) this.offers.set(position, new Map(position.moves.map((move) => [move.number, move])));
      return this.offers.get(position);
    }

    attemptsIn(position = this.position) {
      const { moves, ruledOut } = this.interpreter.data;
      if (!this.attempts.has(position)) {
        this.attempts.set(position, [...moves, ...ruledOut].map((rule, number) => new Attempt(this, position, rule, number)));
      }
      return this.attempts.get(position);
    }

    legalIn(position = this.position) {
      const attempts = this.attemptsIn(position);
      return position.moves.map(({ number }) => attempts[number]).filter((move) => move.isLegal);
    }

    make(move) {
      this.history.push({ position: move.result, cost: this.length.cost + move.cost, move });
    }

    rewind(moves) {
      this.history.length = Math.max(1, this.history.length - moves);
    }

    /** The moves' numbers, for the page's address. */
    get record() {
      return this.history.slice(1).map(({ move }) => move.number.toString(36)).join(".");
    }

    /** False if it had to stop at a move that cannot be made, as when the puzzle has been changed. */
    replay(record) {
      this.rewind(Infinity);
      for (const written of record.split(".")) {
        const move = !this.position.isGoal && this.legalIn().find(({ number }) => number.toString(36) === written);
        if (!move) return false;
        this.make(move);
      }
      return true;
    }
  };
})();
