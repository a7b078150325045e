// Under `build-site serve`: keeps the page up to date. Text is changed in place, and anything else by a reload.
// This runs before the page's own scripts, so it sees the page as it was built.
"use strict";

(() => {
  const CONTAINERS = "html, head, body, main, article, nav, section, details, div, blockquote, ul, ol, li";
  // The page's scripts set these up as it loads.
  const SCRIPTED = "figure, form, script, link, template, .pictures, .contents details";
  const script = document.currentScript;
  const shown = { ...script.dataset };
  script.remove();
  const built = outline(document.documentElement);
  let events;
  let updating = Promise.resolve();

  /** A node, and what it was before any reader or script touched it. */
  function outline(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return { node, source: `${node.nodeName} ${node.nodeValue}` };
    const part = { node, source: node.outerHTML, isScripted: node.matches(SCRIPTED) || Boolean(node.querySelector(SCRIPTED)) };
    if (!node.matches(CONTAINERS)) return part;
    return { ...part, tag: node.cloneNode(false).outerHTML, children: Array.from(node.childNodes, outline) };
  }

  /** For each new part, the old one that can serve, if any. What is unchanged is matched first, then what only holds a change. */
  function counterparts(olds, news) {
    const matched = new Map();
    const spare = new Set(olds);
    for (const likeness of ["source", "tag"]) {
      const alike = Map.groupBy(spare, (old) => old[likeness]);
      for (const part of news.filter((each) => each[likeness] && !matched.has(each))) {
        const old = alike.get(part[likeness])?.shift();
        if (spare.delete(old)) matched.set(part, old);
      }
    }
    return { matched, spare };
  }

  /** Makes the page's part like the new one. Returns false if that would take a reload. */
  function change(old, wanted) {
    if (old.source === wanted.source) return true;
    const isBlock = (part) => part.node.nodeType === Node.ELEMENT_NODE;
    const { matched, spare } = counterparts(old.children.filter(isBlock), wanted.children.filter(isBlock));
    if ([...spare, ...wanted.children.filter((part) => !matched.has(part))].some((part) => part.isScripted)) return false;
    if (![...matched].every(([part, counterpart]) => change(counterpart, part))) return false;
    for (const part of old.children.filter((each) => spare.has(each) || !isBlock(each))) part.node.remove();
    Object.assign(old, { source: wanted.source, isScripted: wanted.isScripted, children: wanted.children.map((part) => matched.get(part) ?? part) });
    // A node that is already in its place is not moved, since that would scroll its frames back.
    let next = old.node.firstChild;
    for (const { node } of old.children) {
      if (node === next) next = next.nextSibling;
      else old.node.insertBefore(node, next);
    }
    return true;
  }

  async function update() {
    const response = await fetch(location.href);
    const [page, needs] = ["Preview-Page", "Preview-Needs"].map((name) => response.headers.get(name));
    if (needs !== shown.needs) return reload();
    if (page === shown.page) return;
    const wanted = Object.assign(document.createElement("html"), { innerHTML: await response.text() });
    wanted.querySelector("script[data-needs]").remove();
    if (!change(built, outline(wanted))) return reload();
    shown.page = page;
    document.dispatchEvent(new Event("rebuilt"));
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
