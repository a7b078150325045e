// Animates a change of the board. Sprites belong to places, so a piece is known again by its size and its text.
"use strict";

(() => {
  const MILLISECONDS = { glide: 170, fade: 170, lift: 420, pour: 750, turn: 380, cross: 520 };
  const TILT = 62;
  const NUMBER = /-?\d+\.?\d*/g;
  const shifted = ({ x, y }, more = "") => `translate(${x}px, ${y}px) ${more}`;
  const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

  const outline = ({ element, box }) => `${Math.round(box.width)} ${Math.round(box.height)} ${element.textContent}`;
  const fullLook = (sprite) => outline(sprite) + sprite.markup.match(/class="[^"]*"/g);
  const wasHeld = ({ offset }) => Boolean(offset.x || offset.y);

  /** Each new sprite, with the old one that it is. */
  function matched(was, is, keepsPlaces) {
    const { boxes } = puzzlepress;
    const pairs = new Map();
    const free = new Set(was);

    function pairUp(fits) {
      const candidates = is.flatMap((now) => was.filter((old) => fits(old, now)).map((old) => ({ old, now, way: boxes.apart(boxes.moved(old.box, old.offset), now.box) })));
      for (const { old, now } of candidates.sort((a, b) => a.way - b.way)) {
        if (!pairs.has(now) && free.delete(old)) pairs.set(now, old);
      }
    }

    if (!keepsPlaces) {
      pairUp((old, now) => wasHeld(old) && now.changed && outline(old) === outline(now) && fullLook(old) === fullLook(now));
      pairUp((old, now) => fullLook(old) === fullLook(now));
      pairUp((old, now) => outline(old) === outline(now));
    }
    pairUp((old, now) => old.number === now.number);
    return { pairs, gone: free };
  }

  /** The way from `start` to rest, both as offsets from rest. */
  function path(motion, start, sprite, old, view) {
    const rest = { x: 0, y: 0 };
    const top = view.bounds.y + 2 - sprite.box.y;
    if (motion === "lift" && sprite.changed) {
      const stops = wasHeld(old) ? [start, { x: 0, y: Math.min(start.y, 0) }, rest] : [start, { x: start.x, y: top }, { x: 0, y: top }, rest];
      return stops.map((stop) => shifted(stop));
    }
    if (motion === "turn" && sprite.changed) {
      return [shifted(start, "scaleY(1)"), shifted({ x: start.x / 2, y: start.y / 2 - sprite.box.height }, "scaleY(0.2)"), shifted(rest, "scaleY(1)")];
    }
    return [shifted(start), shifted(rest)];
  }

  /** A vessel goes to a place, and tips there if it is the one that pours. */
  function visit(start, sprite, { place, tips }) {
    const { boxes } = puzzlepress;
    const towards = boxes.from(boxes.middle(sprite.box), boxes.middle(place));
    const side = Math.sign(towards.x) || 1;
    const there = tips ? { x: towards.x - side * sprite.box.width * 0.8, y: towards.y - sprite.box.height * 0.35 } : towards;
    const pouring = shifted(there, `rotate(${tips ? side * TILT : 0}deg)`);
    return [shifted(start, "rotate(0deg)"), pouring, pouring, shifted({ x: 0, y: 0 }, "rotate(0deg)")];
  }

  /** Takes the numbers in a shape's attributes from those of another to its own, in step with an animation. */
  function flow(shape, oldShape, animation) {
    const changes = [...shape.attributes].map(({ name, value }) => ({ name, value, old: oldShape.getAttribute(name)?.match(NUMBER) })).filter(({ old }) => old);
    (function frame() {
      const time = animation.playState === "running" ? (animation.effect.getComputedTiming().progress ?? 1) : 1;
      const part = Math.min(1, Math.max(0, (time - 0.3) / 0.4));
      for (const { name, value, old } of changes) {
        let n = 0;
        shape.setAttribute(name, part === 1 ? value : value.replace(NUMBER, (end) => end * part + (old[n++] ?? end) * (1 - part)));
      }
      if (time < 1) requestAnimationFrame(frame);
    })();
  }

  function fadeOut(view, { element }, timing) {
    if (element.isConnected) return;
    element.removeAttribute("data-piece");
    view.layer.prepend(element);
    element.animate({ opacity: [1, 0] }, { ...timing, fill: "forwards" }).onfinish = () => element.remove();
  }

  /** `change` comes from `BoardView.show`. `errand` names a piece that goes to a place and comes back. */
  puzzlepress.animateBoard = (view, change, motion, errand) => {
    if (isStill()) return;
    const { boxes } = puzzlepress;
    const timing = { duration: MILLISECONDS[motion], easing: "ease-in-out" };
    const { pairs, gone } = matched(change.was, change.is, ["pour", "fade"].includes(motion));
    for (const old of gone) fadeOut(view, old, timing);
    for (const sprite of change.is) {
      const old = pairs.get(sprite);
      const isAnother = !old || (motion !== "pour" && outline(old) !== outline(sprite));
      const start = isAnother || motion === "pour" ? (old?.offset ?? { x: 0, y: 0 }) : boxes.from(sprite.box, boxes.moved(old.box, old.offset));
      const transform = sprite.piece === errand?.piece ? visit(start, sprite, errand) : path(motion, start, sprite, old, view);
      const appears = isAnother || (motion === "fade" && sprite.changed);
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
