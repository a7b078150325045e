// Animates a change of the board. Sprites belong to places, so a piece is known again by its size and its text.
"use strict";

(() => {
  const { boxes } = puzzlepress;
  const MILLISECONDS = { glide: 170, fade: 170, lift: 420, pour: 750, turn: 380, cross: 800 };
  const TILT = 62;
  const REST = { x: 0, y: 0 };
  const NUMBER = /-?\d+\.?\d*/g;
  const shifted = ({ x, y }, more = "") => `translate(${x}px, ${y}px) ${more}`;
  const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

  const outline = ({ element, box }) => `${Math.round(box.width)} ${Math.round(box.height)} ${element.textContent}`;
  const fullLook = (sprite) => outline(sprite) + sprite.markup.match(/class="[^"]*"/g);
  const wasHeld = ({ offset }) => Boolean(offset.x || offset.y);

  /** Each new sprite, with the old one that it is. */
  function matched(was, is, keepsPlaces, trip) {
    const pairs = new Map();
    const free = new Set(was);

    function pairUp(fits) {
      const candidates = is.flatMap((now) => was.filter((old) => fits(old, now)).map((old) => ({ old, now })));
      const distance = ({ old, now }) => boxes.apart(boxes.moved(old.box, old.offset), now.box);
      for (const { old, now } of candidates.sort((a, b) => distance(a) - distance(b))) {
        if (!pairs.has(now) && free.delete(old)) pairs.set(now, old);
      }
    }

    if (trip) pairUp((old, now) => old.piece === trip.start && now.piece === trip.end);
    if (!keepsPlaces) {
      pairUp((old, now) => wasHeld(old) && now.changed && fullLook(old) === fullLook(now));
      pairUp((old, now) => fullLook(old) === fullLook(now));
      pairUp((old, now) => outline(old) === outline(now));
    }
    pairUp((old, now) => old.number === now.number);
    return { pairs, gone: free };
  }

  /** The way from `start` to rest, both as offsets from rest. */
  function path(motion, start, sprite, old, view) {
    const top = view.bounds.y + 2 - sprite.box.y;
    if (motion === "lift" && sprite.changed) {
      const stops = wasHeld(old) ? [start, { x: 0, y: Math.min(start.y, 0) }, REST] : [start, { x: start.x, y: top }, { x: 0, y: top }, REST];
      return stops.map((stop) => shifted(stop));
    }
    if (motion === "turn" && sprite.changed) {
      const halfway = { x: start.x / 2, y: start.y / 2 - sprite.box.height };
      return [shifted(start, "scaleY(1)"), shifted(halfway, "scaleY(0.2)"), shifted(REST, "scaleY(1)")];
    }
    return [shifted(start), shifted(REST)];
  }

  /** A jug or a drop goes to a place and comes back. A jug that pours holds its rim over what it pours into. */
  function visit(start, sprite, { place, tips }, view) {
    const towards = boxes.from(boxes.middle(sprite.box), { x: boxes.middle(place).x, y: place.y });
    const side = Math.sign(towards.x) || 1;
    const highest = view.bounds.y - sprite.box.y - sprite.box.height / 5;
    const there = { x: towards.x - (tips ? side * sprite.box.height * 0.45 : 0), y: Math.max(highest, towards.y - sprite.box.width / 4) };
    const pouring = shifted(there, `rotate(${tips ? side * TILT : 0}deg)`);
    return [shifted(start, "rotate(0deg)"), pouring, pouring, shifted(REST, "rotate(0deg)")];
  }

  /** The boat waits for its passengers to go aboard, and they stay in their seats until it has crossed. */
  function crossing(start, sprite, old, { boat, seats, aboard }, passengers) {
    if (sprite.piece === boat) return [start, start, REST, REST].map((stop) => shifted(stop));
    const seated = aboard.indexOf(old.piece);
    const free = [...seats[0].keys()].filter((seat) => seat >= aboard.length);
    const seat = seated >= 0 ? seated : (free[passengers.filter((other) => !aboard.includes(other.piece)).indexOf(old)] ?? 0);
    const [before, after] = seats.map((side) => boxes.from(boxes.middle(sprite.box), { x: side[seat][0], y: side[seat][1] }));
    // One who was dragged the whole way is there already.
    const stops = wasHeld(old) && seated < 0 ? [start, REST, REST, REST] : [start, seated >= 0 ? start : before, after, REST];
    return stops.map((stop) => shifted(stop));
  }

  /** Takes the numbers in a shape's attributes from those of another to its own, in step with an animation. */
  function flow(shape, oldShape, animation) {
    const attributes = [...shape.attributes].map(({ name, value }) => ({ name, value, old: oldShape.getAttribute(name)?.match(NUMBER) }));
    const changes = attributes.filter(({ old }) => old);
    function frame() {
      const time = animation.playState === "running" ? (animation.effect.getComputedTiming().progress ?? 1) : 1;
      const part = puzzlepress.clamp((time - 0.3) / 0.4, 0, 1); // while the jug is tipped
      for (const { name, value, old } of changes) {
        let n = 0;
        shape.setAttribute(name, part === 1 ? value : value.replace(NUMBER, (end) => end * part + (old[n++] ?? end) * (1 - part)));
      }
      if (time < 1) requestAnimationFrame(frame);
    }

    frame();
  }

  function fadeOut(view, { element }, timing) {
    if (element.isConnected) return;
    element.removeAttribute("data-piece");
    view.layer.prepend(element);
    element.animate({ opacity: [1, 0] }, { ...timing, fill: "forwards" }).onfinish = () => element.remove();
  }

  /** `change` comes from `BoardView.show`. The `details` are those that `visit` or `crossing` needs, or a glide's two ends. */
  puzzlepress.animateBoard = (view, change, motion, details) => {
    if (isStill()) return;
    const timing = { duration: MILLISECONDS[motion], easing: "ease-in-out" };
    const keepsPlaces = ["pour", "fade"].includes(motion);
    const { pairs, gone } = matched(change.was, change.is, keepsPlaces, motion === "glide" && details);
    const travellers = motion === "cross" && details ? change.is.filter((sprite) => sprite.changed && sprite.piece !== null) : [];
    const passengers = travellers.filter(({ piece }) => piece !== details.boat).map((sprite) => pairs.get(sprite));
    for (const old of gone) fadeOut(view, old, timing);
    // The tap's drop makes its trip without being changed by it.
    const drop = motion === "pour" && details && !change.is.some(({ piece }) => piece === details.piece) && view.spriteOf(details.piece);
    if (drop) drop.element.animate({ transform: visit(REST, drop, details, view) }, timing);

    for (const sprite of change.is) {
      const old = pairs.get(sprite);
      const isAnother = !old || (motion !== "pour" && outline(old) !== outline(sprite));
      const start = isAnother || keepsPlaces ? (old?.offset ?? REST) : boxes.from(sprite.box, boxes.moved(old.box, old.offset));
      let transform = path(motion, start, sprite, old, view);
      if (travellers.includes(sprite)) transform = crossing(start, sprite, old, details, passengers);
      if (motion === "pour" && sprite.piece === details?.piece) transform = visit(start, sprite, details, view);
      const appears = isAnother || (keepsPlaces && sprite.changed && (motion === "fade" || sprite.piece === null));
      const animation = sprite.element.animate({ transform, opacity: [appears ? 0.2 : 1, 1] }, timing);
      const [water, oldWater] = [sprite, old].map((each) => each?.element.querySelector(".water"));
      if (motion === "pour" && water && oldWater) flow(water, oldWater, animation);
    }
  };

  /** From where a sprite was held to a new offset. */
  puzzlepress.glidePiece = ({ element, offset: start }, end) => {
    if (!isStill()) element.animate({ transform: [shifted(start), shifted(end)] }, { duration: MILLISECONDS.glide, easing: "ease-out" });
  };

  puzzlepress.shake = (element) => {
    const swings = [0, -4, 4, -2, 0].map((pixels) => `${pixels / element.getScreenCTM().a}px`);
    if (!isStill()) element.animate({ translate: swings }, 240);
  };
})();
