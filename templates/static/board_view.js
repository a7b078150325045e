// The board as it is drawn: its sprites, where each piece is, and the marks that show what can be done.
"use strict";

(() => {
  const { boxes } = puzzlepress;
  const AT_REST = { x: 0, y: 0 };

  const rect = (look, { x, y, width, height }, radius) => `<rect class="${look}" x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}"/>`;

  puzzlepress.BoardView = class {
    /** `spritesOf` gives a position's markup, and `pieces` the piece that each sprite is, if any. */
    constructor(svg, spritesOf, pieces, places) {
      Object.assign(this, { svg, spritesOf, pieces, places, sprites: [] });
      this.layer = svg.querySelector(".sprites") ?? svg.appendChild(this.newGroup());
      this.layer.classList.add("sprites");
      this.layer.replaceChildren();
      this.marks = this.newGroup();
    }

    newGroup() {
      return document.createElementNS(this.svg.namespaceURI, "g");
    }

    static forScene(svg, { pieces, places }) {
      return new this(svg, (position) => position.sprites, pieces, places.map(boxes.fromList));
    }

    /** A map's nodes are its places, and its one piece is a ring round the current node. */
    static forMap(svg) {
      const spots = [...svg.querySelectorAll(".spot")];
      const places = spots.map((spot) => boxes.fromRect(spot.querySelector(".frame").getBBox()));
      function ring(position) {
        const place = places[spots.findIndex((spot) => spot.dataset.state === position.key)];
        return [rect("token", boxes.around(boxes.middle(place), place.width + 4, place.height + 4), 12)];
      }
      return new this(svg, ring, [0], places);
    }

    /** The size of a pixel, in the board's units. */
    get pixel() {
      return 1 / this.svg.getScreenCTM().a;
    }

    get bounds() {
      return boxes.fromRect(this.svg.viewBox.baseVal);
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
      for (const sprite of is) sprite.box = this.sprites[sprite.number].box = boxes.fromRect(sprite.element.getBBox());
      for (const { element } of this.sprites.filter(Boolean)) element.classList.remove("held");
      this.layer.append(this.marks); // above the pieces, and below one that is then held
      return { was, is };
    }

    redraw(number, markup) {
      this.sprites[number]?.element.remove();
      this.sprites[number] = null;
      if (!markup) return;
      const element = Object.assign(this.newGroup(), { innerHTML: markup });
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
      return puzzlepress.lowest([...this.places.keys()].filter((place) => !boxes.gap(this.places[place], point)), away);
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
      const shorter = (length) => Math.max(inset, length - 2 * inset);
      const inside = ({ x, y, width, height }) => ({ x: x + inset, y: y + inset, width: shorter(width), height: shorter(height) });
      const outlines = ([look, marked]) => marked.filter(Boolean).map((box) => rect(`mark ${look}`, inside(box), 5 * inset));
      this.marks.innerHTML = Object.entries(byLook).flatMap(outlines).join("");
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
      const head = `m${-dx - dy * 0.7} ${-dy + dx * 0.7}L${end.x} ${end.y}l${-dx + dy * 0.7} ${-dy - dx * 0.7}`;
      const line = `M${start.x} ${start.y}L${end.x} ${end.y}${head}`;
      this.marks.innerHTML += `<path class="mark casing" d="${line}"/><path class="mark hinted" d="${line}"/>`;
      puzzlepress.reveal(this.marks.lastElementChild);
    }

    showCursor(box) {
      this.marks.querySelector(".cursor")?.remove();
      if (box) this.marks.innerHTML += rect("mark cursor", box, 5 * this.pixel);
    }
  };

  function isOnShape(sprite, point) {
    const onScreen = new DOMPoint(point.x, point.y).matrixTransform(sprite.getCTM());
    const shapes = [...sprite.querySelectorAll("*")].filter((shape) => shape.isPointInFill);
    return shapes.some((shape) => shape.isPointInFill(onScreen.matrixTransform(shape.getCTM().inverse())));
  }
})();
