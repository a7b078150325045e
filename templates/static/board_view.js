// The board as it is drawn: its sprites, where each piece is, and the marks that show what can be done.
"use strict";

(() => {
  const AT_REST = { x: 0, y: 0 };

  const boxes = (puzzlepress.boxes = {
    middle: ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }),
    around: ({ x, y }, width, height = width) => ({ x: x - width / 2, y: y - height / 2, width, height }),
    moved: (box, by) => ({ ...box, x: box.x + by.x, y: box.y + by.y }),
    from: (start, end) => ({ x: end.x - start.x, y: end.y - start.y }),
    apart: (a, b) => Math.hypot(a.x - b.x, a.y - b.y),
    /** How far a point is outside a box. */
    gap: (box, { x, y }) => Math.hypot(Math.max(box.x - x, 0, x - box.x - box.width), Math.max(box.y - y, 0, y - box.y - box.height)),
    /** The one that an arrow key leads to from a point, if any lies that way. */
    next(all, point, way) {
      const effort = (box) => {
        const { x, y } = boxes.from(point, boxes.middle(box));
        const [ahead, aside] = [x * way.x + y * way.y, Math.abs(x * way.y) + Math.abs(y * way.x)];
        return ahead > 1 ? ahead + 2 * aside : Infinity;
      };
      return all.filter((box) => effort(box) < Infinity).sort((a, b) => effort(a) - effort(b))[0];
    },
    of(element) {
      const { x, y, width, height } = element.getBBox();
      return { x, y, width, height };
    },
  });

  puzzlepress.BoardView = class {
    /** `spritesOf` gives a position's markup, and `pieces` the piece that each sprite is, if any. */
    constructor(svg, spritesOf, pieces, places) {
      Object.assign(this, { svg, spritesOf, pieces, places, sprites: [] });
      const group = () => document.createElementNS(svg.namespaceURI, "g");
      this.layer = svg.querySelector(".sprites") ?? svg.appendChild(group());
      this.layer.classList.add("sprites");
      this.layer.replaceChildren();
      this.marks = group();
      this.newElement = group;
    }

    static forScene(svg, { pieces, places }) {
      return new this(svg, (position) => position.sprites, pieces, places.map(([x, y, width, height]) => ({ x, y, width, height })));
    }

    /** A map's nodes are its places, and its one piece is a ring round the current node. */
    static forMap(svg) {
      const spots = [...svg.querySelectorAll(".spot")];
      const places = spots.map((spot) => boxes.of(spot.querySelector(".frame")));
      function ring(position) {
        const { x, y, width, height } = places[spots.findIndex((spot) => spot.dataset.state === position.key)];
        return [`<rect class="token" x="${x - 2}" y="${y - 2}" width="${width + 4}" height="${height + 4}" rx="12"/>`];
      }
      return new this(svg, ring, [0], places);
    }

    /** The size of a pixel, in the board's units. */
    get pixel() {
      return 1 / this.svg.getScreenCTM().a;
    }

    get bounds() {
      const { x, y, width, height } = this.svg.viewBox.baseVal;
      return { x, y, width, height };
    }

    /** Draws a position, and lets go of whatever was held. Returns the sprites that are now elsewhere, as they were and are. */
    show(position) {
      this.finishMoving();
      const [was, is] = [[], []];
      for (const [number, markup] of this.spritesOf(position).entries()) {
        const old = this.sprites[number];
        const changed = markup !== (old?.markup ?? "");
        if (!changed && (!old || old.offset === AT_REST)) continue;
        if (old) was.push({ ...old });
        if (changed) this.redraw(number, markup);
        else this.displace(old, AT_REST);
        if (markup) is.push({ ...this.sprites[number], changed });
      }
      for (const sprite of is) sprite.box = this.sprites[sprite.number].box = boxes.of(sprite.element);
      for (const { element } of this.sprites.filter(Boolean)) element.classList.remove("held");
      this.layer.append(this.marks); // above the pieces, and below one that is then held
      return { was, is };
    }

    redraw(number, markup) {
      this.sprites[number]?.element.remove();
      this.sprites[number] = null;
      if (!markup) return;
      const element = Object.assign(this.newElement(), { innerHTML: markup });
      const piece = this.pieces[number];
      if (piece !== null) element.dataset.piece = piece;
      this.sprites[number] = { number, piece, markup, element, offset: AT_REST };
      this.layer.append(element);
    }

    finishMoving() {
      for (const animation of this.layer.getAnimations({ subtree: true })) animation.finish();
    }

    spriteOf(piece) {
      return this.sprites.find((sprite) => sprite?.piece === piece);
    }

    /** Where a piece rests. */
    boxOf(piece) {
      return this.spriteOf(piece)?.box;
    }

    get shownPieces() {
      return this.sprites.filter((sprite) => sprite && sprite.piece !== null).map(({ piece }) => piece);
    }

    /** The piece under a point, or within `slack` pixels of it. Where boxes overlap, the shapes decide. */
    pieceAt(point, slack = 1) {
      const reach = slack * this.pixel;
      const near = this.shownPieces.map((piece) => this.spriteOf(piece)).flatMap((sprite) => {
        const [box, local] = [boxes.moved(sprite.box, sprite.offset), boxes.from(sprite.offset, point)];
        const gap = boxes.gap(box, point);
        return gap <= reach ? [{ piece: sprite.piece, gap, isOnShape: isOnShape(sprite.element, local), area: box.width * box.height }] : [];
      });
      return near.sort((a, b) => a.gap - b.gap || b.isOnShape - a.isOnShape || a.area - b.area)[0]?.piece;
    }

    placeAt(point) {
      const away = (place) => boxes.apart(boxes.middle(this.places[place]), point);
      return [...this.places.keys()].filter((place) => !boxes.gap(this.places[place], point)).sort((a, b) => away(a) - away(b))[0];
    }

    /** Shows a piece away from where it rests, and above the others. */
    hold(piece, offset, isLifted = true) {
      const sprite = this.spriteOf(piece);
      if (!sprite) return;
      if (!sprite.element.matches(".held")) {
        for (const animation of sprite.element.getAnimations()) animation.finish();
        this.layer.append(sprite.element);
      }
      this.displace(sprite, offset);
      sprite.element.classList.toggle("held", isLifted);
    }

    displace(sprite, offset) {
      sprite.offset = offset;
      sprite.element.style.transform = offset === AT_REST ? "" : `translate(${offset.x}px, ${offset.y}px)`;
    }

    /** Boxes by their look, in place of all earlier marks. */
    mark(byLook = {}) {
      const inset = 1.5 * this.pixel;
      const outline = (look, { x, y, width, height }) =>
        `<rect class="mark ${look}" x="${x + inset}" y="${y + inset}" width="${Math.max(inset, width - 2 * inset)}" height="${Math.max(inset, height - 2 * inset)}" rx="${5 * inset}"/>`;
      this.marks.innerHTML = Object.entries(byLook).flatMap(([look, marked]) => marked.filter(Boolean).map((box) => outline(look, box))).join("");
    }

    /** Outlines the boxes, and joins the first to the last with an arrow. */
    point(...marked) {
      this.mark({ casing: marked, hinted: marked });
      const [first, last] = [marked[0], marked.at(-1)].map(boxes.middle);
      const [way, length] = [boxes.from(first, last), boxes.apart(first, last)];
      if (!length) return;
      // It stops short at both ends, to leave the pieces' names clear.
      const gap = Math.min(1 / 4, marked[0].width / 2 / Math.abs(way.x), marked[0].height / 2 / Math.abs(way.y));
      const [start, end] = [gap, 1 - gap].map((part) => ({ x: first.x + way.x * part, y: first.y + way.y * part }));
      const [dx, dy] = [way.x, way.y].map((part) => (part / length) * 8 * this.pixel);
      const line = `M${start.x} ${start.y}L${end.x} ${end.y}m${-dx - dy * 0.7} ${-dy + dx * 0.7}L${end.x} ${end.y}l${-dx + dy * 0.7} ${-dy - dx * 0.7}`;
      this.marks.innerHTML += `<path class="mark casing" d="${line}"/><path class="mark hinted" d="${line}"/>`;
      puzzlepress.reveal(this.marks.lastElementChild);
    }

    showCursor(box) {
      this.marks.querySelector(".cursor")?.remove();
      if (box) this.marks.innerHTML += `<rect class="mark cursor" x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" rx="${5 * this.pixel}"/>`;
    }
  };

  function isOnShape(sprite, point) {
    const onScreen = new DOMPoint(point.x, point.y).matrixTransform(sprite.getCTM());
    const shapes = [...sprite.querySelectorAll("*")].filter((shape) => shape.isPointInFill);
    return shapes.some((shape) => shape.isPointInFill(onScreen.matrixTransform(shape.getCTM().inverse())));
  }
})();
