// A recorded search over a constraint puzzle, as its `stepping.py` wrote it. What each node lost was recorded, so nothing is inferred here.
"use strict";

(() => {
  const [WAITING, VISITED, ILLEGAL] = [0, 1, 8];
  const NONE = -1;
  const FOR_MOVES = { removed: {}, replaces: {}, remarks: {}, skips: [], postponed: [], deadEnds: [], meetings: [] };

  /** Spreads the brief lists out into the columns of any search. */
  function columns({ expanded, firstChildren, choices, kept, taken: takenByRank }) {
    const [parents, taken, ranks] = Array.from({ length: 3 }, () => new Int32Array(choices.length).fill(NONE));
    const fates = new Uint8Array(choices.length).fill(ILLEGAL);
    expanded.forEach((parent, n) => parents.fill(parent, firstChildren[n], firstChildren[n + 1]));
    kept.forEach((node, rank) => {
      [taken[node], ranks[node]] = [takenByRank[rank], rank];
      fates[node] = taken[node] === NONE ? WAITING : VISITED;
    });
    return { parents, taken, ranks, fates, choices };
  }

  puzzlepress.ChoiceRecord = class extends puzzlepress.SearchRecord {
    static async unpacked(data) {
      const lists = await Promise.all(Object.entries(data.lists).map(async ([name, list]) => [name, await puzzlepress.unpack(list)]));
      const losses = await puzzlepress.unpack([1, data.losses]);
      return new this({ ...FOR_MOVES, ...data, ...columns(Object.fromEntries(lists)), losses, roots: { 0: { born: NONE, depthLimit: null } } });
    }

    constructor(data) {
      super(data);
      this.rules = new puzzlepress.ConstraintRules(data.rules);
      this.reasons = new Map();
      // As in `bits.py`: the first variable has the highest bits, and a flag above them.
      [this.firstBit, this.owner] = [[], []];
      for (let variable = this.rules.variables.length - 1; variable >= 0; variable--) {
        this.owner.push(...this.rules.variables[variable].values.map(() => variable), variable);
        this.firstBit[variable] = this.owner.length - 2;
      }
    }

    /** The variable and the position of its value. */
    choice(node) {
      const variable = this.owner[this.data.choices[node]];
      return [variable, this.firstBit[variable] - this.data.choices[node]];
    }

    valueText(node) {
      const [variable, position] = this.choice(node);
      return this.rules.variables[variable].values[position];
    }

    label(node) {
      return node ? this.rules.choiceText(...this.choice(node)) : this.data.words.start;
    }

    chosen(node) {
      const chosen = Array.from(this.rules.variables, () => undefined);
      for (const each of this.lineage(node)) {
        const [variable, position] = this.choice(each);
        if (each) chosen[variable] = position;
      }
      return chosen;
    }

    /** Whether this very node crossed a value out. */
    hasCrossedOut(node, variable, position) {
      const bit = this.firstBit[variable] - position;
      return Boolean((this.data.losses[node * this.data.bytesPerLoss + (bit >> 3)] >> (bit & 7)) & 1);
    }

    /** A function of a variable and a position, if the run keeps track of the values that are left. */
    leftAt(node) {
      const lineage = [...this.lineage(node)];
      return this.method.infers ? (variable, position) => !lineage.some((each) => this.hasCrossedOut(each, variable, position)) : null;
    }

    /** For each variable without a value: its name, and the texts of those of its values that pass a test. */
    valuesAt(node, passes) {
      const chosen = this.chosen(node);
      const open = [...this.rules.variables.entries()].filter(([variable]) => chosen[variable] === undefined);
      return open.map(([variable, { name, values }]) => ({ name, values: values.filter((_value, position) => passes(variable, position)) }));
    }

    /** Why a value was refused. */
    reason(node) {
      if (!this.reasons.has(node)) {
        const [broken] = this.method.infers ? [] : this.rules.broken(this.chosen(node), this.rules.constraintsOn[this.choice(node)[0]]);
        const emptied = () => this.valuesAt(node, this.leftAt(node)).find(({ values }) => !values.length);
        this.reasons.set(node, broken?.reason ?? puzzlepress.fill(this.data.words.wipedOut, { variable: emptied().name }));
      }
      return this.reasons.get(node);
    }

    /** As much of the interpreter's position as a tree needs. */
    position(node) {
      const record = this;
      return {
        data: this.data.rules,
        text: this.label(node),
        key: `node ${node}`,
        moves: [],
        isGoal: this.isKept(node) && this.depths[node] === this.rules.variables.length,
        get title() {
          return this.data.scene && record.rules.text(record.chosen(node));
        },
        get sprites() {
          return record.rules.shapes(this.data.scene, record.chosen(node), record.leftAt(node));
        },
      };
    }

    /** A node without a picture already shows its choice. */
    edgeLabel(node) {
      return this.data.rules.scene ? this.label(node) : "";
    }

    /** The whole board at a node. */
    board(node) {
      const { board } = this.data.rules;
      const shapes = this.rules.shapes(board, this.chosen(node), this.leftAt(node), node ? this.choice(node)[0] : undefined);
      return `<g transform="translate(${this.data.margin} ${this.data.margin})">${board.background}${shapes.join("")}</g>`;
    }
  };
})();
