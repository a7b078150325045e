// What the other scripts share. These are classic scripts, because a page opened from a file may load no module.
"use strict";

window.puzzlepress = {
  /** A data file is a script that hands its value to `receive`, since `fetch` cannot read `file://` either. Other scripts give none. */
  load(address) {
    return new Promise((resolve, reject) => {
      const script = puzzlepress.element("script", { src: address, onerror: reject, onload: () => resolve(), deliver: resolve });
      document.head.append(script);
    });
  },

  scripts: new Map(),

  /** Each is loaded once. One that fails is asked for again next time. */
  loadScript({ href }) {
    const { scripts } = puzzlepress;
    if (!scripts.has(href)) scripts.set(href, puzzlepress.load(href));
    scripts.get(href).catch(() => scripts.delete(href));
    return scripts.get(href);
  },

  receive(script, value) {
    script.deliver(value);
  },

  /** A list of whole numbers that the build deflated. */
  async unpack([bytesEach, text]) {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length).map((_byte, n) => binary.charCodeAt(n));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new { 1: Int8Array, 2: Int16Array, 4: Int32Array }[bytesEach](await new Response(stream).arrayBuffer());
  },

  /** Calls `setUp` once with each element that matches: now, and when the preview has swapped new ones in. */
  setUpEach(selector, setUp) {
    const done = new WeakSet();
    function setUpNew() {
      const fresh = [...document.querySelectorAll(selector)].filter((element) => !done.has(element));
      for (const element of fresh) {
        done.add(element);
        setUp(element);
      }
    }

    setUpNew();
    document.addEventListener("rebuilt", setUpNew);
  },

  /** The other figures of a figure's puzzle. One that the preview has taken out of the page has none. */
  fellowFigures(figure, selector) {
    return figure.isConnected ? [...document.querySelectorAll(`${selector}[data-puzzle="${figure.dataset.puzzle}"]`)] : [];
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
    // As the build writes them. Left to itself, a browser would write 1234 in Spanish, and other digits in Arabic.
    puzzlepress.numberFormat ??= new Intl.NumberFormat(document.documentElement.lang, { useGrouping: "always", numberingSystem: "latn", maximumFractionDigits: 15 });
    return puzzlepress.numberFormat.format(value);
  },

  /** A message from the build, with its numbers in the page's language. One with plural forms has them by sample count. */
  wording(message, values) {
    const plurals = typeof message === "string" ? null : (puzzlepress.pluralRules ??= new Intl.PluralRules(document.documentElement.lang));
    const sample = plurals && (Object.keys(message).find((count) => plurals.select(count) === plurals.select(values.count)) ?? 5);
    const written = Object.entries(values).map(([name, value]) => [name, typeof value === "number" ? puzzlepress.number(value) : value]);
    return puzzlepress.fill(plurals ? message[sample] : message, Object.fromEntries(written));
  },

  /** Japanese puts no space between sentences. */
  sentences(...parts) {
    return parts.filter(Boolean).map((part) => (part.endsWith("。") ? part : `${part} `)).join("").trimEnd();
  },

  escaped(text) {
    return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  },

  /** Makes a change to the page, and leaves a control where it is under the pointer, even if the page gets shorter. */
  keepStill(control, change) {
    const { top } = control.getBoundingClientRect();
    document.body.style.minHeight = `${scrollY + innerHeight}px`;
    change();
    scrollBy({ top: control.getBoundingClientRect().top - top, behavior: "instant" });
  },

  /** Scroll a frame, and never the page, until the element is in view. */
  reveal(target) {
    const frame = target?.closest(".viewport");
    if (!frame) return;
    const [outer, inner] = [frame, target].map((each) => each.getBoundingClientRect());
    // There should be room beside a node for its siblings, and below it for its children.
    const [beside, below] = [(outer.width - inner.width) / 6, Math.max(0, Math.min(inner.height * 1.7, outer.height - inner.height - 30))];
    if (inner.left - beside < outer.left || inner.right + beside > outer.right) frame.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    if (inner.top - 20 < outer.top || inner.bottom + below > outer.bottom) frame.scrollTop += (inner.top + inner.bottom + below - outer.top - outer.bottom) / 2;
  },

  /** Moves the marker to a state, on the state graphs of a figure's puzzle. */
  markState(figure, state) {
    const graphs = puzzlepress.fellowFigures(figure, ".state-graph");
    for (const spot of graphs.flatMap((graph) => [...graph.querySelectorAll(".spot")])) {
      if (spot.classList.toggle("marked", Boolean(state) && spot.dataset.state === state)) puzzlepress.reveal(spot);
    }
  },
};

// On a wide screen the contents have room beside the text.
puzzlepress.setUpEach(".contents details", (contents) => (contents.open = matchMedia("(min-width: 90rem)").matches));
