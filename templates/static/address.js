// The page's address and history: the anchor follows the step, the query holds the games, and Back leaves full screen and not the page.
"use strict";

(() => {
  // Browsers refuse more than about a hundred changes of the address in half a minute.
  const BURST = { changes: 40, milliseconds: 15_000 };
  const PAUSE = 400;
  const FULL_SCREEN = "full screen";
  const query = new URLSearchParams(location.search);
  let anchor = null;
  let recent = [];
  let later;
  /** While a figure fills the screen, the function that tells it whether it still does. */
  let setFull = null;
  let isLeaving = false;

  function write() {
    recent.push(Date.now());
    history.replaceState(history.state, "", Object.assign(new URL(anchor ?? location.href, location), { search: query }));
  }

  function writeSoon() {
    clearTimeout(later);
    recent = recent.filter((time) => time > Date.now() - BURST.milliseconds);
    if (recent.length < BURST.changes) write();
    else later = setTimeout(write, PAUSE);
  }

  puzzlepress.setAnchor = (wanted) => {
    anchor = wanted;
    writeSoon();
  };

  /** Games are kept in the query, where following a link within the page does not lose them. */
  puzzlepress.savedGames = {
    get: (name) => query.get(name),

    set(name, game) {
      if (game) query.set(name, game);
      else query.delete(name);
      anchor = location.hash || `#${name}`;
      writeSoon();
    },
  };

  /** Calls `open` with the figure and the position in an anchor like `#id-step-3`, now and when it changes. */
  puzzlepress.followAnchor = (unit, open) => {
    function follow() {
      const [, id, position] = location.hash.match(`^#(.+)-${unit}-(\\d+)$`) ?? [];
      if (id) open(document.getElementById(id), Number(position));
    }

    addEventListener("hashchange", follow);
    follow();
  };

  puzzlepress.openFoldsAround = (figure) => {
    for (let fold = figure.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  };

  function shrink() {
    const wasFull = setFull;
    setFull = null;
    document.documentElement.classList.remove("covered");
    wasFull(false);
    if (document.fullscreenElement) document.exitFullscreen();
  }

  /** The preview may enter again, with a figure that takes the place of the one that fills the screen. */
  function enter(onChange) {
    if (!setFull) history.pushState(FULL_SCREEN, "");
    setFull = onChange;
    anchor = location.href;
    document.documentElement.classList.add("covered");
    setFull(true);
    // Where the browser will not hide its own bars, the figure still fills its window.
    if (!document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
  }

  function leave() {
    if (!setFull) return;
    shrink();
    isLeaving = true;
    history.back();
  }

  puzzlepress.fullScreen = { leave, toggle: (panel, onChange) => (panel.matches(".full") ? leave() : enter(onChange)) };

  addEventListener("popstate", ({ state }) => {
    const hasComeForward = state === FULL_SCREEN && anchor;
    if (!setFull && !isLeaving && !hasComeForward) return;
    isLeaving = false;
    if (setFull) shrink();
    write(); // the entry that we have come to holds an older step
  });
  addEventListener("keydown", (event) => event.key === "Escape" && leave());
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) leave();
  });
})();
