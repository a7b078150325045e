// Opens each tree of the review page on its root.
"use strict";

document.querySelector(".review label").hidden = false;
for (const [frame, width] of [...document.querySelectorAll(".viewport")].map((each) => [each, each.clientWidth])) {
  frame.scrollLeft = frame.dataset.focus - width / 2;
}
