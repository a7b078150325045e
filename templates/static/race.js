// A race's controls and lanes. Its data, and the script that replays it, load when they are first wanted.
"use strict";

(() => {
  const REPLAY_SCRIPT = new URL("race_replay.js", document.currentScript.src);
  // A long race's slider is curved, by at most this power, until the shortest run has this share of it.
  const [LONG_RACE, STEEPEST, LEAST_SHARE] = [1000, 3, 0.15];
  const [LONGEST_PLAY, LONGEST_VISIT] = [14000, 450];

  function occupied(counts) {
    const spots = [];
    for (let spot = 0; spot < counts.length; spot++) if (counts[spot]) spots.push(spot);
    return spots;
  }

  /** The dots of a gathered space, as the build draws them for the finish. */
  function paintDots(map, { rows, pitch, radii, growth, fullest, counts }, { visited, waiting, current }) {
    const centre = (spot) => [(Math.floor(spot / rows) + 0.5) * pitch[0], (rows - (spot % rows) - 0.5) * pitch[1]].map(Math.round);
    const circle = ([x, y], radius) => `M${x} ${Math.round((y - radius) * 10) / 10}a${radius} ${radius} 0 1 0 .1 0z`;
    const dot = (spot, count) => {
      const radius = Math.max(radii[0], radii[1] * (Math.min(count, counts[spot]) / fullest) ** growth);
      return circle(centre(spot), Math.round(radius * 10) / 10);
    };
    const draw = (look, dots) => map.querySelector(look).setAttribute("d", dots.join(""));
    draw(".flooded", occupied(visited).map((spot) => dot(spot, visited[spot])));
    draw(".queued", occupied(waiting).map((spot) => dot(spot, visited[spot] + waiting[spot])));
    draw(".here", current === undefined ? [] : [circle(centre(current), radii[1] + 2)]);
  }

  class Race {
    constructor(figure) {
      this.figure = figure;
      this.bar = figure.querySelector(".race-controls");
      this.lanes = [...figure.querySelectorAll(".lane")];
      this.at = this.longest = Number(figure.dataset.longest);
      const shortest = Math.min(...this.lanes.map((lane) => lane.dataset.visited));
      const needed = Math.ceil(Math.log(shortest / this.longest) / Math.log(LEAST_SHARE));
      this.curve = this.longest > LONG_RACE ? Math.max(1, Math.min(STEEPEST, needed)) : 1;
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
        full: () => (panel.matches(".full") ? puzzlepress.fullScreen.leave() : puzzlepress.fullScreen.enter(setFull)),
      });
      this.slider.addEventListener("input", () => this.choose(this.visitsAt(this.slider.value / this.slider.max), false));
      // A click anywhere in the panel gives it the keys. A presenter's clicker sends PageUp and PageDown.
      panel.tabIndex = -1;
      panel.addEventListener("keydown", (event) => {
        const byPage = panel.matches(".full") && { PageUp: -1, PageDown: 1 };
        const by = { ArrowLeft: -1, ArrowRight: 1, ...byPage, ...(event.target === this.slider && { ArrowDown: -1, ArrowUp: 1 }) }[event.key];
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
      const turn = Symbol();
      this.setPlaying(turn);
      await this.show(this.at === this.longest ? 0 : this.at);
      const duration = Math.min(LONGEST_PLAY, LONGEST_VISIT * this.longest);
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
        const [data] = await Promise.all([this.figure.dataset.script, REPLAY_SCRIPT].map(puzzlepress.load));
        this.dots = data.dots;
        this.replays = new Map(this.lanes.map((lane, n) => [lane, new puzzlepress.RaceReplay(data.runs[n], data.visitsPerPiece)]));
      }
      await Promise.all(this.lanesToPrepare.map((lane) => this.replays.get(lane).prepareFor(this.visitsOf(lane))));
    }

    async show(visits, movesSlider = true) {
      this.at = Math.max(0, Math.min(this.longest, visits));
      if (movesSlider) this.slider.value = Math.round(this.share * this.slider.max);
      try {
        // One load at a time, so that a drag does not fetch every piece that it passes.
        while (!this.replays || this.lanesToPrepare.length) await (this.loading ??= this.load().finally(() => (this.loading = null)));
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
      const { current } = replay;
      if (this.dots) paintDots(map, this.dots, replay);
      else puzzlepress.paintMap(map, { visited: occupied(replay.visited), waiting: occupied(replay.waiting), current, finished });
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
