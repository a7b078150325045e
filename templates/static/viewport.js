// Pan, zoom, fit and full screen, for trees and graphs.
"use strict";

(() => {
  const { ZOOM_STEP, clamp } = puzzlepress;
  const HALL_ZOOM = 2;
  const LAPTOP_HEIGHT = 700;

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
  puzzlepress.showNote = (element, words) => {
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
    const bar = puzzlepress.copyOfControls("zoom");
    const [fit, full] = ["fit", "full"].map((name) => bar.querySelector(`[data-do=${name}]`));
    let scale = 1;

    function scaleToFit() {
      const { width, height } = svg.viewBox.baseVal;
      return Math.min((frame.clientWidth - 2) / width, (frame.clientHeight - 2) / height, HALL_ZOOM);
    }

    /** Once a reader zooms a tall figure, it shrinks to a frame that fits the screen. It keeps its width. */
    function shareTheScreen() {
      if (panel.matches(".handled, .full")) return;
      panel.parentElement.style.width = `${panel.parentElement.offsetWidth}px`;
      puzzlepress.keepStill(fit, () => panel.classList.add("handled"));
    }

    function zoomTo(wanted) {
      shareTheScreen();
      const middle = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
      const ratio = clamp(wanted, 0.01, 4) / scale;
      scale *= ratio;
      svg.dataset.scale = scale;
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
      if (isFull) zoomTo(clamp(Math.min(innerHeight, innerWidth) / LAPTOP_HEIGHT, 1, HALL_ZOOM));
      reframe();
    }

    puzzlepress.onButtons(bar, {
      in: () => zoomTo(scale * ZOOM_STEP),
      out: () => zoomTo(scale / ZOOM_STEP),
      full: () => puzzlepress.fullScreen.toggle(panel, setFull),
      fit() {
        shareTheScreen();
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
    puzzlepress.zoomByPinching(frame, (factor) => zoomTo(scale * factor));
    panel.prepend(bar);
  }

  function openOnRoot(frame, scale = 1) {
    const start = frame.querySelector(".node.start > .frame")?.getBoundingClientRect();
    const drawingLeft = frame.getBoundingClientRect().x - frame.scrollLeft;
    const focus = start ? start.x + start.width / 2 - drawingLeft : frame.dataset.focus * scale;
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
