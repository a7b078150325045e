// Evaluates a puzzle's compiled rules. It knows the terms of the rule language, and nothing of any puzzle.
"use strict";

(() => {
  const truth = (holds) => (holds ? 1n : 0n);
  const modulo = (a, b) => ((a % b) + b) % b;
  const within = (items, index) => items[index >= 0n && index < items.length ? Number(index) : 0];

  const OPERATIONS = {
    slot: (_args, slot, state) => state[slot],
    add: (args) => args.reduce((a, b) => a + b),
    sub: ([a, b]) => a - b,
    mul: ([a, b]) => a * b,
    div: ([a, b]) => (a - modulo(a, b || 1n)) / (b || 1n),
    mod: ([a, b]) => modulo(a, b || 1n),
    abs: ([a]) => (a < 0n ? -a : a),
    min: (args) => args.reduce((a, b) => (a < b ? a : b)),
    max: (args) => args.reduce((a, b) => (a > b ? a : b)),
    eq: ([a, b]) => truth(a === b),
    ne: ([a, b]) => truth(a !== b),
    lt: ([a, b]) => truth(a < b),
    le: ([a, b]) => truth(a <= b),
    not: ([a]) => truth(!a),
    and: (args) => truth(args.every(Boolean)),
    or: (args) => truth(args.some(Boolean)),
    if: ([condition, then, otherwise]) => (condition ? then : otherwise),
    pick: ([index, ...items]) => within(items, index),
    table: ([index], items) => constant(within(items, index)),
    find: ([wanted, ...items]) => BigInt([...items, wanted].indexOf(wanted)),
    row: (wanted, { positions, count }) => BigInt(positions.get(wanted.join()) ?? count),
  };

  const TABLES = {
    table: (items) => items,
    row: (rows) => ({ positions: new Map(rows.map((row, position) => [row, position]).reverse()), count: rows.length }),
  };

  // Outside estimates, which playing never needs, `inf` can only lose or win a comparison.
  const constant = (digits) => (digits === "inf" ? 10n ** 5000n : BigInt(digits));

  function decimal(amount, scale) {
    const size = amount < 0n ? -amount : amount;
    const fraction = String(scale + (size % scale)).slice(1).replace(/0+$/, "");
    return `${amount < 0n ? "-" : ""}${size / scale}${fraction && "."}${fraction}`;
  }

  /** As `rounded` in decimals.py: to two places or three figures, and on until the last digit is not 0. */
  function rounded(amount, scale) {
    for (let unit = scale / 100n; unit > 1n; unit /= 10n) {
      const digits = (amount + unit / 2n) / unit;
      if (digits >= 100n && digits % 10n) return digits * unit;
    }
    return amount;
  }

  /** Everything about one state. Each term is worked out when it is first wanted. */
  class Position {
    constructor(data, state) {
      Object.assign(this, { data, state, values: new Map() });
    }

    get key() {
      return this.state.join();
    }

    get isGoal() {
      return Boolean(this.value(this.data.goal));
    }

    get text() {
      this.written ??= this.write(this.data.show).trim().replace(/\s+/g, " ");
      return this.written;
    }

    value(term) {
      if (typeof term !== "number") return constant(term);
      // Not by recursion, since a long unrolled loop makes a deep term.
      for (const pending = [term]; !this.values.has(term); ) {
        const [op, extra, ...args] = this.data.nodes[pending.at(-1)];
        const unknown = args.filter((arg) => typeof arg === "number" && !this.values.has(arg));
        if (unknown.length) unknown.forEach((arg) => pending.push(arg));
        else this.values.set(pending.pop(), OPERATIONS[op](args.map((arg) => this.value(arg)), extra, this.state));
      }
      return this.values.get(term);
    }

    /** The state that the move of this number leads to. */
    after(number) {
      return this.updated(this.data.moves[number].updates);
    }

    updated(updates) {
      const state = [...this.state];
      for (const [slot, term] of updates) state[slot] = this.value(term);
      return state;
    }

    write(parts, quote = String) {
      return parts.map((part) => (typeof part === "string" ? part : quote(this.spell(part)))).join("");
    }

    spell([term, sort, scale]) {
      const value = this.value(term);
      if (sort === "mixed") return value % 2n ? this.data.words[value / 2n] : String(value / 2n);
      if (sort === "word") return this.data.words[value];
      return sort === "truth" ? String(Boolean(value)) : decimal(value, BigInt(scale));
    }

    /** The markup of each sprite, empty where it is not shown. */
    get sprites() {
      return this.data.sprites.map(([markup, when]) => (this.write(when) === "true" ? this.write(markup, puzzlepress.escaped) : ""));
    }

    /** The moves on offer. A forbidden one has a `reason`, and one that passes a limit is `faulty`. */
    get moves() {
      this.offered ??= this.findMoves();
      return this.offered;
    }

    findMoves() {
      const seen = new Map();
      const moves = [];
      for (const [number, move] of this.data.moves.entries()) {
        if (!this.value(move.guard)) continue;
        const state = this.after(number);
        if (state.join() === this.key) continue;
        const reason = move.bans.find(([, ban]) => this.value(ban))?.[0];
        let name = this.write(move.name).trim();
        if (reason === undefined) seen.set(name, (seen.get(name) ?? 0) + 1);
        if (reason === undefined && seen.get(name) > 1) name += ` (${seen.get(name)})`;
        moves.push({ number, name, state, reason, cost: this.value(move.cost), faulty: move.faults.some((fault) => this.value(fault)) });
      }
      return moves;
    }
  }

  puzzlepress.RulesInterpreter = class {
    constructor(data) {
      const nodes = [];
      // A table is written out in the first node that uses it, and the others name that node.
      const tableOf = (op, extra) => (typeof extra === "number" ? nodes[extra][1] : TABLES[op](extra.split(" ")));
      for (const [op, extra, ...args] of data.nodes) nodes.push([op, op in TABLES ? tableOf(op, extra) : extra, ...args]);
      this.data = { ...data, nodes };
      this.start = this.at(data.start.map(BigInt));
    }

    at(state) {
      return new Position(this.data, state);
    }

    amount(cost) {
      const scale = BigInt(this.data.scale);
      const [whole, fraction] = decimal(this.data.roundsCosts ? rounded(cost, scale) : cost, scale).split(".");
      return puzzlepress.number(BigInt(whole)) + (fraction ? puzzlepress.number(0.5)[1] + fraction : "");
    }
  };
})();
