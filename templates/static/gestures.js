// Tells taps and drags on a board from scrolling. It knows nothing of moves, and leaves them to a listener.
"use strict";

(() => {
  // In pixels. A pointer that stays this close has tapped.
  const SLACK = { mouse: 4, pen: 8, touch: 9 };
  // A finger that rests this long before it moves is not scrolling, whichever way it goes.
  const HOLD_MILLISECONDS = 280;

  /**
   * The listener says whether it `wants` a drag. It is sent a press, and then a tap, or a grab, drags and a drop or cancel.
   * Points and distances are in the board's own units.
   */
  puzzlepress.Gestures = class {
    // The way that each key points, in the order of the catalogue's `ways`.
    static ARROWS = { ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 }, ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 } };

    constructor(board, listener) {
      Object.assign(this, { board, listener, press: null });
      board.addEventListener("pointerdown", (event) => this.onDown(event));
      board.addEventListener("pointermove", (event) => this.onMove(event));
      board.addEventListener("pointerup", (event) => this.onUp(event));
      board.addEventListener("pointercancel", () => this.abandon());
      board.addEventListener("contextmenu", (event) => this.onMenu(event));
      board.addEventListener("keydown", (event) => event.key === "Escape" && this.abandon());
      // A finger scrolls the page, unless the touch is claimed before the page has begun to move.
      board.addEventListener("touchmove", (event) => this.onTouchMove(event), { passive: false });
    }

    pointOf({ clientX, clientY }) {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.board.getScreenCTM().inverse());
      return { x, y };
    }

    distanceTo(event) {
      const { x, y } = this.pointOf(event);
      return { x: x - this.press.point.x, y: y - this.press.point.y };
    }

    onDown(event) {
      const isSecondFinger = !event.isPrimary;
      this.abandon();
      if (isSecondFinger || event.button !== 0 || event.ctrlKey) return;
      this.press = { event, point: this.pointOf(event), dragging: false, ignored: false };
      this.listener.send("press");
      this.press.isOnPiece = this.listener.wants(this.press.point);
      if (!this.press.isOnPiece) return;
      this.board.setPointerCapture(event.pointerId);
      event.stopPropagation(); // or a map's frame would pan
    }

    /** A finger that rests on a piece is holding it, and wants no menu. */
    onMenu(event) {
      if (this.press?.isOnPiece && event.pointerType !== "mouse") event.preventDefault();
      else this.abandon();
    }

    hasLeft({ clientX, clientY }) {
      const { event } = this.press;
      return Math.hypot(clientX - event.clientX, clientY - event.clientY) > (SLACK[event.pointerType] ?? SLACK.touch);
    }

    onMove(event) {
      const { press } = this;
      if (!press || press.ignored || event.pointerId !== press.event.pointerId) return;
      if (!press.dragging && !this.hasLeft(event)) return;
      const by = this.distanceTo(event);
      if (!press.dragging) {
        press.ignored = !this.isDrag(event, by);
        if (press.ignored) return;
        press.dragging = true;
        this.board.classList.add("dragging");
        this.listener.send("grab", press.point);
      }
      this.listener.send("drag", by);
    }

    onTouchMove(event) {
      const { press } = this;
      if (!press || press.ignored || !event.cancelable) return;
      if (press.dragging || this.isDrag(event, this.distanceTo(event.touches[0]))) event.preventDefault();
    }

    isDrag({ timeStamp }, way) {
      const { event, point } = this.press;
      const mayScroll = event.pointerType !== "mouse" && timeStamp - event.timeStamp < HOLD_MILLISECONDS;
      return this.listener.wants(point, mayScroll ? way : undefined);
    }

    onUp(event) {
      if (event.pointerId !== this.press?.event.pointerId) return;
      this.onMove(event);
      const { point, dragging, ignored } = this.press;
      const by = this.distanceTo(event);
      this.end();
      if (dragging) this.listener.send("drop", by);
      else if (!ignored) this.listener.send("tap", point);
    }

    abandon() {
      if (this.press?.dragging) this.listener.send("cancel");
      this.end();
    }

    end() {
      this.press = null;
      this.board.classList.remove("dragging");
    }
  };

  // WebKit would select the text that a drag passes outside the board.
  addEventListener("selectstart", (event) => document.querySelector(".playable:active") && event.preventDefault());
})();
