// Pieces on a grid: tiles, cars, blocks and walkers. A dragged piece walks after the pointer, by legal moves only.
"use strict";

(() => {
  const { boxes } = puzzlepress;
  const WALKER = 0;
  const HERE = { x: 0, y: 0 };
  // In cells: how far a blocked piece gives way to a drag, and the shortest drag that means a move.
  const GIVE = 0.07;
  const NUDGE = 0.3;
  // Where cells are only a few pixels, a hand that strays this far from a row or column still means it.
  const DRIFT_PIXELS = 9;
  const SMALL_CELL_PIXELS = 20;
  // Whoever taps a tile and then the blank does not mean to slide it back.
  const SECOND_TAP_MILLISECONDS = 600;

  const scaled = ({ x, y }, times) => ({ x: x * times, y: y * times });
  const rounded = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });
  const dot = (a, b) => a.x * b.x + a.y * b.y;
  const size = ({ x, y }) => Math.hypot(x, y);
  const alignment = (a, b) => dot(a, b) / size(a) / size(b);
  const stepsIn = ({ x, y }) => Math.max(Math.abs(x), Math.abs(y));
  const mainWay = ({ x, y }) => (Math.abs(x) > Math.abs(y) ? { x: Math.sign(x), y: 0 } : { x: 0, y: Math.sign(y) });

  puzzlepress.hands.slide = class extends puzzlepress.Hand {
    release() {
      this.picked = this.handling.hasWalker ? WALKER : undefined;
      this.walk = null;
    }

    /** The ways that these moves take a piece. */
    slides(moves, piece) {
      return moves.flatMap((move) => move.gestures.filter(([own]) => own === piece).map(([, x, y, becomes]) => ({ move, by: { x, y }, becomes })));
    }

    legalSlides(piece, position = this.game.position) {
      return position.isGoal ? [] : this.slides(this.game.legalIn(position), piece);
    }

    /** The whole cells that a piece would cover, so many cells from where it is drawn. */
    footprint(piece, by = HERE) {
      const box = this.view.boxOf(piece);
      const { cell } = this.handling;
      const nearest = (length) => Math.max(1, Math.round(length / cell)) * cell;
      const whole = (length) => (this.handling.hasWalker ? cell : Math.max(length, nearest(length)));
      return boxes.moved(boxes.around(boxes.middle(box), whole(box.width), whole(box.height)), scaled(by, cell));
    }

    /** The cells into which a slide brings the piece's front, where a tap asks for it. */
    front(piece, by) {
      const box = this.footprint(piece, by);
      const { cell } = this.handling;
      if (by.x && !by.y) return { ...box, x: by.x > 0 ? box.x + box.width - cell : box.x, width: cell };
      if (by.y && !by.x) return { ...box, y: by.y > 0 ? box.y + box.height - cell : box.y, height: cell };
      return box;
    }

    pieceToDrag(point) {
      const isHardToHit = this.handling.hasWalker && this.handling.cell < SMALL_CELL_PIXELS * this.view.pixel;
      return super.pieceToDrag(point) ?? (isHardToHit ? this.view.pieceAt(point, SMALL_CELL_PIXELS) : undefined);
    }

    wants(point, way) {
      const piece = this.pieceToDrag(point);
      if (piece === undefined || !way || Math.abs(way.x) > Math.abs(way.y) || this.handling.hasWalker) return piece !== undefined;
      return this.legalSlides(piece).some(({ by }) => alignment(by, way) > 0.5);
    }

    /** A closed tour ends where the drag began. */
    isTremor(by) {
      return super.isTremor(by) && !(this.walk?.length > 1);
    }

    // A walk is a list of stops, each with its position, the piece's number and place there, and the move to it.

    startWalk(piece) {
      this.walk = [{ position: this.game.position, piece, at: HERE }];
    }

    /** The stops that one more move reaches, and first of all the one before. */
    get nextStops() {
      const last = this.walk.at(-1);
      const slides = this.walk.length === 1 || this.handling.goesOn ? this.legalSlides(last.piece, last.position) : [];
      const stop = ({ move, by, becomes }) => ({ move, by, position: move.result, piece: becomes, at: boxes.moved(last.at, by), pushes: this.pushes(move) });
      return [...this.walk.slice(-2, -1), ...slides.map(stop)];
    }

    /** Whether a walker's move takes another piece along. */
    pushes(move) {
      return this.handling.hasWalker && move.gestures.filter(([piece]) => piece >= 0).length > 1;
    }

    /** A push may be hard to undo, so it stands only while the pointer is straight ahead of it. */
    walkTowards(target) {
      const isMeant = ({ pushes, at, by }) => !pushes || !boxes.apart(at, target) || alignment(boxes.from(at, target), by) > 0.999;
      const distance = (stop) => boxes.apart(stop.at, target);
      const unmeant = this.walk.findIndex((stop) => !isMeant(stop));
      if (unmeant > 0) this.walk.length = unmeant;
      for (;;) {
        const nearest = puzzlepress.lowest([this.walk.at(-1), ...this.nextStops.filter(isMeant)], distance);
        if (nearest === this.walk.at(-1)) return;
        this.arriveAt(nearest);
      }
    }

    /** In cells, without a drift that only small cells would notice. */
    inCells(by) {
      const drift = DRIFT_PIXELS * this.view.pixel;
      const steady = (along, across) => (Math.abs(along) < Math.min(drift, Math.abs(across)) ? 0 : along);
      return scaled({ x: steady(by.x, by.y), y: steady(by.y, by.x) }, 1 / this.handling.cell);
    }

    /** A stop that an earlier one leads to in a single move is reached from there, so that no move is wasted. */
    arriveAt(stop) {
      const isThere = ({ key }) => key === stop.position.key;
      const slideThere = (earlier) => this.legalSlides(earlier.piece, earlier.position).find(({ move }) => isThere(move.result));
      const known = this.walk.findIndex(({ position }) => isThere(position));
      this.walk.length = 1 + (known >= 0 ? known : this.walk.findIndex(slideThere));
      if (known >= 0) return;
      const { move } = slideThere(this.walk.at(-1));
      this.walk.push({ ...stop, move, position: move.result });
    }

    finishWalk() {
      this.player.make(this.walk.slice(1).map(({ move }) => move));
    }

    grab(point) {
      this.startWalk(this.pieceToDrag(point));
      this.offer(this.walk[0].piece);
    }

    offer(piece, chosen = []) {
      this.view.mark({ offered: this.legalSlides(piece).map(({ by }) => this.front(piece, by)), chosen });
    }

    drag(by) {
      const [wanted, before] = [this.inCells(by), this.walk.at(-1)];
      this.walkTowards(rounded(wanted));
      const last = this.walk.at(-1);
      if (last !== before) this.player.draw(last.position);
      this.view.hold(last.piece, scaled(this.lean(boxes.from(last.at, wanted)), this.handling.cell));
    }

    /** How far the piece goes from its stop towards the pointer: along a free way, or else just enough to feel the push. */
    lean(rest) {
      const ways = this.nextStops.map(({ at }) => boxes.from(this.walk.at(-1).at, at)).filter((way) => stepsIn(way) === 1);
      const leans = ways.map((way) => scaled(way, puzzlepress.clamp(dot(rest, way) / dot(way, way), 0, 0.5)));
      const give = scaled(rest, Math.min(1, GIVE / (size(rest) || 1)));
      return puzzlepress.lowest([give, ...leans], (lean) => -size(lean));
    }

    drop(by) {
      this.drag(by);
      const wanted = this.inCells(by);
      const { piece } = this.walk[0];
      const couldGo = this.legalSlides(piece).some((slide) => alignment(slide.by, mainWay(wanted)) > 0.99);
      // A tile that is flicked the only way that it can go need not get halfway.
      if (this.handling.oneTap && couldGo && size(wanted) >= NUDGE) this.walkTowards(mainWay(wanted));
      if (this.walk.length > 1) this.finishWalk();
      else if (size(wanted) < NUDGE || (couldGo && size(wanted) < 1)) this.player.putBack();
      else this.refuse(piece, wanted);
    }

    /** With the reason of the shortest refused slide that goes that way. */
    refuse(piece, way, position = this.game.position) {
      const refused = this.slides(this.game.attemptsIn(position), piece).filter(({ move, by }) => !move.isLegal && alignment(by, way) > 0.7);
      refused.sort((a, b) => alignment(b.by, way) - alignment(a.by, way) || size(a.by) - size(b.by));
      const isTelling = refused.length && refused[0].move.nearness >= 0;
      this.player.refuse(isTelling ? refused[0].move.reason : this.handling.noSuchMove, piece);
    }

    tap(point) {
      const piece = this.view.pieceAt(point);
      const { picked } = this;
      const { goesOn, hasWalker } = this.handling;
      const way = picked === undefined ? HERE : this.cellsBeyond(picked, point);
      const coversPoint = ({ by }) => !boxes.gap(this.footprint(picked, by), point);
      const reaching = (slides) => puzzlepress.lowest(slides.filter(coversPoint), ({ by }) => size(by));
      if (!size(way)) return piece === undefined || (piece === picked && !hasWalker) ? this.player.putBack() : this.pick(piece);
      const direct = reaching(this.legalSlides(picked));
      if (direct) return this.player.make([direct.move]);
      if (!goesOn) return this.refuse(picked, way);
      // A tap on another piece picks that one up, unless it stands just in front of this one.
      const isInTheWay = reaching(this.slides(this.game.attemptsIn(), picked).filter(({ by }) => size(by) === 1));
      if (piece === undefined || hasWalker || isInTheWay) this.sendStraight(picked, way);
      else this.pick(piece);
    }

    /** How many cells a point lies outside a piece, across and down. */
    cellsBeyond(piece, point) {
      const { x, y, width, height } = this.footprint(piece);
      const { cell } = this.handling;
      const beyond = (value, least, most) => Math.ceil(Math.max(0, value - most) / cell) - Math.ceil(Math.max(0, least - value) / cell);
      const way = { x: beyond(point.x, x, x + width), y: beyond(point.y, y, y + height) };
      return rounded(this.inCells(scaled(way, cell)));
    }

    /** All the way or not at all. A tap never finds a way round for the player. */
    sendStraight(piece, way) {
      const steps = stepsIn(way);
      const step = scaled(way, 1 / steps);
      const isAWay = ({ by }) => !boxes.apart(by, step);
      if (!this.slides(this.game.attemptsIn(), piece).some(isAWay) && way.x && way.y) return this.player.refuse(this.wording.notInLine, piece);
      this.startWalk(piece);
      for (let n = 1; n <= steps && !this.walk.at(-1).position.isGoal; n++) {
        const last = this.walk.at(-1);
        const next = this.nextStops.find(({ at }) => !boxes.apart(at, scaled(step, n)));
        if (!next) return this.refuse(last.piece, step, last.position);
        this.arriveAt(next);
      }
      this.finishWalk();
    }

    pick(piece) {
      const slides = this.legalSlides(piece);
      const { justTapped } = this;
      this.justTapped = null;
      if (justTapped?.piece === piece && Date.now() < justTapped.until) return;
      if (!slides.length) return this.refuse(piece, this.slides(this.game.attemptsIn(), piece)[0]?.by ?? HERE);
      if (this.handling.oneTap) {
        this.justTapped = { piece: slides[0].becomes, until: Date.now() + SECOND_TAP_MILLISECONDS };
        return this.player.make([slides[0].move]);
      }
      this.picked = piece;
      this.offer(piece, [this.footprint(piece)]);
      this.player.say(this.wording.whereTo);
    }

    /** The piece stays in hand, and presses that make up one slide count as one move. */
    arrow(way) {
      const { picked, game } = this;
      if (picked === undefined) return false;
      const slide = this.legalSlides(picked).find(({ by }) => !boxes.apart(by, way));
      if (!slide) this.refuse(picked, way);
      else if (this.handling.hasWalker || game.history.at(-1).move !== this.keyed) this.player.make([slide.move]);
      else {
        const whole = game.legalIn(this.keyed.position).find((move) => move.result.key === slide.move.result.key);
        if (whole) game.rewind(1);
        this.player.make([whole ?? slide.move]);
      }
      if (slide) this.keyed = game.history.at(-1).move;
      if (this.handling.hasWalker || game.position.isGoal) return true;
      this.picked = slide?.becomes ?? picked;
      this.offer(this.picked, [this.footprint(this.picked)]);
      return true;
    }

    get targets() {
      return this.view.shownPieces.map((piece) => this.footprint(piece));
    }

    point(move) {
      const [piece, x, y] = move.gestures.find(([own]) => this.view.spriteOf(own));
      this.view.point(this.footprint(piece), this.footprint(piece, { x, y }));
    }
  };
})();

/** A knight is lifted over the board, and must be put down on a cell that it can reach. */
puzzlepress.hands.jump = class extends puzzlepress.hands.slide {
  aimedAt(by) {
    const { cell } = this.handling;
    const away = (slide) => Math.hypot(slide.by.x - by.x / cell, slide.by.y - by.y / cell);
    // A cell's corner is this far from its middle.
    const near = this.slides(this.game.attemptsIn(), 0).filter((slide) => away(slide) < 0.72);
    return puzzlepress.lowest(near, away);
  }

  drag(by) {
    this.view.hold(0, by);
  }

  drop(by) {
    if (Math.hypot(by.x, by.y) < this.handling.cell / 2) this.player.putBack();
    else this.player.judge([this.aimedAt(by)?.move].filter(Boolean), 0);
  }

  tap(point) {
    const by = puzzlepress.boxes.from(puzzlepress.boxes.middle(this.footprint(0)), point);
    if (puzzlepress.boxes.gap(this.footprint(0), point)) this.drop(by);
    else this.pick(0);
  }

  arrow() {
    return false;
  }

  get targets() {
    return this.legalSlides(0).map(({ by }) => this.footprint(0, by));
  }
};
