// A tree's controls: stepping, predicting and opening stubs. The run's data loads when it is first wanted.
"use strict";

(() => {
  // Where more nodes wait, a prediction offers the nearest rivals and a few from further back.
  const CHOICES = { nearest: 4, all: 7 };
  const LONG_RUN = 60;

  // Most readers step through no tree, so these load with the first run's data.
  const SCRIPTS = ["search_record", "narration", "tree_folding", "tree_layout", "tree_boxes", "tree_view", "step_details", "trace_rows"];
  const CHOICE_SCRIPTS = ["constraint_rules", "choice_record", "choice_narration", "choice_trace_rows"];

  /** The record of a run, and what tells it in sentences and in rows. */
  async function readRun(address) {
    const [data] = await Promise.all([puzzlepress.load(address), puzzlepress.loadScripts(SCRIPTS)]);
    if (!data.rules.variables) {
      const record = new puzzlepress.SearchRecord(data);
      return { record, narrator: new puzzlepress.Narrator(record), traceRows: new puzzlepress.TraceRows(record) };
    }
    await puzzlepress.loadScripts(CHOICE_SCRIPTS);
    const record = await puzzlepress.ChoiceRecord.unpacked(data);
    return { record, narrator: new puzzlepress.ChoiceNarrator(record), traceRows: new puzzlepress.ChoiceTraceRows(record) };
  }

  puzzlepress.makeStubPressable = (element, isOpen) => {
    Object.assign(element, { role: "button", tabIndex: 0, ariaExpanded: String(isOpen) });
  };

  class Stepper {
    /** Position 0 is the opening, and position n stands after n steps. */
    constructor(figure) {
      this.figure = figure;
      this.last = this.at = Number(figure.dataset.positions);
      this.panel = figure.querySelector(".panel");
      this.frame = figure.querySelector(".branches");
      this.map = figure.querySelector(".map");
      this.bar = puzzlepress.copyOfControls("stepper");
      this.words = this.bar.dataset;
      this.slider = Object.assign(this.part("input"), { max: this.last, value: this.last });
      this.slider.classList.toggle("long", this.last > LONG_RUN);
      const stubs = this.frame.querySelectorAll(".stub");
      this.say("unfinished" in figure.dataset ? "" : this.words.finished, this.words.invite, stubs.length ? this.words.stubs : "");
      this.part(".controls").append(this.panel.querySelector(".zoom"));
      this.panel.prepend(this.bar);
      // A click anywhere in it then gives it the keys.
      this.panel.tabIndex = -1;
      // An image has no parts that could be pressed.
      this.frame.firstElementChild.role = "group";
      for (const stub of stubs) puzzlepress.makeStubPressable(stub, false);

      puzzlepress.onButtons(this.bar, {
        first: () => this.go(0),
        back: () => this.go(this.at - 1),
        next: () => this.forward(),
        predict: (button) => {
          button.ariaPressed = String(this.panel.classList.toggle("predicting"));
          this.go(this.at === this.last ? 0 : this.at);
        },
      });
      // Activating rebuilds the layout, which would end a drag that had begun.
      this.slider.addEventListener("mousedown", () => {
        if (!this.isActive) this.go(this.at);
      });
      this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
      this.panel.addEventListener("keydown", (event) => this.onKey(event));
      this.panel.addEventListener("click", (event) => this.onClick(event));
      this.panel.addEventListener("reframed", () => this.reveal());
    }

    part(selector) {
      return this.bar.querySelector(selector);
    }

    say(...sentences) {
      this.part(".sentence").textContent = puzzlepress.sentences(...sentences);
    }

    get isActive() {
      return this.panel.matches(".active");
    }

    /** The last step that is over. */
    get step() {
      return this.at - 1;
    }

    get isPredicting() {
      return this.panel.matches(".predicting") && this.at < (this.record?.steps ?? 0);
    }

    /** Resolves to whether the data is there. */
    load() {
      this.loading ??= readRun(this.figure.dataset.script).then(
        (run) => {
          Object.assign(this, run);
          this.tree = new puzzlepress.TreeView(this.frame.firstElementChild, this.record);
          this.details = new puzzlepress.StepDetails(this.bar, this.panel, this.narrator);
          return true;
        },
        (failure) => {
          if (!(failure instanceof Event)) throw failure;
          this.loading = null;
          this.say(this.words.failed);
          return false;
        },
      );
      return this.loading;
    }

    forward() {
      this.go(this.at === this.last && !this.isActive ? 0 : this.at + 1);
    }

    onKey(event) {
      const stub = event.target.closest(".stub");
      const actions = { ArrowLeft: () => this.go(this.at - 1), ArrowRight: () => this.forward() };
      // A presenter's clicker sends these.
      if (this.panel.matches(".full")) Object.assign(actions, { PageUp: actions.ArrowLeft, PageDown: actions.ArrowRight });
      if (stub) actions.Enter = actions[" "] = () => this.toggle(stub);
      const movesSlider = event.target === this.slider && event.key.startsWith("Arrow");
      if (!actions[event.key] || movesSlider || event.altKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      actions[event.key]();
    }

    onClick(event) {
      const stub = event.target.closest(".stub");
      if (stub) this.toggle(stub);
      else if (this.isPredicting) this.guess(this.chosenBy(event), event.target.closest("button"));
    }

    async go(wanted, praise = "") {
      this.at = this.slider.value = puzzlepress.clamp(wanted, 0, this.last);
      this.part("[data-do=back]").ariaDisabled = String(this.at === 0);
      this.part("[data-do=next]").ariaDisabled = String(this.at === this.last);
      this.activate();
      puzzlepress.setAnchor(`#${this.figure.id}-step-${this.at}`);
      if (!this.record && !(await this.load())) return;
      this.show(praise);
    }

    /** The program joins the tree, and the figure widens to hold it and shrinks to fit the screen. */
    activate() {
      if (this.isActive) return;
      puzzlepress.keepStill(this.part("[data-do=next]"), () => {
        this.figure.style.setProperty("--first-width", `${this.figure.clientWidth - 2}px`);
        this.figure.style.width = "";
        this.panel.classList.add("active", "handled");
        this.figure.closest(".flow > *")?.classList.add("widened");
        this.panel.append(this.panel.querySelector(":scope > template")?.content ?? "");
      });
    }

    show(praise) {
      const { record, step, details } = this;
      this.moment = this.narrator.moment(step, { isQuiz: this.isPredicting });
      const { node, sentence, lines, stack, returned } = this.moment;
      const waiting = step < record.steps ? record.waiting(step) : null;
      this.choices = this.isPredicting ? this.choicesAmong(waiting) : null;
      this.panel.classList.toggle("stepping", this.at < this.last);
      this.say(praise, sentence, this.choices ? this.words.ask : "");
      details.showState(node);
      details.listCalls(stack, returned, Boolean(waiting));
      details.listFrontier(waiting, this.choices);
      this.drawTree();
      this.paintMap(waiting);
      details.light(lines);
      // Scrolling has the page laid out, so it comes once all else has changed.
      this.moveOtherFigures(node);
      details.scrollToNews();
      this.reveal();
    }

    drawTree() {
      this.tree.show(this.at === this.last ? Infinity : this.step, this.moment, this.choices ?? []);
      this.frame.dispatchEvent(new Event("redrawn"));
    }

    reveal() {
      if (!this.moment) return;
      const node = this.at === 0 ? 0 : (this.moment.node ?? this.record.data.solutionEnds[0] ?? 0);
      puzzlepress.reveal(this.tree.elementOf(node)?.querySelector(".frame"));
      if (this.at < this.last) puzzlepress.reveal(this.map?.querySelector(".here, .lit"));
    }

    paintMap(waiting) {
      const { record, moment } = this;
      const { spots, solutionEnds } = record.data;
      if (record.board) {
        // An exhaustive search ends at some failure, and its board should end on a solution.
        const node = (this.at === this.last ? solutionEnds[0] : undefined) ?? moment.node ?? 0;
        this.map.firstElementChild.innerHTML = record.board(node);
      }
      if (!spots) return;
      this.finishedMap ??= this.map.firstElementChild.cloneNode(true);
      if (!waiting) {
        this.map.replaceChildren(this.finishedMap.cloneNode(true));
        this.map.classList.remove("unfinished");
        return;
      }
      const visited = record.takenAt.subarray(0, this.at).filter((node) => record.fate(node) === "visited");
      const spotOf = (node) => spots[node];
      const finished = this.at === this.last;
      puzzlepress.paintMap(this.map, { visited: visited.map(spotOf), waiting: waiting.map(spotOf), current: spotOf(moment.node), finished });
    }

    /** The state graph and the run's trace move to the current node. */
    moveOtherFigures(node) {
      const { figure } = this;
      puzzlepress.markState(figure, node === null ? "" : this.record.position(node).key);
      for (const trace of puzzlepress.fellowFigures(figure, "[data-trace]")) {
        if (trace.dataset.trace === figure.dataset.run) this.traceRows.light(trace, this.step);
      }
    }

    /** In the frontier's order the first would be the answer, so they come alphabetically. */
    choicesAmong(waiting) {
      const [nearest, rest] = [waiting.slice(0, CHOICES.nearest), waiting.slice(CHOICES.nearest)];
      const further = Math.min(rest.length, CHOICES.all - CHOICES.nearest);
      const spread = Array.from({ length: further }, (_each, n) => rest[Math.floor(((n + 1) * rest.length) / further) - 1]);
      const text = (node) => `${this.record.position(node).text} ${this.record.score(node)}`;
      return [...nearest, ...spread].sort((a, b) => text(a).localeCompare(text(b)));
    }

    /** On the map, a place stands for the first of its nodes that waits, or else for any that has been made. */
    chosenBy(event) {
      const { record, step } = this;
      const button = event.target.closest("button[data-node]");
      if (button) return Number(button.dataset.node);
      if (!record.data.spots || !this.map?.contains(event.target)) return this.tree.itemOf(event.target)?.node;
      const spot = puzzlepress.spotAt(this.map, event);
      const isThere = (node) => record.data.spots[node] === spot;
      if (spot !== undefined) this.say(this.words.unreached, this.words.ask);
      return record.waiting(step).find(isThere) ?? record.byRank.find((node) => record.born[node] <= step && isThere(node));
    }

    guess(node, button) {
      if (node === undefined) return;
      const { record } = this;
      const right = record.takenAt[this.at];
      // Two buttons that read the same are the same choice.
      const textOf = (each) => [record.position(each).key, record.score(each) || this.narrator.origin(each)].join();
      const readsTheSame = button && textOf(node) === textOf(right);
      if (node !== right && !readsTheSame) {
        this.say(this.narrator.objection(node, this.step));
        this.part(`.chips [data-node="${node}"]`)?.classList.add("wrong");
        return;
      }
      this.go(this.at + 1, this.words.right);
      if (button) (this.part(".chips button") ?? this.slider).focus({ preventScroll: true });
    }

    async toggle(element) {
      if (!(await this.load())) return;
      const stub = this.tree.itemOf(element);
      if (!stub) return;
      if (stub.nodes?.length === 0) {
        puzzlepress.showNote(element, this.record.data.words.unrecorded);
        return;
      }
      const hadFocus = document.activeElement === element;
      // The figure keeps its width, and the stub that undoes this comes to lie under the pointer.
      if (!this.isActive) this.figure.style.width = `${this.figure.offsetWidth}px`;
      const before = element.getBoundingClientRect();
      this.tree.toggle(stub);
      this.drawTree();
      const successor = this.tree.successorOf(stub);
      if (successor) puzzlepress.scrollInto(successor, before);
      if (hadFocus) successor?.focus({ preventScroll: true });
    }

    openAt(position) {
      if (this.isActive && position === this.at) return;
      puzzlepress.openFoldsAround(this.figure);
      this.go(position);
      this.figure.scrollIntoView();
    }
  }

  const steppers = new WeakMap();
  puzzlepress.setUpEach("figure.tree", (figure) => steppers.set(figure, new Stepper(figure)));
  puzzlepress.followAnchor("step", (figure, position) => steppers.get(figure)?.openAt(position));
})();
