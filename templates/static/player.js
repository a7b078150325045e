// Makes, refuses and undoes moves. The hands and the buttons all come through here.
"use strict";

(() => {
  puzzlepress.Player = class {
    constructor(controls, data) {
      const { figure, board } = controls;
      Object.assign(this, { controls, figure, data, wording: data.wording });
      this.interpreter = new puzzlepress.RulesInterpreter(data);
      this.game = new puzzlepress.Game(this.interpreter);
      this.coach = new puzzlepress.Coach(this);
      this.keys = new puzzlepress.BoardKeys(this);
      if (board) {
        this.view = board.matches(".board") ? puzzlepress.BoardView.forScene(board, data.handling) : puzzlepress.BoardView.forMap(board);
        this.view.show(this.game.position);
      }
      if (board && data.handling.manner) this.hand = new puzzlepress.hands[data.handling.manner](this);
      this.listMoves();
    }

    /** Everything that the reader does comes in here. */
    act(action, ...values) {
      this.coach.interrupt();
      this[action](...values);
    }

    get canMove() {
      return Boolean(this.hand) && !this.game.position.isGoal;
    }

    wants(point, way) {
      return this.canMove && this.hand.wants(point, way);
    }

    hover(point) {
      const isOverPiece = this.wants(point);
      this.view.svg.classList.toggle("over-piece", isOverPiece);
      this.view.svg.classList.toggle("over-place", !isOverPiece && this.canMove && this.view.placeAt(point) !== undefined);
    }

    press() {
      this.view.finishMoving();
      this.view.showCursor(null);
    }

    /** A drag that began before the rules had loaded may turn out to hold nothing. */
    grab(point) {
      this.grabbedAt = point;
      this.isHolding = this.wants(point);
      if (this.isHolding) this.hand.grab(point);
    }

    drag(by) {
      if (this.isHolding) this.hand.drag(by);
    }

    drop(by) {
      if (!this.isHolding) return;
      if (!this.hand.isTremor(by)) return this.hand.drop(by);
      this.draw(this.game.position);
      this.hand.tap(this.grabbedAt);
    }

    focus() {
      if (this.canMove) this.keys.begin();
    }

    cancel() {
      if (this.isHolding) this.putBack();
    }

    tap(point) {
      if (this.canMove) this.hand.tap(point);
    }

    hint() {
      this.letGo();
      this.coach.hint();
    }

    key(key, isOnBoard) {
      if (!this.game.position.isGoal) this.keys.press(key, isOnBoard);
    }

    type(letter) {
      if (this.canMove) this.hand.type(letter);
    }

    named(name) {
      if (this.game.position.isGoal) return;
      const legal = this.game.legalIn().filter((move) => this.controls.labelOf(move.name) === name);
      const way = this.keys.wayOf(name);
      if (!legal.length && way && this.hand?.arrow(way)) return;
      this.judge(legal.length ? legal : this.game.attemptsIn().filter((move) => move.name === name));
    }

    resume(record) {
      const fits = this.game.replay(record);
      this.show();
      if (!fits) this.say(this.wording.stale);
    }

    undo(moves = 1) {
      const { move } = this.game.history.at(-1);
      this.game.rewind(moves);
      this.changed(move && moves === 1 ? this.hand?.motionOf(move).slice(0, 1) : ["glide"]);
    }

    reset() {
      this.undo(Infinity);
    }

    /** Of the moves that fit a gesture: makes the legal one, asks which if there are several, or says why there is none. */
    judge(moves, piece) {
      const legal = [...new Set(moves.filter((move) => move.isLegal))];
      if (legal.length === 1) return this.make(legal);
      if (legal.length) {
        this.putBack();
        return this.offerMoves(this.wording.which, legal);
      }
      const nearest = puzzlepress.lowest(moves, (move) => -move.nearness);
      const isVague = !nearest || (nearest.nearness < 0 && this.hand && this.data.handling.manner !== "cells");
      this.refuse(isVague ? this.data.handling.noSuchMove : nearest.reason, piece);
    }

    make(moves) {
      const motion = this.hand?.motionOf(moves.at(-1));
      for (const move of moves) this.game.make(move);
      this.changed(motion);
    }

    refuse(reason, piece) {
      this.putBack();
      this.tellRefusal(reason, piece);
    }

    refusal(reason) {
      return puzzlepress.fill(this.wording.refused, { reason: puzzlepress.withoutFullStop(reason) });
    }

    tellRefusal(reason, piece, instead = []) {
      this.offerMoves(this.refusal(reason), instead, "refusal");
      const sprite = this.view?.spriteOf(piece);
      if (sprite) puzzlepress.shake(sprite.element);
    }

    offerMoves(sentence, moves, look = "news") {
      const choose = (move) => () => this.act("judge", [move]);
      this.controls.say(sentence, look, moves.map((move) => [move.name, choose(move)]));
    }

    say(sentence) {
      this.controls.say(sentence);
    }

    invite() {
      this.controls.say(this.controls.opening.invitation, "");
    }

    putBack() {
      this.letGo();
      this.invite();
    }

    letGo(motion = ["glide"]) {
      this.isHolding = false;
      this.hand?.release();
      this.view?.mark();
      this.draw(this.game.position, motion);
    }

    draw(position, [motion, details] = ["glide"]) {
      if (this.view) puzzlepress.animateBoard(this.view, this.view.show(position), motion, details);
    }

    /** Moves a piece that is not in hand, without a change of position. */
    glide(piece, offset) {
      const was = { ...this.view.spriteOf(piece) };
      this.view.hold(piece, offset, false);
      puzzlepress.glidePiece(was, offset);
    }

    changed(motion) {
      this.show(motion);
      puzzlepress.savedGames.set(this.figure.id, this.game.record);
    }

    lengthOf({ moves, cost }) {
      const counted = puzzlepress.wording(this.wording.counted, { count: moves });
      return this.data.priced ? puzzlepress.fill(this.wording.priced, { moves: counted, cost: this.interpreter.amount(cost) }) : counted;
    }

    show(motion) {
      const { game, figure, controls } = this;
      const { position } = game;
      this.letGo(motion);
      figure.dataset.state = position.text;
      figure.classList.toggle("won", position.isGoal);
      if (controls.board?.matches(".board")) controls.board.ariaLabel = position.text;
      const text = figure.querySelector(".state-text");
      if (text) this.showText(text, position.text);
      if (figure.querySelector(".map")) puzzlepress.reveal(this.view.spriteOf(0).element);
      puzzlepress.markState(figure, position.key);
      controls.part(".tally").textContent = this.lengthOf(game.length);
      for (const button of controls.bar.querySelectorAll("[data-do]")) {
        button.ariaDisabled = String(button.dataset.do === "hint" ? position.isGoal : !game.length.moves);
      }
      this.listMoves();
      this.coach.comment();
    }

    /** A longer text must not push the controls from under the pointer. */
    showText(element, text) {
      puzzlepress.keepStill(this.controls.part(".controls"), () => {
        element.textContent = text;
        this.controls.neverShrink(element.closest(".ends"));
      });
    }

    /** A move's name as a sentence gives it. */
    describe(move) {
      return puzzlepress.fill(this.data.handling.moveWording ?? "{move}", { move: move.name });
    }

    /** Without a board, a move that has a reason to be refused needs a button too, or it could not be tried. */
    listMoves() {
      const { game, controls } = this;
      const isListed = (move) => move.offered || (!this.hand && move.rule.needs[move.nearness]);
      const listed = game.position.isGoal ? [] : game.attemptsIn().filter(isListed);
      const legal = game.position.isGoal ? [] : game.legalIn();
      const names = controls.opening.fixed.length ? controls.opening.fixed : [...new Set(listed.map((move) => move.name))];
      controls.listMoves(names, legal.map((move) => this.controls.labelOf(move.name)));
    }
  };
})();
