// Turns taps and drags on a board into moves. Each move comes with the areas that must be tapped to make it.
"use strict";

(() => {
  const same = (a, b) => a.join() === b.join();

  puzzlepress.Gestures = class {
    constructor(board, anyOrder, onMove, onTap) {
      Object.assign(this, { board, anyOrder, onMove, onTap, moves: [], chosen: [] });
      this.layer = document.createElementNS(board.namespaceURI, "g");
      board.addEventListener("pointerdown", (event) => this.tap(this.pointOf(event)));
      board.addEventListener("pointerup", (event) => {
        // Letting go somewhere else is the second tap of a drag.
        const point = this.pointOf(event);
        if (this.chosen.length && !holds(this.chosen.at(-1), point) && hit(this.nextAreas(), point)) this.tap(point);
      });
    }

    pointOf({ clientX, clientY }) {
      return new DOMPoint(clientX, clientY).matrixTransform(this.board.getScreenCTM().inverse());
    }

    offer(moves) {
      this.moves = moves.filter((move) => move.taps.length);
      this.choose([]);
    }

    /** The areas that a move still needs, or null if the taps so far rule it out. */
    remaining(move) {
      const left = [...move.taps];
      for (const area of this.chosen) {
        const position = left.findIndex((other) => same(area, other));
        if (position < 0 || (position > 0 && !this.anyOrder && !move.guessed)) return null;
        left.splice(position, 1);
      }
      return left;
    }

    nextAreas() {
      const areas = this.moves.flatMap((move) => this.remaining(move)?.slice(0, this.anyOrder || move.guessed ? undefined : 1) ?? []);
      return [...new Map(areas.map((area) => [area.join(), area])).values()];
    }

    tap(point) {
      const area = hit(this.nextAreas(), point);
      if (!area) {
        const undoing = this.chosen.some((other) => holds(other, point));
        this.choose([]);
        if (undoing) return;
        if (hit(this.nextAreas(), point)) this.tap(point);
        else this.onTap(false);
        return;
      }
      this.choose([...this.chosen, area]);
      this.onTap(true);
      const possible = this.moves.filter((move) => this.remaining(move));
      // Where the areas are only the cells that a move changes, enough of them to tell it from the others will do.
      const done = possible.find((move) => !this.remaining(move).length || (move.guessed && possible.length === 1));
      if (done) {
        this.choose([]);
        this.onMove(done);
      }
    }

    choose(areas, hinted = []) {
      this.chosen = areas;
      const box = ([x, y, width, height], look) => `<rect class="hot ${look}" x="${x}" y="${y}" width="${width}" height="${height}" rx="3"/>`;
      const next = this.nextAreas().map((area) => box(area, areas.length ? "offered" : ""));
      this.layer.innerHTML = [...areas.map((area) => box(area, "chosen")), ...next, ...hinted.map((area) => box(area, "hinted"))].join("");
      this.board.append(this.layer);
    }
  };

  function holds([x, y, width, height], point) {
    return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
  }

  /** Of the areas under a point, the one whose middle is nearest. */
  function hit(areas, point) {
    const away = ([x, y, width, height]) => Math.hypot(x + width / 2 - point.x, y + height / 2 - point.y);
    return areas.filter((area) => holds(area, point)).sort((a, b) => away(a) - away(b))[0];
  }
})();
