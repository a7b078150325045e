// A trace follows its tree's steps within its own frame. The page stays still, as the pointer is on the tree's buttons.
"use strict";

document.addEventListener("current", ({ target: row }) => {
  const frame = row.closest(".framed");
  if (!frame) return;
  const [outer, inner] = [frame, row].map((each) => each.getBoundingClientRect());
  const underHeadings = outer.top + frame.querySelector("thead").offsetHeight;
  // Often only the frame's top is on the screen, under the tree, so that is where the row goes.
  frame.scrollTop += inner.top - underHeadings;
});
