// An author's own cells. Beside any `tap` that they give, a move's gestures are read from how it changes the cells.
"use strict";

(() => {
  const { boxes } = puzzlepress;
  // Refused moves are read too, for their reasons, unless there are more than this.
  const MOST_READ = 1000;
  const MOST_TRIALS = 64;
  const isNumber = (text) => /^-?\d+$/.test(text);
  const sorted = (items) => JSON.stringify([...items].sort());
  const eachToEach = (starts, ends) => starts.flatMap((start) => ends.filter((end) => end !== start).map((end) => [start, end]));

  puzzlepress.hands.cells = class extends puzzlepress.hands.carry {
    /** Each cell's text, or "" where it is drawn empty. */
    cellsIn(position) {
      const { cells, sprites } = position.data;
      this.cells ??= new WeakMap();
      if (!this.cells.has(position)) {
        const shown = new Set(this.handling.pieces.filter((_piece, n) => position.write(sprites[n][1]) === "true"));
        const numeric = new Map([["true", "1"], ["false", "0"]]);
        const textOf = (value) => numeric.get(position.spell(value)) ?? position.spell(value);
        this.cells.set(position, cells.map(({ value }, cell) => (shown.has(cell) ? textOf(value) : "")));
      }
      return this.cells.get(position);
    }

    findRoutes() {
      const attempts = this.game.attemptsIn();
      return attempts.flatMap((move) => {
        const named = move.gestures.filter((cells) => cells.length && cells.every((cell) => cell in this.view.places));
        const isRead = move.isLegal || attempts.length <= MOST_READ;
        const read = isRead ? this.read(move.rule, move.isLegal ? move.position : (this.exampleOf(move.rule) ?? move.position)) : [];
        const routes = named.map((places) => ({ places, isNamed: true }));
        routes.push(...read.filter((places) => !named.length || places.length > 1).map((places) => ({ places, isNamed: !named.length })));
        return routes.map((route) => ({ ...route, move, piece: route.places[0] }));
      });
    }

    /**
     * A pour into a full jug changes nothing, so it shows no gesture. This finds a position in which it does, by trying
     * other values in the cells that the move writes, where those are few and always the same.
     */
    exampleOf(rule) {
      this.examples ??= new Map();
      if (!this.examples.has(rule)) {
        const slots = rule.updates.map(([slot]) => slot);
        const changesAll = (position) => position.updated(rule.updates).every((value, slot) => !slots.includes(slot) || value !== position.state[slot]);
        const telling = this.trials(slots).filter(changesAll);
        this.examples.set(rule, telling.find((position) => position.value(rule.guard)) ?? telling[0]);
      }
      return this.examples.get(rule);
    }

    trials(slots) {
      const { interpreter } = this.game;
      const { state } = interpreter.start;
      const shown = interpreter.data.cells.map(({ slot }) => slot);
      const inUse = [...new Set([...state.filter((_value, slot) => shown.includes(slot)), 0n, 1n, 2n])];
      const valuesEach = Math.floor(MOST_TRIALS ** (1 / slots.length) + 0.01); // a root may fall just short of a whole number
      const values = inUse.slice(0, valuesEach);
      if (values.length < 2 || !slots.every((slot) => shown.filter((other) => other === slot).length === 1)) return [];
      const states = slots.reduce((partial, slot) => partial.flatMap((each) => values.map((value) => each.with(slot, value))), [state]);
      return states.map((each) => interpreter.at(each));
    }

    /** The gestures that would change the cells as this move does: one cell to tap, or two to drag between. */
    read(rule, position) {
      const result = this.game.interpreter.at(position.updated(rule.updates));
      const [before, after] = [position, result].map((each) => this.cellsIn(each));
      const changed = [...before.keys()].filter((cell) => before[cell] !== after[cell]);
      const moved = this.bodies.filter((text) => changed.some((cell) => before[cell] === text));
      if (moved.length) return moved.flatMap((text) => this.shiftOf(text, position, result) ?? []);
      if (changed.length < 2) return changed.map((cell) => [cell]);
      // Matches are taken from the first that goes.
      if (changed.every((cell) => !after[cell])) return [[changed[0]]];
      const [was, is] = [before, after].map((cells) => changed.map((cell) => cells[cell]));
      const undoesItself = result.updated(rule.updates).join() === position.key;
      if (undoesItself && changed.length > 2 && new Set([...was, ...is]).size === 2) return [[this.middleOf(changed)]];
      const areAmounts = [...was, ...is].every((text) => !text || isNumber(text));
      if (sorted(was) === sorted(is) && (undoesItself || !areAmounts || changed.length > 2)) {
        return changed.filter((start) => before[start]).flatMap((start) => eachToEach([start], changed.filter((end) => after[end] === before[start])));
      }
      const isUnique = (text) => text && is.filter((other) => other === text).length === 1;
      const gains = (cell) => (areAmounts ? Number(after[cell]) > Number(before[cell]) : isUnique(after[cell]));
      return this.transfer(changed.filter((cell) => !gains(cell)), changed.filter(gains));
    }

    transfer(losers, gainers) {
      const changed = [...losers, ...gainers];
      if (!losers.length || !gainers.length) return changed.length === 2 ? eachToEach(changed, changed) : [[this.middleOf(changed)]];
      // A jump starts at the far end, and takes what lies between.
      if (gainers.length === 1) return [[puzzlepress.lowest(losers, (cell) => -this.apart(cell, gainers[0])), gainers[0]]];
      return losers.length === 1 ? [losers, ...eachToEach(losers, gainers)] : eachToEach(losers, gainers);
    }

    apart(one, other) {
      return boxes.apart(...[one, other].map((cell) => boxes.middle(this.view.places[cell])));
    }

    middleOf(cells) {
      const spread = (cell) => cells.reduce((sum, other) => sum + this.apart(cell, other), 0);
      return puzzlepress.lowest(cells, spread);
    }

    /** What the author named goes before what was only read. */
    between(start, end) {
      const routes = super.between(start, end);
      const named = routes.filter(({ isNamed, move }) => isNamed && move.isLegal);
      return named.length ? named : routes;
    }

    /** A tap on something that is dragged at other times only picks it up, so that a tap always means the same. */
    needsMoreTaps(options, onward) {
      const isFilled = ({ places }) => !["", "0"].includes(this.cellsIn(this.game.position)[places[0]]);
      if (!options.length) return super.needsMoreTaps(options, onward);
      return onward.some((route) => route.isNamed && (route.move.isLegal || isFilled(route)));
    }

    cellsHolding(text, position) {
      return [...this.cellsIn(position).entries()].filter(([, held]) => held === text).map(([cell]) => cell);
    }

    /** Where each cell of a text goes, if the move takes them all the same way. */
    shiftOf(text, position, result) {
      const [was, is] = [position, result].map((each) => this.cellsHolding(text, each));
      const way = (n) => Object.values(boxes.from(this.view.places[was[n]], this.view.places[is[n]])).map(Math.round).join();
      return was.length === is.length && was.every((_cell, n) => way(n) === way(0)) ? was.map((cell, n) => [cell, is[n]]) : null;
    }

    /** The texts whose cells are one piece, such as a car: there are several, and no move here or at the start separates them. */
    get bodies() {
      const { game } = this;
      const holdsTogether = (text, position) => game.legalIn(position).every((move) => this.shiftOf(text, position, move.result));
      if (this.bodiesOf !== game.position) {
        this.bodiesOf = game.position;
        const repeated = new Set(this.cellsIn(game.position).filter((text, cell, texts) => text && texts.indexOf(text) !== cell));
        this.knownBodies = [...repeated].filter((text) => [game.position, game.interpreter.start].every((position) => holdsTogether(text, position)));
      }
      return this.knownBodies;
    }

    bodyOf(piece) {
      const text = this.cellsIn(this.game.position)[piece];
      return this.bodies.includes(text) ? this.cellsHolding(text, this.game.position) : [piece];
    }

    motionOf(move) {
      return [this.read(move.rule, move.position).some((places) => places.length > 1) ? "glide" : "fade"];
    }
  };
})();
