// A figure that needs more than the text's width gets the page's. Where a browser has `calc-size()`, figures.css sees to that.
"use strict";

(() => {
  if (CSS.supports("width", "calc-size(auto, size)")) return;

  function widen() {
    for (const flow of document.querySelectorAll(".flow")) {
      const line = flow.appendChild(document.createElement("div"));
      const textWidth = line.offsetWidth;
      line.remove();
      const figures = flow.querySelectorAll(":scope > :is(.wide, details[open])");
      for (const figure of figures) figure.style.removeProperty("--shared-width");
      const wider = [...figures].filter((figure) => figure.offsetWidth > textWidth);
      for (const figure of wider) figure.style.setProperty("--shared-width", "100%");
    }
  }

  widen();
  addEventListener("resize", widen);
  addEventListener("toggle", widen, { capture: true });
  document.addEventListener("rebuilt", widen); // by the preview
})();
