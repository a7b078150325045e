// Lets a mouse scroll a frame by dragging the drawing in it, and a pinch zoom it.
"use strict";

puzzlepress.ZOOM_STEP = 1.3;

/** Browsers send a pinch on a touchpad as the wheel with Ctrl. */
puzzlepress.zoomByPinching = (frame, zoomBy) => {
  function pinch(wheel) {
    if (!wheel.ctrlKey) return;
    wheel.preventDefault();
    zoomBy(puzzlepress.ZOOM_STEP ** puzzlepress.clamp(-wheel.deltaY / 50, -1, 1));
  }

  frame.addEventListener("wheel", pinch, { passive: false });
};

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
