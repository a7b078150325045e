// Under `build-site serve`: keeps the page up to date, in place if it can and else by a reload.
// It sends "rebuilding" before a swap, and "rebuilt" after it, on which the page's scripts set up the new figures.
// This runs before those scripts, so it sees the page as it was built.
"use strict";

(() => {
  const { outline, swap } = window.puzzlepressPreview;
  const script = document.currentScript;
  const shown = { ...script.dataset };
  script.remove();
  const built = outline(document.documentElement);
  const emptyRoot = document.documentElement.cloneNode();
  let events;
  let updating = Promise.resolve();

  const frameDrawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  function isOutOfSight(figure) {
    if (!figure.checkVisibility()) return true;
    const { top, bottom } = figure.getBoundingClientRect();
    return bottom < 0 || top > innerHeight;
  }

  /** Returns false if it would take a reload. */
  function swapIn(wanted, figuresThatCanWait) {
    if (built.source === wanted.source) return true;
    document.dispatchEvent(new Event("rebuilding"));
    if (!swap(built, wanted, new Set(figuresThatCanWait))) return false;
    document.dispatchEvent(new Event("rebuilt"));
    return true;
  }

  async function update() {
    const response = await fetch(location.href);
    const [page, needs] = ["Preview-Page", "Preview-Needs"].map((name) => response.headers.get(name));
    if (needs !== shown.needs) return reload();
    if (page === shown.page) return;
    const root = Object.assign(emptyRoot.cloneNode(), { innerHTML: await response.text() });
    root.querySelector("script[data-needs]").remove();
    const wanted = outline(root);
    // Laying figures out is most of the work, so those in sight are drawn first.
    if (!swapIn(wanted, [...document.querySelectorAll("figure")].filter(isOutOfSight))) return reload();
    await frameDrawn();
    swapIn(wanted, []);
    shown.page = page;
    // A data file's element would keep that data in memory after its figure has gone.
    for (const loaded of document.querySelectorAll("script[src*='?data=']")) loaded.remove();
  }

  function reload() {
    events.close();
    location.reload();
  }

  // A browser allows only a few connections to one host, so hidden tabs give theirs up.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/__preview__/events");
    events.onmessage = (message) => {
      updating = updating.then(update).catch(console.warn); // the server may have stopped
      document.dispatchEvent(new CustomEvent("problems", { detail: JSON.parse(message.data) }));
    };
  }

  document.addEventListener("visibilitychange", listen);
  document.addEventListener("DOMContentLoaded", listen);
})();
