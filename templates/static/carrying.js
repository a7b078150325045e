// Pieces that are lifted from one place to another: discs, jugs, the marker on a map, and an author's cells.
"use strict";

(() => {
  const { boxes } = puzzlepress;
  // A piece that is put down this near a place, as a share of the place's size, was meant for it.
  const NEAR_MISS = 0.45;

  puzzlepress.hands.carry = class extends puzzlepress.Hand {
    release() {
      this.tapped = [];
      this.carried = null;
    }

    /** Each way to make a move here: the move, the piece that is lifted, and the places in order. */
    get routes() {
      const { position } = this.game;
      if (this.latestRoutes?.position !== position) this.latestRoutes = { position, routes: this.findRoutes() };
      return this.latestRoutes.routes;
    }

    findRoutes() {
      const routesOf = (move) => move.gestures.map(([piece, ...places]) => ({ move, piece, places }));
      return this.game.attemptsIn().flatMap(routesOf).filter(({ piece }) => piece >= 0);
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
      const piece = this.view.pieceAt(point, puzzlepress.Hand.REACH);
      const onward = this.routes.filter((route) => route.piece === piece && route.move.isLegal && route.places.length > 1);
      // A disc is lifted before it goes across.
      if (this.handling.motion === "lift") return onward.length > 0 && way.y < 0;
      return onward.some(({ places }) => {
        const towards = boxes.from(boxes.middle(this.view.boxOf(piece)), boxes.middle(this.view.places[places.at(-1)]));
        return towards.x * way.x + towards.y * way.y > 0.6 * Math.hypot(towards.x, towards.y) * Math.hypot(way.x, way.y);
      });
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
      const fromStart = (point) => boxes.apart(boxes.middle(this.view.places[start]), point);
      // On another place, only a piece that went too far is forgiven. One that stops short may mean that place.
      const wentPast = (place) => fromStart(aim) > fromStart(boxes.middle(this.view.places[place]));
      const isMissed = (place) => miss(place) < NEAR_MISS && (under === undefined || wentPast(place));
      return puzzlepress.lowest(this.destinations(start).filter(isMissed), miss) ?? under;
    }

    drag(by) {
      const { piece, start, isPinned } = this.carried;
      if (isPinned) return;
      const [offered, aimed] = [this.destinations(start), this.aimedAt(by)];
      for (const part of this.bodyOf(piece)) this.view.hold(part, by);
      this.view.mark({ offered: offered.map((place) => this.view.places[place]), aimed: offered.includes(aimed) ? [this.view.places[aimed]] : [] });
    }

    /** The pieces that are lifted with one. */
    bodyOf(piece) {
      return [piece];
    }

    drop(by) {
      const { piece, start, isPinned } = this.carried;
      const end = this.aimedAt(by);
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
      const goesFurther = onward.some(({ move, places }) => move.isLegal && places.length > tapped.length + 1);
      if (!tapped.length || goesFurther) return this.pick([...tapped, place]);
      if (place === tapped.at(-1) && !onward.length) return this.handling.hasWalker ? this.pick(tapped) : this.player.putBack();
      const ending = this.between(tapped[0], place);
      const isAnotherPiece = !this.handling.hasWalker && !ending.length && this.following([place]).some(({ move }) => move.isLegal);
      if (isAnotherPiece) this.pick([place]);
      else this.judge(ending, this.following(tapped)[0]?.piece);
    }

    /** A move that needs no more taps is made at once, unless the reader may mean something else. */
    pick(tapped) {
      const routes = this.following(tapped);
      const ends = ({ places }) => places.length === tapped.length;
      const [whole, onward] = [routes.filter(ends), routes.filter((route) => !ends(route))];
      const options = this.optionsAmong(whole);
      if (this.needsMoreTaps(options, onward)) {
        const offered = new Set(onward.filter(({ move }) => move.isLegal).map(({ places }) => this.view.places[places[tapped.length]]));
        this.tapped = tapped;
        this.view.mark({ offered: [...offered], chosen: tapped.map((place) => this.view.places[place]) });
        this.player.offerMoves(options.length ? this.wording.whereToOr : this.wording.whereTo, options);
      } else if (options.length > 1) {
        this.player.letGo();
        this.view.mark({ chosen: tapped.map((place) => this.view.places[place]) });
        this.player.offerMoves(this.wording.which, options);
      } else this.judge(options.length ? whole : routes, routes[0]?.piece);
    }

    /** With any legal move come those that the author has a reason against, or one legal digit would give itself away. */
    optionsAmong(routes) {
      const moves = [...new Set(routes.map(({ move }) => move))];
      return moves.some((move) => move.isLegal) ? moves.filter((move) => move.isLegal || move.rule.needs[move.nearness]) : [];
    }

    needsMoreTaps(_options, onward) {
      return onward.some(({ move }) => move.isLegal);
    }

    get targets() {
      return this.view.places;
    }

    point(move) {
      const route = this.routes.find((each) => each.move === move);
      if (route) this.view.point(...route.places.map((place) => this.view.places[place]));
    }

    /** The first gesture of a move is the one that is shown. Of a fill it is the drop's, which does not tip. */
    motionOf(move) {
      if (this.handling.motion !== "pour") return super.motionOf(move);
      const [[piece, , end], ...others] = move.gestures;
      const vessel = this.view.shownPieces.find((other) => this.placeOf(other) === end);
      return ["pour", { piece, place: this.view.boxOf(vessel) ?? this.view.places[end], tips: !others.length }];
    }
  };
})();

/** A pancake is lifted with all that lies on it, and turned over wherever it is let go. */
puzzlepress.hands.flip = class extends puzzlepress.hands.carry {
  wants(point, way) {
    // The stack fills the board, so a stroke up or down must be free to scroll.
    return this.view.pieceAt(point, puzzlepress.Hand.REACH) !== undefined && !(way && Math.abs(way.y) > Math.abs(way.x));
  }

  bodyOf(piece) {
    return [...Array(piece + 1).keys()];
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
