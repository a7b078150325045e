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
      if (!this.isCutShort(step)) yield* this.children(node);
    }

    narrowing(node) {
      const { record } = this;
      const crossedOut = record.valuesAt(node, (variable, position) => record.hasCrossedOut(node, variable, position));
      const losers = crossedOut.filter(({ values }) => values.length);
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
      const reasons = [...new Set(refused.map((node) => record.reason(node)))];
      const refusedFor = (reason) => refused.filter((node) => record.reason(node) === reason);
      const because = (reason, nodes) => this.say("because", { values: this.someValues(nodes), reason });
      const told = reasons.slice(0, MOST.reasons).map((reason) => because(reason, refusedFor(reason)));
      const others = reasons.slice(MOST.reasons).flatMap(refusedFor);
      if (others.length) told.push(because(this.words.otherReasons, others));
      return told.join(this.words.semicolon);
    }
  };
})();
