// One game of a constraint puzzle: the choices made so far. A move is a variable and a value's position, or no position to clear it.
"use strict";

(() => {
  // Past this many moves, the address holds only the board as it stands. Servers refuse a long one.
  const MOST_RECORDED = 600;

  puzzlepress.ChoiceGame = class {
    constructor(rules) {
      Object.assign(this, { rules, moves: [], discarded: [] });
      this.review();
    }

    /** Works the board out from the moves. */
    review() {
      this.chosen = this.rules.variables.map(() => undefined);
      for (const [variable, position] of this.moves) this.chosen[variable] = position;
      // One that reads few variables says most exactly what is wrong.
      this.broken = this.rules.broken(this.chosen).sort((a, b) => a.scope.length - b.scope.length);
      this.allowed = [];
    }

    get open() {
      return [...this.chosen.keys()].filter((variable) => this.chosen[variable] === undefined);
    }

    get isWon() {
      return !this.open.length && !this.broken.length;
    }

    get canUndo() {
      return this.moves.length + this.discarded.length > 0;
    }

    /** The first broken constraint that reads it. */
    brokenBy(variable) {
      return this.broken.find(({ scope }) => scope.includes(variable));
    }

    latestOf(variables) {
      return this.moves.findLast(([variable]) => variables.includes(variable))[0];
    }

    /** The positions of the values that would break no constraint, with the other variables as they are. */
    allowedFor(variable) {
      if (this.allowed[variable]) return this.allowed[variable];
      const { rules, chosen } = this;
      const testable = rules.constraintsOn[variable].filter(({ scope }) => scope.every((other) => other === variable || chosen[other] !== undefined));
      const fits = (position) => !testable.length || !rules.broken(chosen.with(variable, position), testable).length;
      this.allowed[variable] = [...rules.variables[variable].values.keys()].filter(fits);
      return this.allowed[variable];
    }

    make(variable, position) {
      if (this.chosen[variable] === position) return;
      this.moves.push([variable, position]);
      this.review();
    }

    /** A reset can be undone too. */
    undo() {
      if (this.moves.length) this.moves.pop();
      else [this.moves, this.discarded] = [this.discarded, []];
      this.review();
    }

    reset() {
      [this.moves, this.discarded] = [[], this.moves];
      this.review();
    }

    /** For the page's address. */
    get record() {
      const standing = [...this.chosen.entries()].filter(([, position]) => position !== undefined);
      return (this.moves.length > MOST_RECORDED ? standing : this.moves).map(([variable, position]) => `${variable}-${position ?? ""}`);
    }

    /** False if it had to stop at a move that cannot be made, as when the puzzle has been changed. */
    replay(record) {
      this.moves = [];
      for (const written of record) {
        const [, variable, position] = written.match(/^(\d+)-(\d*)$/) ?? [];
        const isValid = Number(position) < this.rules.variables[Number(variable)]?.values.length;
        if (!isValid) break;
        this.moves.push([Number(variable), position ? Number(position) : undefined]);
      }
      this.review();
      return this.moves.length === record.length;
    }
  };
})();
