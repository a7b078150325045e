// Lets the reader play a puzzle. Its data loads at the first tap.
"use strict";

(() => {
  class Player {
    constructor(figure) {
      this.figure = figure;
      this.board = figure.querySelector(".board");
      this.bar = puzzlepress.controls("player");
      this.words = this.bar.dataset;
      this.invitation = this.board ? this.words.invite : this.words.choose;
      this.history = [];
      figure.querySelector(".panel").append(this.bar);
      this.say(this.invitation);

      puzzlepress.onButtons(this.bar, {
        start: async () => {
          await this.start();
          this.part(".moves button")?.focus({ preventScroll: true });
        },
        undo: () => this.rewind(this.history.length - 1),
        reset: () => this.rewind(1),
        hint: () => this.hint(),
      });
      const firstTap = async (event) => {
        if (this.interpreter) return;
        await this.start();
        this.gestures?.tap(this.gestures.pointOf(event));
      };
      this.board?.addEventListener("click", firstTap);
      figure.querySelector(".map")?.addEventListener("click", async (event) => {
        await this.start();
        const move = this.moves?.find(({ state }) => state.join() === event.target.closest(".spot")?.dataset.state);
        if (move) this.make(move);
      });
      figure.addEventListener("keydown", (event) => this.onKey(event));
    }

    part(selector) {
      return this.bar.querySelector(selector);
    }

    say(message, values) {
      this.part(".sentence").textContent = values ? puzzlepress.fill(message, values) : message;
    }

    get now() {
      return this.history.at(-1);
    }

    start() {
      this.started ??= puzzlepress.load(this.figure.dataset.script).then(
        (data) => this.begin(data),
        () => this.say(this.words.failed),
      );
      return this.started;
    }

    begin(data) {
      this.interpreter = new puzzlepress.RulesInterpreter(data);
      this.figure.classList.add("playing");
      for (const button of this.bar.querySelectorAll("[data-do]")) {
        button.hidden = button.dataset.do === "start" || (button.dataset.do === "hint" && !("hints" in this.figure.dataset));
      }
      if (this.board) {
        const onTap = (usable) => this.say(usable ? this.invitation : this.words.illegal);
        this.gestures = new puzzlepress.Gestures(this.board, data.anyOrder, (move) => this.make(move), onTap);
      }
      this.history = [{ position: this.interpreter.start, cost: 0n }];
      this.show();
    }

    make(move) {
      if (move.reason !== undefined || move.faulty) {
        this.say(this.words.forbidden, { reason: move.reason ?? this.words.limit });
        return;
      }
      this.history.push({ position: this.interpreter.at(move.state), cost: this.now.cost + move.cost });
      this.show();
    }

    rewind(length) {
      this.history.length = Math.max(1, length);
      this.show();
    }

    onKey(event) {
      const way = this.words[event.key.match(/^Arrow(\w+)/)?.[1].toLowerCase()];
      const move = way && this.moves?.find(({ name }) => name === way || name === puzzlepress.fill(this.words.push, { way }));
      if (!move) return;
      event.preventDefault();
      this.make(move);
    }

    hint() {
      const { position } = this.now;
      const move = this.interpreter.bestMove(position);
      if (!move) {
        this.say(this.interpreter.data.complete ? this.words.dead : this.words.unknown);
        return;
      }
      this.say(this.words.hint, { move: move.name, moves: puzzlepress.number(this.interpreter.distances.get(position.key).moves) });
      this.gestures?.choose([], this.moves.find(({ name }) => name === move.name).taps);
      for (const button of this.part(".moves").children) button.classList.toggle("hinted", button.textContent === move.name);
    }

    show() {
      const { position, cost } = this.now;
      const best = this.interpreter.distances.get(this.interpreter.start.key);
      this.moves = position.isGoal ? [] : position.moves;
      this.figure.classList.toggle("won", position.isGoal);
      this.part("[data-do=hint]").ariaDisabled = String(position.isGoal);
      this.part("[data-do=undo]").ariaDisabled = this.part("[data-do=reset]").ariaDisabled = String(this.history.length === 1);

      const { count, spent, best: optimum } = this.words;
      const tally = [count, this.interpreter.data.priced && spent, best && optimum].filter(Boolean).join(" · ");
      const amounts = { cost: this.interpreter.amount(cost), best: best && this.interpreter.amount(best.cost) };
      this.part(".tally").textContent = puzzlepress.fill(tally, { moves: puzzlepress.number(this.history.length - 1), ...amounts });
      if (position.isGoal) this.say(best?.cost === cost ? this.words.perfect : this.words.solved);
      else this.say(this.moves.some((move) => move.reason === undefined) ? this.invitation : this.words.stuck);
      this.listMoves();
      this.draw(position);
    }

    listMoves() {
      const list = this.part(".moves");
      const hadFocus = list.contains(document.activeElement);
      const buttons = this.moves.map((move) =>
        puzzlepress.element("button", {
          type: "button",
          textContent: move.name,
          className: move.reason === undefined && !move.faulty ? "" : "banned",
          onclick: () => this.make(move),
        }),
      );
      list.replaceChildren(...buttons);
      if (hadFocus) (buttons[0] ?? this.part("[data-do=undo]")).focus({ preventScroll: true });
    }

    draw(position) {
      puzzlepress.mark([this.figure, ...document.querySelectorAll(`.state-graph[data-puzzle="${this.figure.dataset.puzzle}"]`)], position.key);
      this.figure.dataset.state = position.text;
      this.figure.querySelector(".state-text")?.replaceChildren(position.text);
      for (const spot of this.figure.querySelectorAll(".spot")) {
        spot.classList.toggle("reachable", this.moves.some(({ state }) => state.join() === spot.dataset.state));
      }
      if (!this.board) return;
      const sprites = position.sprites;
      this.board.innerHTML = this.board.parentElement.dataset.background + sprites.join("");
      this.board.ariaLabel = position.text;
      for (const move of this.moves.filter(({ taps }) => !taps.length)) {
        const after = this.interpreter.at(move.state).sprites;
        Object.assign(move, { guessed: true, taps: this.interpreter.data.areas.filter((_area, n) => after[n] !== sprites[n]) });
      }
      this.gestures.offer(this.moves);
    }
  }

  for (const figure of document.querySelectorAll("figure.play")) new Player(figure);
})();
