// What the player says of a constraint puzzle: a broken rule, a hint, a win. Hints are looked up in the build's solutions.
"use strict";

(() => {
  const { fill, sentences } = puzzlepress;

  puzzlepress.ChoiceCoach = class {
    /** `positions` holds the known solutions, one after another. */
    constructor(player, positions) {
      const { game, rules, controls, wording } = player;
      Object.assign(this, { player, game, rules, controls, wording, hints: rules.data.hints });
      const size = rules.variables.length;
      this.solutions = Array.from({ length: (positions?.length ?? 0) / size }, (_each, n) => positions.subarray(n * size, (n + 1) * size));
    }

    /** After a change to this variable, if there was one. */
    comment(variable) {
      const { game, wording, controls } = this;
      if (game.isWon) return controls.say(sentences(wording.solved, this.hints && this.otherSolutions));
      if (game.brokenBy(variable)) return controls.say(this.objection(wording.breaks, variable), "refusal");
      const news = variable === undefined ? controls.opening.invitation : this.changeTo(variable);
      const warning = game.broken.length ? this.objection(wording.stillBroken, game.latestOf(game.broken[0].scope)) : this.wipeOut;
      controls.say(sentences(news, warning), warning ? "news" : "");
    }

    objection(sentence, variable) {
      return fill(sentence, { move: this.choiceOf(variable), reason: puzzlepress.withoutFullStop(this.game.brokenBy(variable).reason) });
    }

    choiceOf(variable) {
      return this.rules.choiceText(variable, this.game.chosen[variable]);
    }

    changeTo(variable) {
      if (this.game.chosen[variable] === undefined) return fill(this.wording.cleared, { variable: this.rules.variables[variable].name });
      return fill(this.wording.made, { move: this.choiceOf(variable) });
    }

    /** Only what the pencil marks show anyway. */
    get wipeOut() {
      const emptied = this.player.hasPencil ? this.game.open.find((variable) => !this.game.allowedFor(variable).length) : undefined;
      return emptied === undefined ? "" : fill(this.wording.wipedOut, { variable: this.rules.variables[emptied].name });
    }

    get otherSolutions() {
      const { hints, wording } = this;
      const count = Math.max(hints.count - 1, this.solutions.filter((solution) => this.astrayFrom(solution).length).length);
      if (!count) return hints.isCounted ? wording.unique : wording.othersUnknown;
      return puzzlepress.wording(hints.isCounted ? wording.others : wording.othersAtLeast, { count });
    }

    /** The variables to which the reader has given another value. */
    astrayFrom(solution) {
      const { chosen } = this.game;
      return [...chosen.keys()].filter((variable) => chosen[variable] !== undefined && chosen[variable] !== solution[variable]);
    }

    /** Says it, and gives the choice to point at. An open variable that the reader has `selected` is the one they ask about. */
    hint(selected) {
      if (!this.solutions.length) return this.controls.say(this.wording.unsolvable);
      const ways = this.solutions.map((solution) => ({ solution, astray: this.astrayFrom(solution) }));
      const { solution, astray } = puzzlepress.lowest(ways, (way) => way.astray.length);
      return astray.length ? this.adviseTakingBack(astray) : this.adviseValue(solution, selected);
    }

    adviseValue(solution, selected) {
      const { game, wording } = this;
      const left = (variable) => game.allowedFor(variable).length;
      const variable = game.open.includes(selected) ? selected : puzzlepress.lowest(game.open, left);
      const position = solution[variable];
      const sentence = sentences(fill(wording.hint, { move: this.rules.choiceText(variable, position) }), left(variable) === 1 && wording.onlyValue);
      this.controls.say(sentence, "news", [[wording.putIn, () => this.player.act("accept", variable, position)]]);
      return { variable, position };
    }

    /** The latest of them, and one that breaks a rule before any other. */
    adviseTakingBack(astray) {
      const { game, wording, hints } = this;
      const clashing = astray.filter((variable) => game.brokenBy(variable));
      const variable = game.latestOf(clashing.length ? clashing : astray);
      const knowsAll = hints.isCounted && hints.count === this.solutions.length;
      const why = clashing.length ? this.objection(wording.breaks, variable) : wording[knowsAll ? "dead" : "offKnown"];
      const sentence = sentences(why, fill(wording.takeBack, { move: this.choiceOf(variable) }));
      this.controls.say(sentence, "news", [[wording.takeOut, () => this.player.act("accept", variable)]]);
      return { variable, position: game.chosen[variable] };
    }
  };
})();
