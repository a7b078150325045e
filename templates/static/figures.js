// What the scripts of a page's figures share.
"use strict";

Object.assign(puzzlepress, {
  /** From one of the page's `<template>` elements. */
  copyOfControls(name) {
    return document.getElementById(`pp-${name}`).content.firstElementChild.cloneNode(true);
  },

  /** The other figures of a figure's puzzle. One that the preview has taken out of the page has none. */
  fellowFigures(figure, selector) {
    return figure.isConnected ? [...document.querySelectorAll(`${selector}[data-puzzle="${figure.dataset.puzzle}"]`)] : [];
  },

  /** Makes a change to the page, and leaves a control where it is under the pointer, even if the page gets shorter. */
  keepStill(control, change) {
    const { top } = control.getBoundingClientRect();
    document.body.style.minHeight = `${scrollY + innerHeight}px`;
    change();
    scrollBy({ top: control.getBoundingClientRect().top - top, behavior: "instant" });
  },

  /** Scrolls a frame, and never the page, until the element is in view. */
  reveal(target) {
    const frame = target?.closest(".viewport");
    if (!frame) return;
    const [outer, inner] = [frame, target].map((each) => each.getBoundingClientRect());
    // There should be room beside a node for its siblings, and below it for its children.
    const beside = (outer.width - inner.width) / 6;
    const below = puzzlepress.clamp(inner.height * 1.7, 0, outer.height - inner.height - 30);
    if (inner.left - beside < outer.left || inner.right + beside > outer.right) {
      frame.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    }
    if (inner.top - 20 < outer.top || inner.bottom + below > outer.bottom) {
      frame.scrollTop += (inner.top + inner.bottom + below - outer.top - outer.bottom) / 2;
    }
  },

  /** Moves the marker to a state, on the state graphs of a figure's puzzle. */
  markState(figure, state) {
    const graphs = puzzlepress.fellowFigures(figure, ".state-graph");
    for (const spot of graphs.flatMap((graph) => [...graph.querySelectorAll(".spot")])) {
      const isMarked = Boolean(state) && spot.dataset.state === state;
      spot.classList.toggle("marked", isMarked);
      if (isMarked) puzzlepress.reveal(spot);
    }
  },
});
