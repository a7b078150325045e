// Under `build-site serve`: a save keeps the author's place, which is the open folds, the state of each figure, and the scrolling.
// A figure is brought back through its own controls. A game comes back by itself, from the address.
"use strict";

(() => {
  const KEY = `puzzlepress place ${location.pathname}`;
  const SLIDER = "input[type=range]";
  const TOGGLES = ["predict", "full", "fit"];
  const BLOCKS = ".flow > :not(.flow, .contents)";
  const SETTLING_MILLISECONDS = 3000;
  let placeBeforeSwap = null; // a swap may give up halfway, and reload
  let holding = new AbortController();

  /** Elements by names that outlive an edit elsewhere: their own words, and which of their like they are. */
  function named(selector, wordsOf) {
    const groups = Map.groupBy(document.querySelectorAll(selector), wordsOf);
    return new Map([...groups].flatMap(([words, elements]) => elements.map((element, n) => [`${n} ${words}`, element])));
  }

  const folds = () => named("details", (fold) => fold.querySelector("summary")?.textContent);
  const figures = () => named("figure[data-puzzle]", window.puzzlepressPreview.figureName);
  const blocks = () => named(BLOCKS, (block) => block.id || block.dataset.title || (block.querySelector("summary") ?? block).textContent.slice(0, 60));
  const button = (figure, action) => figure.querySelector(`[data-do=${action}]`);
  const isPressed = (figure, action) => button(figure, action)?.ariaPressed === "true";

  function isPlaying(figure) {
    const controls = figure.querySelector(".race-controls");
    return Boolean(controls) && button(figure, "play").textContent === controls.dataset.pause;
  }

  /** Null if it has not been stepped. The finish has no number, since the run may become longer. */
  function stepOf(figure) {
    const slider = figure.querySelector(SLIDER);
    if (!slider) return null;
    if (slider.value !== slider.max) return slider.value;
    return slider.closest(".active") && "finish";
  }

  /** A selector for the part of a figure that has the keyboard. */
  function focusIn(figure) {
    const focused = document.activeElement;
    if (!figure.contains(focused)) return null;
    if (focused.dataset.do) return `[data-do=${focused.dataset.do}]`;
    return [SLIDER, ".playable", ".viewport", ".panel"].find((part) => focused.closest(part));
  }

  function stateOf(figure) {
    const pressed = TOGGLES.filter((action) => isPressed(figure, action));
    return { step: stepOf(figure), pressed, isPlaying: isPlaying(figure), focus: focusIn(figure) };
  }

  function currentPlace() {
    const boxes = [...blocks()].map(([name, block]) => [name, block.getBoundingClientRect()]);
    return {
      folds: [...folds()].map(([name, fold]) => [name, fold.open]),
      figures: [...figures()].map(([name, figure]) => [name, stateOf(figure)]),
      inView: boxes.filter(([, box]) => box.bottom > 0 && box.top < innerHeight).map(([name, box]) => [name, box.top]),
      scrollY,
    };
  }

  function restoreFigure(figure, { step, pressed, isPlaying, focus }) {
    const slider = figure.querySelector(SLIDER);
    for (const action of pressed) button(figure, action)?.click();
    if (slider && step) {
      slider.value = step === "finish" ? slider.max : step;
      slider.dispatchEvent(new Event("input"));
    }
    if (isPlaying && slider.value !== slider.max) button(figure, "play").click();
    if (focus) figure.querySelector(focus)?.focus({ preventScroll: true });
  }

  /** The elements that are new, each with the state of the one that had its name. The others are as the author left them. */
  function successors(states, before, now) {
    const kept = new Set(before.values());
    const replaced = states.filter(([name]) => now.has(name) && !kept.has(now.get(name)) && !before.get(name)?.isConnected);
    return replaced.map(([name, state]) => [now.get(name), state]);
  }

  /** `before` has the elements by the names that they had. After a reload there are none. */
  function restore(place, before) {
    const anchor = location.hash;
    for (const [fold, isOpen] of successors(place.folds, before.folds, folds())) fold.open = isOpen;
    for (const [figure, state] of successors(place.figures, before.figures, figures())) restoreFigure(figure, state);
    if (anchor && location.hash !== anchor) puzzlepress.setAnchor(anchor);
    if (!document.querySelector(".panel.full")) window.puzzlepress?.fullScreen?.leave();
    holdScroll(place, new Map([...blocks(), ...[...before.blocks].filter(([, block]) => block.isConnected)]));
  }

  /** Figures change their height as their data arrives, so the place is held for a moment, or until the author moves. */
  function holdScroll(place, blocksNow) {
    const [name, top] = place.inView.find(([each]) => blocksNow.has(each)) ?? [];
    const main = document.querySelector("main") ?? document.body;
    const hold = (holding = new AbortController());
    let held = null;

    function scrollBack() {
      const byBlock = name && place.scrollY > 0;
      scrollTo({ top: byBlock ? scrollY + blocksNow.get(name).getBoundingClientRect().top - top : place.scrollY, behavior: "instant" });
      held = { scrollY, height: main.offsetHeight };
    }

    /** A browser scrolls by itself only when the height changes. */
    function onScroll() {
      if (held?.height === main.offsetHeight && held.scrollY !== scrollY) hold.abort();
    }

    const observer = new ResizeObserver(scrollBack);
    observer.observe(main);
    hold.signal.onabort = () => observer.disconnect();
    addEventListener("scroll", onScroll, { signal: hold.signal });
    for (const event of ["wheel", "pointerdown", "keydown"]) addEventListener(event, () => hold.abort(), { capture: true, signal: hold.signal });
    setTimeout(() => hold.abort(), SETTLING_MILLISECONDS);
  }

  function keepOverSwaps() {
    let before;
    document.addEventListener("rebuilding", () => {
      holding.abort();
      placeBeforeSwap = currentPlace();
      before = { folds: folds(), figures: figures(), blocks: blocks() };
    });
    document.addEventListener("rebuilt", () => {
      restore(placeBeforeSwap, before);
      placeBeforeSwap = null;
    });
  }

  function keepOverReloads() {
    history.scrollRestoration = "manual"; // or the browser would undo this, once the page has loaded
    addEventListener("pagehide", () => sessionStorage.setItem(KEY, JSON.stringify(placeBeforeSwap ?? currentPlace())));
    const place = JSON.parse(sessionStorage.getItem(KEY));
    const hasComeBack = performance.getEntriesByType("navigation")[0].type !== "navigate";
    if (place && hasComeBack) restore(place, { folds: new Map(), figures: new Map(), blocks: new Map() });
  }

  // By then the page's scripts are listening, so they set a figure up before it is restored.
  document.addEventListener("DOMContentLoaded", () => {
    keepOverSwaps();
    keepOverReloads();
  });
})();
