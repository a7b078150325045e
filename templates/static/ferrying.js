// A crossing: travellers go aboard one by one, and the move is made when the boat, or one of them, goes over.
"use strict";

(() => {
  const { boxes } = puzzlepress;
  const WATER = 2;
  // The boat has gone over once it is this much of the way across the water.
  const UNDER_WAY = 0.12;

  puzzlepress.hands.ferry = class extends puzzlepress.Hand {
    release() {
      this.aboard = [];
    }

    get boat() {
      return this.handling.sorts.length;
    }

    /** 0 for the near bank, and 1 for the far one. */
    sideOf(piece) {
      return Number(boxes.middle(this.view.boxOf(piece)).x > boxes.middle(this.view.places[WATER]).x);
    }

    get side() {
      return this.sideOf(this.boat);
    }

    offsetOf(piece) {
      const seat = this.handling.seats[this.side][this.aboard.indexOf(piece)];
      return seat ? boxes.from(boxes.middle(this.view.boxOf(piece)), { x: seat[0], y: seat[1] }) : { x: 0, y: 0 };
    }

    /** Draws these travellers aboard, and the others ashore. */
    seat(aboard) {
      const moved = new Set([...this.aboard, ...aboard, this.carried].filter((piece) => piece !== undefined));
      this.aboard = aboard;
      for (const piece of moved) this.player.glide(piece, this.offsetOf(piece));
      this.view.mark();
    }

    /** Why a traveller cannot go aboard, if there is a reason. */
    objection(traveller) {
      if (this.sideOf(traveller) !== this.side) return this.handling.refusals.away;
      const isFull = !this.aboard.includes(traveller) && this.aboard.length === this.handling.seats[this.side].length;
      return isFull ? this.handling.refusals.full : null;
    }

    /** Those who were aboard before the gesture stay there. */
    refuse(reason, piece, choices) {
      this.seat(this.aboard);
      this.player.tellRefusal(reason, piece, choices);
    }

    board(traveller) {
      if (this.objection(traveller)) return this.refuse(this.objection(traveller), traveller);
      this.seat([...new Set([...this.aboard, traveller])]);
      this.player.invite();
    }

    land(traveller) {
      this.seat(this.aboard.filter((other) => other !== traveller));
      this.player.invite();
    }

    loadOf(move) {
      const [[side, ...counts]] = move.gestures;
      return side === this.side ? counts : null;
    }

    cross(travellers, piece) {
      if (!travellers.length) return this.refuse(this.handling.refusals.empty, piece);
      const count = (sort) => travellers.filter((traveller) => this.handling.sorts[traveller] === sort).length;
      const move = this.game.attemptsIn().find((each) => this.loadOf(each)?.every((going, sort) => going === count(sort)));
      if (move?.isLegal) return this.player.make([move]);
      // Where nobody aboard can row, the crossings that would take them are offered.
      const escorted = move ? [] : this.game.legalIn().filter((each) => this.loadOf(each).every((going, sort) => going >= count(sort)));
      this.refuse(move?.reason ?? this.handling.noSuchMove, piece, escorted);
    }

    wants(point, way) {
      return super.wants(point) && !(way && Math.abs(way.y) > 2.5 * Math.abs(way.x));
    }

    grab(point) {
      this.carried = this.pieceToDrag(point);
      const isAshore = this.carried !== this.boat && !this.aboard.includes(this.carried);
      const places = isAshore && this.objection(this.carried) ? [] : [1 - this.side, ...(isAshore ? [WATER] : [])];
      this.view.mark({ offered: places.map((place) => this.view.places[place]) });
    }

    drag(by) {
      if (this.carried !== this.boat) return this.view.hold(this.carried, boxes.moved(this.offsetOf(this.carried), by));
      const [water, boat] = [this.view.places[WATER], this.view.boxOf(this.boat)];
      const x = puzzlepress.clamp(by.x, Math.min(0, water.x - boat.x), Math.max(0, water.x + water.width - boat.x - boat.width));
      for (const piece of [this.boat, ...this.aboard]) this.view.hold(piece, boxes.moved(this.offsetOf(piece), { x, y: 0 }), false);
    }

    drop(by) {
      const { carried } = this;
      const hasGone = by.x * (this.side ? -1 : 1) > UNDER_WAY * this.view.places[WATER].width;
      if (hasGone && (carried === this.boat || this.aboard.includes(carried))) return this.cross(this.aboard, carried);
      if (carried === this.boat) return this.seat(this.aboard);
      const aim = this.onTheBoard(boxes.moved(boxes.moved(boxes.middle(this.view.boxOf(carried)), this.offsetOf(carried)), by));
      const place = aim ? this.view.placeAt(aim) : undefined;
      if (place === WATER) this.board(carried);
      else if (place === undefined || place === this.sideOf(carried)) this.land(carried);
      else if (this.objection(carried)) this.refuse(this.objection(carried), carried);
      else this.cross([...new Set([...this.aboard, carried])], carried);
    }

    tap(point) {
      const [piece, place] = [this.view.pieceAt(point), this.view.placeAt(point)];
      this.carried = undefined;
      if (piece === this.boat || (piece === undefined && place === 1 - this.side)) this.cross(this.aboard, this.boat);
      else if (this.aboard.includes(piece)) this.land(piece);
      else if (piece !== undefined) this.board(piece);
    }

    get targets() {
      const { boat } = this;
      const hull = this.view.boxOf(boat);
      const travellers = this.view.shownPieces.filter((piece) => piece !== boat && this.sideOf(piece) === this.side);
      return [...travellers.map((piece) => boxes.moved(this.view.boxOf(piece), this.offsetOf(piece))), hull];
    }

    /** The middle of a full boat is a passenger. */
    pointOn(box) {
      const middle = boxes.middle(box);
      return box === this.view.boxOf(this.boat) ? { x: middle.x, y: box.y + box.height - 1 } : middle;
    }

    point(move) {
      const { sorts } = this.handling;
      const here = [...sorts.keys()].filter((piece) => this.sideOf(piece) === this.side);
      const going = this.loadOf(move).flatMap((count, sort) => here.filter((piece) => sorts[piece] === sort).slice(0, count));
      const roomy = (box) => boxes.around(boxes.middle(box), box.width + 6, box.height + 4);
      this.view.mark({ hinted: going.map((piece) => roomy(this.view.boxOf(piece))) });
    }

    motionOf() {
      const { side, handling } = this;
      return ["cross", { boat: this.boat, seats: [handling.seats[side], handling.seats[1 - side]], aboard: this.aboard }];
    }
  };
})();
