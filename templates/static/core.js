// What all the scripts share. These are classic scripts, because a page opened from a file may load no module.
"use strict";

window.puzzlepress = {
  ownAddress: document.currentScript.src,
  scriptLists: new Map(),

  /** Runs a script. One that is a data file hands its value to `receive`, since `fetch` cannot read `file://` either. */
  load(address, { inOrder = false } = {}) {
    return new Promise((resolve, reject) => {
      const handlers = { onerror: reject, onload: () => resolve(), deliver: resolve };
      document.head.append(puzzlepress.element("script", { src: address, async: !inOrder, ...handlers }));
    });
  },

  /** Runs some of these scripts, by name and in order. A list is loaded once, or again next time if it has failed. */
  loadScripts(names) {
    const { scriptLists, ownAddress } = puzzlepress;
    const key = names.join();
    if (!scriptLists.has(key)) {
      const loading = Promise.all(names.map((name) => puzzlepress.load(new URL(`${name}.js`, ownAddress), { inOrder: true })));
      loading.catch(() => scriptLists.delete(key));
      scriptLists.set(key, loading);
    }
    return scriptLists.get(key);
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

  /** `actions` has a function for each `data-do` of the buttons. */
  onButtons(container, actions) {
    container.addEventListener("click", (event) => {
      const button = event.target.closest("[data-do]");
      if (button?.dataset.do in actions && button.getAttribute("aria-disabled") !== "true") actions[button.dataset.do](button);
    });
  },

  element(tag, properties) {
    return Object.assign(document.createElement(tag), properties);
  },

  clamp(value, least, most) {
    return Math.max(least, Math.min(most, value));
  },

  /** The first of the items with the lowest measure, if there are any. */
  lowest(items, measure) {
    const measures = items.map((item) => measure(item));
    return items[measures.indexOf(measures.reduce((a, b) => Math.min(a, b), Infinity))];
  },

  fill(message, values) {
    return message.replace(/\{(\w+)\}/g, (_field, name) => values[name]);
  },

  number(value) {
    // As the build writes them. Left to itself, a browser would write 1234 in Spanish, and other digits in Arabic.
    const style = { useGrouping: "always", numberingSystem: "latn", maximumFractionDigits: 15 };
    puzzlepress.numberFormat ??= new Intl.NumberFormat(document.documentElement.lang, style);
    return puzzlepress.numberFormat.format(value);
  },

  /** A message from the build, with its numbers in the page's language. */
  wording(message, values) {
    const form = typeof message === "string" ? message : puzzlepress.pluralForm(message, values.count);
    const written = Object.entries(values).map(([name, value]) => [name, typeof value === "number" ? puzzlepress.number(value) : value]);
    return puzzlepress.fill(form, Object.fromEntries(written));
  },

  /** The build gives each form under a sample count that takes it. The one under 5 serves for the rest. */
  pluralForm(forms, count) {
    const rules = (puzzlepress.pluralRules ??= new Intl.PluralRules(document.documentElement.lang));
    return forms[Object.keys(forms).find((sample) => rules.select(sample) === rules.select(count)) ?? 5];
  },

  /** Japanese puts no space between sentences. */
  sentences(...parts) {
    return parts.filter(Boolean).map((part) => (part.endsWith("。") ? part : `${part} `)).join("").trimEnd();
  },

  withoutFullStop(sentence) {
    return sentence.replace(/[.。]$/, "");
  },

  escaped(text) {
    return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  },
};

// On a wide screen the contents have room beside the text.
puzzlepress.setUpEach(".contents details", (contents) => (contents.open = matchMedia("(min-width: 90rem)").matches));
