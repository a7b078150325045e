// Replays one run of a race from the pieces that `race_data.py` wrote. Nothing is searched here, and no page is touched.
"use strict";

(() => {
  const [FIRST_VISIT, SKIP] = [0, 2];
  const NOWHERE = -1;

  /** A run's counts by spot, step by step. A typed array ignores `NOWHERE`, so nodes off the map do no harm. */
  puzzlepress.RaceReplay = class {
    /** Each of the `pieces` is its data, or the address of that until it is first wanted. */
    constructor(pieces, visitsPerPiece) {
      Object.assign(this, { pieces, visitsPerPiece });
    }

    pieceAt(visits) {
      return Math.max(0, Math.min(this.pieces.length, Math.ceil(visits / this.visitsPerPiece)) - 1);
    }

    isReadyFor(visits) {
      return this.piece === this.pieceAt(visits);
    }

    async prepareFor(visits) {
      const piece = this.pieceAt(visits);
      if (typeof this.pieces[piece] === "string") this.pieces[piece] = await puzzlepress.load(this.pieces[piece]);
      const lists = Object.entries(this.pieces[piece].lists).map(async ([name, list]) => [name, await puzzlepress.unpack(list)]);
      this.lists = Object.fromEntries(await Promise.all(lists));
      this.piece = piece;
      this.spots = this.lists.joined.reduce((most, spot) => Math.max(most, spot + 1), this.lists.waiting.length);
      this.rewind();
    }

    /** To the start of the piece. */
    rewind() {
      for (const name of ["visited", "waiting"]) {
        this[name] = new Int32Array(this.spots);
        this[name].set(this.lists[name]);
      }
      this.visits = this.piece * this.visitsPerPiece;
      this.frontier = this.pieces[this.piece].frontier;
      Object.assign(this, { step: 0, joined: 0, planted: 0, removed: 0, latest: NOWHERE });
      this.plant();
    }

    /** The spot of the latest visit, if it has one. */
    get current() {
      return this.latest === NOWHERE ? undefined : this.latest;
    }

    /** `Infinity` also takes the steps after the last visit. */
    goTo(visits) {
      if (visits < this.visits) this.rewind();
      while (this.visits < visits && this.step < this.lists.taken.length) this.take();
      if (visits === Infinity) this.plant();
    }

    plant() {
      for (; this.lists.planted[this.planted] === this.step; this.planted++) {
        this.visited.fill(0);
        this.join();
      }
    }

    join() {
      this.waiting[this.lists.joined[this.joined++]]++;
      this.frontier++;
    }

    leave(spot) {
      this.waiting[spot]--;
      this.frontier--;
    }

    take() {
      const { taken, kinds, children, removed } = this.lists;
      const { step } = this;
      this.plant();
      this.leave(taken[step]);
      if (kinds[step] === FIRST_VISIT) this.visited[taken[step]]++;
      if (kinds[step] !== SKIP) {
        this.latest = taken[step];
        this.visits++;
      }
      for (let child = 0; child < children[step]; child++) this.join();
      for (; removed[this.removed] === step; this.removed += 2) this.leave(removed[this.removed + 1]);
      this.step++;
    }
  };
})();
