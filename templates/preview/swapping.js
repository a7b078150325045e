// Under `build-site serve`: makes the page like a newer one, by swapping in the parts that have changed.
"use strict";

window.puzzlepressPreview = (() => {
  const CONTAINERS = "html, head, body, main, article, nav, section, details, div, blockquote, ul, ol, li, .pictures, defs";
  // These are read only as the page loads.
  const NEED_RELOAD = "script, link, form.search, template[id], .reviewed";

  const isElement = (part) => part.node.nodeType === Node.ELEMENT_NODE;

  /** A part is a node, and its `source`: what it was before any reader or script touched it. */
  function outline(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return { node, source: `${node.nodeName} ${node.nodeValue}` };
    if (node.matches(CONTAINERS)) return container(node, node.cloneNode(false).outerHTML, Array.from(node.childNodes, outline));
    const needsReload = node.matches(NEED_RELOAD) || Boolean(node.querySelector(NEED_RELOAD));
    return { node, source: node.outerHTML, needsReload, figureName: node.matches("figure") && figureName(node) };
  }

  function container(node, tag, children) {
    const source = `${tag}<${children.map((child) => child.source).join("")}>`;
    return { node, tag, children, source, needsReload: children.some((child) => child.needsReload) };
  }

  /** It outlives an edit of the puzzle. */
  function figureName(figure) {
    return figure.id || `${figure.dataset.puzzle} ${figure.dataset.title}`;
  }

  /** For each new part, the old one that can serve: one that is unchanged, a container of a change, or a figure that can wait. */
  function counterparts(olds, news, canWait) {
    const matched = new Map();
    const spare = new Set(olds);
    const likenesses = [(part) => part.source, (part) => part.tag, (part) => part.figureName];
    for (const likeness of likenesses) {
      const alike = Map.groupBy(spare, likeness);
      for (const part of news.filter((each) => likeness(each) && !matched.has(each))) {
        const old = alike.get(likeness(part))?.shift();
        if (!old || !(old.source === part.source || old.children || canWait.has(old.node))) continue;
        spare.delete(old);
        matched.set(part, old);
      }
    }
    return { matched, spare };
  }

  /** Makes the page's part like the wanted one, but for the figures that `canWait`. Returns false if that would take a reload. */
  function swap(old, wanted, canWait) {
    if (old.source === wanted.source || canWait.has(old.node)) return true;
    const { matched, spare } = counterparts(old.children.filter(isElement), wanted.children.filter(isElement), canWait);
    const added = wanted.children.filter((part) => !matched.has(part));
    if ([...spare, ...added].some((part) => part.needsReload)) return false;
    for (const [part, counterpart] of matched) {
      if (!swap(counterpart, part, canWait)) return false;
    }
    for (const part of old.children.filter((each) => spare.has(each) || !isElement(each))) part.node.remove();
    Object.assign(old, container(old.node, old.tag, wanted.children.map((part) => matched.get(part) ?? part)));
    arrangeChildren(old);
    return true;
  }

  /** A node that is already in its place is not moved, since that would scroll its frames back. */
  function arrangeChildren({ node: parent, children }) {
    let next = parent.firstChild;
    for (const { node } of children) {
      if (node === next) next = next.nextSibling;
      else parent.insertBefore(node, next);
    }
  }

  return { outline, swap, figureName };
})();
