// A recorded search, as `stepping.py` wrote it. A node is a number. Nothing is searched here, and no page is touched.
"use strict";

(() => {
  // In the order of `Fate`.
  const FATES = ["waiting", "visited", "repeat", "refused", "beyond", "skipped", "withdrawn", "pruned", "illegal"];
  const DROPPED = ["repeat", "refused", "beyond", "illegal"];
  const NONE = -1;

  puzzlepress.SearchRecord = class {
    constructor(data) {
      Object.assign(this, { data, count: data.parents.length, steps: data.steps, method: data.method });
      this.interpreter = new puzzlepress.RulesInterpreter(data.rules);
      this.positions = new Map();
      this.roots = Object.keys(data.roots).map(Number);
      [this.postponed, this.deadEnds, this.meetings] = [data.postponed, data.deadEnds, data.meetings].map((nodes) => new Set(nodes));
      this.readFamilies();
      this.readSteps();
      this.onSolution = new Set();
      for (const end of data.solutionEnds) for (const node of this.lineage(end)) this.onSolution.add(node);
    }

    /** A parent comes before its children, and they stand together. */
    readFamilies() {
      const { parents, taken, roots, removed } = this.data;
      [this.firstChild, this.childCount, this.depths, this.rootOf, this.born] = Array.from({ length: 5 }, () => new Int32Array(this.count));
      this.gone = Float64Array.from(taken, (step) => (step === NONE ? Infinity : step));
      for (const [node, step] of Object.entries(removed)) this.gone[node] = step;
      parents.forEach((parent, node) => {
        if (parent !== NONE && !this.childCount[parent]++) this.firstChild[parent] = node;
        this.depths[node] = parent === NONE ? 0 : this.depths[parent] + 1;
        this.rootOf[node] = parent === NONE ? node : this.rootOf[parent];
        this.born[node] = parent === NONE ? roots[node].born : taken[parent];
      });
    }

    readSteps() {
      const { taken, ranks } = this.data;
      this.takenAt = new Int32Array(this.steps);
      this.byRank = [];
      for (let node = 0; node < this.count; node++) {
        if (taken[node] !== NONE && taken[node] < this.steps) this.takenAt[taken[node]] = node;
        // Nodes without a rank were made after the recorded steps, and go last.
        if (this.isKept(node)) this.byRank[ranks[node] ?? this.byRank.length] = node;
      }
      let visits = 0;
      this.visitsBy = this.takenAt.map((node) => (this.fate(node) === "visited" ? ++visits : visits));
    }

    parent(node) {
      return this.data.parents[node] === NONE ? null : this.data.parents[node];
    }

    /** The children of `null` are the roots. */
    children(node) {
      return node === null ? this.roots : Array.from({ length: this.childCount[node] }, (_each, n) => this.firstChild[node] + n);
    }

    /** From a node up to its root. */
    *lineage(node) {
      for (let each = node; each !== null; each = this.parent(each)) yield each;
    }

    root(node) {
      return this.data.roots[this.rootOf[node]];
    }

    fate(node) {
      return FATES[this.data.fates[node]];
    }

    isKept(node) {
      return !DROPPED.includes(this.fate(node));
    }

    isWaiting(node, step) {
      return this.isKept(node) && this.born[node] <= step && step < this.gone[node];
    }

    /** Once a step is over, in the order that they would be taken. */
    waiting(step) {
      return this.byRank.filter((node) => this.born[node] <= step && step < this.gone[node]);
    }

    visitNumber(node) {
      const step = this.data.taken[node];
      return this.visitsBy[step] ?? step + 1 - this.data.skips.filter((skip) => skip <= step).length;
    }

    /** For each node, how many its branch holds once a step is over. */
    sizes(step) {
      const { parents, unrecorded } = this.data;
      const sizes = new Float64Array(this.count);
      if (step >= this.steps) for (const [node, size] of Object.entries(unrecorded)) sizes[node] = size;
      for (let node = this.count - 1; node >= 0; node--) {
        if (this.born[node] > step) continue;
        sizes[node]++;
        if (parents[node] !== NONE) sizes[parents[node]] += sizes[node];
      }
      return sizes;
    }

    score(node) {
      return this.data.scoreTexts?.[this.data.scores[node]] ?? "";
    }

    /** Lower is better, by the value that the method compares. */
    scorePlace(node) {
      return this.data.scorePlaces?.[this.data.scores[node]] ?? 0;
    }

    /** Its state, made by the rules from the nearest one that is known. */
    position(node) {
      const unknown = [];
      for (const each of this.lineage(node)) {
        const given = this.data.states[each];
        if (given && !this.positions.has(each)) this.positions.set(each, this.interpreter.at(given.split(",").map(BigInt)));
        if (this.positions.has(each)) break;
        unknown.push(each);
      }
      for (const each of unknown.reverse()) {
        const before = this.positions.get(this.parent(each));
        this.positions.set(each, this.interpreter.at(before.after(this.moveNumber(each, before))));
      }
      return this.positions.get(node);
    }

    /** Where none is recorded, a node's children are its legal moves, in order. */
    moveNumber(node, above) {
      if (node < this.data.moves.length) return this.data.moves[node];
      const legal = above.moves.filter(({ reason }) => reason === undefined);
      return legal[node - this.firstChild[this.parent(node)]].number;
    }

    /** The move between a node and its parent. On the side of the goal, it leads to the parent. */
    move(node) {
      const [here, above] = [node, this.parent(node)].map((each) => this.position(each));
      if (!this.root(node).backward) return above.moves.find(({ number }) => number === this.moveNumber(node, above));
      const joining = here.moves.filter(({ state, reason }) => reason === undefined && state.join() === above.key);
      return joining.reduce((best, move) => (move.cost < best.cost ? move : best));
    }

    /** What stands above a node. */
    edgeLabel(node) {
      if (this.parent(node) === null) return this.root(node).label;
      const { name, cost } = this.move(node);
      const price = this.interpreter.amount(cost);
      if (!this.method.priced) return name;
      return this.method.onMap ? price : `${name} (${price})`;
    }

    /** A search from both ends has goals as its roots, and tests none. */
    isSolution(node) {
      return !this.method.twoSided && this.position(node).isGoal;
    }

    isAtDepthLimit(node) {
      return this.depths[node] === this.root(node).depthLimit;
    }

    isExpanded(node) {
      return this.fate(node) === "visited" && !this.isSolution(node) && !this.isAtDepthLimit(node);
    }
  };
})();
