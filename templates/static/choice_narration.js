// Tells a search over a constraint puzzle: which values a choice crosses out, and which are kept or refused next.
"use strict";

(() => {
  // Past these, a sentence gives a count.
  const MOST = { variables: 4, values: 9, reasons: 3 };

  puzzlepress.ChoiceNarrator = class extends puzzlepress.Narrator {
    name(node) {
      const { record } = this;
      return node ? record.label(node) : this.words.root;
    }

    origin(node) {
      const { record } = this;
      return this.say("after", { visit: record.visitNumber(record.parent(node) ?? 0) });
    }

    *visit(step, node, state) {
      const { record } = this;
      yield node ? this.say("visit", { number: record.visitNumber(node), state, why: this.why(node) }) : this.words.visitRoot;
      if (record.isSolution(node)) return yield this.words.goal;
      if (this.method.infers) yield this.narrowing(node);
      const isCutShort = record.data.ending?.cutShort && step === record.steps - 1 && !record.data.laterSteps;
      if (!isCutShort) yield* this.children(node);
    }

    narrowing(node) {
      const { record } = this;
      const losers = record.valuesAt(node, (variable, position) => record.hasCrossedOut(node, variable, position)).filter(({ values }) => values.length);
      const count = losers.reduce((sum, { values }) => sum + values.length, 0);
      if (losers.length > MOST.variables || count > MOST.values) return this.say("crossedOut", { count });
      const losses = losers.map(({ name, values }) => this.say("loses", { variable: name, values: this.listed(values) }));
      return count ? this.say("narrows", { losses: losses.join(this.words.semicolon) }) : "";
    }

    *children(node) {
      const { record } = this;
      const children = record.children(node);
      if (!children.length) return yield this.words.noValues;
      yield this.say("choosing", { variable: record.rules.variables[record.choice(children[0])[0]].name });
      const [kept, refused] = [true, false].map((wanted) => children.filter((child) => record.isKept(child) === wanted));
      if (kept.length) yield this.say("keptValues", { values: this.someValues(kept) });
      if (refused.length) yield this.say("refusedValues", { values: this.byReason(refused) });
    }

    someValues(nodes) {
      const { record } = this;
      const texts = nodes.slice(0, MOST.values).map((node) => record.valueText(node));
      return this.listed(nodes.length > texts.length ? [...texts, this.say("others", { count: nodes.length - texts.length })] : texts);
    }

    byReason(refused) {
      const { record } = this;
      const groups = new Map();
      for (const node of refused) groups.set(record.reason(node), [...(groups.get(record.reason(node)) ?? []), node]);
      const told = [...groups].slice(0, MOST.reasons).map(([reason, nodes]) => this.say("because", { values: this.someValues(nodes), reason }));
      const untold = [...groups.values()].slice(MOST.reasons).flat();
      return [...told, ...(untold.length ? [this.say("because", { values: this.someValues(untold), reason: this.words.otherReasons })] : [])].join(this.words.semicolon);
    }
  };

  /** The later rows of a trace, as `constraints/trace.py` would write them. */
  puzzlepress.ChoiceTraceRows = class extends puzzlepress.TraceRows {
    cells(step) {
      const { record } = this;
      const node = record.takenAt[step];
      const children = record.children(node);
      const plain = (textContent, className = "") => puzzlepress.element("td", { className, textContent });
      return {
        taken: () => plain(record.label(node), "taken"),
        left: () => this.list(record.valuesAt(node, record.leftAt(node)), ({ name, values }) => `${name}: ${values.join(" ")}`),
        variable: () => plain(children.length ? record.rules.variables[record.choice(children[0])[0]].name : "–"),
        kept: () => this.list(children.filter((child) => record.isKept(child)), (child) => record.valueText(child)),
        refused: () => this.list(children.filter((child) => !record.isKept(child)), (child) => `${record.valueText(child)}: ${record.reason(child)}`),
      };
    }
  };
})();
