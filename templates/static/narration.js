// Tells a recorded search step by step: the sentence, the lines of the program that acted, and the call stack.
"use strict";

(() => {
  // Where states have longer texts than this, all are better known by their pictures.
  const LONGEST_NAME = 24;
  const MOST_NAMED = 3;
  const ROLES_OF_DROPPED = { repeat: "REPEAT", refused: "REFUSE", beyond: "BEYOND", illegal: "REFUSE" };

  puzzlepress.Narrator = class {
    constructor(record) {
      Object.assign(this, { record, method: record.method, words: record.data.words });
      const isLong = (node) => node !== null && record.position(node).text.length > LONGEST_NAME;
      this.usesPictures = Boolean(record.data.rules.scene) && record.data.firstView.some(isLong);
    }

    say(message, values = {}) {
      return puzzlepress.wording(this.words[message], values);
    }

    /** Null if it is better known by its picture. */
    name(node) {
      return this.usesPictures ? null : this.record.position(node).text;
    }

    /** Small boards look alike, so without a score a choice needs its parent's visit and its move. */
    origin(node) {
      const { record } = this;
      const parent = record.parent(node);
      if (parent === null || !this.isPictured(node)) return "";
      return `#${puzzlepress.number(record.visitNumber(parent))}, ${record.move(node).name}`;
    }

    /** A board is hard to read as a line of text. */
    isPictured(node) {
      return Boolean(this.record.data.rules.scene) && (this.name(node)?.includes(" / ") ?? true);
    }

    /** Step -1 is the opening, and any step past the recorded ones is the finish. The current line is the last. */
    moment(step, { isQuiz = false } = {}) {
      const { steps, laterSteps, ending } = this.record.data;
      const moment = { isQuiz, node: null, sentences: [], roles: [], stack: [], returned: [] };
      if (step < 0) Object.assign(moment, { sentences: [this.say("opening")], roles: ["START"] });
      else if (step < steps) this.take(step, moment);
      else moment.sentences.push(this.say("rest", { count: laterSteps }));
      const lastStep = laterSteps ? steps : steps - 1;
      if (ending && step >= lastStep) this.finish(moment, ending);
      const lines = moment.roles.flatMap((role) => this.method.lines[role] ?? []);
      return { ...moment, sentence: puzzlepress.sentences(...moment.sentences), lines };
    }

    take(step, moment) {
      const { record, method } = this;
      const node = (moment.node = record.takenAt[step]);
      const isSkipped = record.fate(node) === "skipped";
      if (method.recursive && step) this.backUp(this.openCall(record.takenAt[step - 1]), node, moment);
      // Where the program has no line for skipping, the caller sees that it is a repeat, and makes no call.
      const makesNoCall = isSkipped && !method.lines.SKIP;
      if (method.recursive) moment.stack = this.stackFrom(makesNoCall ? this.caller(node) : node);
      if (makesNoCall) moment.roles.push("REPEAT");
      else moment.roles.push(...this.arriving(node), ...(isSkipped ? ["SKIP"] : this.visiting(node)));
      const state = this.name(node) ?? this.words.shown;
      if (isSkipped) moment.sentences.push(this.say(method.branchAndBound ? "bounded" : "skip", { state }));
      else moment.sentences.push(...this.visit(step, node, state, moment.isQuiz));
      const cut = this.cut(step);
      moment.sentences.push(cut);
      if (cut) moment.roles.push("CUT");
    }

    *visit(step, node, state, isQuiz) {
      const { record, method } = this;
      const isRoot = record.parent(node) === null;
      if (isRoot && method.inRounds && step) yield this.say("round", { bound: record.root(node).label });
      yield this.say("visit", { number: record.visitNumber(node), state, why: this.why(node) });
      if (!isRoot && record.root(node).backward) yield this.words.fromGoal;
      // The loser of a tie is likely to be taken next, which a quiz must not tell.
      if (!isQuiz) yield this.tie(step, node);
      yield record.data.remarks[node] ?? "";
      if (record.isSolution(node)) yield this.words.goal;
      else if (!this.isCutShort(step)) yield* this.children(node);
    }

    /** Whether a limit stopped the run before this step's node had its children. */
    isCutShort(step) {
      const { ending, steps, laterSteps } = this.record.data;
      return Boolean(ending?.cutShort) && step === steps - 1 && !laterSteps;
    }

    why(node) {
      if (this.record.parent(node) === null) return this.record.root(node).backward ? this.words.goalRoot : this.words.root;
      return this.record.postponed.has(node) ? this.words.resumed : this.method.reason;
    }

    tie(step, node) {
      const { record, method } = this;
      const rival = method.byScore && record.parent(node) !== null ? record.waiting(step - 1)[1] : undefined;
      if (rival === undefined || record.scorePlace(rival) !== record.scorePlace(node)) return "";
      if (method.byLevels && record.depths[rival] !== record.depths[node]) return "";
      return this.say("tied", { other: this.name(rival) ?? this.words.anotherNode, rule: this.tieRule(node, rival) });
    }

    tieRule(winner, loser) {
      if (this.record.postponed.has(loser)) return this.words.oldestFirst;
      return this.record.root(winner).backward === this.record.root(loser).backward ? this.method.tieRule : this.words.otherSide;
    }

    *children(node) {
      const { record, words } = this;
      const children = record.children(node);
      if (!children.length) {
        yield record.isAtDepthLimit(node) ? words.depthLimit : words.childless;
        return;
      }
      const parts = ["kept", "postponed", "refused", "beyond", "repeat"].flatMap((sort) => {
        const count = children.filter((child) => this.sortOf(child) === sort).length;
        return count ? [this.say(sort, { count })] : [];
      });
      yield this.say("children", { fates: this.listed(parts) });
      for (const child of children) yield* this.newsOf(child);
      const goal = this.goalChild(node);
      if (goal !== undefined) yield this.name(goal) === null ? words.someGoalChild : this.say("goalChild", { state: this.name(goal) });
    }

    sortOf(child) {
      if (this.record.postponed.has(child)) return "postponed";
      return this.record.isKept(child) ? "kept" : this.record.fate(child);
    }

    *newsOf(child) {
      const { record } = this;
      const [rival, newCost, oldCost] = record.data.replaces[child] ?? [];
      const state = () => this.name(child) ?? this.words.aChild;
      if (rival !== undefined) yield this.say(record.fate(rival) === "visited" ? "reopened" : "replaces", { state: state(), new: newCost, old: oldCost });
      if (record.meetings.has(child)) yield this.say("meeting", { state: state() });
    }

    goalChild(node) {
      const { record } = this;
      return this.method.testsEarly ? record.children(node).find((child) => record.isKept(child) && record.position(child).isGoal) : undefined;
    }

    cut(step) {
      const { record } = this;
      const isCut = (node) => record.gone[node] === step && record.fate(node) === "pruned";
      const cut = this.method.byLevels ? record.byRank.filter(isCut) : [];
      if (!cut.length) return "";
      const names = cut.slice(0, MOST_NAMED + 1).map((node) => this.name(node));
      if (cut.length > MOST_NAMED || names.includes(null)) return this.say("cut", { count: cut.length });
      return this.say("cutByName", { states: this.listed(names) });
    }

    listed(items) {
      return items.length > 1 ? this.say("and", { others: items.slice(0, -1).join(this.words.comma), last: items.at(-1) }) : items[0];
    }

    arriving(node) {
      const isRoot = this.record.parent(node) === null;
      if (!this.method.recursive) return isRoot ? ["TAKE"] : ["TAKE", "CHOOSE"];
      if (isRoot) return ["START"];
      return [this.record.postponed.has(node) ? "RESUME" : "CALL"];
    }

    visiting(node) {
      const { record } = this;
      const roles = ["VISIT", "GOAL_TEST"];
      if (record.isSolution(node)) return [...roles, "GOAL"];
      if (record.isAtDepthLimit(node)) return [...roles, "DEPTH_TEST", "DEPTH_LIMIT"];
      const children = record.children(node);
      roles.push("EXPAND", ...new Set(children.filter((child) => !record.isKept(child)).map((child) => ROLES_OF_DROPPED[record.fate(child)])));
      if (this.goalChild(node) !== undefined) return [...roles, "EARLY_GOAL"];
      const kept = children.filter((child) => record.isKept(child));
      if (kept.length) roles.push("KEEP");
      if (kept.some((child) => record.meetings.has(child))) roles.push("MEET");
      if (kept.some((child) => record.postponed.has(child))) roles.push("POSTPONE");
      if (kept.some((child) => !record.postponed.has(child))) roles.push("CALL");
      return roles;
    }

    /** A postponed node is taken up when every call has returned, so like a root it starts a new stack. */
    caller(node) {
      return this.record.postponed.has(node) ? null : this.record.parent(node);
    }

    /** From the top down. */
    stackFrom(top) {
      const stack = [];
      for (let node = top; node !== null; node = this.caller(node)) stack.push(node);
      return stack;
    }

    /** The deepest call that has not returned, once a node has been taken. */
    openCall(node) {
      return this.record.fate(node) === "skipped" ? this.caller(node) : node;
    }

    /** Tells of the calls that return before the `next` node is taken, or with `null` at the end. */
    backUp(open, next, moment) {
      const caller = next === null ? null : this.caller(next);
      if (open === null || open === caller) return;
      const { record, words } = this;
      moment.returned = this.stackFrom(open).slice(0, caller === null ? undefined : record.depths[open] - record.depths[caller]);
      const why = this.whyReturns(open);
      // A call that ends at a goal or at the depth limit has returned from there.
      if (why === "exhausted" || moment.returned.length > 1) moment.roles.push("BACK_UP");
      moment.sentences.push(this.say(why, { state: this.name(open) ?? words.last }));
      if (caller !== null) moment.sentences.push(this.say("backsUp", { count: moment.returned.length, state: this.name(caller) ?? words.earlier }));
      else moment.sentences.push(next !== null && record.postponed.has(next) ? words.toPostponed : words.emptied);
    }

    whyReturns(node) {
      if (this.record.isSolution(node)) return "written";
      return this.record.isAtDepthLimit(node) ? "tooDeep" : "exhausted";
    }

    finish(moment, ending) {
      if (this.method.recursive && ending.runsOut && moment.node !== null) {
        this.backUp(this.openCall(moment.node), null, moment);
        moment.stack = [];
      }
      if (ending.stopsAtGoal && moment.stack.length) moment.sentences.push(this.words.handedBack);
      const sides = this.method.twoSided && new Set(this.record.waiting(this.record.steps - 1).map((node) => this.record.root(node).backward));
      if (ending.isSolved && sides?.size === 2) moment.roles.push("STOP");
      if (ending.runsOut) moment.roles.push("END");
      moment.sentences.push(ending.sentence);
    }

    /** Why a node is not the one that is taken after this step. It does not say which is. */
    objection(chosen, step) {
      const { record, words } = this;
      const reason = record.isWaiting(chosen, step) ? this.whyLater(chosen, record.takenAt[step + 1]) : words.notWaiting;
      return puzzlepress.sentences(this.say("not", { state: this.name(chosen) ?? words.thatNode }), reason);
    }

    whyLater(chosen, right) {
      const { record, method, words } = this;
      const depths = { own: record.depths[chosen], other: record.depths[right] };
      const scores = { own: record.score(chosen), other: record.score(right), rule: this.tieRule(right, chosen) };
      const byScore = () => this.say(record.scorePlace(right) < record.scorePlace(chosen) ? "notLowest" : "losesTie", scores);
      if (record.postponed.has(chosen)) return record.postponed.has(right) ? byScore() : words.wasPostponed;
      if (method.recursive) return depths.other > depths.own ? this.say("notDeepest", depths) : words.notFirstChild;
      if (method.byLevels && depths.other < depths.own) return this.say("notShallowest", depths);
      if (method.byScore) return byScore();
      if (record.parent(right) === record.parent(chosen)) return words.notFirstChild;
      return right < chosen ? this.say("notOldest", { own: record.visitsBy[record.born[chosen]] }) : this.say("byRule", method);
    }
  };
})();
