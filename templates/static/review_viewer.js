// Shows one tree of the review page, or two side by side, on the whole screen.
"use strict";

(() => {
  const { ZOOM_STEP } = puzzlepress;
  const LARGEST_FIT = 1.5;
  const LARGEST = 4;

  /** A copy of a tree's card, whose picture can be zoomed and panned. */
  class Pane {
    constructor(card) {
      this.card = card;
      this.figure = card.cloneNode(true);
      this.figure.hidden = false;
      this.figure.classList.remove("is-pinned");
      this.image = Object.assign(this.figure.querySelector("img"), { loading: "eager", draggable: false });
      this.size = ["width", "height"].map((name) => Number(this.image.getAttribute(name)));
      this.frame = puzzlepress.element("div", { className: "pane", tabIndex: 0, role: "group", ariaLabel: this.image.alt });
      this.frame.append(this.image.closest("picture"));
      this.figure.querySelector(".whole").replaceWith(this.frame);
      for (const button of this.figure.querySelectorAll("button")) button.remove();
      puzzlepress.panByDragging(this.frame, "img");
    }

    get fitting() {
      const [width, height] = this.size;
      return Math.min(LARGEST_FIT, (this.frame.offsetWidth - 8) / width, (this.frame.offsetHeight - 8) / height);
    }

    resize(scale) {
      this.scale = scale;
      Object.assign(this.image.style, { width: `${this.size[0] * scale}px`, height: `${this.size[1] * scale}px` });
    }

    /** About the middle of the frame. */
    zoomBy(factor) {
      const { frame } = this;
      const middle = [(frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth, (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight];
      this.resize(puzzlepress.clamp(this.scale * factor, Math.min(1, this.fitting), LARGEST));
      frame.scrollTo(middle[0] * frame.scrollWidth - frame.clientWidth / 2, middle[1] * frame.scrollHeight - frame.clientHeight / 2);
    }

    /** Whole, or else at its own size and open on its root. */
    reset(fit) {
      this.resize(fit ? this.fitting : 1);
      this.frame.scrollTo(this.card.dataset.focus * this.scale - this.frame.clientWidth / 2, 0);
    }
  }

  puzzlepress.TreeViewer = class {
    /** It asks its owner to `close` it, or to `turn` to another tree, and the owner answers with `show`. */
    constructor(dialog, { close, turn }) {
      Object.assign(this, { dialog, panes: [], holder: dialog.querySelector(".panes"), fitButton: dialog.querySelector("[data-do=fit]") });
      puzzlepress.onButtons(dialog, {
        close: () => dialog.close(),
        previous: () => turn(-1),
        next: () => turn(1),
        in: () => this.zoomBy(ZOOM_STEP),
        out: () => this.zoomBy(1 / ZOOM_STEP),
        fit: () => this.reset(!this.fits),
      });
      dialog.addEventListener("close", () => this.panes.length && !dialog.open && close());
      dialog.addEventListener("keydown", (event) => {
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        // Within a picture the arrows scroll it.
        const by = !event.target.matches(".pane") && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
        if (by) turn(by);
        if (factor) this.zoomBy(factor);
      });
      puzzlepress.zoomByPinching(dialog, (factor) => this.zoomBy(factor));
      new ResizeObserver(() => this.fits && this.reset(true)).observe(this.holder);
    }

    get fits() {
      return this.fitButton.ariaPressed === "true";
    }

    zoomBy(factor) {
      this.fitButton.ariaPressed = "false";
      for (const pane of this.panes) pane.zoomBy(factor);
    }

    reset(fit) {
      this.fitButton.ariaPressed = String(fit);
      for (const pane of this.panes) pane.reset(fit);
    }

    /** With no cards, it closes. */
    show(cards) {
      const hadFocus = this.holder.contains(document.activeElement);
      this.panes = cards.map((card) => new Pane(card));
      this.holder.replaceChildren(...this.panes.map(({ figure }) => figure));
      this.holder.classList.toggle("pair", cards.length > 1);
      document.documentElement.classList.toggle("viewing", cards.length > 0);
      if (!cards.length) return this.dialog.close();
      if (hadFocus) this.dialog.querySelector("[data-do=next]").focus();
      const fit = this.fits || !this.dialog.open;
      if (!this.dialog.open) this.dialog.showModal();
      this.reset(fit);
    }
  };
})();
