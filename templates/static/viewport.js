// Pan, zoom, fit and full screen, for trees and graphs.
"use strict";

(() => {
  const ZOOM_STEP = 1.3;
  const [HALL_ZOOM, LAPTOP_HEIGHT] = [2, 700];

  /** Gives a drawing the size of its `viewBox`, at the zoom that it has. */
  puzzlepress.sizeDrawing = (svg) => {
    const { width, height } = svg.viewBox.baseVal;
    const scale = Number(svg.dataset.scale ?? 1);
    Object.assign(svg.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  };

  /** Brings an element of a drawing to a place on the screen, as far as its frame and the page can scroll. */
  puzzlepress.scrollInto = (element, place) => {
    const offset = () => {
      const { x, y, width } = element.getBoundingClientRect();
      return [x + width / 2 - place.x - place.width / 2, y - place.y];
    };
    element.closest(".viewport").scrollBy(...offset());
    if (!element.closest(".handled, .full")) scrollBy({ top: offset()[1], behavior: "instant" });
  };

  /** Says something by an element of a drawing, until the next tap. */
  puzzlepress.note = (element, words) => {
    const panel = element.closest(".panel");
    const [outer, inner] = [panel, element].map((each) => each.getBoundingClientRect());
    const note = puzzlepress.element("p", { className: "note", role: "status", textContent: words });
    note.style.bottom = `${outer.bottom - inner.top + 6}px`;
    panel.append(note);
    for (const event of ["pointerdown", "keydown"]) addEventListener(event, () => note.remove(), { once: true });
  };

  function addZoom(frame) {
    const panel = frame.closest(".panel");
    const svg = frame.firstElementChild;
    const bar = puzzlepress.controls("zoom");
    const [fit, full] = ["fit", "full"].map((name) => bar.querySelector(`[data-do=${name}]`));
    const scaleToFit = () => Math.min((frame.clientWidth - 2) / svg.viewBox.baseVal.width, (frame.clientHeight - 2) / svg.viewBox.baseVal.height, HALL_ZOOM);
    let scale = 1;

    /** Once a reader zooms a tall figure, it shrinks to a frame that fits the screen. It keeps its width. */
    function handle() {
      if (panel.matches(".handled, .full")) return;
      panel.parentElement.style.width = `${panel.parentElement.offsetWidth}px`;
      puzzlepress.keepStill(fit, () => panel.classList.add("handled"));
    }

    function zoomTo(wanted) {
      handle();
      const middle = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
      const ratio = Math.min(4, Math.max(0.01, wanted)) / scale;
      svg.dataset.scale = scale *= ratio;
      puzzlepress.sizeDrawing(svg);
      frame.scrollTo(middle[0] * ratio - frame.clientWidth / 2, middle[1] * ratio - frame.clientHeight / 2);
      fit.ariaPressed = "false";
    }

    /** Opens on the root, and then lets whoever follows a node bring that into view. */
    function reframe() {
      openOnRoot(frame, scale);
      panel.dispatchEvent(new Event("reframed"));
    }

    function setFull(isFull) {
      panel.parentElement.style.minHeight = isFull ? `${panel.parentElement.offsetHeight}px` : "";
      if (!isFull) zoomTo(1);
      full.ariaPressed = String(panel.classList.toggle("full", isFull));
      // On a large screen the drawing grows, to be read from the back of a hall.
      if (isFull) zoomTo(Math.max(1, Math.min(HALL_ZOOM, innerHeight / LAPTOP_HEIGHT, innerWidth / LAPTOP_HEIGHT)));
      reframe();
    }

    puzzlepress.onButtons(bar, {
      in: () => zoomTo(scale * ZOOM_STEP),
      out: () => zoomTo(scale / ZOOM_STEP),
      full: () => (panel.matches(".full") ? puzzlepress.fullScreen.leave() : puzzlepress.fullScreen.enter(setFull)),
      fit() {
        handle();
        const fitting = fit.ariaPressed !== "true";
        zoomTo(fitting ? scaleToFit() : 1);
        fit.ariaPressed = String(fitting);
        reframe();
      },
    });
    frame.addEventListener("redrawn", () => {
      if (fit.ariaPressed !== "true") return;
      zoomTo(scaleToFit());
      fit.ariaPressed = "true";
    });
    const pinch = (wheel) => {
      if (!wheel.ctrlKey) return;
      wheel.preventDefault();
      zoomTo(scale * ZOOM_STEP ** Math.max(-1, Math.min(1, -wheel.deltaY / 50)));
    };
    frame.addEventListener("wheel", pinch, { passive: false });
    panel.prepend(bar);
  }

  function openOnRoot(frame, scale = 1) {
    const start = frame.querySelector(".node.start > .frame");
    const focus = start ? start.getBoundingClientRect().x + start.getBoundingClientRect().width / 2 - frame.getBoundingClientRect().x + frame.scrollLeft : frame.dataset.focus * scale;
    frame.scrollTo(focus - frame.clientWidth / 2, 0);
  }

  /** A frame inside a closed fold has no size until the fold is opened. */
  function openOnRootWhenShown(frame) {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width) return;
      observer.disconnect();
      if (!frame.querySelector(".current")) openOnRoot(frame);
    });
    observer.observe(frame);
  }

  puzzlepress.setUpEach(".viewport", (frame) => {
    if (frame.matches(".branches") || (frame.matches(".puzzle .map") && frame.scrollWidth > frame.clientWidth)) addZoom(frame);
    puzzlepress.panByDragging(frame, "svg");
    openOnRootWhenShown(frame);
  });
  addEventListener("resize", () => document.querySelector(".panel.full")?.dispatchEvent(new Event("reframed")));
})();
