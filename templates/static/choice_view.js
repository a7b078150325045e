// The board of a constraint puzzle in play: what is where, and the marks upon it.
// A spot is a box that can be tapped. It is a `variable`'s cell, or with a `position` one of its values, or else a `given`.
"use strict";

(() => {
  const { boxes } = puzzlepress;
  // In the board's units. A tap this near a spot has hit it.
  const REACH = 7;

  const outline = ({ x, y, width, height }, look) => `<rect class="${look}" x="${x + 1}" y="${y + 1}" width="${width - 2}" height="${height - 2}" rx="4"/>`;
  const alarm = ({ x, y, width }) => `<g class="alarm" transform="translate(${x + width - 2} ${y + 2})"><circle r="5"/><text y="3">!</text></g>`;

  puzzlepress.ChoiceView = class {
    constructor(svg, rules) {
      const { board, givens } = rules.data;
      Object.assign(this, { svg, rules, board });
      this.targets = board.variables.map(({ targets }, variable) => targets.map((area, position) => ({ ...boxes.fromList(area), variable, position })));
      // The area that holds a variable's values is no cell.
      const isCell = (box) => !this.targets[box.variable].some((target) => !boxes.gap(box, boxes.middle(target)));
      this.cells = board.variables.map(({ areas }, variable) => areas.map((area) => ({ ...boxes.fromList(area), variable })).filter(isCell));
      this.givens = givens.map((given) => ({ ...boxes.fromList(given.area), given }));
      this.spots = [...this.cells.flat(), ...this.targets.flat(), ...this.givens];
      const sprites = board.variables.map((_shapes, variable, all) => `<g style="--turn: ${variable / all.length}"></g>`);
      const layers = `<g class="under"></g><g class="sprites">${sprites.join("")}</g><g class="over"></g>`;
      svg.insertAdjacentHTML("beforeend", `<g class="live">${board.background}${layers}</g>`);
      [this.under, this.sprites, this.over] = [".under", ".sprites", ".over"].map((layer) => svg.querySelector(layer));
      this.drawn = [];
    }

    nearest(spots, point) {
      return puzzlepress.lowest(spots, (spot) => boxes.gap(spot, point));
    }

    spotAt(point) {
      const spot = this.nearest(this.spots, point);
      return boxes.gap(spot, point) <= REACH ? spot : undefined;
    }

    /** Everywhere that this choice shows. */
    spotsOf(variable, position) {
      return [...this.cells[variable], this.targets[variable][position]].filter(Boolean);
    }

    get scrolls() {
      const stage = this.svg.parentElement;
      return stage.scrollWidth > stage.clientWidth;
    }

    /** Scrolls the board sideways, and never the page. */
    reveal(spot) {
      const stage = this.svg.parentElement;
      const { left, right } = stage.getBoundingClientRect();
      const [from, to] = [spot.x, spot.x + spot.width].map((x) => new DOMPoint(x, 0).matrixTransform(this.svg.getScreenCTM()).x);
      if (from < left || to > right) stage.scrollLeft += (from + to - left - right) / 2;
    }

    /** Scrolls the page, so that the keyboard's cursor is neither off the screen nor under the controls. */
    follow(spot, controls) {
      const [top, bottom] = [spot.y - REACH, spot.y + spot.height + REACH].map((y) => new DOMPoint(0, y).matrixTransform(this.svg.getScreenCTM()).y);
      const floor = Math.min(innerHeight, controls.getBoundingClientRect().top);
      scrollBy({ top: Math.min(top, Math.max(0, bottom - floor)), behavior: "instant" });
    }

    show(chosen, hasLeft) {
      this.rules.shapes(this.board, chosen, hasLeft).forEach((shapes, variable) => {
        const markup = shapes + this.otherValues(variable, chosen[variable]);
        if (markup !== this.drawn[variable]) this.sprites.children[variable].innerHTML = this.drawn[variable] = markup;
      });
    }

    /** A still picture blanks the values that were not taken, but a reader may want one of them instead. */
    otherValues(variable, taken) {
      if (taken === undefined || !this.board.variables[variable].filled) return "";
      const written = (target) => {
        const { x, y } = boxes.middle(target);
        return `<text class="faint" x="${x}" y="${y + 4}">${puzzlepress.escaped(this.rules.variables[variable].values[target.position])}</text>`;
      };
      return this.targets[variable].filter(({ position }) => position !== taken).map(written).join("");
    }

    /** The spots that take part in a broken constraint. */
    clashes({ chosen, broken }) {
      const variables = [...new Set(broken.flatMap(({ scope }) => scope))];
      const clashesWith = ({ given }) => given.rivals.some((variable) => this.rules.variables[variable].values[chosen[variable]] === given.value);
      return [...variables.flatMap((variable) => this.spotsOf(variable, chosen[variable])), ...this.givens.filter(clashesWith)];
    }

    mark({ lit, clashes, hinted, cursor }) {
      this.under.innerHTML = (this.board.variables[lit]?.areas ?? []).map((area) => outline(boxes.fromList(area), "lit")).join("");
      this.over.innerHTML = [
        ...clashes.map((spot) => outline(spot, "mark clash")),
        ...(cursor ? [outline(cursor, "mark chosen")] : []),
        ...hinted.map((spot) => outline(spot, "mark hinted")),
        ...clashes.map(alarm),
      ].join("");
    }
  };
})();
