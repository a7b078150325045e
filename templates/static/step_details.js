// What stands under a tree's controls: the sentence, the current state, the call stack, the frontier and the lit line.
"use strict";

(() => {
  const LISTED = { names: 12, pictures: 6, calls: 5 };
  const PICTURE_HEIGHT = 38;

  puzzlepress.StepDetails = class {
    constructor(bar, panel, narrator) {
      Object.assign(this, { bar, panel, narrator, record: narrator.record, words: bar.dataset });
    }

    part(selector) {
      return this.bar.querySelector(selector);
    }

    /** A node's state, as text or as a small picture. */
    labelled(tag, className, node) {
      const position = this.record.position(node);
      const element = puzzlepress.element(tag, { className, title: position.text });
      const { scene } = this.record.data.rules;
      element.append(this.narrator.isPictured(node) ? puzzlepress.treeBoxes.picture(position, Math.min(0.7, PICTURE_HEIGHT / scene.height)) : position.text);
      return element;
    }

    more(count) {
      return count > 0 ? puzzlepress.wording(this.record.data.words.more, { count }) : "";
    }

    showState(node) {
      this.part(".current-board").replaceChildren(node === null ? "" : puzzlepress.treeBoxes.picture(this.record.position(node), 1.3));
    }

    /** Both lists run from the top of the stack down. */
    listCalls(stack, returned, isRecorded) {
      this.part(".stack").hidden = !this.record.method.recursive || !isRecorded;
      const frames = (nodes, tag) => nodes.slice(0, LISTED.calls).reverse().map((node) => this.labelled(tag, "call", node));
      const note = stack.length || returned.length ? this.more(stack.length - LISTED.calls) : this.words.empty;
      const open = frames(stack, "span");
      // The calls that returned stood where the newest now does.
      const all = [...open.slice(0, -1), ...frames(returned.slice(-LISTED.calls), "del"), ...open.slice(-1)];
      this.part(".calls").replaceChildren(note, ...all.flatMap((frame) => [" ", frame]));
    }

    /** With `choices`, they are offered as buttons. `waiting` is null where the frontier was not recorded. */
    listFrontier(waiting, choices) {
      this.part(".frontier").hidden = !waiting;
      if (!waiting) return;
      const listed = choices ?? waiting.slice(0, this.narrator.isPictured(0) ? LISTED.pictures : LISTED.names);
      const chips = listed.map((node) => {
        const chip = this.labelled(choices ? "button" : "span", choices ? "" : "chip", node);
        const note = this.record.score(node) || (choices ? this.narrator.origin(node) : "");
        chip.append(note && ` (${note})`);
        if (choices) chip.dataset.node = node;
        return chip;
      });
      const textContent = waiting.length ? this.more(waiting.length - listed.length) : this.words.empty;
      this.part(".waiting-count").textContent = `(${puzzlepress.number(waiting.length)})`;
      this.part(".chips").replaceChildren(...chips.flatMap((chip) => [chip, " "]), puzzlepress.element("span", { className: "rest", textContent }));
    }

    light(numbers) {
      this.panel.querySelectorAll(".listing .line").forEach((line, number) => {
        line.classList.toggle("acted", numbers.includes(number));
        line.ariaCurrent = number === numbers.at(-1) ? "step" : null;
      });
    }

    /** To the start of the sentence, the top of the stack and the lit line. */
    scrollToNews() {
      this.part(".telling").scrollTop = 0;
      this.part(".stack").scrollLeft = this.part(".stack").scrollWidth;
      const [listing, current] = [".listing", ".line[aria-current]"].map((selector) => this.panel.querySelector(selector));
      if (!current) return;
      // A line that is wider than a phone starts at its first word. A letter is 0.6 of the font's size wide.
      const indent = current.textContent.search(/\S/) * parseFloat(getComputedStyle(current).fontSize) * 0.6;
      const isTooWide = listing.scrollWidth > listing.clientWidth + 60;
      listing.scrollTo(isTooWide ? Math.max(0, indent - 60) : 0, current.offsetTop + (current.offsetHeight - listing.clientHeight) / 2);
    }
  };
})();
