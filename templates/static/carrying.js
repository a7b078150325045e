// Pieces that are lifted from one place to another: discs, jugs, the marker on a map, and an author's cells.
"use strict";

(puzzlepress.hands ??= {}).carry = (Hand) => {
  const { boxes } = puzzlepress;
  // A piece that is put down this near a place, as a share of the place's size, was meant for it.
  const NEAR_MISS = 0.45;

  return class extends Hand {
    release() {
      this.tapped = [];
      this.carried = null;
    }

    /** Each way to make a move here: the move, the piece that is lifted, and the places in order. */
    get routes() {
      if (this.routesOf !== this.game.position) {
        this.routesOf = this.game.position;
        this.known = this.findRoutes();
      }
      return this.known;
    }

    findRoutes() {
      return this.game.attemptsIn().flatMap((move) => move.gestures.filter(([piece]) => piece >= 0).map(([piece, ...places]) => ({ move, piece, places })));
    }

    /** The routes from one place to another, for a drag or for two taps. */
    between(start, end) {
      return this.routes.filter(({ places }) => places.length > 1 && places[0] === start && places.at(-1) === end);
    }

    placeOf(piece) {
      return this.view.placeAt(boxes.middle(this.view.boxOf(piece)));
    }

    destinations(start) {
      const onward = this.routes.filter(({ move, places }) => move.isLegal && places.length > 1 && places[0] === start);
      return [...new Set(onward.map(({ places }) => places.at(-1)))];
    }

    pieceToDrag(point) {
      const place = this.view.placeAt(point);
      const inPlace = this.routes.find(({ piece, places }) => places[0] === place && this.view.spriteOf(piece))?.piece;
      return this.view.pieceAt(point) ?? inPlace ?? super.pieceToDrag(point);
    }

    wants(point, way) {
      if (!way || Math.abs(way.x) > Math.abs(way.y)) return super.wants(point);
      const piece = this.view.pieceAt(point, 7);
      return piece !== undefined && this.routes.some((route) => route.piece === piece && route.move.isLegal && route.places.length > 1);
    }

    grab(point) {
      const piece = this.pieceToDrag(point);
      const start = this.placeOf(piece);
      // A piece that is not the one to leave its place, such as a lower disc, is pinned.
      const isPinned = this.routes.some((route) => route.places[0] === start) && !this.routes.some((route) => route.piece === piece);
      this.carried = { piece, start, isPinned, point };
    }

    /** One reader puts the piece on a place, and another the pointer that holds it by an edge. Halfway suits both. */
    aimedAt(by) {
      const { piece, start, point } = this.carried;
      const middle = boxes.middle(this.view.boxOf(piece));
      const aim = this.onTheBoard({ x: (middle.x + point.x) / 2 + by.x, y: (middle.y + point.y) / 2 + by.y });
      if (!aim) return start;
      const under = this.view.placeAt(aim);
      if (under === start || this.between(start, under).length) return under;
      const miss = (place) => boxes.gap(this.view.places[place], aim) / Math.min(this.view.places[place].width, this.view.places[place].height * 2);
      return this.destinations(start).filter((place) => miss(place) < NEAR_MISS).sort((a, b) => miss(a) - miss(b))[0] ?? under;
    }

    drag(by) {
      const { piece, start, isPinned } = this.carried;
      if (isPinned) return;
      const [offered, aimed] = [this.destinations(start), this.aimedAt(by)];
      this.view.hold(piece, by);
      this.view.mark({ offered: offered.map((place) => this.view.places[place]), aimed: offered.includes(aimed) ? [this.view.places[aimed]] : [] });
    }

    drop(by) {
      const [{ piece, start, isPinned }, end] = [this.carried, this.aimedAt(by)];
      if (isPinned) this.player.refuse(this.handling.noSuchMove, piece);
      else if (end === start || end === undefined) this.player.putBack();
      else this.judge(this.between(start, end), piece);
    }

    judge(routes, piece) {
      this.player.judge(routes.map(({ move }) => move), piece);
    }

    /** The routes that begin with these places. */
    following(tapped) {
      return this.routes.filter(({ places }) => tapped.every((place, n) => places[n] === place));
    }

    tap(point) {
      const place = this.view.placeAt(point);
      const tapped = this.handling.hasWalker ? [this.placeOf(0)] : this.tapped;
      if (place === undefined) return this.player.putBack();
      const onward = this.following([...tapped, place]);
      if (!tapped.length || onward.some(({ move, places }) => move.isLegal && places.length > tapped.length + 1)) return this.pick([...tapped, place]);
      if (place === tapped.at(-1) && !onward.length) return this.handling.hasWalker ? this.pick(tapped) : this.player.putBack();
      const ending = this.between(tapped[0], place);
      const isAnotherPiece = !this.handling.hasWalker && !ending.length && this.following([place]).some(({ move }) => move.isLegal);
      if (isAnotherPiece) this.pick([place]);
      else this.judge(ending, this.following(tapped)[0]?.piece);
    }

    /** A move that needs no more taps is made at once, unless another move begins the same way. */
    pick(tapped) {
      const routes = this.following(tapped);
      const legal = routes.filter(({ move }) => move.isLegal);
      const [whole, onward] = [legal.filter(({ places }) => places.length === tapped.length), legal.filter(({ places }) => places.length > tapped.length)];
      if (!this.needsMoreTaps(whole, onward)) return this.judge(whole.length ? whole : routes, routes[0]?.piece);
      this.tapped = tapped;
      const offered = [...new Set(onward.map(({ places }) => places[tapped.length]))];
      this.view.mark({ offered: offered.map((place) => this.view.places[place]), chosen: tapped.map((place) => this.view.places[place]) });
      this.player.offerMoves(whole.length ? this.wording.whereToOr : this.wording.whereTo, whole.map(({ move }) => move));
    }

    needsMoreTaps(_whole, onward) {
      return onward.length > 0;
    }

    get targets() {
      return this.view.places;
    }

    routeOf(move) {
      return this.routes.find((route) => route.move === move);
    }

    point(move) {
      if (this.routeOf(move)) this.view.point(...this.routeOf(move).places.map((place) => this.view.places[place]));
    }

    /** The first gesture of a move is the one that is shown. Of a fill it is the drop's, which does not tip. */
    motionOf(move) {
      if (this.handling.motion !== "pour") return super.motionOf(move);
      const [[piece, , end], ...others] = move.gestures;
      const vessel = this.view.shownPieces.find((other) => this.placeOf(other) === end);
      return ["pour", { piece, place: this.view.boxOf(vessel) ?? this.view.places[end], tips: !others.length }];
    }
  };
};

/** A pancake is lifted with all that lies on it, and turned over wherever it is let go. */
puzzlepress.hands.flip = (Hand) =>
  class extends puzzlepress.hands.carry(Hand) {
    wants(point, way) {
      // A stroke downwards is a scroll.
      return this.view.pieceAt(point, 7) !== undefined && !(way && way.y > Math.abs(way.x));
    }

    drag(by) {
      for (let piece = 0; piece <= this.carried.piece; piece++) this.view.hold(piece, by);
    }

    drop(by) {
      const { boxes } = puzzlepress;
      const { piece, start } = this.carried;
      const box = this.view.boxOf(piece);
      const isLifted = Math.hypot(by.x, by.y) > box.height / 2 && this.onTheBoard(boxes.moved(boxes.middle(box), by));
      if (isLifted) this.judge(this.following([start]), piece);
      else this.player.putBack();
    }
  };
