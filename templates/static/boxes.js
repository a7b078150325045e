// Geometry on a board. A point or a way is `{ x, y }`, and a box has a `width` and a `height` too.
"use strict";

puzzlepress.boxes = {
  fromList: ([x, y, width, height]) => ({ x, y, width, height }),
  /** A plain copy of a `DOMRect`, whose fields cannot be spread. */
  fromRect: ({ x, y, width, height }) => ({ x, y, width, height }),
  middle: ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }),
  around: ({ x, y }, width, height) => ({ x: x - width / 2, y: y - height / 2, width, height }),
  moved: (box, by) => ({ ...box, x: box.x + by.x, y: box.y + by.y }),
  from: (start, end) => ({ x: end.x - start.x, y: end.y - start.y }),
  apart: (a, b) => Math.hypot(a.x - b.x, a.y - b.y),

  /** How far a point is outside a box. */
  gap(box, { x, y }) {
    return Math.hypot(Math.max(box.x - x, 0, x - box.x - box.width), Math.max(box.y - y, 0, y - box.y - box.height));
  },

  /** The box that an arrow key leads to from a point, if any lies that way. */
  next(all, point, way) {
    const { boxes } = puzzlepress;
    function effort(box) {
      const { x, y } = boxes.from(point, boxes.middle(box));
      const ahead = x * way.x + y * way.y;
      const aside = Math.abs(x * way.y) + Math.abs(y * way.x);
      return ahead > 1 ? ahead + 2 * aside : Infinity;
    }

    return puzzlepress.lowest(all.filter((box) => effort(box) < Infinity), effort);
  },
};
