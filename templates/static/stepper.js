// Steps through a search tree. The build has recorded when each node was born and taken; nothing is searched here.
"use strict";

(() => {
  const LISTED = 14;
  const LISTED_CALLS = 5;
  // A state whose text is longer than this is listed by its picture.
  const LONGEST_NAME = 24;

  function pictureOf(node, zoom) {
    const picture = node.querySelector("use");
    const { x, y, width, height } = picture.getBBox();
    const svg = document.createElementNS(picture.namespaceURI, "svg");
    const attributes = { class: "drawing", viewBox: `${x - 2} ${y - 2} ${width + 4} ${height + 4}`, width: (width + 4) * zoom, height: (height + 4) * zoom };
    for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
    svg.append(picture.cloneNode());
    return svg;
  }

  function nameOf({ element }) {
    return element.querySelector("title").textContent;
  }

  /** A node's state, as text or as a small picture. */
  function labelOf(item) {
    return nameOf(item).length > LONGEST_NAME ? pictureOf(item.element, 0.5) : nameOf(item);
  }

  class Stepper {
    constructor(figure) {
      this.figure = figure;
      this.steps = JSON.parse(figure.dataset.steps).map(([step, item, waiting, sentence, lines, calls, top, backsUp]) => ({ step, item, waiting, sentence, lines, calls, top, backsUp }));
      this.last = this.at = this.steps.length - 1;
      this.panel = figure.querySelector(".panel");
      this.bar = puzzlepress.controls("stepper");
      this.words = this.bar.dataset;
      this.slider = Object.assign(this.part("input"), { max: this.last, value: this.last });
      this.part(".sentence").textContent = this.words.invite;
      this.part(".stack").hidden = !this.steps.some(({ calls }) => calls);
      this.part(".controls").append(this.panel.querySelector(".zoom"));
      this.panel.prepend(this.bar);

      puzzlepress.onButtons(this.bar, {
        first: () => this.show(0),
        back: () => this.show(this.at - 1),
        next: () => this.forward(),
        predict: (button) => {
          button.ariaPressed = String(this.panel.classList.toggle("predicting"));
          this.show(this.at === this.last ? 0 : this.at);
        },
      });
      this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
      this.panel.addEventListener("keydown", (event) => this.onKey(event));
      this.panel.addEventListener("click", (event) => this.guess(event.target.closest(".pending, button[data-item]")));
    }

    part(selector) {
      return this.bar.querySelector(selector);
    }

    /** The next position at which a node is taken, or -1. */
    get nextTake() {
      return this.steps.findIndex(({ backsUp }, position) => position > this.at && !backsUp);
    }

    get predicting() {
      return this.panel.matches(".predicting") && Number.isInteger(this.steps[this.nextTake]?.item);
    }

    get items() {
      this.read ??= [...this.figure.querySelectorAll(".branches [data-item]")].map((element) => {
        const { born, gone, rank, parent } = element.dataset;
        const count = element.matches(".stub") && element.textContent;
        return { element, count, parent, born: Number(born), gone: Number(gone ?? Infinity), rank: rank && Number(rank) };
      });
      return this.read;
    }

    forward() {
      this.show(this.at === this.last && !this.bar.matches(".active") ? 0 : this.at + 1);
    }

    onKey(event) {
      const go = { ArrowLeft: () => this.show(this.at - 1), ArrowRight: () => this.forward() }[event.key];
      if (!go || event.target === this.slider || event.altKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go();
    }

    guess(target) {
      if (!target || !this.predicting) return;
      const byKeyboard = target.matches("button");
      if (Number(target.dataset.item) !== this.steps[this.nextTake].item) {
        this.part(".sentence").textContent = `${this.words.wrong} ${this.figure.dataset.rule}`;
        return;
      }
      this.show(this.nextTake, this.words.right);
      if (byKeyboard) (this.part(".chips button") ?? this.slider).focus({ preventScroll: true });
    }

    show(wanted, praise = "") {
      this.at = this.slider.value = Math.max(0, Math.min(this.last, wanted));
      const { step, item, waiting, sentence, lines, backsUp } = this.steps[this.at];
      const pending = [];
      this.items.forEach((each, position) => {
        const waits = each.rank !== undefined && each.born <= step && step < each.gone;
        each.element.classList.toggle("future", each.born > step);
        each.element.classList.toggle("pending", waits);
        each.element.classList.toggle("current", position === item);
        if (waits) pending.push(each);
        // A stub's count is that of the finished search.
        if (each.count) each.element.querySelector("text").textContent = this.at < this.last ? "…" : each.count;
      });
      for (const spot of this.panel.querySelectorAll(".spot")) {
        const here = ({ element }) => element.dataset.state === spot.dataset.state;
        spot.classList.toggle("queued", pending.some(here));
        spot.classList.toggle("seen", this.items.some((each) => here(each) && each.gone <= step && each.element.matches(".visited")));
      }
      this.panel.classList.toggle("stepping", this.at < this.last);
      this.activate();
      puzzlepress.handle(this.panel);
      this.part("[data-do=back]").ariaDisabled = String(this.at === 0);
      this.part("[data-do=next]").ariaDisabled = String(this.at === this.last);
      this.part(".permalink").href = `#${this.figure.id}-step-${step + 1}${backsUp ? "-back" : ""}`;
      this.part(".sentence").textContent = [praise, sentence, this.predicting ? this.words.ask : ""].join(" ").trim();
      this.listFrontier(pending, waiting);
      this.listCalls();
      this.light(lines);
      this.follow(this.at === 0 ? this.items[0].element : this.items[item]?.element, step);
    }

    /** The program joins the tree. The figure widens to hold it, and the controls stay where they are. */
    activate() {
      if (this.bar.matches(".active")) return;
      this.bar.classList.add("active");
      this.figure.style.setProperty("--first-width", `${this.figure.clientWidth - 2}px`);
      this.panel.append(this.panel.querySelector(":scope > template")?.content ?? "");
      this.listing = this.panel.querySelector(".listing");
    }

    light(numbers) {
      const lines = [...(this.listing?.querySelectorAll(".line") ?? [])];
      const current = lines[numbers.at(-1)];
      lines.forEach((line, number) => {
        line.classList.toggle("acted", numbers.includes(number));
        line.ariaCurrent = line === current ? "step" : null;
      });
      if (!current) return;
      // A line that is wider than a phone starts at its first word.
      const indent = current.textContent.search(/\S/) * parseFloat(getComputedStyle(current).fontSize) * 0.6;
      this.listing.scrollTo(Math.max(0, indent - 60), current.offsetTop + (current.offsetHeight - this.listing.clientHeight) / 2);
    }

    /** The drawn items on the call stack at a position, from the top down. A stub stands for several calls. */
    stackAt(position) {
      const stack = [];
      for (let item = this.items[this.steps[position].top]; item; item = this.items[item.parent]) {
        stack.push(item);
        if (item.element.matches(".postponed")) break;
      }
      return stack;
    }

    listCalls() {
      const { calls, backsUp } = this.steps[this.at];
      const stack = this.stackAt(this.at);
      for (const item of this.items) item.element.classList.toggle("on-stack", stack.includes(item));
      const returned = backsUp ? this.stackAt(this.at - 1).filter((item) => !stack.includes(item)) : [];
      const frames = (items, tag) => {
        const stub = items.findIndex((item) => item.count);
        return items.slice(0, Math.min(LISTED_CALLS, stub < 0 ? Infinity : stub)).reverse().map((item) => {
          const frame = puzzlepress.element(tag, { className: "call", title: nameOf(item) });
          frame.append(labelOf(item));
          return frame;
        });
      };
      const open = frames(stack, "span");
      const note = calls > open.length ? this.more(calls - open.length) : calls || returned.length ? "" : this.words.empty;
      this.part(".calls").replaceChildren(note, ...[...open, ...frames(returned.slice(-LISTED_CALLS), "del")].flatMap((frame) => [" ", frame]));
    }

    more(count) {
      return puzzlepress.fill(this.words.more, { count: puzzlepress.number(count) });
    }

    listFrontier(pending, waiting) {
      // In the order of the frontier the first would be the answer, so a prediction gets them alphabetically.
      pending.sort(this.predicting ? (a, b) => nameOf(a).localeCompare(nameOf(b)) : (a, b) => a.rank - b.rank);
      const listed = this.predicting ? pending : pending.slice(0, nameOf(this.items[0]).length > LONGEST_NAME ? LISTED / 2 : LISTED);
      const chips = listed.map((each) => {
        const scores = each.element.querySelector(".scores")?.textContent;
        const chip = puzzlepress.element(this.predicting ? "button" : "span", { className: this.predicting ? "" : "chip", title: nameOf(each) });
        chip.append(labelOf(each), scores ? ` (${scores})` : "");
        if (this.predicting) chip.dataset.item = each.element.dataset.item;
        return chip;
      });
      const more = waiting - listed.length;
      const note = more > 0 ? this.more(more) : chips.length ? "" : this.words.empty;
      this.part(".chips").replaceChildren(...chips.flatMap((chip) => [chip, " "]), note);
    }

    /** The board, the graphs and the trace all move to the current node. */
    follow(node, step) {
      this.part(".current-board").replaceChildren(node ? pictureOf(node, 1.3) : "");
      if (node) puzzlepress.reveal(node.querySelector(".frame"));
      puzzlepress.mark(this.figure, node?.dataset.state);
      for (const trace of document.querySelectorAll(`[data-trace][data-puzzle="${this.figure.dataset.puzzle}"]`)) {
        if (trace.dataset.trace !== this.figure.dataset.run) continue;
        for (const row of trace.querySelectorAll("[data-step]")) row.classList.toggle("current", Number(row.dataset.step) === step);
      }
    }

    openAt(number, backingUp) {
      for (let fold = this.figure.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
      this.show(this.steps.findLastIndex(({ step, backsUp }) => step < number && (backingUp || !backsUp)));
      this.figure.scrollIntoView();
    }
  }

  const steppers = new Map([...document.querySelectorAll("figure.tree")].map((figure) => [figure.id, new Stepper(figure)]));

  function followLink() {
    const [, id, number, back] = location.hash.match(/^#(.+)-step-(\d+)(-back)?$/) ?? [];
    steppers.get(id)?.openAt(Number(number), Boolean(back));
  }

  addEventListener("hashchange", followLink);
  followLink();
})();
