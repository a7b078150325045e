// A puzzle's controls. The rules and the other scripts load when a reader comes near, and what is done meanwhile waits.
"use strict";

(() => {
  const HAND_SCRIPTS = ["hand", "sliding", "carrying", "own_cells", "ferrying", "patterns", "spelling"];
  const MOVE_SCRIPTS = ["boxes", "game", "hints", "coach", "board_view", "board_motion", "board_keys", ...HAND_SCRIPTS, "player"];
  const CHOICE_SCRIPTS = ["boxes", "constraint_rules", "choice_game", "choice_view", "choice_coach", "choice_player"];
  const PICKING_KEYS = ["Enter", " ", "Escape"];

  const newButton = (textContent, onclick, className = "") => puzzlepress.element("button", { type: "button", textContent, onclick, className });

  /** A subclass names its `scripts`, makes the player once they are here, and says which drags and keys are its own. */
  class Controls {
    constructor(figure) {
      this.figure = figure;
      this.opening = JSON.parse(figure.dataset.opening);
      this.board = figure.querySelector(".field .board, .map > svg");
      this.bar = puzzlepress.copyOfControls("player");
      this.waiting = [];
      this.part(".tally").textContent = this.opening.tally;
      if (!this.opening.hints) this.part("[data-do=hint]").remove();
      this.say(this.opening.invitation, "");
      figure.querySelector(".panel").append(this.bar);

      puzzlepress.onButtons(this.bar, { undo: () => this.send("undo"), reset: () => this.send("reset"), hint: () => this.send("hint") });
      figure.addEventListener("keydown", (event) => this.onKey(event));
      for (const event of ["pointerover", "focusin"]) figure.addEventListener(event, () => this.load(), { once: true });
      if (this.board) this.listenToBoard();
      // A finger gives no warning, and its first stroke must already be told from a scroll.
      if (this.board && navigator.maxTouchPoints) new IntersectionObserver(([seen]) => seen.isIntersecting && this.load()).observe(figure);
      if (puzzlepress.savedGames.get(figure.id)) this.send("resume", puzzlepress.savedGames.get(figure.id));
    }

    listenToBoard() {
      const { board } = this;
      Object.assign(board, { tabIndex: 0, role: "application" }).classList.add("playable");
      board.addEventListener("focus", () => board.matches(":focus-visible") && this.send("focus"));
      const gestures = new puzzlepress.Gestures(board, this);
      board.addEventListener("pointermove", (event) => {
        if (!event.buttons) this.player?.hover(gestures.pointOf(event));
      });
    }

    part(selector) {
      return this.bar.querySelector(selector);
    }

    send(action, ...values) {
      if (this.player) return this.player.act(action, ...values);
      this.waiting.push([action, ...values]);
      this.load();
    }

    async load() {
      if (this.player || this.isLoading) return;
      this.isLoading = true;
      try {
        const [data] = await Promise.all([puzzlepress.load(this.figure.dataset.script), puzzlepress.loadScripts(this.scripts)]);
        this.player = await this.makePlayer(data);
      } catch (failure) {
        if (!(failure instanceof Event)) throw failure; // only a file that did not load gives an event
        if (this.waiting.splice(0).length) this.sayNotLoaded();
      } finally {
        this.isLoading = false;
      }
      for (const action of this.waiting.splice(0)) this.player.act(...action);
    }

    sayNotLoaded() {
      this.say(this.bar.dataset.failed, "refusal");
    }

    /** Each choice is a label, and what pressing it does. */
    say(sentence, look = "news", choices = [], lookOfChoices = "primary") {
      Object.assign(this.part(".sentence"), { textContent: sentence, className: `sentence ${look}` });
      const buttons = choices.map(([label, onclick]) => newButton(label, onclick, lookOfChoices));
      const wasOnMoves = this.part(".moves").contains(document.activeElement);
      this.bar.classList.toggle("choosing", choices.length > 0);
      this.keepingFocus(() => this.part(".choices").replaceChildren(...buttons));
      if (wasOnMoves && choices.length) this.part(".status").focus({ preventScroll: true });
      this.neverShrink(this.part(".status"));
      this.neverShrink(this.part(".options"));
    }

    /** The focus of a button that goes is passed to something on which a stray Enter does no harm. */
    keepingFocus(change) {
      const focused = this.bar.contains(document.activeElement) && document.activeElement;
      change();
      if (!focused || focused.isConnected) return;
      const next = this.part(".moves button") ?? this.part(".status");
      next.focus({ preventScroll: true });
    }

    /** So that the page below does not jump up and down with each move. */
    neverShrink(element) {
      if (this.player) element.style.minHeight = `${element.getBoundingClientRect().height}px`;
    }
  }

  class MoveControls extends Controls {
    constructor(figure) {
      super(figure);
      const { fixed, legal } = this.opening;
      this.listMoves(fixed.length ? fixed : legal, legal.map((name) => this.labelOf(name)));
    }

    get scripts() {
      return MOVE_SCRIPTS;
    }

    makePlayer(data) {
      return new puzzlepress.Player(this, data);
    }

    /** Whether a drag from this point is ours. Until the rules are here, any piece may be able to move. */
    wants(point, way) {
      if (this.player) return this.player.wants(point, way);
      return [...this.board.querySelectorAll("[data-piece], .spot.start")].some((piece) => {
        const { x, y, width, height } = piece.getBBox();
        return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
      });
    }

    onKey(event) {
      const isLetter = /^[\p{L}\p{N}]$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
      if (isLetter && this.player?.hand?.type) return this.send("type", event.key);
      const moves = event.key.startsWith("Arrow") && (this.board || this.opening.fixed.length);
      const picks = event.target === this.board && PICKING_KEYS.includes(event.key);
      if (event.altKey || event.ctrlKey || event.metaKey || !(moves || picks)) return;
      event.preventDefault();
      this.send("key", event.key, event.target === this.board);
    }

    /** Buttons that stay are not made again, so that they keep the focus. */
    listMoves(names, legal) {
      const list = this.part(".moves");
      const unchanged = names.length === list.children.length && names.every((name, n) => list.children[n].textContent === name);
      const button = (name) => newButton(name, () => this.send("named", name));
      if (!unchanged) this.keepingFocus(() => list.replaceChildren(...names.map(button)));
      names.forEach((name, n) => (list.children[n].className = legal.includes(name) ? "" : "banned"));
      this.neverShrink(this.part(".options"));
    }

    /** Where the buttons are fixed, legal moves of one name share one, and “push left” is made by “left”. */
    labelOf(name) {
      const { fixed } = this.opening;
      return puzzlepress.lowest(fixed.filter((label) => name.includes(label)), (label) => -label.length) ?? name;
    }

    markHinted(name) {
      for (const button of this.part(".moves").children) button.classList.toggle("hinted", button.textContent === name);
    }
  }

  /** For a constraint puzzle. Its keypad stands under the board. */
  class ChoiceControls extends Controls {
    constructor(figure) {
      super(figure);
      const template = figure.querySelector(".field > template");
      this.keypad = template.content.firstElementChild.cloneNode(true);
      this.list = this.keypad.querySelector("select");
      template.replaceWith(this.keypad);
      this.part(".moves").hidden = true;
      puzzlepress.onButtons(this.keypad, {
        value: (key) => this.send("pressKey", Number(key.value)),
        erase: () => this.send("erase"),
        pencil: () => this.send("switchPencil"),
      });
      this.list?.addEventListener("change", () => this.send("pickFromList", this.list.selectedIndex));
    }

    get scripts() {
      return CHOICE_SCRIPTS;
    }

    async makePlayer(data) {
      return new puzzlepress.ChoicePlayer(this, data, data.hints && (await puzzlepress.unpack(data.hints.solutions)));
    }

    /** The opening board has nothing to drag. */
    wants(point, way) {
      return Boolean(this.player?.wants(point, way));
    }

    onKey(event) {
      const { key, target } = event;
      if (event.altKey || event.ctrlKey || event.metaKey || target === this.list) return;
      const picks = target === this.board && PICKING_KEYS.includes(key);
      if (!(picks || /^(Arrow.+|Backspace|Delete|[\p{L}\p{N}-])$/u.test(key))) return;
      event.preventDefault();
      this.send("key", key);
    }
  }

  puzzlepress.setUpEach("figure.play", (figure) => (figure.matches(".constraints") ? new ChoiceControls(figure) : new MoveControls(figure)));
})();
