// Under `build-site serve`: a reload keeps the author's place, which is the open folds, each figure's step, and the scrolling.
"use strict";

(() => {
  const KEY = `puzzlepress place ${location.pathname}`;
  const SLIDERS = "figure[id] input[type=range]";
  const BLOCKS = ".flow > :not(.flow, .contents)";
  const SETTLING_MILLISECONDS = 3000;

  /** Elements by names that outlive an edit elsewhere: their own words, and which of their like they are. */
  function named(selector, wordsOf) {
    const groups = Map.groupBy(document.querySelectorAll(selector), wordsOf);
    return new Map([...groups].flatMap(([words, elements]) => elements.map((element, n) => [`${n} ${words}`, element])));
  }

  const folds = () => named("details", (fold) => fold.querySelector("summary")?.textContent);
  const blocks = () => named(BLOCKS, (block) => block.id || block.dataset.title || (block.querySelector("summary") ?? block).textContent.slice(0, 60));

  /** The finish has no number, since the run may become longer. */
  function steps() {
    const moved = [...document.querySelectorAll(SLIDERS)].filter((slider) => slider.value !== slider.max || slider.closest(".active"));
    return moved.map((slider) => [slider.closest("figure").id, slider.value === slider.max ? null : slider.value]);
  }

  function remember() {
    const tops = [...blocks()].map(([name, block]) => [name, block.getBoundingClientRect()]);
    const inView = tops.filter(([, box]) => box.bottom > 0 && box.top < innerHeight).map(([name, box]) => [name, box.top]);
    const open = [...folds()].map(([name, fold]) => [name, fold.open]);
    sessionStorage.setItem(KEY, JSON.stringify({ open, steps: steps(), inView, scrollY }));
  }

  function restore(place) {
    const [foldsNow, anchor] = [folds(), location.hash];
    for (const [name, isOpen] of place.open) foldsNow.get(name)?.toggleAttribute("open", isOpen);
    for (const [id, step] of place.steps) {
      // The address names the figure that was stepped last, and has brought that one back.
      const slider = !anchor.startsWith(`#${id}-`) && document.getElementById(id)?.querySelector("input[type=range]");
      if (slider) Object.assign(slider, { value: step ?? slider.max }).dispatchEvent(new Event("input"));
    }
    holdScroll(place);
  }

  /** Figures change their height as their data arrives, so the place is held for a moment, or until the author moves. */
  function holdScroll(place) {
    const blocksNow = blocks();
    const [name, top] = (place.scrollY && place.inView.find(([each]) => blocksNow.has(each))) || [];
    const scroll = () => scrollTo({ top: name ? scrollY + blocksNow.get(name).getBoundingClientRect().top - top : place.scrollY, behavior: "instant" });
    const observer = new ResizeObserver(scroll);
    const release = () => observer.disconnect();
    observer.observe(document.querySelector("main") ?? document.body);
    for (const event of ["wheel", "pointerdown", "keydown"]) addEventListener(event, release, { once: true });
    document.addEventListener("rebuilt", release);
    setTimeout(release, SETTLING_MILLISECONDS);
    scroll();
  }

  history.scrollRestoration = "manual"; // or the browser would undo this, once the page has loaded
  addEventListener("pagehide", remember);
  const place = JSON.parse(sessionStorage.getItem(KEY));
  if (place && performance.getEntriesByType("navigation")[0].type !== "navigate") document.addEventListener("DOMContentLoaded", () => restore(place));
})();
