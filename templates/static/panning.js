// Lets a mouse scroll a frame by dragging the drawing in it.
"use strict";

/** `drawing` is a selector. */
puzzlepress.panByDragging = (frame, drawing) => {
  let dragged = false;
  frame.addEventListener("pointerdown", (down) => {
    dragged = false;
    // A finger scrolls the frame by itself, and a scroll bar is not the drawing.
    if (down.pointerType !== "mouse" || down.button || !down.target.closest(drawing)) return;
    const [left, top] = [frame.scrollLeft, frame.scrollTop];
    const finished = new AbortController();
    const follow = (move) => {
      const [dx, dy] = [move.clientX - down.clientX, move.clientY - down.clientY];
      dragged ||= Math.hypot(dx, dy) > 4;
      if (dragged) frame.scrollTo(left - dx, top - dy);
    };
    addEventListener("pointermove", follow, { signal: finished.signal });
    // WebKit would select the text that the mouse passes outside the frame.
    addEventListener("selectstart", (start) => start.preventDefault(), { signal: finished.signal });
    addEventListener("pointerup", () => finished.abort(), { signal: finished.signal });
  });
  frame.addEventListener("click", (click) => dragged && click.stopPropagation(), true);
  frame.classList.add("pannable");
};
