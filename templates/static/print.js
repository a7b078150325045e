// Paper shows each figure as it was built, whatever a reader has played, stepped or zoomed since.
// This runs before the scripts that change figures.
"use strict";

(() => {
  const PANELS = "figure > .panel";
  const asBuilt = new WeakMap();
  let undo = [];

  function toPaper() {
    toScreen();
    for (const { parentElement: figure } of document.querySelectorAll(PANELS)) {
      // The copy comes first, so that it is its ids that `use` finds.
      figure.insertAdjacentHTML("beforebegin", asBuilt.get(figure).replace(/<(\/?)noscript\b/g, "<$1div"));
      const copy = figure.previousElementSibling;
      copy.classList.add("paper-copy");
      undo.push(() => copy.remove());
    }
    for (const fold of document.querySelectorAll("details:not([open])")) {
      fold.open = true;
      undo.push(() => (fold.open = false));
    }
  }

  function toScreen() {
    for (const step of undo) step();
    undo = [];
  }

  puzzlepress.setUpEach(PANELS, ({ parentElement: figure }) => asBuilt.set(figure, figure.outerHTML));
  addEventListener("beforeprint", toPaper);
  addEventListener("afterprint", toScreen);
})();
