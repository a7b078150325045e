// What the other scripts share. These are classic scripts, because a page opened from a file may load no module.
"use strict";

window.puzzlepress = {
  /** A data file is a script that hands its value to `receive`, since `fetch` cannot read `file://` either. */
  load(address) {
    return new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: address, onerror: reject, deliver: resolve });
      document.head.append(script);
    });
  },

  receive(script, value) {
    script.deliver(value);
  },

  /** A copy of one of the page's `<template>` controls. */
  controls(name) {
    return document.getElementById(`pp-${name}`).content.firstElementChild.cloneNode(true);
  },

  onButtons(container, actions) {
    container.addEventListener("click", (event) => {
      const button = event.target.closest("[data-do]");
      if (button?.dataset.do in actions && button.getAttribute("aria-disabled") !== "true") actions[button.dataset.do](button);
    });
  },

  element(tag, properties) {
    return Object.assign(document.createElement(tag), properties);
  },

  fill(message, values) {
    return message.replace(/\{(\w+)\}/g, (_field, name) => values[name]);
  },

  number(value) {
    return value.toLocaleString(document.documentElement.lang);
  },

  /** Once a reader works with a tall figure, it shrinks to a frame that fits the screen. */
  handle(panel) {
    if (panel.matches(".handled")) return;
    panel.classList.add("handled");
    panel.scrollIntoView({ block: "nearest" });
  },

  /** Scroll a frame, and never the page, until the element is in view. */
  reveal(target) {
    const frame = target.closest(".viewport");
    const [outer, inner] = [frame, target].map((each) => each.getBoundingClientRect());
    const margin = Math.min(110, outer.height / 4);
    if (inner.left < outer.left || inner.right > outer.right) frame.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    if (inner.top < outer.top || inner.bottom + margin > outer.bottom) frame.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  },

  /** Move the marker to a state, on every graph and map of the figure's puzzle. */
  mark(figure, state) {
    for (const spot of document.querySelectorAll(`[data-puzzle="${figure.dataset.puzzle}"] .spot`)) {
      if (spot.classList.toggle("marked", Boolean(state) && spot.dataset.state === state)) puzzlepress.reveal(spot);
    }
  },
};

document.querySelector(".contents details")?.toggleAttribute("open", matchMedia("(min-width: 90rem)").matches);
