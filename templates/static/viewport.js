// Pan, zoom, fit and full screen, for trees and graphs.
"use strict";

(() => {
  const ZOOM_STEP = 1.3;

  function panByDragging(frame) {
    let dragged = false;
    frame.addEventListener("pointerdown", (down) => {
      dragged = false;
      // A finger scrolls the frame by itself, and a scroll bar is not the drawing.
      if (down.pointerType !== "mouse" || down.button || !down.target.closest("svg")) return;
      const [left, top] = [frame.scrollLeft, frame.scrollTop];
      const finished = new AbortController();
      const follow = (move) => {
        const [dx, dy] = [move.clientX - down.clientX, move.clientY - down.clientY];
        dragged ||= Math.hypot(dx, dy) > 4;
        if (dragged) frame.scrollTo(left - dx, top - dy);
      };
      addEventListener("pointermove", follow, { signal: finished.signal });
      addEventListener("pointerup", () => finished.abort(), { signal: finished.signal });
    });
    frame.addEventListener("click", (click) => dragged && click.stopPropagation(), true);
    frame.classList.add("pannable");
  }

  function addZoom(frame) {
    const panel = frame.closest(".panel");
    const svg = frame.firstElementChild;
    const { width, height } = svg.viewBox.baseVal;
    const bar = puzzlepress.controls("zoom");
    const [fit, full] = ["fit", "full"].map((name) => bar.querySelector(`[data-do=${name}]`));
    let scale = 1;

    function zoomTo(wanted) {
      puzzlepress.handle(panel);
      const middle = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
      const ratio = Math.min(4, Math.max(0.01, wanted)) / scale;
      // The figure keeps its width, so that the buttons stay under the pointer.
      panel.parentElement.style.width = `${panel.parentElement.offsetWidth}px`;
      scale *= ratio;
      Object.assign(svg.style, { width: `${width * scale}px`, height: `${height * scale}px` });
      frame.scrollTo(middle[0] * ratio - frame.clientWidth / 2, middle[1] * ratio - frame.clientHeight / 2);
      fit.ariaPressed = "false";
    }

    function toggleFull() {
      full.ariaPressed = String(panel.classList.toggle("full"));
      openOnRoot(frame, scale);
    }

    puzzlepress.onButtons(bar, {
      in: () => zoomTo(scale * ZOOM_STEP),
      out: () => zoomTo(scale / ZOOM_STEP),
      full: toggleFull,
      fit() {
        puzzlepress.handle(panel);
        const fitting = fit.ariaPressed !== "true";
        zoomTo(fitting ? Math.min((frame.clientWidth - 2) / width, (frame.clientHeight - 2) / height) : 1);
        fit.ariaPressed = String(fitting);
        openOnRoot(frame, scale);
      },
    });
    addEventListener("keydown", (event) => event.key === "Escape" && panel.matches(".full") && toggleFull());
    const pinch = (wheel) => {
      if (!wheel.ctrlKey) return;
      wheel.preventDefault();
      zoomTo(scale * ZOOM_STEP ** Math.max(-1, Math.min(1, -wheel.deltaY / 50)));
    };
    frame.addEventListener("wheel", pinch, { passive: false });
    panel.prepend(bar);
  }

  function openOnRoot(frame, scale = 1) {
    frame.scrollTo(frame.dataset.focus * scale - frame.clientWidth / 2, 0);
  }

  // A frame inside a closed fold has no size until the fold is opened.
  const firstSized = new ResizeObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.contentRect.width)) {
      firstSized.unobserve(target);
      if (!target.querySelector(".current")) openOnRoot(target);
    }
  });

  for (const frame of document.querySelectorAll(".viewport")) {
    if (frame.matches(".branches") || (frame.matches(".puzzle .map") && frame.scrollWidth > frame.clientWidth)) addZoom(frame);
    panByDragging(frame);
    firstSized.observe(frame);
  }
})();
