// Fills in the board of a constraint puzzle. Taps, drags, keys and buttons all come through here.
"use strict";

(() => {
  const { fill } = puzzlepress;
  // Keys pressed within this time of each other spell one value, such as 12.
  const TYPING_MILLISECONDS = 1200;
  // In the board's units. A drag that ends this near its start was a shaky tap.
  const TREMOR = 8;
  // In a saved game, before the moves.
  const PENCIL = "p";

  puzzlepress.ChoicePlayer = class {
    constructor(controls, data, solutions) {
      Object.assign(this, { controls, figure: controls.figure, wording: data.wording, hasPencil: false });
      this.rules = new puzzlepress.ConstraintRules(data);
      this.game = new puzzlepress.ChoiceGame(this.rules);
      this.view = new puzzlepress.ChoiceView(controls.board, this.rules);
      this.coach = new puzzlepress.ChoiceCoach(this, solutions);
      this.show();
    }

    /** Everything that the reader does comes in here. */
    act(action, ...values) {
      if (action !== "key") this.typing = null;
      if (!["press", "focus"].includes(action)) this.hinted = null;
      this[action](...values);
      this.show();
    }

    /** The variable that the cursor is on. */
    get selected() {
      return this.cursor?.variable;
    }

    isTaken(spot) {
      return spot?.position !== undefined && this.game.chosen[spot.variable] === spot.position;
    }

    /** A value that is taken can be slid along its row, unless a finger may be scrolling. */
    wants(point, way) {
      return this.isTaken(this.view.spotAt(point)) && (!way || (Math.abs(way.x) > Math.abs(way.y) && !this.view.scrolls));
    }

    hover(point) {
      const spot = this.view.spotAt(point);
      this.view.svg.classList.toggle("over-place", spot?.variable !== undefined);
    }

    press() {
      this.usesKeys = false;
    }

    tap(point) {
      this.cursor = this.view.spotAt(point);
      if (this.cursor?.position !== undefined) this.toggle(this.cursor.position);
      else this.tellCursor();
    }

    grab(point) {
      this.grabbedAt = point;
      this.cursor = this.view.spotAt(point);
    }

    drag(by) {
      const targets = this.view.targets[this.selected];
      if (targets?.length) this.held = this.view.nearest(targets, { x: this.grabbedAt.x + by.x, y: this.grabbedAt.y + by.y });
    }

    drop(by) {
      const { held } = this;
      this.cancel();
      if (!held) return;
      if (Math.hypot(by.x, by.y) < TREMOR) return this.tap(this.grabbedAt);
      this.choose(held.variable, held.position);
    }

    cancel() {
      this.held = null;
    }

    focus() {
      this.usesKeys = true;
      this.cursor ??= this.view.spots[0];
      if (!this.game.isWon && !this.hinted) this.controls.say(this.wording.keys, "");
    }

    key(key) {
      const way = puzzlepress.Gestures.ARROWS[key];
      const { typing } = this;
      this.usesKeys = true;
      this.typing = null;
      if (way) this.moveCursor(way);
      else if (key === "Escape") this.putDown();
      else if (key === "Backspace" || key === "Delete") this.erase();
      else if (key === "Enter" || key === " ") this.enter();
      else if (this.hasSelection()) this.type(key, typing);
    }

    moveCursor(way) {
      const { boxes } = puzzlepress;
      const { view, cursor } = this;
      view.svg.focus({ preventScroll: true });
      this.cursor = cursor ? (boxes.next(view.spots, boxes.middle(cursor), way) ?? cursor) : view.spots[0];
      view.reveal(this.cursor);
      view.follow(this.cursor, this.controls.bar);
      this.tellCursor();
    }

    putDown() {
      this.cursor = undefined;
      this.coach.comment();
    }

    /** On a cell, it goes through the values in turn. */
    enter() {
      if (!this.hasSelection()) return;
      const { variable, position } = this.cursor;
      if (position !== undefined) return this.toggle(position);
      const next = (this.game.chosen[variable] ?? -1) + 1;
      this.choose(variable, next < this.rules.variables[variable].values.length ? next : undefined);
    }

    /** A value is typed whole, or by its first letters. `before` is what the last key began. */
    type(key, before) {
      const { game, selected } = this;
      const { name, values } = this.rules.variables[selected];
      const spellings = values.map((value) => value.toLowerCase());
      const find = (text) => (spellings.includes(text) ? spellings.indexOf(text) : spellings.findIndex((value) => value.startsWith(text)));
      const goesOn = before?.until > Date.now() && find(before.text + key.toLowerCase()) >= 0;
      const text = (goesOn ? before.text : "") + key.toLowerCase();
      if (find(text) < 0 && key === "0") return this.erase();
      if (find(text) < 0) return this.controls.say(fill(this.wording.noSuchValue, { variable: name, value: key }), "refusal");
      if (goesOn && game.moves.length > before.moves) game.undo();
      this.typing = { text, moves: game.moves.length, until: Date.now() + TYPING_MILLISECONDS };
      this.choose(selected, find(text));
    }

    pressKey(position) {
      if (this.hasSelection(this.selectedCell)) this.toggle(position);
    }

    /** The list's first item is no value. */
    pickFromList(index) {
      if (this.hasSelection(this.selectedCell)) this.choose(this.selected, index ? index - 1 : undefined);
    }

    erase() {
      if (this.hasSelection()) this.choose(this.selected, undefined);
    }

    /** The selected variable, if it is one that the keypad serves. */
    get selectedCell() {
      return this.view.cells[this.selected]?.length ? this.selected : null;
    }

    /** Says why, if it has none. */
    hasSelection(variable = this.selected ?? null) {
      if (this.cursor?.given) this.controls.say(fill(this.wording.given, this.cursor.given), "refusal");
      else if (variable === null) this.controls.say(this.wording.whichVariable);
      return variable !== null;
    }

    tellCursor() {
      const { cursor, game, wording, controls } = this;
      if (!cursor || game.isWon) return this.coach.comment();
      if (cursor.given) return controls.say(fill(wording.given, cursor.given), "");
      const { variable, position = game.chosen[variable] } = cursor;
      if (position === undefined) return controls.say(fill(wording.whichValue, { variable: this.rules.variables[variable].name }), "");
      if (position === game.chosen[variable] && game.brokenBy(variable)) return this.coach.comment(variable);
      controls.say(this.rules.choiceText(variable, position), "");
    }

    toggle(position) {
      this.choose(this.selected, this.game.chosen[this.selected] === position ? undefined : position);
    }

    choose(variable, position) {
      this.game.make(variable, position);
      if (this.cursor?.position !== undefined) this.cursor = this.view.targets[variable][position] ?? this.cursor;
      this.changed(variable);
    }

    hint() {
      const hinted = this.coach.hint(this.selectedCell);
      if (!hinted) return;
      this.hinted = hinted;
      this.cursor = this.view.spotsOf(hinted.variable, hinted.position)[0];
      this.view.reveal(this.cursor);
    }

    /** Does as the hint says. The cursor goes, so that the next hint is free to choose its place. */
    accept(variable, position) {
      this.cursor = undefined;
      this.choose(variable, position);
    }

    undo() {
      const [variable] = this.game.moves.at(-1) ?? [];
      this.game.undo();
      this.cursor = variable === undefined ? undefined : this.view.spotsOf(variable, this.game.chosen[variable] ?? 0)[0];
      this.changed(variable);
    }

    reset() {
      this.game.reset();
      this.cursor = undefined;
      this.save();
      this.controls.say(this.wording.emptied, "");
    }

    switchPencil() {
      this.hasPencil = !this.hasPencil;
      this.changed();
      if (this.hasPencil && !this.game.isWon) this.controls.say(puzzlepress.sentences(this.wording.pencilled, this.coach.wipeOut), "");
    }

    resume(saved) {
      const record = saved.split(".");
      this.hasPencil = record[0] === PENCIL;
      if (this.game.replay(record.slice(this.hasPencil ? 1 : 0))) this.coach.comment(this.game.moves.at(-1)?.[0]);
      else this.controls.say(this.wording.stale);
    }

    changed(variable) {
      this.save();
      this.coach.comment(variable);
    }

    save() {
      puzzlepress.savedGames.set(this.figure.id, [...(this.hasPencil ? [PENCIL] : []), ...this.game.record].join("."));
    }

    show() {
      const { game, view, figure, controls, held, hinted } = this;
      const hasLeft = this.hasPencil && ((variable, position) => game.allowedFor(variable).includes(position));
      view.show(held ? game.chosen.with(held.variable, held.position) : game.chosen, hasLeft);
      const showsCursor = this.usesKeys || (this.cursor?.position === undefined && !game.isWon);
      view.mark({
        lit: game.isWon ? null : this.selectedCell,
        clashes: held ? [] : view.clashes(game),
        hinted: hinted ? view.spotsOf(hinted.variable, hinted.position) : [],
        cursor: held ?? (showsCursor && this.cursor),
      });
      figure.dataset.state = view.svg.ariaLabel = this.rules.text(game.chosen);
      figure.classList.toggle("won", game.isWon);
      const brokenClues = game.broken.map(({ clue }) => clue);
      figure.querySelectorAll(".clues > li").forEach((item, number) => item.classList.toggle("broken", brokenClues.includes(number)));
      const total = game.chosen.length;
      controls.part(".tally").textContent = puzzlepress.wording(this.wording.tally, { filled: total - game.open.length, total });
      const isOff = { undo: !game.canUndo, reset: !game.moves.length, hint: game.isWon };
      for (const button of controls.bar.querySelectorAll("[data-do]")) button.ariaDisabled = String(isOff[button.dataset.do]);
      this.showKeypad();
    }

    showKeypad() {
      const { game, selectedCell: variable, hinted } = this;
      const { keypad, list } = this.controls;
      const taken = game.chosen[variable];
      const isBanned = (position) => this.hasPencil && variable !== null && !game.allowedFor(variable).includes(position);
      keypad.querySelector("[data-do=pencil]").ariaPressed = String(this.hasPencil);
      keypad.querySelectorAll("[data-do=value]").forEach((key, position) => {
        key.ariaPressed = String(position === taken);
        key.classList.toggle("banned", position !== taken && isBanned(position));
        key.classList.toggle("hinted", variable !== null && position !== taken && position === hinted?.position);
      });
      if (!list) return;
      const { name, values } = this.rules.variables[variable] ?? { values: [] };
      const labels = [name ? `${name} = ?` : "", ...values.map((value, position) => (isBanned(position) ? `${value} ✗` : value))];
      // A list that is made again would close under the reader's hand.
      if (labels.join() !== this.listed) list.replaceChildren(...labels.map((label) => new Option(label)));
      this.listed = labels.join();
      Object.assign(list, { disabled: variable === null, selectedIndex: (taken ?? -1) + 1 });
    }
  };
})();
