// Places the boxes of an opened tree: each parent over its children, and branches as close as their outlines allow.
"use strict";

(() => {
  const MARGIN = 10;
  const GAP = { beside: 12, below: 24, belowFan: 38, trees: 30 };
  const WIDE_FAN = 4;

  /** Sets each item's `offset` from the first. Returns the left and right edge of each level, the deepest first. */
  function sideBySide(items, gap) {
    let outline = items[0].outline;
    items[0].offset = 0;
    for (const item of items.slice(1)) {
      const next = item.outline;
      const shared = Math.min(outline.length, next.length);
      item.offset = -Infinity;
      for (let level = 1; level <= shared; level++) item.offset = Math.max(item.offset, outline.at(-level)[1] + gap - next.at(-level)[0]);
      const moved = next.map(([left, right]) => [left + item.offset, right + item.offset]);
      for (let level = 1; level <= shared; level++) moved.at(-level)[0] = outline.at(-level)[0];
      outline = [...outline.slice(0, outline.length - shared), ...moved];
    }
    return outline;
  }

  /** Gives each item its `x`, the `y` of its foot and the item `above` it. `straight` says which child to stand over. */
  puzzlepress.layOutTree = (roots, straight) => {
    const levels = [];
    for (let level = roots; level.length; level = level.flatMap(({ children }) => children)) levels.push(level);
    for (const item of levels.flat().reverse()) {
      const { children } = item;
      const below = children.length ? sideBySide(children, GAP.beside) : [];
      const middle = children.find(straight)?.offset ?? (children.at(-1)?.offset ?? 0) / 2;
      for (const child of children) Object.assign(child, { above: item, offset: child.offset - middle });
      item.outline = middle ? below.map(([left, right]) => [left - middle, right - middle]) : below;
      item.outline.push([-item.box.width / 2, item.box.width / 2]);
    }
    const outline = sideBySide(roots, GAP.trees);
    const [left, right] = outline.reduce(([least, most], [from, to]) => [Math.min(least, from), Math.max(most, to)]);
    let foot = MARGIN;
    for (const level of levels) {
      foot += Math.max(...level.map(({ box }) => box.height));
      for (const item of level) Object.assign(item, { x: Math.round(item.offset + (item.above?.x ?? MARGIN - left)), y: foot });
      foot += level.some(({ children }) => children.length > WIDE_FAN) ? GAP.belowFan : GAP.below;
    }
    return { items: levels.flat(), width: Math.ceil(right - left + 2 * MARGIN), height: foot - GAP.below + MARGIN };
  };
})();
