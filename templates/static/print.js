// Paper shows each figure as it was built, whatever a reader has played, stepped or zoomed since.
// This runs before the scripts that change figures.
"use strict";

(() => {
  const asBuilt = Array.from(document.querySelectorAll("figure > .panel"), ({ parentElement: figure }) => [figure, figure.outerHTML]);
  let undo = [];

  function toPaper() {
    toScreen();
    for (const [figure, html] of asBuilt) {
      // The copy comes first, so that it is its ids that `use` finds.
      figure.insertAdjacentHTML("beforebegin", html.replace(/<(\/?)noscript\b/g, "<$1div"));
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

  addEventListener("beforeprint", toPaper);
  addEventListener("afterprint", toScreen);
})();
