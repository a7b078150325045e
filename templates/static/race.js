// A race's controls and lanes. Its data, and the script that replays it, load when they are first wanted.
"use strict";

(() => {
  // A long race's slider is curved, by a power of its position, until the shortest run has a fair share of it.
  const CURVE = { fromVisits: 1000, steepest: 3, leastShare: 0.15 };
  const MOST_MILLISECONDS = { race: 14_000, visit: 450 };

  class Race {
    constructor(figure) {
      this.figure = figure;
      this.bar = figure.querySelector(".race-controls");
      this.lanes = [...figure.querySelectorAll(".lane")];
      this.at = this.longest = Number(figure.dataset.longest);
      const shortest = Math.min(...this.lanes.map((lane) => lane.dataset.visited));
      const needed = Math.ceil(Math.log(shortest / this.longest) / Math.log(CURVE.leastShare));
      this.curve = this.longest > CURVE.fromVisits ? puzzlepress.clamp(needed, 1, CURVE.steepest) : 1;
      // A curved slider has as many more positions as it needs to leave out no visit.
      this.slider = Object.assign(this.bar.querySelector("input"), { max: this.longest * this.curve });
      this.slider.value = this.slider.max;
      figure.querySelector(this.curve === 1 ? ".when-linear" : ".when-curved").hidden = false;
      this.bar.hidden = false;
      this.tell();
      this.listen();
    }

    listen() {
      const panel = this.bar.parentElement;
      const setFull = (full) => {
        // The figure keeps its room on the page, so that the reader comes back to the same place.
        this.figure.style.height = full ? `${this.figure.offsetHeight}px` : "";
        this.button("full").ariaPressed = String(panel.classList.toggle("full", full));
      };
      puzzlepress.onButtons(this.bar, {
        play: () => (this.playing ? this.choose(this.at) : this.play()),
        back: () => this.choose(this.at - 1),
        next: () => this.forward(),
        full: () => puzzlepress.fullScreen.toggle(panel, setFull),
      });
      this.slider.addEventListener("input", () => this.choose(this.visitsAt(this.slider.value / this.slider.max), false));
      // A click anywhere in the panel gives it the keys. A presenter's clicker sends PageUp and PageDown.
      panel.tabIndex = -1;
      panel.addEventListener("keydown", (event) => {
        const byKey = { ArrowLeft: -1, ArrowRight: 1 };
        if (panel.matches(".full")) Object.assign(byKey, { PageUp: -1, PageDown: 1 });
        if (event.target === this.slider) Object.assign(byKey, { ArrowDown: -1, ArrowUp: 1 });
        const by = byKey[event.key];
        if (!by || event.altKey || event.metaKey) return;
        event.preventDefault();
        this.choose(this.at + by);
      });
    }

    button(name) {
      return this.bar.querySelector(`[data-do=${name}]`);
    }

    visitsAt(share) {
      return Math.round(this.longest * share ** this.curve) || 0;
    }

    get share() {
      return (this.at / this.longest) ** (1 / this.curve) || 0;
    }

    /** Until the race has been moved, Next begins it. */
    forward() {
      this.choose(this.at === this.longest && !this.replays ? 0 : this.at + 1);
    }

    choose(visits, movesSlider = true) {
      this.setPlaying(false);
      this.show(visits, movesSlider);
      puzzlepress.setAnchor(`#${this.figure.id}-visit-${this.at}`);
    }

    setPlaying(playing) {
      this.playing = playing;
      this.button("play").textContent = this.bar.dataset[playing ? "pause" : "play"];
      this.bar.querySelector("output").ariaLive = playing ? "off" : null;
    }

    async play() {
      const button = this.button("play");
      button.style.minWidth = `${button.getBoundingClientRect().width}px`;
      const turn = Symbol(); // so that a pause and a new start do not leave two of these running
      this.setPlaying(turn);
      await this.show(this.at === this.longest ? 0 : this.at);
      const duration = Math.min(MOST_MILLISECONDS.race, MOST_MILLISECONDS.visit * this.longest);
      const began = performance.now() - this.share * duration;
      const goesOn = () => this.playing === turn && this.figure.isConnected;
      while (goesOn() && this.at < this.longest) {
        await this.show(Math.max(this.at, this.visitsAt((performance.now() - began) / duration)));
        await new Promise(requestAnimationFrame);
      }
      if (goesOn()) this.choose(this.at);
    }

    /** How far a lane's run has to be replayed. */
    visitsOf(lane) {
      return this.at >= Number(lane.dataset.visited) ? Infinity : this.at;
    }

    /** A lane that shows its finish, and should, is left alone. */
    get lanesToPaint() {
      return this.lanes.filter((lane) => this.visitsOf(lane) !== Infinity || lane.matches(".unfinished"));
    }

    get lanesToPrepare() {
      return this.lanesToPaint.filter((lane) => !this.replays.get(lane).isReadyFor(this.visitsOf(lane)));
    }

    async load() {
      if (!this.replays) {
        const [data] = await Promise.all([puzzlepress.load(this.figure.dataset.script), puzzlepress.loadScripts(["race_replay"])]);
        this.dots = data.dots;
        this.replays = new Map(this.lanes.map((lane, n) => [lane, new puzzlepress.RaceReplay(data.runs[n], data.visitsPerPiece)]));
      }
      await Promise.all(this.lanesToPrepare.map((lane) => this.replays.get(lane).prepareFor(this.visitsOf(lane))));
    }

    async show(visits, movesSlider = true) {
      this.at = puzzlepress.clamp(visits, 0, this.longest);
      if (movesSlider) this.slider.value = Math.round(this.share * this.slider.max);
      try {
        // One load at a time, so that a drag does not fetch every piece that it passes.
        while (!this.replays || this.lanesToPrepare.length) {
          this.loading ??= this.load().finally(() => (this.loading = null));
          await this.loading;
        }
      } catch {
        this.setPlaying(false);
        Object.assign(this.bar.querySelector("output"), { textContent: this.bar.dataset.failed, className: "failed" });
        return;
      }
      for (const lane of this.lanesToPaint) this.paint(lane, this.replays.get(lane));
      this.tell();
    }

    tell() {
      const [visit, visits] = [this.at, this.longest].map(puzzlepress.number);
      const output = this.bar.querySelector("output");
      output.className = "";
      output.textContent = this.slider.ariaValueText = puzzlepress.fill(this.bar.dataset.at, { visit, visits });
      // It is at its longest at the finish, and keeps that width so that the slider does not move.
      output.style.minWidth ||= output.offsetWidth ? `${output.offsetWidth + 2}px` : "";
      this.button("back").ariaDisabled = String(this.at === 0);
      this.button("next").ariaDisabled = String(this.at === this.longest && Boolean(this.replays));
    }

    paint(lane, replay) {
      const finished = this.visitsOf(lane) === Infinity;
      replay.goTo(this.visitsOf(lane));
      const map = lane.querySelector(".map");
      const { occupied } = puzzlepress;
      if (this.dots) puzzlepress.paintDots(map, this.dots, replay);
      else puzzlepress.paintMap(map, { visited: occupied(replay.visited), waiting: occupied(replay.waiting), current: replay.current, finished });
      for (const part of [lane, map]) part.classList.toggle("unfinished", !finished);
      lane.querySelector(".counts").style.setProperty("--done", replay.visits / this.longest);
      lane.querySelector(".visited-count").textContent = puzzlepress.number(replay.visits);
      lane.querySelector(".waiting-count").textContent = puzzlepress.number(replay.frontier);
    }

    openAt(visits) {
      puzzlepress.openFoldsAround(this.figure);
      this.setPlaying(false);
      this.show(visits);
      this.figure.scrollIntoView();
    }
  }

  const races = new WeakMap();
  puzzlepress.setUpEach("figure.race", (figure) => races.set(figure, new Race(figure)));
  puzzlepress.followAnchor("visit", (figure, visits) => races.get(figure)?.openAt(visits));
})();
